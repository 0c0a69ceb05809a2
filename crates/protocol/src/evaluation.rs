//! How well methods find the known faults of many cases: what is asked, and all that Evaluate shows.

use faultlens_core::{Evidence, Rank};
use serde::{Deserialize, Serialize};

use crate::Level;
pub use crate::evaluation_table::{Cell, Row, Table};

/// What to run on each case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Ids of methods, names of ranking files, fusions such as `rrf(ochiai+mytool.csv)`, and the sets `headline` and
    /// `paper`. None means `headline`.
    pub methods: Vec<String>,
    /// Runs what a seed changes with the seeds from 1 to this. Giving it also brings the slow searches into `headline`.
    pub n_seeds: Option<u32>,
}

/// A method as an evaluation knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Technique {
    /// Its name on the command line.
    pub id: String,
    /// Its name on the page.
    pub label: String,
    /// What it ranks by.
    pub evidence: Evidence,
    /// Whether it was fitted to other cases of the same run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_learned: bool,
}

/// Where a fault stands among suspects of equal score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ties {
    /// Where the list has it, as a repair tool would meet it. This is the paper's rule.
    #[default]
    List,
    /// First.
    Best,
    /// Last.
    Worst,
    /// Every order of the tie is as likely, and each figure is its exact mean over them.
    Expected,
}

impl Ties {
    /// Every rule.
    pub const ALL: [Self; 4] = [Self::List, Self::Best, Self::Worst, Self::Expected];

    /// How it reads after the word "ties".
    pub fn label(self) -> &'static str {
        match self {
            Self::List => "in list order",
            Self::Best => "at their best",
            Self::Worst => "at their worst",
            Self::Expected => "as expected",
        }
    }
}

/// What EXAM divides a rank by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExamRule {
    /// The length of the list, cut at 100. Only the cases that are found within it count.
    #[default]
    Paper,
    /// The size of the program. A miss costs all of it.
    Program,
}

impl ExamRule {
    /// Every rule.
    pub const ALL: [Self; 2] = [Self::Paper, Self::Program];

    /// What the share is of.
    pub fn label(self) -> &'static str {
        match self {
            Self::Paper => "the top 100",
            Self::Program => "the whole program",
        }
    }
}

/// How to read the results. A name that they do not have is passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    /// Lines, methods or files.
    pub level: Level,
    /// The tie rule.
    pub ties: Ties,
    /// The rule of the EXAM distribution. The tables give both.
    pub exam: ExamRule,
    /// Only this project's cases.
    pub project: Option<String>,
    /// Only the cases for which each of these methods has a result.
    pub having: Vec<String>,
    /// The methods to show, in this order. None means all.
    pub methods: Vec<String>,
    /// The two methods of the paired test. Without it they are the first two that are shown.
    pub pair: Option<(String, String)>,
}

/// How many cases there are of each kind, in the project that was asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseCounts {
    /// Those behind every figure.
    pub scored: u32,
    /// Those with no known fault.
    pub unlabelled: u32,
    /// Labelled ones that [`Question::having`] leaves out.
    pub left_out: u32,
    /// Those, of any of the three kinds, with an input that cannot be used.
    pub broken: u32,
}

/// One figure for one method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// Such as `hit@5`, `einspect@5`, `mrr`, `map`, `exam@100` or `exam`.
    pub metric: String,
    /// The mean over cases and seeds, from 0 to 1.
    pub value: f64,
    /// The 95% bootstrap interval over cases.
    pub interval: (f64, f64),
    /// The sample standard deviation over seeds, where there are several.
    pub deviation: Option<f64>,
    /// That deviation over the mean: the coefficient of variation.
    pub variation: Option<f64>,
}

/// A point of a rising curve: the share of the scored cases, from 0 to 1, that are found within `x`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// A rank, or an EXAM score.
    pub x: f64,
    /// The mean over seeds.
    pub mean: f64,
    /// The worst seed's share.
    pub low: f64,
    /// The best seed's share.
    pub high: f64,
}

/// How one method does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The method.
    pub technique: Technique,
    /// How many seeds it ran with. It is 1 where a seed changes nothing.
    pub n_seeds: u32,
    /// The scored cases for which it has no result. Each counts as a miss.
    pub n_without_result: u32,
    /// Its figures. One that no case defines is absent.
    pub estimates: Vec<Estimate>,
    /// hit@k for each k from 1 to 100.
    pub hit_curve: Vec<Point>,
    /// The distribution of EXAM. `x` runs evenly from 0.01 to 1 under the paper's rule, and in even steps of its
    /// logarithm from 0.00001 to 1 under the other. A miss is never found, so the curve can end below 1.
    pub exam_curve: Vec<Point>,
}

