//! Trouble with an input, as data.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How much a problem costs the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// Worth knowing; the result is whole.
    Note,
    /// Part of an input is left out or cannot be trusted.
    DataLost,
    /// An input cannot be used.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::DataLost => "warning",
            Self::Error => "error",
        })
    }
}

/// A problem with its place, its cause and its remedy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// How much it costs.
    pub severity: Severity,
    /// The input at fault. Readers do not know their file's name and leave this to their caller.
    pub file: Option<String>,
    /// The line of that input, counted from 1.
    pub line: Option<u64>,
    /// What is wrong, as a sentence.
    pub cause: String,
    /// What to do about it, as a sentence.
    pub remedy: String,
}

impl Diagnostic {
    fn new(severity: Severity, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { severity, file: None, line: None, cause: cause.into(), remedy: remedy.into() }
    }

    /// See [`Severity::Note`].
    pub fn note(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new(Severity::Note, cause, remedy)
    }

    /// See [`Severity::DataLost`].
    pub fn data_lost(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new(Severity::DataLost, cause, remedy)
    }

    /// See [`Severity::Error`].
    pub fn error(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new(Severity::Error, cause, remedy)
    }

    /// Names the input at fault.
    pub fn in_file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Names the line at fault.
    pub fn at_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The place, the cause and the remedy on one line.
    pub fn message(&self) -> String {
        let place = self.place().map(|place| place + ": ").unwrap_or_default();
        format!("{place}{} {}", self.cause, self.remedy).trim_end().to_owned()
    }

    /// The file and line as `path:line`, as far as they are known.
    pub fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity, self.message())
    }
}

impl From<std::io::Error> for Diagnostic {
    fn from(error: std::io::Error) -> Self {
        Self::error(
            format!("The file cannot be read: {error}."),
            "Check that it is whole and readable, or make it again.",
        )
    }
}
