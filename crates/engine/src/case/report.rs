//! Settles which text is the bug report.

use faultlens_core::wording::{count, megabytes};
use faultlens_core::{Diagnostic, limits};
use faultlens_formats::report::extract;
use faultlens_protocol::issue::IssueAddress;
use faultlens_protocol::{Options, Role};
use faultlens_retrieval::Query;

use super::{Report, Review};
use crate::import::{Files, files_of};

pub(crate) fn oversized_report() -> Diagnostic {
    let cause = format!("The bug report is larger than the limit of {}.", megabytes(limits::REPORT_BYTES));
    Diagnostic::error(cause, "Keep the title, the description and the stack trace, and leave out long logs.")
}

/// The report, and the name of the file that it came from or takes the place of.
pub(super) fn find(files: &Files, options: &Options, review: &mut Review) -> (Option<Report>, Option<String>) {
    let candidates = files_of!(files, Report);
    let file = match options.report {
        Some(_) => candidates.into_iter().next(),
        None => review.choose(Role::Report, candidates, options),
    };
    let file_name = file.map(|(name, _)| name.to_string());
    if let Some(name) = file_name.as_ref().filter(|_| options.report.is_some()) {
        let cause = "It is not used, since the text that you gave takes its place.";
        review.flag(Role::Report, name, Diagnostic::note(cause, "Withdraw that text to use the file."));
    }
    let given = options.report.as_ref().map(|text| ("The report as given".to_owned(), text_of_given(text)));
    let (name, text) = match given.or_else(|| file.map(|(name, text)| (name.to_string(), Ok(text.clone())))) {
        Some((name, text)) => (name, text.and_then(check)),
        None => return (None, file_name),
    };
    let report = text.map_err(|why| review.flag(Role::Report, &name, why)).ok().map(|text| {
        let query = Query::new(&text);
        review.found(Role::Report, format!("{name}: {}", count(query.n_words(), "distinct word")));
        Report { text, query }
    });
    (report, file_name)
}

/// An export can be pasted too.
fn text_of_given(text: &str) -> Result<String, Diagnostic> {
    if text.len() as u64 > limits::REPORT_FILE_BYTES {
        return Err(oversized_report());
    }
    Ok(extract(text)?.unwrap_or_else(|| text.to_owned()))
}

fn check(text: String) -> Result<String, Diagnostic> {
    if text.len() as u64 > limits::REPORT_BYTES {
        return Err(oversized_report());
    }
    if IssueAddress::parse(&text).is_some() {
        let remedy = "Put it in the page's box for the report and press “Load this issue”, or give it to `--report`.";
        return Err(Diagnostic::error(
            "The report is only the address of an issue, which has not been loaded.",
            remedy,
        ));
    }
    Ok(text)
}
