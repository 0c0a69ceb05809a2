//! Why a line is a suspect. Views draw these shapes, so a new ranker needs no view of its own.

use serde::{Deserialize, Serialize};

/// What a ranking was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// Which tests ran which lines.
    Tests,
    /// The words of the bug report.
    Report,
    /// The names, messages and source of the failing tests.
    Failures,
    /// Stack traces, from the tests or in the report.
    Stack,
    /// Code, messages and line numbers that are quoted word for word.
    Quotes,
    /// What kind of statement a line is.
    Statement,
    /// Another tool's list.
    Imported,
    /// Other rankings.
    Fused,
    /// The values and dependences of one failing run.
    Trace,
    /// The screens of an app, and the code behind them.
    Screens,
}

impl Evidence {
    /// The name that people see.
    pub fn label(self) -> &'static str {
        match self {
            Self::Tests => "Tests",
            Self::Report => "Report",
            Self::Failures => "Failures",
            Self::Stack => "Stack",
            Self::Quotes => "Quotes",
            Self::Statement => "Code",
            Self::Imported => "Imported",
            Self::Fused => "Fusion",
            Self::Trace => "Trace",
            Self::Screens => "Screens",
        }
    }
}

/// The four counts of a line's spectrum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Failing tests that ran the line: the papers' `e_f`.
    pub n_failed_covering: u32,
    /// Passing tests that ran the line: `e_p`.
    pub n_passed_covering: u32,
    /// Failing tests that did not: `n_f`.
    pub n_failed_missing: u32,
    /// Passing tests that did not: `n_p`.
    pub n_passed_missing: u32,
}

impl Counts {
    /// All failing tests.
    pub fn n_failed(self) -> u32 {
        self.n_failed_covering + self.n_failed_missing
    }

    /// All passing tests.
    pub fn n_passed(self) -> u32 {
        self.n_passed_covering + self.n_passed_missing
    }
}

/// A word of the report, and its part in a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordShare {
    /// The word as the report first spells it, in lower case.
    pub word: String,
    /// Its position among the report's distinct words.
    pub word_idx: u32,
    /// Its share of the score, from 0 to 1.
    pub share: f64,
}

/// What one observation adds to a score, or takes from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Points {
    /// The observation.
    pub label: String,
    /// Its part of the score.
    pub points: f64,
}

/// One piece of a [`Reason`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    /// The four counts.
    Counts(Counts),
    /// The first few of a list of names, such as the tests that ran the line.
    Names {
        /// What the names are.
        title: String,
        /// The first few.
        names: Vec<String>,
        /// The length of the whole list.
        total: u32,
    },
    /// Words of the report, weightiest first.
    Words {
        /// What they matched.
        title: String,
        /// The words.
        words: Vec<WordShare>,
    },
    /// What the evidence adds to the blend's score, the largest part first.
    Points(Vec<Points>),
    /// The same, where only its sum is known.
    Sum(f64),
}

/// What one kind of evidence says of one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The kind of evidence.
    pub evidence: Evidence,
    /// The gist, in one sentence.
    pub summary: String,
    /// What the sentence rests on.
    pub details: Vec<Detail>,
}

impl Reason {
    /// All that it adds to the blend's score, if it is one of the blend's.
    pub fn points(&self) -> Option<f64> {
        self.details.iter().find_map(|detail| match detail {
            Detail::Points(parts) => Some(parts.iter().map(|part| part.points).sum()),
            Detail::Sum(points) => Some(*points),
            _ => None,
        })
    }
}
