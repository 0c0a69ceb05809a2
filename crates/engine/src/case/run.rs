//! Finds the one test run of a case, and joins its coverage with its verdicts.

use std::sync::Arc;

use faultlens_core::wording::count;
use faultlens_core::{Diagnostic, paths};
use faultlens_formats::coveragepy::{self, COMMAND};
use faultlens_formats::{Outcome, Run, Site, TestResult, gzoltar};
use faultlens_protocol::{InputName, Options, Role};
use foldhash::HashMap;

use super::Review;
use crate::import::{Files, files_of};

/// A run with the names of its files.
pub(super) struct NamedRun<'a> {
    pub(super) coverage_file: &'a InputName,
    pub(super) outcomes_file: &'a InputName,
    pub(super) run: Run,
}

enum Candidate<'a> {
    Gzoltar(&'a gzoltar::Rows, &'a Arc<[Site]>),
    CoveragePy(&'a coveragepy::Coverage),
}

pub(super) fn find<'a>(files: &'a Files, options: &Options, review: &mut Review) -> Option<NamedRun<'a>> {
    let (matrices, spectra) = (files_of!(files, GzoltarMatrix), files_of!(files, GzoltarSpectra));
    let mut candidates: Vec<_> =
        files_of!(files, CoveragePy).into_iter().map(|(name, it)| (name, Candidate::CoveragePy(it))).collect();
    for &(name, rows) in &matrices {
        match beside(name, &spectra, matrices.len()) {
            Some((_, columns)) => candidates.push((name, Candidate::Gzoltar(rows, columns))),
            None => {
                let cause = "The GZoltar matrix has no spectra file beside it to say which line each column is.";
                review.flag(Role::Coverage, name, Diagnostic::error(cause, "Add `spectra.csv` from the same folder."));
            }
        }
    }
    // A matrix that is there but damaged has its own message.
    let is_coverage_absent = candidates.is_empty() && !review.has_error(Role::Coverage);
    if let Some((name, _)) = spectra.first().filter(|_| is_coverage_absent) {
        let cause = "This list of lines has no GZoltar matrix beside it to say which test ran each.";
        let remedy = "Add `matrix.txt` from the same folder. If it is a ranking, start it with the row `Statement,Suspiciousness`.";
        review.flag(Role::Coverage, name, Diagnostic::error(cause, remedy));
    }
    if is_coverage_absent {
        flag_other_coverage(files, review);
    }

    if let [(name, _), _, ..] =
        candidates.iter().filter(|it| it.0.file_name().starts_with(".coverage.")).collect::<Vec<_>>()[..]
    {
        let cause = "This looks like one part of a parallel run, which has only some of the tests.";
        review.flag(Role::Coverage, name, Diagnostic::data_lost(cause, "Join the parts with `coverage combine`."));
    }

    let (coverage_file, candidate) = review.choose(Role::Coverage, candidates, options)?;
    let (format, outcomes_file, (run, problems)) = match candidate {
        Candidate::Gzoltar(rows, columns) => {
            let tests = beside(coverage_file, &files_of!(files, GzoltarTests), matrices.len());
            let joined = gzoltar::join(rows, columns, tests.map(|it| &it.1[..]));
            let joined = joined.map_err(|error| review.flag(Role::Coverage, coverage_file, error)).ok()?;
            // A problem here means that the list of tests was set aside.
            ("GZoltar", tests.filter(|_| joined.1.is_empty()).map_or(coverage_file, |it| it.0), joined)
        }
        Candidate::CoveragePy(coverage) => {
            let reports = junit_reports(coverage_file, coverage, files, options, review)?;
            ("coverage.py", reports[0].0, coveragepy::join(coverage, reports.iter().flat_map(|it| it.1)))
        }
    };
    for problem in problems {
        review.flag(Role::Coverage, coverage_file, problem);
    }
    review.found(Role::Coverage, format!("{coverage_file}: {format}, {}", count(run.matrix.rows().len(), "test")));
    Some(NamedRun { coverage_file, outcomes_file, run })
}

