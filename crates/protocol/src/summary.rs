//! The outline of a case: what was read, what is wrong with it, and which rankings there are.

use faultlens_core::{Diagnostic, Evidence, Severity};
use serde::{Deserialize, Serialize};

use crate::share::Shared;

/// What an input is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The program.
    Source,
    /// Which test ran which line, or a ranking in its place.
    Coverage,
    /// Which tests failed.
    Outcomes,
    /// The bug report.
    Report,
    /// An app's hierarchy dumps and screenshots.
    Screens,
    /// The lines that are known to be at fault.
    Truth,
}

impl Role {
    /// In the order that they are shown.
    pub const ALL: [Self; 6] = [Self::Source, Self::Coverage, Self::Outcomes, Self::Report, Self::Screens, Self::Truth];

    /// The name that people see.
    pub fn label(self) -> &'static str {
        match self {
            Self::Source => "Source",
            Self::Coverage => "Coverage",
            Self::Outcomes => "Test outcomes",
            Self::Report => "Bug report",
            Self::Screens => "App screens",
            Self::Truth => "Known fault",
        }
    }
}

/// Files that compete for one role. They are never merged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Their names.
    pub candidates: Vec<String>,
    /// The one that the options name, if they name one.
    pub chosen: Option<String>,
}

/// What a case has for one role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputRow {
    /// The role.
    pub role: Role,
    /// The formats and counts of what is in use; empty if nothing is.
    pub found: Vec<String>,
    /// What is wrong, worst first.
    pub diagnostics: Vec<Diagnostic>,
    /// Where files compete.
    pub choices: Vec<Choice>,
}

/// Whether a method has a ranking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MethodState {
    /// It has.
    Ready,
    /// It has not been run yet.
    Pending,
    /// It cannot have one, for this reason: a clause such as "there is no bug report".
    Blocked(String),
}

/// A way to rank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Method {
    /// Its name on the command line.
    pub id: String,
    /// Its name on the page.
    pub label: String,
    /// What it ranks by.
    pub evidence: Evidence,
    /// Whether it is shown without being asked for. The others are variants and baselines.
    pub is_headline: bool,
    /// Whether it is a random search, whose result the seed changes.
    pub is_seeded: bool,
    /// Whether it has a ranking.
    pub state: MethodState,
}

impl Method {
    /// Why it cannot rank, as a sentence.
    pub fn obstacle(&self) -> Option<String> {
        let MethodState::Blocked(obstacle) = &self.state else { return None };
        Some(format!("{} cannot rank, as {obstacle}.", self.label))
    }
}

/// The outline of a case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The name of the folder or archive.
    pub title: String,
    /// One row for each role.
    pub inputs: Vec<InputRow>,
    /// Problems that belong to no role, such as a damaged archive.
    pub other_diagnostics: Vec<Diagnostic>,
    /// Every method, the best first.
    pub methods: Vec<Method>,
    /// Failing tests that count.
    pub n_failed: u32,
    /// Passing tests that count.
    pub n_passed: u32,
    /// Tests that have coverage and whose outcomes no file gives.
    pub n_to_tick: u32,
    /// Files that are test code.
    pub n_test_files: u32,
    /// The report among the files, even where a typed one takes its place.
    pub report_file: Option<String>,
    /// Set where this is no case, but what a result link holds of one.
    pub shared: Option<Shared>,
    /// The fingerprint of the traced run, if there is one.
    pub trace: Option<String>,
}

impl Summary {
    /// Every diagnostic.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.other_diagnostics.iter().chain(self.inputs.iter().flat_map(|row| &row.diagnostics))
    }

    /// The diagnostics that bear on a ranking of app screens, which needs no source and no tests.
    pub fn screen_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let rows = self.inputs.iter().filter(|row| matches!(row.role, Role::Screens | Role::Report));
        self.other_diagnostics.iter().chain(rows.flat_map(|row| &row.diagnostics))
    }

    /// The diagnostics that cost the result something.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().filter(|diagnostic| diagnostic.severity > Severity::Note)
    }

    /// The choices that have not been made, and that a ranking waits for.
    pub fn open_choices(&self) -> impl Iterator<Item = &Choice> {
        self.inputs
            .iter()
            .filter(|row| row.role != Role::Truth)
            .flat_map(|row| &row.choices)
            .filter(|choice| choice.chosen.is_none())
    }

    /// The methods that have a ranking, the best first.
    pub fn ready_methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.iter().filter(|method| method.state == MethodState::Ready)
    }

    /// The main method of each kind of evidence.
    pub fn main_methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.iter().filter(|method| method.is_headline && method.evidence != Evidence::Fused)
    }

    /// Why they cannot rank, a sentence each.
    pub fn obstacles(&self) -> String {
        self.main_methods().filter_map(Method::obstacle).collect::<Vec<_>>().join(" ")
    }

    /// Whether the case has a traced run.
    pub fn has_trace(&self) -> bool {
        self.trace.is_some()
    }

    /// Whether the case has screens of an app.
    pub fn has_screens(&self) -> bool {
        self.inputs.iter().any(|row| row.role == Role::Screens && !row.found.is_empty())
    }

    /// Whether any method has yet to be run.
    pub fn has_pending(&self) -> bool {
        self.methods.iter().any(|method| method.state == MethodState::Pending)
    }
}
