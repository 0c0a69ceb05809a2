//! What to tell someone whose coverage or outcomes are missing, or are of the wrong kind.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{clip, some_of};
use faultlens_formats::coveragepy::COMMAND;
use faultlens_formats::{Coverage, CoverageFormat};
use faultlens_protocol::Role;

use super::recordings::Recording;
use super::{Review, outcome_files};
use crate::import::{Files, files_of, is_test_data};

/// How to record each test by itself, going by the language of a measured file.
fn how_to_record(path: &str) -> String {
    let command = match path.rsplit('.').next().unwrap_or_default() {
        "py" => return format!("Record it with `faultlens collect -- pytest`, or with `{COMMAND}`."),
        "go" => "go test ./...",
        "rs" => "cargo test",
        "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" => "npx jest",
        "java" | "kt" => "mvn test",
        _ => {
            return "Run each test alone, and name each coverage file after its test. docs/recipes.md shows how."
                .to_owned();
        }
    };
    format!(
        "Record it with `faultlens collect -- {command}` or your own test command, or write one file for each test."
    )
}

/// Names the coverage that cannot serve. That costs nothing if there is other coverage that can.
pub(super) fn flag_unusable_coverage(files: &Files, whole_suites: &[&Recording], has_other: bool, review: &mut Review) {
    // Coverage that is there but damaged has its own message.
    let is_absent = !has_other && !review.has_error(Role::Coverage);
    let grade = if has_other { Diagnostic::note } else { Diagnostic::error };
    if let [first, others @ ..] = whole_suites {
        let others: Vec<_> = others.iter().map(|it| it.name.to_string()).collect();
        let also = if others.is_empty() { String::new() } else { format!(" So it is with {}.", some_of(&others)) };
        let cause = format!("The coverage has no per-test data: it says which lines ran, but not in which test.{also}");
        let path = first.coverage.as_ref().ok().and_then(|coverage| coverage.first_unit()).unwrap_or_default();
        let remedy = match first.format {
            _ if has_other => "It is passed over.".to_owned(),
            CoverageFormat::CoveragePyJson => format!("{} Then give `.coverage` itself.", how_to_record(path)),
            _ => how_to_record(path),
        };
        review.flag(Role::Coverage, &first.name, grade(cause, remedy));
    }
    if !is_absent {
        return;
    }
    if let Some((name, _)) = files_of!(files, GzoltarSpectra).first() {
        let cause = "This list of lines has no GZoltar matrix beside it to say which test ran each.";
        let remedy = "Add `matrix.txt` from the same folder. If it is a ranking, start it with the row `Statement,Suspiciousness`.";
        review.flag(Role::Coverage, name, Diagnostic::error(cause, remedy));
    }
    if let Some((name, other)) = files_of!(files, OtherCoverage).into_iter().find(|it| !is_test_data(it.0)) {
        let cause = format!("Faultlens does not read {}.", other.label);
        review.flag(Role::Coverage, name, Diagnostic::error(cause, other.remedy));
    }
    let is_unexplained = !review.has_error(Role::Coverage) && files_of!(files, Ranking).is_empty();
    if let Some((name, _)) = outcome_files::fitting(files, None).first().filter(|_| is_unexplained) {
        let cause = "There are test outcomes, but no coverage to say which test ran which line.";
        let remedy =
            "Record both with `faultlens collect -- TEST COMMAND`. If there is a hidden `.coverage` file, add it.";
        review.flag(Role::Coverage, name, Diagnostic::data_lost(cause, remedy));
    }
}

/// Why it is not known which of these tests failed.
pub(super) fn no_outcomes(recording: &Recording, coverage: &Coverage, files: &Files) -> Diagnostic {
    let mut cause = match outcome_files::fitting(files, None).first() {
        Some((report, file)) => format!(
            "None of its tests, such as `{}`, is in {report}, whose tests are named like `{}`. So it is not known which failed.",
            clip(&coverage.tests[0], 80),
            clip(&file.cases[0].full_name(), 80),
        ),
        None => "It does not say which tests failed, and no other file does.".to_owned(),
    };
    if recording.is_named_by_files {
        cause += " Each file is taken for one test's: files of whole suites have no per-test data.";
    }
    let outcomes = match recording.format {
        CoverageFormat::CoveragePy | CoverageFormat::CoveragePyJson => "`pytest --junitxml=junit.xml`",
        CoverageFormat::GoProfile => "`go test -json`",
        _ => "JUnit XML, or a table of `test,outcome`",
    };
    let remedy = format!(
        "Add the outcomes of the same run ({outcomes}), or mark the failing tests: on the page, or with `--failed NAME`."
    );
    Diagnostic::error(cause, remedy)
}
