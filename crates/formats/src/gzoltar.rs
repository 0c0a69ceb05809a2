//! GZoltar's text report, which is two or three files in one folder.
//!
//! | | 1.7 | Older |
//! |---|---|---|
//! | A row a test: `0` or `1` for each element, then `+` or `-` | `matrix.txt` | `matrix` |
//! | A line for each element | `spectra.csv` | `spectra`, without a header, at times with `,score` |
//! | A line for each test | `tests.csv` | none: its `tests` lists classes, not rows |

use std::sync::Arc;

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, count};
use faultlens_spectrum::Matrix;
use fixedbitset::{Block, FixedBitSet};

use crate::coverage::check_size;
use crate::table::Table;
use crate::text::filled_lines;
use crate::{LineReader, Outcome, Reading, Run, Site, TestResult};

pub(crate) const REMAKE: &str = "Write the report again with GZoltar's `faultLocalizationReport --granularity line`.";

/// The matrix file: coverage, and each row's verdict.
#[derive(Debug)]
pub struct Rows {
    /// A row for each test.
    pub matrix: Arc<Matrix>,
    /// The outcome of each row.
    pub outcomes: Vec<Outcome>,
}

/// Reads a matrix.
pub struct MatrixReader {
    matrix: Option<Matrix>,
    outcomes: Vec<Outcome>,
    file_size: u64,
}

impl MatrixReader {
    /// With the size of the file, or any less, a matrix that is too large is refused at its first row.
    pub fn new(file_size: u64) -> Self {
        Self { matrix: None, outcomes: Vec::new(), file_size }
    }
}

impl LineReader for MatrixReader {
    type Output = Rows;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let damaged = |cause: String| Diagnostic::error(cause, REMAKE);
        let (outcome, cells) = match line.trim_ascii().split_last() {
            Some((b'+', cells)) => (Outcome::Passed, cells),
            Some((b'-', cells)) => (Outcome::Failed, cells),
            _ => return Err(damaged("The row does not end in `+` or `-`: the file is cut short.".to_owned())),
        };
        let count_cells = || cells.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
        let matrix = self.matrix.get_or_insert_with(|| Matrix::new(count_cells()));
        let n_rows = (self.outcomes.len() as u64 + 1).max(self.file_size / (line.len() as u64 + 2));
        check_size(n_rows, matrix.n_columns() as u64)?;

        let blocks = cells.as_chunks().0.iter().map_while(read_block);
        let mut n_cells = 0;
        let mut row = FixedBitSet::with_capacity(matrix.n_columns());
        for (slot, block) in row.as_mut_slice()[..matrix.n_columns() / BLOCK_CELLS].iter_mut().zip(blocks) {
            (*slot, n_cells) = (block, n_cells + BLOCK_CELLS);
        }
        for &byte in &cells[2 * n_cells..] {
            match byte {
                b'1' if n_cells < row.len() => row.insert(n_cells),
                b'0' | b'1' => {}
                b' ' | b'\t' => continue,
                _ => return Err(damaged(format!("A cell is `{}`, not 0 or 1.", byte.escape_ascii()))),
            }
            n_cells += 1;
        }
        if n_cells != row.len() {
            return Err(damaged(format!("The row has {}, and the first has {}.", count(n_cells, "cell"), row.len())));
        }
        matrix.push(row);
        self.outcomes.push(outcome);
        Ok(())
    }

    fn finish(self) -> Reading<Rows> {
        Ok((Rows { matrix: Arc::new(self.matrix.unwrap_or_else(|| Matrix::new(0))), outcomes: self.outcomes }, vec![]))
    }
}

const BLOCK_CELLS: usize = Block::BITS as usize;

/// A word of the row's bits, four cells at a time, if its text is just as GZoltar writes it: a digit, then a space.
fn read_block(text: &[u8; 2 * BLOCK_CELLS]) -> Option<Block> {
    const ZEROS: u64 = u64::from_le_bytes(*b"0 0 0 0 ");
    const DIGITS: u64 = 0x0001_0001_0001_0001;
    let (mut block, mut seen) = (0, 0);
    for (idx, &four) in text.as_chunks::<8>().0.iter().enumerate() {
        let ones = u64::from_le_bytes(four) ^ ZEROS;
        seen |= ones;
        // The product brings bits 0, 16, 32 and 48 together at bit 60.
        block |= ((ones.wrapping_mul(1 << 60 | 1 << 45 | 1 << 30 | 1 << 15) >> 60) as Block) << (4 * idx);
    }
    (seen & !DIGITS == 0).then_some(block)
}

