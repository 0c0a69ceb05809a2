//! One model, at work.

use faultlens_core::models::Model;
use rayon::prelude::*;

use crate::layers::{add_scaled, unit};
use crate::minilm::SentenceTower;
use crate::siglip::{CaptionTower, PictureTower};
use crate::tokens::Window;
use crate::weights::{Source, Weights};
use crate::{BadPicture, Error, Tokenizer, picture};

/// Tokens in a batch: enough to repay fetching the weights, and few enough to stay in the processor's cache.
const BATCH_TOKENS: usize = 384;

/// A thing to turn into a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input<'a> {
    /// A text of any length.
    Text(&'a str),
    /// An image, or a part of it.
    Picture {
        /// A PNG or JPEG file.
        bytes: &'a [u8],
        /// Left, top, right and bottom, in the image's pixels.
        crop: Option<[u32; 4]>,
    },
}

enum TextTower {
    Sentence(SentenceTower),
    Caption(CaptionTower),
}

impl TextTower {
    fn load(model: Model, weights: &mut Weights<'_>) -> Result<Self, Error> {
        match model {
            Model::MiniLm => SentenceTower::load(weights).map(Self::Sentence),
            Model::Siglip => CaptionTower::load(weights).map(Self::Caption),
        }
    }

    fn run(&self, windows: &[&[u32]]) -> Result<Vec<Vec<f32>>, Error> {
        match self {
            Self::Sentence(tower) => tower.run(windows),
            Self::Caption(tower) => tower.run(windows),
        }
    }
}

/// A model, with the towers that it has needed so far.
pub struct Encoder {
    model: Model,
    tokenizer: Tokenizer,
    weights: Box<dyn Source + Send>,
    text_tower: Option<TextTower>,
    picture_tower: Option<PictureTower>,
}

/// A vector of length 1, or why a picture has none.
pub type Outcome = Result<Vec<f32>, BadPicture>;

fn loaded<'a, T>(
    tower: &'a mut Option<T>,
    source: &mut dyn Source,
    load: impl FnOnce(&mut Weights<'_>) -> Result<T, Error>,
) -> Result<&'a T, Error> {
    let loaded = tower.take().map_or_else(|| load(&mut Weights::open(source)?), Ok)?;
    Ok(tower.insert(loaded))
}

impl Encoder {
    /// Takes a model's two files. Whether they are the published ones is for a [`Check`](crate::Check) to say.
    pub fn new(model: Model, tokenizer: &[u8], weights: Box<dyn Source + Send>) -> Result<Self, Error> {
        let tokenizer = Tokenizer::new(model, tokenizer)?;
        Ok(Self { model, tokenizer, weights, text_tower: None, picture_tower: None })
    }

    /// For each input, in order: a vector of length 1, or why a picture has none.
    pub fn embed(&mut self, inputs: &[Input<'_>]) -> Result<Vec<Outcome>, Error> {
        let (mut texts, mut pictures) = (Vec::new(), Vec::new());
        for input in inputs {
            match *input {
                Input::Text(text) => texts.push(self.tokenizer.windows(text)?),
                Input::Picture { bytes, crop } => pictures.push((bytes, crop)),
            }
        }
        let (model, mut of_texts, mut of_pictures) = (self.model, Vec::new(), Vec::new());
        if !texts.is_empty() {
            let tower = loaded(&mut self.text_tower, &mut *self.weights, |weights| TextTower::load(model, weights))?;
            of_texts = embed_texts(tower, &texts)?;
        }
        if !pictures.is_empty() {
            if model != Model::Siglip {
                return Err(Error::TextOnly(model));
            }
            let tower = loaded(&mut self.picture_tower, &mut *self.weights, PictureTower::load)?;
            of_pictures = embed_pictures(tower, &pictures);
        }
        let (mut of_texts, mut of_pictures) = (of_texts.into_iter().map(Ok), of_pictures.into_iter());
        let next =
            |input: &Input<'_>| if matches!(input, Input::Text(_)) { of_texts.next() } else { of_pictures.next() };
        Ok(inputs.iter().filter_map(next).collect())
    }
}

fn embed_pictures(tower: &PictureTower, pictures: &[(&[u8], Option<[u32; 4]>)]) -> Vec<Outcome> {
    pictures.par_iter().map(|&(bytes, crop)| Ok(unit(tower.run(&picture::pixels(bytes, crop)?)))).collect()
}

/// A text's vector is the mean of its windows', each weighted by its tokens.
fn embed_texts(tower: &TextTower, texts: &[Vec<Window>]) -> Result<Vec<Vec<f32>>, Error> {
    let (mut batches, mut n_tokens) = (Vec::<Vec<&[u32]>>::new(), 0);
    for Window { ids, .. } in texts.iter().flatten() {
        n_tokens += ids.len();
        match batches.last_mut().filter(|_| n_tokens <= BATCH_TOKENS) {
            Some(batch) => batch.push(ids),
            None => {
                batches.push(vec![ids]);
                n_tokens = ids.len();
            }
        }
    }
    let batches: Vec<_> = batches.par_iter().map(|batch| tower.run(batch)).collect::<Result<_, _>>()?;
    let mut vectors = batches.into_iter().flatten().map(unit);
    let mean = |windows: &Vec<Window>| {
        let mut sum = Vec::new();
        for (window, vector) in windows.iter().zip(vectors.by_ref()) {
            sum.resize(vector.len(), 0.0);
            add_scaled(&mut sum, &vector, window.n_tokens.max(1) as f32);
        }
        unit(sum)
    };
    Ok(texts.iter().map(mean).collect())
}
