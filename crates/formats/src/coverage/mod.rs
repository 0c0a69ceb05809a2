//! Which test ran which line, whatever the tool. One file a format.

pub mod cobertura;
pub mod coveragepy;
pub mod gcov;
pub mod go_profile;
pub mod istanbul;
pub mod jacoco;
pub mod lcov;
pub mod plain_matrix;
mod recorder;
pub mod tcm;

use std::sync::Arc;

use faultlens_core::Diagnostic;
use faultlens_spectrum::Matrix;
use foldhash::{HashMap, HashSet};

pub(crate) use self::recorder::Recorder;
pub use self::recorder::check_size;
use crate::{Outcome, Run, Site, TestResult};

/// Neighbouring columns that are lines of one file or class.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Stretch {
    /// The path or class, as in [`Site::unit`].
    pub unit: Arc<str>,
    /// The line of each column.
    pub lines: Box<[u32]>,
}

/// The coverage in one file, or in several that have been combined.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// A row for each test.
    pub matrix: Arc<Matrix>,
    /// The matrix's columns, in order.
    pub stretches: Vec<Arc<Stretch>>,
    /// The test of each row. A file that names no test has one row, with an empty name.
    pub tests: Vec<String>,
    /// The outcome of each row, in the formats that have them. Otherwise it is empty.
    pub outcomes: Vec<Outcome>,
    /// The name, without extension, that a tool which writes one file for each source file gives this one.
    pub source_name: Option<String>,
}

/// Lets a thousand per-test files share one list of the lines that they all name.
#[derive(Default)]
pub struct SharedLines(HashSet<Arc<Stretch>>);

impl Coverage {
    /// Whether it says nothing of the test or tests that ran.
    pub fn is_unnamed(&self) -> bool {
        self.tests == [""]
    }

    /// How many lines it has a record of.
    pub fn n_lines(&self) -> usize {
        self.matrix.n_columns()
    }

    /// One of the files or classes that it has lines of.
    pub fn first_unit(&self) -> Option<&str> {
        self.stretches.first().map(|stretch| &*stretch.unit)
    }

    /// The run in which each row's test ended as `outcome_of` says.
    pub fn judged(&self, outcome_of: impl Fn(usize) -> Outcome) -> Run {
        let test = |(row, name): (usize, &String)| {
            (TestResult { name: name.clone(), outcome: outcome_of(row), message: String::new() }, Some(row))
        };
        let tests = self.tests.iter().enumerate().map(test).collect();
        Run { matrix: self.matrix.clone(), columns: self.columns(), tests }
    }

    /// The line of each column.
    pub fn columns(&self) -> Arc<[Site]> {
        let sites =
            self.stretches.iter().flat_map(|it| it.lines.iter().map(|&line| Site { unit: it.unit.clone(), line }));
        sites.collect()
    }

    /// Gives up its own lists of lines for equal ones that are already held.
    pub fn share_lines(&mut self, shared: &mut SharedLines) {
        for stretch in &mut self.stretches {
            match shared.0.get(stretch) {
                Some(held) => *stretch = held.clone(),
                None => drop(shared.0.insert(stretch.clone())),
            }
        }
    }

    /// Joins files, each with a name for each of its rows. Rows of one name are one test.
    pub fn combine<'a>(parts: impl IntoIterator<Item = (&'a Self, Vec<String>)>) -> Result<Self, Diagnostic> {
        let (mut recorder, mut columns) = (Recorder::default(), Vec::new());
        let mut columns_of: HashMap<*const Stretch, Vec<usize>> = HashMap::default();
        for (part, names) in parts {
            columns.clear();
            for stretch in &part.stretches {
                let known = columns_of.entry(Arc::as_ptr(stretch)).or_default();
                if known.is_empty() {
                    let unit = recorder.unit(&stretch.unit);
                    *known = stretch.lines.iter().map(|&line| recorder.column(unit, line)).collect::<Result<_, _>>()?;
                }
                columns.extend_from_slice(known);
            }
            let rows = names.iter().map(String::as_str).zip(part.matrix.rows());
            for (name, bits) in rows.chain(Some(("", part.matrix.at_import())).filter(|it| !it.1.is_clear())) {
                let row = recorder.row(name)?;
                bits.ones().for_each(|column| recorder.hit(row, columns[column]));
            }
        }
        Ok(recorder.finish())
    }

    /// Whether the tests can be put in an order in which each ran all that the one before did, and mostly more.
    /// That is the mark of counters that were not reset between tests.
    pub fn is_nested(&self) -> bool {
        let mut rows: Vec<_> = self.matrix.rows().iter().collect();
        rows.sort_by_cached_key(|row| row.count_ones(..));
        rows.windows(2).all(|it| it[0].is_subset(it[1])) && rows.windows(2).filter(|it| it[0] != it[1]).count() >= 4
    }
}

/// A path that a tool gave as seen from `folder`, unless it is absolute.
fn below(folder: Option<&str>, path: &str) -> String {
    let is_absolute = faultlens_core::paths::is_rooted(path);
    folder.filter(|it| !it.is_empty() && !is_absolute).map_or_else(|| path.to_owned(), |it| format!("{it}/{path}"))
}
