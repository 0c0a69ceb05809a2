//! Tells test code from product code. A name is never enough: `jinja2/tests.py`, `click/testing.py`,
//! `django/test/client.py` and Commons Math's `TTest.java` are all product code.

use faultlens_core::paths;
use faultlens_formats::TestResult;
use faultlens_syntax::{Definition, Language, Source};
use foldhash::{HashMap, HashSet};

/// In any letter case. .NET also has projects such as `Shop.Tests` and `Shop.UnitTests`.
const TEST_FOLDERS: &[&str] = &["cypress", "e2e", "spec", "test", "testing", "tests", "unittest", "unittests"];

/// For each file, whether it is test code: it holds tests, or lies in a test folder that has a file that does.
pub(super) fn classify<'a>(
    files: &[(&str, Option<&Source>)],
    tests: impl Iterator<Item = &'a TestResult>,
) -> Vec<bool> {
    let mut tests_run = TestsRun::default();
    for (stem, function) in tests.filter_map(|test| stem_and_function(&test.name)) {
        tests_run.entry(stem).or_default().insert(function);
    }
    let holds_tests: Vec<bool> = files.iter().map(|&(path, source)| holds_tests(path, source, &tests_run)).collect();
    let holders = files.iter().zip(&holds_tests).filter(|(_, holds)| **holds);
    let folders: HashSet<&str> =
        holders.flat_map(|((path, _), _)| test_folders(path).filter(|folder| speaks_for(path, folder))).collect();
    let is_jvm = |path: &&str| [".java", ".kt", ".groovy", ".scala"].iter().any(|it| path.ends_with(it));
    let jvm_folders: HashSet<&str> = files.iter().map(|it| it.0).filter(is_jvm).flat_map(folders_of).collect();
    let modules: HashSet<String> = files.iter().flat_map(|&(path, source)| test_modules(path, source)).collect();
    let is_test = |path: &str, holds_tests: bool| match maven_source_set(path, &jvm_folders) {
        Some("main") => false,
        Some(_) => true,
        None => {
            holds_tests
                || test_folders(path).any(|folder| folders.contains(folder))
                || folders_of(path).chain([without_extension(path)]).any(|module| modules.contains(module))
        }
    };
    let files = files.iter().zip(holds_tests);
    files.map(|(&(path, source), holds_tests)| is_fixture(path, source) || is_test(path, holds_tests)).collect()
}

fn without_extension(path: &str) -> &str {
    let n_cut = paths::file_name(path).rsplit_once('.').map_or(0, |(_, extension)| extension.len() + 1);
    &path[..path.len() - n_cut]
}

/// Where the modules may be that a file declares for tests alone, as `#[cfg(test)] mod support;` does.
fn test_modules(path: &str, source: Option<&Source>) -> Vec<String> {
    let Some(source) = source else { return Vec::new() };
    let stem = without_extension(path);
    let folder = if ["lib", "main", "mod"].contains(&paths::file_name(stem)) { paths::parent(path) } else { stem };
    let modules = source.outline().modules.iter().filter(|name| source.is_test_item(source.line_of(name.start)));
    modules.map(|&name| paths::normalize(&format!("{folder}/{}", source.slice(name)))).collect()
}

/// Whether the path is one that the file's ecosystem keeps for tests, such as `cart_test.go`.
fn is_fixture(path: &str, source: Option<&Source>) -> bool {
    let language = source.map(Source::language).or(Language::of_path(path)).unwrap_or(Language::text());
    language.is_fixture_stem(paths::file_name(without_extension(path)))
        || paths::parent(path).split('/').any(|folder| language.is_fixture_folder(folder))
}

/// The functions that ran as tests, by the stem of their file.
type TestsRun<'a> = HashMap<&'a str, HashSet<&'a str>>;

/// Reads `pkg.FooTest#test` and `tests/test_foo.py::Suite::test[1]`.
fn stem_and_function(test: &str) -> Option<(&str, &str)> {
    let test = test.split('[').next()?;
    let stem = test.split(['#', ':', '$']).next()?.trim_end_matches(".py").rsplit(['/', '.']).next()?;
    Some((stem, test.rsplit(['#', ':']).next()?))
}

fn holds_tests(path: &str, source: Option<&Source>, tests_run: &TestsRun<'_>) -> bool {
    let language = Language::of_path(path).unwrap_or(Language::text());
    let stem = paths::file_name(without_extension(path));
    let Some(source) = source else {
        let is_suspected = tests_run.contains_key(stem) || test_folders(path).next().is_some();
        return language.is_fixture_stem(stem) || (language.is_test_stem(stem) && is_suspected);
    };
    let outline = source.outline();
    let mut functions = outline.functions.iter();
    // A doctest or a linter's check is also named after a file, but not after one of its functions.
    let has_run = |names: &HashSet<&str>| functions.clone().any(|it| names.contains(source.slice(it.name)));
    let is_test_method = |it: &Definition| {
        source.slice(it.name).starts_with("test") && outline.types.iter().any(|class| class.span.contains(it.span))
    };
    let is_placed_as_test = language.is_test_stem(stem) || test_folders(path).any(|folder| !is_testing(folder));
    outline.declares_tests
        || (is_placed_as_test && (outline.has_entry || !outline.test_items.is_empty()))
        || language.is_fixture_stem(stem)
        || (language.is_test_stem(stem) && outline.has_test_function)
        || (language.names_tests_by_function() && tests_run.get(stem).is_some_and(has_run))
        || (language.is_suite_stem(stem) && functions.any(is_test_method))
}

