//! SigLIP's design with small, made-up weights, which `reference/record.py` makes in the same way.

use std::io::Cursor;

use faultlens_core::models::Model;
use faultlens_embed::Encoder;
use safetensors::Dtype;
use safetensors::tensor::TensorView;

use crate::support::{figures, tokenizer_file};

fn tensor(name: &str, n_values: usize) -> Vec<u8> {
    let offset = if name.contains("norm") && name.ends_with("weight") { 1.0 } else { 0.0 };
    let counts = name.bytes().map(u64::from).sum::<u64>()..;
    let noise = |count: u64| ((count * count).wrapping_mul(2_654_435_761) % 65_521) as f32 / 65_521.0 - 0.5;
    counts.take(n_values).flat_map(|count| (noise(count) * 0.25 + offset).to_le_bytes()).collect()
}

pub fn weights() -> Vec<u8> {
    let shapes = figures().tiny_shapes;
    let tensors: Vec<_> = shapes.iter().map(|(name, shape)| tensor(name, shape.iter().product())).collect();
    let view = |shape: &Vec<usize>, bytes| TensorView::new(Dtype::F32, shape.clone(), bytes).unwrap();
    let views = shapes.iter().zip(&tensors).map(|((name, shape), bytes)| (name, view(shape, &bytes[..])));
    safetensors::serialize(views, None).unwrap()
}

pub fn encoder(weights: Vec<u8>) -> Encoder {
    Encoder::new(Model::Siglip, &tokenizer_file(Model::Siglip), Box::new(Cursor::new(weights))).unwrap()
}
