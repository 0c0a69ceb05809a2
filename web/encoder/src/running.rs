//! Answers a request from the cache of vectors, and from the model for the rest.

use std::io;

use faultlens_core::models::Model;
use faultlens_embed::{Encoder, Input, Job, Key, Source};
use faultlens_protocol::encoding::{Item, Reply, Request};
use futures::future::{join_all, try_join_all};
use js_sys::{Array, Float32Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, FileReaderSync, Response};

use crate::getting::{self, Files};
use crate::shelf::{self, Shelf};
use crate::{cause, show, tell};

/// A large tensor is copied in slices, so that the browser's copy stays small.
const SLICE_BYTES: usize = 8 << 20;

struct Weights(Blob);

impl Source for Weights {
    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        for (part, start) in buffer.chunks_mut(SLICE_BYTES).zip((offset..).step_by(SLICE_BYTES)) {
            let slice = self.0.slice_with_f64_and_f64(start as f64, start as f64 + part.len() as f64);
            let read = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
            let bytes = Uint8Array::new(&read.map_err(|error| io::Error::other(cause(&error)))?.into());
            if bytes.length() as usize != part.len() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            bytes.copy_to(part);
        }
        Ok(())
    }
}

/// The content of a `Blob` or a `Uint8Array`.
async fn bytes_of(file: JsValue) -> Result<Vec<u8>, String> {
    let read = match file.dyn_ref::<Blob>() {
        Some(blob) => JsFuture::from(blob.array_buffer()).await,
        None => Ok(file),
    };
    Ok(Uint8Array::new(&read.map_err(|error| format!("A file cannot be read ({}).", cause(&error)))?).to_vec())
}

/// A cache goes by addresses. Nothing is ever requested of this one, whose domain is reserved to be no one's.
fn address(key: Key) -> String {
    format!("https://vectors.invalid/{key}")
}

async fn recall(cache: &Cache, key: Key) -> Option<Vec<u8>> {
    let buffer = JsFuture::from(shelf::find(cache, &address(key)).await?.array_buffer().ok()?).await.ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}

/// A vector that finds no room is only worked out again next time.
async fn keep(cache: &Cache, (key, mut record): (Key, Vec<u8>)) {
    if let Ok(response) = Response::new_with_opt_u8_array(Some(&mut record)) {
        _ = JsFuture::from(cache.put_with_str(&address(key), &response)).await;
    }
}

/// The worker's model. It is loaded when the cache first lacks a vector.
#[derive(Default)]
pub struct Runner {
    /// Set where the model has just come, since the browser may have refused to keep it.
    pub files: Option<Files>,
    encoder: Option<Encoder>,
}

impl Runner {
    async fn encoder(&mut self, model: Model) -> Result<&mut Encoder, String> {
        if let Some(encoder) = self.encoder.take() {
            return Ok(self.encoder.insert(encoder));
        }
        let files = match self.files.take() {
            Some(files) => Some(files),
            None => getting::kept(model).await,
        };
        let [tokenizer, weights] = files.ok_or_else(|| format!("{} is no longer in this browser.", model.name()))?;
        let encoder = Encoder::new(model, &bytes_of(tokenizer.into()).await?, Box::new(Weights(weights)));
        Ok(self.encoder.insert(encoder.map_err(|error| error.to_string())?))
    }

    pub async fn embed(&mut self, request: &Request, images: &JsValue, vectors: &Shelf) -> Result<JsValue, String> {
        let images = try_join_all(images.dyn_ref::<Array>().into_iter().flat_map(Array::iter).map(bytes_of)).await?;
        let inputs = request.items.iter().map(|item| match *item {
            Item::Text(ref text) => Input::Text(text),
            Item::Picture { image, crop } => Input::Picture { bytes: &images[image as usize], crop },
        });
        let (mut job, cache) = (Job::new(request.model, &inputs.collect::<Vec<_>>()), vectors.cache().await);
        if let Some(cache) = &cache {
            let mut records = join_all(job.wanted().into_iter().map(|key| recall(cache, key))).await.into_iter();
            job.recall(|_| records.next().flatten());
        }
        while !job.is_done() {
            show(job.progress());
            let records = job.step(self.encoder(request.model).await?).map_err(|error| error.to_string())?;
            if let Some(cache) = &cache {
                join_all(records.into_iter().map(|record| keep(cache, record))).await;
            }
        }
        let (vectors, bad_pictures) = job.finish();
        bad_pictures.iter().for_each(|bad| tell(&Reply::Warning(bad.to_string())));
        Ok(vectors.iter().map(|vector| Float32Array::from(&vector[..])).collect::<Array>().into())
    }
}
