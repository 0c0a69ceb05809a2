//! Where the case's `.git` folders may be. A drop only leaves a note here: nothing is listed until there is a ranking.

use faultlens_core::paths;
use faultlens_project::{GIT, is_history_file, is_history_folder, split_history_path};
use faultlens_protocol::InputName;
use faultlens_protocol::history::News;
use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};
use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, FileSystemEntry};

use crate::gather::{self, Gathered};

/// How many folders down a `.git` is looked for.
const DEPTH: u8 = 2;
const UNSERVED: &str =
    "`faultlens serve` has stopped, or cannot read the repository. `faultlens commits` would say why.";

#[derive(Clone)]
enum Source {
    Dropped(FileSystemEntry),
    Picked(Array),
    Served(String),
}

#[derive(Clone, Copy)]
pub struct Repositories {
    sources: RwSignal<Vec<Source>, LocalStorage>,
    /// Hears what the worker finds, while History is open.
    pub listener: StoredValue<Option<Callback<(u32, News)>>>,
}

impl Default for Repositories {
    fn default() -> Self {
        Self { sources: RwSignal::new_local(Vec::new()), listener: StoredValue::new(None) }
    }
}

impl Repositories {
    pub fn note_drop(self, transfer: &DataTransfer) {
        let items = transfer.items();
        let entries = (0..items.length()).filter_map(|idx| items.get(idx)?.webkit_get_as_entry().ok()?);
        entries
            .filter(|entry| entry.is_directory())
            .for_each(|entry| self.sources.write().push(Source::Dropped(entry)));
    }

    pub fn note_pick(self, event: &web_sys::Event) {
        if let Some(files) = event_target::<web_sys::HtmlInputElement>(event).files() {
            self.sources.write().push(Source::Picked(Array::from(&files)));
        }
    }

    /// `faultlens serve` has the history at this address.
    pub fn note_served(self, address: String) {
        self.sources.try_update(|sources| sources.push(Source::Served(address)));
    }

    pub fn hear(self, id: u32, news: News) {
        self.listener.get_value().and_then(|listener| listener.try_run((id, news)));
    }

    pub fn n_sources(self) -> usize {
        self.sources.read().len()
    }

    /// Whether there are sources, and none would have to be downloaded.
    pub fn are_at_hand(self) -> bool {
        self.sources.with(|sources| !sources.is_empty() && !sources.iter().any(|it| matches!(it, Source::Served(_))))
    }

    /// The files that hold history in the `nth` source.
    pub async fn list(self, nth: usize) -> Gathered {
        match self.sources.get_untracked().swap_remove(nth) {
            Source::Dropped(entry) => search(entry, DEPTH).await,
            Source::Picked(files) => {
                let files = files.into_iter().map(|file| gather::named(file.unchecked_into()));
                Ok(files
                    .filter(|(name, _)| !name.inner.is_empty() && split_history_path(&name.to_string()).is_some())
                    .collect())
            }
            Source::Served(address) => {
                let archives = gather::fetched(address).await.map_err(|_| UNSERVED)?.into_iter();
                Ok(archives.map(|(_, blob)| (InputName::from_path("history.zip"), blob)).collect())
            }
        }
    }
}

fn search(folder: FileSystemEntry, depth: u8) -> LocalBoxFuture<'static, Gathered> {
    async move {
        let children = gather::children_of(&folder).await?;
        let has = |name: &str| children.iter().any(|child| child.name() == name);
        if has("HEAD") && has("objects") {
            return take(folder, String::new()).await;
        }
        let has_git = has(GIT);
        let is_next = |name: &str| name == GIT || (!has_git && depth > 1 && !paths::is_foreign_folder(name));
        let next = children.into_iter().filter(|child| child.is_directory() && is_next(&child.name()));
        Ok(try_join_all(next.map(|child| search(child, depth.saturating_sub(1)))).await?.concat())
    }
    .boxed_local()
}

/// `path` is the folder's in `.git`: empty, or ending in `/`.
fn take(folder: FileSystemEntry, path: String) -> LocalBoxFuture<'static, Gathered> {
    async move {
        let walks = gather::children_of(&folder).await?.into_iter().filter_map(|child| {
            let path = format!("{path}{}", child.name());
            match child.is_file() {
                true => is_history_file(&path)
                    .then(|| async move { Ok(vec![gather::file_of(&child).await?]) }.boxed_local()),
                false => is_history_folder(&path).then(|| take(child, path + "/")),
            }
        });
        Ok(try_join_all(walks).await?.concat())
    }
    .boxed_local()
}