pub(crate) fn is_matrix(head: &str, is_whole_file: bool) -> bool {
    let mut lines = filled_lines(head);
    lines.next().is_some_and(|(_, line)| {
        // A wide matrix's first verdict lies beyond the head.
        let cells = line.strip_suffix(['+', '-']).or((!is_whole_file && lines.next().is_none()).then_some(line));
        cells.is_some_and(|cells| !cells.is_empty() && cells.split_ascii_whitespace().all(|it| it == "0" || it == "1"))
    })
}

fn elements(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = filled_lines(text).map(|(number, line)| (number, line.trim_matches(['"', ',', ';', '\t', '`'])));
    let mut lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let is_header =
        |(_, line): &(u64, &str)| ["name", "component"].iter().any(|header| line.eq_ignore_ascii_case(header));
    let n_above = lines.iter().take(faultlens_core::limits::TITLE_ROWS + 1).position(is_header).map_or(0, |at| at + 1);
    lines.split_off(n_above).into_iter()
}

fn parse_element(line: &str) -> Option<Site> {
    Site::parse(line).or_else(|| Site::parse(line.rsplit_once(',')?.0))
}

pub(crate) fn is_spectra(head: &str) -> bool {
    let is_element = |line: &str| line.contains('#') && !line.contains([' ', '/']) && parse_element(line).is_some();
    elements(head).next().is_some_and(|(_, line)| is_element(line))
}

/// Reads the line of each column. One unreadable element spoils the file, as the columns would no longer line up.
pub fn read_spectra(text: &str) -> Result<Arc<[Site]>, Diagnostic> {
    let unreadable = |line| format!("`{}` does not name a class and a line.", clip(line, 80));
    let mut sites: Vec<Site> = Vec::new();
    for (number, line) in elements(text) {
        let site = parse_element(line).ok_or_else(|| Diagnostic::error(unreadable(line), REMAKE).at_line(number))?;
        let unit = sites.last().map(|last| &last.unit).filter(|&unit| *unit == site.unit).cloned();
        sites.push(Site { unit: unit.unwrap_or(site.unit), line: site.line });
    }
    Ok(sites.into())
}

fn tests_table(text: &str) -> Option<Table<'_>> {
    let is_header =
        |table: &Table<'_>| table.header.get(..4).is_some_and(|it| it == ["name", "outcome", "runtime", "stacktrace"]);
    Table::find(text, |table| is_header(table).then_some(())).map(|(table, ())| table)
}

pub(crate) fn is_tests(head: &str) -> bool {
    tests_table(head).is_some()
}

/// Reads `tests.csv`. It only looks like CSV: names and stack traces hold commas and quotes that nothing escapes.
pub fn read_tests(text: &str) -> Result<Vec<TestResult>, Diagnostic> {
    let table = tests_table(text).ok_or_else(|| Diagnostic::error("The header is missing.", REMAKE))?;
    let delimiter = char::from(table.delimiter);
    let read_test = |(number, line): (u64, &str)| {
        let cells: Vec<&str> = line.split(delimiter).collect();
        let join = |cells: &[&str]| cells.join(&delimiter.to_string()).trim().trim_matches('"').to_owned();
        let verdict = (1..cells.len()).find_map(|at| match &*cells[at].trim().trim_matches('"').to_uppercase() {
            "PASS" => Some((at, Outcome::Passed)),
            "FAIL" => Some((at, Outcome::Failed)),
            _ => None,
        });
        let unreadable =
            || Diagnostic::error("The row has no PASS or FAIL.", REMAKE).at_line(table.header_line + number - 1);
        let (at, outcome) = verdict.ok_or_else(unreadable)?;
        let message = join(cells.get(at + 2..).unwrap_or_default()).replace(" at ", "\nat ");
        Ok(TestResult { name: join(&cells[..at]), outcome, message })
    };
    filled_lines(table.body)
        .filter(|(_, line)| line.chars().any(|c| c != delimiter && c != '`'))
        .map(read_test)
        .collect()
}

