//! This program under other names, which Go and Cargo call in place of a test binary, `rustc` or `rustdoc`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::job::{Job, PATH_SEPARATOR, extended};

/// Notes how a test binary would be run, and does not run it.
pub(super) const NOTE: &str = "faultlens-note";
/// Runs `rustc` so that it adds counters.
pub(super) const RUSTC: &str = "faultlens-rustc";
/// Does nothing.
pub(super) const NOTHING: &str = "faultlens-nothing";

const FOLDER_VARIABLE: &str = "FAULTLENS_NOTES";

/// A test binary, and how its build tool runs it.
#[derive(Serialize, Deserialize)]
pub(super) struct Binary {
    pub(super) path: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) folder: PathBuf,
    variables: Vec<(OsString, OsString)>,
}

impl Binary {
    /// The binary in its folder and environment, without arguments.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.folder).env_clear().envs(self.variables.clone());
        command
    }
}

/// Lets a build tool find the stand-ins by name. Cargo would build afresh for each new path.
pub(super) fn provide(job: &Job<'_>, command: &mut Command) -> anyhow::Result<()> {
    let (folder, program) = (job.folder("bin")?, env::current_exe()?);
    for name in [NOTE, RUSTC, NOTHING] {
        link(&program, &folder.join(name).with_extension(env::consts::EXE_EXTENSION))?;
    }
    let notes = job.folder("notes")?;
    // The notes hold the environment, which may hold secrets.
    #[cfg(unix)]
    fs::set_permissions(&notes, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    command.env("PATH", extended("PATH", PATH_SEPARATOR, folder)).env(FOLDER_VARIABLE, notes);
    Ok(())
}

fn link(program: &Path, name: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(program, name);
    #[cfg(not(unix))]
    fs::copy(program, name).map(drop)
}

/// The binaries that were noted, in a fixed order.
pub(super) fn noted(job: &Job<'_>) -> anyhow::Result<Vec<Binary>> {
    let mut binaries = Vec::new();
    for entry in fs::read_dir(job.path("notes"))? {
        binaries.push(serde_json::from_slice::<Binary>(&fs::read(entry?.path().join("note.json"))?)?);
    }
    binaries.sort_by(|a, b| (&a.folder, &a.path).cmp(&(&b.folder, &b.path)));
    Ok(binaries)
}

/// If this process was started as a stand-in, does that job. The program must call this before anything else.
pub fn act_as_stand_in() -> Option<anyhow::Result<ExitCode>> {
    let mut words = env::args_os();
    match Path::new(&words.next()?).file_stem()?.to_str()? {
        NOTE => Some(note(words).map(|()| ExitCode::SUCCESS)),
        RUSTC => Some(compile(words)),
        NOTHING => Some(Ok(ExitCode::SUCCESS)),
        _ => None,
    }
}

fn note(mut words: impl Iterator<Item = OsString>) -> anyhow::Result<()> {
    let notes = env::var_os(FOLDER_VARIABLE).context("only `faultlens collect` runs this")?;
    let folder = tempfile::tempdir_in(notes)?.keep();
    let mut path = std::path::absolute(words.next().context("no test binary is named")?)?;
    // Go deletes its binaries when it is done. Cargo's stay, and tests find their neighbours by their own path.
    if env::var_os("CARGO_MANIFEST_DIR").is_none() {
        let copy = folder.join(path.file_name().unwrap_or_default());
        fs::hard_link(&path, &copy).or_else(|_| fs::copy(&path, &copy).map(drop))?;
        path = copy;
    }
    let is_ours = |name: &OsString, value: &OsString| name == FOLDER_VARIABLE || value == RUSTC || value == NOTHING;
    let binary = Binary {
        path,
        arguments: words.map(|word| word.to_string_lossy().into_owned()).collect(),
        folder: dunce::canonicalize(".")?,
        variables: env::vars_os().filter(|(name, value)| !is_ours(name, value)).collect(),
    };
    Ok(serde_json::to_writer(io::BufWriter::new(File::create(folder.join("note.json"))?), &binary)?)
}

/// Cargo calls this for the workspace's own crates alone, so dependencies run at full speed.
fn compile(mut words: impl Iterator<Item = OsString>) -> anyhow::Result<ExitCode> {
    let mut rustc = Command::new(words.next().context("no compiler is named")?);
    rustc.args(words).arg("-Cinstrument-coverage");
    if super::cargo::HAS_LIVE_COUNTERS {
        rustc.arg("-Cllvm-args=-runtime-counter-relocation");
    }
    Ok(if rustc.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
