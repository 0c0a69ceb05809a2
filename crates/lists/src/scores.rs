//! A table of items and scores: which column is which, and which end of the scores is the good one.

use faultlens_aggregate::Direction;
use faultlens_core::Diagnostic;
use faultlens_core::wording::clip;
use faultlens_protocol::fusion::ListText;

use crate::read::{List, Row};

/// How many rows of titles may stand above a header.
const N_TITLE_ROWS: usize = 10;

/// Column names, in lower case and with only their letters, in order of preference.
const ITEMS: &[&str] = &["item", "statement", "name", "gene", "symbol", "candidate", "document", "docid", "doc", "id"];
const HIGHER_IS_BETTER: &[&str] =
    &["score", "suspiciousness", "suspiciousnessvalue", "votes", "points", "relevance", "similarity"];
const LOWER_IS_BETTER: &[&str] =
    &["rank", "position", "place", "pvalue", "pval", "p", "padj", "qvalue", "fdr", "distance", "cost"];
const MISSING: &[&str] = &["na", "null", "none", ""];

struct Columns {
    /// Joined by a colon where there are two, as `file` and `line` are.
    item: Vec<usize>,
    score: usize,
    direction: Option<Direction>,
}

fn number(cell: &str) -> Option<f64> {
    cell.replacen(',', ".", 1).parse().ok()
}

fn letters(cell: &str) -> String {
    cell.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect()
}

/// A word such as "nan" or "Infinity" parses as a number, but does not show that a table has scores.
fn has_score(row: &Row) -> bool {
    row.cells.len() > 1 && row.cells.iter().any(|cell| number(cell).is_some_and(f64::is_finite))
}

/// The list, or `None` if the rows are not a table of scores.
pub(crate) fn read(input: &ListText, rows: &[Row], notes: &mut Vec<Diagnostic>) -> Result<Option<List>, Diagnostic> {
    let Some(first) = rows.iter().take(N_TITLE_ROWS + 2).position(has_score) else { return Ok(None) };
    let is_header = |row: &&Row| {
        row.cells.len() > 1
            && row.cells[1..].iter().all(|cell| number(cell).is_none() && !MISSING.contains(&&*letters(cell)))
    };
    let header = rows[..first].last().filter(is_header);
    // Without a header nothing tells a title from an item that lacks its score, so nothing is passed over.
    let body = if header.is_some() { &rows[first..] } else { rows };
    if 2 * body.iter().filter(|row| has_score(row)).count() < body.len() {
        return Ok(None);
    }
    let columns = columns(header, &rows[first..])?;
    let width = header.unwrap_or(&rows[first]).cells.len();
    let entries = body.iter().map(|row| entry(row, &columns, width)).collect::<Result<Vec<_>, _>>()?;

    let direction = input.direction.or(columns.direction);
    if direction.is_none()
        && entries.is_sorted_by_key(|it| it.1)
        && entries.first().map(|it| it.1) != entries.last().map(|it| it.1)
    {
        let cause = "Its scores rise down the list, and higher is taken as better, so its last item ranks first.";
        notes.push(Diagnostic::note(cause, "If lower is better, say so, or name the column `rank` or `p-value`."));
    }
    if let Some(header) = header.filter(|_| columns.direction.is_none()) {
        let cause = format!("`{}` is read as a header.", clip(&header.cells.join(", "), 60));
        notes.push(Diagnostic::note(cause, "If it is an item, give it a score.").at_line(header.line));
    }
    Ok(Some(List { name: input.name.clone(), entries, direction: direction.unwrap_or_default() }))
}

fn columns(header: Option<&Row>, body: &[Row]) -> Result<Columns, Diagnostic> {
    let names: Vec<_> = header.iter().flat_map(|row| &row.cells).map(|cell| letters(cell)).collect();
    let named = |wanted: &[&str]| wanted.iter().find_map(|name| names.iter().position(|it| it == name));
    let by_name = [(HIGHER_IS_BETTER, Direction::HigherIsBetter), (LOWER_IS_BETTER, Direction::LowerIsBetter)];
    let score = by_name.into_iter().find_map(|(wanted, direction)| Some((named(wanted)?, Some(direction))));
    let first = &body[0];
    let (score, direction) = match (score, &first.cells[..]) {
        (Some(score), _) => score,
        (None, [_, second]) if number(second).is_some() => (1, None),
        // `1,Ada`, `2,Bo`: a numbered list.
        (None, [_, _]) if (1..).zip(body).all(|(n, row)| number(&row.cells[0]) == Some(f64::from(n))) => {
            (0, Some(Direction::LowerIsBetter))
        }
        (None, [_, _]) => (0, None),
        _ => {
            let cause = format!("It has {} columns, and no header says which is the score.", first.cells.len());
            let remedy =
                "Name two of them `item` and `score`. For several lists, set the layout to `rows` or `columns`.";
            return Err(Diagnostic::error(cause, remedy).at_line(first.line));
        }
    };
    let others = || (0..first.cells.len()).filter(|&at| at != score);
    let item = match (named(&["file"]), named(&["line"])) {
        (Some(file), Some(line)) => vec![file, line],
        _ => {
            Vec::from_iter(named(ITEMS).or(others().find(|&at| number(&first.cells[at]).is_none())).or(others().next()))
        }
    };
    Ok(Columns { item, score, direction })
}

fn entry(row: &Row, columns: &Columns, width: usize) -> Result<(String, f64), Diagnostic> {
    let cell = |at: usize| row.cells.get(at).map_or("", String::as_str);
    let refuse = |problem: &str, remedy: &str| {
        Diagnostic::error(format!("`{}` {problem}.", clip(&row.cells.join(", "), 60)), remedy).at_line(row.line)
    };
    if row.cells.len() > width {
        return Err(refuse(
            "has more cells than the first row",
            "Put quotes around an item or a score that holds a comma.",
        ));
    }
    let score = number(cell(columns.score)).filter(|score| score.is_finite());
    let score = score.ok_or_else(|| refuse("has no finite score", "Correct the row, or remove it."))?;
    let item = columns.item.iter().map(|&at| cell(at)).collect::<Vec<_>>().join(":");
    if item.is_empty() { Err(refuse("has no item", "Correct the row, or remove it.")) } else { Ok((item, score)) }
}
