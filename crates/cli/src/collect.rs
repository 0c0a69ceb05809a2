//! `faultlens collect`.

use std::ffi::OsString;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, bail};
use faultlens_collect::{COVERAGE_FILE, Collected, Interrupted, OUTCOMES_FILE, Request, collect};
use faultlens_core::wording::count;
use faultlens_engine::Bundle;
use faultlens_formats::Format;

use crate::disk::{self, Listed, head_of};
use crate::locate::Ranked;
use crate::terminal::{Spinner, complain};
use crate::{locate, serve};

/// The exit code of a program that Ctrl+C stopped.
pub const INTERRUPTED: u8 = 130;

const KNOWN_RUNNERS: &str = " `collect` knows pytest, Jest, Vitest and JUnit, and `go test` and `cargo test` if they \
    are the command itself. Check that the runner is installed, and that no script replaces PYTHONPATH. For other tools \
    see docs/recipes.md.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The command that runs your tests, such as: pytest, go test ./..., cargo test, npm test, mvn test
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Show the suspects in the browser too
    #[arg(long)]
    open: bool,
    /// Keep coverage.info and outcomes.csv in this folder, for `locate` or the page
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Stop a test that runs for longer, and count it as failing
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..1_000_000))]
    timeout: u32,
    #[command(flatten)]
    ranking: locate::Ranking,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let record = tempfile::Builder::new().prefix("faultlens-").tempdir().context("no temporary folder can be made")?;
    let options = arguments.ranking.options()?;
    if let Some(folder) = &arguments.keep {
        prepare_to_keep(folder)?;
    }

    // While the tests run, Ctrl+C has to stop them first. After that there is only the record to remove.
    let (interrupt, is_testing) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(true)));
    let shared = (interrupt.clone(), is_testing.clone(), record.path().to_owned());
    ctrlc::set_handler(move || {
        shared.0.store(true, Ordering::SeqCst);
        if !shared.1.load(Ordering::SeqCst) {
            _ = fs::remove_dir_all(&shared.2);
            std::process::exit(INTERRUPTED.into());
        }
    })?;
    let collected = {
        let spinner = Spinner::new();
        collect(&Request {
            command: &arguments.command,
            root: Path::new("."),
            output: record.path(),
            timeout: Duration::from_secs(arguments.timeout.into()),
            progress: &|progress| spinner.show(progress),
            interrupt: &interrupt,
        })
    };
    is_testing.store(false, Ordering::SeqCst);
    if interrupt.load(Ordering::SeqCst) {
        bail!(Interrupted);
    }
    let collected = collected?;

    if let Some(folder) = arguments.keep.filter(|_| collected.n_failed + collected.n_passed > 0) {
        for name in [COVERAGE_FILE, OUTCOMES_FILE] {
            let path = folder.join(name);
            fs::copy(record.path().join(name), &path)
                .with_context(|| format!("{} cannot be written", path.display()))?;
        }
        complain(format_args!("note: {COVERAGE_FILE} and {OUTCOMES_FILE} are in {}.", folder.display()));
    }
    review(&collected, options.report.is_some())?;
    let list = || case_files(record.path());
    let Ranked { files, marks, .. } = locate::rank(list()?, &options, &arguments.ranking)?;
    if arguments.open {
        // A bundle carries the flags, so the page shows the ranks that were printed.
        let mut bundle = Cursor::new(Vec::new());
        futures::executor::block_on(Bundle::to_show(&files, marks).write(&mut bundle, &Spinner::new()))??;
        serve::open_in_browser(&list, bundle.get_ref())?;
    }
    Ok(())
}

/// Only the files of an earlier `collect` are replaced, and a folder that will not do shows before the tests run.
fn prepare_to_keep(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("the folder {} cannot be made", folder.display()))?;
    let is_ours = head_of(&folder.join(OUTCOMES_FILE)).is_ok_and(|head| head.starts_with(b"test,outcome,message\n"));
    match [COVERAGE_FILE, OUTCOMES_FILE].map(|name| folder.join(name)).iter().find(|path| path.exists()) {
        Some(path) if !is_ours => bail!("{} would be replaced. Name another folder for `--keep`.", path.display()),
        _ => Ok(()),
    }
}

/// Says what went amiss, and refuses a run from which nothing can be ranked.
fn review(collected: &Collected, has_report: bool) -> anyhow::Result<()> {
    let Collected { n_passed, n_failed, n_files, .. } = *collected;
    if n_failed == 0 && collected.has_failed || n_failed + n_passed == 0 {
        collected.last_output.iter().for_each(|line| complain(format_args!("| {line}")));
    }
    collected.diagnostics.iter().for_each(complain);
    match (n_failed, n_passed) {
        (0, 0) => bail!(
            "{}no test was seen to run. Its last output is above.{}",
            if collected.has_failed { "the command failed, and " } else { "" },
            if collected.is_runner_known { "" } else { KNOWN_RUNNERS }
        ),
        (0, _) if has_report => {}
        (0, _) if collected.has_failed => {
            bail!("the command failed, but no test did: {} passed. Its last output is above.", count(n_passed, "test"))
        }
        (0, _) => bail!(
            "no test failed: {} passed. Write a test that shows the bug, or describe it with `--report FILE`.",
            count(n_passed, "test")
        ),
        _ if n_files == 0 => {
            complain("warning: The tests ran no code below this folder. Run this in the project's top folder.")
        }
        _ => {}
    }
    Ok(())
}

/// The project and the record, without what other runs have left in the project.
fn case_files(record: &Path) -> anyhow::Result<Vec<Listed>> {
    let is_of_a_run = |file: &Listed| {
        let name = file.name.file_name();
        let format = || head_of(&file.path).map(|head| Format::detect(name, &head));
        name.ends_with(".gz") || !matches!(format(), Ok(Ok(None | Some(Format::Truth))) | Err(_))
    };
    let mut files = disk::list(&[".".into()])?;
    files.retain(|file| faultlens_engine::is_worth_opening(&file.name.inner) && !is_of_a_run(file));
    // The record takes its place in the project, so that paths read the same in the terminal and on the page.
    let root = files.first().map_or_else(|| "project".to_owned(), |file| file.name.root.clone());
    for mut file in disk::list(&[record.to_owned()])?.into_iter().filter(|file| file.size > 0) {
        file.name.root = root.clone();
        files.retain(|other| other.name != file.name);
        files.push(file);
    }
    Ok(files)
}
