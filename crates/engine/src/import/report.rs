//! Finds the bug report. Any text could be one, so it is known by its name, or by being given on its own.

use std::io::{self, Read};

use faultlens_core::{Diagnostic, limits};
use faultlens_formats::{read_text, report};
use faultlens_protocol::InputName;
use flate2::read::MultiGzDecoder;

use super::capped::Capped;
use super::importer::{GZIP_MAGIC, head_of};
use crate::case::oversized_report;

const PROSE: [&str; 5] = ["", "markdown", "md", "rst", "txt"];
const PAGES: [&str; 2] = ["htm", "html"];
const EXPORTS: [&str; 3] = ["csv", "json", "xml"];

/// In lower case.
fn stem_and_extension(name: &InputName) -> (String, String) {
    let name = name.file_name().to_lowercase();
    let name = name.trim_end_matches(".gz");
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem.to_owned(), extension.to_owned())
}

/// Whether it is a top-level `report.md`, `issue-12.json` or the like.
pub(super) fn is_named_as_report(name: &InputName) -> bool {
    let (stem, extension) = stem_and_extension(name);
    let is_issue =
        stem.strip_prefix("issue").is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || "-_ ".contains(c)));
    !name.inner.contains('/')
        && (is_issue || ["report", "bug-report", "bug_report"].contains(&&*stem))
        && [&PROSE[..], &PAGES, &EXPORTS].concat().contains(&&*extension)
}

pub(super) fn may_be_report(name: &InputName) -> bool {
    name.inner.is_empty() || is_named_as_report(name)
}

/// The report, if the content shows the file to be a saved page or an export.
pub(super) fn by_content(text: &str) -> Option<Result<String, Diagnostic>> {
    report::extract(text).transpose()
}

/// Whether it is one of the reports that test and coverage tools write under the same names.
pub(super) fn is_of_tool(name: &InputName, text: &str) -> bool {
    let (stem, extension) = stem_and_extension(name);
    if PAGES.contains(&&*extension) {
        let is_found = !name.inner.is_empty() && stem == "report";
        return text.contains(">pytest-html</a>") || (is_found && !report::is_of_tracker(text));
    }
    let heading = text.lines().find(|line| line.contains(char::is_alphabetic)).unwrap_or_default();
    let words: Vec<_> = heading.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect();
    // The tables of coverage.py and Istanbul, what pytest prints, and `go tool cover -func`.
    matches!(words[..], ["Name", "Stmts", ..] | ["File", "%", "Stmts", ..] | [_, "test", "session", "starts", _])
        || matches!(words[..], [place, _, share] if place.contains(".go:") && share.ends_with('%'))
}

/// The report, if the name says so of a file that is in no known format. `text` is `None` if there is too much of it.
pub(super) fn by_name(name: &InputName, text: Option<&str>) -> Option<Result<String, Diagnostic>> {
    let (stem, extension) = stem_and_extension(name);
    let mut words = stem.split(|c: char| !c.is_alphabetic());
    let is_about_bug = words.any(|word| ["bug", "crash", "issue", "report", "ticket"].contains(&word));
    let is_markdown = extension == "md" && !["readme", "changelog"].contains(&&*stem);
    if PROSE.contains(&&*extension) && (is_about_bug || is_markdown) {
        Some(text.map(str::to_owned).ok_or_else(oversized_report))
    } else if PAGES.contains(&&*extension) {
        Some(text.map(report::from_html).ok_or_else(oversized_report))
    } else {
        // Many tools write a `report.json` or a `report.xml`, and none an `issue.json`.
        let cause = "It is no export of an issue from GitHub or Jira, or it is damaged.";
        (is_named_as_report(name) && stem.starts_with("issue"))
            .then(|| Err(Diagnostic::error(cause, "Export the issue again, or paste its text.")))
    }
}

/// The text of a file that the user has named as the report, whichever form it has.
pub fn read_report(file_name: &str, reader: &mut dyn Read) -> Result<String, Diagnostic> {
    let magic = head_of(reader, GZIP_MAGIC.len() as u64)?;
    let whole = magic.as_slice().chain(reader);
    let plain: Box<dyn Read> = if magic == GZIP_MAGIC { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
    let text = match read_text(Capped::new(plain, limits::REPORT_FILE_BYTES)) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Err(oversized_report()),
        text => text?,
    };
    if text.starts_with("%PDF-") || text.starts_with("PK\x03\x04") || text.matches('\0').count() * 100 > text.len() {
        let remedy = "Save it as text in UTF-8, or as Markdown or HTML.";
        return Err(Diagnostic::error("The report is not text.", remedy));
    }
    let is_page = PAGES.contains(&&*stem_and_extension(&InputName::from_path(file_name)).1);
    Ok(if is_page { report::from_html(&text) } else { report::extract(&text)?.unwrap_or(text) })
}
