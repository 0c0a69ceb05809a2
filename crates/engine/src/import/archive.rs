//! The table of contents of a zip archive. Entries are only ever read into memory, never written out.

use faultlens_core::wording::megabytes;
use faultlens_core::{Diagnostic, limits, paths};
use faultlens_protocol::InputName;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Bytes, is_worth_opening};

pub(super) struct Archive {
    pub(super) zip: ZipArchive<Box<dyn Bytes>>,
    /// The index, name and size of each entry to read.
    pub(super) entries: Vec<(usize, InputName, u64)>,
}

pub(super) fn damaged(error: ZipError) -> Diagnostic {
    Diagnostic::error(
        format!("The archive cannot be read: {error}."),
        "Make it again without a password, or use the folder.",
    )
}

impl Archive {
    /// An archive that holds just one folder stands for that folder.
    pub(super) fn open(name: &str, bytes: Box<dyn Bytes>) -> Result<Self, Diagnostic> {
        let mut zip = ZipArchive::new(bytes).map_err(damaged)?;
        let mut entries = Vec::new();
        for idx in 0..zip.len() {
            let entry = zip.by_index_raw(idx).map_err(damaged)?;
            let path = paths::normalize(&entry.name().map_err(damaged)?);
            if entry.is_file() && is_worth_opening(&path) {
                entries.push((idx, path, entry.size()));
            }
        }
        if entries.iter().fold(0, |total: u64, entry| total.saturating_add(entry.2)) > limits::INFLATED_BYTES {
            let cause = format!("The archive holds more than the limit of {}.", megabytes(limits::INFLATED_BYTES));
            return Err(Diagnostic::error(cause, "Leave out build output and data, or use the folder."));
        }
        let folder_of = |entry: &(usize, String, u64)| entry.1.split_once('/').map(|it| it.0.to_owned());
        let sole_folder =
            entries.first().and_then(folder_of).filter(|it| entries.iter().all(|e| folder_of(e).as_ref() == Some(it)));
        let name_of = |path: String| match sole_folder {
            Some(_) => InputName::from_path(&path),
            None => InputName { root: name.to_owned(), inner: path },
        };
        Ok(Self { zip, entries: entries.into_iter().map(|(idx, path, size)| (idx, name_of(path), size)).collect() })
    }
}
