//! The commits most likely to have introduced the bug: those that changed the most suspicious lines.
//!
//! Each suspect is carried back through the history of its function, across renames, moves and extractions, and gives
//! points to the commits on its way. docs/history.md states the rule.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use faultlens_core::wording::count;
use faultlens_core::{Progress, Rank, paths};
use faultlens_git::ObjectId;
use faultlens_history::{ChangeKind, Element, HookKind};
use faultlens_protocol::Place;
use faultlens_protocol::history::{Ending, Lead, News};

use super::checkout::{Locator, Opened};
use super::comparison::{Comparison, is_indented, squeezed};
use super::follow::{Edit, Follower, Text, elements_at, usual};
use super::timeline::{cut_at, source_text};
use super::{History, Stop, diff};
use crate::{Analysis, Pace};

const N_SUSPECTS: usize = 50;
const N_LEADS: usize = 4;
/// How many changes to a function are looked at. The oldest of them has a hundredth of its points left.
const N_CHANGES: usize = 20;
/// What is left of a line's points after each later change to its function.
const AGEING: f64 = 0.8;
/// What each further suspect in a commit counts for, so that a commit does not lead by its size alone.
const FURTHER: f64 = 0.5;
/// These do not change what the code does.
const HARMLESS: [ChangeKind; 5] =
    [ChangeKind::Rename, ChangeKind::Moved, ChangeKind::Container, ChangeKind::Documentation, ChangeKind::DocComment];

