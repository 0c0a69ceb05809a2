//! MiniLM: a small BERT, whose tokens' vectors are averaged.

use crate::Error;
use crate::layers::{Embeddings, Norm, add_scaled};
use crate::transformer::{Design, Transformer};
use crate::weights::Weights;

const BERT: Design = Design {
    head_width: 32,
    epsilon: 1e-12,
    normalises_first: false,
    has_exact_gelu: true,
    attention: ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"],
    perceptron: ["intermediate.dense", "output.dense"],
    norms: ["attention.output.LayerNorm", "output.LayerNorm"],
};

pub struct SentenceTower {
    embeddings: Embeddings,
    /// The first row marks the first sentence of a pair, which is all that there ever is.
    segments: Vec<f32>,
    norm: Norm,
    transformer: Transformer,
}

impl SentenceTower {
    pub fn load(weights: &mut Weights<'_>) -> Result<Self, Error> {
        let transformer = Transformer::load(weights, &BERT, "encoder.layer")?;
        let width = transformer.width();
        let tables = ["embeddings.word_embeddings.weight", "embeddings.position_embeddings.weight"];
        Ok(Self {
            embeddings: Embeddings::load(weights, tables, width)?,
            segments: weights.table("embeddings.token_type_embeddings.weight", width)?,
            norm: Norm::load(weights, "embeddings.LayerNorm", width, BERT.epsilon)?,
            transformer,
        })
    }

    /// A vector for each window, of any length.
    pub fn run(&self, windows: &[&[u32]]) -> Result<Vec<Vec<f32>>, Error> {
        let width = self.transformer.width();
        let mut x = self.embeddings.look_up(windows)?;
        x.chunks_exact_mut(width).for_each(|row| add_scaled(row, &self.segments, 1.0));
        self.norm.apply(&mut x);
        let lengths: Vec<usize> = windows.iter().map(|ids| ids.len()).collect();
        self.transformer.run(&mut x, &lengths);
        let mut rows = x.chunks_exact(width);
        let sum_of = |length| {
            let mut sum = vec![0.0; width];
            rows.by_ref().take(length).for_each(|row| add_scaled(&mut sum, row, 1.0));
            sum
        };
        Ok(lengths.into_iter().map(sum_of).collect())
    }
}
