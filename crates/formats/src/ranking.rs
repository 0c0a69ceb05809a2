//! Another tool's ranking: a table of lines and scores, higher being more suspicious.

use std::cell::RefCell;

use csv::StringRecord;
use faultlens_core::{Diagnostic, numbers};

use crate::table::Table;
use crate::{Reading, Site};

const EXAMPLE: &str = "org.example.Parser#12,0.5";

enum Layout {
    /// `Statement,Suspiciousness`, or GZoltar's `name;suspiciousness_value`.
    Named { name: usize, score: usize },
    /// `file,line,score` or `file,line,rank`, among any other columns.
    Split { file: usize, line: usize, score: usize, is_rank: bool },
}

fn layout(table: &Table<'_>) -> Option<Layout> {
    let suspiciousness = table.column(&["suspiciousness", "suspiciousness_value", "suspiciousness value"]);
    let score = suspiciousness.or(table.column(&["score"]));
    if let (Some(file), Some(line)) = (table.column(&["file", "path"]), table.column(&["line"])) {
        return Some(Layout::Split { file, line, score: score.or(table.column(&["rank"]))?, is_rank: score.is_none() });
    }
    // `name,score` could be any table at all.
    let name = table.column(&["statement"]).or(suspiciousness.and(table.column(&["name"])))?;
    Some(Layout::Named { name, score: score? })
}

pub(crate) fn is_ranking(head: &str) -> bool {
    Table::find(head, layout).is_some()
}

pub(crate) fn missing_header() -> Diagnostic {
    let remedy = format!("Start it with the row `Statement,Suspiciousness`, followed by rows like `{EXAMPLE}`.");
    Diagnostic::error("It is named like a ranking, but has no header that says which column is which.", remedy)
}

/// Reads the rows in the file's order.
pub fn read(text: &str) -> Reading<Vec<(Site, f64)>> {
    let (table, layout) = Table::find(text, layout).ok_or_else(missing_header)?;
    // A cell too many is a decimal comma that was not quoted, and its first half is not the score.
    let fits =
        |record: &StringRecord, shift| record.iter().skip(table.header.len() + shift).all(str::is_empty).then_some(());
    let scores = RefCell::new(Vec::new());
    let score_of = |record: &StringRecord, at| {
        let cell = record.get(at)?;
        scores.borrow_mut().push((cell.to_owned(), record.position().cloned()));
        parse_score(cell)
    };
    let row = |record: &StringRecord| match layout {
        Layout::Named { name, score } => {
            // GZoltar's names hold unquoted commas, as in `max(int,int):12`.
            let is_open = |at: &usize| record.get(*at).is_some_and(|cell| cell.contains('(') && !cell.contains(')'));
            let last =
                Some(name).filter(is_open).map_or(Some(name), |_| record.iter().position(|it| it.contains(')')))?;
            let cells: Vec<_> = (name..=last).filter_map(|at| record.get(at)).collect();
            let shift = last.checked_sub(name)?;
            fits(record, shift)?;
            let score = if score > name { score + shift } else { score };
            Some((Site::parse(&cells.join(","))?, score_of(record, score)?))
        }
        Layout::Split { file, line, score, is_rank } => {
            fits(record, 0)?;
            let value = score_of(record, score).filter(|&value| !is_rank || value >= 0.0)?;
            let score = if is_rank { 1.0 / (1.0 + value) } else { value };
            Some((Site::new(record.get(file)?.into(), record.get(line)?)?, score))
        }
    };
    let reading =
        table.read(if matches!(layout, Layout::Named { .. }) { EXAMPLE } else { "pkg/parser.py,12,0.5" }, row);
    let scores = scores.take();
    let Some(idx) = numbers::ambiguous(scores.iter().map(|it| &*it.0)) else { return reading };
    let (cell, position) = &scores[idx];
    let cause = format!("The mark in `{cell}` could set off thousands or decimals.");
    Err(Diagnostic::error(cause, "Write scores like 1200 or 1.2.").at_line(table.line_of(position.as_ref())))
}

/// Takes a decimal comma too. D* can be infinite, and that is the best score.
fn parse_score(cell: &str) -> Option<f64> {
    let score = numbers::decimal(cell)?;
    (!score.is_nan()).then(|| score.clamp(f64::MIN, f64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let (rows, problems) = read(text).unwrap();
        assert_eq!(problems, []);
        rows.iter().map(|(site, score)| format!("{} {} {score}", site.unit, site.line)).collect()
    }

    #[test]
    fn every_way_to_save_it_gives_the_same_rows() {
        for text in [
            "Statement,Suspiciousness\na.B#3,0.5\na.B#1,1\n",
            "Run of Monday\r\n\r\n\"STATEMENT\";\"Suspiciousness\"\r\na.B#3;0,5\r\n;\r\na.B#1;1\r\n",
            "name;suspiciousness_value\na$B#f(int,int):3;0.5\na$B#g():1;1.0",
            "name,suspiciousness_value\na$B#f(int,int,int):3,0.5\na$B#g():1,1.0",
            "\tscore\tline\tfile\n0\t5e-1\t3\ta.B\n1\t1\t1\ta.B\n",
        ] {
            assert_eq!(rows(text), ["a.B 3 0.5", "a.B 1 1"], "{text}");
        }
    }

    #[test]
    fn bad_rows_are_named_and_the_rest_is_kept() {
        let (rows, problems) = read("Statement,Suspiciousness\na.B#1,1\n\na.B#2,NaN\na.B#3,0,5\n").unwrap();
        assert_eq!(rows.len(), 1);
        assert!(read("file,line,score\na.py,3,0,9\n").is_err());
        assert_eq!(problems[0].line, Some(4));
        assert_eq!(problems[0].cause, "2 rows cannot be read, the first being `a.B#2,NaN`.");
    }

    #[test]
    fn a_comma_that_could_mark_thousands_is_refused() {
        let error = read("Statement;Suspiciousness\na.B#1;900\na.B#2;1,200\n").unwrap_err();
        assert_eq!((error.line, &*error.cause), (Some(3), "The mark in `1,200` could set off thousands or decimals."));
        assert_eq!(rows("file;line;score\na.B;1.400;1.200,5\n"), ["a.B 1400 1200.5"]);
        assert_eq!(rows("Statement;Suspiciousness\na.B#1;0,9\na.B#2;1,200\n"), ["a.B 1 0.9", "a.B 2 1.2"]);
    }

    #[test]
    fn ranks_stand_in_for_scores() {
        assert_eq!(rows("file,line,rank\na.py,3,1\na.py,1,3\n"), ["a.py 3 0.5", "a.py 1 0.25"]);
    }

    #[test]
    fn other_tables_are_not_rankings() {
        assert!(!is_ranking("name,score\nada,3\n"));
    }
}
