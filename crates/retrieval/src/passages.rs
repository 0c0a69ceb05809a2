//! Scores any stretches of source against a query: functions, their names, single lines.

use faultlens_syntax::Span;

use crate::Query;
use crate::words::{Term, for_each_term};

/// BM25's saturation, and how far it corrects for length. Code repeats its words, and long code has more faults.
const K1: f64 = 1.0;
const B: f64 = 0.4;
/// Rare words count for more than in plain BM25, and a word that the query repeats for less than its uses.
const RARITY_POWER: f64 = 1.5;
const REPEAT_POWER: f64 = 0.6;

/// The terms of a text, in order.
#[derive(Debug, Default)]
pub struct Terms {
    offsets: Box<[u32]>,
    terms: Box<[Term]>,
}

/// A stretch of [`Terms`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Passage<'a>(&'a [Term]);

impl Terms {
    /// Reads a text.
    pub fn new(text: &str) -> Self {
        let (mut offsets, mut terms) = (Vec::new(), Vec::new());
        for_each_term(text, |range, term| {
            offsets.push(range.start as u32);
            terms.push(term);
        });
        Self { offsets: offsets.into(), terms: terms.into() }
    }

    /// The terms that start in a span of the text.
    pub fn passage(&self, span: Span) -> Passage<'_> {
        let [start, end] = [span.start, span.end].map(|offset| self.offsets.partition_point(|&at| at < offset));
        Passage(&self.terms[start..end])
    }

    /// All of them.
    pub fn whole(&self) -> Passage<'_> {
        Passage(&self.terms)
    }
}

impl Passage<'_> {
    /// Fills `keys` with a sorted index for each use of one of the query's words and, after those, of its phrases.
    fn find(self, query: &Query, keys: &mut Vec<u32>) {
        keys.clear();
        let mut previous = None;
        for &term in self.0 {
            let word = query.word_idx(term);
            keys.extend(word);
            keys.extend(previous.zip(word).and_then(|pair| query.phrase_idx(pair)));
            previous = word;
        }
        keys.sort_unstable();
    }
}

/// BM25 of some passages, which are themselves the collection.
#[derive(Debug, Default)]
pub struct PassageScores {
    /// Each passage's score for single words.
    pub words: Vec<f32>,
    /// Its score for phrases: two words that follow each other in the query too, as "end tag" and `endTag` do.
    pub phrases: Vec<f32>,
    weights: Vec<f64>,
    mean_length: f64,
}

impl PassageScores {
    /// Scores every passage.
    pub fn new(query: &Query, passages: &[Passage<'_>]) -> Self {
        let (mut postings, mut keys) = (Vec::new(), Vec::new());
        let mut n_matching = vec![0u32; query.n_words() + query.n_phrases()];
        for (idx, passage) in passages.iter().enumerate().filter(|_| query.n_words() > 0) {
            passage.find(query, &mut keys);
            for same in keys.chunk_by(u32::eq) {
                n_matching[same[0] as usize] += 1;
                postings.push((idx, same[0] as usize, same.len()));
            }
        }
        let n_passages = passages.len() as f64;
        let weigh = |(key, n): (usize, u32)| {
            let rarity = libm::log((n_passages + 1.0) / (f64::from(n) + 0.5));
            let n_uses = query.words.get(key).map_or(1, |word| word.n_uses);
            if n == 0 { 0.0 } else { libm::pow(rarity, RARITY_POWER) * libm::pow(n_uses.into(), REPEAT_POWER) }
        };
        let mut scores = Self {
            words: vec![0.0; passages.len()],
            phrases: vec![0.0; passages.len()],
            weights: n_matching.into_iter().enumerate().map(weigh).collect(),
            mean_length: passages.iter().map(|it| it.0.len()).sum::<usize>() as f64 / n_passages,
        };
        for (idx, key, n_matches) in postings {
            let part = scores.part(key, n_matches, passages[idx]) as f32;
            (if key < query.n_words() { &mut scores.words } else { &mut scores.phrases })[idx] += part;
        }
        scores
    }

    /// What each of the query's words adds to a passage's score, for [`Query::shares`].
    pub fn parts(&self, query: &Query, passage: Passage<'_>) -> Vec<(u32, f64)> {
        let mut keys = Vec::new();
        passage.find(query, &mut keys);
        let words = keys.chunk_by(u32::eq).filter(|same| (same[0] as usize) < query.n_words());
        words.map(|same| (same[0], self.part(same[0] as usize, same.len(), passage))).filter(|it| it.1 > 0.0).collect()
    }

    fn part(&self, key: usize, n_matches: usize, passage: Passage<'_>) -> f64 {
        let (n_matches, length) = (n_matches as f64, passage.0.len() as f64);
        self.weights[key] * n_matches / (n_matches + K1 * (1.0 - B + B * length / self.mean_length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_word_counts_for_more_and_a_phrase_only_in_its_order() {
        let texts = ["closeTag(node)", "tagClose(node)", "drop(node)", "node.parent", "other"].map(Terms::new);
        let (query, passages) = (Query::new("The node is dropped at a close tag"), texts.each_ref().map(Terms::whole));
        let scores = PassageScores::new(&query, &passages);
        assert_eq!(scores.words[0], scores.words[1]);
        assert!(scores.words[2] > 2.0 * scores.words[3] && scores.words[3] > 0.0 && scores.words[4] == 0.0);
        assert_eq!(scores.phrases.iter().map(|&it| it > 0.0).collect::<Vec<_>>(), [true, false, false, false, false]);

        let parts = scores.parts(&query, passages[2]);
        assert!((parts.iter().map(|it| it.1).sum::<f64>() - f64::from(scores.words[2])).abs() < 1e-6);
        assert_eq!(query.shares(&parts)[0].word, "dropped");
    }
}
