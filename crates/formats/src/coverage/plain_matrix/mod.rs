//! A table of tests and lines, either way round, with each test's outcome if the table has it.
//!
//! ```text
//! test,cart.py:3,cart.py:4,outcome        line,empty,full
//! empty,1,0,pass                          cart.py:3,1,1
//! full,1,1,fail                           cart.py:4,0,1
//!                                         outcome,pass,fail
//! ```

mod shape;

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, count, some_of};

pub use self::shape::Shape;
pub(crate) use self::shape::shape;
use self::shape::{LineCells, site};
use super::{Coverage, Recorder};
use crate::outcomes::{Verdicts, outcome_table};
use crate::table::{Cells, is_filler};
use crate::{LineReader, Outcome, Reading, Site};

const REMAKE: &str = "Name each line like `cart.py:3`, and fill the table with 0 and 1.";

/// Whether a cell says that the test ran the line.
fn mark(cell: &str) -> Option<bool> {
    match cell {
        "0" | "" | "-" => Some(false),
        "1" | "x" | "X" | "•" | "●" | "✓" => Some(true),
        _ if ["true", "yes"].iter().any(|word| cell.eq_ignore_ascii_case(word)) => Some(true),
        _ if ["false", "no"].iter().any(|word| cell.eq_ignore_ascii_case(word)) => Some(false),
        // Whether a comma marks thousands or decimals, zero is zero.
        _ => cell
            .replace([',', ' ', '\u{a0}', '\u{202f}'], "")
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite() && *it >= 0.0)
            .map(|it| it > 0.0),
    }
}

/// What a cell of the header stands for.
enum Heading {
    /// A column of the matrix where rows are tests, and a row of it where they are lines.
    Marks(usize),
    Name,
    Outcome(Verdicts),
    /// A cell that names the row's line, or one that is not read, such as a test's duration.
    Other,
    Nothing,
}

/// Reads the table.
pub struct Reader {
    shape: Shape,
    splitter: Cells,
    body: Body,
}

#[derive(Default)]
struct Body {
    recorder: Recorder,
    header: Vec<Heading>,
    outcomes: Vec<Outcome>,
    n_rows: usize,
    unread: Vec<String>,
}

impl Reader {
    /// A reader of a table of this shape.
    pub fn new(shape: Shape) -> Self {
        Self { splitter: Cells::new(shape.delimiter), shape, body: Body::default() }
    }
}

impl LineReader for Reader {
    type Output = Coverage;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        if self.shape.n_titles > 0 {
            self.shape.n_titles -= 1;
            return Ok(());
        }
        let (cells, body) = (self.splitter.split(line), &mut self.body);
        if body.header.is_empty() {
            return body.read_header(cells, self.shape.line_cells);
        }
        if cells.iter().all(|cell| is_filler(cell)) {
            return Ok(());
        }
        let n_needed = body.header.iter().rposition(|it| !matches!(it, Heading::Nothing)).map_or(0, |at| at + 1);
        if cells.len() < n_needed || cells[n_needed..].iter().any(|cell| !cell.is_empty()) {
            let cause = format!("The row has {}, and the header has {n_needed}.", count(cells.len(), "cell"));
            return Err(Diagnostic::error(
                cause,
                "Give each row a cell for each heading, and quote names with commas.",
            ));
        }
        body.n_rows += 1;
        match self.shape.line_cells {
            None => body.read_test(cells),
            Some(line_cells) => body.read_source_line(cells, line_cells),
        }
    }

    fn finish(self) -> Reading<Coverage> {
        let Body { recorder, outcomes, n_rows, unread, .. } = self.body;
        if n_rows == 0 {
            return Err(Diagnostic::error("The table has no rows.", REMAKE));
        }
        let unread = (!unread.is_empty()).then(|| {
            let cause = format!("These name no line, and are left out: {}.", some_of(&unread));
            Diagnostic::data_lost(cause, REMAKE)
        });
        Ok((Coverage { outcomes, ..recorder.finish() }, Vec::from_iter(unread)))
    }
}

