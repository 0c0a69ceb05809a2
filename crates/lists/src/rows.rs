//! A text as rows of cells.

use faultlens_core::Diagnostic;
use faultlens_core::wording::clip;

/// A row that is not empty, without its trailing empty cells.
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) cells: Vec<String>,
}

impl Row {
    pub(crate) fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    /// An error that quotes the row. `problem` finishes the sentence.
    pub(crate) fn refusal(&self, problem: &str, remedy: &str) -> Diagnostic {
        Diagnostic::error(format!("`{}` {problem}.", clip(&self.cells.join(", "), 60)), remedy).at_line(self.line)
    }
}

/// Whether a cell is how R, pandas or a spreadsheet writes that there is no value.
pub(crate) fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "NaN", "null", "None"].iter().any(|mark| cell.eq_ignore_ascii_case(mark)) || cell.starts_with('#')
}

/// A cell without the spaces and the pair of quotes around it.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}

/// Each line is a row by itself, so that an item with a lone quote in it cannot swallow the lines below. A CSV reader
/// is slow to set up, so only a line with quotes inside its cells gets one.
pub(crate) fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let row = |(line, text): (u64, &str)| {
        let mut cells: Vec<String> = if text.split(char::from(delimiter)).any(|cell| bare(cell).contains('"')) {
            let mut builder = csv::ReaderBuilder::new();
            let reader = builder
                .has_headers(false)
                .delimiter(delimiter)
                .buffer_capacity(text.len())
                .from_reader(text.as_bytes());
            reader.into_records().next()?.ok()?.iter().map(|cell| cell.trim().to_owned()).collect()
        } else {
            text.split(char::from(delimiter)).map(|cell| bare(cell).to_owned()).collect()
        };
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line, cells })
    };
    (1..).zip(text.lines()).filter_map(row).collect()
}

/// Rows whose cells are set apart by any white space.
pub(crate) fn split_at_spaces(text: &str) -> Vec<Row> {
    let rows = (1..)
        .zip(text.lines())
        .map(|(line, text)| Row { line, cells: text.split_whitespace().map(str::to_owned).collect() });
    rows.filter(|row| !row.cells.is_empty()).collect()
}
