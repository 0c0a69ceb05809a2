//! Searches in the case's history. They run beside the case's own work, and a newer one ends the one before.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use faultlens_engine::{Analysis, Files, History, ReadAt};
use faultlens_protocol::history::{Command, News, Wanted};
use faultlens_protocol::{Event, InputName};
use js_sys::{Array, Date};
use wasm_bindgen::{JsCast, JsValue};

use crate::pace::Turns;
use crate::post;
use crate::sliced::{Shelf, Sliced};

/// How long news may wait for more.
const GATHERING_MS: f64 = 100.0;

/// Sends a search's news in bursts. Drawing each step by itself would take the page as long as finding it does.
struct Outbox {
    id: u32,
    news: RefCell<Vec<News>>,
    last_sent: Cell<f64>,
}

impl Outbox {
    fn put(&self, news: News) {
        let is_due = matches!(news, News::End(_)) || (Date::now() - self.last_sent.get()).abs() >= GATHERING_MS;
        self.news.borrow_mut().push(news);
        if is_due {
            self.news.take().into_iter().for_each(|news| post(&Event::History(self.id, news)));
            self.last_sent.set(Date::now());
        }
    }
}

#[derive(Default)]
pub struct Historian {
    history: History,
    shelf: Rc<RefCell<Shelf>>,
    /// A search runs until this changes.
    turn: Cell<u32>,
    is_ahead: Cell<bool>,
}

impl Historian {
    /// Keeps hold of the single files of a drop, since an archive among them may have a repository in it.
    pub fn note(&self, names: &[InputName], blobs: &JsValue) {
        self.give(names.iter().zip(Array::from(blobs)).filter(|(name, _)| name.inner.is_empty()));
    }

    fn give<'a>(&self, files: impl Iterator<Item = (&'a InputName, JsValue)>) {
        let sliced = |blob: JsValue| Rc::new(Sliced::new(blob.unchecked_into(), &self.shelf)) as Rc<dyn ReadAt>;
        self.history.give(files.map(|(name, blob)| (name.clone(), sliced(blob))));
    }

    pub fn obey(
        self: &Rc<Self>,
        command: Command,
        load: &JsValue,
        files: &RefCell<Files>,
        analysis: Option<Rc<Analysis>>,
    ) {
        match (command, analysis) {
            (Command::Give(names), _) => self.give(names.iter().zip(Array::from(load))),
            (Command::Find(id, wanted), Some(analysis)) => {
                self.end_search();
                self.is_ahead.set(matches!(wanted, Wanted::Ahead(_)));
                let turn = self.turn.get();
                let (this, names) = (self.clone(), files.borrow().source_names());
                wasm_bindgen_futures::spawn_local(async move {
                    let outbox = Rc::new(Outbox { id, news: RefCell::default(), last_sent: Date::now().into() });
                    let (tell, other) = (|news| outbox.put(news), outbox.clone());
                    let pace = Turns::new(|| this.turn.get() != turn).telling(move |it| other.put(News::Progress(it)));
                    _ = this.history.find(&wanted, &analysis, names, &pace, &tell).await;
                });
            }
            _ => self.end_search(),
        }
    }

    /// Reading ahead gives way to any work on the case.
    pub fn give_way(&self) {
        if self.is_ahead.take() {
            self.end_search();
        }
    }

    fn end_search(&self) {
        self.turn.update(|turn| turn.wrapping_add(1));
    }
}
