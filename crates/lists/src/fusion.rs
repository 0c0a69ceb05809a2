//! A job that has been read: solving it, and laying its lists beside the result.

use faultlens_aggregate::{Error, Method, Outcome, Problem, Run, Settings, Step};
use faultlens_core::wording::decimal;
use faultlens_core::{Diagnostic, Progress, Rank};
use faultlens_protocol::fusion::{Column, Comparison, Floor, Job, label};

use crate::read::read;

/// A job whose texts have been read.
pub struct Fusion {
    /// The lists and the objective.
    pub problem: Problem<String>,
    /// Each list's name.
    pub names: Vec<String>,
    /// Each list's text, and its place among that text's lists.
    pub origins: Vec<(u32, u32)>,
    /// How the texts were read, where that is not plain.
    pub notes: Vec<Diagnostic>,
}

/// The library's errors are a cause and a remedy in one clause.
pub fn refusal(error: Error) -> Diagnostic {
    let text = error.to_string();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let is_setting = matches!(error, Error::BadSetting { .. });
    Diagnostic::error(format!("{}{rest}.", if is_setting { first.to_owned() } else { first.to_uppercase() }), "")
}

/// A step of a method, as people are told of it.
pub fn describe(method: Method, step: faultlens_aggregate::Progress) -> Progress {
    let detail = step.iteration.map(|it| format!("iteration {}, distance {}", it.number, decimal(it.best)));
    Progress { fraction: step.fraction, ..Progress::open(label(method), detail.unwrap_or_default()) }
}

impl Fusion {
    /// Reads a job's texts.
    pub fn new(job: &Job) -> Result<Self, Diagnostic> {
        let (mut lists, mut names, mut origins, mut notes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut longest = 0;
        for (text_idx, text) in (0..).zip(&job.texts) {
            for (list_idx, list) in (0..).zip(read(text, &mut notes)?) {
                longest = longest.max(list.entries.len());
                names.push(list.name.clone());
                origins.push((text_idx, list_idx));
                lists.push(list.ranked().with_importance(text.importance(list_idx)));
            }
        }
        let problem = Problem::new(&lists, job.problem).map_err(refusal)?;
        let n_entries: usize = problem.ranks().iter().map(Vec::len).sum();
        if lists.len() == 1 {
            notes.push(Diagnostic::note("There is only one list.", "Add another to fuse it with."));
        } else if longest <= job.problem.k && n_entries == problem.items().len() {
            notes.push(Diagnostic::note("No item is in two lists.", "Check that they spell their items alike."));
        }
        if longest > job.problem.k {
            let cause = format!(
                "Only the first {} of each list count towards the distance; the longest has {longest}.",
                job.problem.k
            );
            notes.push(Diagnostic::note(
                cause,
                "Raise the top to take in more. Borda and the other positional methods read them all.",
            ));
        }
        Ok(Self { problem, names, origins, notes })
    }

    /// Runs a method to its end, and tells `show` of each step.
    pub fn solve(
        &self,
        method: Method,
        settings: &Settings,
        mut show: impl FnMut(Progress),
    ) -> Result<Outcome, Diagnostic> {
        let mut run = Run::new(&self.problem, method, settings).map_err(refusal)?;
        loop {
            match run.step() {
                Step::Working(step) => show(describe(method, step)),
                Step::Done(outcome) => return Ok(outcome),
            }
        }
    }

    /// How low the objective can be, unless the problem is too large for the exact method.
    pub fn floor(&self, settings: &Settings, show: impl FnMut(Progress)) -> Option<Floor> {
        floor_of(&self.solve(Method::Exact, settings, show).ok()?)
    }

    /// The lists beside an outcome of this problem.
    pub fn compare(&self, outcome: &Outcome) -> Comparison {
        let distances = self.problem.distances(&outcome.order).expect("an outcome is a ranking of its problem");
        let lists = self.problem.ranks().into_iter().zip(&self.names).zip(distances).zip(&self.origins);
        let fused: Vec<_> = outcome.order.iter().copied().zip(outcome.ranks.iter().copied()).collect();
        // The items past the objective's reach can be very many, and no column shows them.
        let lists: Vec<_> = lists
            .map(|(((ranks, name), distance), &origin)| Column {
                name: name.clone(),
                origin,
                entries: ties(&ranks),
                distance,
            })
            .collect();
        let shown = lists.iter().flat_map(|list| &list.entries).map(|it| it.0).chain(outcome.order.iter().copied());
        Comparison {
            items: self.problem.items()[..shown.max().map_or(0, |last| last as usize + 1)].to_vec(),
            lists,
            fused: Column { name: "Fused".to_owned(), entries: ties(&fused), ..Column::default() },
            scores: outcome.scores.clone(),
            objective: outcome.objective,
            iterations: outcome.iterations,
            has_converged: outcome.converged,
            floor: floor_of(outcome),
            whiskers: Vec::new(),
            notes: self.notes.clone(),
        }
    }

    /// For each item of the first order, its best and worst place over all the orders.
    pub fn whiskers(&self, orders: &[Vec<u32>]) -> Vec<Rank> {
        let mut ranges = vec![Rank { first: u32::MAX, last: 0 }; self.problem.items().len()];
        for order in orders {
            let mut places = vec![order.len() as u32 + 1; ranges.len()];
            order.iter().zip(1..).for_each(|(&item, place)| places[item as usize] = place);
            for (range, place) in ranges.iter_mut().zip(places) {
                *range = Rank { first: range.first.min(place), last: range.last.max(place) };
            }
        }
        orders.first().into_iter().flatten().map(|&item| ranges[item as usize]).collect()
    }
}

fn floor_of(outcome: &Outcome) -> Option<Floor> {
    Some(Floor { value: outcome.lower_bound?, is_reached: outcome.is_optimal() })
}

/// Items in order with some form of rank, as items with the places that their tie takes up.
fn ties<R: PartialEq>(ranked: &[(u32, R)]) -> Vec<(u32, Rank)> {
    let mut entries = Vec::new();
    for tie in ranked.chunk_by(|a, b| a.1 == b.1) {
        let rank = Rank::after(entries.len(), tie.len());
        entries.extend(tie.iter().map(|it| (it.0, rank)));
    }
    entries
}
