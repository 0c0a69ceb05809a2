//! How far code is worded like the failure. A word counts for more the fewer functions have it.

use std::collections::BTreeSet;

use faultlens_core::paths;
use faultlens_retrieval::Query;
use faultlens_trace::{Failure, Op, StepId, Trace};
use libm::log;

use super::code::Code;
use crate::slice::Slice;

/// So many of the test's statements and strings that lead to the failure are read. They are the last.
const N_TEST_PARTS: usize = 12;

/// The words of one text.
pub(super) struct Words {
    query: Query,
    rarities: Vec<f64>,
    /// For each function, how well its name, code and comments match.
    pub(super) functions: Vec<f64>,
}

impl Words {
    fn new(text: &str, trace: &Trace, bodies: &[String]) -> Self {
        let query = Query::new(text);
        let matches: Vec<_> = bodies.iter().map(|body| found(&query, body)).collect();
        let (mut n_functions, mut n_having) = (0.0, vec![0.0; query.n_words()]);
        for (words, _) in matches.iter().zip(&trace.functions).filter(|it| !it.1.is_test) {
            n_functions += 1.0;
            words.iter().for_each(|&word| n_having[word] += 1.0);
        }
        let rarities: Vec<_> = n_having.iter().map(|n| log((n_functions + 1.0) / (n + 0.5))).collect();
        Self { functions: matches.iter().map(|words| weigh(words, &rarities)).collect(), query, rarities }
    }

    /// How well a text matches. It is 0 without a common word.
    pub(super) fn score(&self, text: &str) -> f64 {
        weigh(&found(&self.query, text), &self.rarities)
    }
}

fn found(query: &Query, text: &str) -> BTreeSet<usize> {
    query.matches(text).into_iter().map(|it| it.1 as usize).collect()
}

fn weigh(words: &BTreeSet<usize>, rarities: &[f64]) -> f64 {
    log(1.0 + words.iter().map(|&word| rarities[word]).sum::<f64>())
}

/// What the failure is called, and what it is about.
pub(super) struct Names {
    /// With its parameters.
    pub(super) test_name: Words,
    /// The file and the class of the test.
    pub(super) suite: Words,
    pub(super) test_code: Words,
    pub(super) message: Query,
}

impl Names {
    pub(super) fn new(trace: &Trace, slice: &Slice, failure: &Failure, code: &Code<'_>) -> Self {
        let (id, parameters) = failure.test.split_once('[').unwrap_or((&failure.test, ""));
        let mut parts = paths::file_name(id).split([':', '.']).filter(|&it| !it.is_empty() && it != "py").map(untitled);
        let name = format!("{} {parameters}", parts.next_back().unwrap_or_default());
        let (suite, bodies) = (Vec::from_iter(parts).join(" "), code.bodies());
        let [test_name, suite, test_code] =
            [name, suite, test_code(trace, slice, code)].map(|text| Words::new(&text, trace, &bodies));
        Self { test_name, suite, test_code, message: Query::new(&failure.message) }
    }
}

/// Without the word that every test has.
fn untitled(name: &str) -> &str {
    ["test", "Test"].iter().fold(name, |name, word| name.trim_start_matches(word).trim_end_matches(word))
}

/// The test's statements that the failure depends on, and the strings that they were given.
fn test_code(trace: &Trace, slice: &Slice, code: &Code<'_>) -> String {
    let (mut statements, mut strings) = (BTreeSet::new(), BTreeSet::new());
    let sliced = (0..=slice.failure.0).rev().map(StepId).filter(|step| slice.marks[step.index()].is_sliced);
    for step in sliced.filter(|&step| trace[trace.statement(step).function].is_test) {
        let text = &*trace.value(step).text;
        let is_given = matches!(trace[step].op, Op::Constant | Op::Outside) && text.starts_with(['\'', '"']);
        statements.extend((statements.len() < N_TEST_PARTS).then_some(trace[trace[step].execution].statement));
        strings.extend((is_given && strings.len() < N_TEST_PARTS).then_some(text));
    }
    Vec::from_iter(statements.into_iter().flat_map(|it| code.lines(it)).copied().chain(strings)).join("\n")
}
