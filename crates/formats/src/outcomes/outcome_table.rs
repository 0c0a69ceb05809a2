//! A table of tests' names and outcomes, perhaps with their classes and messages.

use csv::StringRecord;
use faultlens_core::Diagnostic;

use super::{TestCase, Verdicts};
use crate::table::{Cells, Table};
use crate::text::filled_lines;
use crate::{Outcome, Reading};

const EXAMPLE: &str = "test_empty_cart,pass";
pub(crate) const NAMES: &[&str] =
    &["test", "test name", "test_name", "testname", "test case", "testcase", "test id", "nodeid"];
const MESSAGES: &[&str] = &["message", "failure", "error message", "stacktrace", "stack trace", "traceback", "output"];

struct Layout {
    name: usize,
    outcome: (usize, Verdicts),
    class: Option<usize>,
    messages: Vec<usize>,
}

/// Other tables have a `name` and a `status`, so there the first row must have an outcome too.
fn layout(table: &Table<'_>) -> Option<Layout> {
    let headed = table.header.iter().enumerate().filter_map(|(at, heading)| Some((at, Verdicts::headed(heading)?)));
    let outcome = headed.min_by_key(|(_, verdicts)| verdicts.when_true.is_some())?;
    let starts_with_outcome = |_: &usize| {
        let mut cells = Cells::new(table.delimiter);
        let mut rows = filled_lines(table.body).filter_map(|it| cells.split(it.1.as_bytes()).get(outcome.0).cloned());
        rows.find(|cell| !cell.is_empty()).is_some_and(|cell| is_plain_outcome(&cell))
    };
    let name = table.column(NAMES).or_else(|| table.column(&["name"]).filter(starts_with_outcome))?;
    let is_message =
        |at: &usize| *at != outcome.0 && (MESSAGES.contains(&&*table.header[*at]) || table.header[*at] == "error");
    let messages = (0..table.header.len()).filter(is_message).collect();
    Some(Layout { name, outcome, class: table.column(&["class", "classname", "suite"]), messages })
}

fn is_plain_outcome(cell: &str) -> bool {
    let cell = cell.trim().trim_matches('"').to_lowercase();
    ["pass", "fail", "skip"].iter().any(|word| cell.starts_with(word)) && Outcome::parse(&cell).is_some()
}

/// Without a header, each of the first rows must be just a name and an outcome.
fn find(text: &str) -> Option<(Table<'_>, Layout)> {
    Table::find(text, layout).or_else(|| {
        let fits = |delimiter: &u8| {
            let mut rows =
                filled_lines(text).take(5).map(|(_, row)| row.rsplit_once(char::from(*delimiter))).peekable();
            rows.peek().is_some() && rows.all(|row| row.is_some_and(|it| is_plain_outcome(it.1)))
        };
        let layout = Layout { name: 0, outcome: (1, Verdicts { when_true: None }), class: None, messages: vec![] };
        Some((Table::without_header(text, b",;\t".iter().copied().find(fits)?), layout))
    })
}

pub(crate) fn is_table(head: &str) -> bool {
    find(head).is_some()
}

/// Reads the rows in the file's order.
pub fn read(text: &str) -> Reading<Vec<TestCase>> {
    let no_header = || Diagnostic::error("The table has no header.", "Start it with the row `test,outcome`.");
    let (table, Layout { name, outcome: (outcome, verdicts), class, messages }) = find(text).ok_or_else(no_header)?;
    let case = |record: &StringRecord| {
        let cell = |at: Option<usize>| at.and_then(|at| record.get(at)).unwrap_or_default();
        let message: Vec<_> = messages.iter().map(|&at| cell(Some(at))).filter(|text| !text.is_empty()).collect();
        let name = record.get(name).filter(|name| !name.is_empty())?;
        Some(TestCase::new(cell(class), name, verdicts.read(record.get(outcome)?).ok()?, &message.join("\n")))
    };
    table.read(EXAMPLE, case)
}
