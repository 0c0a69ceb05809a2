//! Writes the two files that a run leaves: LCOV with a section for each test, and a table of outcomes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use faultlens_core::Diagnostic;
use faultlens_core::wording::{count, printable, some_of};
use serde::Deserialize;

use crate::process::{Ending, without_colours};

/// The name of the LCOV file.
pub const COVERAGE_FILE: &str = "coverage.info";
/// The name of the table of outcomes.
pub const OUTCOMES_FILE: &str = "outcomes.csv";

/// The lines that ran, by file.
pub(crate) type Lines = BTreeMap<String, BTreeSet<u32>>;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Pass,
    Fail,
    Skip,
    Flaky,
    /// It failed, and will be run again. Only the last try is recorded.
    Retry,
}

pub(crate) struct Test {
    pub(crate) name: String,
    pub(crate) outcome: Outcome,
    pub(crate) message: String,
    pub(crate) lines: Lines,
}

/// Something that the user should know, and that may be so of many tests or files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trouble {
    TimedOut,
    Crashed,
    Overlapped,
    Spawned,
    NotReached,
    Unloaded,
    Unmeasured { cause: String },
}

/// What a run came to.
#[derive(Debug)]
pub struct Collected {
    /// How many tests passed.
    pub n_passed: usize,
    /// How many tests failed, crashed or ran out of time.
    pub n_failed: usize,
    /// In how many files a line ran.
    pub n_files: usize,
    /// What went amiss.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the command itself failed.
    pub has_failed: bool,
    /// Whether the command itself names a test runner that can be recorded.
    pub is_runner_known: bool,
    /// The last lines that the command printed.
    pub last_output: Vec<String>,
}

pub(crate) struct Record {
    root: PathBuf,
    coverage: BufWriter<File>,
    outcomes: BTreeMap<String, (Outcome, String)>,
    outcomes_path: PathBuf,
    at_import: Lines,
    files: BTreeSet<String>,
    troubles: BTreeMap<Trouble, BTreeSet<String>>,
}

impl Record {
    pub(crate) fn create(folder: &Path, root: &Path) -> anyhow::Result<Self> {
        let path = folder.join(COVERAGE_FILE);
        Ok(Self {
            root: root.to_owned(),
            coverage: BufWriter::new(File::create(&path).with_context(|| cannot_write(&path))?),
            outcomes: BTreeMap::new(),
            outcomes_path: folder.join(OUTCOMES_FILE),
            at_import: Lines::new(),
            files: BTreeSet::new(),
            troubles: BTreeMap::new(),
        })
    }

    /// Tests that share a name are numbered.
    pub(crate) fn add(&mut self, test: Test) -> anyhow::Result<()> {
        let plain = printable(test.name.trim());
        let mut names = [plain.clone()].into_iter().chain((2..).map(|n| format!("{plain} ({n})")));
        let name = names.find(|name| !self.outcomes.contains_key(name)).expect("the names never end");
        if test.outcome != Outcome::Skip {
            self.write_section(&name, &test.lines)?;
        }
        let message = if test.outcome == Outcome::Fail { without_colours(test.message.trim()) } else { String::new() };
        self.outcomes.insert(name, (test.outcome, message));
        Ok(())
    }

    /// Lines that ran while the code was loaded, and belong to no test.
    pub(crate) fn add_at_import(&mut self, lines: &Lines) {
        merge(&mut self.at_import, lines);
    }

    /// `subject` is a test or a file.
    pub(crate) fn note(&mut self, trouble: Trouble, subject: &str) {
        let subject = self.relative(subject);
        self.troubles.entry(trouble).or_default().insert(subject);
    }

    pub(crate) fn finish(mut self, ending: &Ending, is_runner_known: bool) -> anyhow::Result<Collected> {
        let at_import = std::mem::take(&mut self.at_import);
        self.write_section("", &at_import)?;
        self.coverage.flush()?;

        let path = &self.outcomes_path;
        let mut table = csv::Writer::from_path(path).with_context(|| cannot_write(path))?;
        table.write_record(["test", "outcome", "message"])?;
        for (name, (outcome, message)) in &self.outcomes {
            table.serialize((name, outcome, message))?;
        }
        table.flush()?;

        let n_with = |wanted| self.outcomes.values().filter(|(outcome, _)| *outcome == wanted).count();
        Ok(Collected {
            n_passed: n_with(Outcome::Pass),
            n_failed: n_with(Outcome::Fail),
            diagnostics: self.troubles.iter().map(|(trouble, subjects)| trouble.diagnostic(subjects)).collect(),
            has_failed: !ending.is_success(),
            is_runner_known,
            last_output: ending.last_lines().into_iter().map(str::to_owned).collect(),
            n_files: self.files.len(),
        })
    }

