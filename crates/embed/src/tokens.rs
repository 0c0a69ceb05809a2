//! A text as windows of tokens.

use faultlens_core::limits;
use faultlens_core::models::Model;
use serde_json::{Value, json};
use tokenizers::EncodeOptions;

use crate::Error;

/// BERT's marks for the start and the end of a text.
const CLS: u32 = 101;
const SEP: u32 = 102;
/// SigLIP's mark for the end of a text, which is also its padding.
const END: u32 = 1;
const CAPTION_LENGTH: usize = 64;
/// No text has more bytes than this for a token, unless most of it is blank.
const BYTES_A_TOKEN: usize = 32;

/// What a tower takes at once.
pub struct Window {
    /// With the model's marks and padding.
    pub ids: Vec<u32>,
    /// How many of them are the text's own.
    pub n_tokens: usize,
}

/// A model's way to cut a text.
pub struct Tokenizer {
    model: Model,
    inner: tokenizers::Tokenizer,
}

fn unusable(error: impl ToString) -> Error {
    Error::Tokenizer(error.to_string())
}

/// SigLIP's file differs from the SentencePiece tokenizer that transformers runs: it keeps `/`, `<` and `>`. So
/// [`canonical`] does what its regular expressions would, and only the table of characters is left of them.
fn as_sentence_piece(file: &[u8]) -> Result<String, Error> {
    let mut file: Value = serde_json::from_slice(file).map_err(unusable)?;
    let steps = file.pointer_mut("/normalizer/normalizers").and_then(Value::as_array_mut);
    steps.ok_or_else(|| unusable("it is not SigLIP's"))?.retain(|step| step["type"] == "Precompiled");
    let steps = json!([{ "type": "WhitespaceSplit" }, file["pre_tokenizer"].take()]);
    file["pre_tokenizer"] = json!({ "type": "Sequence", "pretokenizers": steps });
    Ok(file.to_string())
}

/// A text as SigLIP saw them in training: in lower case, and without punctuation.
fn canonical(text: &str) -> String {
    // Letter by letter, as the reference does: a final sigma is then like any other.
    let bare: String = text.chars().flat_map(char::to_lowercase).filter(|it| !it.is_ascii_punctuation()).collect();
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Tokenizer {
    /// Reads a model's `tokenizer.json`.
    pub fn new(model: Model, file: &[u8]) -> Result<Self, Error> {
        let inner = match model {
            Model::MiniLm => tokenizers::from_bytes(file),
            Model::Siglip => tokenizers::from_str(&as_sentence_piece(file)?),
        };
        Ok(Self { model, inner: inner.map_err(unusable)? })
    }

    /// The text's own tokens, up to [`limits::EMBEDDED_TOKENS`].
    pub fn ids(&self, text: &str) -> Result<Vec<u32>, Error> {
        let text = &text[..text.floor_char_boundary(limits::EMBEDDED_TOKENS * BYTES_A_TOKEN)];
        let text = if self.model == Model::Siglip { canonical(text) } else { text.to_owned() };
        let options = EncodeOptions::no_specials().without_padding().without_truncation();
        let encodings = self.inner.encode(text.as_str(), &options).wait().map_err(unusable)?;
        Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().take(limits::EMBEDDED_TOKENS).collect())
    }

    /// As few windows as hold the text, of even lengths. An empty text has one too.
    pub(crate) fn windows(&self, text: &str) -> Result<Vec<Window>, Error> {
        let ids = self.ids(text)?;
        let room = match self.model {
            Model::MiniLm => 254,
            Model::Siglip => CAPTION_LENGTH - 1,
        };
        let n_windows = ids.len().div_ceil(room).max(1);
        let window = |idx: usize| {
            let own = &ids[idx * ids.len() / n_windows..(idx + 1) * ids.len() / n_windows];
            let ids = match self.model {
                Model::MiniLm => [&[CLS], own, &[SEP]].concat(),
                Model::Siglip => [own, &[END; CAPTION_LENGTH][own.len()..]].concat(),
            };
            Window { ids, n_tokens: own.len() }
        };
        Ok((0..n_windows).map(window).collect())
    }
}
