//! Follows the helpers' journals while the command runs.
//!
//! Each process has one file, named `PID-anything`, with one JSON [`Event`] a line. Events are written as they happen,
//! so a crash loses only the running test's lines, and a test that starts and never ends is the one that crashed.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use serde::Deserialize;

use crate::job::{Job, missing};
use crate::process::{self, Ending, Process};
use crate::record::{Lines, Outcome, Record, Test, Trouble, merge};

/// A helper stops a hanging test itself if it can, which saves the coverage and the stack. It has this long to do so.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    /// So many tests are to be run in all.
    Plan {
        tests: usize,
    },
    Start {
        test: String,
    },
    /// These lines ran since the last such event: in the tests that have started and not ended, or else at import.
    Lines {
        files: Lines,
    },
    End {
        test: String,
        outcome: Outcome,
        message: String,
    },
    /// The helper has made this test fail for running out of time.
    Late {
        test: String,
    },
    /// This test failed, and started a process that left no lines.
    Spawned {
        test: String,
    },
    /// The running test hangs, or is ending the process.
    Abandoned {
        hung: bool,
        stack: String,
    },
    /// A file of tests could not be loaded.
    Unloaded {
        file: String,
    },
    Unmeasured {
        file: String,
        cause: String,
    },
    /// The command that installs a tool.
    Missing {
        tool: String,
        command: String,
    },
}

struct Running {
    test: Test,
    started: Instant,
}

struct Journal {
    pid: i32,
    reader: BufReader<File>,
    /// The start of an event that is still being written.
    partial: Vec<u8>,
    running: Vec<Running>,
    /// Whether the running test hung, and its stack.
    abandoned: Option<(bool, String)>,
    /// Whether the process ended while the command went on.
    is_gone: bool,
}

pub(super) struct Journals<'a> {
    job: &'a Job<'a>,
    folder: PathBuf,
    journals: BTreeMap<PathBuf, Journal>,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    /// The process that first ran each test, and how the test ended there.
    done: BTreeMap<String, (i32, Outcome)>,
    n_planned: Option<usize>,
    n_done: usize,
    n_failed: usize,
}

impl Tally {
    /// A runner whose worker dies starts that worker's tests over. A name that comes twice from one process is two tests.
    fn add(&mut self, pid: i32, test: Test, record: &mut Record) -> anyhow::Result<()> {
        if test.outcome == Outcome::Retry {
            return Ok(());
        }
        let (first_pid, first_outcome) = *self.done.entry(test.name.clone()).or_insert((pid, test.outcome));
        if first_pid != pid && first_outcome == test.outcome {
            return Ok(());
        }
        self.n_done += 1;
        self.n_failed += usize::from(test.outcome == Outcome::Fail);
        record.add(test)
    }
}

