//! The two files of Arja's `-DgzoltarDataDir`. It skips the first line of each.

use faultlens_core::Diagnostic;
use faultlens_core::wording::{count, some_of};
use faultlens_formats::Outcome;

use super::repair::{Target, Targets};
use super::{Export, Request, java};

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let targets =
        Targets::new(request, "only statements other than `this(…)` and `super(…)`", |_, source, line| {
            let line =
                java::statement_line(source, line).filter(|&line| !java::only_calls_constructor(source, line))?;
            Some(Target { unit: java::binary_name(source, line)?, line })
        })?;
    // Arja takes the class from between `<` and `{`, and what follows `#`. It reads neither the file nor the method.
    let rows = targets.scored().map(|(Target { unit, line }, score)| format!("<{unit}{{#{line},{score:?}\n"));
    let spectra = "Component,Suspiciousness\n".to_owned() + &rows.collect::<String>();
    let mut notes = targets.notes;
    Ok(Export { files: vec![("spectra", spectra), ("tests", tests(request, &mut notes)?)], notes })
}

/// Arja runs these tests on each patch. It takes any outcome but `PASS` for a failure, so the rest must be left out.
fn tests(request: &Request<'_>, notes: &mut Vec<Diagnostic>) -> Result<String, Diagnostic> {
    let evidence = &request.analysis.case.evidence;
    let (mut text, mut unfit) = ("Test,Outcome\n".to_owned(), Vec::new());
    for test in evidence.tests.iter().filter(|test| !evidence.options.ignored_tests.contains(&test.name)) {
        let outcome = match test.outcome {
            Outcome::Passed => "PASS",
            Outcome::Failed => "FAIL",
            Outcome::Skipped | Outcome::Flaky => continue,
        };
        let name = test.name.replacen("::", "#", 1);
        if name.matches('#').count() == 1 && !name.contains(|c: char| c == ',' || c.is_control()) {
            text += &format!("{name},{outcome}\n");
        } else {
            unfit.push(name);
        }
    }
    let remedy = "Add the tests' coverage and outcomes, such as GZoltar's `matrix.txt`, `spectra.csv` and `tests.csv`.";
    if !text.contains(",FAIL\n") {
        return Err(Diagnostic::error(
            "Arja needs a failing test, named as `Class#method`, and there is none.",
            remedy,
        ));
    }
    if !text.contains(",PASS\n") {
        let cause = "No passing test is known, so Arja would accept a patch that breaks them all.";
        notes.push(Diagnostic::data_lost(
            cause,
            "Add a row `org.example.ParserTest#testName,PASS` to `tests` for each.",
        ));
    }
    if !unfit.is_empty() {
        let (n_tests, examples) = (count(unfit.len(), "test"), some_of(&unfit));
        let cause =
            format!("Arja takes a test as `Class#method` with no comma, which leaves out {n_tests}: {examples}.");
        notes.push(Diagnostic::data_lost(cause, "Run those on its patches yourself."));
    }
    Ok(text)
}
