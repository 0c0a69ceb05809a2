//! SimFix's `sbfl/ochiai/<project>/<id>/stmt-susps.txt`: the common file, with classes that lead to their files.

use faultlens_core::Diagnostic;

use super::repair::Targets;
use super::{Export, Request, stmt_susps};

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let targets = Targets::by_file_class(request)?;
    let export = stmt_susps::of_rows(targets.scored().map(|(row, score)| (row.unit.clone(), row.line, score)));
    Ok(Export { notes: targets.notes, ..export })
}
