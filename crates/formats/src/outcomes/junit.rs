//! JUnit XML: the verdict of each test case. The suites' own totals are often wrong, and are not read.

use std::io::Read;

use faultlens_core::Diagnostic;
use foldhash::HashMap;

use super::{TestCase, is_unprintable};
use crate::xml::{self, Element, Node};
use crate::{Outcome, Reading};

pub(crate) const REMAKE: &str = super::REMAKE;

/// A `<testcase>` that has not ended yet.
struct OpenCase {
    class: String,
    name: String,
    outcome: Outcome,
    message: String,
    /// What it printed. That stands in for a failure that has no text of its own.
    output: String,
    has_failure_text: bool,
    /// Node.js runs such a test and reports its failure, but does not count it.
    is_todo: bool,
}

/// The element whose text is being gathered.
enum Gathering {
    Failure { summary: String },
    Output,
}

#[derive(Default)]
struct Reader {
    cases: Vec<TestCase>,
    suites: Vec<String>,
    case: Option<OpenCase>,
    gathering: Option<(Gathering, String)>,
    has_unprintable: bool,
    /// Whether the suite names its host, as Gradle's do and Surefire's do not.
    has_host: bool,
    /// Where the failures are of each test that Gradle may run again.
    tries: HashMap<(String, String), Vec<usize>>,
}

/// Reads every test case, in order.
pub fn read(file: impl Read) -> Reading<Vec<TestCase>> {
    let mut reader = Reader::default();
    xml::walk(file, REMAKE, |node| {
        match node {
            Node::Start(name, element) => reader.start(name, &element),
            Node::Text(text) => reader.gathering.iter_mut().for_each(|(_, gathered)| *gathered += text),
            Node::End(name) => reader.end(name),
        }
        Ok(())
    })?;
    let note = reader.has_unprintable.then(|| {
        let cause = "It has colour codes or other characters that XML forbids. They are left out, and the tests kept.";
        Diagnostic::note(cause, "To be rid of them, turn the runner's colours off.")
    });
    Ok((reader.cases, Vec::from_iter(note)))
}

impl Reader {
    fn start(&mut self, name: &str, element: &Element<'_>) {
        match (name, &mut self.case) {
            ("testsuite", _) => {
                self.suites.push(element.text("name"));
                self.has_host = element.get("hostname").is_some();
            }
            ("testcase", _) => {
                let class = element.get("classname").or_else(|| self.suites.last().cloned()).unwrap_or_default();
                // GoogleTest and CTest say some outcomes in attributes alone.
                let stated = ["status", "result"].iter().filter_map(|name| Outcome::parse(&element.get(name)?));
                let outcome = stated.min_by_key(|&it| it == Outcome::Passed).unwrap_or(Outcome::Passed);
                self.case = Some(OpenCase::new(class, element.text("name"), outcome));
            }
            ("failure" | "error", _) => {
                self.gathering = Some((Gathering::Failure { summary: element.text("message") }, String::new()));
            }
            ("system-out" | "system-err", Some(_)) if self.gathering.is_none() => {
                self.gathering = Some((Gathering::Output, String::new()));
            }
            ("skipped", Some(case)) if element.text("type") == "todo" => case.is_todo = true,
            ("skipped", Some(case)) if case.outcome == Outcome::Passed => case.outcome = Outcome::Skipped,
            ("flakyFailure" | "flakyError", Some(case)) => case.outcome = case.outcome.max(Outcome::Flaky),
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        let ends = |(gathering, _): &mut (Gathering, String)| match gathering {
            Gathering::Failure { .. } => matches!(name, "failure" | "error"),
            Gathering::Output => name.starts_with("system-"),
        };
        match (self.gathering.take_if(ends), &mut self.case) {
            (Some((Gathering::Failure { summary }, text)), Some(case)) => case.fail(&summary, &text),
            // A suite that could not start has a failure and no case.
            (Some((Gathering::Failure { summary }, text)), None) => {
                let suite = self.suites.last().cloned().unwrap_or_default();
                let mut case = OpenCase::new(suite, "(suite)".to_owned(), Outcome::Failed);
                case.fail(&summary, &text);
                self.close(case);
            }
            (Some((Gathering::Output, text)), Some(case)) => case.output.extend([text.trim(), "\n"]),
            (_, case) => match (name, case.take_if(|_| name == "testcase")) {
                (_, Some(case)) => self.close(case),
                ("testsuite", _) => drop(self.suites.pop()),
                _ => {}
            },
        }
    }

    fn close(&mut self, mut case: OpenCase) {
        if case.is_todo {
            case.outcome = Outcome::Skipped;
        }
        self.heed_retry(&mut case);
        if case.outcome == Outcome::Failed && !case.has_failure_text {
            case.message += &case.output;
        }
        self.has_unprintable |= [&case.class, &case.name, &case.message].iter().any(|it| it.contains(is_unprintable));
        self.cases.push(TestCase::new(&case.class, &case.name, case.outcome, &case.message));
    }

    /// Gradle writes each try as a case. Other runners' namesakes are different tests, and so are JUnit's `[1] 0`.
    fn heed_retry(&mut self, case: &mut OpenCase) {
        let has_jvm_stack = || [".java:", ".kt:", ".groovy:"].iter().any(|it| case.message.contains(it));
        let key = || (case.class.clone(), case.name.clone());
        if case.outcome == Outcome::Failed && self.has_host && !case.name.starts_with('[') && has_jvm_stack() {
            self.tries.entry(key()).or_default().push(self.cases.len());
        } else if case.outcome == Outcome::Passed
            && !self.tries.is_empty()
            && let Some(failures) = self.tries.remove(&key())
        {
            failures.into_iter().for_each(|idx| self.cases[idx].outcome = Outcome::Flaky);
            case.outcome = Outcome::Flaky;
        }
    }
}

impl OpenCase {
    fn new(class: String, name: String, outcome: Outcome) -> Self {
        Self {
            class,
            name,
            outcome,
            message: String::new(),
            output: String::new(),
            has_failure_text: false,
            is_todo: false,
        }
    }

    /// Most runners repeat the summary in the text, and some put only the stack there.
    fn fail(&mut self, summary: &str, text: &str) {
        self.outcome = Outcome::Failed;
        self.has_failure_text |= !text.trim().is_empty();
        let gist = summary.lines().next().unwrap_or_default().trim().trim_end_matches("...");
        let parts = [Some(summary).filter(|_| !text.contains(gist)), Some(text)];
        parts.into_iter().flatten().filter(|it| !it.trim().is_empty()).for_each(|it| self.message.extend([it, "\n"]));
    }
}
