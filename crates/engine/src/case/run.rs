//! Finds the one test run of a case, and joins its coverage with its verdicts.

use std::collections::BTreeSet;
use std::sync::Arc;

use faultlens_core::wording::{count, some_of};
use faultlens_core::{Diagnostic, paths};
use faultlens_formats::{
    Coverage, CoverageFormat, Outcome, RowIndex, Run, Site, TestCase, TestResult, gzoltar, join, lcov, without_coverage,
};
use faultlens_protocol::{InputName, Options, Role};

use super::recordings::{self, Recording};
use super::{Review, advice, outcome_files};
use crate::import::{Files, files_of, is_test_data};

/// A run with the names of its files.
pub(super) struct NamedRun {
    pub(super) coverage_file: InputName,
    /// `None` for GZoltar's.
    pub(super) format: Option<CoverageFormat>,
    pub(super) outcomes_file: InputName,
    /// Whether each test should have a file of coverage.
    pub(super) has_file_for_each: bool,
    /// Where the outcomes are from, for the review.
    pub(super) outcomes_label: String,
    pub(super) run: Run,
}

enum Candidate<'a> {
    Gzoltar(&'a gzoltar::Rows, (&'a InputName, &'a Arc<[Site]>)),
    Recorded(&'a Recording, &'a Coverage),
}

pub(super) fn find(files: &Files, options: &Options, review: &mut Review) -> Option<NamedRun> {
    let recordings = recordings::find(files);
    let mut candidates = gzoltar_candidates(files, review);
    let mut whole_suites = Vec::new();
    for recording in &recordings {
        match &recording.coverage {
            Ok(coverage) if !has_single_tests(recording, coverage, files) => whole_suites.push(recording),
            Ok(coverage) if is_repeat(recording, coverage, &candidates, options) => {}
            Ok(coverage) => candidates.push((&recording.name, Candidate::Recorded(recording, coverage))),
            Err(error) => review.flag(Role::Coverage, &recording.name, error.clone()),
        }
    }
    whole_suites.retain(|recording| !is_test_data(&recording.name));
    advice::flag_unusable_coverage(files, &whole_suites, !candidates.is_empty(), review);

    candidates.sort_by_key(|candidate| candidate.0);
    let (name, candidate) = review.choose(Role::Coverage, candidates, options)?;
    let mut named = match candidate {
        Candidate::Gzoltar(rows, (spectra_file, columns)) => {
            let n_matrices = files_of!(files, GzoltarMatrix).len();
            let tests = beside(name, &files_of!(files, GzoltarTests), n_matrices);
            let joined = gzoltar::join(rows, columns, tests.map(|it| &it.1[..]));
            let (run, problems) = joined.map_err(|error| review.flag(Role::Coverage, name, error)).ok()?;
            review.found(Role::Coverage, format!("{name}: GZoltar, {}", size(run.tests.len(), columns.len())));
            // A problem here means that the list of tests was set aside.
            let outcomes_file = tests.filter(|_| problems.is_empty()).map_or(name, |it| it.0).clone();
            problems.into_iter().for_each(|problem| review.flag(Role::Coverage, name, problem));
            review.uses([spectra_file, &outcomes_file]);
            let outcomes_label = format!("{outcomes_file}: GZoltar");
            NamedRun {
                coverage_file: name.clone(),
                format: None,
                has_file_for_each: false,
                outcomes_file,
                outcomes_label,
                run,
            }
        }
        Candidate::Recorded(recording, coverage) => judge(recording, coverage, files, options, review)?,
    };
    complete_messages(&mut named.run, files, review);
    if named.format.is_none() || named.outcomes_file == named.coverage_file {
        outcome_files::flag_contradictions(files, &named, review);
    }
    if !options.failed_tests.is_empty() && review.tests_to_tick.is_empty() {
        let cause = "It says which tests failed, so those that you marked as failing are not used.";
        review.flag(Role::Outcomes, &named.outcomes_file, Diagnostic::note(cause, "Leave it out to use your marks."));
    }
    Some(named)
}

fn size(n_tests: usize, n_lines: usize) -> String {
    format!("{}, {}", count(n_tests, "test"), count(n_lines, "line"))
}

