//! A bug report as terms.

use std::ops::Range;

use faultlens_core::WordShare;
use foldhash::HashMap;

use crate::words::{Term, for_each_term};

/// The distinct terms of a report, in order of first use. Title and description weigh the same, so they are one bag.
#[derive(Debug, Default)]
pub struct Query {
    pub(crate) words: Vec<QueryWord>,
    index: HashMap<Term, u32>,
    pub(crate) n_tokens: u32,
    /// Words that follow each other, numbered in order of first use.
    phrases: HashMap<(u32, u32), u32>,
}

#[derive(Debug)]
pub(crate) struct QueryWord {
    text: String,
    /// A word that the report repeats counts each time.
    pub(crate) n_uses: u32,
}

impl Query {
    /// Reads a report.
    pub fn new(report: &str) -> Self {
        let (mut query, mut previous) = (Self::default(), None);
        for_each_term(report, |range, term| {
            let idx = *query.index.entry(term).or_insert_with(|| {
                query.words.push(QueryWord { text: report[range].to_lowercase(), n_uses: 0 });
                query.words.len() as u32 - 1
            });
            query.words[idx as usize].n_uses += 1;
            query.n_tokens += 1;
            if let Some(previous) = previous.replace(idx) {
                let n_phrases = query.phrases.len() as u32;
                query.phrases.entry((previous, idx)).or_insert(n_phrases);
            }
        });
        query
    }

    /// The number of distinct terms.
    pub fn n_words(&self) -> usize {
        self.words.len()
    }

    /// The words of `text` that the report also has: their bytes, and which of the report's words each is.
    pub fn matches(&self, text: &str) -> Vec<(Range<usize>, u32)> {
        let mut matches = Vec::new();
        for_each_term(text, |range, term| matches.extend(self.word_idx(term).map(|idx| (range, idx))));
        matches
    }

    /// Names the parts of a score, weightiest first.
    pub fn shares(&self, parts: &[(u32, f64)]) -> Vec<WordShare> {
        let total: f64 = parts.iter().map(|part| part.1).sum();
        let share = |&(word_idx, part): &(u32, f64)| WordShare {
            word: self.words[word_idx as usize].text.clone(),
            word_idx,
            share: part / total,
        };
        let mut shares: Vec<_> = parts.iter().map(share).collect();
        shares.sort_by(|a, b| b.share.total_cmp(&a.share));
        shares
    }

    pub(crate) fn n_phrases(&self) -> usize {
        self.phrases.len()
    }

    /// The phrases are numbered on from the words.
    pub(crate) fn phrase_idx(&self, words: (u32, u32)) -> Option<u32> {
        self.phrases.get(&words).map(|idx| idx + self.words.len() as u32)
    }

    pub(crate) fn word_idx(&self, term: Term) -> Option<u32> {
        self.index.get(&term).copied()
    }
}
