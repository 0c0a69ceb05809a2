//! What the failing tests are called, what they say, and what their own code does.

use std::collections::BTreeSet;

use faultlens_core::wording::clip;
use faultlens_core::{Detail, Evidence, FileId, Location, paths};
use faultlens_retrieval::{PassageScores, Query};
use foldhash::HashSet;

use super::mentions::Mentions;
use super::sites::Sites;
use super::tests_code::{TestCode, split};
use super::{Witness, quoted};
use crate::Signal;
use crate::clues::{Clues, File, identifiers};
use crate::field::{Field, WINDOW_RADIUS};
use crate::frames::Traces;
use crate::pool::{FileMatches, Member, Pool, Unit, scaled};
use crate::score::Table;

const MESSAGE_CHARS: usize = 3000;

pub(super) struct Failures {
    suites: Vec<Suite>,
    suite_words: Query,
    suite_files: FileMatches,
    names: Query,
    name_files: FileMatches,
    code_files: FileMatches,
    messages: Mentions,
    /// The names of the functions that the tests call.
    calls: HashSet<String>,
    /// Scores by the pool's members.
    owners: Vec<f32>,
    bodies: Vec<f32>,
    windows: PassageScores,
}

/// Where one failing test is.
struct Suite {
    /// The names of its file and class.
    names: Vec<String>,
    /// Its package as a path, and its file's folder.
    package: String,
    folder: Option<String>,
}

impl Suite {
    fn new(suite: &str, file: Option<File<'_>>) -> Self {
        let parts: Vec<_> = suite.split(['.', '/', ':', '$']).filter(|part| !part.is_empty()).collect();
        let stem = file.map(File::stem);
        let own_start = parts.iter().rposition(|&part| Some(part) == stem).unwrap_or(parts.len().saturating_sub(1));
        let is_extension = |part: &str| file.is_some_and(|file| file.path.split('.').skip(1).any(|it| it == part));
        let names: BTreeSet<_> =
            parts[own_start..].iter().copied().filter(|it| !is_extension(it)).chain(stem).collect();
        Self {
            names: names.into_iter().map(str::to_owned).collect(),
            package: parts[..own_start].join("/"),
            folder: file.map(|file| paths::parent(file.path).to_owned()),
        }
    }

    /// How much of the suite's name is this name, as `Cart` is half of `CartTest`.
    fn is_about(&self, name: &str) -> f32 {
        let name = name.trim_start_matches('_');
        let shares = self.names.iter().filter(|it| it.contains(name)).map(|it| name.len() as f32 / it.len() as f32);
        shares.fold(0.0, f32::max)
    }

    fn is_beside(&self, file: File<'_>) -> bool {
        let folder = paths::parent(file.path);
        !self.package.is_empty() && paths::ends_with(folder, &self.package) || self.folder.as_deref() == Some(folder)
    }
}

/// What a failure says. pytest prints the code of every frame too, and marks the error's own lines.
pub(super) fn gist(traces: &Traces) -> String {
    let marked: Vec<_> = traces.prose.lines().filter_map(|line| line.strip_prefix("E  ")).collect();
    clip(&if marked.is_empty() { traces.prose.clone() } else { marked.join("\n") }, MESSAGE_CHARS)
}

impl Failures {
    pub(super) fn new<'a>(clues: &Clues<'a>, sites: &Sites<'a>, traces: &[Traces]) -> Option<Self> {
        let (mut suites, mut calls) = (Vec::new(), HashSet::default());
        let (mut names, mut codes) = (Vec::new(), Vec::new());
        for (failure, its_traces) in clues.failures.iter().zip(traces) {
            let ((suite, name), code) = (split(failure.name), TestCode::find(clues, sites, failure.name, its_traces));
            suites.push(Suite::new(suite, code.as_ref().map(|code| clues.file(code.file))));
            names.push(name);
            codes.extend(code.as_ref().map(|code| code.text));
            calls.extend(code.into_iter().flat_map(|code| code.calls).map(str::to_owned));
        }
        let suite_names: Vec<_> = suites.iter().flat_map(|suite| &suite.names).map(String::as_str).collect();
        let [suite_words, names, codes] = [suite_names, names, codes].map(|texts| Query::new(&texts.join("\n")));
        (!suites.is_empty()).then(|| Self {
            suites,
            suite_files: FileMatches::new(clues, &suite_words),
            name_files: FileMatches::new(clues, &names),
            code_files: FileMatches::new(clues, &codes),
            suite_words,
            names,
            messages: Mentions::new(&traces.iter().map(gist).collect::<Vec<_>>().join("\n")),
            calls,
            owners: Vec::new(),
            bodies: Vec::new(),
            windows: PassageScores::default(),
        })
    }

    fn mean(&self, value: impl Fn(&Suite) -> f32) -> f32 {
        self.suites.iter().map(value).sum::<f32>() / self.suites.len() as f32
    }

    fn subject(&self, idx: usize, member: &Member<'_>) -> f32 {
        let is_about = self.mean(|suite| suite.is_about(member.file.stem()).max(suite.is_about(member.type_name)));
        (self.owners[idx] + is_about + self.suite_files.of(member.unit.file)) / 3.0
    }

    fn is_in_message(&self, name: &str) -> bool {
        name.len() > 3 && self.messages.has(name)
    }
}

