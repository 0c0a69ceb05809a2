//! Coverage, carried from the lines that ran to those around them. Missing code runs in no test, nor does the branch
//! that should have been taken, and a table that is built at import belongs to no test at all.

use std::collections::BTreeSet;

use faultlens_core::{Detail, Entry, Evidence, FileId, Location, paths};
use foldhash::{HashMap, HashSet};

use super::Witness;
use crate::Signal;
use crate::clues::{Clues, File};
use crate::field::{Field, decay};
use crate::pool::{Pool, Unit};
use crate::score::Table;
use crate::shape::{Form, Usage};

/// The functions of this many suspects are candidates. The blend lists the other suspects after all candidates.
const N_SUSPECTS_NAMED: usize = 2500;
/// The rank, and the factor below the best score, at which each of those counts for nothing.
const LAST_RANK: f32 = 20_000.0;
const LAST_FACTOR: f32 = 150.0;
/// More failing tests than this add no more trust.
const N_AGREEING: usize = 8;
/// Where the failing tests ran no more lines than this, to be among the first of them says little.
const FEW_LINES: f32 = 30.0;
/// A definition gets this share of its reader's suspicion, since the passing tests rely on it too.
const IMPORT_SHARE: f32 = 0.7;

pub(super) struct Nearby {
    top_score: f64,
    /// The statements that run only at import and define a name that a suspect reads.
    imports: HashMap<Location, Import>,
}

struct Import {
    name: String,
    reader: Location,
    suspicion: f32,
}

impl Nearby {
    pub(super) fn new(clues: &Clues<'_>) -> Option<Self> {
        let coverage = clues.coverage.as_ref()?;
        let mut witness = Self { top_score: coverage.ranking.suspects().first()?.score, imports: HashMap::default() };
        let at_import = (coverage.at_import)();
        if at_import.is_empty() {
            return Some(witness);
        }
        let mut readers: HashMap<&str, &Entry> = HashMap::default();
        for entry in named(clues) {
            for (name, _) in
                clues.file(entry.location.file).names(entry.location.line).filter(|it| it.1 != Usage::Write)
            {
                readers.entry(name).or_insert(entry);
            }
        }
        for &at in at_import.iter().filter(|&&at| (clues.is_ranked)(at) && suspect(clues, at).is_none()) {
            let file = clues.file(at.file);
            let line = file.line(at.line);
            let defined = file.names(at.line).next().filter(|it| it.1 == Usage::Write);
            if let Some((name, _)) = defined.filter(|_| line.head == at.line && line.function.is_none())
                && let Some(reader) = readers.get(name)
            {
                // The lines of a long table share what the table gets.
                let suspicion = IMPORT_SHARE * witness.suspicion(reader)
                    / (1.0 + libm::log10f(n_lines_of(file, at.line) as f32) / 4.0);
                witness.imports.insert(at, Import { name: name.to_owned(), reader: reader.location, suspicion });
            }
        }
        Some(witness)
    }

    /// From 0 to 1: the mean of the score against the best, the logarithm of that, and the logarithm of the rank.
    /// Scores alone mislead where thousands tie, and ranks alone where the scores hardly differ.
    fn suspicion(&self, entry: &Entry) -> f32 {
        let share =
            if entry.score < self.top_score { (entry.score / self.top_score).clamp(0.0, 1.0) as f32 } else { 1.0 };
        let rank = (entry.rank.first as f32 + entry.rank.last as f32) / 2.0;
        let falling = |value, last| (1.0 - libm::logf(value) / libm::logf(last)).max(0.0);
        (share + falling(1.0 / share, LAST_FACTOR) + falling(rank, LAST_RANK)) / 3.0
    }

    fn import_at(&self, clues: &Clues<'_>, at: Location) -> Option<&Import> {
        self.imports.get(&Location { line: clues.file(at.file).line(at.line).head, ..at })
    }
}

fn named<'a>(clues: &Clues<'a>) -> impl Iterator<Item = &'a Entry> {
    clues.coverage.iter().flat_map(|it| it.ranking.suspects()).take(N_SUSPECTS_NAMED)
}

fn suspect<'a>(clues: &Clues<'a>, at: Location) -> Option<&'a Entry> {
    let ranking = clues.coverage.as_ref()?.ranking;
    ranking.suspects().get(ranking.position(at)?)
}

fn n_lines_of(file: File<'_>, head: u32) -> usize {
    let rest = (head + 1..=file.n_lines()).map(|line| file.line(line));
    1 + rest.take_while(|line| line.head == head || matches!(line.form, Form::Inert | Form::Bare)).count()
}

