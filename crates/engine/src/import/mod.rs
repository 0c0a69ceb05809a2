//! Reads what the user gave. Each file is judged alone here; `case` joins them.

mod archive;
mod capped;
mod data;
mod files;
mod input;
mod sources;

use std::collections::BTreeSet;
use std::io::{self, Read, Seek};

use faultlens_core::wording::{count, megabytes, number};
use faultlens_core::{Diagnostic, Progress, limits, paths};
use faultlens_formats::read_text;
use faultlens_project::{Kind, is_written_by_hand};
use faultlens_protocol::{InputName, Role};
use faultlens_syntax::Language;
use futures::{StreamExt, stream};

use self::archive::Archive;
use self::capped::Capped;
pub use self::files::Files;
pub(crate) use self::files::{Content, files_of};
pub use self::input::{Bytes, Input};
use self::sources::Batch;
pub(crate) use self::sources::Parsed;
pub use self::sources::SourceCache;
use crate::{Cancelled, Pace};

/// How many inputs are opened ahead of their turn.
const N_OPENED_AHEAD: usize = 64;

/// Whether a file at this path inside a folder could matter. A project has thousands that cannot.
pub fn is_worth_opening(inner_path: &str) -> bool {
    let folder = paths::parent(inner_path);
    // setuptools leaves a copy of the package in build/lib.
    let is_copy = ["/build/lib/", "/build/lib."].iter().any(|copy| format!("/{folder}/").contains(copy));
    Kind::of(inner_path) != Kind::Opaque && !is_copy && !folder.split('/').any(paths::is_foreign_folder)
}

/// Reads a drop. A zip archive is opened if it was given by itself, and not if it lies in a folder.
pub async fn import(mut inputs: Vec<Input>, cache: &SourceCache, pace: &dyn Pace) -> Result<Files, Cancelled> {
    let mut importer = Importer { files: Files::default(), batch: Batch::default(), cache, pace };
    let folders = inputs.iter().filter(|input| !input.name.inner.is_empty()).map(|input| &input.name.root);
    for root in folders.collect::<BTreeSet<_>>() {
        // A folder in which nothing is worth opening is still something that the user gave.
        importer.files.insert(InputName { root: root.clone(), inner: String::new() }, Content::Unknown, vec![]);
    }
    inputs.retain(|input| is_worth_opening(&input.name.inner));
    if importer.admit(inputs.iter().map(|input| (&input.name, input.size))) {
        let total = inputs.len();
        let opening = inputs.into_iter().map(|input| async { (input.name, input.open.await) });
        let mut opened = stream::iter(opening).buffered(N_OPENED_AHEAD).enumerate();
        while let Some((idx, (name, bytes))) = opened.next().await {
            pace.tick(Progress::counted("Reading files", idx, total)).await?;
            match bytes.and_then(|mut bytes| Ok((name.inner.is_empty() && is_zip(&mut bytes)?, bytes))) {
                Ok((true, bytes)) => importer.read_archive(name, bytes).await?,
                Ok((false, mut bytes)) => importer.read(name, &mut bytes).await?,
                Err(error) => importer.files.refuse(name, None, error.into()),
            }
        }
    }
    importer.batch.parse_into(&mut importer.files, cache);
    importer.files.settle_paths();
    Ok(importer.files)
}

fn is_zip(bytes: &mut Box<dyn Bytes>) -> io::Result<bool> {
    let mut magic = Vec::new();
    bytes.take(4).read_to_end(&mut magic)?;
    bytes.rewind()?;
    Ok(magic == b"PK\x03\x04")
}

struct Importer<'a> {
    files: Files,
    batch: Batch,
    cache: &'a SourceCache,
    pace: &'a dyn Pace,
}

