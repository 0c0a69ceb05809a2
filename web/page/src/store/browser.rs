//! The little that the store needs of IndexedDB, caches, session storage and Web Locks. Any of them may be missing or refuse.

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

const NAME: &str = "faultlens";
/// A page that finds a later version leaves the store alone. `tests/browser/stores` keeps a sample of each.
const VERSION: u32 = 1;
/// All three are keyed by an entry's id. Listing the entries reads neither of the others, which can be large.
const TABLES: [&str; 3] = ["entries", "marks", "files"];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = indexedDB, js_name = open)]
    fn open_database(name: &str, version: u32) -> Result<Request, JsValue>;

    pub type Request;
    #[wasm_bindgen(method, getter)]
    fn result(this: &Request) -> JsValue;

    type Connection;
    #[wasm_bindgen(method, js_name = createObjectStore)]
    fn create_table(this: &Connection, name: &str);
    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Connection, tables: &Array, mode: &str) -> Result<Transaction, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Connection);

    type Transaction;
    #[wasm_bindgen(method, js_name = objectStore)]
    fn table(this: &Transaction, name: &str) -> Table;
    #[wasm_bindgen(method)]
    fn commit(this: &Transaction);

    pub type Table;
    #[wasm_bindgen(method, catch)]
    pub fn put(this: &Table, value: &JsValue, id: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    pub fn get(this: &Table, id: &str) -> Request;
    #[wasm_bindgen(method, js_name = getAll)]
    pub fn all(this: &Table) -> Request;
    #[wasm_bindgen(method)]
    pub fn delete(this: &Table, id: &str);
    #[wasm_bindgen(method)]
    pub fn clear(this: &Table);

    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = getItem)]
    pub fn recall(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = setItem)]
    pub fn remember(key: &str, value: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_namespace = caches, js_name = match)]
    fn find_cached(address: &str, options: &Object) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = caches, js_name = delete)]
    fn delete_cache(name: &str) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &Object, granted: &JsValue) -> Result<Promise, JsValue>;
}

fn set(object: &JsValue, key: &str, value: &JsValue) {
    _ = Reflect::set(object, &key.into(), value);
}

pub fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub async fn is_cached(cache: &str, address: &str) -> bool {
    let options = Object::new();
    set(&options, "cacheName", &cache.into());
    async { JsFuture::from(find_cached(address, &options)?).await }.await.is_ok_and(|it| it.is_object())
}

pub fn drop_cache(name: &str) {
    if let Ok(deleted) = delete_cache(name) {
        wasm_bindgen_futures::spawn_local(async { _ = JsFuture::from(deleted).await });
    }
}

/// Settles when the first of two events comes.
fn either(target: &JsValue, success: &str, failure: &str) -> Promise {
    Promise::new(&mut |resolve, reject| {
        set(target, success, &resolve);
        set(target, failure, &reject);
    })
}

impl Table {
    /// Puts a value only where there is one already.
    pub fn replace(self, value: JsValue, id: String) -> Request {
        let request = self.get(&id);
        let put = move |event: JsValue| {
            if !get(&get(&event, "target"), "result").is_undefined() {
                _ = self.put(&value, &id);
            }
        };
        set(&request, "onsuccess", &Closure::once_into_js(put));
        request
    }
}

pub type Work = Box<dyn FnOnce([Table; 3]) -> Result<Vec<Request>, JsValue>>;

#[derive(Clone)]
pub struct Database(Promise);

impl Database {
    pub fn open() -> Self {
        Self(wasm_bindgen_futures::future_to_promise(async {
            let request = open_database(NAME, VERSION)?;
            let create = |event: JsValue| {
                let connection: Connection = get(&get(&event, "target"), "result").unchecked_into();
                TABLES.iter().for_each(|name| connection.create_table(name));
            };
            set(&request, "onupgradeneeded", &Closure::once_into_js(create));
            JsFuture::from(either(&request, "onsuccess", "onerror")).await.map_err(|_| get(&request, "error"))?;
            // A newer page in another tab must not be kept waiting.
            let give_way = |event: JsValue| get(&event, "target").unchecked_into::<Connection>().close();
            set(&request.result(), "onversionchange", &Closure::once_into_js(give_way));
            Ok(request.result())
        }))
    }

    /// Does all of `work` or none, and gives the answers to its requests. Transactions run in the order of their start.
    pub async fn transact(&self, work: Work) -> Result<Vec<JsValue>, JsValue> {
        let connection: Connection = JsFuture::from(self.0.clone()).await?.unchecked_into();
        let transaction = connection.transaction(&TABLES.map(JsValue::from).iter().collect(), "readwrite")?;
        let requests = work(TABLES.map(|name| transaction.table(name)))?;
        if requests.is_empty() {
            // It then needs no more of this tab, which may be closing.
            transaction.commit();
        }
        JsFuture::from(either(&transaction, "oncomplete", "onabort")).await.map_err(|_| get(&transaction, "error"))?;
        Ok(requests.iter().map(Request::result).collect())
    }
}

/// Tells other tabs that an entry is in use, until it is dropped or the tab is gone.
pub struct Lock {
    release: Function,
    answer: Promise,
}

impl Lock {
    pub fn request(id: &str) -> Self {
        let mut release = None;
        let held = Promise::new(&mut |resolve, _| release = Some(resolve));
        let answer = Promise::new(&mut |resolve, _| {
            let (options, tell, held) = (Object::new(), resolve.clone(), held.clone());
            set(&options, "ifAvailable", &true.into());
            let granted = Closure::once_into_js(move |lock: JsValue| {
                _ = tell.call1(&JsValue::UNDEFINED, &lock);
                held
            });
            let request = request_lock(&format!("{NAME}-{id}"), &options, &granted);
            wasm_bindgen_futures::spawn_local(async move {
                if let Ok(request) = request {
                    _ = JsFuture::from(request).await;
                }
                _ = resolve.call0(&JsValue::UNDEFINED);
            });
        });
        Self { release: release.expect("a promise calls its executor at once"), answer }
    }

    /// `None` where the browser has no locks, as on a site without HTTPS.
    pub async fn is_granted(&self) -> Option<bool> {
        let lock = JsFuture::from(self.answer.clone()).await.ok()?;
        (!lock.is_undefined()).then(|| !lock.is_null())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.release.call0(&JsValue::UNDEFINED);
    }
}
