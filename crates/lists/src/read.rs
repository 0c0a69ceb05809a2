//! Finds the lists in a text.

use faultlens_aggregate::{Direction, RankedList};
use faultlens_core::wording::{count, megabytes, some_of};
use faultlens_core::{Diagnostic, limits};
use faultlens_protocol::fusion::{Layout, ListText};
use foldhash::HashSet;

use crate::rows::{self, Row};
use crate::scores;

/// In the order that they are tried: the likelier one is inside an item, the later.
const DELIMITERS: [u8; 3] = *b"\t;,";

/// First lines that name a column, and are no item.
const HEADERS: [&str; 6] = ["item", "items", "name", "names", "gene", "genes"];

/// A list with scores. One that had none is scored by position.
pub(crate) struct List {
    pub(crate) name: String,
    pub(crate) entries: Vec<(String, f64)>,
    pub(crate) direction: Direction,
}

impl List {
    fn in_order(name: String, items: impl Iterator<Item = String>) -> Self {
        let entries = items.filter(|item| !item.is_empty()).zip((0u32..).map(f64::from)).collect();
        Self { name, entries, direction: Direction::LowerIsBetter }
    }

    pub(crate) fn ranked(self) -> RankedList<String> {
        RankedList::from_scores(self.entries, self.direction)
    }
}

/// The lists in a text. What was not plain about it is added to `notes`.
pub(crate) fn read(input: &ListText, notes: &mut Vec<Diagnostic>) -> Result<Vec<List>, Diagnostic> {
    let mut found = Vec::new();
    let lists = find(input, &mut found).map_err(|error| error.in_file(&input.name))?;
    if lists.iter().all(|list| list.entries.is_empty()) {
        return Err(Diagnostic::error("The list is empty.", "Give one item a line, best first, or leave it out.")
            .in_file(&input.name));
    }
    found.extend(lists.iter().filter_map(repeats));
    notes.extend(found.into_iter().map(|note| note.in_file(&input.name)));
    Ok(lists)
}

fn find(input: &ListText, notes: &mut Vec<Diagnostic>) -> Result<Vec<List>, Diagnostic> {
    if input.text.len() as u64 > limits::LIST_BYTES {
        let cause = format!("It is larger than the limit of {}.", megabytes(limits::LIST_BYTES));
        return Err(Diagnostic::error(cause, "Keep the top of the list."));
    }
    if input.text.contains('\0')
        || (input.text.trim_start().starts_with(['[', '{'])
            && input.text.trim_end().ends_with([']', '}'])
            && input.layout != Layout::Lines)
    {
        return Err(Diagnostic::error(
            "It looks like JSON or a binary file, such as a workbook.",
            "Save it as CSV, or as one item a line. If it is so already, set the layout to `lines`.",
        ));
    }
    let text = input.text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = || text.lines().map(|line| line.trim().to_owned());
    if input.layout == Layout::Lines {
        return Ok(vec![List::in_order(input.name.clone(), lines())]);
    }
    let delimiters = DELIMITERS.into_iter().filter(|delimiter| text.as_bytes().contains(delimiter));
    let tables: Vec<_> = delimiters.map(|delimiter| rows::split(&text, delimiter)).collect();
    let is_wide = |rows: &&Vec<Row>| 2 * rows.iter().filter(|row| row.cells.len() > 1).count() > rows.len();
    let wide = tables.iter().find(is_wide);
    if input.layout != Layout::Auto || wide.is_some_and(|rows| is_numbered(rows)) {
        let cause = "No comma, semicolon or tab sets its items apart.";
        let rows =
            wide.or(tables.first()).ok_or_else(|| Diagnostic::error(cause, "For one item a line, set no layout."))?;
        let mut lists = if input.layout == Layout::Columns { by_columns(rows) } else { by_rows(&input.name, rows) };
        // R pads the shorter lists of a table.
        for list in &mut lists {
            while list.entries.pop_if(|entry| entry.0 == "NA").is_some() {}
        }
        return Ok(lists);
    }
    let spaced =
        Some(&*text).filter(|_| wide.is_none()).map(rows::split_at_spaces).filter(|rows| is_spaced_table(rows));
    if spaced.as_ref().is_some_and(|rows| !scores::is_trec(&rows[0])) {
        let cause = "The number after the space on each line is read as a score.";
        notes.push(Diagnostic::note(cause, "If it is part of the item, set the layout to `lines`."));
    }
    if let Some(lists) = tables.iter().chain(&spaced).find_map(|rows| scores::read(input, rows, notes).transpose()) {
        return lists;
    }
    if let Some(row) = wide.and_then(|rows| rows.iter().find(|row| row.cells.len() > 1)) {
        let remedy = "Set the layout to `rows` or `columns` for several lists, or to `lines` for one.";
        return Err(row.refusal("has several cells and no score, so it is not clear what the items are", remedy));
    }
    // One column, which a spreadsheet may have quoted, or padded with empty cells.
    let padded = tables.iter().find(|rows| rows.iter().all(|row| row.cells.len() == 1));
    let mut items: Vec<String> = match padded {
        Some(rows) => rows.iter().map(|row| row.cells[0].clone()).collect(),
        None => lines().filter(|line| !line.is_empty()).map(unquoted).collect(),
    };
    if items.first().is_some_and(|first| HEADERS.contains(&&*first.to_lowercase())) {
        notes.push(Diagnostic::note(
            format!("`{}` is read as a header.", items.remove(0)),
            "If it is an item, set the layout to `lines`.",
        ));
    }
    let unnumbered = (1u32..).zip(&items).map(|(n, item)| {
        Some(item.strip_prefix(&n.to_string())?.strip_prefix(['.', ')'])?.strip_prefix(' ')?.trim().to_owned())
    });
    let items = unnumbered.collect::<Option<Vec<_>>>().unwrap_or(items);
    Ok(vec![List::in_order(input.name.clone(), items.into_iter())])
}