impl Importer<'_> {
    /// Refuses too much source before any of it is read.
    fn admit<'n>(&mut self, listing: impl Iterator<Item = (&'n InputName, u64)>) -> bool {
        let is_read =
            |it: &(&InputName, u64)| Language::of_path(it.0.file_name()).is_some() && it.1 <= limits::SOURCE_FILE_BYTES;
        let sources: Vec<_> = listing.filter(is_read).collect();
        let n_bytes: u64 = sources.iter().map(|source| source.1).sum();
        if sources.len() <= limits::SOURCE_FILES && n_bytes <= limits::SOURCE_BYTES {
            return true;
        }
        let cause = format!(
            "There are {} with {}, and the limit is {} files and {}.",
            count(sources.len(), "source file"),
            megabytes(n_bytes),
            number(limits::SOURCE_FILES as u64),
            megabytes(limits::SOURCE_BYTES),
        );
        let name = InputName { root: sources[0].0.root.clone(), inner: String::new() };
        self.files.refuse(name, Some(Role::Source), Diagnostic::error(cause, "Use the folder of one module."));
        false
    }

    async fn read_archive(&mut self, name: InputName, bytes: Box<dyn Bytes>) -> Result<(), Cancelled> {
        let Archive { mut zip, entries } = match Archive::open(&name.root, bytes) {
            Ok(archive) => archive,
            Err(error) => {
                self.files.refuse(name, None, error);
                return Ok(());
            }
        };
        if entries.is_empty() {
            self.files.insert(name, Content::Unknown, vec![]);
        } else if self.admit(entries.iter().map(|(_, name, size)| (name, *size))) {
            let total = entries.len();
            for (n_done, (idx, name, size)) in entries.into_iter().enumerate() {
                self.pace.tick(Progress::counted("Reading the archive", n_done, total)).await?;
                match zip.by_index(idx) {
                    Ok(entry) => self.read(name, &mut Capped::new(entry, size)).await?,
                    Err(error) => self.files.refuse(name, None, archive::damaged(error)),
                }
            }
        }
        Ok(())
    }

    async fn read(&mut self, name: InputName, reader: &mut dyn Read) -> Result<(), Cancelled> {
        let Some(language) = Language::of_path(name.file_name()) else {
            return self.read_other(name, reader).await;
        };
        match read_text(Capped::new(reader, limits::SOURCE_FILE_BYTES)) {
            Ok(text) => self.parse(name, language, text),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                let note = Diagnostic::note(format!("Skipped, as {error}."), "Split it if the fault may be there.");
                self.files.refuse(name, Some(Role::Source), note);
            }
            Err(error) => self.files.refuse(name, Some(Role::Source), error.into()),
        }
        Ok(())
    }

    /// A file that is in no known format, and that its name does not rule out, is code without a grammar.
    async fn read_other(&mut self, name: InputName, reader: &mut dyn Read) -> Result<(), Cancelled> {
        let kind = Kind::of(name.relative());
        let limit = match kind {
            Kind::Code | Kind::Bare => limits::TEXT_FILE_BYTES,
            Kind::Structured if !name.inner.is_empty() => limits::SETTINGS_FILE_BYTES,
            _ => return data::read(name, reader, &mut self.files, self.pace).await,
        };
        let mut head = Vec::new();
        if let Err(error) = reader.take(limit + 1).read_to_end(&mut head) {
            self.files.refuse(name, None, error.into());
            return Ok(());
        }
        data::read(name.clone(), &mut head.as_slice().chain(reader), &mut self.files, self.pace).await?;
        if head.len() as u64 <= limit && self.files.is_unknown(&name) {
            let is_code = |text: &String| is_written_by_hand(text) && (kind != Kind::Bare || text.starts_with("#!"));
            if let Some(text) = read_text(&head[..]).ok().filter(is_code) {
                self.parse(name, Language::text(), text);
            }
        }
        Ok(())
    }

    fn parse(&mut self, name: InputName, language: &'static Language, text: String) {
        self.batch.push(name, language, text);
        if self.batch.is_full() {
            self.batch.parse_into(&mut self.files, self.cache);
        }
    }
}
