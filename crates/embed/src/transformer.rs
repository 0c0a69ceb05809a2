//! The encoder of a transformer, which all three towers share.
//!
//! The sequences of a batch stand one after another, so no row is padding and none needs a mask. A row's sums run in
//! the same order wherever it stands, so a result does not depend on its batch.

use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu};

use crate::Error;
use crate::layers::{Columns, Linear, Norm, attend};
use crate::weights::{Weights, misfit};

/// How one family of models differs from another, and what it calls its tensors.
pub struct Design {
    pub head_width: usize,
    pub epsilon: f32,
    /// Whether a layer normalises the input of each of its two steps, as SigLIP does, or the result, as BERT does.
    pub normalises_first: bool,
    pub has_exact_gelu: bool,
    /// The query, key, value and output.
    pub attention: [&'static str; 4],
    pub perceptron: [&'static str; 2],
    pub norms: [&'static str; 2],
}

/// Two linear layers with a GELU between them.
pub struct Perceptron {
    up: Linear,
    down: Linear,
    is_exact: bool,
}

impl Perceptron {
    pub fn load(weights: &mut Weights<'_>, design: &Design, prefix: &str, width: usize) -> Result<Self, Error> {
        let [up, down] = design.perceptron.map(|name| format!("{prefix}.{name}"));
        let n_hidden = weights.n_rows(&format!("{up}.bias"))?;
        Ok(Self {
            up: Linear::load(weights, &[up], width, n_hidden)?,
            down: Linear::load(weights, &[down], n_hidden, width)?,
            is_exact: design.has_exact_gelu,
        })
    }

    pub fn add(&self, x: &[f32], hidden: &mut Vec<f32>, y: &mut [f32]) {
        self.up.write(x, hidden);
        if self.is_exact {
            Gelu {}.map_mut(hidden)
        } else {
            ApproxGelu {}.map_mut(hidden)
        }
        self.down.add(hidden, y);
    }
}

struct Layer {
    /// Gives queries, keys and values side by side.
    projection: Linear,
    output: Linear,
    perceptron: Perceptron,
    norms: [Norm; 2],
}

pub struct Transformer {
    design: &'static Design,
    layers: Vec<Layer>,
    width: usize,
}

impl Transformer {
    /// Reads the layers whose tensors are named `PREFIX.0`, `PREFIX.1` and so on.
    pub fn load(weights: &mut Weights<'_>, design: &'static Design, prefix: &str) -> Result<Self, Error> {
        let first_norm = |layer_idx: usize| format!("{prefix}.{layer_idx}.{}.bias", design.norms[0]);
        let width = weights.n_rows(&first_norm(0))?;
        if !width.is_multiple_of(design.head_width) {
            return Err(misfit(&first_norm(0)));
        }
        let mut layers = Vec::new();
        while weights.has(&first_norm(layers.len())) {
            let prefix = format!("{prefix}.{}", layers.len());
            let attention = design.attention.map(|name| format!("{prefix}.{name}"));
            let mut norm = |name| Norm::load(weights, &format!("{prefix}.{name}"), width, design.epsilon);
            layers.push(Layer {
                norms: [norm(design.norms[0])?, norm(design.norms[1])?],
                projection: Linear::load(weights, &attention[..3], width, width)?,
                output: Linear::load(weights, &attention[3..], width, width)?,
                perceptron: Perceptron::load(weights, design, &prefix, width)?,
            });
        }
        Ok(Self { design, layers, width })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Takes sequences of the given lengths through every layer.
    pub fn run(&self, x: &mut [f32], lengths: &[usize]) {
        let (mut input, mut projected, mut hidden) = (vec![0.0; x.len()], Vec::new(), Vec::new());
        for layer in &self.layers {
            self.step(&layer.norms[0], x, &mut input, |input, x| {
                layer.projection.write(input, &mut projected);
                self.attend(&projected, lengths, input);
                layer.output.add(input, x);
            });
            self.step(&layer.norms[1], x, &mut input, |input, x| layer.perceptron.add(input, &mut hidden, x));
        }
    }

    /// A residual step. `add` gets a copy of `x` to work on, and adds its result to `x`.
    fn step(&self, norm: &Norm, x: &mut [f32], input: &mut [f32], add: impl FnOnce(&mut [f32], &mut [f32])) {
        input.copy_from_slice(x);
        if self.design.normalises_first {
            norm.apply(input);
        }
        add(input, x);
        if !self.design.normalises_first {
            norm.apply(x);
        }
    }

    fn attend(&self, projected: &[f32], lengths: &[usize], mixed: &mut [f32]) {
        let (width, mut start) = (self.width, 0);
        for length in lengths {
            let end = start + length * width;
            let values = &projected[3 * start..3 * end];
            let parts = [0, 1, 2].map(|part| Columns { values, stride: 3 * width, first: part * width });
            attend(parts, self.design.head_width, &mut mixed[start..end]);
            start = end;
        }
    }
}
