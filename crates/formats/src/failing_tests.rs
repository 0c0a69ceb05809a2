//! Defects4J's list of failures: `--- Class::method`, then the exception and its stack.

use crate::text::filled_lines;
use crate::{Outcome, TestResult};

fn test_name(line: &str) -> Option<&str> {
    line.strip_prefix("--- ").map(str::trim).filter(|name| name.split_once("::").is_some_and(|it| !it.0.contains(' ')))
}

pub(crate) fn is_failing_tests(head: &str) -> bool {
    filled_lines(head).next().is_some_and(|(_, line)| test_name(line).is_some())
}

/// Reads each failure with its message.
pub fn read(text: &str) -> Vec<TestResult> {
    let mut tests: Vec<TestResult> = Vec::new();
    for (_, line) in filled_lines(text) {
        if let Some(name) = test_name(line) {
            tests.push(TestResult { name: name.to_owned(), outcome: Outcome::Failed, message: String::new() });
        } else if let Some(test) = tests.last_mut() {
            test.message.extend([line, "\n"]);
        }
    }
    tests
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diff_in_a_message_starts_no_test() {
        let tests = read("--- a.BTest::one\nError: differs\n--- expected\n\tat a.B.f(B.java:3)\n--- a.BTest::two\n");
        assert_eq!(tests.iter().map(|test| &*test.name).collect::<Vec<_>>(), ["a.BTest::one", "a.BTest::two"]);
        assert_eq!(tests[0].message, "Error: differs\n--- expected\nat a.B.f(B.java:3)\n");
    }
}