fn gzoltar_candidates<'a>(files: &'a Files, review: &mut Review) -> Vec<(&'a InputName, Candidate<'a>)> {
    let (matrices, spectra) = (files_of!(files, GzoltarMatrix), files_of!(files, GzoltarSpectra));
    let candidate = |&(name, rows): &(&'a InputName, &'a gzoltar::Rows)| {
        let columns = beside(name, &spectra, matrices.len());
        if columns.is_none() {
            let cause = "The GZoltar matrix has no spectra file beside it to say which line each column is.";
            review.flag(Role::Coverage, name, Diagnostic::error(cause, "Add `spectra.csv` from the same folder."));
        }
        Some((name, Candidate::Gzoltar(rows, columns?)))
    };
    matrices.iter().filter_map(candidate).collect()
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

/// Whole-suite LCOV often has the project's name where a test's belongs, and a project's modules may each have a
/// whole-suite file. So one name alone, or far fewer files than there are tests, must be of known tests.
fn has_single_tests(recording: &Recording, coverage: &Coverage, files: &Files) -> bool {
    let n_cases = || outcome_files::fitting(files, None).iter().map(|it| it.1.cases.len()).max().unwrap_or(0);
    let is_doubtful =
        coverage.tests.len() == 1 || (recording.is_named_by_files && 2 * coverage.tests.len() < n_cases());
    let is_known = || !outcome_files::fitting(files, Some(&RowIndex::new(&coverage.tests))).is_empty();
    !is_doubtful || !coverage.outcomes.is_empty() || (!coverage.is_unnamed() && is_known())
}

/// Tools write one run in several formats side by side. The best is enough, unless the user asks for another.
fn is_repeat(
    recording: &Recording,
    coverage: &Coverage,
    earlier: &[(&InputName, Candidate<'_>)],
    options: &Options,
) -> bool {
    let repeats = |(_, candidate): &(&InputName, Candidate<'_>)| match candidate {
        Candidate::Recorded(other, its) if other.folder == recording.folder && other.format != recording.format => {
            let [mut own, mut theirs] = [coverage, its].map(|it| it.tests.iter().collect::<Vec<_>>());
            own.sort_unstable();
            theirs.sort_unstable();
            own == theirs && coverage.outcomes.is_empty()
        }
        _ => false,
    };
    earlier.iter().any(repeats) && !Review::is_chosen(&recording.name, options)
}

/// Finds the outcomes of a recording's tests: in itself, in outcome files, in a list of failures, or in the options.
fn judge(
    recording: &Recording,
    coverage: &Coverage,
    files: &Files,
    options: &Options,
    review: &mut Review,
) -> Option<NamedRun> {
    let Recording { name, format, .. } = recording;
    review.uses(&recording.files);
    let has_file_for_each = recording.is_named_by_files;
    let n_files = recording.files.len();
    let n_files = if n_files > 1 { format!(" in {}", count(n_files, "file")) } else { String::new() };
    let size = size(coverage.tests.len(), coverage.n_lines());
    review.found(Role::Coverage, format!("{name}: {}{n_files}, {size}", format.label()));
    if matches!(format, CoverageFormat::Lcov | CoverageFormat::Gcov | CoverageFormat::GcovJson) && coverage.is_nested()
    {
        let cause = "Each test ran every line that the one before it did, as if the counters were never reset.";
        review.flag(Role::Coverage, name, Diagnostic::data_lost(cause, lcov::RESET));
    }
    let named = |outcomes_file: &InputName, outcomes_label, run| {
        let (coverage_file, outcomes_file) = (name.clone(), outcomes_file.clone());
        Some(NamedRun { coverage_file, format: Some(*format), has_file_for_each, outcomes_file, outcomes_label, run })
    };
    if !coverage.outcomes.is_empty() {
        return named(name, format!("{name}: {}", format.label()), coverage.judged(|row| coverage.outcomes[row]));
    }

    let rows = RowIndex::new(&coverage.tests);
    let fitting = outcome_files::fitting(files, Some(&rows));
    if !fitting.is_empty() {
        outcome_files::flag_strangers(files, &fitting, review);
        let outcomes = outcome_files::choose(fitting, Some(&rows), options, review)?;
        let (run, problems) = join(coverage, &rows, &outcomes.cases());
        problems.into_iter().for_each(|problem| review.flag(Role::Coverage, name, problem));
        return named(outcomes.first_file(), outcomes.label(), run);
    }

    let mut lists = files_of!(files, FailingTests);
    lists.retain(|(_, tests)| rows.has_any_of(&listed_cases(tests)));
    let mut has_failed = vec![false; coverage.tests.len()];
    let (outcomes_file, label) = if !lists.is_empty() {
        let (list, tests) = choose_list(lists, options, review)?;
        let listed = listed_cases(tests);
        let found = rows.rows_of(&listed.iter().collect::<Vec<_>>());
        found.iter().flatten().for_each(|it| has_failed[it.0] = true);
        let lost: Vec<_> = listed.iter().zip(&found).filter(|it| it.1.is_none()).map(|it| it.0.full_name()).collect();
        if !lost.is_empty() {
            let cause = format!("These are not in the coverage, and are left out: {}.", some_of(&lost));
            review.flag(Role::Outcomes, list, Diagnostic::data_lost(cause, "Check that both files are of one run."));
        }
        (list, format!("{list}: the failing tests"))
    } else {
        review.tests_to_tick.clone_from(&coverage.tests);
        has_failed = coverage.tests.iter().map(|test| options.failed_tests.contains(test)).collect();
        if !has_failed.contains(&true) {
            review.flag(Role::Outcomes, name, advice::no_outcomes(recording, coverage, files));
            return None;
        }
        (name, "Marked by you".to_owned())
    };
    named(outcomes_file, label, coverage.judged(|row| if has_failed[row] { Outcome::Failed } else { Outcome::Passed }))
}

type List<'a> = (&'a InputName, &'a Vec<TestResult>);

/// A list of failures says that all other tests passed, so two that differ are of two runs.
fn choose_list<'a>(mut lists: Vec<List<'a>>, options: &Options, review: &mut Review) -> Option<List<'a>> {
    let names = |list: &List<'a>| list.1.iter().map(|test| &test.name).collect::<BTreeSet<_>>();
    if lists.iter().all(|list| names(list) == names(&lists[0]) && !Review::is_chosen(list.0, options)) {
        lists.truncate(1);
    }
    review.choose(Role::Outcomes, lists, options)
}

fn listed_cases(tests: &[TestResult]) -> Vec<TestCase> {
    let case = |test: &TestResult| {
        let (class, name) = test.name.split_once("::").unwrap_or(("", &test.name));
        TestCase {
            class: class.to_owned(),
            name: name.to_owned(),
            outcome: test.outcome,
            message: test.message.clone(),
        }
    };
    tests.iter().map(case).collect()
}

/// Gives a run's failures the whole text that other files have for them. A matrix keeps little or none of it.
fn complete_messages(run: &mut Run, files: &Files, review: &mut Review) {
    let mut failures: Vec<_> =
        run.tests.iter_mut().map(|it| &mut it.0).filter(|it| it.outcome == Outcome::Failed).collect();
    let names: Vec<_> = failures.iter().map(|test| test.name.clone()).collect();
    let mut lists = files_of!(files, FailingTests);
    if lists.iter().any(|list| review.used.contains(list.0)) {
        lists.retain(|list| review.used.contains(list.0));
    }
    review.uses(lists.iter().map(|list| list.0));
    let (rows, listed) = (RowIndex::new(&names), Vec::from_iter(lists.iter().flat_map(|list| listed_cases(list.1))));
    for (case, row) in rows.matches(Vec::from_iter(&listed)) {
        failures[row].message.clone_from(&case.message);
    }
    let reported = outcome_files::fitting(files, None).into_iter();
    let reported = reported.flat_map(|(name, file)| file.cases.iter().map(move |case| (name, case)));
    let (origins, cases): (Vec<_>, Vec<_>) = reported.filter(|it| !it.1.message.is_empty()).unzip();
    for (idx, found) in rows.rows_of(&cases).into_iter().enumerate() {
        if let Some((row, _)) = found.filter(|it| failures[it.0].message.is_empty()) {
            failures[row].message.clone_from(&cases[idx].message);
            review.uses([origins[idx]]);
        }
    }
}

/// The tests where there is no run. Their failures' text and stack traces are evidence all the same.
pub(super) fn uncovered_tests(files: &Files, options: &Options, review: &mut Review) -> Vec<TestResult> {
    if review.is_undecided(Role::Outcomes) {
        return Vec::new();
    }
    let lists = files_of!(files, FailingTests);
    if !lists.is_empty() {
        let Some((name, tests)) = choose_list(lists, options, review) else { return Vec::new() };
        review.found(Role::Outcomes, format!("{name}: {}", count(tests.len(), "failing test")));
        return tests.clone();
    }
    let Some(outcomes) = outcome_files::choose(outcome_files::fitting(files, None), None, options, review) else {
        return Vec::new();
    };
    let tests = without_coverage(&outcomes.cases());
    review.found(Role::Outcomes, format!("{}, {}", outcomes.label(), super::verdicts::tally(tests.iter())));
    tests
}