/// Items hold spaces and numbers too, as `Player 1` and `Player 2` do. So every row must be one word, not met before,
/// and one number; or else the table must be a TREC run.
fn is_spaced_table(rows: &[Row]) -> bool {
    let body = rows.split_first().filter(|(header, _)| scores::names_a_score(header)).map_or(rows, |it| it.1);
    let mut seen = HashSet::default();
    let is_entry =
        |row: &Row| row.cells.len() == 2 && scores::number(row.cell(1)).is_some() && !row.cell(0).ends_with(['.', ')']);
    body.len() > 1
        && (body.iter().all(scores::is_trec) || body.iter().all(|row| is_entry(row) && seen.insert(row.cell(0))))
}

fn unquoted(line: String) -> String {
    line.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|it| !it.contains('"'))
        .map_or_else(|| line.clone(), str::to_owned)
}

/// Whether the header is that of R's `write.csv` on a matrix of lists: nothing, then `1`, `2`, … or `V1`, `V2`, ….
fn is_numbered(rows: &[Row]) -> bool {
    rows.first().and_then(|row| row.cells.split_first()).is_some_and(|(corner, numbers)| {
        corner.is_empty() && (1u32..).zip(numbers).all(|(n, cell)| cell.trim_start_matches('V') == n.to_string())
    })
}

fn by_rows(name: &str, rows: &[Row]) -> Vec<List> {
    if is_numbered(rows) {
        return rows[1..]
            .iter()
            .map(|row| List::in_order(row.cells[0].clone(), row.cells[1..].iter().cloned()))
            .collect();
    }
    rows.iter().map(|row| List::in_order(format!("{name}:{}", row.line), row.cells.iter().cloned())).collect()
}

fn by_columns(rows: &[Row]) -> Vec<List> {
    let Some((header, body)) = rows.split_first() else { return Vec::new() };
    let n_columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let column = |at: usize| {
        let name = header
            .cells
            .get(at)
            .filter(|name| !name.is_empty())
            .cloned()
            .unwrap_or_else(|| format!("column {}", at + 1));
        List::in_order(name, body.iter().filter_map(|row| row.cells.get(at).cloned()))
    };
    // R and pandas write row names under an empty name.
    (usize::from(header.cell(0).is_empty())..n_columns).map(column).collect()
}

fn repeats(list: &List) -> Option<Diagnostic> {
    let mut seen = HashSet::default();
    let repeated: Vec<_> = list.entries.iter().map(|entry| &entry.0).filter(|item| !seen.insert(*item)).collect();
    let cause = format!(
        "{} in {}: {}. An item counts at its best place.",
        count(repeated.len(), "repeat"),
        list.name,
        some_of(&repeated)
    );
    (!repeated.is_empty()).then(|| Diagnostic::note(cause, "Rename the items if they differ."))
}
