//! What is on screen.

use faultlens_core::{Evidence, Rank, Reason};
use serde::{Deserialize, Serialize};

use crate::Place;

/// Where one method puts a suspect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The method's id.
    pub method: String,
    /// The rank.
    pub rank: Rank,
    /// The score, on the method's own scale.
    pub score: f64,
}

/// One row of the list of suspects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    /// The line; for a method or a file, its most suspicious line.
    pub place: Place,
    /// Its rank under the method that was asked for.
    pub rank: Rank,
    /// Its score there.
    pub score: f64,
    /// The types and functions around the line, joined by dots.
    pub scope: Option<String>,
    /// The start of the line's text, where the case has the source.
    pub code: Option<String>,
    /// Its standing under each method that lists it.
    pub standings: Vec<Standing>,
    /// Whether it is, or holds, a known fault.
    pub is_fault: bool,
}

/// A stretch of the list of suspects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Suspects {
    /// The length of the whole list.
    pub total: u32,
    /// The index of the first row.
    pub offset: u32,
    /// The rows.
    pub rows: Vec<Suspect>,
}

/// A piece of text with one colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Segment {
    /// The text.
    pub text: String,
    /// Its syntax class, such as `keyword`.
    pub class: Option<String>,
    /// Which of the report's words it matches.
    pub word_idx: Option<u32>,
}

/// Which tests ran a recorded line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Execution {
    /// A failing test did.
    Failing,
    /// Only passing tests did.
    Passing,
    /// No test did.
    Never,
}

/// One annotated line.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CodeLine {
    /// Its number.
    pub line: u32,
    /// Its text.
    pub segments: Vec<Segment>,
    /// Its rank, if it scores above zero.
    pub rank: Option<Rank>,
    /// Which tests ran it, if it was recorded.
    pub execution: Option<Execution>,
    /// Whether it is a known fault.
    pub is_fault: bool,
}

/// A mark on the scrollbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    /// The line.
    pub line: u32,
    /// Its rank.
    pub rank: Rank,
}

/// A stretch of an annotated file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// The file.
    pub path: String,
    /// Its length; `None` where the case has coverage of the file but not its source.
    pub n_lines: Option<u32>,
    /// The lines that were asked for.
    pub lines: Vec<CodeLine>,
    /// The file's best suspects.
    pub markers: Vec<Marker>,
    /// The best line of the file that ranks just above this one.
    pub previous_file: Option<Place>,
    /// The best line of the file that ranks just below.
    pub next_file: Option<Place>,
}

/// All that is known of one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    /// The line.
    pub place: Place,
    /// The types and functions around it.
    pub scope: Option<String>,
    /// What each kind of evidence says.
    pub reasons: Vec<Reason>,
    /// Its standing under each method that lists it.
    pub standings: Vec<Standing>,
    /// Whether it is a known fault.
    pub is_fault: bool,
}

/// One test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestRow {
    /// Its name.
    pub name: String,
    /// `failed`, `flaky`, `passed` or `skipped`.
    pub outcome: String,
    /// The start of its failure's text.
    pub message: String,
    /// Whether ignoring it would change the counts.
    pub can_be_ignored: bool,
}

/// The first tests that fit a filter, failing ones first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tests {
    /// How many fit.
    pub total: u32,
    /// The first of them.
    pub rows: Vec<TestRow>,
}

/// How well one method finds the fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// The method's id.
    pub method: String,
    /// Its name.
    pub label: String,
    /// What it ranks by.
    pub evidence: Evidence,
    /// The place of the first faulty line, in list order. `None` is a miss.
    pub position: Option<u32>,
    /// The best and worst place that another order of ties could give.
    pub range: Option<Rank>,
    /// The share of [`Metrics::n_lines`] that one reads to get there.
    pub exam: Option<f64>,
}

/// How well each method finds the fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    /// The number of faulty lines. With none, there is nothing to measure.
    pub n_faults: u32,
    /// EXAM's denominator: the lines that start a statement or that any method lists, outside test code.
    pub n_lines: u32,
    /// One for each method that has a ranking.
    pub measures: Vec<Measure>,
}
