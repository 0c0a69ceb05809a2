//! A table of items and scores: which column is which, and which end of the scores is the good one.

use faultlens_aggregate::Direction;
use faultlens_core::Diagnostic;
use faultlens_core::limits::TITLE_ROWS;
use faultlens_core::numbers::ambiguous;
pub(crate) use faultlens_core::numbers::decimal as number;
use faultlens_protocol::fusion::ListText;

use crate::read::List;
use crate::rows::{Row, is_missing};

// Column names, in lower case and with only their letters, in order of preference.
const ITEMS: &[&str] = &["item", "statement", "name", "gene", "symbol", "candidate", "document", "docid", "doc", "id"];
const HIGHER_IS_BETTER: &[&str] =
    &["score", "suspiciousness", "suspiciousnessvalue", "votes", "points", "relevance", "similarity"];
const LOWER_IS_BETTER: &[&str] =
    &["rank", "position", "place", "pvalue", "pval", "p", "padj", "adjpval", "qvalue", "fdr", "distance", "cost"];
const VOTERS: &[&str] = &["voter", "list", "ranker", "run"];
const QUERIES: &[&str] = &["query", "qid", "topic"];

/// The columns of a TREC run, which has no header and `Q0` in its second.
const TREC: [&str; 6] = ["query", "q", "docid", "rank", "score", "run"];

struct Columns {
    /// Joined by a colon where there are two, as `file` and `line` are.
    item: Vec<usize>,
    score: usize,
    direction: Option<Direction>,
    /// Says which list a row belongs to, in a table of several.
    voter: Option<usize>,
    query: Option<usize>,
}

fn letters(cell: &str) -> String {
    cell.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect()
}

/// A word such as "nan" or "Infinity" parses as a number, but does not show that a table has scores.
fn has_score(row: &Row) -> bool {
    row.cells.len() > 1 && row.cells.iter().any(|cell| number(cell).is_some_and(f64::is_finite))
}

pub(crate) fn names_a_score(row: &Row) -> bool {
    let is_known = |cell: &String| HIGHER_IS_BETTER.iter().chain(LOWER_IS_BETTER).any(|name| *name == letters(cell));
    row.cells.len() > 1 && !has_score(row) && row.cells.iter().any(is_known)
}

pub(crate) fn is_trec(row: &Row) -> bool {
    row.cells.len() == TREC.len() && row.cell(1) == "Q0"
}

/// The lists, or `None` if the rows are not a table of scores.
pub(crate) fn read(
    input: &ListText,
    rows: &[Row],
    notes: &mut Vec<Diagnostic>,
) -> Result<Option<Vec<List>>, Diagnostic> {
    let Some(first) = rows.iter().take(TITLE_ROWS + 2).position(has_score) else {
        let header = rows.first().filter(|row| names_a_score(row));
        return header
            .map_or(Ok(None), |row| Err(row.refusal("has no score below it", "Fill the column in, or remove it.")));
    };
    let could_be_header = |&at: &usize| {
        let is_word = |cell: &String| number(cell).is_none() && !is_missing(cell);
        rows[at].cells.len() > 1 && rows[at].cells[1..].iter().all(is_word)
    };
    let header_at = rows[..first].iter().position(names_a_score).or(first.checked_sub(1).filter(could_be_header));
    // Without a header nothing tells a title from an item that lacks its score, so nothing is passed over.
    let (header, body) = header_at.map_or((None, rows), |at| (Some(&rows[at]), &rows[at + 1..]));
    if !header.is_some_and(names_a_score) && 2 * body.iter().filter(|row| has_score(row)).count() < body.len() {
        return Ok(None);
    }
    let columns = columns(header, &rows[first..])?;
    let width = header.unwrap_or(&rows[first]).cells.len();
    let body = match body.split_last().filter(|(last, rest)| !rest.is_empty() && letters(last.cell(0)) == "total") {
        Some((last, rest)) => {
            notes.push(Diagnostic::note("The total is left out.", "If it is an item, move it up.").at_line(last.line));
            rest
        }
        None => body,
    };
    check_commas(body, columns.score)?;
    if let Some(row) = columns.query.and_then(|at| body.iter().find(|row| row.cell(at) != body[0].cell(at))) {
        return Err(row.refusal("is of a second query", "Give each query's lists apart."));
    }

    let direction = input.direction.or(columns.direction);
    let mut lists: Vec<List> = Vec::new();
    for row in body {
        let name = columns.voter.map_or(&*input.name, |at| row.cell(at));
        let idx = lists.iter().rposition(|list| list.name == name).unwrap_or_else(|| {
            lists.push(List { name: name.to_owned(), entries: Vec::new(), direction: direction.unwrap_or_default() });
            lists.len() - 1
        });
        lists[idx].entries.push(entry(row, &columns, width)?);
    }

    let scores = || lists[0].entries.iter().map(|entry| entry.1);
    let rises = scores().is_sorted() && scores().next() != scores().next_back();
    if header.is_some_and(|_| direction.is_none() || width > 2) || (direction.is_none() && rises) {
        let name = |at: usize| {
            header
                .map(|row| row.cell(at))
                .filter(|it| !it.is_empty())
                .map_or_else(|| format!("column {}", at + 1), |it| format!("`{it}`"))
        };
        let end = if direction.unwrap_or_default() == Direction::HigherIsBetter { "highest" } else { "lowest" };
        let cause =
            format!("The items of {} are ranked by {}, {end} first.", name(columns.item[0]), name(columns.score));
        notes.push(Diagnostic::note(cause, "If that is wrong, head the columns `item`, and `score` or `rank`."));
    }
    Ok(Some(lists))
}

