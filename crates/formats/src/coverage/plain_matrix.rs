//! A table of tests and lines, either way round, with each test's outcome if the table has it.
//!
//! ```text
//! test,cart.py:3,cart.py:4,outcome        line,empty,full
//! empty,1,0,pass                          cart.py:3,1,1
//! full,1,1,fail                           cart.py:4,0,1
//!                                         outcome,pass,fail
//! ```

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, count, some_of};

use super::{Coverage, Recorder};
use crate::outcomes::Verdicts;
use crate::table::{Cells, Table};
use crate::text::filled_lines;
use crate::{LineReader, Outcome, Reading, Site};

const REMAKE: &str = "Name each line like `cart.py:3`, and fill the table with 0 and 1.";

/// What may head the column of lines.
const CORNERS: &[&str] = &["", "line", "lines", "statement", "element", "location", "file:line", "name"];

/// A header with more cells than this, which fills all that is seen of its file, is taken for a list of tests.
const WIDE: usize = 20;

/// Where the header is and what it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    delimiter: u8,
    /// How many lines that are not blank stand above the header.
    n_titles: usize,
    /// With a row for each line: how many cells name the line. With a row for each test: none.
    n_line_cells: Option<usize>,
}

/// Times of day and the like also end in a colon and digits.
fn site(cell: &str) -> Option<Site> {
    Site::parse(cell).filter(|site| site.unit.contains(['.', '/']) && site.unit.contains(char::is_alphabetic))
}

fn row_site(cells: &[String], n_line_cells: usize) -> Option<Site> {
    match cells.get(..n_line_cells)? {
        [file, line] => Site::new(file.as_str().into(), line),
        cells => site(cells.first()?),
    }
}

/// Whether a cell says that the test ran the line.
fn mark(cell: &str) -> Option<bool> {
    match cell {
        "0" | "" | "-" => Some(false),
        "1" | "x" | "X" | "•" | "●" | "✓" => Some(true),
        _ if ["true", "yes"].iter().any(|word| cell.eq_ignore_ascii_case(word)) => Some(true),
        _ if ["false", "no"].iter().any(|word| cell.eq_ignore_ascii_case(word)) => Some(false),
        // Whether a comma marks thousands or decimals, zero is zero.
        _ => cell.replace(',', "").parse::<f64>().ok().filter(|it| it.is_finite() && *it >= 0.0).map(|it| it > 0.0),
    }
}

/// Any table of lines and numbers could be a matrix with a row for each line. So it must have only 0 and 1, or a row
/// of outcomes, or a name that says what it is.
pub(crate) fn shape(file_name: &str, head: &str, is_whole_file: bool) -> Option<Shape> {
    let is_named = ["matrix", "coverage", "spectr"].iter().any(|word| file_name.contains(word));
    let n_line_cells = |table: &Table<'_>| {
        let header = &table.header[..table.header.len() - usize::from(!is_whole_file && table.body.is_empty())];
        let n_sites = header.iter().filter(|cell| site(cell).is_some()).count();
        let n_line_cells = match header {
            [] | [_] => return None,
            _ if n_sites > 1 && 2 * n_sites >= header.len() => None,
            [_, _] if n_sites == 1 && is_named && site(&header[0]).is_none() => None,
            [file, line, _, ..] if ["file", "path"].contains(&&**file) && line == "line" => Some(2),
            [corner, ..] if CORNERS.contains(&&**corner) => Some(1),
            _ => return None,
        };
        let mut splitter = Cells::new(table.delimiter);
        let mut rows: Vec<_> = filled_lines(table.body).map(|it| splitter.split(it.1.as_bytes()).to_vec()).collect();
        rows.truncate(rows.len().saturating_sub(usize::from(!is_whole_file && rows.len() > 1)));
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let is_verdicts = |row: &&Vec<String>| row.len() > 1 && Verdicts::headed(&row[0]).is_some();
        let first = rows.iter().find(|row| !is_verdicts(row));
        let is_wide = header.len() > WIDE && !["", "name", "location"].contains(&&*header[0]);
        let fits = match (n_line_cells, first) {
            (_, None) => !is_whole_file && (n_line_cells.is_none() || is_named || is_wide || !rows.is_empty()),
            (None, Some(row)) => 2 * row.iter().filter(|cell| mark(cell).is_some()).count() >= row.len(),
            (Some(n), Some(row)) => {
                let is_bit = |cell: &String| mark(cell).is_some() && !cell.contains(|c| matches!(c, '2'..='9'));
                let has_bits = || header.len() > n + 1 && rows.iter().all(|row| row.iter().skip(n).all(is_bit));
                let has_marks = row.iter().skip(n).all(|cell| mark(cell).is_some());
                row_site(row, n).is_some()
                    && has_marks
                    && (is_named || rows.iter().any(|it| is_verdicts(&it)) || has_bits())
            }
        };
        fits.then_some(n_line_cells)
    };
    let (table, n_line_cells) = Table::find(head, n_line_cells)?;
    let n_titles = filled_lines(head).take_while(|it| it.0 < table.header_line).count();
    Some(Shape { delimiter: table.delimiter, n_titles, n_line_cells })
}

