//! What the page asks of the aggregation worker, which holds nothing between tasks and knows nothing of code.

use std::sync::Arc;

pub use faultlens_aggregate::{
    CrossEntropySettings, Direction, Distance, Iteration, Method, ProblemSettings, Sample, Settings,
};
use faultlens_core::wording::decimal;
use faultlens_core::{Diagnostic, Progress, Rank};
use serde::{Deserialize, Serialize};

/// How a text holds its lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// One list: an item a line, or a table of items and scores.
    #[default]
    Auto,
    /// One list, each whole line being an item.
    Lines,
    /// A list a row.
    Rows,
    /// A list a column, under its name.
    Columns,
}

/// One or more lists, as they were typed or saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ListText {
    /// The file's name, or the one that the user gave.
    pub name: String,
    /// The text, which may be megabytes long. The page copies and compares a job at every change.
    pub text: Arc<str>,
    /// How to read it.
    pub layout: Layout,
    /// Which end of its scores is the good one. Without it the header decides, or else higher is better.
    pub direction: Option<Direction>,
    /// The importance of each list that it holds, in order. Those beyond the end have 1.
    pub importances: Vec<f64>,
}

impl ListText {
    /// A text that is read by its look.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into().into(), ..Self::default() }
    }

    /// The importance of one of its lists.
    pub fn importance(&self, list_idx: u32) -> f64 {
        self.importances.get(list_idx as usize).copied().unwrap_or(1.0)
    }

    /// Sets the importance of one of its lists.
    pub fn set_importance(&mut self, list_idx: u32, importance: f64) {
        self.importances.resize(self.importances.len().max(list_idx as usize + 1), 1.0);
        self.importances[list_idx as usize] = importance;
    }

    /// Whether nothing has been typed into it.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Lists, and how to fuse them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Job {
    /// The lists.
    pub texts: Vec<ListText>,
    /// The method.
    pub method: Method,
    /// The objective.
    pub problem: ProblemSettings,
    /// The methods' settings.
    pub settings: Settings,
}

impl Default for Job {
    /// The exact method, since the paper's objective has so many optima that a search's answer is partly chance.
    fn default() -> Self {
        Self {
            texts: Vec::new(),
            method: Method::Exact,
            problem: ProblemSettings { whole_lists: true, ..ProblemSettings::default() },
            settings: Settings::default(),
        }
    }
}

/// The name of a method for people.
pub fn label(method: Method) -> &'static str {
    match method {
        Method::Ce => "Cross-entropy",
        Method::Ga => "Genetic",
        Method::Brute => "Brute force",
        Method::Exact => "Exact",
        Method::Borda => "Borda",
        Method::Rrf => "Reciprocal rank fusion",
        Method::CombSum => "CombSUM",
        Method::CombMnz => "CombMNZ",
        Method::Copeland => "Copeland",
        Method::Mc4 => "MC4",
        Method::Rra => "Robust rank aggregation",
    }
}

/// From the page to the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Answered by a [`Comparison`] three times: with the result, with the optimum, and with the other seeds.
    Compare {
        /// The job.
        job: Job,
        /// How many seeds a stochastic method is run with, its own first.
        n_seeds: u32,
        /// How many workers may share a search. It does not change the result.
        n_workers: u32,
    },
    /// Answered by the footrule's and Kendall's distance from this order to each list, as `[Vec<f64>; 2]`.
    Measure(Job, Vec<String>),
    /// Answered by a [`Landscape`].
    Survey(Job),
    /// Answered by a [`Film`].
    Watch(Job),
    /// Answered by [`Trials`] of cross-entropy under this many seeds.
    Repeat(Job, u32),
    /// From one worker to another: build a replica of this search, and draw part `.1` of `.2` of each iteration.
    Join(Job, u32, u32),
    /// From one worker to another: the message carries the other parts of an iteration.
    Merge,
}

/// From the worker to the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// Work is under way.
    Progress(Progress),
    /// The message carries an answer. A fuller one may follow.
    Answer,
    /// The task is over; with a diagnostic, it has failed.
    Done(Option<Diagnostic>),
}

