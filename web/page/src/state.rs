//! What every view shares: the worker, what it last said, and the options.

use std::cell::LazyCell;

use faultlens_core::Progress;
use faultlens_protocol::{Command, Event, Options, Question, Summary, Verdicts};
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::case_worker::CaseWorker;
use crate::gather::Gathered;

/// Started on first use, so that the lesson never loads it.
type LazyWorker = LazyCell<CaseWorker, Box<dyn FnOnce() -> CaseWorker>>;

/// One open case. "New case" drops it, and its worker with it.
#[derive(Clone, Copy)]
pub struct Workbench {
    worker: StoredValue<LazyWorker, LocalStorage>,
    owner: StoredValue<Option<Owner>>,
    pub summary: RwSignal<Option<Summary>>,
    /// What the worker is doing; `None` while it is idle.
    pub progress: RwSignal<Option<Progress>>,
    pub options: RwSignal<Options>,
    /// The method that the user picked. Without one, the best that is ready is shown.
    pub wanted_method: RwSignal<Option<String>>,
    /// A failure that is not the case's own, such as a folder that cannot be listed.
    pub failure: RwSignal<Option<String>>,
    /// Whether the user has the review of the inputs open.
    pub is_reviewing: RwSignal<bool>,
    n_listings: StoredValue<u32>,
    n_cancels: StoredValue<u32>,
}

fn listing() -> Progress {
    Progress::open("Listing files", "")
}

impl Workbench {
    pub fn provide() -> Self {
        let (summary, progress, failure) = (RwSignal::new(None), RwSignal::new(None), RwSignal::new(None));
        let n_listings = StoredValue::new(0);
        let hear = move |event| match event {
            Ok(Event::Progress(latest)) => progress.set(Some(latest)),
            Ok(Event::Summary(latest)) => summary.set(Some(latest)),
            // Files that are still being listed are work that the worker does not know of.
            Ok(Event::Idle(_)) => progress.set((n_listings.get_value() > 0).then(listing)),
            Err(cause) => {
                progress.set(None);
                failure
                    .set(Some(format!("The analysis has stopped. {cause} Your files are untouched; reload the page.")));
            }
            Ok(Event::Answer | Event::Study(_)) => {}
        };
        let workbench = Self {
            worker: StoredValue::new_local(LazyCell::new(Box::new(move || CaseWorker::start(hear)))),
            owner: StoredValue::new(Owner::current()),
            summary,
            progress,
            options: RwSignal::default(),
            wanted_method: RwSignal::default(),
            failure,
            is_reviewing: RwSignal::new(false),
            n_listings,
            n_cancels: StoredValue::new(0),
        };
        provide_context(workbench);
        workbench
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Reads the summary, if there is one.
    pub fn read<T: Default>(self, read: impl FnOnce(&Summary) -> T) -> T {
        self.summary.with(|summary| summary.as_ref().map(read).unwrap_or_default())
    }

    fn start(self, command: &Command, load: &JsValue) {
        self.progress.set(Some(Progress::open("Working", "")));
        self.worker.with_value(|worker| worker.send(command, load));
    }

    /// Adds files to the case once they have been listed.
    pub fn add(self, gathering: impl Future<Output = Gathered> + 'static) {
        self.failure.set(None);
        self.progress.set(Some(listing()));
        self.n_listings.update_value(|n| *n += 1);
        let n_cancels = self.n_cancels.get_value();
        let task = async move {
            let nothing = || "There is no file in that. Give the project's folder.".to_owned();
            let gathered = gathering.await.and_then(|files| if files.is_empty() { Err(nothing()) } else { Ok(files) });
            if self.n_cancels.get_value() != n_cancels {
                return;
            }
            self.n_listings.update_value(|n| *n -= 1);
            match gathered {
                Ok(files) => {
                    let (names, blobs): (Vec<_>, Vec<_>) = files.into_iter().unzip();
                    self.start(&Command::Add(names), &Array::from_iter(blobs));
                }
                Err(cause) => {
                    self.progress.set(None);
                    self.failure.set(Some(cause));
                }
            }
        };
        // The task belongs to the case, not to the button that started it, which may soon be gone.
        if let Some(owner) = self.owner.get_value() {
            owner.with(|| spawn_local_scoped_with_cancellation(task));
        }
    }

    /// Changes the options, and ranks again.
    pub fn configure(self, change: impl FnOnce(&mut Options)) {
        self.options.update(change);
        let command = Command::Configure(self.options.get_untracked());
        if self.summary.with_untracked(Option::is_some) {
            self.start(&command, &JsValue::UNDEFINED);
        } else {
            self.worker.with_value(|worker| worker.send(&command, &JsValue::UNDEFINED));
        }
    }

    /// Has the blend rank anew. That takes too little time to count as work.
    pub fn judge(self, verdicts: Verdicts) {
        self.worker.with_value(|worker| worker.send(&Command::Judge(verdicts), &JsValue::UNDEFINED));
    }

    pub fn cancel(self) {
        self.n_cancels.update_value(|n| *n += 1);
        self.n_listings.set_value(0);
        self.progress.set(None);
        self.worker.with_value(|worker| worker.send(&Command::Cancel, &JsValue::UNDEFINED));
    }

    pub fn resume(self) {
        self.start(&Command::Resume, &JsValue::UNDEFINED);
    }

    /// Starts the worker ahead of its first task.
    pub fn warm_up(self) {
        self.worker.with_value(|worker| _ = LazyCell::force(worker));
    }

    /// Calls `reply` with the answer, or with `None` if the case has none. Replies come in the order of asking.
    pub fn ask<T: DeserializeOwned>(self, question: Question, reply: impl FnOnce(Option<T>) + 'static) {
        self.worker.read_value().ask(question, reply);
    }

    /// The latest answer to a question, asked again whenever a signal that it reads changes.
    /// While the question is `None`, the last answer stays.
    pub fn answer<T>(self, question: impl Fn() -> Option<Question> + 'static) -> ReadSignal<Option<T>>
    where
        T: DeserializeOwned + PartialEq + Send + Sync + 'static,
    {
        let answer = RwSignal::new(None::<T>);
        let keep = move |latest: Option<T>| {
            // An equal answer would only rebuild the elements under the pointer.
            answer.try_maybe_update(|kept| (*kept != latest, *kept = latest));
        };
        Effect::new(move |_| {
            if let Some(question) = question() {
                self.ask(question, keep);
            }
        });
        answer.read_only()
    }
}
