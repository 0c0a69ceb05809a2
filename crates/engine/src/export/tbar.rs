//! TBar's `SuspiciousCodePositions/<Project>_<id>/Ochiai.txt`. A header or a blank row would void the whole list.

use faultlens_core::Diagnostic;

use super::repair::{Target, Targets};
use super::{Export, Request};

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let Targets { rows, notes } = Targets::by_file_class(request)?;
    let text = rows.iter().map(|Target { unit, line }| format!("{unit}@{line}\n")).collect();
    Ok(Export { files: vec![("Ochiai.txt", text)], notes })
}