/// How a commit bears on a line: the words, and the share of the line's points.
type Bearing = (&'static str, f64);
const CHANGED: Bearing = ("changed", 1.0);
const ADDED: Bearing = ("added", 1.0);
const HAD: Bearing = ("already had", 1.0);
const BESIDE: Bearing = ("changed code beside", 0.5);
const AROUND: Bearing = ("changed code around", 0.1);

struct Suspect {
    place: Place,
    rank: Rank,
    points: f64,
    /// The line without its spaces, and its place in its element, in the version that the walk has reached.
    text: String,
    offset: usize,
}

/// The suspects of one element, or of a file outside its elements.
struct Group {
    opened: Rc<Opened>,
    follower: Follower,
    is_indented: bool,
    suspects: Vec<Suspect>,
}

struct Credit {
    points: f64,
    lead: Lead,
    opened: Rc<Opened>,
    edit: Rc<Edit>,
}

pub(super) async fn tell(
    method: &str,
    analysis: &Analysis,
    locator: &Locator,
    pace: &dyn Pace,
    tell: &dyn Fn(News),
) -> Result<Ending, Stop> {
    let (groups, n_without) = group(method, analysis, locator, pace).await?;
    let (n_groups, n_suspects) = (groups.len(), groups.iter().map(|group| group.suspects.len()).sum());
    let mut credits: BTreeMap<Option<ObjectId>, Vec<Credit>> = BTreeMap::new();
    let mut failure = None;
    for (idx, group) in groups.into_iter().enumerate() {
        match group.weigh(&mut credits, pace, Progress::counted("Following the suspects", idx, n_groups)).await {
            Err(Stop::Ended(ending)) => failure = failure.or(Some(ending)),
            other => other?,
        }
    }
    let mut ranked: Vec<_> = credits.into_values().map(total).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let cut =
        ranked.iter().flat_map(|it| &it.1).find(|credit| credit.edit.is_cut).and_then(|credit| credit.edit.commit);
    for (score, credits) in ranked.into_iter().take(History::N_COMMITS) {
        let mut row = credits[0].edit.row(&credits[0].opened)?;
        row.score = Some(score);
        row.leads = credits.into_iter().take(N_LEADS).map(|credit| credit.lead).collect();
        tell(News::Row(Box::new(row)));
    }
    let others = if n_without > 0 { format!(" No repository has the other {n_without}.") } else { String::new() };
    let whole = format!("Ranked by the history of the best {}.{others}", count(n_suspects, "suspect"));
    Ok(failure.or(cut.map(cut_at)).unwrap_or(Ending::Whole(whole)))
}

fn total(mut credits: Vec<Credit>) -> (f64, Vec<Credit>) {
    credits.sort_by(|a, b| b.points.total_cmp(&a.points));
    (credits.iter().rev().fold(0.0, |further, credit| credit.points + FURTHER * further), credits)
}

/// Also counts the suspects that have no history.
async fn group(
    method: &str,
    analysis: &Analysis,
    locator: &Locator,
    pace: &dyn Pace,
) -> Result<(Vec<Group>, usize), Stop> {
    let ranked = analysis.shown(method);
    let entries = ranked.iter().flat_map(|ranked| ranked.lines.suspects()).take(N_SUSPECTS);
    let (mut groups, mut obstacles) = (BTreeMap::new(), Vec::new());
    for entry in entries {
        pace.tick(Progress::open("Reading the suspects", "")).await?;
        let place = analysis.case.evidence.program.place_of(entry.location);
        let (opened, path) = match locator.locate(&place.path) {
            Ok(found) => found,
            Err(obstacle) => {
                obstacles.push(obstacle);
                continue;
            }
        };
        let text = &*source_text(analysis, &place, &opened, &path)?;
        let elements = elements_at(&opened, &path, text, place.line)?;
        let element = usual(&elements).map(|nth| &elements[nth]);
        let lines = element.map(Element::lines);
        let key = (entry.location.file, lines.clone().map(RangeInclusive::into_inner));
        let follower = || Follower::from_case(&opened, &path, text, element);
        let group = groups.entry(key).or_insert_with(|| Group {
            follower: follower(),
            opened: opened.clone(),
            is_indented: is_indented(&path),
            suspects: Vec::new(),
        });
        group.suspects.push(Suspect {
            rank: entry.rank,
            points: 2.0 / f64::from(entry.rank.first + entry.rank.last),
            text: squeezed(text.lines().nth(place.line.saturating_sub(1) as usize).unwrap_or_default()),
            offset: place.line.saturating_sub(lines.map_or(1, |lines| *lines.start())) as usize,
            place,
        });
    }
    if groups.is_empty() && !obstacles.is_empty() {
        return Err(obstacles.swap_remove(0));
    }
    Ok((groups.into_values().collect(), obstacles.len()))
}

impl Group {
    async fn weigh(
        mut self,
        credits: &mut BTreeMap<Option<ObjectId>, Vec<Credit>>,
        pace: &dyn Pace,
        progress: Progress,
    ) -> Result<(), Stop> {
        let mut n_changes = 0;
        while n_changes < N_CHANGES && !self.suspects.is_empty() {
            let Some(mut edit) = self.follower.next(&self.opened, pace, &progress).await? else { break };
            if edit.repeats_branch {
                continue;
            }
            // The lines of an extracted function are as old as they were in its origin.
            let origin = edit.hooks.iter().find(|hook| hook.kind == HookKind::ExtractedFrom && edit.before.is_none());
            let is_indented = self.is_indented && origin.is_none();
            if let Some(origin) = origin {
                self.follower = Follower::from_commit(&self.opened, origin.commit, &origin.element);
                edit.before = Some(Text::from(&origin.element));
            }
            let counts =
                edit.is_cut || edit.changes.iter().any(|(kind, _)| !HARMLESS.map(ChangeKind::name).contains(kind));
            let compare = |old: &str| Comparison::new(old, &edit.after.text, is_indented);
            let first = compare(edit.before.as_ref().map_or("", |it| &it.text));
            let others: Vec<_> = edit.merged.iter().map(|it| compare(&it.text)).collect();
            let edit = Rc::new(edit);
            self.suspects.retain_mut(|suspect| {
                let Some(at) = suspect.find(&first.new) else { return true };
                // A merge only hands on what a parent has. The commits of that parent's branch come next.
                if !others.is_empty() && (first.keeps(at) || others.iter().any(|other| other.keeps(at))) {
                    return true;
                }
                let points = suspect.points;
                let (bearing, is_older) = suspect.step_back(&first, at, counts);
                if counts {
                    let (words, share) = if edit.is_cut { HAD } else { bearing };
                    let Place { path, line } = &suspect.place;
                    let label = format!("{words} {}:{line}, rank {}", paths::file_name(path), suspect.rank);
                    let lead = Lead { label, subject: suspect.place.clone().into() };
                    let credit =
                        Credit { points: points * share, lead, opened: self.opened.clone(), edit: edit.clone() };
                    credits.entry(edit.commit).or_default().push(credit);
                    suspect.points *= AGEING;
                }
                is_older
            });
            n_changes += usize::from(counts);
        }
        Ok(())
    }
}

impl Suspect {
    /// A version on another branch may not have the line at all.
    fn find(&self, lines: &[String]) -> Option<u32> {
        let places = (0..lines.len()).filter(|&at| lines[at] == self.text);
        places.min_by_key(|at| at.abs_diff(self.offset)).map(|at| at as u32)
    }

    /// Moves to the version before. Says how the change bears on the line, and whether the line was there already.
    fn step_back(&mut self, change: &Comparison, at: u32, counts: bool) -> (Bearing, bool) {
        let Comparison { old, hunks, .. } = change;
        if change.keeps(at) {
            self.offset = change.former(at);
            let is_beside = hunks.iter().any(|hunk| hunk.after.end == at || hunk.after.start == at + 1);
            return (if is_beside { BESIDE } else { AROUND }, true);
        }
        let n_shared = |at: &u32| {
            let (start, end) = diff::shared_ends(&old[*at as usize], &self.text);
            start + end
        };
        // Where only the layout changed, the line was there, however it was wrapped.
        let former = match change.hunk_at(at) {
            Some(hunk) => {
                hunk.before.clone().max_by_key(n_shared).filter(|at| !counts || 3 * n_shared(at) >= self.text.len())
            }
            None => Some(change.former(at) as u32),
        };
        let Some(former) = former else { return (ADDED, false) };
        (self.text, self.offset) = (old[former as usize].clone(), former as usize);
        self.points *= if counts { FURTHER } else { 1.0 };
        (CHANGED, true)
    }
}
