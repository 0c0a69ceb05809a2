//! For a job summary or a pull request's comment, in GitHub's dialect.
//!
//! All text of the user's is set as code. Escaping would not do: GitHub finds mentions and issue numbers after that.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, count, printable};
use faultlens_protocol::Suspect;

use super::{Export, Request, text};

/// GitHub refuses a comment of more than 65,536 characters.
const MOST_BYTES: usize = 60_000;
const MOST_ROWS: u32 = 200;
const N_PROBLEMS: usize = 5;
const PROBLEM_CHARS: usize = 600;

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let (mut rows, mut notes) = request.leads(MOST_ROWS);
    let n_rows = rows.len();
    let mut page = write_page(request, &rows);
    while page.len() > MOST_BYTES && !rows.is_empty() {
        rows.truncate(rows.len() * 9 / 10);
        page = write_page(request, &rows);
    }
    if rows.len() < n_rows {
        notes = vec![request.cut_at(rows.len())];
    }
    Ok(Export { files: vec![("suspects.md", page)], notes })
}

fn write_page(request: &Request<'_>, rows: &[Suspect]) -> String {
    let (title, method) = (span(&request.summary.title), span(&request.method.label));
    let mut page = format!("### Where to look in {title}\n\nRanked by {method}{}.\n\n", text::conditions(request));
    let problems: Vec<_> = request.summary.problems().collect();
    if !problems.is_empty() {
        let lines = problems.iter().take(N_PROBLEMS).map(|it| clip(&printable(it), PROBLEM_CHARS) + "\n");
        let n_problems = count(problems.len(), "problem");
        page += &format!("**The input has {n_problems}.**\n\n{}\n", block(&lines.collect::<String>()));
    }
    if rows.is_empty() {
        return page + "No line is suspicious.\n";
    }
    page += "| Rank | Line | Code |\n|--:|---|---|\n";
    for row in rows {
        let (place, code) = (format!("{}:{}", row.place.path, row.place.line), row.code.as_deref().unwrap_or_default());
        let [place, code] = [&*place, code].map(|text| span(text).replace('|', "\\|"));
        page += &format!("| {} | {place} | {code} |\n", row.rank);
    }
    let entries: Vec<_> = text::entries(request, rows).collect();
    page + &format!("\n<details><summary>Why these lines</summary>\n\n{}\n</details>\n", block(&entries.join("\n")))
}

/// More backticks than the text has in a row, so that nothing in it can end the code.
fn fence(text: &str, n_least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(n_least, usize::max))
}

fn span(text: &str) -> String {
    let (text, fence) = (printable(text), fence(text, 1));
    let pad = if fence.len() > 1 { " " } else { "" };
    if text.is_empty() { text } else { format!("{fence}{pad}{text}{pad}{fence}") }
}

fn block(lines: &str) -> String {
    let fence = fence(lines, 3);
    format!("{fence}text\n{lines}{fence}\n")
}