impl Witness for Nearby {
    fn evidence(&self) -> Evidence {
        Evidence::Tests
    }

    fn name_files(&self, clues: &Clues<'_>, files: &mut BTreeSet<FileId>) {
        files.extend(named(clues).map(|entry| entry.location.file).chain(self.imports.keys().map(|at| at.file)));
    }

    fn name_units(&mut self, clues: &Clues<'_>, _: &Pool<'_>, units: &mut BTreeSet<Unit>) {
        units.extend(
            named(clues).map(|it| it.location).chain(self.imports.keys().copied()).map(|at| Unit::of(clues, at)),
        );
    }

    fn testify(&mut self, clues: &Clues<'_>, field: &Field<'_>, table: &mut Table) {
        let own = field.each(|row| match suspect(clues, row.at) {
            Some(entry) => self.suspicion(entry),
            None => self.import_at(clues, row.at).map_or(0.0, |import| import.suspicion),
        });
        // Tools differ in which line of a statement they record.
        let statement = field.best_by(&own, |row| (row.at.file, row.line.head));
        let [close, far] = [field.spread(&statement, |n| f32::from(n <= 3)), field.spread(&statement, decay(14.0))];
        let function = field.best_by(&own, |row| row.member);
        let file = field.best_by(&own, |row| row.at.file);
        let agreement = libm::logf(clues.failures.len().clamp(1, N_AGREEING) as f32) / 2.0;
        let n_ran = own.iter().filter(|&&suspicion| suspicion > 0.0).count();
        let contrast = libm::logf((n_ran as f32 / FEW_LINES).max(1.0)) / 8.0;
        let near = |idx: usize| (close[idx] + far[idx]) / 2.0;
        let overall = |idx: usize| statement[idx] + near(idx) + function[idx];
        table.set(Signal::Ran, |idx| f32::from(own[idx] > 0.0));
        table.set(Signal::Suspicion, |idx| statement[idx]);
        table.set(Signal::Neighbours, near);
        table.set(Signal::FunctionSuspicion, |idx| function[idx]);
        table.set(Signal::FileSuspicion, |idx| file[idx]);
        table.set(Signal::Agreement, |idx| agreement * overall(idx));
        table.set(Signal::Contrast, |idx| contrast * overall(idx));
        table.set(Signal::Guard, |idx| {
            let row = field.rows[idx];
            row.line.guard.and_then(|line| field.idx_of(Location { line, ..row.at })).map_or(0.0, |idx| statement[idx])
        });

        let outside = field.rows.iter().filter(|row| row.line.function.is_none());
        let written =
            outside.flat_map(|row| row.names().filter(|it| it.1 == Usage::Write).map(|it| (row.at.file, it.0)));
        let written: HashSet<_> = written.collect();
        let mut readers: HashMap<(FileId, &str), f32> = HashMap::default();
        for (row, &suspicion) in field.rows.iter().zip(&own).filter(|it| *it.1 > 0.0) {
            let read = row.names().filter(|it| it.1 == Usage::Read).map(|it| (row.at.file, it.0));
            for key in read.filter(|key| written.contains(key)) {
                let best = readers.entry(key).or_default();
                *best = best.max(suspicion);
            }
        }
        table.set(Signal::Defines, |idx| {
            let row = field.rows[idx];
            // What runs at import has its readers' suspicion already.
            let is_outside = row.line.function.is_none() && self.import_at(clues, row.at).is_none();
            let written = row.names().filter(|it| is_outside && it.1 == Usage::Write);
            written.filter_map(|it| readers.get(&(row.at.file, it.0))).copied().fold(0.0, f32::max)
        });
    }

    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>) {
        if suspect(clues, at).is_some() {
            return Default::default();
        }
        if let Some(Import { name, reader, .. }) = self.import_at(clues, at) {
            let reader = format!("{}:{}", paths::file_name(clues.file(reader.file).path), reader.line);
            return (vec![format!("It runs only at import, and defines “{name}”, which {reader} uses.")], Vec::new());
        }
        let lines = (1..=10).flat_map(|distance| [at.line.saturating_sub(distance), at.line.saturating_add(distance)]);
        let mut near =
            lines.map(|line| Location { line, ..at }).filter(|&it| Unit::of(clues, it) == Unit::of(clues, at));
        let sentence = |it: &Entry| format!("It is near line {}, which the tests rank {}.", it.location.line, it.rank);
        (Vec::from_iter(near.find_map(|it| suspect(clues, it)).map(sentence)), Vec::new())
    }
}
