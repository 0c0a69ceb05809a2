//! Defects4J's list of failures: `--- Class::method`, then the exception and its stack.

use crate::text::filled_lines;
use crate::{Outcome, TestResult};

/// `next` is the line below.
fn test_name<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let name = line.strip_prefix("--- ")?.trim();
    name.split_once("::").map_or_else(|| is_class(name, next), |it| !it.0.contains(' ')).then_some(name)
}

/// A class that fails outside any test stands alone. The header of a diff has a word or a file in that place, and no
/// exception below it.
fn is_class(name: &str, next: &str) -> bool {
    let thrown = next.split([':', ' ']).next().unwrap_or_default();
    let is_named_so = name.chars().all(|c| c.is_alphanumeric() || "._$".contains(c))
        && name.rsplit('.').next().is_some_and(|it| it.starts_with(char::is_uppercase));
    is_named_so && (name.contains('.') || thrown.ends_with("Error") || thrown.ends_with("Exception"))
}

pub(crate) fn is_failing_tests(head: &str) -> bool {
    let mut lines = filled_lines(head).map(|it| it.1);
    lines.next().is_some_and(|line| test_name(line, lines.next().unwrap_or_default()).is_some())
}

/// Reads each failure with its message.
pub fn read(text: &str) -> Vec<TestResult> {
    let mut tests: Vec<TestResult> = Vec::new();
    let mut lines = filled_lines(text).map(|it| it.1).peekable();
    while let Some(line) = lines.next() {
        if let Some(name) = test_name(line, lines.peek().unwrap_or(&"")) {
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
    fn a_class_can_fail_as_a_whole() {
        let text = "--- a.BTest\nError: no database\n--- B.java\n--- Expected\n--- a.CTest::one\n";
        assert!(is_failing_tests(text) && is_failing_tests("--- Carts\nInitError\n"));
        assert_eq!(read(text).iter().map(|test| &*test.name).collect::<Vec<_>>(), ["a.BTest", "a.CTest::one"]);
    }

    #[test]
    fn a_diff_in_a_message_starts_no_test() {
        let tests = read("--- a.BTest::one\nError: differs\n--- expected\n\tat a.B.f(B.java:3)\n--- a.BTest::two\n");
        assert_eq!(tests.iter().map(|test| &*test.name).collect::<Vec<_>>(), ["a.BTest::one", "a.BTest::two"]);
        assert_eq!(tests[0].message, "Error: differs\n--- expected\nat a.B.f(B.java:3)\n");
    }
}
