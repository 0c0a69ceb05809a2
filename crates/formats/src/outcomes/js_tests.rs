//! The JSON reports of Jest, which Vitest copies, and of mocha. A test's class is its file.

use std::io::Read;

use faultlens_core::Diagnostic;
use faultlens_core::wording::clip;
use foldhash::HashSet;
use serde::Deserialize;
use serde_json::Value;

use super::{REMAKE, TestCase};
use crate::{Outcome, Reading, json};

pub(crate) fn is_jest(head: &str) -> bool {
    ["numFailedTests", "numTotalTestSuites", "assertionResults"].iter().any(|key| json::has_key(head, key))
}

pub(crate) fn is_mocha(head: &str) -> bool {
    let has_all = |keys: &[&str]| keys.iter().all(|key| json::has_key(head, key));
    (has_all(&["stats", "passes", "suites"]) || has_all(&["fullTitle", "currentRetry"])) && !has_all(&["results"])
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JestReport {
    test_results: Vec<JestFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JestFile {
    #[serde(alias = "testFilePath")]
    name: String,
    status: Option<String>,
    #[serde(alias = "failureMessage")]
    message: Option<String>,
    #[serde(alias = "testResults")]
    assertion_results: Vec<JestTest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JestTest {
    full_name: String,
    status: String,
    failure_messages: Option<Vec<String>>,
    invocations: Option<u32>,
    /// It is expected to fail, and Jest says that it passed if it did fail.
    failing: Option<bool>,
}

/// Reads what `jest --json` or `vitest --reporter=json` writes.
pub fn read_jest(file: impl Read) -> Reading<Vec<TestCase>> {
    let mut cases = Vec::new();
    json::for_each_document(file, REMAKE, |report: JestReport| {
        for file in report.test_results {
            let n_before = cases.len();
            for test in file.assertion_results {
                let unknown = || Diagnostic::error(format!("`{}` is not an outcome.", clip(&test.status, 40)), REMAKE);
                let message = test.failure_messages.unwrap_or_default().join("\n");
                let outcome = match Outcome::parse(&test.status).ok_or_else(unknown)? {
                    Outcome::Passed if test.failing == Some(true) => Outcome::Skipped,
                    // Vitest counts no tries, but keeps the messages of those that failed.
                    Outcome::Passed if test.invocations > Some(1) || !message.is_empty() => Outcome::Flaky,
                    outcome => outcome,
                };
                cases.push(TestCase::new(&file.name, &test.full_name, outcome, &message));
            }
            // A file that cannot be loaded fails with no failing test.
            if file.status.as_deref() == Some("failed")
                && cases[n_before..].iter().all(|it| it.outcome != Outcome::Failed)
            {
                cases.push(TestCase::new(&file.name, "(suite)", Outcome::Failed, &file.message.unwrap_or_default()));
            }
        }
        Ok(())
    })?;
    Ok((cases, vec![]))
}

#[derive(Deserialize)]
struct MochaReport {
    tests: Vec<MochaTest>,
    #[serde(default)]
    pending: Vec<MochaTest>,
    failures: Vec<MochaTest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MochaTest {
    full_title: String,
    file: Option<String>,
    current_retry: Option<u32>,
    #[serde(default)]
    err: Value,
}

impl MochaTest {
    fn key(&self) -> (Option<&str>, &str) {
        (self.file.as_deref(), &self.full_title)
    }

    fn case(&self, outcome: Outcome) -> TestCase {
        let [message, stack] = ["message", "stack"].map(|key| self.err[key].as_str().unwrap_or_default());
        let text = if stack.contains(message) { stack.to_owned() } else { format!("{message}\n{stack}") };
        TestCase::new(self.file.as_deref().unwrap_or_default(), &self.full_title, outcome, &text)
    }
}

/// Reads what `mocha --reporter json` writes.
pub fn read_mocha(file: impl Read) -> Reading<Vec<TestCase>> {
    let mut cases = Vec::new();
    json::for_each_document(file, REMAKE, |report: MochaReport| {
        let pending: HashSet<_> = report.pending.iter().map(MochaTest::key).collect();
        let mut failed = HashSet::default();
        for test in &report.tests {
            let outcome = match test.err.as_object().is_some_and(|err| !err.is_empty()) {
                true => Outcome::Failed,
                false if pending.contains(&test.key()) => Outcome::Skipped,
                false if test.current_retry > Some(0) => Outcome::Flaky,
                false => Outcome::Passed,
            };
            failed.extend(Some(test.key()).filter(|_| outcome == Outcome::Failed));
            cases.push(test.case(outcome));
        }
        // A hook that fails is among the failures, and not among the tests.
        cases
            .extend(report.failures.iter().filter(|it| !failed.contains(&it.key())).map(|it| it.case(Outcome::Failed)));
        Ok(())
    })?;
    Ok((cases, vec![]))
}
