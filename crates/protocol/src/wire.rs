//! Messages between a page and its workers: pairs of a message and what it carries, such as files or an answer.
//!
//! A message that is posted before a worker's WebAssembly has started is lost. So a worker first posts `null`, and its
//! [`Channel`] holds messages back until then.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent, Url, Worker};

/// The worker that holds a case.
pub const CASE_WORKER: &str = "faultlens-worker";
/// The aggregation worker.
pub const FUSION_WORKER: &str = "faultlens-fuser";
/// The worker that runs a pretrained model.
pub const ENCODER_WORKER: &str = "faultlens-encoder";

#[wasm_bindgen]
extern "C" {
    /// The address of this build's folder. `web/shell/start.js` sets it for the page, and [`start_worker`] for a worker.
    #[wasm_bindgen(thread_local_v2, js_name = siteFiles)]
    static SITE_FILES: String;
}

/// The address of a file that was built with this code.
pub fn site_file(path: &str) -> String {
    SITE_FILES.with(|folder| format!("{folder}{path}"))
}

/// A static host sends no header of ours, and the page's content security policy binds only a worker from a blob.
fn start_worker(name: &str) -> Result<Worker, JsValue> {
    let folder = js_sys::JSON::stringify(&site_file("").into())?;
    let script = format!(
        "siteFiles = {}; importScripts(siteFiles + '{name}.js');
        wasm_bindgen({{ module_or_path: siteFiles + '{name}_bg.wasm' }}).catch(reportError);",
        String::from(folder)
    );
    let blob = Blob::new_with_str_sequence(&Array::of1(&script.into()))?;
    Worker::new(&Url::create_object_url_with_blob(&blob)?)
}

/// A value for `postMessage`. A seed can be too large for a JavaScript number, so 64-bit integers become `BigInt`s.
pub fn encode(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::new().serialize_large_number_types_as_bigints(true)).expect("messages are plain data")
}

/// The inverse of [`encode`]. It fails only if the two sides are of different builds.
pub fn decode<T: DeserializeOwned>(value: JsValue) -> Result<T, serde_wasm_bindgen::Error> {
    serde_wasm_bindgen::from_value(value)
}

/// Part of an answer that is passed on as it is, such as blobs.
#[derive(Serialize, Deserialize)]
pub struct Carried(#[serde(with = "serde_wasm_bindgen::preserve")] pub JsValue);

fn pack(message: &impl Serialize, load: &JsValue) -> JsValue {
    Array::of2(&encode(message), load).into()
}

fn unpack<T: DeserializeOwned>(pair: &JsValue) -> Result<(T, JsValue), String> {
    let pair = Array::from(pair);
    let message = decode(pair.get(0)).map_err(|_| "The page and its worker are of different versions.")?;
    Ok((message, pair.get(1)))
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// In a worker: posts to whoever started it.
pub fn reply(message: &impl Serialize, load: &JsValue) {
    scope().post_message(&pack(message, load)).expect("plain data can be posted");
}

/// In a worker: hears every message from now on. A panic is posted as a string, since no error event tells of one
/// in an asynchronous task.
pub fn listen<T: DeserializeOwned>(hear: impl Fn(T, JsValue) + 'static) {
    std::panic::set_hook(Box::new(|panic| _ = scope().post_message(&panic.to_string().into())));
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let (message, load) = unpack(&event.data()).expect("the sender is of this build");
        hear(message, load);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL).expect("null can be posted");
}

/// A worker, which ends when this is dropped.
pub struct Channel {
    worker: Worker,
    /// Messages that wait for the worker to listen; `None` once it does.
    outbox: Rc<RefCell<Option<Vec<JsValue>>>>,
    _listeners: [Closure<dyn Fn(MessageEvent)>; 2],
}

impl Channel {
    /// Starts a worker. `hear` gets each message with its load, or the reason why the worker will say no more.
    pub fn start<T: DeserializeOwned>(
        name: &str,
        hear: impl Fn(Result<(T, JsValue), String>) + Clone + 'static,
    ) -> Self {
        let worker = start_worker(name).expect("a blob is of this origin");
        let outbox = Rc::new(RefCell::new(Some(Vec::new())));
        let on_message = Closure::new({
            let (worker, outbox, hear) = (worker.clone(), outbox.clone(), hear.clone());
            move |event: MessageEvent| match event.data() {
                data if data.is_null() => outbox.take().iter().flatten().for_each(|pair| post(&worker, pair)),
                data => hear(data.as_string().map_or_else(|| unpack(&data), Err)),
            }
        });
        let on_error = Closure::new(move |_| hear(Err("It could not be loaded, or ran out of memory.".to_owned())));
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Self { worker, outbox, _listeners: [on_message, on_error] }
    }

    /// Posts a message with its load.
    pub fn send(&self, message: &impl Serialize, load: &JsValue) {
        let pair = pack(message, load);
        match &mut *self.outbox.borrow_mut() {
            Some(outbox) => outbox.push(pair),
            None => post(&self.worker, &pair),
        }
    }
}

fn post(worker: &Worker, pair: &JsValue) {
    worker.post_message(pair).expect("plain data and blobs can be posted");
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
