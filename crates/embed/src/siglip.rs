//! SigLIP: a tower for texts and one for pictures, whose vectors lie in one space.

use crate::Error;
use crate::layers::{Columns, Embeddings, Linear, Norm, add_scaled, attend};
use crate::picture::SIDE;
use crate::transformer::{Design, Perceptron, Transformer};
use crate::weights::Weights;

const SIGLIP: Design = Design {
    head_width: 64,
    epsilon: 1e-6,
    normalises_first: true,
    has_exact_gelu: false,
    attention: ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj", "self_attn.out_proj"],
    perceptron: ["mlp.fc1", "mlp.fc2"],
    norms: ["layer_norm1", "layer_norm2"],
};

const PATCH_SIDE: usize = 16;
const N_PATCHES: usize = (SIDE / PATCH_SIDE).pow(2);
const N_PATCH_VALUES: usize = 3 * PATCH_SIDE * PATCH_SIDE;

pub struct CaptionTower {
    embeddings: Embeddings,
    transformer: Transformer,
    norm: Norm,
    head: Linear,
}

impl CaptionTower {
    pub fn load(weights: &mut Weights<'_>) -> Result<Self, Error> {
        let transformer = Transformer::load(weights, &SIGLIP, "text_model.encoder.layers")?;
        let width = transformer.width();
        let tables =
            ["text_model.embeddings.token_embedding.weight", "text_model.embeddings.position_embedding.weight"];
        Ok(Self {
            embeddings: Embeddings::load(weights, tables, width)?,
            norm: Norm::load(weights, "text_model.final_layer_norm", width, SIGLIP.epsilon)?,
            head: Linear::load(weights, &["text_model.head".to_owned()], width, width)?,
            transformer,
        })
    }

    /// A vector for each window, of any length. It is made of the window's last token.
    pub fn run(&self, windows: &[&[u32]]) -> Result<Vec<Vec<f32>>, Error> {
        let width = self.transformer.width();
        let mut x = self.embeddings.look_up(windows)?;
        let lengths: Vec<usize> = windows.iter().map(|ids| ids.len()).collect();
        self.transformer.run(&mut x, &lengths);
        let mut end = 0;
        let pool = |length: usize| {
            end += length * width;
            let last = &mut x[end - width..end];
            self.norm.apply(last);
            self.head.apply(last)
        };
        Ok(lengths.into_iter().map(pool).collect())
    }
}

/// Makes one vector of a picture's patches: a learned query attends to them.
struct Pooling {
    query: Vec<f32>,
    keys_and_values: Linear,
    output: Linear,
    norm: Norm,
    perceptron: Perceptron,
}

impl Pooling {
    fn load(weights: &mut Weights<'_>, width: usize) -> Result<Self, Error> {
        let name = |part| format!("vision_model.head.{part}");
        let projection = weights.read(&name("attention.in_proj_weight"), 3 * width, width)?;
        let (of_query, of_others) = projection.split_at(width * width);
        let mut bias = weights.read(&name("attention.in_proj_bias"), 3, width)?;
        Ok(Self {
            keys_and_values: Linear::new(of_others, bias.split_off(width)),
            query: Linear::new(of_query, bias).apply(&weights.read(&name("probe"), 1, width)?),
            output: Linear::load(weights, &[name("attention.out_proj")], width, width)?,
            norm: Norm::load(weights, &name("layernorm"), width, SIGLIP.epsilon)?,
            perceptron: Perceptron::load(weights, &SIGLIP, "vision_model.head", width)?,
        })
    }

    fn run(&self, patches: &[f32]) -> Vec<f32> {
        let (width, projected) = (self.query.len(), self.keys_and_values.apply(patches));
        let query = Columns { values: &self.query, stride: width, first: 0 };
        let [keys, values] = [0, width].map(|first| Columns { values: &projected, stride: 2 * width, first });
        let mut mixed = vec![0.0; width];
        attend([query, keys, values], SIGLIP.head_width, &mut mixed);
        let mut pooled = self.output.apply(&mixed);
        let mut input = pooled.clone();
        self.norm.apply(&mut input);
        self.perceptron.add(&input, &mut Vec::new(), &mut pooled);
        pooled
    }
}

pub struct PictureTower {
    patch: Linear,
    positions: Vec<f32>,
    transformer: Transformer,
    norm: Norm,
    pooling: Pooling,
}

impl PictureTower {
    pub fn load(weights: &mut Weights<'_>) -> Result<Self, Error> {
        let transformer = Transformer::load(weights, &SIGLIP, "vision_model.encoder.layers")?;
        let width = transformer.width();
        let patch = ["vision_model.embeddings.patch_embedding".to_owned()];
        Ok(Self {
            patch: Linear::load(weights, &patch, N_PATCH_VALUES, width)?,
            positions: weights.read("vision_model.embeddings.position_embedding.weight", N_PATCHES, width)?,
            norm: Norm::load(weights, "vision_model.post_layernorm", width, SIGLIP.epsilon)?,
            pooling: Pooling::load(weights, width)?,
            transformer,
        })
    }

    /// The vector of a square of pixels, of any length.
    pub fn run(&self, pixels: &[[u8; 4]]) -> Vec<f32> {
        let mut x = self.patch.apply(&patches(pixels));
        add_scaled(&mut x, &self.positions, 1.0);
        self.transformer.run(&mut x, &[N_PATCHES]);
        self.norm.apply(&mut x);
        self.pooling.run(&x)
    }
}

/// A row for each patch, which holds its red, green and blue squares with values from -1 to 1.
fn patches(pixels: &[[u8; 4]]) -> Vec<f32> {
    let corners = || (0..SIDE).step_by(PATCH_SIDE);
    let mut rows = Vec::with_capacity(N_PATCHES * N_PATCH_VALUES);
    for (top, left) in corners().flat_map(|top| corners().map(move |left| (top, left))) {
        for channel in 0..3 {
            let lines = (top..top + PATCH_SIDE).flat_map(|y| &pixels[y * SIDE + left..][..PATCH_SIDE]);
            rows.extend(lines.map(|pixel| f32::from(pixel[channel]) / 127.5 - 1.0));
        }
    }
    rows
}