/// The file in a matrix's folder. A lone matrix also takes a lone file from elsewhere, such as a later drop.
fn beside<'a, T: Copy>(
    matrix: &InputName,
    files: &[(&'a InputName, T)],
    n_matrices: usize,
) -> Option<(&'a InputName, T)> {
    let (matrix, is_lone) = (matrix.to_string(), n_matrices == 1 && files.len() == 1);
    files.iter().find(|(name, _)| is_lone || paths::parent(&name.to_string()) == paths::parent(&matrix)).copied()
}

fn flag_other_coverage(files: &Files, review: &mut Review) {
    let remedy = format!("For Python, add the hidden `.coverage` file that `{COMMAND}` writes. For Java, use GZoltar.");
    if let Some((name, format)) = files_of!(files, OtherCoverage).first() {
        let cause =
            format!("Faultlens takes no per-test data from {format}, and needs to know which test ran which line.");
        review.flag(Role::Coverage, name, Diagnostic::error(cause, remedy));
    } else if let (Some((name, _)), []) = (files_of!(files, Junit).first(), &files_of!(files, Ranking)[..]) {
        let cause = "There are test outcomes, but no coverage to say which test ran which line.";
        review.flag(Role::Coverage, name, Diagnostic::data_lost(cause, remedy));
    }
}

type JunitReport<'a> = (&'a InputName, &'a Vec<faultlens_formats::junit::TestCase>);

/// The reports that belong to a database. Those that share no test are shards of one run; others compete.
fn junit_reports<'a>(
    name: &InputName,
    coverage: &coveragepy::Coverage,
    files: &'a Files,
    options: &Options,
    review: &mut Review,
) -> Option<Vec<JunitReport<'a>>> {
    let all = files_of!(files, Junit);
    let reports: Vec<_> =
        all.iter().filter(|(_, cases)| coveragepy::names_a_test_of(coverage, cases)).copied().collect();
    if reports.is_empty() {
        let remedy = format!("Add the `junit.xml` of the same run: `{COMMAND}`.");
        let cause = match all.first() {
            Some((report, _)) => format!("None of its tests is in {report}, so it is not known which failed."),
            None => "coverage.py does not record which tests failed, and no JUnit report says so.".to_owned(),
        };
        review.flag(Role::Outcomes, name, Diagnostic::error(cause, remedy));
        return None;
    }
    let mut report_of = HashMap::default();
    let are_shards = reports.iter().all(|(name, cases)| {
        cases.iter().all(|case| *report_of.entry((&case.class, &case.name)).or_insert(name) == name)
    });
    if are_shards { Some(reports) } else { review.choose(Role::Outcomes, reports, options).map(|report| vec![report]) }
}

/// The failures to show where there is no run.
pub(super) fn listed_failures(files: &Files, review: &mut Review) -> Vec<TestResult> {
    let lists = files_of!(files, FailingTests);
    for (name, tests) in &lists {
        review.found(Role::Outcomes, format!("{name}: {}", count(tests.len(), "failing test")));
    }
    lists.into_iter().flat_map(|(_, tests)| tests.clone()).collect()
}

/// Gives a run's failures the whole text that a list of failures has for them. GZoltar keeps little or none of it.
pub(super) fn with_listed_messages(tests: impl Iterator<Item = TestResult>, files: &Files) -> Vec<TestResult> {
    let listed = files_of!(files, FailingTests).into_iter().flat_map(|(_, tests)| tests);
    let messages: HashMap<_, _> = listed.map(|test| (test.name.replace("::", "#"), &test.message)).collect();
    let complete = |test: TestResult| match messages.get(&test.name.replace("::", "#")) {
        Some(&message) if test.outcome == Outcome::Failed => TestResult { message: message.clone(), ..test },
        _ => test,
    };
    tests.map(complete).collect()
}
