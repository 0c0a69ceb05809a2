//! The files of one folder or archive, before any but their `.gitignore`s has been read.

use std::collections::BTreeSet;
use std::io::{self, Read};

use faultlens_core::wording::some_of;
use faultlens_core::{Diagnostic, limits, paths};
use faultlens_formats::read_text;
use faultlens_project::{GITIGNORE, Use, choose};
use faultlens_protocol::InputName;
use faultlens_syntax::Language;
use foldhash::{HashMap, HashSet};

use super::{Files, is_worth_opening};

/// How much is held of all the `.gitignore`s of one folder or archive.
const ALL_GITIGNORES_BYTES: usize = 20_000_000;

/// A file to read.
pub(super) struct Wanted {
    /// Its place in the folder's list or the archive.
    pub(super) idx: usize,
    pub(super) name: InputName,
    pub(super) size: u64,
    pub(super) usage: Use,
}

impl Wanted {
    /// Its name in the case and its language, if it is source with a grammar. Stack traces know nothing of a `.gz`.
    pub(super) fn as_source(&self) -> Option<(InputName, &'static Language)> {
        let name = self.without_gz();
        Language::of_path(name.file_name()).filter(|_| self.usage == Use::Any).map(|language| (name, language))
    }

    pub(super) fn without_gz(&self) -> InputName {
        let mut name = self.name.clone();
        let path = if name.inner.is_empty() { &mut name.root } else { &mut name.inner };
        path.truncate(path.strip_suffix(".gz").map_or(path.len(), str::len));
        name
    }
}

#[derive(Default)]
pub(super) struct Listing {
    files: Vec<Wanted>,
    /// The text of each `.gitignore`, by its file's `idx`.
    gitignores: HashMap<usize, String>,
    n_gitignore_bytes: usize,
}

impl Listing {
    /// Returns whether the file's text is needed now, for [`Self::read_gitignore`].
    pub(super) fn add(&mut self, idx: usize, name: InputName, size: u64) -> bool {
        let is_gitignore = name.file_name() == GITIGNORE && is_worth_opening(&name.inner);
        self.files.push(Wanted { idx, name, size, usage: Use::Any });
        is_gitignore && self.n_gitignore_bytes < ALL_GITIGNORES_BYTES
    }

    /// Reads the file that was added last.
    pub(super) fn read_gitignore(&mut self, reader: impl Read) -> io::Result<()> {
        let text = read_text(reader.take(limits::GITIGNORE_BYTES))?;
        self.n_gitignore_bytes += text.len();
        self.gitignores.extend(self.files.last().map(|file| (file.idx, text)));
        Ok(())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &InputName> {
        self.files.iter().map(|file| &file.name)
    }

    /// Keeps what is in this top-level folder, named as if that had been given.
    pub(super) fn descend_into(&mut self, folder: &str) {
        self.files.iter_mut().for_each(|file| file.name = InputName::from_path(&file.name.inner));
        self.files.retain(|file| file.name.root == folder);
    }

    /// The files that matter, in the order of their adding. `files` is told of ignored source that may matter too.
    pub(super) fn choose(mut self, files: &mut Files) -> Vec<Wanted> {
        self.files.retain(|file| !file.name.inner.is_empty());
        let Some(first) = self.files.first() else { return Vec::new() };
        let paths: Vec<_> = self.names().map(|name| &*name.inner).collect();
        let gitignores: HashMap<&str, &str> = (self.files.iter())
            .filter_map(|file| Some((file.name.inner.strip_suffix(GITIGNORE)?, &**self.gitignores.get(&file.idx)?)))
            .collect();
        let mut uses = choose(&first.name.root, &paths, |folder| gitignores.get(folder).copied());
        // Beside `app.js`, an `app.js.gz` is a copy for a web server.
        let all: HashSet<&str> = paths.iter().copied().collect();
        for (usage, path) in uses.iter_mut().zip(&paths) {
            usage.take_if(|_| {
                path.strip_suffix(".gz").is_some_and(|it| all.contains(it) && Language::of_path(it).is_some())
            });
        }
        let mentioned =
            uses.iter_mut().zip(&paths).filter_map(|it| it.0.take_if(|it| *it == Use::Mention).and(Some(it.1)));
        let sources = mentioned.filter(|path| Language::of_path(path).is_some());
        let folders = Vec::from_iter(sources.map(|path| paths::parent(path)).collect::<BTreeSet<_>>());
        if !folders.is_empty() {
            let cause = format!("A `.gitignore` hides the source in {}, so it is not ranked.", some_of(&folders));
            files.remark(
                &first.name.root,
                Diagnostic::note(cause, "If it is the project's own, give its folder as well."),
            );
        }
        self.files.into_iter().zip(uses).filter_map(|(file, usage)| Some(Wanted { usage: usage?, ..file })).collect()
    }
}
