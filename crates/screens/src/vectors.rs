//! What passes between this crate and the encoders.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::{Bounds, Screenshot};

/// A screenshot, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// The whole.
    pub screenshot: Screenshot,
    /// The part, in the screenshot's pixels. It lies inside and has an area.
    pub crop: Option<Bounds>,
}

/// What a ranking needs encoded, each thing once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// For the sentence model.
    pub texts: Vec<String>,
    /// For the image model's text encoder.
    pub captions: Vec<String>,
    /// For the image model's picture encoder.
    pub pictures: Vec<Picture>,
}

impl Needs {
    /// Whether nothing is needed.
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.captions.is_empty() && self.pictures.is_empty()
    }
}

/// Embeddings by what they were made of, so that one store serves any question and any app.
#[derive(Debug, Default)]
pub struct Vectors {
    pub(crate) texts: HashMap<String, Vec<f32>>,
    pub(crate) captions: HashMap<String, Vec<f32>>,
    pub(crate) pictures: HashMap<Picture, Vec<f32>>,
}

impl Vectors {
    /// The part of some needs that is not here yet, each thing once.
    pub fn missing(&self, needs: Needs) -> Needs {
        fn absent<T: Clone + Eq + Hash>(mut things: Vec<T>, known: &HashMap<T, Vec<f32>>) -> Vec<T> {
            let mut seen = HashSet::default();
            things.retain(|thing| !known.contains_key(thing) && seen.insert(thing.clone()));
            things
        }
        Needs {
            texts: absent(needs.texts, &self.texts),
            captions: absent(needs.captions, &self.captions),
            pictures: absent(needs.pictures, &self.pictures),
        }
    }

    /// Keeps the sentence model's vector of a text.
    pub fn add_text(&mut self, text: String, vector: Vec<f32>) {
        self.texts.insert(text, vector);
    }

    /// Keeps the image model's vector of a text.
    pub fn add_caption(&mut self, text: String, vector: Vec<f32>) {
        self.captions.insert(text, vector);
    }

    /// Keeps the image model's vector of a picture. An empty one stands for a picture that could not be decoded.
    pub fn add_picture(&mut self, picture: Picture, vector: Vec<f32>) {
        self.pictures.insert(picture, vector);
    }

    /// Makes way for another image model, whose vectors cannot be compared with these.
    pub fn forget_image_model(&mut self) {
        self.captions.clear();
        self.pictures.clear();
    }
}

/// The cosine of two vectors' angle, unless one is absent or they cannot be compared.
pub(crate) fn cosine(a: Option<&Vec<f32>>, b: Option<&Vec<f32>>) -> Option<f64> {
    let (a, b) = a.zip(b).filter(|(a, b)| a.len() == b.len())?;
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    Some(dot(a, b) / libm::sqrt(dot(a, a) * dot(b, b))).filter(|cosine| cosine.is_finite())
}
