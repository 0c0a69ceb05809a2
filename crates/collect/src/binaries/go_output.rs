//! What `go test` and its binaries print.

use std::collections::BTreeMap;

use crate::record::Outcome;

/// The outcome of each test and subtest.
pub(super) type Verdicts = BTreeMap<String, Outcome>;

pub(super) fn verdicts(output: &str) -> Verdicts {
    output.lines().filter_map(verdict).map(|(name, outcome)| (name.to_owned(), outcome)).collect()
}

/// Reads `--- FAIL: TestA/b (0.00s)`. What a test printed without a line break stands before it.
fn verdict(line: &str) -> Option<(&str, Outcome)> {
    let marks = [("--- PASS: ", Outcome::Pass), ("--- FAIL: ", Outcome::Fail), ("--- SKIP: ", Outcome::Skip)];
    marks.into_iter().find_map(|(mark, outcome)| Some((line.split_once(mark)?.1.rsplit_once(" (")?.0, outcome)))
}

/// A failing test's output without the runner's chatter.
pub(super) fn message(output: &str) -> String {
    let is_chatter = |line: &str| {
        line == "FAIL"
            || ["=== RUN", "=== PAUSE", "=== CONT", "=== NAME", "coverage: "].iter().any(|it| line.starts_with(it))
            || verdict(line).is_some_and(|(_, outcome)| outcome != Outcome::Fail)
    };
    output.lines().filter(|line| !is_chatter(line)).collect::<Vec<_>>().join("\n")
}

/// The names that `-test.list` printed, among whatever `TestMain` did.
pub(super) fn listed(output: &str) -> Vec<String> {
    let is_name = |line: &&str| {
        ["Test", "Example", "Fuzz"].iter().any(|kind| line.starts_with(kind))
            && line.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    output.lines().filter(is_name).map(str::to_owned).collect()
}

/// The packages that did not compile.
pub(super) fn unbuilt(output: &str) -> impl Iterator<Item = &str> {
    let failed = output.lines().filter_map(|line| line.strip_prefix("FAIL\t"));
    failed.filter_map(|rest| rest.strip_suffix(" [build failed]").or(rest.strip_suffix(" [setup failed]")))
}

/// The value of `-run` that selects this test alone.
pub(super) fn pattern(name: &str) -> String {
    let escape = |c: char| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]);
    let parts = name.split('/').map(|part| format!("^{}$", part.chars().flat_map(escape).collect::<String>()));
    parts.collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_and_the_message() {
        let output = "=== RUN   TestA\n    a_test.go:9: got 1\nno break--- FAIL: TestA (0.00s)\n    \
            --- PASS: TestA/f(x)_(y) (0.00s)\n    --- FAIL: TestA/b (1.20s)\nFAIL\ncoverage: 5.0% of statements\n";
        let expected = [("TestA", Outcome::Fail), ("TestA/b", Outcome::Fail), ("TestA/f(x)_(y)", Outcome::Pass)];
        assert_eq!(verdicts(output), expected.map(|(name, outcome)| (name.to_owned(), outcome)).into());
        assert_eq!(
            message(output),
            "    a_test.go:9: got 1\nno break--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/b (1.20s)"
        );
    }

    #[test]
    fn a_pattern_takes_names_literally() {
        assert_eq!(pattern("TestA/a|b(é"), r"^TestA$/^a\|b\(é$");
    }
}