/// How two methods differ in one figure, on the same cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// As in [`Estimate::metric`].
    pub metric: String,
    /// The first method's value less the second's.
    pub value: f64,
    /// The 95% bootstrap interval of that.
    pub interval: (f64, f64),
    /// The cases on which the first is better.
    pub n_better: u32,
    /// The cases on which the second is.
    pub n_worse: u32,
    /// The two-sided p-value of the paired randomization test.
    pub p_value: f64,
}

/// The paired test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The ids of the two methods.
    pub methods: (String, String),
    /// One for each figure that every case has.
    pub differences: Vec<Difference>,
}

/// Whether a case is behind the figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaseStatus {
    /// It is.
    Scored,
    /// It has no known fault.
    Unlabelled,
    /// [`Question::having`] leaves it out.
    LeftOut,
}

/// What one method made of one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RankStatus {
    /// Its list has the fault.
    Found,
    /// Its list does not.
    Missed,
    /// It has a list, and the case has no known fault.
    Unscored,
    /// It has no list.
    NoResult,
}

/// Where one method puts one case's fault, with the first seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseRank {
    /// The method's id.
    pub method: String,
    /// Whether it finds the fault.
    pub status: RankStatus,
    /// The rank under the tie rule. Only an expected rank has a fraction.
    pub rank: Option<f64>,
    /// The best and worst rank that an order of ties could give.
    pub range: Option<Rank>,
    /// The length of the list.
    pub n_listed: u32,
    /// Why there is no result: a clause such as "there is no bug report".
    pub obstacle: Option<String>,
    /// The rank with each seed, where there are several.
    pub by_seed: Vec<Option<f64>>,
}

impl CaseRank {
    /// The rank, or a word in its place.
    pub fn cell(&self) -> Cell {
        match (self.rank, self.status) {
            (Some(rank), _) => Cell::Number(rank, u8::from(rank.fract() != 0.0)),
            (None, RankStatus::NoResult) => Cell::from("no result"),
            (None, RankStatus::Unscored) => Cell::from("ranked"),
            (None, _) => Cell::from("miss"),
        }
    }
}

/// One case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseRow {
    /// Its name, by which it can be opened.
    pub name: String,
    /// Its project.
    pub project: String,
    /// Whether it is behind the figures.
    pub status: CaseStatus,
    /// Whether one of its inputs cannot be used.
    pub is_broken: bool,
    /// What is wrong with it, worst first, each with its remedy. A case that is not broken can have warnings.
    pub problems: Vec<String>,
    /// One for each of [`Evaluation::scores`], in that order.
    pub ranks: Vec<CaseRank>,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// Every method in the results, whether or not it is shown.
    pub techniques: Vec<Technique>,
    /// Every project in the results.
    pub projects: Vec<String>,
    /// How many cases there are.
    pub counts: CaseCounts,
    /// What each chart must state: "453 cases with a result from Ochiai; by line; ties in list order".
    pub conditions: String,
    /// One for each method that is shown.
    pub scores: Vec<Scores>,
    /// The paired test, where two methods are shown.
    pub comparison: Option<Comparison>,
    /// Those of `summary`, `intervals`, `einspect`, `seeds`, `pair`, `projects` and `gaps` that have rows.
    pub tables: Vec<Table>,
    /// `figure-4` to `figure-9` of the SBIR paper, with what can be recomputed beside what was published.
    pub figures: Vec<Table>,
    /// Every case of the project that was asked for.
    pub cases: Vec<CaseRow>,
}

impl Evaluation {
    /// [`Self::cases`] as the table `cases`.
    pub fn case_table(&self) -> Table {
        let labels = self.scores.iter().map(|it| it.technique.label.as_str());
        let columns = ["Case", "Project", "Status"].into_iter().chain(labels).chain(["Problem"]);
        let note = format!("The rank of the first fault, with the first seed. Scored: {}.", self.conditions);
        let mut table = Table::new("cases", "Cases", note, columns);
        for case in &self.cases {
            let names = [&case.name, &case.project, &case.standing()].map(|text| Cell::from(text.as_str()));
            let problem = case.problems.first().map_or(Cell::Empty, |text| text.as_str().into());
            table.push(names.into_iter().chain(case.ranks.iter().map(CaseRank::cell)).chain([problem]));
        }
        table
    }
}

impl CaseRow {
    /// Its status in words.
    pub fn standing(&self) -> String {
        let status = match self.status {
            CaseStatus::Scored => "scored",
            CaseStatus::Unlabelled => "unlabelled",
            CaseStatus::LeftOut => "left out",
        };
        if self.is_broken { format!("broken, {status}") } else { status.to_owned() }
    }
}
