//! The files that lines can be in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use faultlens_core::wording::{count, number, some_of};
use faultlens_core::{Diagnostic, FileId, Location};
use faultlens_formats::TestResult;
use faultlens_protocol::{Level, Place, Role};
use faultlens_syntax::Source;

use super::{Review, test_code};
use crate::import::Parsed;

/// A source file, or one that only coverage or a ranking names.
pub(crate) struct ProgramFile {
    pub(crate) path: String,
    pub(crate) parsed: Option<Arc<Parsed>>,
    pub(crate) is_test: bool,
    /// Whether any of its lines can be suspects under the case's options. [`Program::is_ranked`] tells which.
    pub(crate) is_ranked: bool,
    ranks_test_items: bool,
}

impl ProgramFile {
    pub(crate) fn source(&self) -> Option<&Source> {
        self.parsed.as_ref().map(|parsed| &parsed.source)
    }

    /// Whether all or part of it is test code.
    pub(crate) fn has_test_code(&self) -> bool {
        self.is_test || self.source().is_some_and(|source| !source.outline().test_items.is_empty())
    }
}

/// The files of a case, sorted by path.
pub(crate) struct Program(Vec<ProgramFile>);

impl Program {
    pub(super) fn new<'a>(
        sources: &BTreeMap<String, &Arc<Parsed>>,
        named_paths: impl Iterator<Item = &'a str>,
        tests: impl Iterator<Item = &'a TestResult>,
        include_test_code: bool,
    ) -> Self {
        let mut paths: BTreeSet<&str> = named_paths.collect();
        paths.extend(sources.keys().map(String::as_str));
        let listing: Vec<_> =
            paths.iter().map(|&path| (path, sources.get(path).map(|parsed| &parsed.source))).collect();
        let files = paths.iter().zip(test_code::classify(&listing, tests)).map(|(&path, is_test)| ProgramFile {
            path: path.to_owned(),
            parsed: sources.get(path).map(|&parsed| parsed.clone()),
            is_test,
            is_ranked: include_test_code || !is_test,
            ranks_test_items: include_test_code,
        });
        Self(files.collect())
    }

    pub(super) fn describe(&self, review: &mut Review) {
        let mut by_language: BTreeMap<&str, (usize, u64)> = BTreeMap::new();
        for source in self.0.iter().filter_map(ProgramFile::source) {
            let (n_files, n_lines) = by_language.entry(source.language().name).or_default();
            *n_files += 1;
            *n_lines += u64::from(source.n_lines());
        }
        for (language, (n_files, n_lines)) in by_language {
            review.found(Role::Source, format!("{language}: {}, {} lines", count(n_files, "file"), number(n_lines)));
        }
        let has_errors =
            |file: &&ProgramFile| file.is_ranked && file.source().is_some_and(|it| it.outline().has_errors);
        if let [first, others @ ..] = &self.0.iter().filter(has_errors).map(|file| &file.path).collect::<Vec<_>>()[..] {
            let also = if others.is_empty() { String::new() } else { format!(" So it is with {}.", some_of(others)) };
            let cause = format!("Some syntax was not understood, and the file is ranked as far as it was.{also}");
            review.flag(Role::Source, first, Diagnostic::note(cause, "If the file compiles, there is nothing to do."));
        }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (FileId, &ProgramFile)> {
        (0..).map(FileId).zip(&self.0)
    }

    pub(crate) fn file(&self, id: FileId) -> &ProgramFile {
        &self.0[id.idx()]
    }

    /// Whether a line can be a suspect. Unless the options say so test code cannot, be it a file or a part of one.
    pub(crate) fn is_ranked(&self, location: Location) -> bool {
        let file = self.file(location.file);
        file.is_ranked && (file.ranks_test_items || !file.source().is_some_and(|it| it.is_test_item(location.line)))
    }

    pub(crate) fn id_of(&self, path: &str) -> Option<FileId> {
        self.0.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|idx| FileId(idx as u32))
    }

    pub(crate) fn location_of(&self, place: &Place) -> Option<Location> {
        Some(Location { file: self.id_of(&place.path)?, line: place.line })
    }

    /// The unit that a line belongs to, named by its first line. Line 0 names a file, or what is outside its functions.
    pub(crate) fn unit_of(&self, location: Location, level: Level) -> Location {
        let function_start = |source: &Source| Some(source.line_of(source.function_at(location.line)?.span.start));
        let line = match level {
            Level::Line => location.line,
            Level::Method => self.file(location.file).source().and_then(function_start).unwrap_or(0),
            Level::File => 0,
        };
        Location { line, ..location }
    }

    pub(crate) fn place_of(&self, location: Location) -> Place {
        Place { path: self.file(location.file).path.clone(), line: location.line }
    }
}