/// What a cell of the header stands for.
enum Heading {
    /// A column of the matrix where rows are tests, and a row of it where they are lines.
    Marks(usize),
    Name,
    Outcome(Verdicts),
    /// Some other column, such as a test's duration.
    Unread,
    /// An empty heading, or one of the cells that name a line.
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
            return body.read_header(cells, self.shape.n_line_cells);
        }
        if cells.iter().all(String::is_empty) {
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
        match self.shape.n_line_cells {
            None => body.read_test(cells),
            Some(n_line_cells) => body.read_source_line(cells, n_line_cells),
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
    fn read_header(&mut self, cells: &[String], n_line_cells: Option<usize>) -> Result<(), Diagnostic> {
        let is_name = |cell: &String| site(cell).is_none() && Verdicts::headed(cell).is_none();
        // A data frame's row numbers come first, under an empty heading.
        let name_at = (0..2)
            .rev()
            .find(|&at| cells[..=at.min(cells.len() - 1)].iter().all(is_name) && (at == 0 || cells[0].is_empty()));
        for (at, cell) in cells.iter().enumerate() {
            let heading = match (n_line_cells, site(cell), Verdicts::headed(cell)) {
                (Some(n), ..) if at < n || cell.is_empty() => Heading::Nothing,
                (Some(_), ..) => Heading::Marks(self.recorder.new_row(cell)?),
                (None, Some(site), _) => Heading::Marks(self.column(&site)?),
                (None, _, Some(verdicts)) if !self.header.iter().any(|it| matches!(it, Heading::Outcome(_))) => {
                    Heading::Outcome(verdicts)
                }
                _ if Some(at) == name_at => Heading::Name,
                _ => {
                    self.unread.extend(Some(format!("`{}`", clip(cell, 40))).filter(|_| !cell.is_empty()));
                    if cell.is_empty() { Heading::Nothing } else { Heading::Unread }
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
        if name.eq_ignore_ascii_case("total") {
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

    fn read_source_line(&mut self, cells: &[String], n_line_cells: usize) -> Result<(), Diagnostic> {
        let column = row_site(cells, n_line_cells).map(|site| self.column(&site)).transpose()?;
        let mut marks = self.header.iter().zip(cells).filter_map(|(heading, cell)| match heading {
            Heading::Marks(row) => Some((*row, cell)),
            _ => None,
        });
        match (column, Verdicts::headed(&cells[0]).filter(|_| self.outcomes.is_empty())) {
            (Some(column), _) => marks.try_for_each(|(row, cell)| {
                read_mark(cell).map(|has_run| {
                    if has_run {
                        self.recorder.hit(row, column)
                    }
                })
            })?,
            (None, Some(verdicts)) => self.outcomes = marks.map(|it| verdicts.read(it.1)).collect::<Result<_, _>>()?,
            (None, None) => self.unread.push(format!("`{}`", clip(&cells[0], 40))),
        }
        Ok(())
    }
}

fn read_mark(cell: &str) -> Result<bool, Diagnostic> {
    mark(cell).ok_or_else(|| Diagnostic::error(format!("A cell is `{}`, not a count.", clip(cell, 40)), REMAKE))
}