impl Witness for Failures {
    fn evidence(&self) -> Evidence {
        Evidence::Failures
    }

    fn name_files(&self, clues: &Clues<'_>, files: &mut BTreeSet<FileId>) {
        files.extend(self.suite_files.best(5).chain(self.name_files.best(5)).chain(self.code_files.best(10)));
        let is_subject = |file: File<'_>| self.suites.iter().any(|suite| suite.is_about(file.stem()) > 0.3);
        files.extend(clues.files().filter(|it| is_subject(it.1)).map(|it| it.0).take(100));
    }

    fn name_units(&mut self, _: &Clues<'_>, pool: &Pool<'_>, units: &mut BTreeSet<Unit>) {
        let PassageScores { words, phrases, .. } = PassageScores::new(&self.names, &pool.bodies);
        self.bodies = scaled(words).into_iter().zip(scaled(phrases)).map(|(a, b)| (a + b) / 2.0).collect();
        self.owners = pool.match_owners(&self.suite_words);
        let context = |idx, it: &Member<'_>| self.subject(idx, it) + self.code_files.of(it.unit.file) / 2.0;
        units.extend(pool.best(60, |idx, member| self.bodies[idx] + context(idx, member)));
        units.extend(pool.best(20, |idx, it| f32::from(self.calls.contains(it.name)) * context(idx, it)));
    }

    fn testify(&mut self, _: &Clues<'_>, field: &Field<'_>, table: &mut Table) {
        table.set_by_member(field, Signal::TestSubject, |idx, member| self.subject(idx, member));
        table.set_by_member(field, Signal::TestPackage, |_, it| self.mean(|suite| suite.is_beside(it.file).into()));
        table.set_by_member(field, Signal::TestFunction, |idx, _| self.bodies[idx]);
        table.set_by_member(field, Signal::TestSource, |_, member| self.code_files.of(member.unit.file));

        self.windows = PassageScores::new(&self.names, &field.windows);
        let lines = PassageScores::new(&self.names, &field.lines).words;
        let parts = [lines, self.windows.words.clone(), self.windows.phrases.clone()].map(scaled);
        table.set(Signal::TestWindow, |idx| parts.iter().map(|part| part[idx]).sum::<f32>() / 3.0);
        let in_message = field.rarest(|name| self.is_in_message(name));
        table.set(Signal::TestMessage, |idx| in_message[idx]);
    }

    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>) {
        let file = clues.file(at.file);
        let suites = self.suites.iter().filter(|suite| suite.is_about(file.stem()) > 0.3).flat_map(|it| &it.names);
        let words = self.names.shares(&self.windows.parts(&self.names, file.around(at.line, WINDOW_RADIUS)));
        let names = identifiers(file.text(at.line)).map(|it| it.1);
        let names = names.filter(|name| self.is_in_message(name) && file.names(at.line).any(|it| it.0 == *name));
        let sentences = [
            quoted(suites.filter(|name| name.contains(file.stem().trim_start_matches('_'))))
                .map(|suites| format!("Its file is named like {suites}.")),
            quoted(words.iter().map(|it| &it.word))
                .map(|it| format!("The lines around it share {it} with a test's name.")),
            quoted(names).map(|names| format!("A failure's message has {names}.")),
        ];
        (sentences.into_iter().flatten().collect(), Vec::new())
    }
}
