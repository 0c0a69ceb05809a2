//! Finds each context's verdict among JUnit's test cases. The two files spell a test's name differently.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{count, some_of};
use foldhash::HashMap;

use super::{COMMAND, Coverage};
use crate::junit::TestCase;
use crate::{Outcome, Run, TestResult};

/// A context as JUnit would name it: the dotted class, and the test's name.
fn junit_name(test: &str) -> (String, &str) {
    // Parameters may hold `::`, `/` and `.py` of their own.
    let head = without_parameters(test);
    match head.rsplit_once("::") {
        Some((scope, _)) => {
            let (path, classes) = scope.split_at(scope.find("::").unwrap_or(scope.len()));
            let module = path.strip_suffix(".py").unwrap_or(path).replace('/', ".");
            (module + &classes.replace("::", "."), &test[scope.len() + 2..])
        }
        None => head.rsplit_once('.').map_or((String::new(), test), |it| (it.0.to_owned(), &test[it.0.len() + 1..])),
    }
}

fn without_parameters(name: &str) -> &str {
    name.split_once('[').map_or(name, |(head, _)| head)
}

/// Finds the row of a test case.
struct RowIndex<'a>(HashMap<&'a str, Vec<(String, usize)>>);

impl<'a> RowIndex<'a> {
    fn new(coverage: &'a Coverage) -> Self {
        let mut rows: HashMap<_, Vec<_>> = HashMap::default();
        for (row, test) in coverage.tests.iter().enumerate() {
            let (class, name) = junit_name(test);
            rows.entry(name).or_default().push((class, row));
        }
        Self(rows)
    }

    /// coverage.py's own contexts have no parameters, and name a module as it was imported, so without its folders.
    /// Of the contexts that fit, the one that says most wins.
    fn row_of(&self, case: &TestCase) -> Option<usize> {
        let fits =
            |class: &str| case.class.strip_suffix(class).is_some_and(|head| head.is_empty() || head.ends_with('.'));
        [case.name.as_str(), without_parameters(&case.name)].into_iter().find_map(|name| {
            let rows = self.0.get(name)?.iter().filter(|(class, _)| fits(class));
            rows.max_by_key(|(class, _)| class.len()).map(|&(_, row)| row)
        })
    }
}

/// Whether a JUnit report has any test that the coverage has, and so may belong to the same run.
pub fn names_a_test_of(coverage: &Coverage, cases: &[TestCase]) -> bool {
    let rows = RowIndex::new(coverage);
    cases.iter().any(|case| rows.row_of(case).is_some())
}

/// Gives each context its verdict. Cases that share a context or a name are one test, which fails if any of them does.
pub fn join<'a>(coverage: &Coverage, cases: impl IntoIterator<Item = &'a TestCase>) -> (Run, Vec<Diagnostic>) {
    let rows = RowIndex::new(coverage);
    let mut tests: Vec<(TestResult, Option<usize>)> = Vec::new();
    let (mut idx_of, mut is_mixed) = (HashMap::default(), Vec::new());
    for case in cases {
        let row = rows.row_of(case);
        let name = row.map_or_else(|| format!("{}::{}", case.class, case.name), |row| coverage.tests[row].clone());
        let idx = *idx_of.entry(name.clone()).or_insert_with(|| {
            tests.push((TestResult { name, outcome: case.outcome, message: String::new() }, row));
            is_mixed.push(false);
            tests.len() - 1
        });
        let test = &mut tests[idx].0;
        let outcomes = [test.outcome, case.outcome];
        is_mixed[idx] |= outcomes.contains(&Outcome::Passed) && outcomes.contains(&Outcome::Failed);
        test.outcome = test.outcome.max(case.outcome);
        if !case.message.is_empty() {
            test.message.extend([&case.message, "\n"]);
        }
    }

    let mut problems = Vec::new();
    let orphans: Vec<_> = coverage.tests.iter().filter(|test| !idx_of.contains_key(*test)).collect();
    if !orphans.is_empty() {
        let cause = format!(
            "The JUnit report has no verdict for {}, left out: {}.",
            count(orphans.len(), "test"),
            some_of(&orphans)
        );
        problems.push(Diagnostic::data_lost(
            cause,
            format!("Write both files in one run, with a context for each test, inherited ones too: `{COMMAND}`."),
        ));
    }
    let mixed: Vec<_> = tests.iter().zip(is_mixed).filter(|it| it.1).map(|((test, _), _)| &test.name).collect();
    if !mixed.is_empty() {
        let cause = format!("Passing and failing cases share the coverage of {}, counted as failing.", some_of(&mixed));
        problems.push(Diagnostic::data_lost(cause, format!("Give each case a context of its own: `{COMMAND}`.")));
    }
    (Run { matrix: coverage.matrix.clone(), columns: coverage.columns.clone(), tests }, problems)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contexts_take_junit_names() {
        for (context, class, name) in [
            ("tests/test_a.py::test_x", "tests.test_a", "test_x"),
            ("tests/test_a.py::A::B::test_x[a::b/c.py|run]", "tests.test_a.A.B", "test_x[a::b/c.py|run]"),
            ("pkg/a.py::pkg.a.doctested", "pkg.a", "pkg.a.doctested"),
            ("test_a.Suite.test_x", "test_a.Suite", "test_x"),
        ] {
            assert_eq!(junit_name(context), (class.to_owned(), name));
        }
    }
}
