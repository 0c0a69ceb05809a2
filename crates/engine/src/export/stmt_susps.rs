//! The common file of the SBIR paper's package: every ranked line as it is, with the method's own score.

use faultlens_core::wording::as_cell;
use faultlens_core::{Diagnostic, Entry};

use super::{Export, Request, csv, java};

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let row = |entry: &Entry| {
        let (file, line) = (request.program.file(entry.location.file), entry.location.line);
        let unit = match (file.path.strip_suffix(".java"), file.source()) {
            (Some(_), Some(source)) => java::binary_name(source, line),
            // The path of a class without source was made from its name.
            (Some(stem), None) => Some(stem.replace('/', ".")),
            (None, _) => None,
        };
        (unit.unwrap_or_else(|| file.path.clone()), line, entry.score)
    };
    Ok(of_rows(request.lines.entries().iter().take(request.question.n_rows as usize).map(row)))
}

/// The file for rows of a class or path, a line and a score.
pub(super) fn of_rows(rows: impl Iterator<Item = (String, u32, f64)>) -> Export {
    let header = vec!["Statement".to_owned(), "Suspiciousness".to_owned()];
    let records = rows.map(|(unit, line, score)| vec![as_cell(&format!("{unit}#{line}")), format!("{score:?}")]);
    Export::of("stmt-susps.txt", csv::text([header].into_iter().chain(records)))
}
