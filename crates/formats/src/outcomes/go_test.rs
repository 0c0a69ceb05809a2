//! What `go test -json` prints: an event a line. A subtest is a case of its own, named `Parent/child`.

use faultlens_core::Diagnostic;
use faultlens_core::wording::some_of;
use foldhash::HashMap;
use serde::Deserialize;

use super::{REMAKE, TestCase};
use crate::text::filled_lines;
use crate::{LineReader, Outcome, Reading, json};

/// The lines with which `go test` frames a test's own output.
const FRAMING: [&str; 5] = ["=== ", "--- PASS", "--- FAIL", "--- SKIP", "FAIL\t"];

/// With `2>&1`, the compiler's messages come before the events.
pub(crate) fn is_events(head: &str) -> bool {
    let is_noise =
        |line: &&str| ["go: ", "# ", "FAIL\t"].iter().any(|it| line.starts_with(it)) || line.contains(".go:");
    let first = filled_lines(head).map(|it| it.1).find(|line| line.starts_with('{') || !is_noise(line));
    first.is_some_and(|line| {
        line.starts_with('{')
            && json::has_key(line, "Action")
            && ["Package", "ImportPath", "Test"].iter().any(|key| json::has_key(line, key))
    })
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Event {
    action: String,
    package: String,
    import_path: String,
    test: String,
    output: String,
}

/// A test, or with an empty name a package.
struct Entry {
    package: String,
    test: String,
    outcome: Option<Outcome>,
    /// It has called `t.Parallel`, and waits for its turn.
    is_paused: bool,
    output: String,
}

/// Reads the events.
#[derive(Default)]
pub struct Reader {
    entries: Vec<Entry>,
    idx_of: HashMap<(String, String), usize>,
}

impl LineReader for Reader {
    type Output = Vec<TestCase>;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let line = String::from_utf8_lossy(line.trim_ascii());
        if !line.starts_with('{') {
            return Ok(());
        }
        let damaged = |_| Diagnostic::error("The event is damaged or cut short.", REMAKE);
        let Event { action, package, import_path, test, output } = serde_json::from_str(&line).map_err(damaged)?;
        // A build is named like `example.com/shop [example.com/shop.test]`.
        let package = import_path.split_whitespace().next().map_or(package, str::to_owned);
        let idx = *self.idx_of.entry((package, test)).or_insert_with_key(|(package, test)| {
            self.entries.push(Entry {
                package: package.clone(),
                test: test.clone(),
                outcome: None,
                is_paused: false,
                output: String::new(),
            });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[idx];
        entry.is_paused = action == "pause" || (entry.is_paused && action == "output");
        if !FRAMING.iter().any(|framing| output.trim_start().starts_with(framing)) {
            entry.output += &output;
        }
        if let Some(outcome) = Outcome::parse(if action == "bench" { "pass" } else { &action }) {
            // `-count` and reruns give a test several verdicts.
            entry.outcome = Some(match entry.outcome.map(|earlier| (earlier.min(outcome), earlier.max(outcome))) {
                Some((Outcome::Passed | Outcome::Flaky, Outcome::Failed)) => Outcome::Flaky,
                Some((_, worst)) => worst,
                None => outcome,
            });
            if entry.outcome < Some(Outcome::Flaky) {
                entry.output = String::new();
            }
        }
        Ok(())
    }

    fn finish(self) -> Reading<Vec<TestCase>> {
        let package_of =
            |entry: &Entry| self.idx_of.get(&(entry.package.clone(), String::new())).map(|&it| &self.entries[it]);
        let (mut cases, mut unfinished) = (Vec::new(), Vec::new());
        let mut first_failures: HashMap<&str, usize> = HashMap::default();
        for entry in self.entries.iter().filter(|entry| !entry.test.is_empty()) {
            // A test that hangs, or ends the program, never gets a verdict of its own.
            let outcome = match (entry.outcome, package_of(entry).and_then(|package| package.outcome)) {
                (Some(outcome), _) => outcome,
                (None, Some(Outcome::Failed)) if !entry.is_paused => Outcome::Failed,
                (None, Some(_)) => Outcome::Skipped,
                (None, None) => {
                    unfinished.push(&entry.test);
                    continue;
                }
            };
            if outcome >= Outcome::Flaky {
                first_failures.entry(&entry.package).or_insert(cases.len());
            }
            cases.push(TestCase::new(&entry.package, &entry.test, outcome, &entry.output));
        }
        if !unfinished.is_empty() {
            return Err(Diagnostic::error(
                format!("The file is cut short: {} never ended.", some_of(&unfinished)),
                REMAKE,
            ));
        }
        for package in self.entries.iter().filter(|it| it.test.is_empty() && it.outcome == Some(Outcome::Failed)) {
            match first_failures.get(&*package.package) {
                None => cases.push(TestCase::new(&package.package, "(package)", Outcome::Failed, &package.output)),
                Some(&idx) if package.output.contains("goroutine ") => {
                    cases[idx].message.extend(["\n", &package.output])
                }
                Some(_) => {}
            }
        }
        Ok((cases, vec![]))
    }
}