impl<'a> Journals<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> anyhow::Result<Self> {
        Ok(Self { job, folder: job.folder("journal")?, journals: BTreeMap::new(), tally: Tally::default() })
    }

    pub(super) fn done(&self) -> BTreeSet<&str> {
        self.tally.done.keys().map(String::as_str).collect()
    }

    /// Where the run ended, if fewer tests ran than were planned.
    pub(super) fn shortfall(&self) -> Option<String> {
        let Tally { n_planned, n_done, .. } = self.tally;
        n_planned.filter(|&n| 0 < n_done && n_done < n).map(|n| format!("test {n_done} of {n}"))
    }

    /// Takes in what has been written since the last call.
    pub(super) fn read(&mut self, record: &mut Record) -> anyhow::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if let Entry::Vacant(place) = self.journals.entry(entry.path()) {
                let name = entry.file_name();
                let pid = name.to_string_lossy().split('-').next().and_then(|pid| pid.parse().ok()).unwrap_or_default();
                let reader = BufReader::new(File::open(entry.path())?);
                let journal =
                    Journal { pid, reader, partial: Vec::new(), running: Vec::new(), abandoned: None, is_gone: false };
                place.insert(journal);
            }
        }
        // A runner may start a process for each of thousands of files, too many to hold open.
        let mut finished = Vec::new();
        for (path, journal) in &mut self.journals {
            journal.is_gone = process::is_gone(journal.pid);
            while let Some(event) = journal.next_event()? {
                journal.apply(event, &mut self.tally, record)?;
            }
            if journal.is_gone && journal.running.is_empty() {
                finished.push(path.clone());
            }
        }
        for path in finished {
            self.journals.remove(&path);
            fs::remove_file(path)?;
        }
        Ok(())
    }

    pub(super) fn has_hang(&self) -> bool {
        self.journals.values().any(|journal| journal.is_late(self.job))
    }

    pub(super) fn show_progress(&self, process: &Process) {
        let living = self.journals.values().filter(|journal| !journal.is_gone);
        let slowest = living.flat_map(|journal| &journal.running).min_by_key(|running| running.started);
        let Tally { n_planned, n_done, n_failed, .. } = self.tally;
        if slowest.is_none() && n_done == 0 {
            return self.job.show("Starting", &process.last_line());
        }
        self.job.show_test(n_done, n_planned, n_failed, slowest.map(|it| (&*it.test.name, it.started)));
    }

    /// Records the tests that never ended, once the command has. Returns one that crashed or hung, if any did.
    pub(super) fn close(&mut self, ending: &Ending, record: &mut Record) -> anyhow::Result<Option<String>> {
        let states = self.journals.iter().map(|(path, it)| (path.clone(), (it.is_gone, it.is_late(self.job))));
        let while_running: BTreeMap<_, _> = states.collect();
        self.read(record)?;
        let is_alone = self.journals.values().filter(|journal| !journal.running.is_empty()).count() == 1;
        let last_words = if is_alone { last_words(&ending.output) } else { String::new() };
        let mut culprit = None;
        for (path, journal) in std::mem::take(&mut self.journals) {
            let (was_gone, was_late) = while_running.get(&path).copied().unwrap_or_default();
            let hangs = was_late || matches!(journal.abandoned, Some((true, _)));
            // Stopping the command for one test also stops those in its other workers, which are not to blame.
            let is_bystander = ending.status.is_none() && !hangs && !was_gone;
            let (trouble, lead) = match hangs {
                true => (Trouble::TimedOut, self.job.timeout_message()),
                false => (Trouble::Crashed, "The test ended its process.".to_owned()),
            };
            let details = journal.abandoned.map_or_else(|| last_words.clone(), |(_, stack)| stack);
            for Running { test, .. } in journal.running.into_iter().filter(|_| !is_bystander) {
                record.note(trouble.clone(), &test.name);
                culprit = Some(test.name.clone());
                self.tally.add(journal.pid, Test { message: format!("{lead}\n{details}"), ..test }, record)?;
            }
            drop(journal.reader);
            fs::remove_file(path)?;
        }
        Ok(culprit)
    }
}

/// What a runtime printed as it crashed. The rest of the output is about other tests, and would mislead.
fn last_words(output: &str) -> String {
    let starts = ["Fatal Python error", "FATAL ERROR", "A fatal error has been detected"];
    let rest = starts.iter().filter_map(|start| output.rfind(start)).max().map_or("", |at| &output[at..]);
    rest.lines().take(100).take_while(|line| !line.starts_with("==")).collect::<Vec<_>>().join("\n")
}

impl Journal {
    fn next_event(&mut self) -> anyhow::Result<Option<Event>> {
        self.reader.read_until(b'\n', &mut self.partial)?;
        if !self.partial.ends_with(b"\n") {
            return Ok(None);
        }
        let event = serde_json::from_slice(&self.partial).context("the record of a test is damaged")?;
        self.partial.clear();
        Ok(Some(event))
    }

    fn apply(&mut self, event: Event, tally: &mut Tally, record: &mut Record) -> anyhow::Result<()> {
        match event {
            Event::Plan { tests } => tally.n_planned = Some(tests),
            Event::Start { test: name } => {
                if !self.running.is_empty() {
                    record.note(Trouble::Overlapped, &name);
                }
                let test = Test { name, outcome: Outcome::Fail, message: String::new(), lines: Lines::new() };
                self.running.push(Running { test, started: Instant::now() });
            }
            Event::Lines { files } if self.running.is_empty() => record.add_at_import(&files),
            Event::Lines { files } => self.running.iter_mut().for_each(|it| merge(&mut it.test.lines, &files)),
            Event::End { test: name, outcome, message } => {
                if let Some(at) = self.running.iter().position(|running| running.test.name == name) {
                    tally.add(self.pid, Test { outcome, message, ..self.running.remove(at).test }, record)?;
                }
            }
            Event::Late { test } => record.note(Trouble::TimedOut, &test),
            Event::Spawned { test } => record.note(Trouble::Spawned, &test),
            Event::Abandoned { hung, stack } => _ = self.abandoned.get_or_insert((hung, stack)),
            Event::Unloaded { file } => record.note(Trouble::Unloaded, &file),
            Event::Unmeasured { file, cause } => record.note(Trouble::Unmeasured { cause }, &file),
            Event::Missing { tool, command } => return Err(missing(&tool, &command)),
        }
        Ok(())
    }

    /// Whether the process is alive with a test that has run out of time.
    fn is_late(&self, job: &Job<'_>) -> bool {
        let is_late = |running: &Running| running.started.elapsed() > job.request.timeout + GRACE;
        !self.is_gone && (matches!(self.abandoned, Some((true, _))) || self.running.iter().any(is_late))
    }
}
