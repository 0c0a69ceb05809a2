//! The scoring rule of both stages: Indri's TF-IDF with Okapi's term frequency, as BLUiR uses it.
//!
//! A word scores `idf² · k1·tf / (tf + k1·(1 − b + b·length / mean length))` in each field of a document.
//! A document's score is the sum over the report's words and the four fields, divided by their numbers.

use crate::Query;

/// A document has four fields: type names, function names, all identifiers, and comments.
pub(crate) const N_FIELDS: usize = 4;

// These two fit the scores that the authors published, and do a little better than the 1 and 0.3 of their program.

/// How soon repeats of a word stop adding to its score.
const K1: f64 = 0.5;
/// How much a long field is held against its matches.
const B: f64 = 0.5;

/// What a match of the report's word is worth, in a collection where `n_matching` of `n_documents` have it.
pub(crate) fn word_weight(query: &Query, word_idx: u32, n_matching: u32, n_documents: usize) -> f64 {
    let idf = libm::log((n_documents as f64 + 1.0) / (f64::from(n_matching) + 0.5));
    let n_uses = f64::from(query.words[word_idx as usize].n_uses);
    // The rarity of a word weighs both the query's side and the document's.
    idf * idf * n_uses / (N_FIELDS as f64 * f64::from(query.n_tokens))
}

/// The strength of `n_matches` matches in a field of the given length, from 0 to `K1`.
pub(crate) fn saturation(n_matches: u32, length: u32, mean_length: f64) -> f64 {
    let tf = f64::from(n_matches);
    K1 * tf / (tf + K1 * (1.0 - B + B * f64::from(length) / mean_length))
}
