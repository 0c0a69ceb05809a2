//! `faultlens trace`.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::ensure;
use faultlens_collect::{Request, Scope, trace};
use faultlens_core::limits;
use faultlens_core::wording::{clip, count};
use faultlens_trace::Trace;

use crate::output::{Draft, Kind};
use crate::terminal::complain;

/// The exit code of a run that was stopped, as `timeout` has it.
const STOPPED: u8 = 124;
const MOST_STEPS: u32 = limits::TRACE_STEPS as u32;

#[derive(clap::Args)]
pub struct Arguments {
    /// The command to record, such as: python -m pytest tests/test_cart.py::test_total
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Where the trace goes
    #[arg(long, short, value_name = "FILE", default_value = "run.trace")]
    output: PathBuf,
    /// Stop the run after so many steps
    #[arg(long, value_name = "N", default_value_t = MOST_STEPS, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_STEPS)))]
    steps: u32,
    /// Stop the run after so long, for a hang that makes no steps
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Trust this file or folder of the project as a library, and do not record inside it
    #[arg(long, value_name = "PATH")]
    library: Vec<PathBuf>,
    /// Record inside this file or folder, though it is installed or lies outside the project
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
}

/// Gives the program's own exit code.
pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let output = &arguments.output;
    let draft = Draft::beside(output, Kind::Trace)?;
    let interrupt = Arc::new(AtomicBool::new(false));
    let shared = interrupt.clone();
    ctrlc::set_handler(move || shared.store(true, Ordering::SeqCst))?;
    let request = Request {
        command: &arguments.command,
        root: Path::new("."),
        output: &draft.path,
        timeout: arguments.timeout.map_or(Duration::MAX, |it| Duration::from_secs(it.into())),
        progress: &|_| {},
        interrupt: &interrupt,
    };
    let cache = crate::cache_folder().map(|folder| folder.join("rewritten-python"));
    let (libraries, included) = (&arguments.library, &arguments.include);
    let scope = Scope { most_steps: arguments.steps, libraries, included, cache: cache.as_deref() };
    let traced = trace(&request, &scope)?;
    ensure!(traced.is_written, why_unwritten(traced.too_old.as_deref(), traced.status));
    let read = faultlens_trace::read(BufReader::new(File::open(&draft.path)?));
    let (trace, diagnostics) = read.map_err(|it| anyhow::anyhow!(it.message()))?;
    diagnostics.iter().for_each(complain);
    ensure!(!trace.steps.is_empty(), "the command made no step in the project's code, so there is no trace.");
    draft.finish()?;

    if trace.functions.iter().all(|function| function.is_test) {
        complain(
            "warning: Only test code was recorded. To record the code that it tests, run this in the project's top \
             folder, or name that code with `--include`.",
        );
    }
    let note =
        format!("note: {} has {}. {}", output.display(), count(trace.steps.len(), "step"), outlook(&trace, output));
    note.lines().for_each(complain);
    Ok(match traced.status {
        None => ExitCode::from(STOPPED),
        Some(status) => ExitCode::from(code_of(status)),
    })
}

fn why_unwritten(too_old: Option<&str>, status: Option<std::process::ExitStatus>) -> String {
    if let Some(version) = too_old {
        return format!("Python {version} cannot be recorded, so there is no trace. Use Python 3.9 or later.");
    }
    let lead = match status {
        Some(status) if !status.success() => {
            "It failed: if its own message above names a syntax error or a missing file, mend that. Otherwise run"
        }
        _ => "Run",
    };
    format!(
        "the command ran no Python file below this folder, so there is no trace. {lead} it in the project's top \
         folder, with Python 3.9 or later, without -I, -E or -S, and with no script that replaces PYTHONPATH. \
         `--include` records code that is elsewhere."
    )
}

/// As a shell gives it.
fn code_of(status: std::process::ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    status.code().and_then(|code| code.try_into().ok()).unwrap_or(1)
}

fn outlook(trace: &Trace, output: &Path) -> String {
    let Some(failure) = trace.failures.first() else {
        return "Nothing failed or was printed, so there is nothing to debug. Record a test that fails.".into();
    };
    let statement = trace.statement(failure.step);
    let others = match trace.failures.len() {
        1 => String::new(),
        n => format!(", the first of {n} failures"),
    };
    format!(
        "At {}:{}{others}: {}\nTo find the cause, run `faultlens debug {}`, or drop the file on the page.",
        trace.source(statement).path,
        statement.line,
        clip(&failure.message, 200),
        output.display()
    )
}
