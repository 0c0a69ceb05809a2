//! tree-sitter alone, built as the worker is: the floor that tests/bench holds Blues against.
//! This is no part of the site.

use faultlens_syntax::Language;
use wasm_bindgen::prelude::*;

/// Parses a file with tree-sitter and does nothing more. Returns the number of nodes, so that the work is kept.
#[wasm_bindgen]
pub fn parse(path: &str, text: &str) -> usize {
    Language::of_path(path)
        .and_then(|language| language.parse(text))
        .map_or(0, |tree| tree.root_node().descendant_count())
}
