//! Decides which tests count, and makes the spectrum from them.

use faultlens_blend::Traces;
use faultlens_core::wording::{count, number, some_of};
use faultlens_core::{Diagnostic, Location};
use faultlens_formats::{CoverageFormat, Outcome, TestResult};
use faultlens_protocol::{Options, Role};
use faultlens_spectrum::{Spectrum, Test};
use foldhash::HashMap;

use super::Review;
use super::program::Program;
use super::run::NamedRun;
use super::sites::Sites;

/// Whether a test with this outcome says anything about the fault. A skipped one may have coverage, but no verdict.
pub(crate) fn is_verdict(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Failed | Outcome::Passed)
}

/// The measured lines on the failing tests' stacks, each with its test's index. A JVM names a frame's file and line
/// exactly as its coverage does, which source maps and the like keep other runtimes from doing.
fn jvm_frames<'a>(
    tests: impl Iterator<Item = &'a TestResult>,
    sites: &Sites<'_>,
    program: &Program,
) -> Vec<(Location, usize)> {
    let (mut reached, mut file_of) = (Vec::new(), HashMap::default());
    let is_jvm = |text: &str| [".java", ".kt", ".scala", ".groovy"].iter().any(|extension| text.contains(extension));
    for (idx, test) in tests.enumerate().filter(|(_, test)| test.outcome == Outcome::Failed && is_jvm(&test.message)) {
        for frame in Traces::find(&test.message).stacks.into_iter().flatten().filter(|frame| is_jvm(&frame.path)) {
            let file = *file_of.entry(frame.path).or_insert_with_key(|path| sites.file_ending(path, program));
            reached.extend(file.zip(frame.line).map(|(file, line)| (Location { file, line }, idx)));
        }
    }
    reached
}

/// How many tests ended in each way, such as "2 failing, 40 passing, 1 flaky".
pub(super) fn tally<'a>(tests: impl Iterator<Item = &'a TestResult> + Clone) -> String {
    let outcomes = [
        (Outcome::Failed, "failing"),
        (Outcome::Passed, "passing"),
        (Outcome::Skipped, "skipped"),
        (Outcome::Flaky, "flaky"),
    ];
    let shown = outcomes.into_iter().filter_map(|(outcome, label)| {
        let n_tests = tests.clone().filter(|test| test.outcome == outcome).count();
        (is_verdict(outcome) || n_tests > 0).then(|| format!("{} {label}", number(n_tests as u64)))
    });
    shown.collect::<Vec<_>>().join(", ")
}

/// Counts the outcomes, and names the tests that should have coverage and have none.
fn describe(named: &NamedRun, review: &mut Review) {
    let NamedRun { coverage_file, outcomes_file, outcomes_label, format, has_file_for_each, run } = named;
    let verdicts = || run.tests.iter().filter(|(test, _)| is_verdict(test.outcome));
    let bare: Vec<_> = verdicts().filter(|it| it.1.is_none()).map(|it| &it.0).collect();
    let n_bare = count(bare.len(), "test");
    let remark = if bare.is_empty() { String::new() } else { format!("; {n_bare} with no coverage") };
    review.found(Role::Outcomes, format!("{outcomes_label}, {}{remark}", tally(run.tests.iter().map(|it| &it.0))));

    // coverage.py keeps no record of a test that ran no line. With other tools, a file or a section may be missing.
    let is_coveragepy = matches!(format, Some(CoverageFormat::CoveragePy | CoverageFormat::CoveragePyJson));
    let is_missed = |test: &&&TestResult| *has_file_for_each || (test.outcome == Outcome::Failed && !is_coveragepy);
    let missed: Vec<_> = bare.iter().filter(is_missed).map(|test| &test.name).collect();
    // A few tests touch no measured line. When half of them seem not to, the two files are of different runs.
    let problem = if !bare.is_empty() && 2 * bare.len() >= verdicts().count() {
        let cause = format!("It has no record of {n_bare} of {outcomes_file}, counted as running no line.");
        Diagnostic::data_lost(cause, "Check that both files are of one run.")
    } else if !missed.is_empty() {
        let cause = format!("These have no coverage, so they count as running no line: {}.", some_of(&missed));
        Diagnostic::data_lost(cause, "If they ran any of the measured code, record them again.")
    } else {
        return;
    };
    review.flag(Role::Coverage, coverage_file, problem);
}

/// The spectrum, and what keeps it from ranking if anything does.
pub(super) fn spectrum(
    named: &NamedRun,
    sites: &Sites<'_>,
    program: &Program,
    options: &Options,
    review: &mut Review,
) -> (Spectrum, Option<&'static str>) {
    let NamedRun { coverage_file, outcomes_file, format, run, .. } = named;
    let n_with = |outcome| run.tests.iter().filter(|(test, _)| test.outcome == outcome).count();
    describe(named, review);
    let counted =
        run.tests.iter().filter(|(test, _)| is_verdict(test.outcome) && !options.ignored_tests.contains(&test.name));
    let tests: Vec<_> = (counted.clone())
        .map(|(test, row)| Test { name: test.name.clone(), has_failed: test.outcome == Outcome::Failed, row: *row })
        .collect();
    let n_failed = tests.iter().filter(|test| test.has_failed).count();
    let mut spectrum = Spectrum::new(run.matrix.clone(), sites.suspects(program), tests);
    if matches!(format, Some(CoverageFormat::Jacoco | CoverageFormat::Lcov | CoverageFormat::Cobertura)) {
        spectrum.infer(jvm_frames(counted.map(|it| &it.0), sites, program));
    }
    if spectrum.n_inferred() > 0 {
        let cause = format!(
            "JaCoCo misses a line that throws, so stack traces have added {} to the failing tests' coverage.",
            count(spectrum.n_inferred(), "line")
        );
        review.flag(Role::Coverage, coverage_file, Diagnostic::note(cause, "Each is marked as inferred."));
    }

    let obstacle = if n_failed == 0 {
        let diagnostic = match n_with(Outcome::Failed) {
            0 => Diagnostic::error(
                "No test failed, so the coverage points at no line.",
                "Write a test that shows the bug and record again. A bug report ranks without one.",
            ),
            _ => Diagnostic::error(
                "Every failing test is ignored, so the coverage points at no line.",
                "Count one again.",
            ),
        };
        review.flag(Role::Outcomes, outcomes_file, diagnostic);
        Some("no test failed")
    } else if spectrum.lines().iter().all(|(_, counts)| counts.n_failed_covering == 0) {
        let cause = format!("The {} ran no measured line outside test code.", count(n_failed, "failing test"));
        let remedy = "Measure the package that the tests exercise, and check that they did not fail at import.";
        review.flag(Role::Coverage, coverage_file, Diagnostic::error(cause, remedy));
        Some("the failing tests ran no measured line")
    } else {
        None
    };
    (spectrum, obstacle)
}
