//! Single steps of the engine, built as the worker is, for tests/bench to time. This is no part of the site.

use faultlens_aggregate::{CrossEntropy, CrossEntropySettings, Problem};
use faultlens_syntax::Language;
use wasm_bindgen::prelude::*;

/// Parses a file with tree-sitter and does nothing more. Returns the number of nodes, so that the work is kept.
#[wasm_bindgen]
pub fn parse(path: &str, text: &str) -> usize {
    Language::of_path(path).map_or(0, |language| language.parse(text).root_node().descendant_count())
}

/// Runs the paper's search on lists of comma-separated items, one a line. Returns the iterations and the objective.
#[wasm_bindgen]
pub fn cross_entropy(lists: &str, k: usize, seed: u32) -> Result<Vec<f64>, JsError> {
    let lists: Vec<Vec<&str>> = lists.lines().map(|list| list.split(',').collect()).collect();
    let settings = CrossEntropySettings { seed: seed.into(), ..CrossEntropySettings::default() };
    let mut search = CrossEntropy::new(&Problem::from_orders(&lists, k)?, settings)?;
    loop {
        let iteration = search.step();
        if iteration.done {
            return Ok(vec![iteration.number.into(), iteration.best]);
        }
    }
}
