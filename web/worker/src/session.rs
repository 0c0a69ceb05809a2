//! What the worker holds, and the order in which it does what it is told.
//!
//! Commands only record what is wanted. One task works that off: first the drops, then the rankings.
//! Questions are answered at once, from the last analysis that the page was told of.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use faultlens_engine::{Analysis, Case, Files, Input, SourceCache, import};
use faultlens_protocol::export::Download;
use faultlens_protocol::{Command, Event, Options, Question, Verdicts, wire};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};

use crate::pace::Turns;
use crate::study::Study;
use crate::{blob, download, post};

#[derive(Default)]
pub struct Session {
    study: Rc<Study>,
    cache: SourceCache,
    files: RefCell<Files>,
    options: RefCell<Options>,
    verdicts: RefCell<Verdicts>,
    drops: RefCell<VecDeque<Vec<Input>>>,
    analysis: RefCell<Option<Rc<Analysis>>>,
    /// The files or the options have changed since the case was last assembled.
    is_stale: Cell<bool>,
    is_cancelled: Cell<bool>,
    is_working: Cell<bool>,
    n_commands: Cell<u32>,
}

impl Session {
    pub fn obey(self: &Rc<Self>, command: Command, load: &JsValue) {
        let is_cancel =
            matches!(command, Command::Cancel) || matches!(command, Command::Judge(_)) && self.is_cancelled.get();
        match command {
            Command::Ask(question) => {
                let answer = self.analysis.borrow().as_ref().map(|analysis| answer(analysis, &question));
                return wire::reply(&Event::Answer, &answer.unwrap_or_default());
            }
            Command::Judge(verdicts) => {
                self.verdicts.replace(verdicts);
                self.analysis.borrow().iter().for_each(|analysis| self.announce(analysis));
            }
            Command::Study(command) => return self.study.obey(command, load.clone()),
            Command::Cancel => self.drops.borrow_mut().clear(),
            Command::Add(names) => {
                let inputs =
                    names.into_iter().zip(Array::from(load)).map(|(name, it)| blob::input(name, it.unchecked_into()));
                self.drops.borrow_mut().push_back(inputs.collect());
            }
            Command::Configure(options) => {
                self.options.replace(options);
                self.is_stale.set(true);
            }
            Command::Resume => {}
        }
        self.n_commands.set(self.n_commands.get() + 1);
        self.is_cancelled.set(is_cancel);
        if !self.is_working.replace(true) {
            wasm_bindgen_futures::spawn_local(self.clone().work());
        }
    }

    async fn work(self: Rc<Self>) {
        loop {
            let drop = self.drops.borrow_mut().pop_front();
            if let Some(inputs) = drop {
                if let Ok(files) = import(inputs, &self.cache, &Turns::new(|| self.is_cancelled.get())).await {
                    self.files.borrow_mut().merge(files);
                    self.is_stale.set(true);
                }
            } else if !self.rank().await {
                break;
            }
        }
        self.is_working.set(false);
        post(&Event::Idle(self.n_commands.get()));
    }

    /// Makes the next ranking, and returns whether there may be more to do.
    async fn rank(&self) -> bool {
        let is_new = self.is_stale.take() && !self.files.borrow().is_empty();
        let assemble = || Rc::new(Analysis::new(Case::assemble(&self.files.borrow(), &self.options.borrow())));
        let Some(analysis) = is_new.then(assemble).or_else(|| self.analysis.borrow().clone()) else { return false };
        let is_outdated = || self.is_stale.get() || !self.drops.borrow().is_empty();
        let has_ranked = analysis.advance(&Turns::new(|| self.is_cancelled.get() || is_outdated())).await == Ok(true);
        if (is_new || has_ranked) && !self.is_stale.get() {
            self.announce(&analysis);
            self.analysis.replace(Some(analysis));
        }
        has_ranked || is_outdated()
    }

    fn announce(&self, analysis: &Analysis) {
        analysis.judge(&self.verdicts.borrow());
        post(&Event::Summary(analysis.summary()));
    }
}

fn answer(analysis: &Analysis, question: &Question) -> JsValue {
    match question {
        Question::Suspects(question) => wire::encode(&analysis.suspects(question)),
        Question::Code { path, method, window } => wire::encode(&analysis.code(path, method, *window)),
        Question::Why { place, method } => wire::encode(&analysis.why(place, method)),
        Question::Report => wire::encode(&analysis.report()),
        Question::Tests(filter) => wire::encode(&analysis.tests(filter)),
        Question::TestsToTick(filter) => wire::encode(&analysis.tests_to_tick(filter)),
        Question::Metrics(marked) => wire::encode(&analysis.metrics(marked)),
        Question::Export(question) => wire::encode(&analysis.export(question).map(|export| {
            let (name, bytes) = export.to_one_file(question.form);
            Download { notes: export.notes, ..download::offer(name, &bytes) }
        })),
    }
}
