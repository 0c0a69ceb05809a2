//! The history of a whole file, for a line that is in no element or a language without a grammar.

use std::task::Poll;

use faultlens_core::{limits, paths};
use faultlens_git::{Error, ObjectId, PathWalk, Repository, Result, Step, Touch};
use faultlens_history::version_text;
use foldhash::HashSet;

use super::follow::{Edit, Text};

/// How many deleted files are read in search of a file's old name.
const N_COMPARED: usize = 50;

pub(super) struct FileWalk {
    walk: PathWalk,
    /// The last commit, and the path and text that the user gave, until they have been compared.
    edited: Option<(ObjectId, String, Text)>,
}

fn text_of(repository: &Repository, id: ObjectId) -> Result<Text> {
    let bytes = repository.blob(id)?;
    if bytes.len() as u64 > limits::SOURCE_FILE_BYTES {
        return Err(Error::TooLarge { id, cause: "this version of the file is past the limit for source".to_owned() });
    }
    Ok(Text { first_line: 1, text: version_text(&bytes).into_owned() })
}

fn edit(commit: Option<ObjectId>, before: Option<Text>, after: Text) -> Edit {
    let indented = |text: &Text| -> Vec<String> {
        text.text.lines().map(|line| line.trim_end().to_owned()).filter(|line| !line.is_empty()).collect()
    };
    // Indentation has meaning in many of the languages that have no grammar here.
    let kind = match &before {
        Some(before) => (indented(before) != indented(&after)).then_some("body change"),
        None => Some("introduced"),
    };
    let changes = kind.map(|kind| (kind, String::new())).into_iter().collect();
    Edit { commit, changes, before, merged: Vec::new(), after, hooks: Vec::new(), is_cut: false, repeats_branch: false }
}

impl FileWalk {
    pub(super) fn new(head: ObjectId, path: &str, text: &str) -> Self {
        let text = Text { first_line: 1, text: text.to_owned() };
        Self { walk: PathWalk::new(head, path), edited: Some((head, path.to_owned(), text)) }
    }

    pub(super) fn step(&mut self, repository: &Repository) -> Result<Poll<Option<Edit>>> {
        if let Some((head, path, text)) = self.edited.take() {
            let committed = repository.file(head, &path)?.map(|blob| text_of(repository, blob)).transpose()?;
            if committed.as_ref().is_none_or(|committed| committed.text.lines().ne(text.text.lines())) {
                return Ok(Poll::Ready(Some(edit(None, committed, text))));
            }
        }
        Ok(match self.walk.step(repository)? {
            Step::Touch(touch) => Poll::Ready(Some(self.explain(&touch, repository)?)),
            Step::Working => Poll::Pending,
            Step::Done => Poll::Ready(None),
        })
    }

    fn explain(&mut self, touch: &Touch, repository: &Repository) -> Result<Edit> {
        self.walk.follow(touch);
        let (commit, after) = (Some(touch.commit), text_of(repository, touch.blob)?);
        if touch.is_cut {
            return Ok(Edit { is_cut: true, changes: Vec::new(), ..edit(commit, None, after) });
        }
        let olds: Vec<_> =
            touch.parents.iter().filter_map(|it| it.blob).map(|it| text_of(repository, it)).collect::<Result<_>>()?;
        if let Some(first) = olds.first() {
            let known: HashSet<_> = olds.iter().flat_map(|old| old.text.lines()).collect();
            let repeats_branch = olds.len() > 1 && after.text.lines().all(|line| known.contains(line));
            return Ok(Edit { repeats_branch, merged: olds[1..].to_vec(), ..edit(commit, Some(first.clone()), after) });
        }
        for parent in &touch.parents {
            if let Some((path, before)) = old_name(repository, parent.commit, touch, &after)? {
                self.walk.push(parent.commit, &path);
                let mut edit = edit(commit, Some(before), after);
                edit.changes.insert(0, ("moved", format!("from {path}")));
                return Ok(edit);
            }
        }
        Ok(edit(commit, None, after))
    }
}

/// The deleted file that shares most lines with the new one, if that is half of them.
fn old_name(repository: &Repository, parent: ObjectId, touch: &Touch, new: &Text) -> Result<Option<(String, Text)>> {
    let changes = repository.changes(Some(parent), touch.commit)?.into_iter().filter(|change| change.new.is_none());
    let mut deleted: Vec<_> = changes.filter_map(|change| Some((change.path, change.old?))).collect();
    deleted.sort_by_key(|(path, blob)| (*blob != touch.blob, paths::file_name(path) != paths::file_name(&touch.path)));
    let filled = |text: &Text| -> HashSet<String> {
        text.text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
    };
    let (lines, mut best, mut most) = (filled(new), None, 0.0);
    for (path, blob) in deleted.into_iter().take(N_COMPARED) {
        let old = match text_of(repository, blob) {
            Err(Error::TooLarge { .. } | Error::Missing { .. }) => continue,
            old => old?,
        };
        let old_lines = filled(&old);
        let share = old_lines.intersection(&lines).count() as f64 / old_lines.len().max(lines.len()) as f64;
        if share >= 0.5 && share > most {
            (best, most) = (Some((path, old)), share);
        }
    }
    Ok(best)
}
