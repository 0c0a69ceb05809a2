//! The statement stage: each syntax node of the best files is a document, whose one field is its whole text
//! without comments.
//!
//! Nodes nest, so writing those documents out would repeat a word once for each node around it. Instead a file is
//! read once, and a match is credited to the nodes around it by walking up the tree.

use faultlens_core::{FileId, Location};
use faultlens_syntax::{Source, Span};
use foldhash::HashSet;
use rayon::prelude::*;

use crate::Query;
use crate::okapi::{saturation, word_weight};
use crate::words::for_each_term;

/// How many nodes the search returns, as in the released Blues.
const N_NODES: usize = 10_000;

/// A line, represented by the best node that starts on it.
#[derive(Clone, Debug)]
pub struct LineMatch {
    /// The line.
    pub location: Location,
    /// The last line of the node.
    pub last_line: u32,
    /// The node's similarity to the report.
    pub score: f64,
    /// What each of the report's words adds to the score.
    pub parts: Vec<(u32, f64)>,
}

struct Posting {
    node: usize,
    word_idx: u32,
    n_matches: u32,
}

/// One file's nodes as documents.
struct NodeIndex {
    /// The number of terms in each node.
    lengths: Vec<u32>,
    /// Sorted by node, then by word.
    postings: Vec<Posting>,
}

impl NodeIndex {
    fn new(query: &Query, source: &Source) -> Self {
        let nodes = &source.outline().nodes;
        let tokens = code_tokens(query, source);
        let n_before = |offset: u32| tokens.partition_point(|token| token.0 < offset) as u32;
        let lengths = nodes.iter().map(|node| n_before(node.span.end) - n_before(node.span.start)).collect();

        let mut parents = Vec::with_capacity(nodes.len());
        for (idx, node) in nodes.iter().enumerate() {
            let mut before = std::iter::successors(idx.checked_sub(1), |&at| parents[at]);
            parents.push(before.find(|&at| nodes[at].span.contains(node.span)));
        }

        let mut matches: Vec<(u32, u32)> = tokens.iter().filter_map(|&(at, word)| Some((word?, at))).collect();
        matches.sort_unstable();
        let mut postings = Vec::new();
        let mut last_word = vec![None; nodes.len()];
        for matches in matches.chunk_by(|a, b| a.0 == b.0) {
            for (idx, &(word_idx, offset)) in matches.iter().enumerate() {
                let last_started = nodes.partition_point(|node| node.span.start <= offset).checked_sub(1);
                let ancestors = std::iter::successors(last_started, |&at| parents[at]);
                for node in ancestors.skip_while(|&at| nodes[at].span.end <= offset) {
                    // An earlier match of this word has been here, and so in every node further up.
                    if last_word[node].replace(word_idx) == Some(word_idx) {
                        break;
                    }
                    let n_matches = matches[idx..].partition_point(|it| it.1 < nodes[node].span.end) as u32;
                    postings.push(Posting { node, word_idx, n_matches });
                }
            }
        }
        postings.sort_by_key(|posting| posting.node);
        Self { lengths, postings }
    }
}

/// The offset of each term outside comments, with its place in the report if it has one.
fn code_tokens(query: &Query, source: &Source) -> Vec<(u32, Option<u32>)> {
    let outline = source.outline();
    let end = source.text().len();
    let mut gaps: Vec<Span> = [&outline.comments[..], &outline.docs, &[Span::from(end..end)]].concat();
    gaps.sort_by_key(|gap| gap.start);
    let (mut tokens, mut start) = (Vec::new(), 0);
    for gap in gaps {
        let code = source.slice(Span { start, end: gap.start.max(start) });
        for_each_term(code, |range, term| tokens.push((start + range.start as u32, query.word_idx(term))));
        start = gap.end.max(start);
    }
    tokens
}

/// The lines that match the report, best first. Ties stand in the given order of files, then of lines.
pub(crate) fn rank(query: &Query, files: &[(FileId, &Source)]) -> Vec<LineMatch> {
    let indexes: Vec<_> = files.par_iter().map(|(_, source)| NodeIndex::new(query, source)).collect();
    let n_nodes: usize = indexes.iter().map(|index| index.lengths.len()).sum();
    let total_length: u64 = indexes.iter().flat_map(|index| &index.lengths).map(|&length| u64::from(length)).sum();
    let mean_length = total_length as f64 / n_nodes as f64;
    let mut n_matching = vec![0; query.n_words()];
    for posting in indexes.iter().flat_map(|index| &index.postings) {
        n_matching[posting.word_idx as usize] += 1;
    }
    let weights: Vec<f64> = (0..).zip(n_matching).map(|(idx, n)| word_weight(query, idx, n, n_nodes)).collect();
    let part = |file_idx: usize, posting: &Posting| {
        let length = indexes[file_idx].lengths[posting.node];
        weights[posting.word_idx as usize] * saturation(posting.n_matches, length, mean_length)
    };

    let mut nodes: Vec<(f64, usize, &[Posting])> = Vec::new();
    for (file_idx, index) in indexes.iter().enumerate() {
        for postings in index.postings.chunk_by(|a, b| a.node == b.node) {
            nodes.push((postings.iter().map(|posting| part(file_idx, posting)).sum(), file_idx, postings));
        }
    }
    nodes.sort_by(|a, b| b.0.total_cmp(&a.0));
    nodes.truncate(N_NODES);

    let mut seen = HashSet::default();
    let lines = nodes.into_iter().filter_map(|(score, file_idx, postings)| {
        let (file, source) = files[file_idx];
        let lines = source.lines_of(source.outline().nodes[postings[0].node].span);
        let location = Location { file, line: *lines.start() };
        seen.insert(location).then(|| {
            let parts = postings.iter().map(|posting| (posting.word_idx, part(file_idx, posting))).collect();
            LineMatch { location, last_line: *lines.end(), score, parts }
        })
    });
    lines.collect()
}

#[cfg(test)]
mod tests {
    use faultlens_syntax::Language;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        /// The programs are token soup, so most have syntax errors.
        #[test]
        fn walking_up_equals_reading_each_node(body in r"((alpha|betaGamma|delta|if|return|[(){};=+.]) ){0,60}") {
            let query = Query::new("alpha gamma return");
            let text = format!("class A {{ void f() {{ {body} }} }}");
            let source = Source::parse(Language::of_path("A.java").unwrap(), text);
            let all = query.matches(source.text());
            let mut expected = Vec::new();
            for (node, it) in source.outline().nodes.iter().enumerate() {
                for word_idx in 0..3 {
                    let inside = |(range, word): &&(std::ops::Range<usize>, u32)| *word == word_idx && it.span.range().contains(&range.start);
                    let n_matches = all.iter().filter(inside).count() as u32;
                    expected.extend((n_matches > 0).then_some((node, word_idx, n_matches)));
                }
            }
            let index = NodeIndex::new(&query, &source);
            let actual: Vec<_> = index.postings.iter().map(|it| (it.node, it.word_idx, it.n_matches)).collect();
            prop_assert_eq!(actual, expected);
        }
    }
}
