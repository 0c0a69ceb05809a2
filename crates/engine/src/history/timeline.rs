//! The commits that changed one piece of code, told as they are found.

use std::borrow::Cow;

use faultlens_core::wording::{clip, count};
use faultlens_core::{Diagnostic, Progress, paths};
use faultlens_git::ObjectId;
use faultlens_history::{Element, Hook, respelled};
use faultlens_protocol::Place;
use faultlens_protocol::history::{Ending, Lead, News, Subject};

use super::Stop;
use super::checkout::{Locator, Opened};
use super::follow::{Follower, elements_at, usual};
use crate::{Analysis, Pace};

const TITLE_CHARS: usize = 70;

/// The case's text at a place, to be compared with the versions of `path`.
pub(super) fn source_text<'a>(
    analysis: &'a Analysis,
    place: &Place,
    opened: &Opened,
    path: &str,
) -> Result<Cow<'a, str>, Stop> {
    let program = &analysis.case.evidence.program;
    let text = program.id_of(&place.path).and_then(|id| program.file(id).source()).map_or("", |source| source.text());
    Ok(match opened.repository.file(opened.head, path)?.filter(|_| text.contains('\u{fffd}')) {
        Some(blob) => respelled(text, &opened.repository.blob(blob)?).into(),
        None => text.into(),
    })
}

pub(super) fn cut_at(commit: ObjectId) -> Ending {
    let cause = format!("This is a shallow clone, and its history is cut at {}.", commit.to_hex_with_len(8));
    Ending::Cut(Diagnostic::data_lost(cause, "`git fetch --unshallow` fetches the rest."))
}

fn title(element: &Element) -> String {
    format!("{} {}", element.kind().name(), clip(&element.title(), TITLE_CHARS))
}

pub(super) async fn tell(
    subject: &Subject,
    analysis: &Analysis,
    locator: &Locator,
    pace: &dyn Pace,
    tell: &dyn Fn(News),
) -> Result<Ending, Stop> {
    let (opened, path) = locator.locate(&subject.place.path)?;
    let text = &*source_text(analysis, &subject.place, &opened, &path)?;
    let (commit, elements) = match &subject.origin {
        Some((commit, place)) => {
            let commit = opened.repository.resolve(commit)?;
            (Some(commit), opened.versions.at(&opened.repository, commit, &place.path)?.elements_at(place.line))
        }
        None => (None, elements_at(&opened, &path, text, subject.place.line)?),
    };
    let nth = subject.nth.map(|nth| nth as usize).or(usual(&elements)).unwrap_or(usize::MAX).min(elements.len());
    let labels =
        elements.iter().map(title).chain(commit.is_none().then(|| format!("file {}", paths::file_name(&path))));
    let choices =
        (0..).zip(labels).map(|(nth, label)| Lead { label, subject: Subject { nth: Some(nth), ..subject.clone() } });
    tell(News::Choices(choices.collect(), nth as u32));

    let mut follower = match commit.zip(elements.get(nth)) {
        Some((commit, element)) => Follower::from_commit(&opened, commit, element),
        None => Follower::from_case(&opened, &path, text, elements.get(nth)),
    };
    let (mut n_commits, mut cut, mut progress) = (0, None, Progress::open("Reading the history", ""));
    while let Some(edit) = follower.next(&opened, pace, &progress).await? {
        let mut row = edit.row(&opened)?;
        row.leads = edit.hooks.iter().map(|hook| lead(hook, &subject.place, &opened)).collect::<Result<_, _>>()?;
        n_commits += usize::from(edit.commit.is_some());
        cut = cut.or(edit.commit.filter(|_| edit.is_cut));
        progress.detail.clone_from(&row.date);
        tell(News::Row(Box::new(row)));
    }
    Ok(match (cut, n_commits) {
        (Some(commit), _) => cut_at(commit),
        (None, 0) => Ending::Whole("No commit has this code yet.".to_owned()),
        (None, _) => Ending::Whole(format!("That is its whole history: {}.", count(n_commits, "commit"))),
    })
}

fn lead(hook: &Hook, from: &Place, opened: &Opened) -> Result<Lead, Stop> {
    let Hook { kind, commit, element } = hook;
    let place = Place { path: element.path().to_owned(), line: element.line() };
    let elements = opened.versions.at(&opened.repository, *commit, &place.path)?.elements_at(place.line);
    let nth = elements.iter().position(|other| title(other) == title(element)).map(|nth| nth as u32);
    Ok(Lead {
        label: format!("{} {}", kind.name(), clip(&element.title(), TITLE_CHARS)),
        subject: Subject { place: from.clone(), origin: Some((commit.to_string(), place)), nth },
    })
}
