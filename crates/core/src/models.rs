//! The pretrained models on offer, and the files that they are.

use serde::{Deserialize, Serialize};

use crate::Progress;
use crate::wording::megabytes;

/// Where models are published.
pub const HUB: &str = "https://huggingface.co";

/// A pretrained encoder, at one revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Model {
    /// Compares sentences.
    MiniLm,
    /// Compares a text with pictures.
    Siglip,
}

/// A file of a model, as it is published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelFile {
    /// Its name in the model's folder.
    pub name: &'static str,
    /// Its size.
    pub n_bytes: u64,
    /// Its hash, in hexadecimal.
    pub sha256: &'static str,
}

/// The name of a model's tokenizer.
pub const TOKENIZER: &str = "tokenizer.json";
/// The name of a model's weights.
pub const WEIGHTS: &str = "model.safetensors";

impl Model {
    /// The smallest first.
    pub const ALL: [Self; 2] = [Self::MiniLm, Self::Siglip];

    /// Its name on the command line and in caches.
    pub fn id(self) -> &'static str {
        match self {
            Self::MiniLm => "minilm",
            Self::Siglip => "siglip",
        }
    }

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::MiniLm => "MiniLM",
            Self::Siglip => "SigLIP",
        }
    }

    /// Its name on the hub.
    pub fn repository(self) -> &'static str {
        match self {
            Self::MiniLm => "sentence-transformers/all-MiniLM-L6-v2",
            Self::Siglip => "google/siglip-base-patch16-224",
        }
    }

    /// The commit of that repository that was checked against the reference implementation.
    pub fn revision(self) -> &'static str {
        match self {
            Self::MiniLm => "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
            Self::Siglip => "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
        }
    }

    /// The length of its vectors.
    pub fn n_dimensions(self) -> usize {
        match self {
            Self::MiniLm => 384,
            Self::Siglip => 768,
        }
    }

    /// The tokenizer, then the weights.
    pub fn files(self) -> [ModelFile; 2] {
        let file = |name, n_bytes, sha256| ModelFile { name, n_bytes, sha256 };
        match self {
            Self::MiniLm => [
                file(TOKENIZER, 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
                file(WEIGHTS, 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
            ],
            Self::Siglip => [
                file(TOKENIZER, 2_399_357, "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920"),
                file(WEIGHTS, 812_672_320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"),
            ],
        }
    }

    /// The size of its download.
    pub fn n_bytes(self) -> u64 {
        self.files().iter().map(|file| file.n_bytes).sum()
    }

    /// How far its files have come, as in "Downloading MiniLM".
    pub fn arrival(self, verb: &str, n_done: u64) -> Progress {
        let detail = format!("{} of {}", megabytes(n_done), megabytes(self.n_bytes()));
        let fraction = Some(n_done as f64 / self.n_bytes() as f64);
        Progress { fraction, ..Progress::open(&format!("{} {}", verb, self.name()), detail) }
    }

    /// The address of one of its files on [`HUB`] or a mirror.
    pub fn address(self, hub: &str, file: ModelFile) -> String {
        format!("{}/{}/resolve/{}/{}", hub.trim_end_matches('/'), self.repository(), self.revision(), file.name)
    }
}
