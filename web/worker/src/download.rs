//! Hands the page a file to save, by address, so that its bytes never pass through the page's thread.

use std::cell::RefCell;

use faultlens_protocol::export::Download;
use js_sys::{Array, Uint8Array};
use web_sys::{Blob, BlobPropertyBag, Url};

thread_local! {
    static LAST_ADDRESS: RefCell<String> = RefCell::default();
}

pub fn blob_of(bytes: &[u8]) -> Blob {
    // Under any other type a browser may show the file, or add to its name.
    typed_blob(bytes, "application/octet-stream")
}

pub fn typed_blob(bytes: &[u8], media_type: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options);
    blob.expect("bytes make a blob")
}

pub fn offer(name: String, bytes: &[u8]) -> Download {
    let address = Url::create_object_url_with_blob(&blob_of(bytes)).expect("a blob can have an address");
    _ = Url::revoke_object_url(&LAST_ADDRESS.replace(address.clone()));
    Download { name, address, notes: Vec::new() }
}