/// Whether a file of tests makes test code of all that is in a test folder above it. Go keeps tests beside what they
/// test, and its `spec` packages hold specifications.
fn speaks_for(path: &str, folder: &str) -> bool {
    let is_go_spec = path.ends_with(".go") && paths::file_name(folder) == "spec";
    !is_go_spec && (!is_testing(folder) || folder == paths::parent(path))
}

/// A `testing` folder is often a library's own helpers, with their tests further down.
fn is_testing(folder: &str) -> bool {
    paths::file_name(folder) == "testing"
}

/// The folders above a file that are named for tests.
fn test_folders(path: &str) -> impl Iterator<Item = &str> {
    let is_named_so = |name: &str| {
        TEST_FOLDERS.iter().any(|it| it.eq_ignore_ascii_case(name))
            || name.ends_with("Tests")
            || name.ends_with(".Test")
    };
    folders_of(path).filter(move |folder| is_named_so(paths::file_name(folder)))
}

fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// In Maven's and Gradle's layout the folder after `src` settles it: `main`, or one like `test` or `integrationTest`.
/// Other ecosystems have such names too, so a set like that must hold code for the JVM.
fn maven_source_set<'a>(path: &'a str, jvm_folders: &HashSet<&str>) -> Option<&'a str> {
    let is_known = |folder: &&str| match paths::file_name(folder) {
        "main" | "test" | "testFixtures" => true,
        set => set.ends_with("Test") && jvm_folders.contains(folder),
    };
    folders_of(path).filter(|it| paths::file_name(paths::parent(it)) == "src").find(is_known).map(paths::file_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed(name: &str) -> TestResult {
        TestResult { name: name.into(), outcome: faultlens_formats::Outcome::Passed, message: String::new() }
    }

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
            ("num/testing/asserts.py", "def close(a, b): pass", false),
            ("num/testing/tests/test_asserts.py", "def test_close(): pass", true),
            ("testing/test_b.py", "def test_b(): pass", true),
            ("testing/helpers.py", "", true),
            ("shop/tests.py", "class Views(OurBase):\n  def test_home(self): pass", true),
            ("price_checks.py", "def check_big(): pass", true),
            ("price.py", "def cost(): pass", false),
            ("conftest.py", "", true),
            ("tests/unit/test_a.py", "def test_a(): assert True", true),
            ("tests/helpers.py", "def build(): pass", true),
            ("checks/Parsing.java", "class Parsing { @Test void empty() {} }", true),
            ("lib/src/test/java/a/Fixtures.java", "class Fixtures {}", true),
            ("lib/src/commonTest/kotlin/Fixtures.kt", "object Fixtures", true),
            ("ui/src/main/cart.test.ts", "", true),
            ("ui/src/__mocks__/api.js", "", true),
            ("ui/spec/cart.js", "describe('cart', () => {})", true),
            ("ui/spec/helper.js", "", true),
            ("ui/cart.js", "function total() {}", false),
            ("api/spec/schema.js", "", false),
            ("go/cart_test.go", "package shop", true),
            ("go/spec/spec.go", "package spec", false),
            ("go/spec/spec_test.go", "package spec", true),
            ("ui/src/speedTest/run.ts", "", false),
            ("go/testdata/bad.go", "package bad", true),
            ("go/testing/fake.go", "package testing\nfunc testOnly() {}", false),
            ("c/test_cart.c", "int main(void) { return 0; }", true),
            ("c/tests/carts.c", "int main(void) { return 0; }", true),
            ("c/main.c", "int main(void) { return 0; }", false),
            ("c/self_test.c", "int run(void) { return 0; }", false),
            ("Shop.Tests/Carts.cs", "class Carts { [Fact] void Empty() {} }", true),
            ("Shop.Tests/Builder.cs", "class Builder {}", true),
            ("rs/src/lib.rs", "mod cart;\n#[cfg(test)]\nmod support;\n#[test]\nfn works() {}", false),
            ("rs/src/cart.rs", "fn total() {}\n#[cfg(test)]\nmod checks;", false),
            ("rs/src/cart/checks.rs", "", true),
            ("rs/src/checks.rs", "", false),
            ("rs/src/support/mod.rs", "", true),
            ("rs/tests/carts.rs", "#[test]\nfn works() {}", true),
            ("rs/tests/common/mod.rs", "", true),
            ("rb/spec/cart_spec.rb", "", true),
            ("rb/spec/helper.rb", "", true),
            ("rb/lib/cart.rb", "", false),
        ];
        let language_of = |path| Language::of_path(path).unwrap_or(Language::text());
        let sources = files.map(|(path, text, _)| Source::parse(language_of(path), text.to_owned()));
        let listing: Vec<_> = files.iter().zip(&sources).map(|(file, source)| (file.0, Some(source))).collect();
        let run = ["price_checks.py::check_big[1]", "price.py::price.cost", "cart::total"].map(passed);
        for (file, is_test) in files.iter().zip(classify(&listing, run.iter())) {
            assert_eq!(is_test, file.2, "{}", file.0);
        }
    }

    #[test]
    fn without_source_the_run_decides() {
        let test = passed("a.ParserTest#empty");
        assert_eq!(
            classify(&[("a/ParserTest.java", None), ("a/TTest.java", None)], [&test].into_iter()),
            [true, false]
        );
    }
}
