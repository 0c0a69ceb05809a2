//! Saves a file that a worker has made.

use faultlens_protocol::export::Download;
use leptos::prelude::document;
use wasm_bindgen::JsCast;

pub fn save(download: &Download) {
    let link = document().create_element("a").expect("`a` is a tag");
    _ = link.set_attribute("href", &download.address);
    _ = link.set_attribute("download", &download.name);
    link.unchecked_into::<web_sys::HtmlElement>().click();
}
