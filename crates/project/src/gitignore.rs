//! The `.gitignore` files that are in force in a folder.

use std::rc::Rc;

use gix_glob::pattern::Case;
use gix_glob::{Pattern, wildmatch};

/// The name of the file.
pub const GITIGNORE: &str = ".gitignore";

struct Rules {
    /// The length of the path of the file's folder.
    base: usize,
    patterns: Vec<Pattern>,
}

/// From the top of the project down. Those above it, and the user's global one, are out of a browser's reach.
#[derive(Clone, Default)]
pub(crate) struct Gitignores(Vec<Rc<Rules>>);

impl Gitignores {
    /// `folder` is empty, or ends in `/`.
    pub(crate) fn add(&mut self, folder: &str, text: &str) {
        let lines = text.split(['\r', '\n']).filter(|line| !line.starts_with('#'));
        let lines = lines.map(|line| if line.ends_with("\\ ") { line } else { line.trim_end_matches(' ') });
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        // Tools hide their own folder from Git in this way. If that is the folder given, it is wanted.
        let hides_the_top = folder.is_empty() && lines.iter().all(|line| ["*", "!.gitignore"].contains(line));
        if !lines.is_empty() && !hides_the_top {
            let patterns = lines.into_iter().filter_map(gix_glob::parse).collect();
            self.0.push(Rc::new(Rules { base: folder.len(), patterns }));
        }
    }

    /// Whether the deepest and last pattern that fits ignores the path, if any fits.
    pub(crate) fn ignore(&self, path: &str, is_folder: bool) -> Option<bool> {
        self.0.iter().rev().find_map(|rules| {
            let path = &path[rules.base..];
            let (name_start, mode) = (path.rfind('/').map(|at| at + 1), wildmatch::Mode::NO_MATCH_SLASH_LITERAL);
            let fits = |it: &&Pattern| {
                it.matches_repo_relative_path(path.into(), name_start, Some(is_folder), Case::Sensitive, mode)
            };
            rules.patterns.iter().rev().find(fits).map(|pattern| !pattern.is_negative())
        })
    }
}
