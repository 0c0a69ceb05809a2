//! A ranking as a file for another program.

use faultlens_core::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::Level;

/// A form that a ranking can be saved in. docs/exports.md describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "`Form::about` describes each")]
pub enum Form {
    Text,
    Csv,
    Json,
    Html,
    Markdown,
    Sarif,
    StmtSusps,
    Arja,
    SimFix,
    SequenceR,
    TBar,
}

/// What the Export menu and `--help` say of a [`Form`].
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name on the command line.
    pub id: &'static str,
    /// Its name on the page.
    pub label: &'static str,
    /// What it holds.
    pub summary: &'static str,
    /// Whether its rows can be methods or files, and not only lines.
    pub has_levels: bool,
    /// How many rows it has unless told: a few for people, and all for programs.
    pub n_rows: u32,
}

impl Form {
    /// In the order that they are offered.
    pub const ALL: [Self; 11] = [
        Self::Text,
        Self::Csv,
        Self::Json,
        Self::Html,
        Self::Markdown,
        Self::Sarif,
        Self::StmtSusps,
        Self::Arja,
        Self::SimFix,
        Self::SequenceR,
        Self::TBar,
    ];

    /// Its names, and what it holds.
    pub fn about(self) -> About {
        let (id, label, summary, has_levels) = match self {
            Self::Text => ("text", "Text", "The top 10 with their code and reasons", true),
            Self::Csv => ("csv", "CSV", "A table with every method's rank", true),
            Self::Json => ("json", "JSON", "The rows with their code and reasons", true),
            Self::Html => ("html", "HTML", "The top 25 beside their code, as one page", true),
            Self::Markdown => ("markdown", "Markdown", "The top 10, for a job summary or a comment", true),
            Self::Sarif => ("sarif", "SARIF", "The top 10, for code scanning or an editor", true),
            Self::StmtSusps => ("stmt-susps", "stmt-susps.txt", "Each line with its score", false),
            Self::Arja => ("arja", "Arja", "The spectra and tests of its gzoltarDataDir", false),
            Self::SimFix => ("simfix", "SimFix", "Its list of suspicious statements", false),
            Self::SequenceR => ("sequencer", "SequenceR", "Its table of lines to repair", false),
            Self::TBar => ("tbar", "TBar", "Its suspicious code positions", false),
        };
        let n_rows = match self {
            Self::Text | Self::Markdown | Self::Sarif => 10,
            Self::Html => 25,
            _ => u32::MAX,
        };
        About { id, label, summary, has_levels, n_rows }
    }
}

/// Which ranking to save, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportQuestion {
    /// The form.
    pub form: Form,
    /// The method's id.
    pub method: String,
    /// Lines, methods or files.
    pub level: Level,
    /// The most rows to write.
    pub n_rows: u32,
}

/// A file that a worker has made for the page to save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Download {
    /// The name to save it under.
    pub name: String,
    /// Its `blob:` address, which lasts until the worker makes the next.
    pub address: String,
    /// What its form could not hold.
    pub notes: Vec<Diagnostic>,
}
