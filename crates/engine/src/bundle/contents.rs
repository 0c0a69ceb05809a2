//! The JSON in a bundle. These types are the format: a change that an older reader would misread needs a new [`FORMAT`].

use faultlens_core::Diagnostic;
use faultlens_formats::{CoverageFormat, Outcome, OutcomeFormat, TestCase, TestResult};
use faultlens_protocol::{InputName, Marks, Role};
use serde::{Deserialize, Serialize};

/// The newest version of the format, and the one that is written.
pub(crate) const FORMAT: u32 = 2;

/// It never changes, so that any reader can tell a newer bundle from a damaged one.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) format: u32,
    #[serde(default)]
    pub(crate) writer: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) marks: Option<Marks>,
    /// The root below which the paths of results start, if they do not start with their roots.
    pub(crate) base: Option<String>,
    pub(crate) files: Vec<Record>,
    /// Each a path or class, and lines of it. Files list theirs by index, as per-test files all name the same.
    pub(crate) stretches: Vec<(String, Vec<u32>)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) name: InputName,
    pub(crate) content: Held,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// What a file was read as. `lines` are indices into [`Contents::stretches`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Held {
    Source,
    Coverage {
        format: CoverageFormat,
        tests: Vec<String>,
        outcomes: Vec<Outcome>,
        lines: Vec<usize>,
        source_name: Option<String>,
    },
    GzoltarMatrix {
        outcomes: Vec<Outcome>,
        n_columns: usize,
    },
    GzoltarSpectra {
        lines: Vec<usize>,
    },
    GzoltarTests(Vec<TestResult>),
    Outcomes {
        format: OutcomeFormat,
        cases: Vec<TestCase>,
    },
    FailingTests(Vec<TestResult>),
    Ranking {
        lines: Vec<usize>,
        scores: Vec<f64>,
    },
    Report(String),
    Truth {
        lines: Vec<usize>,
    },
    Trace,
    Dump,
    Screenshot,
    Resource,
    Unusable(Option<Role>),
    Unknown,
}

pub(crate) fn source_entry(name: &InputName) -> String {
    format!("source/{name}")
}

pub(crate) fn trace_entry(file_idx: usize) -> String {
    format!("traces/{file_idx}.trace")
}

pub(crate) fn screen_entry(file_idx: usize, extension: &str) -> String {
    format!("screens/{file_idx}.{extension}")
}

/// The entry for the matrix of the file with this index.
pub(crate) fn matrix_entry(file_idx: usize) -> String {
    format!("matrices/{file_idx}.bits")
}
