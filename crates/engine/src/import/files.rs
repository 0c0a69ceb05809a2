//! Files that have been read.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use faultlens_core::Diagnostic;
use faultlens_formats::{Site, TestResult, coveragepy, gzoltar, junit};
use faultlens_protocol::{InputName, Role};

use super::sources::Parsed;

/// What a file turned out to be.
pub(crate) enum Content {
    Source(Arc<Parsed>),
    CoveragePy(coveragepy::Coverage),
    GzoltarMatrix(gzoltar::Rows),
    GzoltarSpectra(Arc<[Site]>),
    GzoltarTests(Vec<TestResult>),
    /// Coverage in a format, named here, that cannot be used.
    OtherCoverage(&'static str),
    Junit(Vec<junit::TestCase>),
    FailingTests(Vec<TestResult>),
    Ranking(Vec<(Site, f64)>),
    Report(String),
    Truth(Vec<Site>),
    /// It was meant for this role, as far as one can tell, and its diagnostics say why it cannot serve.
    Unusable(Option<Role>),
    Unknown,
}

pub(crate) struct File {
    pub(crate) content: Content,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// All that the user has given, by name.
#[derive(Default)]
pub struct Files(BTreeMap<InputName, File>);

impl Files {
    /// Adds another drop. A file takes the place of an earlier one of its name, unless it is unusable:
    /// then the earlier one stays, and the diagnostics say so.
    pub fn merge(&mut self, newer: Self) {
        for (name, mut file) in newer.0 {
            match self.0.entry(name) {
                Entry::Occupied(mut older) if !file.is_used() && older.get().is_used() => {
                    if file.diagnostics.is_empty() {
                        let unknown = Diagnostic::error("It was not recognised.", "Check that it is the right file.");
                        file.diagnostics.push(unknown.in_file(older.key().to_string()));
                    }
                    for diagnostic in &mut file.diagnostics {
                        diagnostic.cause += " The earlier file of this name stays in use.";
                    }
                    older.get_mut().diagnostics.append(&mut file.diagnostics);
                }
                entry => drop(entry.insert_entry(file)),
            }
        }
    }

    /// Whether nothing has been given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn insert(&mut self, name: InputName, content: Content, diagnostics: Vec<Diagnostic>) {
        let diagnostics = diagnostics.into_iter().map(|diagnostic| diagnostic.in_file(name.to_string())).collect();
        self.0.insert(name, File { content, diagnostics });
    }

    pub(crate) fn refuse(&mut self, name: InputName, role: Option<Role>, why: Diagnostic) {
        self.insert(name, Content::Unusable(role), vec![why]);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&InputName, &File)> {
        self.0.iter()
    }

    /// The files of one kind, in order of name.
    pub(crate) fn select<'a, T>(&'a self, pick: impl Fn(&'a Content) -> Option<T>) -> Vec<(&'a InputName, T)> {
        self.0.iter().filter_map(|(name, file)| Some((name, pick(&file.content)?))).collect()
    }
}

/// [`Files::select`] for one variant of [`Content`].
macro_rules! files_of {
    ($files:expr, $variant:ident) => {
        $files.select(|content| match content {
            $crate::import::Content::$variant(value) => Some(value),
            _ => None,
        })
    };
}
pub(crate) use files_of;

impl File {
    fn is_used(&self) -> bool {
        !matches!(self.content, Content::Unusable(_) | Content::Unknown)
    }

    pub(crate) fn role(&self) -> Option<Role> {
        match self.content {
            Content::Source(_) => Some(Role::Source),
            Content::CoveragePy(_)
            | Content::GzoltarMatrix(_)
            | Content::GzoltarSpectra(_)
            | Content::OtherCoverage(_)
            | Content::Ranking(_) => Some(Role::Coverage),
            Content::GzoltarTests(_) | Content::Junit(_) | Content::FailingTests(_) => Some(Role::Outcomes),
            Content::Report(_) => Some(Role::Report),
            Content::Truth(_) => Some(Role::Truth),
            Content::Unusable(role) => role,
            Content::Unknown => None,
        }
    }
}
