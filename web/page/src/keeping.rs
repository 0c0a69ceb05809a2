//! Brings a case back: from the store after a reload, and from its drops after the worker has died.

use faultlens_core::wording::{count, some_of};
use faultlens_protocol::{Command, InputName, Marks, Verdicts, wire};
use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::gather;
use crate::shell::{Shell, View};
use crate::state::{Sequel, Workbench};
use crate::store::{Entry, Kind, Slot, Store, Wanted};

/// How often a worker is given the same case again before the user must do something.
const N_RESTARTS: u32 = 2;

type Files = Vec<(InputName, Blob)>;

/// How a workbench starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// With the case that `faultlens serve` has, or the one that was open.
    Last,
    /// Empty. The case that was open stays among the recent ones.
    New,
}

/// All that the worker has been given, in order.
#[derive(Default)]
struct Drops {
    files: Vec<Files>,
    /// How many of them have been read and ranked without harm.
    n_sound: usize,
    /// How many more the worker counts, as one packed file has taken their place.
    n_folded: usize,
    n_crashes: u32,
}

#[derive(Clone, Copy)]
pub struct Keeping {
    slot: Slot,
    is_stored: StoredValue<bool>,
    drops: StoredValue<Drops, LocalStorage>,
    /// The case's title, and what it was given.
    pub about: RwSignal<Entry>,
    /// The case is on its way back, so Start must not show.
    pub is_opening: RwSignal<bool>,
    /// The case has its marks, and waits for its files.
    pub lacks_files: RwSignal<bool>,
}

impl Keeping {
    pub fn new() -> Self {
        Self {
            slot: Store::get().slot(Kind::Case),
            is_stored: StoredValue::default(),
            drops: StoredValue::new_local(Drops::default()),
            about: RwSignal::default(),
            is_opening: RwSignal::default(),
            lacks_files: RwSignal::default(),
        }
    }

    /// The user has done something, so a crash after it is no loop.
    pub fn forgive(self) {
        self.drops.write_value().n_crashes = 0;
    }
}

/// `faultlens serve PATH` prints an address that ends in `#open=TOKEN`.
fn served_token() -> Option<String> {
    let fragment = window().location().hash().ok()?;
    fragment.strip_prefix("#open=").filter(|token| token.chars().all(|c| c.is_ascii_hexdigit())).map(str::to_owned)
}

fn roots<'a>(drops: impl IntoIterator<Item = &'a Files>, mut known: Vec<String>) -> Vec<String> {
    // A drop of a thousand loose files is known well enough by a few.
    const N_MOST: usize = 50;
    for (name, _) in drops.into_iter().flatten() {
        if known.len() < N_MOST && !known.contains(&name.root) {
            known.push(name.root.clone());
        }
    }
    known
}

impl Workbench {
    /// From now on every mark is stored as it is made.
    pub fn keep(self, opening: Opening) {
        self.keeping.is_stored.set_value(true);
        Effect::new(move |_| self.store_marks());
        if opening == Opening::New {
            return self.keeping.slot.leave();
        }
        // The lesson and Evaluate start without the case's worker.
        let view = Shell::get().view;
        let is_wanted = move || (view.get().is_of_case() || view.get() == View::Compare) && Store::may_resume();
        let resume = move || self.open_stored(served_token().map_or(Wanted::Last, Wanted::Served));
        let has_resumed = untrack(is_wanted).then(resume).is_some();
        Effect::new(move |has: Option<bool>| {
            has.unwrap_or(has_resumed) || is_wanted().then(|| untrack(resume)).is_some()
        });
    }

    fn store_marks(self) {
        let (marks, about, slot) = (self.read_marks(), self.keeping.about.get(), self.keeping.slot);
        let has_report = marks.options.report.as_ref().is_some_and(|text| !text.is_empty());
        let is_new_work = has_report || !about.title.is_empty();
        if !self.keeping.is_stored.get_value() || !(is_new_work || slot.is_held() && marks.options.report.is_some()) {
            return;
        }
        // What the tab holds is of an earlier workbench, until this one has opened it.
        if self.keeping.is_opening.get() && about.title.is_empty() {
            return;
        }
        let Verdicts { ruled_out, faults } = Verdicts::standing(&marks.verdicts);
        let n_verdicts = ruled_out.len() + faults.len();
        let details =
            [(n_verdicts > 0).then(|| count(n_verdicts, "verdict")), has_report.then(|| "a typed report".into())];
        let detail = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
        slot.write(wire::encode(&marks), &|entry| {
            *entry = Entry { id: entry.id.clone(), detail: detail.clone(), ..about.clone() };
        });
    }

