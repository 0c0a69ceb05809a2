//! A commit's files: one by its path, all of them, or those that differ from another commit's.

use std::cmp::Ordering;

use foldhash::HashMap;
use gix_object::tree::{EntryMode, EntryRef};
use gix_object::{Kind, TreeRefIter};

use crate::{Bytes, Error, HASH, ObjectId, Repository, Result};

/// Look-ups that are remembered. Past this, all are forgotten.
const LOOKUPS: usize = 1_500_000;
/// Entries that differ between two commits. A few trees that name one another can stand for billions.
const DIFFERENCES: usize = 2_000_000;
const PATH_BYTES: usize = 4096;
/// Symbolic links that one path may lead through, as on Linux.
const LINK_HOPS: usize = 40;

/// A file that differs between two commits. Links and submodules are not files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its path from the top of the repository.
    pub path: String,
    /// Its content before, unless it was added.
    pub old: Option<ObjectId>,
    /// Its content after, unless it was deleted.
    pub new: Option<ObjectId>,
}

/// What each tree was found to hold under a name. Most commits share most trees, and most paths share folders.
#[derive(Default)]
pub struct Lookups {
    numbers: HashMap<(String, bool), u32>,
    found: HashMap<(ObjectId, u32), Option<ObjectId>>,
}

/// One part of a path.
pub struct Part<'a> {
    name: &'a str,
    is_folder: bool,
    number: u32,
}

impl Repository {
    /// The id of the file at `path` in a commit.
    pub fn file(&self, commit: ObjectId, path: &str) -> Result<Option<ObjectId>> {
        self.descend(self.node(commit)?.tree, &self.parts(path))
    }

