//! Tells a file's format from its content. The name only decides whether a file that fits none is worth a message.

use faultlens_core::Diagnostic;
use faultlens_spectrum::Formula;

use crate::{coveragepy, failing_tests, gzoltar, junit, ranking, read_text, truth};

/// How much of a file [`Format::detect`] wants to see.
pub const HEAD_BYTES: usize = 4096;

/// The kinds of data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An SQLite database, which may be coverage.py's.
    Sqlite,
    /// GZoltar's `matrix.txt`.
    GzoltarMatrix,
    /// GZoltar's `spectra.csv`.
    GzoltarSpectra,
    /// GZoltar's `tests.csv`.
    GzoltarTests,
    /// JUnit XML.
    Junit,
    /// Defects4J's failing tests.
    FailingTests,
    /// Lines with scores.
    Ranking,
    /// Known faults.
    Truth,
    /// Coverage in the named format, which says nothing of single tests or is not one that Faultlens reads.
    OtherCoverage(&'static str),
}

impl Format {
    /// The format of a file that starts with `head`, or `None` if it is of no interest.
    /// A file that has a well-known name and does not live up to it is an error.
    pub fn detect(file_name: &str, head: &[u8]) -> Result<Option<Self>, Diagnostic> {
        if head.starts_with(b"SQLite format 3\0") {
            return Ok(Some(Self::Sqlite));
        }
        let name = file_name.to_lowercase();
        let text = read_text(head)?;
        let format = match junit::root_element(&text).as_deref() {
            Some("testsuites" | "testsuite") => Self::Junit,
            Some("coverage") => Self::OtherCoverage("Cobertura XML"),
            Some("report") if text.contains("JACOCO") => Self::OtherCoverage("JaCoCo XML"),
            _ if text.starts_with("TN:") || text.starts_with("SF:") => Self::OtherCoverage("LCOV"),
            _ if text.starts_with('{') && text.contains("\"branch_coverage\"") => {
                Self::OtherCoverage("coverage.py JSON")
            }
            _ if gzoltar::is_matrix(&text, head.len() < HEAD_BYTES) => Self::GzoltarMatrix,
            _ if gzoltar::is_tests(&text) => Self::GzoltarTests,
            _ if ranking::is_ranking(&text) => Self::Ranking,
            _ if truth::is_truth(&name, &text) => Self::Truth,
            _ if failing_tests::is_failing_tests(&text) => Self::FailingTests,
            _ if name.ends_with(".csv") && Self::formula_of(&name).is_some() => return Err(ranking::missing_header()),
            _ if gzoltar::is_spectra(&text) => Self::GzoltarSpectra,
            _ => return broken_promise(&name, text.trim().is_empty()).map_or(Ok(None), Err),
        };
        Ok(Some(format))
    }

    /// Whether a file has the name that a tool gives its results.
    pub fn is_well_known(file_name: &str) -> bool {
        broken_promise(&file_name.to_lowercase(), false).is_some()
    }

    /// The formula that a ranking file is named for, as `ochiai.csv` and `ochiai.ranking.csv` are.
    pub fn formula_of(file_name: &str) -> Option<Formula> {
        let stem = file_name.split('.').next()?;
        Formula::ALL.into_iter().find(|formula| stem.eq_ignore_ascii_case(formula.id()))
    }
}

fn broken_promise(name: &str, is_empty: bool) -> Option<Diagnostic> {
    let pytest = format!("Record it again: `{}`.", coveragepy::COMMAND);
    let (expected, remedy) = match name {
        ".coverage" => ("a coverage.py database (version 5 or later)", &*pytest),
        "junit.xml" => ("JUnit XML", junit::REMAKE),
        "matrix.txt" => ("a GZoltar matrix", gzoltar::REMAKE),
        "spectra.csv" => ("GZoltar's list of lines", gzoltar::REMAKE),
        "truth.csv" => return Some(truth::missing_header()),
        _ => return None,
    };
    let state = if is_empty { "is empty" } else { "is damaged or something else" };
    Some(Diagnostic::error(format!("By its name the file should be {expected}, but it {state}."), remedy))
}
