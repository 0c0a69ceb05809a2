//! Runs a project's own test command, and records which lines each test ran and how it ended.
//!
//! There are two ways in. pytest, Jest, Vitest and JUnit are *hooked*: the environment makes the runner load a small
//! *helper* (under `helpers/`), which writes events to a *journal* while the command runs as usual. Go and Cargo build
//! test *binaries*, which hold one set of counters: the command builds them, a *stand-in* notes how each would be run,
//! and each test then gets a process of its own.
//!
//! Either way the *record* is two files, [`COVERAGE_FILE`] and [`OUTCOMES_FILE`]. All else goes into a scratch folder.
//!
//! [`trace()`] instead records every value of one run of Python.

#![deny(missing_docs)]

mod binaries;
mod hooked;
mod job;
mod process;
mod record;
mod runner;
mod trace;

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use faultlens_core::Progress;

pub use binaries::stand_in::act_as_stand_in;
pub use record::{COVERAGE_FILE, Collected, OUTCOMES_FILE};
pub use trace::{Scope, Traced, trace};

use job::Job;
use record::Record;
use runner::Runner;

/// What to run, and where the record goes.
pub struct Request<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// The project's top folder. The command runs there, and only code below it is measured.
    pub root: &'a Path,
    /// The folder for the record, which must exist, or the file for a trace.
    pub output: &'a Path,
    /// A test that runs for longer is stopped, and counts as failing.
    pub timeout: Duration,
    /// Told often how far the work has come.
    pub progress: &'a (dyn Fn(Progress) + Sync),
    /// Set this to stop the command and all that it started.
    pub interrupt: &'a AtomicBool,
}

/// The error of a run that was stopped through [`Request::interrupt`].
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the tests were interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Runs the tests. A command that fails is no error here: [`Collected`] says what it left.
pub fn collect(request: &Request<'_>) -> anyhow::Result<Collected> {
    let job = Job::new(request)?;
    let mut record = Record::create(request.output, &job.root)?;
    let runner = Runner::detect(request.command, &job.root);
    let is_runner_known = !matches!(&runner, Runner::Hooked(helpers) if helpers.len() > 1);
    let ending = match runner {
        Runner::Hooked(helpers) => hooked::run(&job, &helpers, &mut record)?,
        Runner::Go { test_at } => binaries::go::run(&job, test_at, &mut record)?,
        Runner::Cargo { cargo_at, test_at } => binaries::cargo::run(&job, cargo_at, test_at, &mut record)?,
    };
    record.finish(&ending, is_runner_known)
}
