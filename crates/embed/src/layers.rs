//! The pieces of a transformer. Each works on a matrix that has a row for each token, laid out row after row.

use std::ops::Range;

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::{Normalize, NormalizeOptions, Softmax, Sum, SumSquare, SumSquareSub};

use crate::Error;
use crate::weights::Weights;

thread_local! {
    /// The kernel that suits this processor.
    static GEMM: GemmExecutor = GemmExecutor::new();
}

fn multiply(product: &mut [f32], a: Matrix<'_>, b: GemmInputB<'_, f32>, options: GemmOptions<'_, f32, f32, f32>) {
    GEMM.with(|gemm| gemm.gemm(product, GemmInputA::Unpacked(a), b, options)).expect("shapes are checked on loading");
}

/// Some of the columns of a matrix.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    pub values: &'a [f32],
    /// The width of the whole matrix.
    pub stride: usize,
    pub first: usize,
}

impl<'a> Columns<'a> {
    fn n_rows(self) -> usize {
        self.values.len() / self.stride
    }

    fn part(self, columns: Range<usize>) -> Matrix<'a> {
        let values = &self.values[self.first + columns.start..];
        Matrix::from_slice_with_strides([self.n_rows(), columns.len()], values, [self.stride, 1])
            .expect("the columns lie within the matrix")
    }
}

/// `x W^T + b`.
pub struct Linear {
    weights: PackedBMatrix<f32>,
    bias: Vec<f32>,
    n_inputs: usize,
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn new(weights: &[f32], bias: Vec<f32>) -> Self {
        let n_inputs = weights.len() / bias.len();
        let matrix = Matrix::from_data([bias.len(), n_inputs], weights);
        Self { weights: GEMM.with(|gemm| gemm.prepack_b(matrix.transposed())), bias, n_inputs }
    }

    /// Reads layers that take the same input as one, whose outputs stand side by side.
    pub fn load(weights: &mut Weights<'_>, names: &[String], n_inputs: usize, n_each: usize) -> Result<Self, Error> {
        let mut read = |part: &str, width| -> Result<Vec<f32>, Error> {
            let mut tensors = names.iter().map(|name| weights.read(&format!("{name}.{part}"), n_each, width));
            let mut all = tensors.next().transpose()?.unwrap_or_default();
            tensors.try_for_each(|tensor| tensor.map(|tensor| all.extend(tensor)))?;
            Ok(all)
        };
        Ok(Self::new(&read("weight", n_inputs)?, read("bias", 1)?))
    }

    fn run(&self, x: &[f32], y: &mut [f32], beta: f32) {
        let x = Matrix::from_data([x.len() / self.n_inputs, self.n_inputs], x);
        let options = GemmOptions { beta, bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
        multiply(y, x, GemmInputB::Packed(&self.weights), options);
    }

    /// Replaces `y`, and reuses its memory.
    pub fn write(&self, x: &[f32], y: &mut Vec<f32>) {
        y.resize(x.len() / self.n_inputs * self.bias.len(), 0.0);
        self.run(x, y, 0.0);
    }

    /// Adds to `y`, as a residual connection does.
    pub fn add(&self, x: &[f32], y: &mut [f32]) {
        self.run(x, y, 1.0);
    }

    pub fn apply(&self, x: &[f32]) -> Vec<f32> {
        let mut y = Vec::new();
        self.write(x, &mut y);
        y
    }
}

/// Layer normalisation.
pub struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub fn load(weights: &mut Weights<'_>, name: &str, width: usize, epsilon: f32) -> Result<Self, Error> {
        let mut read = |part| weights.read(&format!("{name}.{part}"), 1, width);
        Ok(Self { scale: read("weight")?, bias: read("bias")?, epsilon })
    }

    pub fn apply(&self, x: &mut [f32]) {
        for row in x.chunks_exact_mut(self.scale.len()) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

/// Scaled dot-product attention within one sequence. `mixed` gets a row for each query, with the heads side by side.
pub fn attend([queries, keys, values]: [Columns<'_>; 3], head_width: usize, mixed: &mut [f32]) {
    let (n_queries, n_keys) = (queries.n_rows(), keys.n_rows());
    let width = mixed.len() / n_queries;
    let (mut scores, mut head) = (vec![0.0; n_queries * n_keys], vec![0.0; n_queries * head_width]);
    for first in (0..width).step_by(head_width) {
        let columns = || first..first + head_width;
        let scaled = GemmOptions { alpha: (head_width as f32).sqrt().recip(), ..GemmOptions::default() };
        multiply(&mut scores, queries.part(columns()), GemmInputB::Unpacked(keys.part(columns()).transposed()), scaled);
        scores.chunks_exact_mut(n_keys).for_each(|row| _ = Softmax::new_mut(row).dispatch());
        let shares = Matrix::from_data([n_queries, n_keys], &scores[..]);
        multiply(&mut head, shares, GemmInputB::Unpacked(values.part(columns())), GemmOptions::default());
        for (row, part) in mixed.chunks_exact_mut(width).zip(head.chunks_exact(head_width)) {
            row[columns()].copy_from_slice(part);
        }
    }
}

/// Adds `weight` times `x` to `sum`.
pub fn add_scaled(sum: &mut [f32], x: &[f32], weight: f32) {
    sum.iter_mut().zip(x).for_each(|(sum, x)| *sum += weight * x);
}

/// The vector of length 1 in the same direction.
pub fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    let length = SumSquare::new(&vector).dispatch().sqrt().max(1e-12);
    vector.iter_mut().for_each(|value| *value /= length);
    vector
}

/// A row for each token of each window: that of its id, plus that of its position.
pub struct Embeddings {
    tokens: Vec<f32>,
    positions: Vec<f32>,
    width: usize,
}

impl Embeddings {
    pub fn load(weights: &mut Weights<'_>, [tokens, positions]: [&str; 2], width: usize) -> Result<Self, Error> {
        Ok(Self { tokens: weights.table(tokens, width)?, positions: weights.table(positions, width)?, width })
    }

    pub fn look_up(&self, windows: &[&[u32]]) -> Result<Vec<f32>, Error> {
        let mut rows = Vec::new();
        for (position, &id) in windows.iter().flat_map(|ids| ids.iter().enumerate()) {
            let token = self.tokens.chunks_exact(self.width).nth(id as usize);
            let both = token.zip(self.positions.chunks_exact(self.width).nth(position));
            let (token, position) = both.ok_or_else(|| Error::Tokenizer("it does not fit the weights".to_owned()))?;
            rows.extend(token.iter().zip(position).map(|(token, position)| token + position));
        }
        Ok(rows)
    }
}
