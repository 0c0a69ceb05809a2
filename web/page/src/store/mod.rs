//! The browser's store: cases, Compare's own lists and Evaluate's results. docs/page.md says what it promises.
//!
//! Each is an [`Entry`], with its marks and its files. A tab writes only to the entries that its [`Slot`]s hold, and
//! one that wants an entry which another tab holds takes a copy. So tabs never overwrite each other.

mod browser;
mod lists;
mod slot;

use faultlens_protocol::encoding::VECTORS_CACHE;
use faultlens_protocol::wire;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use self::browser::{Database, Work};
pub use self::browser::{drop_cache, is_cached};
pub use self::lists::{keep_lists, open_lists};
use self::slot::Held;
pub use self::slot::{Slot, Wanted};

/// Older cases keep their marks, and ask for their folders.
const N_CASES_WITH_FILES: usize = 10;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Case,
    Lists,
    Results,
}

/// What Start lists. It is a stored format.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub kind: Kind,
    /// Empty for a report that has no files yet.
    pub title: String,
    pub detail: String,
    /// Milliseconds since 1970.
    pub saved_at: f64,
    /// Whether it was still in use when its tab was closed.
    pub is_open: bool,
    /// The names of the folders and files that a case was given.
    pub given: Vec<String>,
    /// The token under which `faultlens serve` has its files.
    pub served: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Store {
    database: StoredValue<Database, LocalStorage>,
    /// By kind.
    held: StoredValue<[Option<Held>; 3], LocalStorage>,
    /// Why something could not be stored.
    pub trouble: RwSignal<Option<&'static str>>,
    pub n_writing: RwSignal<u32>,
}

impl Store {
    pub fn provide() -> Self {
        let store = Self {
            database: StoredValue::new_local(Database::open()),
            held: StoredValue::new_local(Default::default()),
            trouble: RwSignal::default(),
            n_writing: RwSignal::default(),
        };
        provide_context(store);
        store
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn slot(self, kind: Kind) -> Slot {
        Slot { store: self, kind }
    }

    /// A link shows what it holds, and nothing that is stored.
    pub fn may_resume() -> bool {
        let fragment = window().location().hash().unwrap_or_default();
        !fragment.contains('=') || fragment.starts_with("#open=")
    }

    /// A store that cannot be read looks empty. It is reported when there is something to lose.
    async fn read(self, work: Work) -> Vec<JsValue> {
        self.database.get_value().transact(work).await.unwrap_or_default()
    }

    fn write(self, work: Work) {
        let written = self.try_write(work);
        spawn_local(async { _ = written.await });
    }

    /// Reports a failure, and returns whether there was none.
    fn try_write(self, work: Work) -> impl Future<Output = bool> {
        self.n_writing.update(|n| *n += 1);
        async move {
            let error = self.database.get_value().transact(work).await.err();
            if let Some(error) = &error {
                self.trouble.set(Some(match browser::get(error, "name").as_string().as_deref() {
                    Some("QuotaExceededError") => {
                        "The browser's store is full. Forget some recent work on the start page."
                    }
                    Some("VersionError") => "The browser's store is of a newer Faultlens. Reload the page.",
                    _ => "The browser does not let this site store anything.",
                }));
            }
            self.n_writing.update(|n| *n -= 1);
            error.is_none()
        }
    }

    /// The newest first.
    pub async fn entries(self) -> Vec<Entry> {
        let all = self.read(Box::new(|[entries, ..]| Ok(vec![entries.all()]))).await;
        let mut entries: Vec<Entry> = Vec::new();
        for entry in all.iter().flat_map(Array::from).filter_map(|it| wire::decode::<Entry>(it).ok()) {
            entries.insert(entries.partition_point(|it| it.saved_at > entry.saved_at), entry);
        }
        entries
    }

    /// Forgets one entry or all, and returns the kinds of which this tab's own is among them.
    pub fn forget(self, id: Option<String>) -> Vec<Kind> {
        let is_forgotten = |held: &mut Held| id.as_ref().is_none_or(|id| *id == held.entry.id);
        let kinds =
            self.held.write_value().iter_mut().filter_map(|it| Some(it.take_if(is_forgotten)?.entry.kind)).collect();
        self.trouble.set(None);
        // A vector does not tell which case it is of.
        drop_cache(VECTORS_CACHE);
        self.write(Box::new(move |tables| {
            tables.iter().for_each(|table| id.as_ref().map_or_else(|| table.clear(), |id| table.delete(id)));
            Ok(Vec::new())
        }));
        kinds
    }

    /// Removes the files of old cases, and of one more.
    async fn make_room(self, also: Option<String>) {
        let cases = self.entries().await.into_iter().filter(|entry| entry.kind == Kind::Case);
        let old: Vec<_> = cases.skip(N_CASES_WITH_FILES).map(|entry| entry.id).chain(also).collect();
        self.write(Box::new(move |[.., files]| {
            old.iter().for_each(|id| files.delete(id));
            Ok(Vec::new())
        }));
    }
}
