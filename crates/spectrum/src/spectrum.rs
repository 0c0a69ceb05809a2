//! The four counts of each line.

use std::collections::BTreeSet;
use std::sync::Arc;

use faultlens_core::{Counts, Location, Ranking};
use foldhash::HashMap;

use crate::matrix::n_with_any;
use crate::{Formula, Matrix};

/// A test that counts.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its name.
    pub name: String,
    /// Its verdict.
    pub has_failed: bool,
    /// Its row of the matrix. A test that ran no measured line may have none, and still counts.
    pub row: Option<usize>,
}

/// Recorded lines with their counts.
#[derive(Debug)]
pub struct Spectrum {
    matrix: Arc<Matrix>,
    tests: Vec<Test>,
    /// Each line with a column that stands for it, sorted. A line can have several, such as one a constructor.
    columns: Vec<(Location, usize)>,
    lines: Vec<(Location, Counts)>,
    /// The distinct counts, and each line with the index of its own. A formula then scores and sorts only those.
    classes: Vec<Counts>,
    class_of: Vec<(Location, u32)>,
    /// Each line, with the index of a failing test, that the test ran though the matrix does not say so.
    inferred: BTreeSet<(Location, usize)>,
}

impl Spectrum {
    /// Counts the lines that `columns` name, one location a column; a column without one is left out.
    /// Rows that no test claims are left out too. No two tests may claim one row.
    pub fn new(matrix: Arc<Matrix>, columns: impl IntoIterator<Item = Option<Location>>, tests: Vec<Test>) -> Self {
        let mut columns: Vec<_> = columns.into_iter().zip(0..).filter_map(|(at, idx)| Some((at?, idx))).collect();
        // Each file's columns are mostly in order, which this sort makes use of.
        columns.sort_by_key(|column| column.0);
        let (lines, classes, class_of, inferred) = Default::default();
        let mut spectrum = Self { matrix, tests, columns, lines, classes, class_of, inferred };
        spectrum.lines = spectrum.count();
        spectrum.classify();
        spectrum
    }

    /// Takes lines that failing tests, given by their indices, are known to have reached. A recorded line that the
    /// matrix does not have for its test counts as run from now on.
    pub fn infer(&mut self, reached: impl IntoIterator<Item = (Location, usize)>) {
        for (location, test) in reached {
            let Ok(idx) = self.lines.binary_search_by_key(&location, |line| line.0) else { continue };
            let is_news = self.tests[test].has_failed && !self.has_run(&self.tests[test], self.columns_of(location));
            if is_news && self.inferred.insert((location, test)) {
                self.lines[idx].1.n_failed_covering += 1;
                self.lines[idx].1.n_failed_missing -= 1;
            }
        }
        if !self.inferred.is_empty() {
            self.classify();
        }
    }

    /// The tests that ran a line only by [`Self::infer`].
    pub fn tests_inferred(&self, location: Location) -> impl Iterator<Item = &Test> {
        self.inferred.range((location, 0)..=(location, usize::MAX)).map(|it| &self.tests[it.1])
    }

    /// How many times a line has been added to a test's coverage.
    pub fn n_inferred(&self) -> usize {
        self.inferred.len()
    }

    fn classify(&mut self) {
        let (mut known, mut classes) = (HashMap::default(), Vec::new());
        let classify = |&(location, counts): &(Location, Counts)| {
            let class = known.entry((counts.n_failed_covering, counts.n_passed_covering)).or_insert_with(|| {
                classes.push(counts);
                classes.len() as u32 - 1
            });
            (location, *class)
        };
        self.class_of = self.lines.iter().map(classify).collect();
        self.classes = classes;
    }

