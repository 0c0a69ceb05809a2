//! SequenceR's batch table: project, bug, path and line. It rewrites single lines, so these stay as they were ranked.

use faultlens_core::Diagnostic;

use super::repair::{Target, Targets};
use super::{Export, Request};

/// Its shell script splits a row at commas, and uses the cells unquoted.
fn is_plain(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || "_-./$".contains(c))
}

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let rule = "only the lines of methods and constructors, under paths without spaces or punctuation";
    let Targets { rows, mut notes } = Targets::new(request, rule, |path, source, line| {
        (is_plain(path) && source.function_at(line).is_some()).then(|| Target { unit: path.to_owned(), line })
    })?;
    let title = request.analysis.case.title.rsplit_once(['-', '_']);
    let bug = title.and_then(|(project, id)| Some((project, id.strip_suffix('b').unwrap_or(id).parse::<u32>().ok()?)));
    let (project, id) = bug.filter(|bug| is_plain(bug.0)).unwrap_or_else(|| {
        let cause = "The case is not named like a Defects4J bug, so each row starts with `Project,0`.";
        notes.push(Diagnostic::note(cause, "Name its folder like `Chart-1`, or use only the paths and lines."));
        ("Project", 0)
    });
    let text = rows.iter().map(|Target { unit, line }| format!("{project},{id},{unit},{line}\n")).collect();
    Ok(Export { files: vec![("Defects4J_oneLiner_metadata.csv", text)], notes })
}
