//! A figure's own aggregation worker, kept at work on the figure's latest task.

use std::time::Duration;

use faultlens_core::{Diagnostic, Progress};
use faultlens_protocol::fusion::{Reply, Task};
use faultlens_protocol::wire::{self, Channel};
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// How long an outdated task may run on. Most end sooner, and that spares starting a worker for each move of a slider.
const GRACE: Duration = Duration::from_millis(120);

/// The state of a task.
#[derive(Clone, Copy)]
pub struct Work {
    channel: StoredValue<Option<Channel>, LocalStorage>,
    sent: RwSignal<Option<Task>>,
    pub is_busy: RwSignal<bool>,
    /// Only a task that takes a while reports any.
    pub progress: RwSignal<Option<Progress>>,
    pub error: RwSignal<Option<Diagnostic>>,
    pub is_cancelled: RwSignal<bool>,
}

impl Work {
    fn end(self) {
        self.is_busy.set(false);
        self.progress.set(None);
    }

    fn stop_worker(self) {
        self.channel.set_value(None);
        self.end();
    }

    pub fn cancel(self) {
        self.stop_worker();
        self.is_cancelled.set(true);
    }

    pub fn run_again(self) {
        self.stop_worker();
        self.sent.set(None);
    }
}

/// Runs `task` whenever it changes. An answer stays until the next, even past a failure, unless there is no task.
pub fn fuse<T>(task: impl Fn() -> Option<Task> + Send + Sync + 'static) -> (ReadSignal<Option<T>>, Work)
where
    T: DeserializeOwned + Send + Sync + 'static,
{
    let (task, answer) = (Memo::new(move |_| task()), RwSignal::new(None));
    let work = Work {
        channel: StoredValue::new_local(None),
        sent: RwSignal::default(),
        is_busy: RwSignal::default(),
        progress: RwSignal::default(),
        error: RwSignal::default(),
        is_cancelled: RwSignal::default(),
    };
    let finish = move |error: Option<Diagnostic>| {
        work.error.set(error);
        work.end();
    };
    let hear = move |message: Result<(Reply, JsValue), String>| match message {
        Ok((Reply::Progress(progress), _)) => work.progress.set(Some(progress)),
        Ok((Reply::Answer, load)) => {
            work.error.set(None);
            answer.set(Some(wire::decode(load).expect("the answer fits its task")));
        }
        Ok((Reply::Done(error), _)) => finish(error),
        Err(cause) => {
            finish(Some(Diagnostic::error(format!("The aggregation has stopped. {cause}"), "Try smaller lists.")));
            set_timeout(move || _ = work.channel.try_set_value(None), Duration::ZERO);
        }
    };
    Effect::new(move |_| {
        let (task, sent, is_busy) = (task.get(), work.sent.get(), work.is_busy.get());
        if task == sent {
            return;
        }
        if is_busy {
            let is_still_on_it =
                move || work.sent.try_get_untracked().as_ref() == Some(&sent) && work.is_busy.get_untracked();
            return set_timeout(move || _ = is_still_on_it().then(|| work.stop_worker()), GRACE);
        }
        work.is_cancelled.set(false);
        match &task {
            Some(task) => {
                work.channel.write_value().get_or_insert_with(|| Channel::start(wire::FUSION_WORKER, hear));
                // Long lists take a while to copy, and the store is copying them just now.
                let task = task.clone();
                let send =
                    move |channel: &Option<Channel>| channel.iter().for_each(|it| it.send(&task, &JsValue::UNDEFINED));
                set_timeout(move || _ = work.channel.try_with_value(send), Duration::ZERO);
                work.is_busy.set(true);
            }
            None => {
                answer.set(None);
                work.error.set(None);
            }
        }
        work.sent.set(task);
    });
    (answer.read_only(), work)
}