    fn write_section(&mut self, test: &str, lines: &Lines) -> anyhow::Result<()> {
        for (file, lines) in lines.iter().filter(|(_, lines)| lines.range(1..).next().is_some()) {
            let file = self.relative(file);
            writeln!(self.coverage, "TN:{test}\nSF:{file}")?;
            // Line 0 is an empty Python module's.
            lines.range(1..).try_for_each(|line| writeln!(self.coverage, "DA:{line},1"))?;
            writeln!(self.coverage, "end_of_record")?;
            self.files.insert(file);
        }
        Ok(())
    }

    fn relative(&self, path: &str) -> String {
        printable(Path::new(path).strip_prefix(&self.root).unwrap_or(Path::new(path)).display())
    }
}

pub(crate) fn merge(into: &mut Lines, more: &Lines) {
    for (file, lines) in more {
        into.entry(file.clone()).or_default().extend(lines);
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{} cannot be written", path.display())
}

impl Trouble {
    fn diagnostic(&self, subjects: &BTreeSet<String>) -> Diagnostic {
        let (n, names) = (subjects.len(), some_of(&Vec::from_iter(subjects)));
        match self {
            Self::TimedOut => Diagnostic::data_lost(
                format!("{} ran out of time, counted as failing: {names}.", count(n, "test")),
                "If that is no hang, allow more time with `--timeout`.",
            ),
            Self::Crashed => Diagnostic::data_lost(
                format!("The process ended in the middle of {}, counted as failing: {names}.", count(n, "test")),
                "Its coverage may be lost, so run it alone to see where it stops.",
            ),
            Self::Overlapped => Diagnostic::data_lost(
                format!("{} ran beside others in one process, and got their lines too: {names}.", count(n, "test")),
                "For a sharper ranking, run tests one at a time or in separate processes.",
            ),
            Self::Spawned => Diagnostic::data_lost(
                format!("{} started a process that was not measured: {names}.", count(n, "failing test")),
                "If that runs the project's code, its lines are missing. Call the code from the test itself.",
            ),
            Self::NotReached => Diagnostic::data_lost(
                format!("The run ended at {names}, so the tests after it are missing."),
                "Fix it first, or leave it out of the command.",
            ),
            Self::Unloaded => Diagnostic::data_lost(
                format!("{} could not be loaded, so no test there ran: {names}.", count(n, "test file")),
                "Run the command alone to see why.",
            ),
            Self::Unmeasured { cause } => Diagnostic::data_lost(
                format!("There is no coverage of {names}: {}.", cause.trim().trim_end_matches('.')),
                "A coverage tool that is older than the compiler is the usual cause.",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn names_stay_apart_and_on_one_line() {
        let folder = tempfile::tempdir().unwrap();
        let mut record = Record::create(folder.path(), Path::new("/shop")).unwrap();
        let lines = Lines::from([("/shop/a.py".to_owned(), BTreeSet::from([0, 3]))]);
        for (name, outcome) in [("a\nSF:b", Outcome::Fail), ("a\nSF:b", Outcome::Pass), ("c", Outcome::Skip)] {
            let message = "\x1b[31m1, \"2\"\x1b[0m\n  at x".to_owned();
            record.add(Test { name: name.to_owned(), outcome, message, lines: lines.clone() }).unwrap();
        }
        let collected = record.finish(&Ending { status: None, output: String::new() }, true).unwrap();
        assert_eq!((collected.n_failed, collected.n_passed), (1, 1));
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            read(COVERAGE_FILE),
            "TN:a\\nSF:b\nSF:a.py\nDA:3,1\nend_of_record\nTN:a\\nSF:b (2)\nSF:a.py\nDA:3,1\nend_of_record\n"
        );
        assert_eq!(
            read(OUTCOMES_FILE),
            "test,outcome,message\na\\nSF:b,fail,\"1, \"\"2\"\"\n  at x\"\na\\nSF:b (2),pass,\nc,skip,\n"
        );
    }
}
