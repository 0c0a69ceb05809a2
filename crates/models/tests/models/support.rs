use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use faultlens_core::models::Model;
use faultlens_models::{Cache, Folder, hub};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Text {
    pub text: String,
    pub ids: Vec<u32>,
    /// Its first values.
    pub vector: Vec<f32>,
}

#[derive(Deserialize)]
pub struct Picture {
    pub file: String,
    pub crop: Option<[u32; 4]>,
    /// Every 499th pixel, in hexadecimal.
    pub pixels: String,
    pub vector: Vec<f32>,
}

#[derive(Deserialize)]
pub struct Recorded {
    pub texts: Vec<Text>,
    pub pictures: Vec<Picture>,
}

/// What `reference/record.py` wrote.
#[derive(Deserialize)]
pub struct Figures {
    pub minilm: Recorded,
    pub siglip: Recorded,
    pub tiny: Recorded,
    pub tiny_shapes: BTreeMap<String, Vec<usize>>,
}

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(name)).unwrap()
}

pub fn figures() -> Figures {
    serde_json::from_slice(&fixture("figures.json")).unwrap()
}

/// The browser tests share it.
fn cache_path() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

pub fn real(model: Model) -> Folder {
    Cache::at(cache_path()).download(&hub(), model, |_| ()).unwrap()
}

pub fn tokenizer_file(model: Model) -> Vec<u8> {
    let (file, folder) = (model.files()[0], cache_path().join("models").join(model.id()).join(model.revision()));
    faultlens_models::download(&hub(), model, file, &folder, |_| ()).unwrap();
    fs::read(folder.join(file.name)).unwrap()
}

/// The largest difference, as far as the shorter goes.
pub fn distance(a: &[f32], b: &[f32]) -> f32 {
    assert!(!a.is_empty() && !b.is_empty() && a.iter().chain(b).all(|value| value.is_finite()));
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}
