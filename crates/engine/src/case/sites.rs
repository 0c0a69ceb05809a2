//! Places an input's lines in the program, and says where the two do not match.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use faultlens_core::wording::{count, some_of};
use faultlens_core::{Diagnostic, FileId, Location, paths};
use faultlens_formats::{CoverageFormat, Site};

use super::program::Program;
use super::resolve::{Resolved, Resolver};
use super::run::NamedRun;
use crate::Files;

/// The lines of one input, with the file that each of its names means.
pub(super) struct Sites<'a> {
    /// Each stretch of neighbouring lines that have one name.
    stretches: Vec<(&'a Arc<str>, Vec<u32>)>,
    resolved: BTreeMap<&'a str, Resolved>,
    /// Whether the tool may record every line of a block, blank ones too, as c8, Go and llvm-cov do.
    has_blocks: bool,
}

impl<'a> Sites<'a> {
    pub(super) fn new(resolver: &Resolver<'_>, sites: impl IntoIterator<Item = &'a Site>) -> Self {
        Self::near("", resolver, sites)
    }

    /// `place` is the input's own path among the source.
    fn near(place: &str, resolver: &Resolver<'_>, sites: impl IntoIterator<Item = &'a Site>) -> Self {
        let mut stretches: Vec<(&Arc<str>, Vec<u32>)> = Vec::new();
        for Site { unit, line } in sites {
            match stretches.last_mut() {
                Some((last, lines)) if Arc::ptr_eq(last, unit) || *last == unit => lines.push(*line),
                _ => stretches.push((unit, vec![*line])),
            }
        }
        Self {
            resolved: resolver.resolve_near(place, stretches.iter().map(|it| &**it.0)),
            stretches,
            has_blocks: false,
        }
    }

    pub(super) fn of_run(resolver: &Resolver<'_>, named: &'a NamedRun, files: &Files) -> Self {
        use CoverageFormat::{CoveragePy, CoveragePyJson, Jacoco};
        let has_blocks = !matches!(named.format, None | Some(CoveragePy | CoveragePyJson | Jacoco));
        Self { has_blocks, ..Self::near(&files.path_of(&named.coverage_file), resolver, named.run.columns.iter()) }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.resolved.values().map(Resolved::path)
    }

    /// Those of the paths that lead to no one file, and were written as absolute ones.
    pub(super) fn absolute_paths(&self) -> impl Iterator<Item = &str> {
        let unmatched = self.resolved.iter().filter(|(_, resolved)| !matches!(resolved, Resolved::File(_)));
        unmatched.filter(|(unit, _)| paths::is_absolute(unit)).map(|(_, resolved)| resolved.path())
    }

    /// Each line's location, if the program has its file.
    pub(super) fn locations(&self, program: &Program) -> impl Iterator<Item = Option<Location>> {
        self.stretches.iter().flat_map(|(unit, lines)| {
            let file = program.id_of(self.resolved[&***unit].path());
            lines.iter().map(move |&line| Some(Location { file: file?, line }))
        })
    }

    /// Each line's location, if it can be a suspect.
    pub(super) fn suspects(&self, program: &Program) -> impl Iterator<Item = Option<Location>> {
        self.locations(program).map(|location| location.filter(|&location| program.is_ranked(location)))
    }

    /// The one file whose name in this input ends with `tail`.
    pub(super) fn file_ending(&self, tail: &str, program: &Program) -> Option<FileId> {
        let fits = self.resolved.iter().filter(|(unit, _)| paths::ends_with(unit, tail));
        let [(_, resolved)] = fits.collect::<Vec<_>>()[..] else { return None };
        program.id_of(resolved.path())
    }

    /// The names that lead to no one file.
    pub(super) fn unmatched(&self) -> Vec<&str> {
        self.resolved.values().filter(|it| !matches!(it, Resolved::File(_))).map(Resolved::path).collect()
    }

    /// The ways in which the source is not the source that these lines were recorded on.
    pub(super) fn mismatches(&self, program: &Program) -> Vec<Diagnostic> {
        let is_ranked = |path: &&str| program.id_of(path).is_some_and(|id| program.file(id).is_ranked);
        let (mut missing, mut ambiguous) = (BTreeSet::new(), BTreeMap::new());
        for resolved in self.resolved.values().filter(|it| is_ranked(&it.path())) {
            match resolved {
                Resolved::File(_) => {}
                Resolved::Missing(path) => drop(missing.insert(path)),
                Resolved::Ambiguous(path, files) => drop(ambiguous.insert(path, files)),
            }
        }
        let mut problems = Vec::new();
        if !missing.is_empty() {
            let n_files = self.paths().filter(is_ranked).collect::<BTreeSet<_>>().len();
            let cause = format!(
                "There is no source for {} of its {}, whose lines are ranked without their code: {}.",
                missing.len(),
                count(n_files, "file"),
                some_of(&missing.into_iter().collect::<Vec<_>>()),
            );
            problems.push(Diagnostic::data_lost(cause, "Add the source of the project that was tested."));
        }
        if let Some((path, files)) = ambiguous.first_key_value() {
            let cause = format!(
                "{} could each be several source files, and are ranked without their code. {path} fits {}.",
                count(ambiguous.len(), "name"),
                some_of(files),
            );
            problems.push(Diagnostic::data_lost(cause, "Leave out the copies that were not tested."));
        }
        problems.extend(self.stale_lines(program));
        problems
    }

    /// No tool records a blank line or a comment, except as part of a block. Line 1 is excused: it stands for a
    /// module with no code.
    fn stale_lines(&self, program: &Program) -> Option<Diagnostic> {
        let is_stale = |at: &Location| {
            at.line > 1 && program.file(at.file).parsed.as_ref().is_some_and(|it| !it.has_code(at.line))
        };
        let mut stale: BTreeSet<Location> =
            self.locations(program).flatten().filter(is_stale).filter(|&at| program.is_ranked(at)).collect();
        if self.has_blocks && !stale.is_empty() {
            let mut recorded: Vec<_> = self.locations(program).flatten().collect();
            recorded.sort_unstable();
            stale.retain(|&at| {
                let n_lines = program.file(at.file).source().map_or(0, |source| source.n_lines());
                let has = |line| line > n_lines || recorded.binary_search(&Location { line, ..at }).is_ok();
                at.line > n_lines || !has(at.line - 1) || !has(at.line + 1)
            });
        }
        let first = program.place_of(*stale.first()?);
        let files: BTreeSet<_> = stale.iter().map(|at| &program.file(at.file).path).collect();
        let cause = format!(
            "It was recorded on another version of {}: it names {} without code there, such as {}:{}. Ranks in those files may \
             point at the wrong lines.",
            some_of(&files.into_iter().collect::<Vec<_>>()),
            count(stale.len(), "line"),
            paths::file_name(&first.path),
            first.line,
        );
        Some(Diagnostic::data_lost(cause, "Run the tests again on this source, or use the source that they ran on."))
    }
}
