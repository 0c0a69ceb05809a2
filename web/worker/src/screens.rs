//! The App screens view's end of the worker: the vectors so far, and the images that the page shows.

use std::cell::RefCell;
use std::collections::HashMap;

use faultlens_engine::{Analysis, ScreenFinder, ScreenImage};
use faultlens_protocol::screens::ScreensQuestion;
use faultlens_protocol::wire::{self, Carried};
use js_sys::{Array, Float32Array};
use wasm_bindgen::JsValue;
use web_sys::{Blob, Url};

use crate::download::typed_blob;

#[derive(Default)]
pub struct Screens {
    finder: RefCell<ScreenFinder>,
    /// An image keeps its address, so that the browser decodes it once. Its bytes never pass through the page's thread.
    addresses: RefCell<HashMap<ScreenImage, String>>,
}

impl Screens {
    pub fn answer(&self, analysis: &Analysis, question: &ScreensQuestion) -> JsValue {
        let (mut finder, mut addresses) = (self.finder.borrow_mut(), self.addresses.borrow_mut());
        let address = |image: &ScreenImage| Url::create_object_url_with_blob(&blob(image)).expect("it is a blob");
        let publish = &mut |image| addresses.entry(image).or_insert_with_key(address).clone();
        match question {
            ScreensQuestion::Gallery(query, window) => wire::encode(&finder.gallery(analysis, query, *window, publish)),
            ScreensQuestion::Stage(query, name) => {
                wire::encode(&finder.stage(analysis, query, name.as_deref(), publish))
            }
            ScreensQuestion::Trail(name, component) => wire::encode(&analysis.trail(name, *component)),
            ScreensQuestion::Chore(query, name) => {
                let (chore, images) = finder.chore(analysis, query, name.as_deref());
                let images: Array = images.into_iter().map(|it| blob(&ScreenImage::Screenshot(it))).collect();
                wire::encode(&(chore, Carried(images.into())))
            }
        }
    }

    pub fn learn(&self, batch_id: u32, vectors: &JsValue) {
        self.finder.borrow_mut().learn(batch_id, Array::from(vectors).iter().map(|it| Float32Array::from(it).to_vec()));
    }
}

fn blob(image: &ScreenImage) -> Blob {
    match image {
        ScreenImage::Screenshot(screenshot) => typed_blob(screenshot.bytes(), screenshot.media_type()),
        ScreenImage::Wireframe(svg) => typed_blob(svg.as_bytes(), "image/svg+xml"),
    }
}