/// Joins the files of one report. Without names from `tests.csv`, tests are called after their rows.
pub fn join(rows: &Rows, columns: &Arc<[Site]>, tests: Option<&[TestResult]>) -> Reading<Run> {
    if rows.matrix.n_columns() != columns.len() {
        let (n_columns, n_elements) = (count(rows.matrix.n_columns(), "column"), count(columns.len(), "element"));
        let cause = format!("The matrix has {n_columns}, but the spectra file beside it lists {n_elements}.");
        return Err(Diagnostic::error(cause, "Use the matrix and the spectra file of one GZoltar run."));
    }
    let mut problems = Vec::new();
    let agreeing = tests.filter(|tests| tests.iter().map(|test| &test.outcome).eq(&rows.outcomes));
    if let (Some(tests), None) = (tests, agreeing) {
        let (n_rows, n_tests) = (count(rows.outcomes.len(), "row"), count(tests.len(), "test"));
        let cause = format!(
            "The verdicts of the matrix's {n_rows} are not those of the {n_tests} listed beside it, so one of the \
             files is cut short or from another run. The matrix is used, without the tests' names."
        );
        problems.push(Diagnostic::data_lost(cause, "Use the matrix and tests.csv of one GZoltar run."));
    }
    let unnamed = |row: usize| TestResult {
        name: format!("row {}", row + 1),
        outcome: rows.outcomes[row],
        message: String::new(),
    };
    let tests =
        (0..rows.outcomes.len()).map(|row| (agreeing.map_or_else(|| unnamed(row), |it| it[row].clone()), Some(row)));
    Ok((Run { matrix: rows.matrix.clone(), columns: columns.clone(), tests: tests.collect() }, problems))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_matrix(text: &str) -> Result<Rows, Diagnostic> {
        MatrixReader::new(0).read_all(text.as_bytes()).map(|reading| reading.0)
    }

    #[test]
    fn both_layouts_give_the_same_run() {
        for spectra in ["name\na$B#f(int,int):3\na$B#g():5\n", "a.B#3\r\na.B#5", "a.B#3,0.0\na.B#5,0.7\n"] {
            let (run, problems) =
                join(&read_matrix("1 0 +\r\n\r\n1 1 -").unwrap(), &read_spectra(spectra).unwrap(), None).unwrap();
            assert_eq!(*run.columns, [Site { unit: "a.B".into(), line: 3 }, Site { unit: "a.B".into(), line: 5 }]);
            assert_eq!(run.matrix.rows().iter().map(ToString::to_string).collect::<Vec<_>>(), ["10", "11"]);
            assert_eq!(run.tests.iter().map(|it| it.0.outcome).collect::<Vec<_>>(), [Outcome::Passed, Outcome::Failed]);
            assert_eq!(problems, []);
        }
    }

    #[test]
    fn commas_and_quotes_in_tests_stay_in_their_row() {
        let tests = read_tests(
            "name,outcome,runtime,stacktrace\na.T#x[1, 2],FAIL,9,Error: 1,\"2 at a.B.f(B.java:3)\na.T#y,PASS,4,\n",
        )
        .unwrap();
        assert_eq!((&*tests[0].name, &*tests[0].message), ("a.T#x[1, 2]", "Error: 1,\"2\nat a.B.f(B.java:3)"));
        assert_eq!((&*tests[1].name, tests[1].outcome), ("a.T#y", Outcome::Passed));
    }

    #[test]
    fn damage_is_placed() {
        for (text, cause) in [
            ("1 0 +\n1 0", "The row does not end in `+` or `-`: the file is cut short."),
            ("1 0 +\n1 0 1 -", "The row has 3 cells, and the first has 2."),
            ("1 0 +\n1 x -", "A cell is `x`, not 0 or 1."),
        ] {
            let error = read_matrix(text).unwrap_err();
            assert_eq!((error.line, &*error.cause), (Some(2), cause));
        }
    }
}
