//! The `faultlens` program. It finds files and prints results; the engine does the rest.
//!
//! Results go to standard output, and progress and diagnostics to standard error. The exit code is 0 with a result,
//! 1 when the input cannot give one, and 2 on bad usage.

mod aggregate;
mod bundle;
mod collect;
mod commits;
mod debug;
pub mod disk;
mod evaluate;
mod history;
mod locate;
mod models;
mod output;
mod report;
mod repositories;
mod screens;
mod serve;
mod site;
mod terminal;
mod trace;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// tree-sitter makes and frees millions of small blocks with the system's allocator, which slows down badly once
/// what is kept of each file lies between them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tells you which lines to look at, and why.
#[derive(Parser)]
#[command(name = "faultlens", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run your tests with per-test coverage, and rank the lines
    Collect(collect::Arguments),
    /// Rank the lines of a project by its coverage and a bug report
    Locate(locate::Arguments),
    /// Pack a case, with its settings and verdicts, into one file that every command and the page open
    Bundle(bundle::Arguments),
    /// Show the commits that changed a method, variable, block, field or class, across refactorings
    History(history::Arguments),
    /// Record every value of one run of Python, for `debug` or the page
    Trace(trace::Arguments),
    /// Find the root cause of a traced run, by a few questions about its values
    Debug(debug::Arguments),
    /// Rank the commits most likely to have introduced the bug
    Commits(commits::Arguments),
    /// Rank the screens of an app, or the components of one, by a description of a bug
    Screens(screens::Arguments),
    /// Measure methods on many cases with known faults
    Evaluate(evaluate::Arguments),
    /// Fuse any ranked lists into one
    Aggregate(Box<aggregate::Arguments>),
    /// List, download or remove the pretrained models that rank app screens
    Models(models::Management),
    /// Serve the workbench on this machine, with a case open
    Serve(serve::Arguments),
}

/// Runs the program.
pub fn main() -> ExitCode {
    if let Some(result) = faultlens_collect::act_as_stand_in() {
        return result.unwrap_or_else(fail);
    }
    let result = match Arguments::parse().command {
        Command::Collect(arguments) => collect::run(arguments),
        Command::Locate(arguments) => locate::run(arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::History(arguments) => history::run(&arguments),
        Command::Trace(arguments) => return trace::run(&arguments).unwrap_or_else(fail),
        Command::Debug(arguments) => debug::run(arguments),
        Command::Commits(arguments) => commits::run(&arguments),
        Command::Screens(arguments) => screens::run(&arguments),
        Command::Evaluate(arguments) => evaluate::run(arguments),
        Command::Aggregate(arguments) => aggregate::run(&arguments),
        Command::Models(arguments) => models::manage(&arguments),
        Command::Serve(arguments) => serve::run(arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all it wants, as in `faultlens locate . | head`.
        Err(error) if error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) if error.is::<faultlens_collect::Interrupted>() => ExitCode::from(collect::INTERRUPTED),
        Err(error) => fail(error),
    }
}

fn fail(error: anyhow::Error) -> ExitCode {
    terminal::complain(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<terminal::BadUsage>() { 2 } else { 1 })
}

/// Where downloads and other things that can be made again are kept, unless there is no home folder.
fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("FAULTLENS_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::cache_dir()?.join("faultlens")))
}
