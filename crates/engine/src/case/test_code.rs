//! Tells test code from product code. A name is never enough: `jinja2/tests.py`, `click/testing.py`,
//! `django/test/client.py` and Commons Math's `TTest.java` are all product code.

use faultlens_core::paths;
use faultlens_formats::TestResult;
use faultlens_syntax::{Language, Source};
use foldhash::HashSet;

const TEST_FOLDERS: &[&str] = &["test", "tests"];

/// For each file, whether it is test code: it holds tests, or lies in a test folder that has a file that does.
pub(super) fn classify<'a>(
    files: &[(&str, Option<&Source>)],
    tests: impl Iterator<Item = &'a TestResult>,
) -> Vec<bool> {
    // `pkg.FooTest#test` and `tests/test_foo.py::test` both name the stem of their file.
    let stem_in = |test: &'a TestResult| {
        test.name.split(['#', ':', '$']).next()?.trim_end_matches(".py").rsplit(['/', '.']).next()
    };
    let stems_run: HashSet<&str> = tests.filter_map(stem_in).collect();
    let holds_tests: Vec<bool> = files.iter().map(|&(path, source)| holds_tests(path, source, &stems_run)).collect();
    let holders = files.iter().zip(&holds_tests).filter(|(_, holds)| **holds);
    let folders: HashSet<&str> = holders.flat_map(|((path, _), _)| test_folders(path)).collect();
    let is_test = |path: &str, holds_tests: bool| match maven_source_set(path) {
        Some("main") => false,
        Some(_) => true,
        None => holds_tests || test_folders(path).any(|folder| folders.contains(folder)),
    };
    files.iter().zip(holds_tests).map(|((path, _), holds_tests)| is_test(path, holds_tests)).collect()
}

fn holds_tests(path: &str, source: Option<&Source>, stems_run: &HashSet<&str>) -> bool {
    let Some(language) = Language::of_path(path) else { return false };
    let stem = paths::file_name(path).split('.').next().unwrap_or_default();
    let has_test_functions = match source {
        Some(source) => source.outline().has_test_function,
        None => stems_run.contains(stem) || test_folders(path).next().is_some(),
    };
    source.is_some_and(|source| source.outline().declares_tests)
        || language.is_fixture_stem(stem)
        || (language.is_test_stem(stem) && has_test_functions)
}

/// The folders above a file that are named for tests.
fn test_folders(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.filter(|folder| TEST_FOLDERS.contains(&paths::file_name(folder)))
}

/// In Maven's and Gradle's layout the folder after `src` settles it: `main`, or one like `test` or `integrationTest`.
fn maven_source_set(path: &str) -> Option<&str> {
    let folders: Vec<_> = paths::parent(path).split('/').collect();
    let is_known = |set: &str| set == "main" || set == "test" || set == "testFixtures" || set.ends_with("Test");
    folders.windows(2).find(|pair| pair[0] == "src" && is_known(pair[1])).map(|pair| pair[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_alone_do_not_make_test_code() {
        let files = [
            ("src/jinja2/tests.py", "def test_odd(value): return value % 2", false),
            ("src/click/testing.py", "class CliRunner: pass", false),
            ("web/test/client.py", "class Base(unittest.TestCase):\n  def fetch(self): pass", false),
            ("web/test_utils.py", "def make_client(): pass", false),
            ("stat/TTest.java", "class TTest { double tTest() { return 0; } }", false),
            ("src/main/java/a/RuleTest.java", "class RuleTest { void testFailure() {} }", false),
            ("app/tests.py", "class Views(django.test.TestCase):\n  def test_home(self): pass", true),
            ("app/parse_test.py", "def test_empty(): assert True", true),
            ("conftest.py", "", true),
            ("tests/unit/test_a.py", "def test_a(): assert True", true),
            ("tests/helpers.py", "def build(): pass", true),
            ("checks/Parsing.java", "class Parsing { @Test void empty() {} }", true),
            ("lib/src/test/java/a/Fixtures.java", "class Fixtures {}", true),
        ];
        let sources = files.map(|(path, text, _)| Source::parse(Language::of_path(path).unwrap(), text.to_owned()));
        let listing: Vec<_> = files.iter().zip(&sources).map(|(file, source)| (file.0, Some(source))).collect();
        for (file, is_test) in files.iter().zip(classify(&listing, [].into_iter())) {
            assert_eq!(is_test, file.2, "{}", file.0);
        }
    }

    #[test]
    fn without_source_the_run_decides() {
        let test = TestResult {
            name: "a.ParserTest#empty".into(),
            outcome: faultlens_formats::Outcome::Passed,
            message: "".into(),
        };
        assert_eq!(
            classify(&[("a/ParserTest.java", None), ("a/TTest.java", None)], [&test].into_iter()),
            [true, false]
        );
    }
}
