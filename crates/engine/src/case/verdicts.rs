//! Decides which tests count, and makes the spectrum from them.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{count, number};
use faultlens_formats::Outcome;
use faultlens_protocol::{Options, Role};
use faultlens_spectrum::{Spectrum, Test};

use super::Review;
use super::program::Program;
use super::run::NamedRun;
use super::sites::Sites;

/// Whether a test with this outcome says anything about the fault. A skipped one may have coverage, but no verdict.
pub(crate) fn is_verdict(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Failed | Outcome::Passed)
}

/// The spectrum, and what keeps it from ranking if anything does.
pub(super) fn spectrum(
    named: &NamedRun<'_>,
    sites: &Sites<'_>,
    program: &Program,
    options: &Options,
    review: &mut Review,
) -> (Spectrum, Option<&'static str>) {
    let NamedRun { coverage_file, outcomes_file, run } = named;
    let n_with = |outcome| run.tests.iter().filter(|(test, _)| test.outcome == outcome).count();
    let outcomes = [
        (Outcome::Failed, "failing"),
        (Outcome::Passed, "passing"),
        (Outcome::Skipped, "skipped"),
        (Outcome::Flaky, "flaky"),
    ];
    let shown = outcomes.into_iter().filter(|&(outcome, _)| is_verdict(outcome) || n_with(outcome) > 0);
    let tallies: Vec<_> = shown.map(|(outcome, label)| format!("{} {label}", number(n_with(outcome) as u64))).collect();
    let n_bare = run.tests.iter().filter(|(test, row)| is_verdict(test.outcome) && row.is_none()).count();
    let bare = if n_bare > 0 { format!("; {} with no coverage", count(n_bare, "test")) } else { String::new() };
    review.found(Role::Outcomes, format!("{outcomes_file}: {}{bare}", tallies.join(", ")));
    // A few tests touch no measured line. When half of them seem not to, the two files are of different runs.
    if 2 * n_bare >= n_with(Outcome::Failed) + n_with(Outcome::Passed) && n_bare > 0 {
        let cause =
            format!("It has no record of {} of {outcomes_file}, counted as running no line.", count(n_bare, "test"));
        review.flag(
            Role::Coverage,
            coverage_file,
            Diagnostic::data_lost(cause, "Check that both files are of one run."),
        );
    }

    let counted =
        run.tests.iter().filter(|(test, _)| is_verdict(test.outcome) && !options.ignored_tests.contains(&test.name));
    let tests: Vec<_> = counted
        .map(|(test, row)| Test { name: test.name.clone(), has_failed: test.outcome == Outcome::Failed, row: *row })
        .collect();
    let n_failed = tests.iter().filter(|test| test.has_failed).count();
    let spectrum = Spectrum::new(run.matrix.clone(), sites.suspects(program), tests);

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
