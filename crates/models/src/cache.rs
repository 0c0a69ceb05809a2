//! Downloads under `models/`, and a file for each vector under `vectors/`. Any part may be deleted at any time.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use faultlens_core::Progress;
use faultlens_core::models::Model;
use faultlens_embed::Key;

use crate::{Folder, download};

/// A folder that several processes may share.
#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

fn remove(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl Cache {
    /// The folder is made when it is first written to.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    fn folder(&self, model: Model) -> Folder {
        Folder { model, path: self.0.join("models").join(model.id()).join(model.revision()), is_checked: true }
    }

    /// A model that has been downloaded whole.
    pub fn find(&self, model: Model) -> Option<Folder> {
        let folder = self.folder(model);
        let size = |name| folder.path.join(name).metadata().ok().map(|it| it.len());
        model.files().iter().all(|file| size(file.name) == Some(file.n_bytes)).then_some(folder)
    }

    /// Fetches what is missing of a model.
    pub fn download(&self, hub: &str, model: Model, mut report: impl FnMut(Progress)) -> Result<Folder> {
        let (folder, mut n_before) = (self.folder(model), 0);
        for file in model.files() {
            download(hub, model, file, &folder.path, |n_done| report(model.arrival("Downloading", n_before + n_done)))?;
            n_before += file.n_bytes;
        }
        Ok(folder)
    }

    /// Deletes a model's download.
    pub fn remove(&self, model: Model) -> io::Result<()> {
        remove(&self.0.join("models").join(model.id()))
    }

    fn vector_path(&self, key: Key) -> PathBuf {
        let name = key.to_string();
        self.0.join("vectors").join(&name[..2]).join(&name[2..])
    }

    /// The record of a vector.
    pub fn recall(&self, key: Key) -> Option<Vec<u8>> {
        fs::read(self.vector_path(key)).ok()
    }

    /// Keeps the record of a vector, for this user's eyes alone.
    pub fn keep(&self, key: Key, record: &[u8]) -> io::Result<()> {
        let path = self.vector_path(key);
        let folder = path.parent().expect("a vector lies in a folder");
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(record)?;
        file.persist(&path)?;
        Ok(())
    }

    /// Deletes every vector.
    pub fn forget_vectors(&self) -> io::Result<()> {
        remove(&self.0.join("vectors"))
    }
}
