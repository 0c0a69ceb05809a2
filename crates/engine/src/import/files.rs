//! Files that have been read.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use faultlens_core::Diagnostic;
use faultlens_formats::{OtherCoverage, SharedLines, Site, TestResult, gzoltar};
use faultlens_protocol::{InputName, Marks, Role};
use faultlens_screens::{Hierarchy, Screenshot};

use super::sources::Parsed;
use super::{CoverageFile, OutcomeFile, Resource, TraceFile};

/// What a file turned out to be.
pub(crate) enum Content {
    Source(Arc<Parsed>),
    Coverage(CoverageFile),
    GzoltarMatrix(gzoltar::Rows),
    GzoltarSpectra(Arc<[Site]>),
    GzoltarTests(Vec<TestResult>),
    OtherCoverage(&'static OtherCoverage),
    Outcomes(OutcomeFile),
    FailingTests(Vec<TestResult>),
    Ranking(Vec<(Site, f64)>),
    Report(String),
    Truth(Vec<Site>),
    Trace(TraceFile),
    Dump(Arc<Hierarchy>),
    Screenshot(Screenshot),
    Resource(Arc<Resource>),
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
pub struct Files {
    files: BTreeMap<InputName, File>,
    /// Settled by the first drop that has source: its root, if it has just one. Paths then start below that root,
    /// and no later drop renames them.
    pub(crate) bare_root: Option<Option<String>>,
    pub(super) shared_lines: SharedLines,
    /// Set if they were read from a bundle: its marks, unless it has none.
    pub(super) bundled: Option<Option<Marks>>,
}

impl Files {
    /// Adds another drop. A folder that is given again is taken as it is now, and a single file takes the place of
    /// the one file of its name. Where the new file is unusable the earlier one stays, and the diagnostics say so.
    pub fn merge(&mut self, newer: Self) {
        // Two folders of one name that share no file are two folders.
        let shared = newer.files.keys().filter(|name| !name.inner.is_empty() && self.files.contains_key(name));
        let renewed: BTreeSet<_> = shared.map(|name| &name.root).collect();
        self.files.retain(|name, _| !renewed.contains(&name.root) || newer.files.contains_key(name));
        let folders: BTreeSet<_> =
            newer.files.keys().filter(|name| !name.inner.is_empty()).map(|name| name.root.clone()).collect();
        let renamed: Vec<_> = (newer.files.into_iter())
            .map(|(name, file)| (if folders.contains(&name.root) { name } else { self.namesake(name) }, file))
            .collect();
        for (name, mut file) in renamed {
            match self.files.entry(name) {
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
        self.settle_paths();
    }

    fn namesake(&self, single: InputName) -> InputName {
        match self.files.keys().filter(|name| name.file_name() == single.root).collect::<Vec<_>>()[..] {
            [name] => name.clone(),
            _ => single,
        }
    }

    pub(super) fn settle_paths(&mut self) {
        let mut roots: BTreeSet<_> = files_of!(self, Source).into_iter().map(|(name, _)| &name.root).collect();
        if self.bare_root.is_none() && !roots.is_empty() {
            self.bare_root = Some(roots.pop_first().filter(|_| roots.is_empty()).cloned());
        }
    }

    /// The source files by their paths in results.
    pub(crate) fn sources(&self) -> BTreeMap<String, &Arc<Parsed>> {
        files_of!(self, Source).into_iter().map(|(name, parsed)| (self.path_of(name), parsed)).collect()
    }

    /// What each source file was given as, by its path in results.
    pub fn source_names(&self) -> BTreeMap<String, InputName> {
        files_of!(self, Source).into_iter().map(|(name, _)| (self.path_of(name), name.clone())).collect()
    }

    pub(crate) fn path_of(&self, name: &InputName) -> String {
        match &self.bare_root {
            Some(Some(root)) if *root == name.root => name.relative().to_owned(),
            _ => name.to_string(),
        }
    }

    /// Whether they were read from a bundle, which is a case by itself.
    pub fn is_bundle(&self) -> bool {
        self.bundled.is_some()
    }

    /// The settings and verdicts that came with a bundle.
    pub fn marks(&self) -> Option<&Marks> {
        self.bundled.as_ref()?.as_ref()
    }

    /// Whether nothing has been given.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Takes in what else was read from the same drop.
    pub(super) fn append(&mut self, others: Self) {
        self.files.extend(others.files);
    }

    pub(super) fn forget(&mut self, name: &InputName) {
        self.files.remove(name);
    }

    pub(super) fn is_unknown(&self, name: &InputName) -> bool {
        self.files.get(name).is_some_and(|file| matches!(file.content, Content::Unknown))
    }

    pub(crate) fn insert(&mut self, name: InputName, content: Content, diagnostics: Vec<Diagnostic>) {
        let diagnostics = diagnostics.into_iter().map(|diagnostic| diagnostic.in_file(name.to_string())).collect();
        self.files.insert(name, File { content, diagnostics });
    }

    pub(crate) fn refuse(&mut self, name: InputName, role: Option<Role>, why: Diagnostic) {
        self.insert(name, Content::Unusable(role), vec![why]);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&InputName, &File)> {
        self.files.iter()
    }

    /// The files of one kind, in order of name.
    pub(crate) fn select<'a, T>(&'a self, pick: impl Fn(&'a Content) -> Option<T>) -> Vec<(&'a InputName, T)> {
        self.files.iter().filter_map(|(name, file)| Some((name, pick(&file.content)?))).collect()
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
            Content::Source(_) | Content::Resource(_) => Some(Role::Source),
            Content::Dump(_) | Content::Screenshot(_) => Some(Role::Screens),
            Content::Coverage(_)
            | Content::GzoltarMatrix(_)
            | Content::GzoltarSpectra(_)
            | Content::OtherCoverage(_)
            | Content::Ranking(_) => Some(Role::Coverage),
            Content::GzoltarTests(_) | Content::Outcomes(_) | Content::FailingTests(_) | Content::Trace(_) => {
                Some(Role::Outcomes)
            }
            Content::Report(_) => Some(Role::Report),
            Content::Truth(_) => Some(Role::Truth),
            Content::Unusable(role) => role,
            Content::Unknown => None,
        }
    }
}
