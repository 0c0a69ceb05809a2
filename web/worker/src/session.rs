//! What the worker holds, and the order in which it does what it is told.
//!
//! Commands only record what is wanted. One task works that off: first the drops, then the quick rankings, the
//! copy for the browser's store, the searches, and last a bundle.
//! Questions are answered at once, from the last analysis that the page was told of.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use faultlens_engine::{Analysis, Bundle, Case, Extras, Files, Input, SourceCache, import};
use faultlens_protocol::export::Download;
use faultlens_protocol::{Command, Event, InputName, Marks, MethodState, Options, Question, Verdicts, wire};
use wasm_bindgen::JsValue;

use crate::history::Historian;
use crate::inquiry::Inquiries;
use crate::pace::Turns;
use crate::screens::Screens;
use crate::study::Study;
use crate::{blob, download, packing, post};

struct Given {
    inputs: Vec<Input>,
    /// Whether the case has had these files before.
    is_known: bool,
}

#[derive(Default)]
pub struct Session {
    study: Rc<Study>,
    historian: Rc<Historian>,
    inquiries: Inquiries,
    screens: Screens,
    cache: SourceCache,
    files: RefCell<Files>,
    options: RefCell<Options>,
    verdicts: RefCell<Verdicts>,
    drops: RefCell<VecDeque<Given>>,
    wanted_bundle: RefCell<Option<(Marks, Extras)>>,
    analysis: RefCell<Option<Rc<Analysis>>>,
    /// The files or the options have changed since the case was last assembled.
    is_stale: Cell<bool>,
    /// The files have changed since the page was last given them to store.
    is_unpacked: Cell<bool>,
    is_cancelled: Cell<bool>,
    is_working: Cell<bool>,
    n_commands: Cell<u32>,
    n_drops: Cell<u32>,
}

impl Session {
    pub fn obey(self: &Rc<Self>, command: Command, load: &JsValue) {
        let is_cancel =
            matches!(command, Command::Cancel) || matches!(command, Command::Judge(_)) && self.is_cancelled.get();
        match command {
            Command::Ask(question) => {
                let answer = self.analysis.borrow().as_ref().map(|analysis| answer(self, analysis, &question));
                return wire::reply(&Event::Answer, &answer.unwrap_or_default());
            }
            Command::Judge(verdicts) => {
                let has_changed = self.verdicts.replace(verdicts) != *self.verdicts.borrow();
                if let Some(analysis) = self.analysis.borrow().as_ref().filter(|_| has_changed) {
                    analysis.judge(&self.verdicts.borrow());
                    post(&Event::Summary(analysis.summary()));
                }
            }
            Command::History(command) => {
                return self.historian.obey(command, load, &self.files, self.analysis.borrow().clone());
            }
            Command::Vectors(batch_id) => return self.screens.learn(batch_id, load),
            Command::Study(command) => return self.study.obey(command, load.clone()),
            Command::Cancel => {
                self.drops.borrow_mut().clear();
                self.wanted_bundle.take();
                self.inquiries.wanted.take();
            }
            Command::Add(names) => self.queue(names, load, false),
            Command::Reopen(names) => self.queue(names, load, true),
            Command::Bundle { marks, with_traces, with_screens } => {
                self.wanted_bundle.replace(Some((marks, Extras { traces: with_traces, screens: with_screens })));
            }
            Command::Configure(options) => {
                let has_changed = self.options.replace(options) != *self.options.borrow();
                self.is_stale.set(self.is_stale.get() || has_changed);
            }
            Command::Inquire(failure) => self.inquiries.wanted.set(Some(failure)),
            Command::Resume => {}
        }
        self.historian.give_way();
        self.n_commands.set(self.n_commands.get() + 1);
        self.is_cancelled.set(is_cancel);
        if !self.is_working.replace(true) {
            wasm_bindgen_futures::spawn_local(self.clone().work());
        }
    }

    fn queue(&self, names: Vec<InputName>, blobs: &JsValue, is_known: bool) {
        self.historian.note(&names, blobs);
        self.drops.borrow_mut().push_back(Given { inputs: blob::inputs(names, blobs), is_known });
        self.n_drops.set(self.n_drops.get() + 1);
    }

    async fn work(self: Rc<Self>) {
        loop {
            let drop = self.drops.borrow_mut().pop_front();
            if let Some(given) = drop {
                self.read(given).await;
            } else if !(self.inquire().await || self.pack().await || self.rank().await || self.bundle().await) {
                break;
            }
        }
        self.is_working.set(false);
        post(&Event::Idle(self.n_commands.get()));
    }

