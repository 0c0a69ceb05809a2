//! Zip and tar archives. Entries are only ever read into memory, never written out, and links are not entries.

mod bundle;
mod history;
mod tar;
mod unpack;
mod zip;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use faultlens_core::wording::{megabytes, number};
use faultlens_core::{Diagnostic, limits, paths};
use faultlens_protocol::InputName;
use flate2::read::MultiGzDecoder;

pub(crate) use self::history::history_files;
pub(crate) use self::unpack::unpack;
use super::capped::Capped;
use super::importer::{GZIP_MAGIC, Importer, check_source, head_of};
use super::listing::{Listing, Wanted};
use super::{Bytes, Content, Gallery, Stop};

#[derive(Clone, Copy)]
pub(super) enum Archive {
    Zip { is_gzipped: bool },
    Tar { is_gzipped: bool },
    Bundle { is_gzipped: bool },
}

/// Whether these are the bytes of an archive that [`import`](super::import) opens. It leaves them at their start.
pub fn is_archive(bytes: &mut dyn Bytes) -> io::Result<bool> {
    Ok(Archive::of(bytes)?.is_some())
}

/// Whether they are a bundle's, which is one kind of archive. It leaves them at their start.
pub(crate) fn is_bundle(bytes: &mut dyn Bytes) -> io::Result<bool> {
    Ok(matches!(Archive::of(bytes)?, Some(Archive::Bundle { .. })))
}

fn damaged(error: impl Display) -> Diagnostic {
    Diagnostic::error(
        format!("The archive cannot be read: {error}."),
        "Make it again without a password, or use the folder.",
    )
}

fn oversized(limit: String) -> Diagnostic {
    let cause = format!("The archive holds more than the limit of {limit}.");
    Diagnostic::error(cause, "Leave out build output and data, or use the folder.")
}

pub(crate) fn check_bytes(n_bytes: u64) -> Result<(), Diagnostic> {
    if n_bytes > limits::INFLATED_BYTES { Err(oversized(megabytes(limits::INFLATED_BYTES))) } else { Ok(()) }
}

fn check_entries(n_entries: usize) -> Result<(), Diagnostic> {
    let limit = || format!("{} entries", number(limits::ARCHIVE_ENTRIES as u64));
    if n_entries > limits::ARCHIVE_ENTRIES { Err(oversized(limit())) } else { Ok(()) }
}

/// An entry's name in the case. It cannot lead outside, as it is only ever text.
fn name_of(archive: &str, path: &str) -> Result<InputName, Diagnostic> {
    if path.len() > limits::PATH_BYTES {
        return Err(damaged(format!("a path is longer than the limit of {} bytes", number(limits::PATH_BYTES as u64))));
    }
    Ok(InputName { root: archive.to_owned(), inner: paths::normalize(path) })
}

impl Archive {
    pub(super) fn of(bytes: &mut dyn Bytes) -> io::Result<Option<Self>> {
        const TAR_MAGIC_AT: usize = 257;
        let mut head = head_of(bytes, 512)?;
        bytes.rewind()?;
        let is_gzipped = head.starts_with(GZIP_MAGIC);
        if is_gzipped {
            head = head_of(&mut MultiGzDecoder::new(&mut *bytes), 512)?;
            bytes.rewind()?;
        }
        let is_tar =
            head.get(TAR_MAGIC_AT..).is_some_and(|it| it.starts_with(b"ustar\0") || it.starts_with(b"ustar  \0"));
        Ok(if is_tar {
            Some(Self::Tar { is_gzipped })
        } else if crate::bundle::is_head(&head) {
            Some(Self::Bundle { is_gzipped })
        } else {
            head.starts_with(b"PK\x03\x04").then_some(Self::Zip { is_gzipped })
        })
    }

    pub(super) async fn read(self, name: &str, bytes: Box<dyn Bytes>, importer: &mut Importer<'_>) -> Result<(), Stop> {
        match self {
            Self::Tar { is_gzipped } => tar::read(name, bytes, is_gzipped, importer).await,
            Self::Zip { is_gzipped: false } => zip::read(name, bytes, importer).await,
            Self::Zip { is_gzipped: true } => zip::read(name, gunzipped(bytes)?, importer).await,
            Self::Bundle { is_gzipped: false } => bundle::read(bytes, importer).await,
            Self::Bundle { is_gzipped: true } => bundle::read(gunzipped(bytes)?, importer).await,
        }
    }
}

/// A zip is read from its end, which a gzipped stream cannot be.
fn gunzipped(bytes: Box<dyn Bytes>) -> Result<Box<dyn Bytes>, Diagnostic> {
    let mut inflated = Vec::new();
    Capped::new(MultiGzDecoder::new(bytes), limits::DATA_FILE_BYTES).read_to_end(&mut inflated).map_err(damaged)?;
    Ok(Box::new(Cursor::new(inflated)))
}

/// The entries to read, unless they are too much.
fn admit(mut listing: Listing, archive: &str, importer: &mut Importer<'_>) -> Result<Vec<Wanted>, Diagnostic> {
    unwrap_sole_folder(&mut listing);
    let mut wanted = listing.choose(&mut importer.files);
    importer.gallery = Gallery::new(&mut wanted);
    importer.n_inflated = wanted.iter().fold(0, |total: u64, file| total.saturating_add(file.size));
    check_bytes(importer.n_inflated)?;
    check_source(&wanted)?;
    if wanted.is_empty() {
        importer.files.insert(InputName { root: archive.to_owned(), inner: String::new() }, Content::Unknown, vec![]);
    }
    Ok(wanted)
}

/// An archive that holds just one folder stands for that folder.
fn unwrap_sole_folder(listing: &mut Listing) {
    // macOS adds a folder of its own to a zip, and a `._` twin beside the top folder of a tar.
    let is_own = |path: &&str| !path.starts_with("__MACOSX/") && !path.starts_with("._") && *path != ".DS_Store";
    let paths = listing.names().map(|name| &*name.inner).filter(is_own);
    let tops: BTreeSet<_> = paths.map(|path| path.split_once('/').map(|it| it.0.to_owned())).collect();
    if let [Some(sole)] = &Vec::from_iter(tops)[..] {
        listing.descend_into(sole);
    }
}
