//! One of the browser's caches. There is none on a site without HTTPS, and any may be full.

use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, CacheStorage, Response, WorkerGlobalScope};

pub fn scope() -> WorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn caches() -> Option<CacheStorage> {
    scope().caches().ok().filter(|caches| !caches.is_undefined())
}

pub struct Shelf(Option<Promise>);

impl Shelf {
    pub fn open(name: &str) -> Self {
        Self(caches().map(|caches| caches.open(name)))
    }

    /// Drops what a cache holds, and opens it.
    pub async fn open_empty(name: &str) -> Self {
        if let Some(caches) = caches() {
            _ = JsFuture::from(caches.delete(name)).await;
        }
        Self::open(name)
    }

    /// The cache itself, if the browser allows one.
    pub async fn cache(&self) -> Option<Cache> {
        Some(JsFuture::from(self.0.clone()?).await.ok()?.unchecked_into())
    }

    pub async fn get(&self, address: &str) -> Option<Blob> {
        let found = find(&self.cache().await?, address).await?;
        Some(JsFuture::from(found.blob().ok()?).await.ok()?.unchecked_into())
    }

    pub async fn put(&self, address: &str, blob: &Blob) -> Result<(), JsValue> {
        let cache = self.cache().await.ok_or(JsValue::UNDEFINED)?;
        JsFuture::from(cache.put_with_str(address, &Response::new_with_opt_blob(Some(blob))?)).await.map(drop)
    }
}

pub async fn find(cache: &Cache, address: &str) -> Option<Response> {
    JsFuture::from(cache.match_with_str(address)).await.ok()?.dyn_into().ok()
}
