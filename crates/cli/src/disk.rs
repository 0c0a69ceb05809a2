//! Lists the files under the paths that the user named, as the page lists those under a drop.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Context;
use faultlens_core::paths;
use faultlens_engine::{Bytes, Input};
use faultlens_protocol::InputName;
use futures::FutureExt;
use ignore::WalkBuilder;

use crate::terminal;

/// A file on disk with its name in the case.
pub struct Listed {
    pub name: InputName,
    pub path: PathBuf,
    pub size: u64,
}

impl From<Listed> for Input {
    fn from(Listed { name, path, size }: Listed) -> Self {
        Self { name, size, open: async move { Ok(Box::new(File::open(path)?) as Box<dyn Bytes>) }.boxed_local() }
    }
}

/// Every regular file at or under the paths. Links inside a folder are not followed, so nothing outside it is read.
pub fn list(given: &[PathBuf]) -> anyhow::Result<Vec<Listed>> {
    let mut roots: Vec<(&PathBuf, PathBuf)> = Vec::new();
    for path in given {
        roots.push((path, path.canonicalize().with_context(|| format!("{} cannot be opened", path.display()))?));
    }
    // A path that another one holds, as in `. junit.xml`, would be read twice and compete with itself.
    roots.sort_by(|a, b| a.1.cmp(&b.1));
    roots.dedup_by(|inner, outer| inner.1.starts_with(&outer.1) && is_reached(&inner.1, &outer.1));

    let short_name = |(given, real): &(&PathBuf, PathBuf)| {
        given.file_name().or(real.file_name()).map(|it| it.to_string_lossy().into_owned())
    };
    let mut files = Vec::new();
    for it in &roots {
        let is_unique = roots.iter().filter(|other| short_name(other) == short_name(it)).count() == 1;
        let root = short_name(it).filter(|_| is_unique).unwrap_or_else(|| paths::normalize(&it.0.to_string_lossy()));
        let n_before = files.len();
        walk(&it.1, &root, &mut files);
        anyhow::ensure!(files.len() > n_before, "{} holds no file. Name the project's folder.", it.0.display());
    }
    Ok(files)
}

fn is_reached(inner: &Path, outer: &Path) -> bool {
    let below = inner.strip_prefix(outer).map(|below| paths::normalize(&below.to_string_lossy()));
    below.is_ok_and(|below| faultlens_engine::is_worth_opening(&if inner.is_dir() { below + "/" } else { below }))
}

fn walk(top: &Path, root: &str, files: &mut Vec<Listed>) {
    let is_wanted = |entry: &ignore::DirEntry| {
        entry.depth() == 0 || !paths::is_foreign_folder(&entry.file_name().to_string_lossy())
    };
    for entry in
        WalkBuilder::new(top).standard_filters(false).filter_entry(is_wanted).sort_by_file_name(Ord::cmp).build()
    {
        match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((metadata, entry)) if metadata.is_file() => {
                let inner = paths::normalize(&entry.path().strip_prefix(top).unwrap_or(entry.path()).to_string_lossy());
                files.push(Listed {
                    name: InputName { root: root.to_owned(), inner },
                    path: entry.into_path(),
                    size: metadata.len(),
                });
            }
            Ok(_) => {}
            Err(error) => terminal::complain(format_args!("warning: {error}. It is left out; check its permissions.")),
        }
    }
}