    fn count(&self) -> Vec<(Location, Counts)> {
        let mut verdicts = vec![None; self.matrix.rows().len()];
        for test in &self.tests {
            if let Some(row) = test.row {
                verdicts[row] = Some(test.has_failed);
            }
        }
        let rows_with = |verdict| -> Vec<_> {
            self.matrix.rows().iter().zip(&verdicts).filter(|it| *it.1 == verdict).map(|it| it.0).collect()
        };
        let [failing, uncounted] = [Some(true), None].map(rows_with).map(|rows| (self.matrix.tally(&rows), rows));
        let n_failed = self.tests.iter().filter(|test| test.has_failed).count() as u32;
        let n_passed = self.tests.len() as u32 - n_failed;
        let mut indices = Vec::new();
        let lines = self.columns.chunk_by(|a, b| a.0 == b.0).map(|columns| {
            indices.clear();
            indices.extend(columns.iter().map(|column| column.1));
            let [ef, n_uncounted] = [&failing, &uncounted].map(|(tally, rows)| match indices[..] {
                [column] => tally[column],
                _ => n_with_any(rows.iter().copied(), &indices),
            });
            let ep = self.matrix.total(&indices) - ef - n_uncounted;
            let counts = Counts {
                n_failed_covering: ef,
                n_passed_covering: ep,
                n_failed_missing: n_failed - ef,
                n_passed_missing: n_passed - ep,
            };
            (columns[0].0, counts)
        });
        lines.collect()
    }

    fn has_run(&self, test: &Test, columns: &[(Location, usize)]) -> bool {
        test.row.is_some_and(|row| columns.iter().any(|&(_, column)| self.matrix.rows()[row].contains(column)))
    }

    /// The recorded lines, in order.
    pub fn lines(&self) -> &[(Location, Counts)] {
        &self.lines
    }

    /// A line's counts, if it was recorded.
    pub fn counts(&self, location: Location) -> Option<Counts> {
        self.lines.binary_search_by_key(&location, |line| line.0).ok().map(|idx| self.lines[idx].1)
    }

    /// The tests that ran a line.
    pub fn tests_running(&self, location: Location) -> impl Iterator<Item = &Test> {
        let columns = self.columns_of(location);
        self.tests_inferred(location).chain(self.tests.iter().filter(move |test| self.has_run(test, columns)))
    }

    /// The lines that ran outside every test, and in no failing one. The formulas cannot see what they did to a test.
    pub fn lines_at_import(&self) -> impl Iterator<Item = Location> {
        let lines = self.lines.iter().filter(|(_, counts)| counts.n_failed_covering == 0).map(|line| line.0);
        lines.filter(|&line| self.columns_of(line).iter().any(|&(_, column)| self.matrix.at_import().contains(column)))
    }

    fn columns_of(&self, location: Location) -> &[(Location, usize)] {
        let start = self.columns.partition_point(|column| column.0 < location);
        let end = self.columns.partition_point(|column| column.0 <= location);
        &self.columns[start..end]
    }

    /// Scores every recorded line. Tied lines stand in order of path and line.
    pub fn rank(&self, formula: Formula) -> Ranking {
        Ranking::from_classes(&self.class_of, &self.classes.iter().map(|&it| formula.score(it)).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use faultlens_core::FileId;
    use fixedbitset::FixedBitSet;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn counts_equal_a_plain_tally(
            lines in prop::collection::vec(prop::option::of(1u32..50), 70),
            rows in prop::collection::vec((prop::collection::vec(any::<bool>(), 70), any::<Option<bool>>()), 0..12),
        ) {
            let mut matrix = Matrix::new(70);
            let mut tests = vec![Test { name: String::new(), has_failed: false, row: None }];
            for (row, (bits, verdict)) in rows.iter().enumerate() {
                let mut set = FixedBitSet::with_capacity(70);
                set.extend((0..70).filter(|&column| bits[column]));
                matrix.push(set);
                tests.extend(verdict.map(|has_failed| Test { name: String::new(), has_failed, row: Some(row) }));
            }
            let columns = lines.iter().map(|line| line.map(|line| Location { file: FileId(0), line }));
            let spectrum = Spectrum::new(Arc::new(matrix), columns, tests);

            for &line in lines.iter().flatten() {
                let tally = |has_failed, has_run| {
                    let ran = |bits: &[bool]| (0..70).any(|column| bits[column] && lines[column] == Some(line));
                    rows.iter().filter(|(bits, verdict)| *verdict == Some(has_failed) && ran(bits) == has_run).count() as u32
                };
                let expected = Counts {
                    n_failed_covering: tally(true, true),
                    n_passed_covering: tally(false, true),
                    n_failed_missing: tally(true, false),
                    n_passed_missing: tally(false, false) + 1,
                };
                prop_assert_eq!(spectrum.counts(Location { file: FileId(0), line }), Some(expected));
            }
        }
    }
}