    /// The submodule that `path` lies in, if it does.
    pub fn submodule_of<'a>(&self, commit: ObjectId, path: &'a str) -> Result<Option<&'a str>> {
        Ok(self.last_entry(commit, path)?.filter(|(_, mode, _)| mode.is_commit()).map(|(start, ..)| start))
    }

    /// Where `path` leads through the commit's symbolic links. A path without a link stays, whether or not it is there.
    pub fn real_path(&self, commit: ObjectId, path: &str) -> Result<String> {
        let mut real = path.to_owned();
        for _ in 0..LINK_HOPS {
            let Some((link, _, id)) = self.last_entry(commit, &real)?.filter(|(_, mode, _)| mode.is_link()) else {
                return Ok(real);
            };
            let target = String::from_utf8_lossy(&self.blob(id)?).into_owned() + &real[link.len()..];
            let mut names: Vec<_> = link.split('/').collect();
            names.pop();
            let mut is_inside = !target.starts_with('/') && target.len() <= PATH_BYTES;
            for name in target.split('/') {
                match name {
                    "" | "." => {}
                    ".." => is_inside &= names.pop().is_some(),
                    name => names.push(name),
                }
            }
            if !is_inside {
                break;
            }
            real = names.join("/");
        }
        Err(Error::Link(path.to_owned()))
    }

    /// The first entry on a path that is no folder, with the start of the path that names it.
    fn last_entry<'a>(&self, commit: ObjectId, path: &'a str) -> Result<Option<(&'a str, EntryMode, ObjectId)>> {
        let (mut tree, mut length) = (self.node(commit)?.tree, 0);
        for name in path.split('/') {
            length += name.len() + 1;
            let bytes = self.object(tree, Kind::Tree)?;
            let entry = entries(tree, &bytes).find(|entry| entry.as_ref().map_or(true, |it| it.filename == name));
            match entry.transpose()? {
                Some(entry) if entry.mode.is_tree() => tree = entry.oid.to_owned(),
                entry => return Ok(entry.map(|it| (&path[..length - 1], it.mode, it.oid.to_owned()))),
            }
        }
        Ok(None)
    }

    /// All the files of a commit, by path.
    pub fn files(&self, commit: ObjectId) -> Result<Vec<(String, ObjectId)>> {
        Ok(self.changes(None, commit)?.into_iter().filter_map(|change| Some((change.path, change.new?))).collect())
    }

    /// The files that differ between two commits, by path. A renamed file is one deletion and one addition.
    pub fn changes(&self, old: Option<ObjectId>, new: ObjectId) -> Result<Vec<Change>> {
        let old_tree = old.map(|old| self.node(old)).transpose()?.map(|node| node.tree);
        let mut folders = vec![Change { path: String::new(), old: old_tree, new: Some(self.node(new)?.tree) }];
        let (mut changes, mut n_folders) = (Vec::new(), 0);
        while let Some(folder) = folders.pop() {
            n_folders += 1;
            if n_folders + folders.len() + changes.len() > DIFFERENCES || folder.path.len() > PATH_BYTES {
                return Err(Error::TooLarge { id: new, cause: "it has too many files, or too deep a folder".into() });
            }
            self.compare(&folder, &mut folders, &mut changes)?;
        }
        changes.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(changes)
    }

    fn compare(&self, folder: &Change, folders: &mut Vec<Change>, files: &mut Vec<Change>) -> Result<()> {
        let read = |id: Option<ObjectId>| id.map_or(Ok(Bytes::default()), |id| self.object(id, Kind::Tree));
        let (old_bytes, new_bytes) = (read(folder.old)?, read(folder.new)?);
        let mut olds = folder.old.into_iter().flat_map(|id| entries(id, &old_bytes));
        let mut news = folder.new.into_iter().flat_map(|id| entries(id, &new_bytes));
        let (mut old, mut new) = (olds.next().transpose()?, news.next().transpose()?);
        loop {
            let (order, entry) = match (old, new) {
                (None, None) => return Ok(()),
                (Some(old), None) => (Ordering::Less, old),
                (None, Some(new)) => (Ordering::Greater, new),
                (Some(old), Some(new)) => (old.cmp(&new), old.min(new)),
            };
            let id = |entry: Option<EntryRef>| {
                entry.filter(|entry| entry.mode.is_tree() || entry.mode.is_blob()).map(|entry| entry.oid.to_owned())
            };
            let (before, after) = (id(old.filter(|_| order.is_le())), id(new.filter(|_| order.is_ge())));
            if before != after {
                let (list, end) = if entry.mode.is_tree() { (&mut *folders, "/") } else { (&mut *files, "") };
                let path = [&folder.path, &*String::from_utf8_lossy(entry.filename), end].concat();
                list.push(Change { path, old: before, new: after });
            }
            if order.is_le() {
                old = olds.next().transpose()?;
            }
            if order.is_ge() {
                new = news.next().transpose()?;
            }
        }
    }

    pub(crate) fn parts<'a>(&self, path: &'a str) -> Vec<Part<'a>> {
        let numbers = &mut self.lookups.borrow_mut().numbers;
        let part = |part: &'a str| {
            let (name, is_folder, next) = (part.trim_end_matches('/'), part.ends_with('/'), numbers.len() as u32);
            Part { name, is_folder, number: *numbers.entry((name.to_owned(), is_folder)).or_insert(next) }
        };
        path.split_inclusive('/').map(part).collect()
    }

    /// The file that `parts` lead to from the tree `id`.
    pub(crate) fn descend(&self, mut id: ObjectId, parts: &[Part]) -> Result<Option<ObjectId>> {
        let found = &mut self.lookups.borrow_mut().found;
        if found.len() > LOOKUPS {
            found.clear();
        }
        for part in parts {
            let child = match found.entry((id, part.number)) {
                std::collections::hash_map::Entry::Occupied(known) => *known.get(),
                std::collections::hash_map::Entry::Vacant(unknown) => *unknown.insert(self.child(id, part)?),
            };
            let Some(child) = child else { return Ok(None) };
            id = child;
        }
        Ok(parts.last().filter(|part| !part.is_folder).map(|_| id))
    }

    fn child(&self, tree: ObjectId, part: &Part) -> Result<Option<ObjectId>> {
        for entry in entries(tree, &self.object(tree, Kind::Tree)?) {
            let entry = entry?;
            if entry.filename == part.name {
                let fits = if part.is_folder { entry.mode.is_tree() } else { entry.mode.is_blob() };
                return Ok(fits.then(|| entry.oid.to_owned()));
            }
        }
        Ok(None)
    }
}

fn entries(id: ObjectId, bytes: &[u8]) -> impl Iterator<Item = Result<EntryRef<'_>>> {
    TreeRefIter::from_bytes(bytes, HASH)
        .map(move |entry| entry.map_err(|_| Error::damaged(id, "the tree is not valid")))
}
