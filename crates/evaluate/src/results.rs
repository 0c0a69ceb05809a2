//! What running methods on cases leaves behind, and the file that it is saved in. docs/evaluation.md has the format.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::Diagnostic;
use faultlens_protocol::evaluation::Technique;
use serde::{Deserialize, Serialize};

use crate::{ByLevel, Finds};

const VERSION: u32 = 1;

/// The counts that a labelled case's figures need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Truth {
    /// The faulty lines, methods and files.
    pub faults: ByLevel<u32>,
    /// The program's lines, methods and files.
    pub size: ByLevel<u32>,
}

/// What one method made of one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Outcome {
    /// A ranking for each seed, or just one where a seed changes nothing or the case is not labelled.
    Ranked(Vec<ByLevel<Finds>>),
    /// None, for this reason: a clause such as "there is no bug report".
    NoResult(String),
}

/// What all methods made of one case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseResult {
    /// Its name.
    pub name: String,
    /// Its project.
    pub project: String,
    /// Whether one of its inputs cannot be used.
    #[serde(rename = "broken", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_broken: bool,
    /// What is wrong with it, worst first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
    /// Absent if the case is not labelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub truth: Option<Truth>,
    /// By the method's id.
    #[serde(rename = "ranks")]
    pub outcomes: BTreeMap<String, Outcome>,
}

impl CaseResult {
    /// A method's rankings, or why it has none.
    pub(crate) fn runs(&self, method: &str) -> Result<&[ByLevel<Finds>], &str> {
        match self.outcomes.get(method) {
            Some(Outcome::Ranked(runs)) => Ok(runs),
            Some(Outcome::NoResult(obstacle)) => Err(obstacle),
            None if self.is_broken && self.outcomes.is_empty() => Err("the case is broken"),
            None => Err("the case does not have it, or it was not run there"),
        }
    }
}

/// The ranks of some methods on some cases. They hold no source and no report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Results {
    #[serde(rename = "methods")]
    pub(crate) techniques: Vec<Technique>,
    pub(crate) cases: Vec<CaseResult>,
}

impl Results {
    /// Takes cases of distinct names in any order.
    pub fn new(techniques: Vec<Technique>, mut cases: Vec<CaseResult>) -> Self {
        cases.sort_by_cached_key(|case| (case.project.clone(), case.name.len(), case.name.clone()));
        Self { techniques, cases }
    }

    /// Whether there is no case.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Every method.
    pub fn techniques(&self) -> &[Technique] {
        &self.techniques
    }

    /// Every case, project by project, and `Lang-9` before `Lang-10`.
    pub fn cases(&self) -> &[CaseResult] {
        &self.cases
    }

    /// The distinct numbers of seeds that a method ran with on the labelled cases.
    fn seed_counts(&self, method: &str) -> BTreeSet<usize> {
        let labelled = self.cases.iter().filter(|case| case.truth.is_some());
        labelled.filter_map(|case| Some(case.runs(method).ok()?.len())).collect()
    }

    pub(crate) fn n_seeds(&self, method: &str) -> usize {
        self.seed_counts(method).pop_last().unwrap_or(1)
    }

    /// The text of a results file, a case a line.
    pub fn to_json(&self) -> String {
        fn lines(items: &[impl Serialize]) -> String {
            let lines = items.iter().map(|item| serde_json::to_string(item).expect("results are plain data"));
            lines.collect::<Vec<_>>().join(",\n")
        }
        let (methods, cases) = (lines(&self.techniques), lines(&self.cases));
        format!("{{\"faultlens_results\":{VERSION},\n\"methods\":[\n{methods}\n],\n\"cases\":[\n{cases}\n]}}\n")
    }

    /// Reads a results file.
    pub fn from_json(text: &str) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Head {
            faultlens_results: Option<u32>,
        }
        const REMEDY: &str = "Save the results again, with `faultlens evaluate --save` or from Evaluate.";
        let damaged = |cause: String| Diagnostic::error(format!("The results are damaged: {cause}."), REMEDY);
        let unreadable = |error: serde_json::Error| damaged(error.to_string());
        match serde_json::from_str::<Head>(text).map_err(unreadable)?.faultlens_results {
            Some(VERSION) => {}
            Some(version) => {
                let cause = format!("The results are in format {version}, and this Faultlens reads format {VERSION}.");
                return Err(Diagnostic::error(cause, "Open them with the Faultlens that saved them."));
            }
            None => return Err(Diagnostic::error("It is JSON, but no results file.", REMEDY)),
        }
        let Self { techniques, cases } = serde_json::from_str(text).map_err(unreadable)?;
        let results = Self::new(techniques, cases);
        results.check().map_err(damaged)?;
        Ok(results)
    }

    fn check(&self) -> Result<(), String> {
        let mut names = BTreeSet::new();
        for case in &self.cases {
            let n_faults = case.truth.unwrap_or_default().faults;
            let is_possible = |run: &ByLevel<Finds>| run.iter().zip(n_faults).all(|(finds, n)| finds.is_possible(n));
            let mut runs = case.outcomes.keys().filter_map(|method| case.runs(method).ok());
            if !runs.all(|runs| !runs.is_empty() && runs.iter().all(is_possible)) {
                return Err(format!("{} has ranks that no list can have", case.name));
            }
            if !names.insert(&case.name) {
                return Err(format!("{} is there twice", case.name));
            }
        }
        match self.techniques.iter().find(|it| self.seed_counts(&it.id).len() > 1) {
            Some(technique) => Err(format!("{} ran with different numbers of seeds", technique.label)),
            None => Ok(()),
        }
    }

    /// Adds other cases, or other methods on the same cases. Where the two disagree, nothing is added.
    pub fn merge(&mut self, other: Self) -> Result<(), Diagnostic> {
        let conflict = |cause: String| {
            let remedy = "Merge only results of the same cases, seeds and version of Faultlens.";
            Diagnostic::error(format!("It does not fit the other results: {cause}."), remedy)
        };
        let mut cases: BTreeMap<_, _> = self.cases.iter().map(|case| (case.name.clone(), case.clone())).collect();
        for case in other.cases {
            let Some(known) = cases.get_mut(&case.name) else {
                cases.insert(case.name.clone(), case);
                continue;
            };
            if known.truth != case.truth {
                return Err(conflict(format!("two different cases are named {}", case.name)));
            }
            for (method, outcome) in case.outcomes {
                if known.outcomes.insert(method.clone(), outcome.clone()).is_some_and(|known| known != outcome) {
                    return Err(conflict(format!("{method} has other ranks on {}", case.name)));
                }
            }
        }
        let mut techniques = self.techniques.clone();
        techniques.extend(other.techniques.into_iter().filter(|new| self.techniques.iter().all(|it| it.id != new.id)));
        let merged = Self::new(techniques, cases.into_values().collect());
        merged.check().map_err(conflict)?;
        *self = merged;
        Ok(())
    }
}
