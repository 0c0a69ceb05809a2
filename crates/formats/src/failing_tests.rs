//! Defects4J's list of failures: `--- Class::method`, then the exception and its stack.

use crate::text::filled_lines;
use crate::{Outcome, TestResult};

fn test_name(line: &str) -> Option<&str> {
    let name = line.strip_prefix("--- ")?.trim();
    name.split_once("::").map_or_else(|| is_class(name), |it| !it.0.contains(' ')).then_some(name)
}

/// A class that fails outside any test stands alone. The header of a diff has a word or a file in that place.
fn is_class(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || "._$".contains(c))
        && name.rsplit_once('.').map_or(name.ends_with("Test"), |it| it.1.starts_with(char::is_uppercase))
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
    fn a_class_can_fail_as_a_whole() {
        let text = "--- a.BTest\nError: no database\n--- B.java\n--- Expected\n--- a.CTest::one\n";
        assert!(is_failing_tests(text));
        assert_eq!(read(text).iter().map(|test| &*test.name).collect::<Vec<_>>(), ["a.BTest", "a.CTest::one"]);
    }

    #[test]
    fn a_diff_in_a_message_starts_no_test() {
        let tests = read("--- a.BTest::one\nError: differs\n--- expected\n\tat a.B.f(B.java:3)\n--- a.BTest::two\n");
        assert_eq!(tests.iter().map(|test| &*test.name).collect::<Vec<_>>(), ["a.BTest::one", "a.BTest::two"]);
        assert_eq!(tests[0].message, "Error: differs\n--- expected\nat a.B.f(B.java:3)\n");
    }
}
