//! Lists the files under the paths that the user named, as the page lists those under a drop.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use faultlens_core::{limits, paths};
use faultlens_engine::{Bytes, Input, is_code, is_fixture, is_test_data, is_worth_opening};
use faultlens_formats::{HEAD_BYTES, read_text};
use faultlens_project::{Folder, GITIGNORE, Kind, Use};
use faultlens_protocol::InputName;
use faultlens_screens::Hierarchy;
use futures::FutureExt;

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

impl Listed {
    /// Whether it holds the hierarchy of an app's screen.
    pub fn is_dump(&self) -> bool {
        head_of(&self.path).is_ok_and(|head| Hierarchy::is_dump(&self.name.inner, &head))
    }
}

/// The regular files at or under the paths, but for what a project ignores. Links inside a folder are not followed, so
/// nothing outside it is read.
pub fn list(given: &[PathBuf]) -> anyhow::Result<Vec<Listed>> {
    let mut roots: Vec<(&PathBuf, PathBuf)> = Vec::new();
    for path in given {
        roots.push((path, path.canonicalize().with_context(|| format!("{} cannot be opened", path.display()))?));
    }
    roots.sort_by(|a, b| a.1.cmp(&b.1));
    roots.dedup_by(|a, b| a.1 == b.1);

    // A file that two paths lead to, as in `. junit.xml`, would be read twice and compete with itself.
    let mut taken: HashSet<PathBuf> = HashSet::new();
    let mut walks = Vec::new();
    for (idx, (given, real)) in roots.iter().enumerate() {
        let short_name = given.file_name().or(real.file_name()).map(|it| it.to_string_lossy().into_owned());
        let inner_roots: Vec<_> =
            roots[idx + 1..].iter().map(|it| &*it.1).take_while(|it| it.starts_with(real)).collect();
        let mut files = walk(real, short_name.as_deref().unwrap_or_default(), &inner_roots)?;
        anyhow::ensure!(!files.is_empty(), "{} holds no file to read. Name the project's folder.", given.display());
        files.retain(|file| !taken.contains(&file.path));
        if !inner_roots.is_empty() {
            let has_code = files.iter().any(|file| is_code(&file.name.inner));
            let is_passed_over = |file: &Listed| {
                matches!(Kind::of(&file.name.inner), Kind::Data | Kind::Structured)
                    && (is_fixture(&file.name) || (is_test_data(&file.name) && file.is_dump() && has_code))
            };
            let read = files.iter().filter(|file| is_worth_opening(&file.name.inner) && !is_passed_over(file));
            taken.extend(read.map(|file| file.path.clone()));
        }
        let whole = if given.file_name().is_some() { std::path::absolute(given)? } else { real.clone() };
        walks.extend((!files.is_empty()).then_some((paths::normalize(&whole.to_string_lossy()), files)));
    }
    let wholes: Vec<_> = walks.iter().map(|walk| walk.0.clone()).collect();
    let mut all = Vec::new();
    for (whole, files) in walks {
        let root = shortest_name(&whole, &wholes).to_owned();
        all.extend(
            files.into_iter().map(|file| Listed { name: InputName { root: root.clone(), ..file.name }, ..file }),
        );
    }
    Ok(all)
}

/// As little of a path's end as tells it from the others. The rest names the user's machine, and may be shared.
fn shortest_name<'a>(path: &'a str, all: &[String]) -> &'a str {
    let mut tails = path.rmatch_indices('/').map(|(at, _)| &path[at + 1..]);
    tails.find(|tail| all.iter().all(|other| other == path || !paths::ends_with(other, tail))).unwrap_or(path)
}

/// The start of a file, by which its format is known.
pub fn head_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES as u64).read_to_end(&mut head).map(|_| head)
}

/// The files in order of path. Their names have no root yet. `inner_roots` were given too.
fn walk(top: &Path, top_name: &str, inner_roots: &[&Path]) -> anyhow::Result<Vec<Listed>> {
    let mut files = Vec::new();
    let mut add = |path: PathBuf, size| {
        let inner = paths::normalize(&path.strip_prefix(top).unwrap_or(&path).to_string_lossy());
        files.push(Listed { name: InputName { root: String::new(), inner }, path, size });
    };
    let mut pending = Vec::new();
    match top.metadata()? {
        metadata if metadata.is_dir() => pending.push((top.to_owned(), Folder::top(top_name))),
        metadata if metadata.is_file() => add(top.to_owned(), metadata.len()),
        _ => {}
    }
    while let Some((path, folder)) = pending.pop() {
        if let Err(error) = visit(&path, folder, inner_roots, &mut add, &mut pending) {
            let path = path.display();
            terminal::complain(format_args!("warning: {path}: {error}. It is left out; check its permissions."));
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

fn visit(
    path: &Path,
    folder: Folder,
    inner_roots: &[&Path],
    add: &mut impl FnMut(PathBuf, u64),
    pending: &mut Vec<(PathBuf, Folder)>,
) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        entries.push((entry.file_name().to_string_lossy().into_owned(), entry.file_type()?, entry));
    }
    let gitignore =
        entries.iter().find(|(name, kind, _)| name == GITIGNORE && kind.is_file() && folder.heeds_gitignore());
    // If it cannot be read, the engine says so when it tries.
    let rules = gitignore.and_then(|it| read_text(File::open(it.2.path()).ok()?.take(limits::GITIGNORE_BYTES)).ok());
    let Some(folder) = folder.open(entries.iter().map(|it| &*it.0), &rules.unwrap_or_default()) else { return Ok(()) };
    // Ignored source that is given by itself needs no mention.
    let is_given = |name: &str| {
        inner_roots.iter().any(|root| path.join(name).starts_with(root)) && folder.take(name) == Some(Use::Mention)
    };
    for (name, kind, entry) in entries {
        if kind.is_dir() {
            pending.extend(folder.enter(&name).map(|inner| (entry.path(), inner)));
        } else if kind.is_file() && folder.lists(&name) && !is_given(&name) {
            add(entry.path(), entry.metadata().map_or(0, |metadata| metadata.len()));
        }
    }
    Ok(())
}
