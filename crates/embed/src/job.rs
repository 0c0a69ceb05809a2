//! Many inputs, of which a cache has some. The caller keeps the cache, and may do so asynchronously.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;

use faultlens_core::Progress;
use faultlens_core::models::Model;
use sha2::{Digest, Sha256};

use crate::{BadPicture, Encoder, Error, Input};

/// Part of every key. Raise it when an input gets another vector or a record another form, and older ones go unused.
const VERSION: u8 = 1;
/// What a thread does in a step, in tokens of MiniLM. A token of SigLIP takes eight times as long.
const STEP_COST: usize = 1500;

/// The name of a vector: a hash of the model's weights and of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key([u8; 32]);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

fn keys(model: Model, inputs: &[Input<'_>]) -> Vec<Key> {
    // A screenshot is hashed once for all of its crops.
    let mut images = HashMap::new();
    let key = |input: &Input<'_>| {
        let hash = Sha256::new().chain_update([VERSION]).chain_update(model.files()[1].sha256);
        let hash = match *input {
            Input::Text(text) => hash.chain_update("text").chain_update(text),
            Input::Picture { bytes, crop } => {
                let image = images.entry((bytes.as_ptr(), bytes.len())).or_insert_with(|| Sha256::digest(bytes));
                let edges: Vec<u8> = crop.into_iter().flatten().flat_map(u32::to_le_bytes).collect();
                hash.chain_update("picture").chain_update(image).chain_update(edges)
            }
        };
        Key(hash.finalize().into())
    };
    inputs.iter().map(key).collect()
}

/// The work that is left to give each input a vector. Equal inputs are worked out once.
pub struct Job<'a> {
    model: Model,
    keys: Vec<Key>,
    vectors: HashMap<Key, Vec<f32>>,
    open: VecDeque<(Key, Input<'a>)>,
    n_worked: usize,
    bad_pictures: Vec<BadPicture>,
}

impl<'a> Job<'a> {
    /// Starts with no vector known.
    pub fn new(model: Model, inputs: &[Input<'a>]) -> Self {
        let keys = keys(model, inputs);
        let distinct: BTreeMap<Key, Input<'a>> = keys.iter().copied().zip(inputs.iter().copied()).collect();
        let mut open: Vec<_> = distinct.into_iter().collect();
        open.sort_by_key(|(_, input)| matches!(input, Input::Picture { .. }));
        Self { model, keys, vectors: HashMap::new(), open: open.into(), n_worked: 0, bad_pictures: Vec::new() }
    }

    /// The vectors that are not known yet.
    pub fn wanted(&self) -> Vec<Key> {
        self.open.iter().map(|&(key, _)| key).collect()
    }

    /// Takes what a cache has of the [`wanted`](Self::wanted) records, in their order. A damaged one counts as absent.
    pub fn recall(&mut self, mut record: impl FnMut(Key) -> Option<Vec<u8>>) {
        let n_bytes = 4 * self.model.n_dimensions();
        self.open.retain(|&(key, _)| {
            let record = record(key).filter(|record| record.len() == n_bytes).unwrap_or_default();
            let vector: Vec<f32> = record.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
            let is_whole = (vector.iter().map(|value| value * value).sum::<f32>() - 1.0).abs() < 1e-4;
            if is_whole {
                self.vectors.insert(key, vector);
            }
            !is_whole
        });
    }

    /// Whether every input has been dealt with.
    pub fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    /// How many of the vectors that no cache had are worked out.
    pub fn progress(&self) -> Progress {
        let stage = format!("Running {}", self.model.name());
        Progress::counted(&stage, self.n_worked, self.n_worked + self.open.len())
    }

    fn cost(&self, input: Input<'_>) -> usize {
        match (self.model, input) {
            (Model::MiniLm, Input::Text(text)) => 2 + text.len() / 4,
            (Model::Siglip, Input::Text(text)) => 8 * (64 + text.len() / 4),
            (_, Input::Picture { .. }) => STEP_COST,
        }
    }

    /// Works for about a second at most, and returns the new records for the cache.
    pub fn step(&mut self, encoder: &mut Encoder) -> Result<Vec<(Key, Vec<u8>)>, Error> {
        let (budget, mut spent) = (STEP_COST * rayon::current_num_threads(), 0);
        let affordable = self.open.iter().map(|&(_, input)| input).take_while(|&input| {
            let has_room = spent < budget;
            spent += self.cost(input);
            has_room
        });
        let outcomes = encoder.embed(&affordable.collect::<Vec<_>>())?;
        self.n_worked += outcomes.len();
        let mut records = Vec::new();
        for ((key, _), outcome) in self.open.drain(..outcomes.len()).zip(outcomes) {
            match outcome {
                Ok(vector) => {
                    records.push((key, vector.iter().flat_map(|value| value.to_le_bytes()).collect()));
                    self.vectors.insert(key, vector);
                }
                Err(bad) if self.bad_pictures.contains(&bad) => {}
                Err(bad) => self.bad_pictures.push(bad),
            }
        }
        Ok(records)
    }

    /// A vector for each input, which is empty for a picture that has none, and the distinct reasons for those.
    pub fn finish(self) -> (Vec<Vec<f32>>, Vec<BadPicture>) {
        (self.keys.iter().map(|key| self.vectors.get(key).cloned().unwrap_or_default()).collect(), self.bad_pictures)
    }
}
