//! A folder that holds one model's files.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use faultlens_core::models::{Model, ModelFile, TOKENIZER, WEIGHTS};
use faultlens_embed::{Check, Encoder};

/// Where a model is.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) model: Model,
    pub(crate) path: PathBuf,
    /// A download was checked when it came.
    pub(crate) is_checked: bool,
}

pub(crate) fn verify(model: Model, file: ModelFile, path: &Path) -> Result<()> {
    let mut check = Check::new(model, file);
    let mut reader = BufReader::with_capacity(1 << 20, File::open(path)?);
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let n_bytes = bytes.len();
        check.update(bytes)?;
        reader.consume(n_bytes);
    }
    Ok(check.finish()?)
}

impl Folder {
    /// A folder of the user's. The size of its weights tells which model it holds.
    pub fn given(path: &Path) -> Result<Self> {
        let size = |name| path.join(name).metadata().with_context(|| format!("{} has no {name}", path.display()));
        let (n_bytes, _) = (size(WEIGHTS)?.len(), size(TOKENIZER)?);
        match Model::ALL.into_iter().find(|model| model.files()[1].n_bytes == n_bytes) {
            Some(model) => Ok(Self { model, path: path.to_owned(), is_checked: false }),
            None => bail!(
                "{} is not the whole file of {}. In a Git clone, `git lfs pull` fetches it.",
                path.join(WEIGHTS).display(),
                Model::ALL.map(Model::repository).join(" or "),
            ),
        }
    }

    /// The model that it holds.
    pub fn model(&self) -> Model {
        self.model
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails unless the files are the published ones.
    pub fn open(&self) -> Result<Encoder> {
        let open = || -> Result<_> {
            for file in self.model.files().into_iter().filter(|_| !self.is_checked) {
                verify(self.model, file, &self.path.join(file.name))?;
            }
            Ok(Encoder::new(
                self.model,
                &fs::read(self.path.join(TOKENIZER))?,
                Box::new(File::open(self.path.join(WEIGHTS))?),
            )?)
        };
        open().with_context(|| format!("the model in {} cannot be used", self.path.display()))
    }
}
