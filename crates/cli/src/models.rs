//! The pretrained models that a command runs, and `faultlens models`, which manages their downloads.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Mutex, Once, PoisonError};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use faultlens_core::models::Model;
use faultlens_core::wording::{megabytes, printable};
use faultlens_embed::{Encoder, Input, Job};
use faultlens_models::{Cache, Folder, hub};

use crate::terminal::{Bar, complain};

// Where a command's models come from. A doc comment would replace the command's own in `--help`.
#[derive(clap::Args, Default)]
#[group(id = "models")]
pub struct Arguments {
    /// A folder with a model's tokenizer.json and model.safetensors, in place of a download; once for each model
    #[arg(long, value_name = "FOLDER")]
    model_folder: Vec<PathBuf>,
    /// Download a model that is needed without asking; `faultlens models` lists their sizes
    #[arg(long)]
    download: bool,
}

fn cache() -> Result<Cache> {
    let folder = crate::cache_folder();
    Ok(Cache::at(folder.context("there is no home folder to keep models in. Name a folder in FAULTLENS_CACHE.")?))
}

/// Downloads a model if the user agrees, or has agreed.
fn download(cache: &Cache, model: Model, is_agreed: bool) -> Result<Folder> {
    let offer = format!("{} ({}) is a download of {}", model.name(), model.repository(), megabytes(model.n_bytes()));
    if !is_agreed {
        if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
            bail!("{offer}. Agree to it with --download, or name a copy with --model-folder.");
        }
        eprint!("{} [y/N] ", printable(format_args!("{offer} from {}. Download it?", hub())));
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        if !["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
            bail!("{} was not downloaded. The lexical method needs no model.", model.name());
        }
    }
    let bar = Bar::new();
    cache.download(&hub(), model, |progress| bar.show(progress))
}

/// The models of one run. Each is loaded once, and only if the cache lacks a vector.
pub struct Models {
    given: Vec<Folder>,
    may_download: bool,
    encoders: Mutex<HashMap<Model, Encoder>>,
    cache_warning: Once,
}

impl Models {
    pub fn new(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            given: arguments.model_folder.iter().map(|path| Folder::given(path)).collect::<Result<_>>()?,
            may_download: arguments.download,
            encoders: Mutex::default(),
            cache_warning: Once::new(),
        })
    }

    fn find(&self, model: Model) -> Option<Folder> {
        self.given.iter().find(|folder| folder.model() == model).cloned().or_else(|| cache().ok()?.find(model))
    }

    /// Whether a model needs no download.
    pub fn is_at_hand(&self, model: Model) -> bool {
        self.find(model).is_some()
    }

    /// A vector for each input. That of a picture which cannot be read is empty.
    ///
    /// It holds a lock while rayon works, so it is not to be called from one of rayon's threads.
    pub fn embed(&self, model: Model, inputs: &[Input<'_>]) -> Result<Vec<Vec<f32>>> {
        let mut encoders = self.encoders.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut job, cache) = (Job::new(model, inputs), cache()?);
        job.recall(|key| cache.recall(key));
        if !job.is_done() {
            let folder = self.find(model).map_or_else(|| download(&cache, model, self.may_download), Ok)?;
            let encoder = match encoders.entry(model) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(folder.open()?),
            };
            let bar = Bar::new();
            while !job.is_done() {
                bar.show(job.progress());
                if let Err(error) = job.step(encoder)?.iter().try_for_each(|(key, record)| cache.keep(*key, record)) {
                    let folder = cache.path().display();
                    let warn = || complain(format_args!("note: Vectors cannot be kept in {folder}: {error}."));
                    self.cache_warning.call_once(warn);
                }
            }
        }
        let (vectors, bad_pictures) = job.finish();
        bad_pictures.iter().for_each(|bad| complain(format_args!("warning: {bad}")));
        Ok(vectors)
    }
}

fn model_parser() -> impl TypedValueParser<Value = Model> {
    let named = |id: String| Model::ALL.into_iter().find(|model| model.id() == id).expect("clap has checked it");
    PossibleValuesParser::new(Model::ALL.map(Model::id)).map(named)
}

#[derive(clap::Args)]
pub struct Management {
    /// Download this model without asking, and keep it
    #[arg(long, value_name = "MODEL", value_parser = model_parser())]
    download: Vec<Model>,
    /// Delete this model's download
    #[arg(long, value_name = "MODEL", value_parser = model_parser())]
    remove: Vec<Model>,
    /// Delete the cached vectors of all texts and screenshots
    #[arg(long)]
    forget_vectors: bool,
}

/// Does what is asked, and lists each model with its size and its folder.
pub fn manage(arguments: &Management) -> Result<()> {
    let cache = cache()?;
    let stuck = || format!("something in {} cannot be deleted", cache.path().display());
    arguments.remove.iter().try_for_each(|&model| cache.remove(model)).with_context(stuck)?;
    if arguments.forget_vectors {
        cache.forget_vectors().with_context(stuck)?;
    }
    for &model in &arguments.download {
        download(&cache, model, true)?;
    }
    for model in Model::ALL {
        let place = cache.find(model).map_or("not downloaded".to_owned(), |it| printable(it.path().display()));
        writeln!(
            io::stdout(),
            "{}  {:38}  {:>6}  {place}",
            model.id(),
            model.repository(),
            megabytes(model.n_bytes())
        )?;
    }
    Ok(())
}
