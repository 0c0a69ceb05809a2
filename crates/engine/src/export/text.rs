//! For a terminal: each suspect with its code and its reasons. The other forms for people borrow its sentences.

use faultlens_core::wording::{count, number, printable};
use faultlens_core::{Diagnostic, Evidence, Reason};
use faultlens_protocol::{Method, Summary, Suspect};

use super::{Export, Request};

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let suspects = request.suspects();
    let heading = format!("{}: ranked by {}{}", request.summary.title, request.method.label, conditions(request));
    let mut text = printable(heading) + "\n";
    text.extend(entries(request, &suspects.rows).map(|entry| format!("\n{entry}")));
    let n_more = suspects.total as usize - suspects.rows.len();
    if n_more > 0 {
        text += &match n_more {
            1 => "\n1 more row follows; `--top N` shows it.\n".to_owned(),
            _ => format!("\n{} follow; `--top N` shows them.\n", count(n_more, "more row")),
        };
    }
    Ok(Export::of("suspects.txt", text))
}

/// What follows the method's name: " (seed 1), 2 failing and 34 passing tests". It holds no text of the user's.
pub(super) fn conditions(request: &Request<'_>) -> String {
    let Summary { n_failed, n_passed, .. } = request.summary;
    let seed = request.analysis.case.evidence.options.seed;
    let seed = if request.method.is_seeded { format!(" (seed {seed})") } else { String::new() };
    match (n_failed, n_passed) {
        (0, 0) => seed,
        (_, 0) => format!("{seed}, {}", count(*n_failed as usize, "failing test")),
        _ => format!("{seed}, {n_failed} failing and {} passing tests", number((*n_passed).into())),
    }
}

/// Some lines of text for each row.
pub(super) fn entries(request: &Request<'_>, rows: &[Suspect]) -> impl Iterator<Item = String> {
    let width = rows.iter().map(|row| row.rank.to_string().chars().count()).max().unwrap_or(0);
    rows.iter().map(move |row| {
        let scope = row.scope.as_ref().map(|scope| format!("  in {scope}")).unwrap_or_default();
        let fault = if row.is_fault { "  [known fault]" } else { "" };
        let heading = format!("{:>width$}  {}:{}{scope}{fault}", row.rank.to_string(), row.place.path, row.place.line);
        let reasons = reasons(request, row).into_iter().map(|it| format!("{:<8} {}", it.evidence.label(), gist(&it)));
        let code = row.code.iter().map(|code| format!("| {code}"));
        let lines = code.chain(reasons).chain([format!("Ranks    {}", ranks(request, row))]);
        let lines = [heading].into_iter().chain(lines.map(|line| format!("{:width$}  {line}", "")));
        lines.map(|line| printable(line) + "\n").collect()
    })
}

/// What the evidence says of a row. That of a fusion would only repeat [`ranks`].
pub(super) fn reasons(request: &Request<'_>, row: &Suspect) -> Vec<Reason> {
    let reasons = request.analysis.why(&row.place, &request.method.id).into_iter().flat_map(|why| why.reasons);
    reasons.filter(|it| it.evidence != Evidence::Fused).collect()
}

/// A reason's sentence, with what it adds to the blend's score.
pub(super) fn gist(reason: &Reason) -> String {
    reason.summary.clone() + &reason.points().map(|points| format!(" ({points:+.1})")).unwrap_or_default()
}

/// "SBIR 1, Ochiai 1–6, Blues none".
pub(super) fn ranks(request: &Request<'_>, row: &Suspect) -> String {
    let shown = request.summary.ready_methods().filter(|method| method.is_headline || *method == request.method);
    let rank = |method: &Method| match row.standings.iter().find(|it| it.method == method.id) {
        Some(standing) => format!("{} {}", method.label, standing.rank),
        None => format!("{} none", method.label),
    };
    shown.map(rank).collect::<Vec<_>>().join(", ")
}
