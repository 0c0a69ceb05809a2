//! The web worker that holds a case. It carries messages to and from the engine, and analyses nothing itself.

mod blob;
mod pace;
mod session;

use std::rc::Rc;

use faultlens_protocol::{Event, wire};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::session::Session;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post_with(event: &Event, load: &JsValue) {
    scope().post_message(&wire::pack(event, load)).expect("plain data can be posted");
}

fn post(event: &Event) {
    post_with(event, &JsValue::UNDEFINED);
}

fn main() {
    std::panic::set_hook(Box::new(|panic| post(&Event::Crashed(panic.to_string()))));
    let session = Rc::new(Session::default());
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        let (command, load) = wire::unpack(&message.data()).expect("the page is of the same build; reload it");
        session.obey(command, &load);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Event::Ready);
}
