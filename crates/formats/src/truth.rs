//! `truth.csv`: the lines that are known to be at fault.

use faultlens_core::Diagnostic;

use crate::table::Table;
use crate::{Reading, Site};

const EXAMPLE: &str = "pkg/parser.py,12";

fn layout(table: &Table<'_>) -> Option<(usize, usize)> {
    table.column(&["file"]).zip(table.column(&["line"]))
}

/// Many tables have a file and a line, such as a linter's, so the name must say that this one is the truth.
pub(crate) fn is_truth(name: &str, head: &str) -> bool {
    name.contains("truth") && Table::find(head, layout).is_some()
}

pub(crate) fn missing_header() -> Diagnostic {
    let remedy = format!("Start it with the row `file,line`, followed by rows like `{EXAMPLE}`.");
    Diagnostic::error("The list of known faults has no `file` and `line` columns.", remedy)
}

/// Reads the lines. As in the SBIR paper, every `kind` of row counts alike.
pub fn read(text: &str) -> Reading<Vec<Site>> {
    let (table, (file, line)) = Table::find(text, layout).ok_or_else(missing_header)?;
    table.read(EXAMPLE, |record| Site::new(record.get(file)?.into(), record.get(line)?))
}
