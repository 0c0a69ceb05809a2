//! Files that have been read.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use faultlens_core::wording::some_of;
use faultlens_core::{Diagnostic, paths};
use faultlens_formats::{OtherCoverage, SharedLines, Site, TestResult, gzoltar};
use faultlens_protocol::{InputName, Marks, Role};
use faultlens_screens::{Hierarchy, Screenshot};

use super::renewal::{self, Arrival, Inside};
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
    /// How many dumps and pictures were taken for the project's own, and not for screens.
    pub n_passed_captures: usize,
}

impl Files {
    /// Adds another drop. A folder that is given again is taken as it is now, and a single file takes the place of
    /// the one file of its name. Where the new file is unusable the earlier one stays, and the diagnostics say so.
    pub fn merge(&mut self, newer: Self) {
        self.n_passed_captures += newer.n_passed_captures;
        let roots: BTreeSet<_> = newer.files.keys().filter(|it| !it.inner.is_empty()).map(|it| &it.root).collect();
        let place = |root: &String| (root.clone(), renewal::place(root, &newer.inside(root), |it| self.inside(it)));
        let arrivals: BTreeMap<_, _> = roots.into_iter().map(place).collect();
        let mut notes = Vec::new();
        for (given, Arrival { root, .. }) in arrivals.iter().filter(|it| it.1.renews) {
            let inside = newer.inside(given);
            let gone = self.files.extract_if(.., |name, _| name.root == *root && !inside.contains(&*name.inner));
            let gone: Vec<_> = gone.filter(|it| it.1.is_used()).map(|it| it.0.inner).collect();
            if !gone.is_empty() {
                let cause =
                    format!("It was given again without these, so they have left the case: {}.", some_of(&gone));
                notes.push((root, Diagnostic::note(cause, "If it is another folder, give one that holds both.")));
            }
        }
        let rename = |name: InputName| match arrivals.get(&name.root) {
            Some(arrival) => InputName { root: arrival.root.clone(), ..name },
            None => self.namesake(name),
        };
        let renamed: Vec<_> = newer.files.into_iter().map(|(name, file)| (rename(name), file)).collect();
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
        notes.into_iter().for_each(|(root, note)| self.remark(root, note));
        self.settle_paths();
    }

    fn inside(&self, root: &str) -> Inside<'_> {
        self.files.keys().filter(|name| name.root == root && !name.inner.is_empty()).map(|name| &*name.inner).collect()
    }

    /// Says something of a whole folder or archive.
    pub(super) fn remark(&mut self, root: &str, note: Diagnostic) {
        let entry = self.files.entry(InputName { root: root.to_owned(), inner: String::new() });
        let file = entry.or_insert(File { content: Content::Unknown, diagnostics: vec![] });
        file.diagnostics.push(note.in_file(root.to_owned()));
    }

    /// What the file was read as, unless it is of no use or is a ranking, which may be an earlier result.
    pub fn evidence_in(&self, name: &InputName) -> Option<Role> {
        self.files.get(name).filter(|file| file.is_used() && !matches!(file.content, Content::Ranking(_)))?.role()
    }

    /// Whether a path, as the user may write it in a choice, names one of the files or folders.
    pub fn has(&self, path: &str) -> bool {
        let path = paths::normalize(path);
        self.files.keys().any(|name| {
            paths::ancestors(&name.inner)
                .any(|inner| InputName { inner: inner.to_owned(), ..name.clone() }.is_named(&path))
        })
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
        self.n_passed_captures += others.n_passed_captures;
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
