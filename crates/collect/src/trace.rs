//! Records one run of a Python program. The environment makes Python load the recorder under `helpers/python`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::Request;
use crate::hooked::embed;
use crate::job::{Job, PATH_SEPARATOR};

const POLL: Duration = Duration::from_millis(10);
/// The time that a program gets to tidy up, once it is told to stop.
const GRACE: Duration = Duration::from_secs(5);
/// How long a rewritten file is kept.
const CACHE_AGE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// What is recorded.
pub struct Scope<'a> {
    /// The run is stopped after so many steps.
    pub most_steps: u32,
    /// Files and folders that are taken for libraries.
    pub libraries: &'a [PathBuf],
    /// Files and folders that are recorded, though they are installed or lie outside the project.
    pub included: &'a [PathBuf],
    /// A folder of the user's own, in which rewritten files are kept between runs.
    pub cache: Option<&'a Path>,
}

/// How a recorded run ended.
pub struct Traced {
    /// Whether any of the project's code ran. If none did, nothing is written.
    pub is_written: bool,
    /// The version of a Python that ran, and is too old to be recorded.
    pub too_old: Option<String>,
    /// `None` if it was stopped.
    pub status: Option<ExitStatus>,
}

/// Runs the command with our own input and output, and writes its trace to the file [`Request::output`].
pub fn trace(request: &Request<'_>, scope: &Scope<'_>) -> anyhow::Result<Traced> {
    let job = Job::new(request)?;
    job.folder("faultlens_recorder")?;
    let files = embed!(
        "python",
        "sitecustomize.py",
        "faultlens_recorder/__init__.py",
        "faultlens_recorder/cache.py",
        "faultlens_recorder/depth.py",
        "faultlens_recorder/expressions.py",
        "faultlens_recorder/hooks.py",
        "faultlens_recorder/journal.py",
        "faultlens_recorder/library.py",
        "faultlens_recorder/loading.py",
        "faultlens_recorder/runners.py",
        "faultlens_recorder/scopes.py",
        "faultlens_recorder/statements.py",
        "faultlens_recorder/tables.py",
        "faultlens_recorder/values.py"
    );
    job.write_all(&files)?;
    // Without a cache the run is only slower.
    let cache = scope.cache.and_then(|folder| prepare_cache(folder, &files).ok()).unwrap_or_default();
    job.write("settings", settings(&job.root, &cache, scope)?.as_encoded_bytes())?;

    // Ours comes first, since it is the one that goes on to load any other `sitecustomize`.
    let mut path = job.path("").components().collect::<PathBuf>().into_os_string();
    if let Some(own) = std::env::var_os("PYTHONPATH") {
        path.extend([PATH_SEPARATOR.into(), own]);
    }
    let mut command = job.command(request.command)?;
    command.env("PYTHONPATH", path).env_remove("PYTEST_CURRENT_TEST");
    let child = command.spawn().with_context(|| format!("{} cannot be run", command.get_program().display()))?;
    let (status, cause) = wait(&job, child)?;

    let too_old = fs::read_to_string(job.path("too-old")).ok();
    let Ok(journal) = File::open(job.path("journal")) else { return Ok(Traced { is_written: false, too_old, status }) };
    pack(journal, cause, request.output).with_context(|| format!("{} cannot be written", request.output.display()))?;
    Ok(Traced { is_written: true, too_old, status })
}

/// Makes the folder for what this very recorder rewrites, and clears out what is old.
fn prepare_cache(folder: &Path, recorder: &impl Hash) -> std::io::Result<PathBuf> {
    let version = BuildHasherDefault::<DefaultHasher>::new().hash_one(recorder);
    let own = std::path::absolute(folder)?.join(format!("{version:016x}"));
    let ours = |folder: &Path| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(|it| it.file_name().as_encoded_bytes().iter().all(u8::is_ascii_hexdigit))
    };
    for version in ours(folder) {
        for entry in ours(&version.path()) {
            let written = entry.metadata().and_then(|it| it.modified());
            if written.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > CACHE_AGE)) {
                _ = fs::remove_file(entry.path());
            }
        }
        // This leaves one that holds anything.
        _ = fs::remove_dir(version.path());
    }
    let mut builder = fs::DirBuilder::new();
    // It holds copies of the source, and code that will run.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&own)?;
    Ok(own)
}

fn settings(root: &Path, cache: &Path, scope: &Scope<'_>) -> anyhow::Result<OsString> {
    let mut settings = OsString::from(format!("{}\0", scope.most_steps));
    settings.extend([cache.as_os_str(), "\0".as_ref(), root.as_os_str()]);
    for (sign, paths) in [("\0-", scope.libraries), ("\0+", scope.included)] {
        for path in paths {
            let found = dunce::canonicalize(path).with_context(|| format!("{} cannot be found", path.display()))?;
            settings.extend([sign.into(), found.into_os_string()]);
        }
    }
    Ok(settings)
}

/// Gives the program's own exit status, and why it did not end as usual if the recorder may not know.
fn wait(job: &Job<'_>, mut child: Child) -> anyhow::Result<(Option<ExitStatus>, Option<String>)> {
    let (start, mut stopping) = (Instant::now(), None);
    let mut cause = None;
    let is_at_limit = || job.path("journal.stopped").exists();
    loop {
        if let Some(status) = child.try_wait()? {
            let is_stopped = stopping.is_some() || is_at_limit();
            if status.code().is_none() && !is_stopped {
                cause = Some(format!("The program was ended by {status}."));
            }
            return Ok(((!is_stopped).then_some(status), cause));
        }
        match stopping {
            Some(since) if Instant::elapsed(&since) > GRACE => child.kill()?,
            Some(_) => {}
            None if is_at_limit() => stopping = Some(Instant::now()),
            // The terminal sends Ctrl+C to the program too.
            None if job.request.interrupt.load(Ordering::Relaxed) => {
                (stopping, cause) = (Some(Instant::now()), Some("The run was interrupted.".into()));
            }
            None if start.elapsed() > job.request.timeout => {
                #[cfg(unix)]
                rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)?;
                let message = format!("The run was stopped after {} s.", job.request.timeout.as_secs());
                (stopping, cause) = (Some(Instant::now()), Some(message));
            }
            None => {}
        }
        thread::sleep(POLL);
    }
}

/// Compresses the journal without the zeros that pad it, and ends it.
fn pack(journal: File, cause: Option<String>, output: &Path) -> std::io::Result<()> {
    let mut packed = GzEncoder::new(File::create(output)?, Compression::new(4));
    let mut journal = BufReader::with_capacity(1 << 20, journal);
    let (mut part, mut has_stop) = (Vec::new(), false);
    while journal.read_until(0, &mut part)? > 0 {
        // A kill may have left half a line.
        let whole = &part[..part.iter().rposition(|&it| it == b'\n').map_or(0, |last| last + 1)];
        has_stop |=
            cause.is_some() && whole.split(|&it| it == b'\n').any(|it| it.starts_with(br#"X {"kind":"stopped""#));
        packed.write_all(whole)?;
        part.clear();
        let n_zeros = journal.fill_buf()?.iter().take_while(|&&it| it == 0).count();
        journal.consume(n_zeros);
    }
    if let Some(message) = cause.filter(|_| !has_stop) {
        writeln!(packed, "X {}", serde_json::json!({"kind": "stopped", "message": message}))?;
    }
    packed.write_all(b"E\n")?;
    packed.finish().map(drop)
}
