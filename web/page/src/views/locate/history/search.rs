//! What History shows, and the search in the worker that fills it in.

use std::time::Duration;

use faultlens_core::{Diagnostic, Progress};
use faultlens_protocol::Place;
use faultlens_protocol::history::{Command, Ending, Lead, News, Row, Subject, Wanted};
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

use super::super::state::Locator;
use crate::state::Workbench;

/// How long a line is selected before its history is read ahead.
const REST: Duration = Duration::from_secs(1);
/// The number of a search whose news nobody hears.
const AHEAD: u32 = 0;

#[derive(Clone, Copy)]
pub struct Search {
    pub is_open: RwSignal<bool>,
    pub ranks_commits: RwSignal<bool>,
    /// The subjects that the user has gone on to from the selected line, the latest last.
    pub trail: RwSignal<Vec<Subject>>,
    pub choices: RwSignal<(Vec<Lead>, u32)>,
    pub rows: RwSignal<Vec<Row>>,
    pub progress: RwSignal<Option<Progress>>,
    /// Neither this nor progress: the search was cancelled.
    pub ending: RwSignal<Option<Ending>>,
    /// Counts the searches.
    pub id: RwSignal<u32>,
    pub retries: Trigger,
    /// How many of the workbench's sources of repositories the worker has been given.
    n_given: StoredValue<usize>,
    workbench: Workbench,
}

impl Search {
    pub fn provide(workbench: Workbench, locator: Locator) -> Self {
        let search = Self {
            is_open: RwSignal::default(),
            ranks_commits: RwSignal::default(),
            trail: RwSignal::default(),
            choices: RwSignal::default(),
            rows: RwSignal::default(),
            progress: RwSignal::default(),
            ending: RwSignal::default(),
            id: RwSignal::default(),
            retries: Trigger::new(),
            n_given: StoredValue::new(0),
            workbench,
        };
        provide_context(search);
        workbench.repositories.listener.set_value(Some(Callback::new(move |(id, news)| search.hear(id, news))));
        let wanted = Memo::new(move |_| {
            let place = locator.selection.get().filter(|_| search.is_open.get())?;
            if search.ranks_commits.get() {
                return locator.method_id().map(Wanted::Commits);
            }
            let subject = search.trail.read().last().filter(|subject| subject.place == place).cloned();
            Some(Wanted::Timeline(subject.unwrap_or(place.into())))
        });
        Effect::new(move || {
            let Some(wanted) = wanted.get() else { return search.cancel() };
            // A new drop may bring a repository or edits, and a new ranking other suspects.
            search.retries.track();
            locator.method.track();
            search.start(wanted, workbench.repositories.n_sources());
        });
        Effect::new(move || {
            locator.selection.with(|place| {
                search.trail.maybe_update(|trail| {
                    trail.first().is_some_and(|first| Some(&first.place) != place.as_ref())
                        && !std::mem::take(trail).is_empty()
                })
            })
        });
        search.read_ahead(locator);
        search
    }

    pub fn get() -> Self {
        expect_context()
    }

    fn tell(self, command: Command, load: &JsValue) {
        self.workbench.tell(&faultlens_protocol::Command::History(command), load);
    }

    fn start(self, wanted: Wanted, n_sources: usize) {
        let id = self.id.get_untracked() + 1;
        self.id.set(id);
        self.rows.set(Vec::new());
        self.ending.set(None);
        self.progress.set(Some(Progress::open("Opening the repository", "")));
        let is_current = move || self.id.try_get_untracked() == Some(id) && self.progress.read_untracked().is_some();
        spawn_local(async move {
            if let Err(cause) = self.give(n_sources, is_current).await {
                self.n_given.set_value(n_sources);
                self.hear(id, News::End(Ending::NoRepository(Diagnostic::error(cause, "Give the folder again."))));
            } else if is_current() {
                self.tell(Command::Find(id, wanted), &JsValue::UNDEFINED);
            }
        });
    }

    /// While the user reads a line and nothing else is to do, the worker reads what its timeline needs.
    fn read_ahead(self, locator: Locator) {
        let workbench = self.workbench;
        let is_idle = Memo::new(move |_| !self.is_open.get() && workbench.progress.read().is_none());
        Effect::new(move || {
            let is_due = |_: &Place| is_idle.get() && workbench.repositories.are_at_hand() && !workbench.is_shared();
            let Some(place) = locator.selection.get().filter(is_due) else { return };
            // It goes when this effect runs again.
            let token = StoredValue::new(());
            let (n_sources, is_current) = (workbench.repositories.n_sources(), move || !token.is_disposed());
            let read = async move {
                if self.give(n_sources, is_current).await.is_ok() && is_current() {
                    self.tell(Command::Find(AHEAD, Wanted::Ahead(place)), &JsValue::UNDEFINED);
                }
            };
            set_timeout(move || spawn_local(read), REST);
        });
    }

    /// Gives the worker the sources that it lacks. Fails if the last one cannot be listed.
    async fn give(self, n_sources: usize, is_current: impl Fn() -> bool) -> Result<(), String> {
        while is_current() && self.n_given.get_value() < n_sources {
            let nth = self.n_given.get_value();
            let listed = self.workbench.repositories.list(nth).await;
            if self.n_given.try_get_value() != Some(nth) {
                continue;
            }
            match listed {
                Ok(files) => {
                    let (names, blobs): (Vec<_>, Vec<_>) = files.into_iter().unzip();
                    self.tell(Command::Give(names), &Array::from_iter(blobs));
                }
                // A later drop may have the repository.
                Err(_) if nth + 1 < n_sources => {}
                Err(cause) => return Err(cause),
            }
            self.n_given.set_value(nth + 1);
        }
        Ok(())
    }

    pub fn cancel(self) {
        if self.progress.try_update(Option::take).flatten().is_some() {
            self.tell(Command::Cancel, &JsValue::UNDEFINED);
        }
    }

    fn hear(self, id: u32, news: News) {
        if id != self.id.get_untracked() || self.progress.read_untracked().is_none() {
            return;
        }
        match news {
            News::Progress(progress) => self.progress.set(Some(progress)),
            News::Choices(choices, chosen) => {
                _ = self.choices.try_maybe_update(|kept| {
                    let latest = (choices, chosen);
                    (*kept != latest, *kept = latest)
                })
            }
            News::Row(row) => self.rows.write().push(*row),
            News::End(ending) => {
                self.progress.set(None);
                self.ending.set(Some(ending));
            }
        }
    }
}
