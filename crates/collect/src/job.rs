//! One request while it is carried out.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, anyhow, ensure};
use faultlens_core::Progress;
use faultlens_core::wording::clip;
use tempfile::TempDir;

use crate::process::{Ending, Process};
use crate::{Interrupted, Request};

pub(crate) struct Job<'a> {
    pub(crate) request: &'a Request<'a>,
    /// Without links, as tools report it.
    pub(crate) root: PathBuf,
    scratch: TempDir,
}

impl<'a> Job<'a> {
    pub(crate) fn new(request: &'a Request<'a>) -> anyhow::Result<Self> {
        let root = dunce::canonicalize(request.root).context("the project's folder cannot be opened")?;
        let scratch = dunce::canonicalize(env::temp_dir())
            .and_then(|folder| tempfile::Builder::new().prefix("faultlens-").tempdir_in(folder))
            .context("no temporary folder can be made")?;
        Ok(Self { request, root, scratch })
    }

    /// A path in the scratch folder.
    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Makes a folder in the scratch folder.
    pub(crate) fn folder(&self, name: &str) -> anyhow::Result<PathBuf> {
        let path = self.path(name);
        fs::create_dir_all(&path).with_context(|| format!("{} cannot be made", path.display()))?;
        Ok(path)
    }

    /// Writes a file in the scratch folder.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> anyhow::Result<PathBuf> {
        let path = self.path(name);
        fs::write(&path, content).with_context(|| format!("{} cannot be written", path.display()))?;
        Ok(path)
    }

    /// Writes files in the scratch folder, by their names there.
    pub(crate) fn write_all(&self, files: &[(&str, &str)]) -> anyhow::Result<()> {
        files.iter().try_for_each(|(name, text)| self.write(name, text).map(drop))
    }

    /// A program with its arguments, to be run in the project.
    pub(crate) fn command(&self, words: &[impl AsRef<OsStr>]) -> anyhow::Result<Command> {
        let (program, arguments) = words.split_first().context("there is no command to run")?;
        let name = program.as_ref().to_string_lossy();
        let found = which::which_in(program, env::var_os("PATH"), &self.root).map_err(|_| {
            if name.contains(' ') {
                anyhow!("there is no program `{name}`. Give the command's words one by one, without quotes.")
            } else {
                anyhow!("`{name}` is not installed, or cannot be run from here. Install it, or give its path.")
            }
        })?;
        let mut command = Command::new(found);
        command.args(arguments).current_dir(&self.root);
        Ok(command)
    }

    /// Runs a command until it ends, or until `should_stop` says so.
    pub(crate) fn watch(
        &self,
        command: Command,
        mut should_stop: impl FnMut(&Process) -> anyhow::Result<bool>,
    ) -> anyhow::Result<Ending> {
        let mut process = Process::start(command)?;
        loop {
            ensure!(!self.request.interrupt.load(Ordering::Relaxed), Interrupted);
            if let Some(ending) = process.wait_briefly()? {
                return Ok(ending);
            }
            if should_stop(&process)? {
                return Ok(process.stop());
            }
        }
    }

    /// Runs a command to its end, showing its last line.
    pub(crate) fn run(&self, stage: &str, command: Command) -> anyhow::Result<Ending> {
        self.watch(command, |process| {
            self.show(stage, &process.last_line());
            Ok(false)
        })
    }

    /// What a quick command prints.
    pub(crate) fn ask(&self, words: &[impl AsRef<OsStr>]) -> anyhow::Result<String> {
        let output = self.command(words)?.output()?;
        ensure!(!self.request.interrupt.load(Ordering::Relaxed), Interrupted);
        let words: Vec<_> = words.iter().map(|word| word.as_ref().to_string_lossy()).collect();
        let complaint = String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
        ensure!(output.status.success(), "`{}` failed: {complaint}", words.join(" "));
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    pub(crate) fn show(&self, stage: &str, detail: &str) {
        (self.request.progress)(Progress::open(stage, clip(detail, 90)));
    }

    /// `running` is a test's name, and when it started.
    pub(crate) fn show_test(
        &self,
        n_done: usize,
        n_all: Option<usize>,
        n_failed: usize,
        running: Option<(&str, Instant)>,
    ) {
        let of_all = n_all.map(|n| format!(" of {n}")).unwrap_or_default();
        let running = running.map(|(name, started)| match started.elapsed().as_secs() {
            0..3 => name.to_owned(),
            seconds => format!("for {seconds} s: {name}"),
        });
        self.show("Testing", &format!("{n_done}{of_all} done, {n_failed} failing  {}", running.unwrap_or_default()));
    }

    /// The start of the message of a test that ran out of time.
    pub(crate) fn timeout_message(&self) -> String {
        format!("The test was stopped after {} s.", self.request.timeout.as_secs())
    }
}

/// The error for a tool that is not there.
pub(crate) fn missing(tool: &str, command: &str) -> anyhow::Error {
    anyhow!("{tool} is needed to record coverage, and is not installed. Run: {command}")
}

/// A variable that is a list, with one more item after the user's own.
pub(crate) fn extended(variable: &str, separator: &str, item: impl AsRef<OsStr>) -> OsString {
    let mut value = env::var_os(variable).unwrap_or_default();
    if !value.is_empty() {
        value.push(separator);
    }
    value.push(item);
    value
}

/// What stands between the folders of a search path.
pub(crate) const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
