//! The web worker that holds a case, a result link, or Evaluate's results.
//! It carries messages to and from the engine, and analyses nothing itself.

mod blob;
mod download;
mod grammars;
mod history;
mod inquiry;
mod pace;
mod packing;
mod received;
mod screens;
mod session;
mod sliced;
mod study;

use std::rc::Rc;

use faultlens_protocol::{Event, wire};
use wasm_bindgen::JsValue;

use crate::received::Reception;
use crate::session::Session;

fn post(event: &Event) {
    wire::reply(event, &JsValue::UNDEFINED);
}

fn main() {
    faultlens_syntax::load_grammars_with(grammars::load);
    let (reception, session) = (Rc::new(Reception::default()), Rc::new(Session::default()));
    wire::listen(move |command, load| {
        if let Some(command) = reception.obey(command, &load) {
            session.obey(command, &load);
        }
    });
}
