//! Sets a table for the screen.

use faultlens_protocol::evaluation::{Cell, Evaluation, Table};
use faultlens_protocol::study::{Entry, Grid, GridRow, Look};

/// A longer text wraps.
const NAME_CHARS: usize = 32;

pub(super) fn of(table: &Table, evaluation: &Evaluation) -> Grid {
    let mut grid = plain(table);
    let intervals = evaluation.tables.iter().find(|it| it.id == "intervals");
    if let Some(intervals) = intervals.filter(|_| table.id == "summary") {
        add_intervals(&mut grid, table, intervals);
    }
    grid
}

pub(super) fn plain(table: &Table) -> Grid {
    let entry = |(cell, column): (&Cell, &String)| {
        let look = match cell {
            Cell::Text(text) if text.chars().count() > NAME_CHARS => Look::Prose,
            Cell::Number(rate, _) if table.id == "projects" && column.starts_with("hit@") => Look::Rate(*rate as u32),
            Cell::Number(1.0.., _) if column == "No result" => Look::Bad,
            _ => Look::Plain,
        };
        Entry { text: cell.to_string(), detail: String::new(), look }
    };
    let rows = table.rows.iter().enumerate().map(|(idx, row)| GridRow {
        entries: row.cells.iter().zip(&table.columns).map(entry).collect(),
        is_published: row.is_published,
        goes_on: idx > 0 && table.rows[idx - 1].cells[0] == row.cells[0],
    });
    Grid {
        id: table.id.clone(),
        title: table.title.clone(),
        note: table.note.clone(),
        columns: table
            .columns
            .iter()
            .enumerate()
            .map(|(idx, name)| (name.clone(), table.is_numeric(idx) || name == "p"))
            .collect(),
        rows: rows.collect(),
    }
}

/// Puts each interval under its figure, and marks the best rate. `intervals` is the summary turned on its side.
fn add_intervals(grid: &mut Grid, summary: &Table, intervals: &Table) {
    grid.note += " Under each figure is its 95% interval.";
    for (idx, column) in summary.columns.iter().enumerate() {
        let Some(of_column) = intervals.rows.iter().find(|row| row.cells[0].to_string() == *column) else { continue };
        let value = |row_idx: usize| if let Cell::Number(it, _) = summary.rows[row_idx].cells[idx] { it } else { 0.0 };
        let values: Vec<_> = (0..summary.rows.len()).map(value).collect();
        let best = values.iter().copied().fold(0.0, f64::max);
        // The paper's EXAM is over other cases for each method, so its least value is no winner.
        let has_best = !column.starts_with("EXAM") && values.iter().any(|&it| it < best);
        for ((row, interval), value) in grid.rows.iter_mut().zip(&of_column.cells[1..]).zip(&values) {
            row.entries[idx].detail = interval.to_string().trim_matches(['[', ']']).replace(", ", "–");
            if has_best && *value == best {
                row.entries[idx].look = Look::Best;
            }
        }
    }
}