    async fn read(&self, Given { inputs, is_known }: Given) {
        let Ok(files) = import(inputs, &self.cache, &Turns::new(|| self.is_cancelled.get())).await else { return };
        self.is_stale.set(true);
        self.is_unpacked.set(!(is_known && files.is_bundle() && files.marks().is_none()));
        if !files.is_bundle() {
            return self.files.borrow_mut().merge(files);
        }
        if !is_known {
            let marks = files.marks().cloned().unwrap_or_default();
            self.options.replace(marks.options.clone());
            self.verdicts.replace(Verdicts::standing(&marks.verdicts));
            self.analysis.take();
            post(&Event::Opened(marks));
        }
        self.files.replace(files);
    }

    /// Opens the failure that the Trace view waits for, and returns whether it waited.
    async fn inquire(&self) -> bool {
        let analysis = self.analysis.borrow().clone().filter(|_| !self.is_stale.get());
        self.inquiries.open(analysis.as_deref(), &Turns::new(|| self.is_cancelled.get())).await
    }

    /// Hands the page the files to store, once nothing but a search is left to wait for. Returns whether it tried.
    async fn pack(&self) -> bool {
        let has_results = |analysis: &Rc<Analysis>| {
            self.is_cancelled.get()
                || analysis.methods().iter().all(|it| it.is_seeded || it.state != MethodState::Pending)
        };
        let is_due =
            self.is_unpacked.get() && !self.is_stale.get() && self.analysis.borrow().as_ref().is_some_and(has_results);
        if is_due {
            let (n_drops, bundle) = (self.n_drops.get(), Bundle::to_store(&self.files.borrow()));
            let ending = packing::for_store(bundle, n_drops, &Turns::new(|| !self.drops.borrow().is_empty())).await;
            self.is_unpacked.set(ending.is_err());
        }
        is_due
    }

    /// Makes the bundle that was asked for, and returns whether one was.
    async fn bundle(&self) -> bool {
        let wanted = self.wanted_bundle.take().zip(self.analysis.borrow().clone());
        let Some(((marks, extras), analysis)) = wanted else { return false };
        let bundle = Bundle::to_share(&self.files.borrow(), &analysis, &marks, extras);
        packing::for_download(bundle, &analysis.summary().title, &Turns::new(|| self.is_cancelled.get())).await;
        true
    }

    /// Makes the next ranking, and returns whether there may be more to do.
    async fn rank(&self) -> bool {
        let is_new = self.is_stale.take() && !self.files.borrow().is_empty();
        let assemble = || Rc::new(Analysis::new(Case::assemble(&self.files.borrow(), &self.options.borrow())));
        let Some(analysis) = is_new.then(assemble).or_else(|| self.analysis.borrow().clone()) else { return false };
        let is_outdated =
            || self.is_stale.get() || !self.drops.borrow().is_empty() || self.inquiries.wanted.get().is_some();
        let has_ranked = analysis.advance(&Turns::new(|| self.is_cancelled.get() || is_outdated())).await == Ok(true);
        if (is_new || has_ranked) && !self.is_stale.get() {
            // Judging drops what the verdicts had made of the rankings, so it is done only when either has changed.
            if is_new {
                analysis.judge(&self.verdicts.borrow());
            }
            post(&Event::Summary(analysis.summary()));
            self.analysis.replace(Some(analysis));
        }
        is_new || has_ranked || is_outdated()
    }
}

fn answer(session: &Session, analysis: &Analysis, question: &Question) -> JsValue {
    match question {
        Question::Suspects(question) => wire::encode(&analysis.suspects(question)),
        Question::Code { path, method, window } => wire::encode(&analysis.code(path, method, *window)),
        Question::Why { place, method } => wire::encode(&analysis.why(place, method)),
        Question::Trace(inquiry, picked) => session.inquiries.answer(analysis, inquiry, *picked),
        Question::Screens(question) => session.screens.answer(analysis, question),
        Question::Report => wire::encode(&analysis.report()),
        Question::Tests(filter) => wire::encode(&analysis.tests(filter)),
        Question::TestsToTick(filter) => wire::encode(&analysis.tests_to_tick(filter)),
        Question::Metrics(marked) => wire::encode(&analysis.metrics(marked)),
        Question::Share(question) => wire::encode(&analysis.share(question)),
        Question::Receive(_) => JsValue::UNDEFINED,
        Question::Export(question) => wire::encode(&analysis.export(question).map(|export| {
            let (name, bytes) = export.to_one_file(question.form);
            Download { notes: export.notes, ..download::offer(name, &bytes) }
        })),
    }
}
