//! The walk of [`Folder`] over files that are already listed, as those of an archive are.

use crate::{Folder, Use};

/// What each path under the folder `top` is read for, if for anything. `gitignore_in` gives the text of the
/// `.gitignore` in a folder, whose path is empty or ends in `/`.
pub fn choose<'a>(top: &str, paths: &[&str], gitignore_in: impl Fn(&str) -> Option<&'a str>) -> Vec<Option<Use>> {
    let mut uses = vec![None; paths.len()];
    let mut sorted: Vec<(&str, usize)> = paths.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    // Each folder with the length of its path, and the files under it.
    let mut pending = vec![(Folder::top(top), 0, &sorted[..])];
    while let Some((folder, length, files)) = pending.pop() {
        let entry_of = |idx: usize| paths[idx][length..].split_inclusive('/').next().unwrap_or_default();
        let entries = || files.chunk_by(|a, b| entry_of(a.1) == entry_of(b.1));
        let gitignore = files.first().filter(|_| folder.heeds_gitignore()).and_then(|it| gitignore_in(&it.0[..length]));
        let names = entries().map(|same| entry_of(same[0].1).trim_end_matches('/'));
        let Some(folder) = folder.open(names, gitignore.unwrap_or_default()) else { continue };
        for same in entries() {
            let entry = entry_of(same[0].1);
            match entry.strip_suffix('/') {
                Some(name) => pending.extend(folder.enter(name).map(|inner| (inner, length + entry.len(), same))),
                None => same.iter().for_each(|file| uses[file.1] = folder.take(entry)),
            }
        }
    }
    uses
}