    /// Takes a stored case's marks, and gives the worker its files. It is for a workbench that has no case.
    pub fn open_stored(self, wanted: Wanted) {
        let Keeping { slot, about, drops, is_opening, lacks_files, .. } = self.keeping;
        let token = if let Wanted::Served(token) = &wanted { Some(token.clone()) } else { None };
        let is_asked_for = matches!(wanted, Wanted::Id(_));
        let is_expected = is_asked_for || token.is_some() || slot.has_last();
        is_opening.set(is_expected);
        let search = Box::pin(async move {
            let stored = slot.find(wanted).await;
            let served = token.or_else(|| stored.as_ref()?.entry.served.clone());
            let mut fetched = None;
            if let Some(token) = &served {
                fetched = Some(gather::fetched(format!("case/{token}")).await);
                if matches!(fetched, Some(Ok(_))) {
                    self.repositories.note_served(format!("history/{token}"));
                }
            }
            Box::new(move || {
                let has_begun = !drops.read_value().files.is_empty() || self.options.read_untracked().report.is_some();
                if has_begun && !is_asked_for {
                    is_expected.then(|| slot.leave());
                    return is_opening.set(false);
                }
                let stored = stored.and_then(|it| Some((wire::decode::<Marks>(it.marks.clone()).ok()?, it)));
                let is_known = stored.is_some();
                if let Some((marks, mut stored)) = stored {
                    slot.adopt(&mut stored);
                    self.set_marks(marks);
                    // The server's files are newer. What was dropped on them is only in the store.
                    if !stored.files.is_empty() && (stored.entry.given.len() > 1 || !matches!(fetched, Some(Ok(_)))) {
                        self.give(stored.files, true);
                        drops.write_value().n_sound = 1;
                    }
                    about.set(stored.entry);
                } else {
                    slot.leave();
                    about.update(|about| about.served = served);
                }
                match fetched {
                    Some(Ok(files)) if is_known => self.give(files, true),
                    Some(Ok(files)) => self.add_listed(files),
                    Some(Err(cause)) if !is_known => self.failure.set(Some(cause)),
                    Some(Err(cause)) if served_token().is_some() => {
                        self.failure.set(Some(format!("{cause} This is the case as it was stored.")));
                    }
                    _ => {}
                }
                let has_files = !drops.read_value().files.is_empty();
                is_opening.set(has_files);
                lacks_files.set(!has_files && !about.read_untracked().title.is_empty());
            }) as Sequel
        });
        // A first visit has nothing to wait for, and must not look busy.
        if is_expected { self.while_listing(search) } else { self.spawn(Box::pin(async { (search.await)() })) }
    }

    /// Leaves the marks among the recent cases, and goes on with these.
    pub fn start_anew(self, marks: Marks) {
        if self.keeping.is_stored.get_value() {
            self.keeping.slot.leave();
        }
        self.keeping.about.set(Entry::default());
        self.keeping.lacks_files.set(false);
        self.set_marks(marks);
    }

    /// A case that waits for its files takes only those. Others are another case.
    pub fn add_listed(self, files: Files) {
        let Keeping { about, lacks_files, .. } = self.keeping;
        let is_awaited = lacks_files.get_untracked() && {
            let Entry { title, given, .. } = &*about.read_untracked();
            let is_packed =
                |root: &str| root.strip_prefix(title).is_some_and(|it| it.is_empty() || it.starts_with('.'));
            files.iter().any(|(name, _)| given.contains(&name.root) || is_packed(&name.root))
        };
        if lacks_files.get_untracked() && !is_awaited {
            self.start_anew(Marks::default());
        }
        lacks_files.set(false);
        about.update(|about| about.given = roots([&files], std::mem::take(&mut about.given)));
        self.keeping.forgive();
        self.give(files, is_awaited);
    }

    fn give(self, files: Files, is_known: bool) {
        let names = files.iter().map(|file| file.0.clone()).collect();
        let command = if is_known { Command::Reopen(names) } else { Command::Add(names) };
        self.start(&command, &files.iter().map(|file| &file.1).collect::<Array>());
        self.keeping.drops.write_value().files.push(files);
    }

    /// A bundle has taken the place of the case.
    pub fn hear_opened(self, marks: Marks) {
        let is_first = self.summary.read_untracked().is_none();
        let served = self.keeping.about.read_untracked().served.clone().filter(|_| is_first);
        self.summary.set(None);
        self.is_reviewing.set(false);
        self.keeping.is_opening.set(true);
        self.start_anew(marks);
        let drops = &mut *self.keeping.drops.write_value();
        drops.n_folded += drops.files.drain(..std::mem::take(&mut drops.n_sound)).count();
        self.keeping.about.set(Entry { served, given: roots(&drops.files, Vec::new()), ..Entry::default() });
    }

    pub fn hear_packed(self, n_drops: u32, blob: JsValue) {
        let packed = Vec::from_iter(blob.dyn_into().ok().map(|blob| (InputName::from_path("The stored case"), blob)));
        if self.keeping.is_stored.get_value() {
            untrack(|| self.store_marks());
            self.keeping.slot.write_files(&packed);
        }
        let drops = &mut *self.keeping.drops.write_value();
        drops.n_sound = (n_drops as usize).saturating_sub(drops.n_folded);
        // The files on disk may change, and can then no longer be read.
        if !packed.is_empty() && drops.n_sound > 0 {
            drops.n_folded += drops.files.splice(..drops.n_sound, [packed]).count() - 1;
            drops.n_sound = 1;
        }
    }

    /// Starts another worker, with all but what the last was reading.
    pub fn restart(self, cause: &str) {
        let Keeping { drops, about, is_opening, lacks_files, .. } = self.keeping;
        let Drops { mut files, n_sound, n_crashes, .. } = std::mem::take(&mut *drops.write_value());
        let suspects = roots(&files.split_off(n_sound), Vec::new());
        let is_hopeless = n_crashes >= N_RESTARTS && !files.is_empty();
        let mut message = format!("The analysis stopped. {cause}");
        if !suspects.is_empty() {
            message += &format!(" It was reading {}, which is left out.", some_of(&suspects));
        }
        if is_hopeless {
            files.clear();
        }
        message += match (is_hopeless, files.is_empty()) {
            (true, _) => " That happens each time, so the case is closed. The faultlens program can use more memory.",
            (_, true) => " Try again, give less, or use the faultlens program.",
            (_, false) => " It was restarted, and your work is back.",
        };
        self.end_worker();
        self.failure.set(Some(message));
        is_opening.set(!files.is_empty());
        lacks_files.set(files.is_empty() && !about.read_untracked().title.is_empty());
        drops.set_value(Drops { n_sound: files.len(), n_crashes: n_crashes + 1, ..Drops::default() });
        files.into_iter().for_each(|files| self.give(files, true));
    }
}
