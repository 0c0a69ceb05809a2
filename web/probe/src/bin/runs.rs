//! `runs FOLDER TESTS LINES OUTCOMES` writes a made-up run in every format, each as a case in a folder of its own.

#[path = "../../../../crates/engine/tests/cases/writers.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod writers;

use std::error::Error;
use std::fs;
use std::path::Path;

use self::writers::{COVERAGE, File, OUTCOMES, Test, WHOLE_RUNS, Writer, database, file, source};

const LINES_A_FUNCTION: usize = 10;

const DATABASE: (&str, Writer) = ("coverage.py database", |tests| {
    let lines = |test: &Test| (1..).zip(&test.lines).filter(|hit| *hit.1).map(|hit| hit.0).collect();
    let contexts: Vec<_> = tests.iter().map(|test| (format!("cart.py::{}|run", test.name), lines(test))).collect();
    vec![file(".coverage", database("/ci/src/cart.c", &contexts, false).expect("the database can be made"))]
});

/// Each runs about a fifth of the functions, and one in fifty fails.
fn tests(n_tests: usize, n_lines: usize) -> Vec<Test> {
    let has_run = |test: usize, line: usize| (test * 7919 + 1).wrapping_mul(line / LINES_A_FUNCTION + 13) % 1009 < 200;
    let test = |idx| Test {
        name: format!("Test_case{idx}"),
        has_failed: idx % 50 == 0,
        lines: (0..n_lines).map(|line| has_run(idx, line)).collect(),
    };
    (0..n_tests).map(test).collect()
}

fn write(folder: &Path, parts: &[Vec<File>]) -> Result<(), Box<dyn Error>> {
    for (path, bytes) in parts.iter().flatten() {
        let path = folder.join(path.trim_start_matches("p/"));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [folder, n_tests, n_lines, n_outcomes] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: runs FOLDER TESTS LINES OUTCOMES".into());
    };
    let (folder, n_lines) = (Path::new(folder), n_lines.parse()?);
    let (covered, judged) = (tests(n_tests.parse()?, n_lines), tests(n_outcomes.parse()?, 0));
    for (name, writer) in COVERAGE.into_iter().chain([DATABASE]) {
        write(&folder.join(name), &[vec![source(n_lines)], writer(&covered), OUTCOMES[0].1(&covered)])?;
    }
    for (name, writer) in WHOLE_RUNS {
        write(&folder.join(name), &[vec![source(n_lines)], writer(&covered)])?;
    }
    for (name, writer) in OUTCOMES {
        write(&folder.join(name), &[vec![source(LINES_A_FUNCTION)], writer(&judged)])?;
    }
    Ok(())
}
