//! The techniques. Each turns one kind of evidence into rankings that can explain themselves.
//! A new one is a file here and a line in [`RANKERS`]; the views and exporters need no change.

pub(crate) mod blend;
mod imported;
mod recipes;
mod report;
mod sbir;
pub(crate) mod screens;
pub(crate) mod spectrum;
pub(crate) mod traced;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use faultlens_blend::Verdicts;
use faultlens_core::{Evidence, Location, Ranking, Reason};
use faultlens_protocol::{Level, Method, MethodState};
use futures::future::LocalBoxFuture;

use crate::case::{CaseEvidence, Program};
use crate::{Cancelled, Pace};

/// In the order that they run: the quickest first, and each after those whose rankings it uses.
pub(crate) const RANKERS: [&dyn Ranker; 8] = [
    &spectrum::Formulas,
    &imported::Imported,
    &traced::Traced,
    &screens::Screens,
    &blend::Blended,
    &report::ReportWords,
    &sbir::Sbir,
    &recipes::Recipes,
];

pub(crate) trait Ranker {
    /// The methods that it offers, each either pending or blocked.
    fn methods(&self, context: Context<'_>) -> Vec<Method>;

    /// What it ranks by.
    fn evidence(&self) -> Evidence;

    /// The kinds of evidence whose rankers must run first, and whose reasons stand beside its own.
    fn uses(&self) -> &'static [Evidence] {
        &[]
    }

    /// Whether its rankings change with [`Context::seed`], directly or through those that it uses.
    fn is_seeded(&self) -> bool {
        false
    }

    /// Ranks by each of its pending methods. It is called only if there is one.
    fn rank<'a>(&self, context: Context<'a>, pace: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>>;
}

/// What a ranker works from. The known fault cannot be reached from here.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) evidence: &'a Arc<CaseEvidence>,
    pub(crate) findings: &'a [OnceCell<Finding>],
    /// The options' seed, or the one that an evaluation has gone on to.
    pub(crate) seed: u64,
}

impl<'a> Context<'a> {
    /// The ranking of a method that has run.
    pub(crate) fn ranked(self, method: &str) -> Option<&'a Ranked> {
        self.findings.iter().filter_map(OnceCell::get).find_map(|finding| finding.ranked(method))
    }
}

/// What one ranker found.
pub(crate) struct Finding {
    pub(crate) rankings: Vec<Ranked>,
    pub(crate) explain: Box<dyn Fn(Location) -> Vec<Reason>>,
    /// Ranks anew by the user's verdicts, if the ranker heeds them.
    pub(crate) revise: Option<Box<dyn Fn(Verdicts) -> Finding>>,
}

impl Finding {
    fn new(rankings: Vec<Ranked>, explain: impl Fn(Location) -> Vec<Reason> + 'static) -> Self {
        Self { rankings, explain: Box::new(explain), revise: None }
    }

    pub(crate) fn ranked(&self, method: &str) -> Option<&Ranked> {
        self.rankings.iter().find(|it| it.method == method)
    }
}

/// A method's ranking of lines, and those of methods and files that follow from it.
#[derive(Clone)]
pub(crate) struct Ranked {
    method: String,
    pub(crate) lines: Arc<Ranking>,
    coarse: Rc<[OnceCell<Ranking>; 2]>,
}

impl Ranked {
    fn new(method: &str, lines: impl Into<Arc<Ranking>>) -> Self {
        Self { method: method.to_owned(), lines: lines.into(), coarse: Default::default() }
    }

    pub(crate) fn at(&self, level: Level, program: &Program) -> &Ranking {
        let cell = match level {
            Level::Line => return &self.lines,
            Level::Method => &self.coarse[0],
            Level::File => &self.coarse[1],
        };
        cell.get_or_init(|| self.lines.coarsen(|location| program.unit_of(location, level)))
    }
}

fn method(id: &str, label: &str, evidence: Evidence, is_headline: bool, obstacle: Option<&str>) -> Method {
    let state = obstacle.map_or(MethodState::Pending, |obstacle| MethodState::Blocked(obstacle.to_owned()));
    Method { id: id.to_owned(), label: label.to_owned(), evidence, is_headline, is_seeded: false, state }
}
