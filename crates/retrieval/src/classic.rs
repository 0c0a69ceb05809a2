//! Lucene's classic TF-IDF, for documents that are plain bags of terms.
//!
//! A document scores `coord · Σ √tf · idf² / √length` over the query's words, divided by the length of the query's
//! vector. `idf` is `1 + ln(N / (df + 1))`, and `coord` is the share of the query's words that the document has.

use foldhash::HashMap;

use crate::Query;
use crate::words::{Term, for_each_term};

/// The terms of a text, each with its count.
#[derive(Clone, Debug, Default)]
pub struct Bag {
    pub(crate) counts: HashMap<Term, u32>,
    pub(crate) length: u32,
}

impl Bag {
    /// Reads a text.
    pub fn new(text: &str) -> Self {
        let mut bag = Self::default();
        bag.add(text);
        bag
    }

    /// Reads some more.
    pub fn add(&mut self, text: &str) {
        for_each_term(text, |_, term| {
            *self.counts.entry(term).or_default() += 1;
            self.length += 1;
        });
    }

    /// The query's words that it has, in the query's order, with their counts.
    fn shared(&self, query: &Query) -> Vec<(u32, u32)> {
        let mut shared: Vec<_> =
            self.counts.iter().filter_map(|(&term, &n)| Some((query.word_idx(term)?, n))).collect();
        shared.sort_unstable();
        shared
    }
}

/// How well a bag matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassicMatch {
    /// Zero if no word is shared.
    pub score: f64,
    /// What each shared word adds to it, for [`Query::shares`].
    pub parts: Vec<(u32, f64)>,
}

/// A query, weighed against a collection.
pub struct Classic<'a> {
    query: &'a Query,
    weights: Vec<f64>,
}

impl<'a> Classic<'a> {
    /// Each document of the collection is one bag or several, and has a word if any of them does.
    pub fn new<'b>(query: &'a Query, documents: impl IntoIterator<Item = impl IntoIterator<Item = &'b Bag>>) -> Self {
        let (mut n_documents, mut n_holding, mut last_holder) = (0, vec![0; query.n_words()], vec![0; query.n_words()]);
        for bags in documents {
            n_documents += 1;
            for (word_idx, _) in bags.into_iter().flat_map(|bag| bag.shared(query)) {
                let is_new = std::mem::replace(&mut last_holder[word_idx as usize], n_documents) != n_documents;
                n_holding[word_idx as usize] += u32::from(is_new);
            }
        }
        let squares = n_holding.iter().zip(&query.words).map(|(&n_holding, word)| {
            let idf = 1.0 + libm::log(f64::from(n_documents.max(1u32)) / f64::from(n_holding + 1));
            f64::from(word.n_uses) * idf * idf
        });
        let squares: Vec<f64> = squares.collect();
        let norm = libm::sqrt(squares.iter().sum());
        Self { query, weights: squares.iter().map(|square| square / norm).collect() }
    }

    /// Scores one bag.
    pub fn score(&self, bag: &Bag) -> ClassicMatch {
        let shared = bag.shared(self.query);
        let coord = shared.len() as f64 / self.query.n_words() as f64;
        let part = |&(word_idx, n): &(u32, u32)| {
            (word_idx, coord * self.weights[word_idx as usize] * libm::sqrt(f64::from(n) / f64::from(bag.length)))
        };
        let parts: Vec<_> = shared.iter().map(part).collect();
        ClassicMatch { score: parts.iter().fold(0.0, |sum, part| sum + part.1), parts }
    }
}

/// Scores each bag, as a document of the collection that they make.
pub fn classic_scores(query: &Query, bags: &[Bag]) -> Vec<ClassicMatch> {
    let classic = Classic::new(query, bags.iter().map(|bag| [bag]));
    bags.iter().map(|bag| classic.score(bag)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_follow_the_formula() {
        let bags = ["save saved note list", "note", "other", "other"].map(Bag::new);
        let found = classic_scores(&Query::new("Saving the notes"), &bags);
        let (save, note) = ((1.0 + 2f64.ln()).powi(2), (1.0 + (4f64 / 3.0).ln()).powi(2));
        let expected = [(2f64.sqrt() * save + note) / 2.0, note / 2.0, 0.0, 0.0];
        for (found, expected) in found.iter().zip(expected) {
            assert!((found.score - expected / (save + note).sqrt()).abs() < 1e-12);
        }
    }

    #[test]
    fn a_document_of_several_bags_counts_once() {
        let (query, note, other) = (Query::new("note"), Bag::new("note"), Bag::new("other"));
        let score = |first: Vec<&Bag>| Classic::new(&query, [first, vec![&other]]).score(&note);
        assert_eq!(score(vec![&note, &note, &other]), score(vec![&note]));
    }
}
