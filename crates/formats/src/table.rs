//! Tables with a header, as tools and spreadsheets save them.

use csv::{Position, ReaderBuilder, StringRecord, Trim};
use csv_core::ReadFieldResult;
use faultlens_core::Diagnostic;
use faultlens_core::limits::TITLE_ROWS;
use faultlens_core::wording::{clip, count};

use crate::Reading;
use crate::text::filled_lines;

/// A table whose header has been found.
pub(crate) struct Table<'a> {
    pub(crate) delimiter: u8,
    /// The column names, in lower case.
    pub(crate) header: Vec<String>,
    /// The text below the header.
    pub(crate) body: &'a str,
    /// The line of the header.
    pub(crate) header_line: u64,
}

impl<'a> Table<'a> {
    /// Finds the first row, under any usual delimiter, that `layout` can make sense of as a header.
    pub(crate) fn find<L>(text: &'a str, layout: impl Fn(&Table<'a>) -> Option<L>) -> Option<(Self, L)> {
        let lines = filled_lines(text).take(TITLE_ROWS + 1);
        lines.flat_map(|line| b",;\t".map(|delimiter| (line, delimiter))).find_map(
            |((header_line, line), delimiter)| {
                // `line` is trimmed, and a table may start with an empty cell, so go back to the whole row.
                let at = line.as_ptr() as usize - text.as_ptr() as usize;
                let start = text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1);
                let (row, body) = text[start..].split_at(at - start + line.len());
                // Every unknown file of a project comes through here, and a CSV reader is slow to set up.
                let header = row
                    .split(char::from(delimiter))
                    .map(|name| name.trim().trim_matches('"').trim().to_lowercase())
                    .collect();
                let table = Self { delimiter, header, body, header_line };
                layout(&table).map(|layout| (table, layout))
            },
        )
    }

    /// A table that is all rows.
    pub(crate) fn without_header(text: &'a str, delimiter: u8) -> Self {
        Self { delimiter, header: vec![], body: text, header_line: 1 }
    }

    /// The first column that has one of these names.
    pub(crate) fn column(&self, names: &[&str]) -> Option<usize> {
        self.header.iter().position(|name| names.contains(&name.as_str()))
    }

    /// Reads each row that is not empty. Rows that `parse` refuses are left out and reported; `example` is a good one.
    pub(crate) fn read<T>(&self, example: &str, parse: impl Fn(&StringRecord) -> Option<T>) -> Reading<Vec<T>> {
        let (mut rows, mut refused) = (Vec::new(), Vec::new());
        for record in reader(self.body, self.delimiter).into_records().flatten() {
            if !record.iter().all(is_filler) {
                match parse(&record) {
                    Some(row) => rows.push(row),
                    None => refused.push(record),
                }
            }
        }
        let remedy = format!("Write each row like `{example}`.");
        let Some(first) = refused.first() else {
            return if rows.is_empty() {
                Err(Diagnostic::error("The table has no rows.", remedy))
            } else {
                Ok((rows, vec![]))
            };
        };
        let text = first.iter().collect::<Vec<_>>().join(&char::from(self.delimiter).to_string());
        let cause = format!("{} cannot be read, the first being `{}`.", count(refused.len(), "row"), clip(&text, 80));
        let line = self.line_of(first.position());
        if rows.is_empty() {
            return Err(Diagnostic::error(cause, remedy).at_line(line));
        }
        Ok((rows, vec![Diagnostic::data_lost(cause, remedy).at_line(line)]))
    }

    /// A record's position is that of the line breaks before it, so step over those.
    pub(crate) fn line_of(&self, position: Option<&Position>) -> u64 {
        let from = &self.body[position.map_or(0, |position| position.byte() as usize)..];
        let before = &self.body[..self.body.len() - from.trim_start_matches(['\r', '\n']).len()];
        self.header_line + before.matches('\n').count() as u64
    }
}

/// Whether a cell says nothing. A table that was copied from Markdown ends in a fence.
pub(crate) fn is_filler(cell: &str) -> bool {
    cell.is_empty() || cell == "```"
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// Splits one line at a time into trimmed cells, for a table too large to hold.
pub(crate) struct Cells {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    /// Kept from line to line, so that a wide row costs no allocations.
    cells: Vec<String>,
}

impl Cells {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { parser: csv_core::ReaderBuilder::new().delimiter(delimiter).build(), bytes: vec![], cells: vec![] }
    }

    /// At least one cell.
    pub(crate) fn split(&mut self, mut line: &[u8]) -> &[String] {
        self.parser.reset();
        self.bytes.resize(line.len() + 1, 0);
        let (mut n_cells, mut length) = (0, 0);
        loop {
            let (result, n_read, n_written) = self.parser.read_field(line, &mut self.bytes[length..]);
            (line, length) = (&line[n_read..], length + n_written);
            if result != ReadFieldResult::InputEmpty {
                if self.cells.len() == n_cells {
                    self.cells.push(String::new());
                }
                self.cells[n_cells].clear();
                self.cells[n_cells] += String::from_utf8_lossy(&self.bytes[..length]).trim();
                (n_cells, length) = (n_cells + 1, 0);
                if result != (ReadFieldResult::Field { record_end: false }) {
                    return &self.cells[..n_cells];
                }
            }
        }
    }
}
