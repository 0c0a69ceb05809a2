//! The files that commands write. None replaces a file of another kind.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, bail};
use faultlens_engine::{Files, SourceCache, Unpaced, import, is_archive};
use faultlens_protocol::{InputName, Role};
use faultlens_syntax::Language;
use tempfile::TempPath;

use crate::disk::{Listed, head_of};
use crate::terminal::BadUsage;

/// What a file is, or is about to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Trace,
    Bundle,
    Source,
    /// A ranking, a table, or anything else that can be made again.
    Other,
}

impl Kind {
    /// `None` if there is nothing to lose.
    fn at(path: &Path) -> Option<Self> {
        let head = path.is_file().then(|| head_of(path).ok()).flatten();
        if head.as_ref().is_some_and(Vec::is_empty) {
            return None;
        }
        Some(match path.extension() {
            _ if !path.exists() => return None,
            _ if faultlens_trace::is_trace(&head.unwrap_or_default()) => Self::Trace,
            Some(extension) if extension == "faultlens" => Self::Bundle,
            _ if path.is_file() && Language::of_path(&path.to_string_lossy()).is_some() => Self::Source,
            _ => Self::Other,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Trace => "a trace",
            Self::Bundle => "a bundle",
            Self::Source => "source code",
            Self::Other => "a result",
        }
    }
}

fn unwritable(path: &Path) -> String {
    format!("{} cannot be written", path.display())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn refusal(path: &Path, what: &str) -> BadUsage {
    BadUsage(format!("{} is {what}, and would be replaced. Name another file.", path.display()))
}

/// Refuses an output that is this very input, which is called `what`.
pub fn spare(output: &Path, input: &Path, what: &str) -> Result<(), BadUsage> {
    let real = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
    if real(output).is_some_and(|it| Some(it) == real(input)) { Err(refusal(output, what)) } else { Ok(()) }
}

/// An output that is among a command's inputs. Only reading it tells whether it is more than an earlier result.
pub struct Overlap<'a>(Option<(&'a Path, InputName)>);

impl<'a> Overlap<'a> {
    /// Refuses at once the file of `--report`, and an archive that is given.
    pub fn find(output: Option<&'a Path>, listed: &[Listed], report: Option<&Path>) -> anyhow::Result<Self> {
        let existing = output.filter(|path| path.is_file()).and_then(|path| Some((path, path.canonicalize().ok()?)));
        let Some((output, real)) = existing else { return Ok(Self(None)) };
        report.map_or(Ok(()), |report| spare(output, report, "the bug report"))?;
        let name = listed.iter().rfind(|file| file.path == real).map(|file| file.name.clone());
        if name.as_ref().is_some_and(|name| name.inner.is_empty()) && is_archive(&mut File::open(real)?)? {
            bail!(refusal(output, "the case"));
        }
        Ok(Self(name.map(|name| (output, name))))
    }

    pub fn check(&self, files: &Files) -> Result<(), BadUsage> {
        let Some((output, name)) = &self.0 else { return Ok(()) };
        let what = files.evidence_in(name).map(|role| match role {
            Role::Source => "part of the source",
            Role::Coverage => "coverage",
            Role::Outcomes => "a record of tests",
            Role::Report => "a bug report",
            Role::Truth => "the known fault",
            Role::Screens => "one of the screens",
        });
        what.map_or(Ok(()), |what| Err(refusal(output, what)))
    }
}

/// [`Overlap`] among many cases, where the file is read alone. Saved results look like settings, so those may go, and
/// so may a `report.md` that is in no case.
pub fn check_among_cases(output: &Path, listed: &[Listed]) -> anyhow::Result<()> {
    if Overlap::find(Some(output), listed, None)?.0.is_none() {
        return Ok(());
    }
    let path = output.canonicalize()?;
    let is_in_case = path.with_file_name("truth.csv").exists();
    let inner = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = InputName { root: "case".to_owned(), inner };
    let input = Listed { name: name.clone(), size: path.metadata()?.len(), path }.into();
    let files = futures::executor::block_on(import(vec![input], &SourceCache::default(), &Unpaced))?;
    match files.evidence_in(&name) {
        Some(Role::Source) => Ok(()),
        Some(Role::Report) if !is_in_case => Ok(()),
        _ => Ok(Overlap(Some((output, name))).check(&files)?),
    }
}

/// Finds out before the work that a file of this kind cannot go there, and leaves what is there alone.
pub fn check(path: &Path, kind: Kind) -> anyhow::Result<()> {
    if let Some(old) = Kind::at(path).filter(|old| *old != kind) {
        let what = if kind == Kind::Other { old.name().to_owned() } else { format!("not {}", kind.name()) };
        bail!(refusal(path, &what));
    }
    match path.metadata() {
        // A pipe would wait for its reader, and then end for it.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Ok(()),
        Ok(_) if kind == Kind::Other => File::options().append(true).open(path).map(drop),
        _ => tempfile::tempfile_in(folder_of(path)).map(drop),
    }
    .with_context(|| unwritable(path))
}

/// Where a result goes: to a file, or else to standard output.
pub fn open(path: Option<&Path>) -> anyhow::Result<impl Write + use<>> {
    Ok(BufWriter::<Box<dyn Write>>::new(match path {
        Some(path) => {
            check(path, Kind::Other)?;
            Box::new(File::create(path).with_context(|| unwritable(path))?)
        }
        None => Box::new(io::stdout().lock()),
    }))
}

/// Writes a whole result, to where [`open`] says.
pub fn write(path: Option<&Path>, text: &str) -> anyhow::Result<()> {
    let mut output = open(path)?;
    output.write_all(text.as_bytes())?;
    Ok(output.flush()?)
}

/// A free name beside an output. The old file, which may be the one that is being read, stays until the new one is whole.
pub struct Draft<'a> {
    pub path: TempPath,
    output: &'a Path,
}

impl<'a> Draft<'a> {
    pub fn beside(output: &'a Path, kind: Kind) -> anyhow::Result<Self> {
        check(output, kind)?;
        // No file is made yet, or a walk of the folder or a traced program would find it.
        let name = tempfile::Builder::new().prefix(".faultlens-").make_in(folder_of(output), |_| Ok(()));
        Ok(Self { path: name.with_context(|| unwritable(output))?.into_temp_path(), output })
    }

    /// The context of an error in writing it.
    pub fn unwritable(&self) -> String {
        unwritable(self.output)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.path.persist(self.output).with_context(|| unwritable(self.output))
    }
}
