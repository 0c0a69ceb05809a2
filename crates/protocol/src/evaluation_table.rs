//! The one shape of an evaluation's tables, and its three written forms.

use std::fmt::{self, Write};

use faultlens_core::wording::{inert, printable};
use serde::{Deserialize, Serialize};

/// One value of a [`Table`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    /// There is none.
    Empty,
    /// Words, which may be a user's.
    Text(String),
    /// A number, and how many decimals are shown.
    Number(f64, u8),
    /// The ends of an interval, and how many decimals are shown.
    Interval(f64, f64, u8),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<u32> for Cell {
    fn from(count: u32) -> Self {
        Self::Number(count.into(), 0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Text(ref text) => f.write_str(&printable(text)),
            Self::Number(value, n_decimals) => write!(f, "{value:.*}", n_decimals.into()),
            Self::Interval(low, high, n_decimals) => write!(f, "[{low:.0$}, {high:.0$}]", n_decimals.into()),
        }
    }
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    /// Whether its figures are the paper's, and were not measured here.
    pub is_published: bool,
}

/// A table for people, and for their papers and spreadsheets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Its name on the command line, and that of a file that it is saved to.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// The cases, rules and units behind it, in sentences.
    pub note: String,
    /// The headings of its columns.
    pub columns: Vec<String>,
    /// Its rows.
    pub rows: Vec<Row>,
}

impl Table {
    /// A table with no rows.
    pub fn new(id: &str, title: &str, note: String, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { id: id.to_owned(), title: title.to_owned(), note, columns, rows: Vec::new() }
    }

    /// Adds a row that was measured here.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(Row { cells: cells.into_iter().collect(), is_published: false });
    }

    /// Whether a column holds numbers, and so is set to the right.
    pub fn is_numeric(&self, column_idx: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.cells[column_idx], Cell::Number(..) | Cell::Interval(..)))
    }

    /// For a terminal.
    pub fn to_text(&self) -> String {
        let header = self.columns.iter().map(printable).collect();
        let body = self.rows.iter().map(|row| row.cells.iter().map(Cell::to_string).collect());
        let lines: Vec<Vec<String>> = [header].into_iter().chain(body).collect();
        let width_of = |idx: usize| lines.iter().map(|cells| cells[idx].chars().count()).max().unwrap_or(0);
        let layout: Vec<_> = (0..self.columns.len()).map(|idx| (width_of(idx), self.is_numeric(idx))).collect();
        let mut text = format!("{}\n{}\n\n", printable(&self.title), printable(&self.note));
        for cells in &lines {
            let pad = |(cell, &(width, is_numeric)): (&String, &(usize, bool))| {
                if is_numeric { format!("{cell:>width$}") } else { format!("{cell:width$}") }
            };
            text += cells.iter().zip(&layout).map(pad).collect::<Vec<_>>().join("  ").trim_end();
            text.push('\n');
        }
        text
    }

    /// For scripts and spreadsheets: the header and the rows, with numbers to at most six decimals.
    pub fn to_csv(&self) -> String {
        let field = |cell: &Cell| match cell {
            Cell::Number(value, _) => format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').to_owned(),
            _ => inert(&cell.to_string()),
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        let header = self.columns.iter().map(|name| inert(&printable(name))).collect();
        let body = self.rows.iter().map(|row| row.cells.iter().map(field).collect());
        [header].into_iter().chain(body).for_each(|row: Vec<_>| csv.write_record(row).expect("rows are of one length"));
        String::from_utf8_lossy(&csv.into_inner().expect("memory can be flushed")).into_owned()
    }

    /// For a paper that uses the `booktabs` package. Published figures are in italics.
    pub fn to_latex(&self) -> String {
        let alignment: String =
            (0..self.columns.len()).map(|idx| if self.is_numeric(idx) { 'r' } else { 'l' }).collect();
        let header: Vec<_> = self.columns.iter().map(|name| latex(name)).collect();
        let mut body = String::new();
        for row in &self.rows {
            let typeset = |cell: &Cell| {
                let text = match cell {
                    Cell::Text(text) => latex(text),
                    _ => latex(&cell.to_string()).replace('-', "$-$"),
                };
                if row.is_published && !text.is_empty() { format!("\\textit{{{text}}}") } else { text }
            };
            _ = writeln!(body, "{} \\\\", row.cells.iter().map(typeset).collect::<Vec<_>>().join(" & "));
        }
        format!(
            "\\begin{{table*}}\n\\centering\n\\caption{{{}. {}}}\n\\label{{tab:{}}}\n\\begin{{tabular}}{{{alignment}}}\n\
             \\toprule\n{} \\\\\n\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n\\end{{table*}}\n",
            latex(&self.title),
            latex(&self.note),
            self.id,
            header.join(" & "),
        )
    }
}

/// Text that LaTeX prints as it is.
fn latex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        // After the `\\` that ends a row, these would be read as its arguments.
        '[' | '*' => format!("{{{c}}}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '∪' => "$\\cup$".to_owned(),
        '≤' => "$\\leq$".to_owned(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        let mut table = Table::new("t", "Title", "In %.".to_owned(), ["Method", "hit_1", "95%"]);
        table.push(["=a&b\u{1b}\\x".into(), Cell::Number(-100.0 / 3.0, 1), Cell::Interval(-1.0, 2.0, 0)]);
        table.rows.push(Row { cells: vec!["[A ∪ B]".into(), 120.into(), Cell::Empty], is_published: true });
        table
    }

    #[test]
    fn text_is_aligned_and_cannot_drive_a_terminal() {
        let expected =
            "Title\nIn %.\n\nMethod        hit_1      95%\n=a&b\\u{1b}\\x  -33.3  [-1, 2]\n[A ∪ B]         120\n";
        assert_eq!(table().to_text(), expected);
    }

    #[test]
    fn csv_keeps_text_as_text_and_numbers_as_numbers() {
        assert_eq!(table().to_csv(), "Method,hit_1,95%\n'=a&b\\u{1b}\\x,-33.333333,\"[-1, 2]\"\n[A ∪ B],120,\n");
    }

    #[test]
    fn latex_runs_no_text() {
        let latex = table().to_latex();
        assert!(latex.contains(r"\caption{Title. In \%.}") && latex.contains(r"Method & hit\_1 & 95\% \\"));
        assert!(latex.contains(r"=a\&b\textbackslash{}u\{1b\}\textbackslash{}x & $-$33.3 & {[}$-$1, 2] \\"));
        assert!(latex.contains(r"\textit{{[}A $\cup$ B]} & \textit{120} &  \\"));
    }
}