impl Body {
    fn read_header(&mut self, cells: &[String], line_cells: Option<LineCells>) -> Result<(), Diagnostic> {
        let is_name =
            |cell: &String| cell.eq_ignore_ascii_case("name") || outcome_table::NAMES.contains(&&*cell.to_lowercase());
        let is_other = |cell: &String| site(cell).is_none() && Verdicts::headed(cell).is_none();
        let name_at = cells.iter().position(is_name).or(Some(0).filter(|_| is_other(&cells[0])));
        for (at, cell) in cells.iter().enumerate() {
            let heading = match (line_cells, site(cell), Verdicts::headed(cell)) {
                (Some(line_cells), ..) if line_cells.contains(at) => Heading::Other,
                (Some(_), ..) if cell.is_empty() => Heading::Nothing,
                (Some(_), ..) => Heading::Marks(self.recorder.new_row(cell)?),
                (None, Some(site), _) => Heading::Marks(self.column(&site)?),
                (None, _, Some(verdicts)) if !self.header.iter().any(|it| matches!(it, Heading::Outcome(_))) => {
                    Heading::Outcome(verdicts)
                }
                _ if Some(at) == name_at => Heading::Name,
                _ => {
                    self.unread.extend(Some(format!("`{}`", clip(cell, 40))).filter(|_| !cell.is_empty()));
                    if cell.is_empty() { Heading::Nothing } else { Heading::Other }
                }
            };
            self.header.push(heading);
        }
        Ok(())
    }

    fn column(&mut self, site: &Site) -> Result<usize, Diagnostic> {
        let unit = self.recorder.unit(&site.unit);
        self.recorder.column(unit, site.line)
    }

    fn read_test(&mut self, cells: &[String]) -> Result<(), Diagnostic> {
        let name = self.header.iter().zip(cells).find(|it| matches!(it.0, Heading::Name) && !it.1.is_empty());
        let name = name.map_or_else(|| format!("row {}", self.n_rows), |it| it.1.clone());
        // A sum has no outcome, where a test that is called `total` has one.
        let has_outcome =
            self.header.iter().zip(cells).any(|it| matches!(it.0, Heading::Outcome(_)) && !it.1.is_empty());
        if name == "Total" && !has_outcome {
            self.unread.push("the total".to_owned());
            return Ok(());
        }
        let row = self.recorder.new_row(&name)?;
        for (heading, cell) in self.header.iter().zip(cells) {
            match *heading {
                Heading::Marks(column) if read_mark(cell)? => self.recorder.hit(row, column),
                Heading::Outcome(verdicts) => self.outcomes.push(verdicts.read(cell)?),
                _ => {}
            }
        }
        Ok(())
    }

    fn read_source_line(&mut self, cells: &[String], line_cells: LineCells) -> Result<(), Diagnostic> {
        let column = line_cells.site(cells).map(|site| self.column(&site)).transpose()?;
        let mut marks = self.header.iter().zip(cells).filter_map(|(heading, cell)| match heading {
            Heading::Marks(row) => Some((*row, cell)),
            _ => None,
        });
        match (column, Verdicts::headed(line_cells.label(cells)).filter(|_| self.outcomes.is_empty())) {
            (Some(column), _) => marks.try_for_each(|(row, cell)| {
                read_mark(cell).map(|has_run| {
                    if has_run {
                        self.recorder.hit(row, column)
                    }
                })
            })?,
            (None, Some(verdicts)) => self.outcomes = marks.map(|it| verdicts.read(it.1)).collect::<Result<_, _>>()?,
            (None, None) => self.unread.push(format!("`{}`", clip(line_cells.label(cells), 40))),
        }
        Ok(())
    }
}

fn read_mark(cell: &str) -> Result<bool, Diagnostic> {
    mark(cell).ok_or_else(|| Diagnostic::error(format!("A cell is `{}`, not a count.", clip(cell, 40)), REMAKE))
}
