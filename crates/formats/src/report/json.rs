//! An issue in JSON: from GitHub's API, its `gh` program or a workflow's event, or from Jira's API.

use faultlens_core::Diagnostic;
use serde_json::Value;

use super::{Issue, REMAKE, jira};
use crate::json::{damaged, has_key};

/// The issues, if the text is such an export.
pub(super) fn read(text: &str) -> Option<Result<Vec<Issue>, Diagnostic>> {
    let has_keys = |keys: [&str; 2]| keys.iter().all(|key| has_key(text, key));
    let is_like_one = || has_keys(["title", "body"]) || has_keys(["fields", "summary"]);
    (text.starts_with(['{', '[']) && is_like_one()).then_some(())?;
    let document: Value = match serde_json::from_str(text) {
        Ok(document) => document,
        // A report may open with a piece of JSON, or with a label such as `[Bug]`.
        Err(error) => {
            let is_all_json = text.trim_start_matches(['[', ' ', '\r', '\n']).starts_with('{')
                && text.trim_end().ends_with(['}', ']']);
            return (error.is_eof() || is_all_json).then(|| Err(damaged(error, REMAKE)));
        }
    };
    // Searches wrap their results, and an event its issue.
    let wrapped = ["issues", "items", "issue"].iter().find_map(|key| document.get(key));
    // An issue of the API has a `pull_request` too, with nothing but addresses in it.
    let inner = wrapped.or(document.get("pull_request").filter(|it| it.get("title").is_some())).unwrap_or(&document);
    inner.as_array().map_or(std::slice::from_ref(inner), Vec::as_slice).iter().map(issue).collect::<Option<_>>().map(Ok)
}

fn issue(value: &Value) -> Option<Issue> {
    let (title, description) = match value.get("fields") {
        None => (&value["title"], value.get("body")?.as_str().unwrap_or_default().to_owned()),
        Some(fields) => match &fields["description"] {
            Value::String(markup) => (&fields["summary"], jira::without_macros(markup)),
            document => (&fields["summary"], text_of(document)),
        },
    };
    Some(Issue { title: title.as_str()?.to_owned(), description })
}

/// The text of a node of the Atlassian Document Format, which Jira's third API writes.
fn text_of(node: &Value) -> String {
    let inside = || node["content"].as_array().into_iter().flatten().map(text_of).collect::<String>();
    match node["type"].as_str() {
        Some("hardBreak") => "\n".to_owned(),
        Some("paragraph" | "heading" | "codeBlock") => inside() + "\n",
        _ => node["text"].as_str().map_or_else(inside, str::to_owned),
    }
}
