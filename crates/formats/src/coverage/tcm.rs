//! The test coverage matrix of research tools such as FLITSR. `#tests` lists names with outcomes, `#uuts` the
//! elements, and `#matrix` has a row a test, of `element count` pairs.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, count};

use super::{Coverage, Recorder};
use crate::text::filled_lines;
use crate::{LineReader, Outcome, Reading, Site};

const REMAKE: &str = "Write the file again, with the sections `#tests`, `#uuts` and `#matrix` in that order.";

/// The file of elements that are only a line's number, such as `l12`.
const NO_FILE: &str = "./program";

pub(crate) fn is_tcm(head: &str) -> bool {
    let mut lines = filled_lines(head).map(|it| it.1);
    lines.next() == Some("#tests") && lines.next().is_some_and(|line| parse_test(line).is_some())
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Other,
    Tests,
    Elements,
    Matrix,
}

/// Reads the file.
#[derive(Default)]
pub struct Reader {
    recorder: Recorder,
    section: Section,
    outcomes: Vec<Outcome>,
    /// The column of each element.
    columns: Vec<usize>,
    n_rows: usize,
    /// Blank rows since the last that had pairs. Each is a test that ran nothing, unless the file ends first.
    n_blank_rows: usize,
    n_faults: usize,
}

impl LineReader for Reader {
    type Output = Coverage;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let line = String::from_utf8_lossy(line.trim_ascii());
        let damaged = |what: &str| Diagnostic::error(format!("`{}` {what}.", clip(&line, 80)), REMAKE);
        match (&*line, self.section) {
            ("#tests", _) => self.section = Section::Tests,
            ("#uuts", _) => self.section = Section::Elements,
            ("#matrix", _) => self.section = Section::Matrix,
            (heading, _) if heading.strip_prefix('#').is_some_and(|it| it.chars().all(char::is_alphabetic)) => {
                self.section = Section::Other;
            }
            (_, Section::Other) => {}
            (_, Section::Tests) => {
                let (name, outcome) = parse_test(&line).ok_or_else(|| damaged("has no PASSED, FAILED or ERROR"))?;
                self.recorder.new_row(name)?;
                self.outcomes.push(outcome);
            }
            (_, Section::Elements) => {
                let (name, faults) = line.split_once(" | ").unwrap_or((&line, ""));
                let site =
                    Site::parse(name).or_else(|| Site::new(NO_FILE.into(), name.trim_start_matches(['l', 'L', 's'])));
                let site = site.ok_or_else(|| damaged("does not name a file or class and a line"))?;
                let unit = self.recorder.unit(&site.unit);
                self.columns.push(self.recorder.column(unit, site.line)?);
                self.n_faults += usize::from(!faults.is_empty());
            }
            (_, Section::Matrix) => {
                let row = self.n_rows + std::mem::take(&mut self.n_blank_rows);
                if row >= self.outcomes.len() {
                    return Err(damaged(&format!("is a row too many for {}", count(self.outcomes.len(), "test"))));
                }
                let mut numbers = line.split_ascii_whitespace().map(|number| number.parse::<u64>().ok());
                while let Some(element) = numbers.next() {
                    let column = element.and_then(|idx| self.columns.get(usize::try_from(idx).ok()?));
                    let pair = column.zip(numbers.next().flatten());
                    let (&column, n_runs) = pair.ok_or_else(|| damaged("is not pairs of an element and a count"))?;
                    if n_runs > 0 {
                        self.recorder.hit(row, column);
                    }
                }
                self.n_rows = row + 1;
            }
        }
        Ok(())
    }

    fn read_blank_line(&mut self) {
        self.n_blank_rows += usize::from(self.section == Section::Matrix);
    }

    fn finish(self) -> Reading<Coverage> {
        if self.n_rows + self.n_blank_rows < self.outcomes.len() {
            let (n_rows, n_tests) = (count(self.n_rows, "row"), count(self.outcomes.len(), "test"));
            return Err(Diagnostic::error(
                format!("The matrix has {n_rows} for {n_tests}: the file is cut short."),
                REMAKE,
            ));
        }
        let marks = (self.n_faults > 0).then(|| {
            let cause = format!("Its marks on {} are not read.", count(self.n_faults, "faulty element"));
            Diagnostic::note(cause, "List known faults in `truth.csv`.")
        });
        Ok((Coverage { outcomes: self.outcomes, ..self.recorder.finish() }, Vec::from_iter(marks)))
    }
}

/// The name may hold spaces, and an exception's name may follow the outcome.
fn parse_test(line: &str) -> Option<(&str, Outcome)> {
    line.rmatch_indices([' ', '\t']).find_map(|(at, _)| {
        let word = line[at + 1..].split([' ', '\t']).next()?;
        let outcome = ["PASSED", "FAILED", "ERROR", "SKIPPED"].contains(&word).then(|| Outcome::parse(word))??;
        Some((line[..at].trim_end(), outcome))
    })
}
