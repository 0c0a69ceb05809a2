//! A bug report in the forms that trackers save it in. Each gives the title and the description, and no comments: those
//! are about the fix as often as about the fault.

mod html;
mod jira;
mod json;

use faultlens_core::Diagnostic;
use faultlens_core::wording::{count, issue_text};

pub use self::html::is_of_tracker;

/// One issue of an export.
#[derive(Default)]
struct Issue {
    title: String,
    description: String,
}

impl Issue {
    fn text(&self) -> String {
        issue_text(&self.title, &self.description)
    }
}

const REMAKE: &str = "Export the issue again, or paste its text.";

/// The report's text if this is a saved page or an export, and `None` if it is neither.
pub fn extract(file: &str) -> Result<Option<String>, Diagnostic> {
    let file = file.trim_start();
    if html::is_page(file) {
        return Ok(Some(from_html(file)));
    }
    if file.starts_with("From: <Saved by") {
        let remedy = "Save it as “Webpage, Complete” or “HTML Only”, or paste its text.";
        return Err(Diagnostic::error("The page was saved as a single MHTML file, which is not read.", remedy));
    }
    let Some(issues) = json::read(file).or_else(|| jira::read_xml(file)).or_else(|| jira::read_csv(file)) else {
        return Ok(None);
    };
    match &issues?[..] {
        [issue] => Ok(Some(issue.text())),
        issues => {
            let cause = format!("The export holds {}, and a report is about one bug.", count(issues.len(), "issue"));
            Err(Diagnostic::error(cause, "Export that one, or paste its text."))
        }
    }
}

/// The report's text in a page, or in a part of one.
pub fn from_html(page: &str) -> String {
    html::read(page).text()
}
