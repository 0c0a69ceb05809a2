//! LCOV 1 and 2. `TN:` names the test of the records that follow, `SF:` their file, and `DA:` a line and its count.
//! Functions and branches are not read.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, count};

use super::recorder::Unit;
use super::{Coverage, Recorder};
use crate::text::filled_lines;
use crate::{LineReader, Reading};

const REMAKE: &str = "Write the coverage again, and let the tool finish.";

/// What to do about counters that add up from test to test.
pub const RESET: &str = "Reset the counters before each test: delete the .gcda files, or run `lcov --zerocounters`.";

pub(crate) fn is_lcov(head: &str) -> bool {
    let mut lines = filled_lines(head).map(|it| it.1).filter(|line| !line.starts_with('#'));
    match (lines.next(), lines.next()) {
        (Some(first), Some(second)) if first.starts_with("TN:") => {
            second.starts_with("SF:") || second.starts_with("TN:")
        }
        (first, _) => first.is_some_and(|line| line.starts_with("SF:") || line.starts_with("TN:")),
    }
}

/// Reads a tracefile.
#[derive(Default)]
pub struct Reader {
    recorder: Recorder,
    row: Option<usize>,
    unit: Option<Unit>,
    n_negative: usize,
    growth: Growth,
}

impl LineReader for Reader {
    type Output = Coverage;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let line = String::from_utf8_lossy(line.trim_ascii());
        let damaged = |what: &str| Diagnostic::error(format!("`{}` {what}.", clip(&line, 80)), REMAKE);
        match line.split_once(':').unwrap_or((&line, "")) {
            ("DA", fields) => {
                let (row, unit) = self.row.zip(self.unit).ok_or_else(|| damaged("has no `SF:` before it"))?;
                let (number, n_runs) = parse_line(fields).ok_or_else(|| damaged("is not a line and a count"))?;
                self.n_negative += usize::from(n_runs < 0.0);
                if let Ok(number @ 1..) = u32::try_from(number) {
                    let column = self.recorder.column(unit, number)?;
                    self.growth.see(column, n_runs);
                    if n_runs != 0.0 {
                        self.recorder.hit(row, column);
                    }
                }
            }
            ("TN" | "SF", _) if self.unit.is_some() => {
                return Err(damaged("starts a record before the last has ended"));
            }
            ("TN", test) => {
                let row = self.recorder.row(test.trim())?;
                self.growth.n_tests += usize::from(self.row.replace(row) != Some(row));
            }
            ("SF" | "KF", path) => {
                self.row = Some(self.row.map_or_else(|| self.recorder.row(""), Ok)?);
                self.unit = Some(self.recorder.file(path.trim()));
                self.growth.is_at_entry = true;
            }
            ("end_of_record", _) => self.unit = None,
            (tag, _) if tag.starts_with('#') || tag.bytes().all(|byte| byte.is_ascii_uppercase()) => {}
            _ => return Err(damaged("is not a line of LCOV")),
        }
        Ok(())
    }

    fn finish(self) -> Reading<Coverage> {
        if self.unit.is_some() {
            return Err(Diagnostic::error("The last record has no `end_of_record`: the file is cut short.", REMAKE));
        }
        let coverage = self.recorder.finish();
        if self.growth.is_cumulative() && coverage.is_nested_in_order() {
            let cause = "The coverage has no per-test data: the counts only grow from test to test, so each test \
                         includes all before it.";
            return Err(Diagnostic::error(cause, RESET));
        }
        let negative = (self.n_negative > 0).then(|| {
            let cause =
                format!("A negative count is taken to mean that the line ran, in {}.", count(self.n_negative, "place"));
            Diagnostic::data_lost(cause, "If the program has threads, compile it with `-fprofile-update=atomic`.")
        });
        Ok((coverage, Vec::from_iter(negative)))
    }
}

/// `line,count`, and perhaps a checksum. Large counts come as `1e+20`.
fn parse_line(fields: &str) -> Option<(i64, f64)> {
    let mut fields = fields.split(',').map(str::trim);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok().filter(|it: &f64| !it.is_nan())?))
}

/// Watches for counters that were never reset.
#[derive(Default)]
struct Growth {
    /// Each column's latest count.
    counts: Vec<f64>,
    n_tests: usize,
    has_fallen: bool,
    /// Whether no line of the current record has run yet.
    is_at_entry: bool,
    /// How often the first line that ran in a file has run more often than before. Tests that only go round a loop
    /// more and more times do not do that.
    n_entries_risen: usize,
}

impl Growth {
    fn see(&mut self, column: usize, n_runs: f64) {
        if !self.has_fallen {
            self.counts.resize(self.counts.len().max(column + 1), 0.0);
            let before = std::mem::replace(&mut self.counts[column], n_runs);
            self.has_fallen = n_runs < before;
            self.n_entries_risen += usize::from(self.is_at_entry && before > 0.0 && n_runs > before);
            self.is_at_entry &= n_runs == 0.0;
        }
    }

    fn is_cumulative(&self) -> bool {
        !self.has_fallen && self.n_tests >= 4 && 2 * self.n_entries_risen >= self.n_tests
    }
}

impl Coverage {
    fn is_nested_in_order(&self) -> bool {
        self.tests.len() > 1 && self.matrix.rows().windows(2).all(|pair| pair[0].is_subset(&pair[1]))
    }
}
