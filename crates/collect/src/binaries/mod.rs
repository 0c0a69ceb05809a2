//! Runners that build test binaries. A binary has one set of counters, so each test gets a process of its own.
//!
//! The tests run one at a time, since they may share files and ports under a lock that only works within a process.
//! Turning their counters into lines is often slower than the tests, and goes on beside them on every core.

pub(crate) mod cargo;
pub(crate) mod go;
mod go_output;
mod llvm;
pub(crate) mod stand_in;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::anyhow;
use faultlens_formats::{Coverage, LineReader};
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::job::Job;
use crate::process::Ending;
use crate::record::{Lines, Outcome, Record, Test, Trouble};
use stand_in::Binary;

/// What differs between Go and Rust.
trait Toolchain: Sync {
    /// The tests of a binary that the user's filters select. `None` if it cannot list them; it then counts as one.
    fn list(&self, launcher: &Launcher<'_>, binary: &Binary) -> anyhow::Result<Option<Vec<String>>>;

    /// Runs one test, or the whole binary. A test may turn out to be several.
    fn run(&self, launcher: &Launcher<'_>, binary: &Binary, test: Option<&str>) -> anyhow::Result<Vec<Ran>>;

    /// The lines in a folder of counters.
    fn lines(&self, binary: &Binary, counters: &Path) -> anyhow::Result<Lines>;
}

/// A test that has run, and whose counters are still to be read.
struct Ran {
    name: String,
    outcome: Outcome,
    message: String,
    trouble: Option<Trouble>,
    counters: PathBuf,
}

/// Starts test processes, and shows how far they have come.
struct Launcher<'a> {
    job: &'a Job<'a>,
    n_done: usize,
    n_all: usize,
    n_failed: usize,
}

impl Launcher<'_> {
    fn new_counters(&self) -> anyhow::Result<PathBuf> {
        Ok(tempfile::tempdir_in(self.job.folder("counters")?)?.keep())
    }

    /// Stops the process once it is `grace` past the time limit.
    fn launch(&self, name: &str, command: Command, grace: Duration) -> anyhow::Result<Ending> {
        let started = Instant::now();
        let show = || self.job.show_test(self.n_done, Some(self.n_all), self.n_failed, Some((name, started)));
        show();
        self.job.watch(command, |_| {
            show();
            Ok(started.elapsed() > self.job.request.timeout + grace)
        })
    }

    /// A failure whose process did not end by itself gets a message that says so.
    fn failure(&self, name: String, ending: &Ending, message: String, counters: PathBuf) -> Ran {
        let (trouble, message) = match ending.status {
            None => (Some(Trouble::TimedOut), format!("{}\n{message}", self.job.timeout_message())),
            Some(status) if status.code().is_none() => (Some(Trouble::Crashed), format!("{message}\n{status}")),
            Some(_) => (None, message),
        };
        Ran { name, outcome: Outcome::Fail, message, trouble, counters }
    }
}

/// Runs every test of the binaries that the stand-in has noted.
fn run_tests(job: &Job<'_>, toolchain: &impl Toolchain, record: &mut Record) -> anyhow::Result<()> {
    let binaries = stand_in::noted(job)?;
    let mut launcher = Launcher { job, n_done: 0, n_all: 0, n_failed: 0 };
    let mut tests = Vec::new();
    for binary in &binaries {
        match toolchain.list(&launcher, binary)? {
            Some(names) => tests.extend(names.into_iter().map(|name| (binary, Some(name)))),
            None => tests.push((binary, None)),
        }
    }
    launcher.n_all = tests.len();

    let (sender, receiver) = mpsc::sync_channel(rayon::current_num_threads());
    let record = Mutex::new(record);
    let save = |(binary, ran): (&Binary, Ran)| {
        let lines =
            if ran.outcome == Outcome::Skip { Ok(Lines::new()) } else { toolchain.lines(binary, &ran.counters) };
        fs::remove_dir_all(&ran.counters)?;
        let mut record = record.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = lines.unwrap_or_else(|error| {
            record.note(Trouble::Unmeasured { cause: error.to_string() }, &ran.name);
            Lines::new()
        });
        ran.trouble.into_iter().for_each(|trouble| record.note(trouble, &ran.name));
        record.add(Test { name: ran.name, outcome: ran.outcome, message: ran.message, lines })
    };
    thread::scope(|scope| {
        let saving = scope.spawn(|| receiver.into_iter().par_bridge().try_for_each(save));
        let sender = sender;
        for (binary, name) in &tests {
            let parts = toolchain.run(&launcher, binary, name.as_deref())?;
            launcher.n_done += 1;
            launcher.n_failed += usize::from(parts.iter().any(|ran| ran.outcome == Outcome::Fail));
            // Sending fails only after saving has, and that error follows.
            if parts.into_iter().any(|ran| sender.send((*binary, ran)).is_err()) {
                break;
            }
        }
        drop(sender);
        saving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The value of `--flag=value` or `--flag value`.
fn value_of<'a>(words: &'a [impl AsRef<str>], flag: &str) -> Option<&'a str> {
    words.iter().enumerate().rev().find_map(|(at, word)| match word.as_ref().strip_prefix(flag)? {
        "" => words.get(at + 1).map(AsRef::as_ref),
        rest => rest.strip_prefix('='),
    })
}

/// The words without these flags and their values.
fn without_flags(words: &[String], flags: &[&str]) -> Vec<String> {
    let is_flag = |word: &str| flags.contains(&word.split('=').next().unwrap_or(word));
    let is_value = |at: usize| at > 0 && flags.contains(&&*words[at - 1]);
    words
        .iter()
        .enumerate()
        .filter(|&(at, word)| !is_flag(word) && !is_value(at))
        .map(|(_, word)| word.clone())
        .collect()
}

/// The user's command as text.
fn words_of(job: &Job<'_>) -> Vec<String> {
    job.request.command.iter().map(|word| word.to_string_lossy().into_owned()).collect()
}

/// The lines that ran, in a file of one test's coverage.
fn read_lines(reader: impl LineReader<Output = Coverage>, file: impl Read) -> anyhow::Result<Lines> {
    let (coverage, _) = reader.read_all(file).map_err(|error| anyhow!(error.cause))?;
    let run = coverage.judged(|_| faultlens_formats::Outcome::Passed);
    let mut lines = Lines::new();
    for site in run.matrix.rows().iter().flat_map(|row| row.ones()).map(|column| &run.columns[column]) {
        lines.entry(site.unit.to_string()).or_default().insert(site.line);
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_take_their_value_either_way() {
        let words = ["-run", "A", "-runs=B", "-o=x", "./..."].map(String::from);
        assert_eq!(
            (value_of(&words, "-run"), value_of(&words, "-o"), value_of(&words, "-v")),
            (Some("A"), Some("x"), None)
        );
        assert_eq!(without_flags(&words, &["-run", "-o"]), ["-runs=B", "./..."]);
    }
}
