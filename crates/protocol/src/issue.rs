//! A GitHub issue by its address. The page and the command line each load it, and only when the user asks.

use faultlens_core::Diagnostic;
use faultlens_core::wording::issue_text;
use serde::Deserialize;

const GITHUB: &str = "api.github.com";

/// Where an issue's title and text can be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IssueAddress {
    /// The host that is asked, and its port if it has one.
    pub host: String,
    /// The request. It names the issue and nothing else.
    pub url: String,
    /// The command that gets the issue with the user's own account.
    command: String,
}

/// What is used of GitHub's answer.
#[derive(Deserialize)]
pub struct Issue {
    title: String,
    body: Option<String>,
}

impl Issue {
    /// The bug report.
    pub fn text(&self) -> String {
        issue_text(&self.title, self.body.as_deref().unwrap_or_default())
    }
}

impl IssueAddress {
    /// Reads a text that is nothing but the address of an issue or a pull request, on github.com or on an Enterprise
    /// server. Only this machine is asked without TLS.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let parts: Vec<_> = rest.split(['?', '#']).next()?.trim_end_matches('/').split('/').collect();
        let [host, owner, repository, "issues" | "pull", number] = parts[..] else { return None };
        let is_name = |name: &str, more: &str| {
            !name.trim_matches('.').is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || more.contains(c))
        };
        let is_whole = is_name(host, "-.:") && is_name(owner, "-_") && is_name(repository, "-._");
        let number: u64 = number.parse().ok().filter(|_| is_whole && !text.contains(char::is_whitespace))?;
        let is_local = matches!(host.split(':').next(), Some("127.0.0.1" | "localhost"));
        let (asked, api) = match (scheme, &*host.to_lowercase()) {
            ("" | "http" | "https", "github.com" | "www.github.com") => (GITHUB, format!("https://{GITHUB}")),
            ("http", _) if is_local => (host, format!("http://{host}/api/v3")),
            ("https", _) => (host, format!("https://{host}/api/v3")),
            _ => return None,
        };
        Some(Self {
            host: asked.to_owned(),
            url: format!("{api}/repos/{owner}/{repository}/issues/{number}"),
            command: format!("gh issue view {number} --repo {host}/{owner}/{repository} --json title,body"),
        })
    }

    /// Why the page cannot load the issue: its content security policy names no Enterprise server.
    pub fn refusal_of_page(&self) -> Option<Diagnostic> {
        (self.host != GITHUB).then(|| self.instead(format!("For privacy, the page cannot contact {}.", self.host)))
    }

    /// Why there is no issue: the host gave this status, or none.
    pub fn failure(&self, status: Option<u16>) -> Diagnostic {
        let host = &self.host;
        let cause = match status {
            None => format!("{host} cannot be reached."),
            Some(200) => format!("{host} answered with something that is no issue."),
            Some(401 | 404 | 410) => format!("{host} has no such issue, or it is private."),
            Some(403 | 429) => format!("{host} refused, as it does after many requests in an hour."),
            Some(status) => format!("{host} answered with the status {status}."),
        };
        self.instead(cause)
    }

    fn instead(&self, cause: String) -> Diagnostic {
        Diagnostic::error(cause, format!("Give the issue's text as the report, or the output of `{}`.", self.command))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_lead_to_the_api() {
        let on_github = Some("https://api.github.com/repos/shop/cart.rs/issues/12");
        for (text, url) in [
            ("https://github.com/shop/cart.rs/issues/12", on_github),
            (" http://www.GitHub.com/shop/cart.rs/issues/12/#issuecomment-3\n", on_github),
            ("github.com/shop/cart.rs/pull/12?w=1", on_github),
            ("https://git.example/shop/cart/issues/1", Some("https://git.example/api/v3/repos/shop/cart/issues/1")),
            ("http://git.example/shop/cart/issues/1", None),
            ("saved/shop/cart/issues/1", None),
            ("https://github.com@git.example/shop/cart/issues/1", None),
            ("https://github.com/shop/../issues/1", None),
            ("https://github.com/shop/cart/issues", None),
            ("https://github.com/shop/cart/issues/1# is still broken", None),
        ] {
            assert_eq!(IssueAddress::parse(text).map(|it| it.url).as_deref(), url, "{text}");
        }
    }
}
