//! A busy worker hears no message, so long work lets go of the thread now and then.

use std::cell::Cell;

use faultlens_core::Progress;
use faultlens_engine::{Cancelled, Pace};
use faultlens_protocol::Event;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use js_sys::{Date, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

use crate::post;

/// How long a question from the page, or Cancel, may wait for its turn.
const TURN_MS: f64 = 25.0;

/// Reports to the page and yields once a turn. It ends the work when `must_stop` says so.
pub struct Turns<F> {
    must_stop: F,
    report: Box<dyn Fn(Progress)>,
    turn_start: Cell<f64>,
}

impl<F: Fn() -> bool> Turns<F> {
    pub fn new(must_stop: F) -> Self {
        Self { must_stop, report: Box::new(|it| post(&Event::Progress(it))), turn_start: Cell::new(0.0) }
    }

    /// For work that decides for itself when the page hears of it.
    pub fn telling(self, report: impl Fn(Progress) + 'static) -> Self {
        Self { report: Box::new(report), ..self }
    }
}

impl<F: Fn() -> bool> Pace for Turns<F> {
    fn tick(&self, progress: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        async move {
            if (Date::now() - self.turn_start.get()).abs() >= TURN_MS {
                (self.report)(progress);
                hear_messages().await;
                self.turn_start.set(Date::now());
            }
            if (self.must_stop)() { Err(Cancelled) } else { Ok(()) }
        }
        .boxed_local()
    }
}

/// Queues behind the messages that wait. A timer would do too, but browsers stretch a repeated one to 4 ms.
async fn hear_messages() {
    let channel = MessageChannel::new().expect("workers have channels");
    let heard = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    channel.port2().post_message(&JsValue::NULL).expect("null can be posted");
    _ = JsFuture::from(heard).await;
    channel.port1().close();
}
