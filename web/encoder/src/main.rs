//! The encoder worker. The page starts one for each model that is asked for, and cancels a task by ending it: all
//! that it has finished by then is in the browser's caches.

mod getting;
mod running;
mod shelf;

use std::cell::Cell;

use faultlens_core::Progress;
use faultlens_protocol::encoding::{Reply, Task, VECTORS_CACHE};
use faultlens_protocol::wire;
use futures::StreamExt;
use futures::channel::mpsc;
use wasm_bindgen::JsValue;

use crate::running::Runner;
use crate::shelf::Shelf;

/// The least time between two reports of progress.
const REPORT_MS: f64 = 100.0;

thread_local! {
    static LAST_REPORT: Cell<f64> = const { Cell::new(0.0) };
}

fn tell(reply: &Reply) {
    wire::reply(reply, &JsValue::UNDEFINED);
}

fn show(progress: Progress) {
    let now = js_sys::Date::now();
    if (now - LAST_REPORT.get()).abs() >= REPORT_MS {
        LAST_REPORT.set(now);
        tell(&Reply::Progress(progress));
    }
}

/// What the browser says went wrong, without a full stop.
fn cause(error: &JsValue) -> String {
    let message = js_sys::Reflect::get(error, &"message".into()).ok().and_then(|it| it.as_string());
    message.unwrap_or_default().trim_end_matches('.').to_owned()
}

fn main() {
    let (sender, mut tasks) = mpsc::unbounded();
    // The cache is opened when a task comes. If the user clears the store while it waits, its vectors go with the rest.
    wire::listen(move |task: Task, load| _ = sender.unbounded_send((task, load, Shelf::open(VECTORS_CACHE))));
    wasm_bindgen_futures::spawn_local(async move {
        let mut runner = Runner::default();
        while let Some((task, load, vectors)) = tasks.next().await {
            LAST_REPORT.set(0.0);
            let mut take = |files| {
                runner.files = Some(files);
                JsValue::UNDEFINED
            };
            let answer = match task {
                Task::Download(model) => getting::download(model).await.map(&mut take),
                Task::Import(model) => getting::import(model, &load).await.map(&mut take),
                Task::Embed(request) => runner.embed(&request, &load, &vectors).await,
            };
            wire::reply(&Reply::Done(answer.as_ref().err().cloned()), &answer.unwrap_or_default());
        }
    });
}