/// One ranking among those that are compared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// Its text among the job's, and its place among that text's lists.
    pub origin: (u32, u32),
    /// Its first items by index, best first.
    pub entries: Vec<(u32, Rank)>,
    /// Its distance from the fused ranking.
    pub distance: f64,
}

/// Lists beside their fusion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The items by index.
    pub items: Vec<String>,
    /// The lists.
    pub lists: Vec<Column>,
    /// Their fusion.
    pub fused: Column,
    /// A positional method's score of each fused entry.
    pub scores: Option<Vec<f64>>,
    /// The fusion's objective.
    pub objective: f64,
    /// The iterations of a stochastic search.
    pub iterations: u32,
    /// False if the method stopped at its limit of iterations.
    pub has_converged: bool,
    /// How low the objective can be.
    pub floor: Option<Floor>,
    /// For each fused entry, its best and worst rank over the seeds, `k + 1` where a seed left it out.
    pub whiskers: Vec<Rank>,
    /// How the texts were read, where that is not plain.
    pub notes: Vec<Diagnostic>,
}

impl Comparison {
    /// What is known of the objective, as the end of a sentence that states it.
    pub fn verdict(&self) -> String {
        match self.floor {
            None => String::new(),
            Some(floor) if floor.is_met_by(self.objective) => ", which is optimal".to_owned(),
            Some(Floor { value, is_reached: true }) => format!(", and the optimum is {}", decimal(value)),
            Some(Floor { value, is_reached: false }) => format!(", and no ranking is below {}", decimal(value)),
        }
    }

    /// The fused ranking as the table `rank,item`, and `score` if the method has one. `as_cell` makes an item safe.
    pub fn to_csv(&self, as_cell: impl Fn(&str) -> String) -> String {
        let mut csv = csv::Writer::from_writer(Vec::new());
        let header =
            ["rank", "item"].into_iter().chain(self.scores.as_ref().map(|_| "score")).map(str::to_owned).collect();
        let rows = self.fused.entries.iter().enumerate().map(|(idx, &(item, rank))| {
            let score = self.scores.as_ref().map(|scores| format!("{:?}", scores[idx]));
            [rank.first.to_string(), as_cell(&self.items[item as usize])].into_iter().chain(score).collect()
        });
        [header]
            .into_iter()
            .chain(rows)
            .for_each(|row: Vec<String>| csv.write_record(row).expect("memory takes any row"));
        String::from_utf8_lossy(&csv.into_inner().expect("memory can be flushed")).into_owned()
    }
}

/// A value that no ranking's objective is below.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// The value.
    pub value: f64,
    /// Whether some ranking has it. Otherwise it is only a lower bound.
    pub is_reached: bool,
}

impl Floor {
    /// Whether a cost is down at the floor, but for rounding.
    pub fn is_met_by(self, cost: f64) -> bool {
        cost <= self.value + 1e-9 * self.value.abs()
    }
}

/// Every order of a few items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Landscape {
    /// The items by index.
    pub items: Vec<String>,
    /// The orders, cheapest first.
    pub orders: Vec<Sample>,
    /// For each order, the sum of its items' squared displacements from the lists: the second criterion.
    pub squares: Vec<f64>,
    /// The exact method's choice.
    pub exact: Vec<u32>,
}

/// One iteration of cross-entropy, or one generation of the genetic search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Its best and median cost.
    pub iteration: Iteration,
    /// Its rankings, cheapest first.
    pub samples: Vec<Sample>,
    /// How many of them are the elite.
    pub n_elite: u32,
    /// The probabilities that it leaves: a row for each position.
    pub matrix: Vec<Vec<f64>>,
}

/// Both searches on a few items, step by step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Film {
    /// The items by index.
    pub items: Vec<String>,
    /// The probabilities before the first iteration.
    pub start: Vec<Vec<f64>>,
    /// The iterations of cross-entropy.
    pub cross_entropy: Vec<Frame>,
    /// The generations of the genetic search, which has no elite or matrix.
    pub genetic: Vec<Frame>,
    /// How low the cost can be.
    pub floor: Option<Floor>,
}

/// One search under several seeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials {
    /// Each run's iterations.
    pub runs: Vec<Vec<Iteration>>,
    /// The first run's result.
    pub ranking: Vec<String>,
    /// How low the cost can be.
    pub floor: Option<Floor>,
}