fn check_commas(body: &[Row], at: usize) -> Result<(), Diagnostic> {
    ambiguous(body.iter().map(|row| row.cell(at))).map_or(Ok(()), |idx| {
        let mark = if body[idx].cell(at).contains(',') { "comma" } else { "point" };
        let problem = format!("has a {mark} that could mark thousands or decimals");
        Err(body[idx].refusal(&problem, "Write scores like 1200 or 1.2."))
    })
}

fn columns(header: Option<&Row>, body: &[Row]) -> Result<Columns, Diagnostic> {
    let first = &body[0];
    let names: Vec<_> = match header {
        None if is_trec(first) => TREC.map(str::to_owned).into(),
        _ => header.iter().flat_map(|row| &row.cells).map(|cell| letters(cell)).collect(),
    };
    let named = |wanted: &[&str]| wanted.iter().find_map(|name| names.iter().position(|it| it == name));
    let unclear = |problem: &str| {
        first.refusal(
            problem,
            "Head two columns `item`, and `score` or `rank`. For several lists, set the layout to `rows` or `columns`.",
        )
    };
    let by_name = [(HIGHER_IS_BETTER, Direction::HigherIsBetter), (LOWER_IS_BETTER, Direction::LowerIsBetter)];
    let counts_from = |start: u32| (start..).zip(body).all(|(n, row)| number(row.cell(0)) == Some(f64::from(n)));
    // R and pandas write row numbers under an empty name.
    let has_row_numbers = header.is_some_and(|row| row.cell(0).is_empty()) && (counts_from(0) || counts_from(1));
    let (score, direction) =
        match by_name.into_iter().find_map(|(wanted, direction)| Some((named(wanted)?, Some(direction)))) {
            Some((at, _)) if names[at + 1..].contains(&names[at]) => return Err(unclear("has several scores")),
            Some(found) => found,
            None if first.cells.len() != 2 => {
                return Err(unclear("has several cells, and no header says which is the score"));
            }
            None if has_row_numbers || (counts_from(1) && number(first.cell(1)).is_none()) => {
                (0, Some(Direction::LowerIsBetter))
            }
            None if counts_from(1) && body.len() > 1 && body.iter().all(|row| row.cell(1).parse::<u64>().is_ok()) => {
                return Err(unclear("could be a place and an item, or an item and a score"));
            }
            None => (usize::from(number(first.cell(1)).is_some()), None),
        };
    let others = || (0..first.cells.len()).filter(|&at| at != score);
    let item = match (named(&["file"]), named(&["line"])) {
        (Some(file), Some(line)) if named(&["item"]).is_none() => vec![file, line],
        _ => Vec::from_iter(
            named(ITEMS).or(others().find(|&at| number(first.cell(at)).is_none())).or(others().next_back()),
        ),
    };
    let voter = named(VOTERS).filter(|at| !item.contains(at));
    Ok(Columns { score, direction, voter, query: named(QUERIES).filter(|at| !item.contains(at)), item })
}

fn entry(row: &Row, columns: &Columns, width: usize) -> Result<(String, f64), Diagnostic> {
    if row.cells.len() > width {
        return Err(row
            .refusal("has more cells than the first row", "Put quotes around an item or a score that holds a comma."));
    }
    let score = number(row.cell(columns.score)).filter(|score| score.is_finite());
    let score = score.ok_or_else(|| row.refusal("has no finite score", "Correct the row, or remove it."))?;
    let item = columns.item.iter().map(|&at| row.cell(at)).collect::<Vec<_>>().join(":");
    if item.is_empty() { Err(row.refusal("has no item", "Correct the row, or remove it.")) } else { Ok((item, score)) }
}
