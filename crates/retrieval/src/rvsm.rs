//! BugLocator's revised vector space model (Zhou, Zhang and Lo, ICSE 2012), without its part from earlier reports.
//!
//! A term weighs `(1 + ln tf) · ln(N / df)`. A document's score is the cosine of its angle with the query, times the
//! logistic function of its length, which is first scaled to run from 0 for the shortest to 1 for the longest.

use foldhash::HashMap;

use crate::words::Term;
use crate::{Bag, Query};

/// Without it nothing could be found in a collection of one file, which filtering can leave.
const LEAST_IDF: f64 = 1e-9;

fn damped(n_uses: u32) -> f64 {
    1.0 + libm::log(n_uses.into())
}

/// Scores each bag, as a document of the collection that they make.
pub fn rvsm_scores(query: &Query, bags: &[&Bag]) -> Vec<f64> {
    let mut n_holding: HashMap<Term, u32> = HashMap::default();
    bags.iter().flat_map(|bag| bag.counts.keys()).for_each(|&term| *n_holding.entry(term).or_default() += 1);
    let idf = |n_holding: u32| libm::log(bags.len() as f64 / f64::from(n_holding)).max(LEAST_IDF);
    let mut asked = vec![0.0; query.n_words()];
    for (word_idx, n) in n_holding.iter().filter_map(|(&term, &n)| Some((query.word_idx(term)? as usize, n))) {
        asked[word_idx] = damped(query.words[word_idx].n_uses) * idf(n);
    }
    let asked_square: f64 = asked.iter().map(|weight| weight * weight).sum();
    let lengths = || bags.iter().map(|bag| bag.length);
    let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));

    let score = |bag: &&Bag| {
        let mut counts: Vec<_> = bag.counts.iter().collect();
        counts.sort_unstable();
        let (mut product, mut square) = (0.0, 0.0);
        for (term, &n_uses) in counts {
            let weight = damped(n_uses) * idf(n_holding[term]);
            product += query.word_idx(*term).map_or(0.0, |idx| weight * asked[idx as usize]);
            square += weight * weight;
        }
        let length = f64::from(bag.length - shortest) / f64::from((longest - shortest).max(1));
        if product > 0.0 { product / libm::sqrt(square * asked_square) / (1.0 + libm::exp(-length)) } else { 0.0 }
    };
    bags.iter().map(score).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sole_document_is_found() {
        assert!(rvsm_scores(&Query::new("note"), &[&Bag::new("note")])[0] > 0.0);
    }

    #[test]
    fn scores_follow_the_formula() {
        let bags = ["save saved note list", "note", "list list", "plant"].map(Bag::new);
        let found = rvsm_scores(&Query::new("Saving the notes crashes"), &bags.each_ref());
        let (rare, usual) = (4f64.ln(), 2f64.ln());
        let (twice, query_length) = ((1.0 + 2f64.ln()) * rare, rare.hypot(usual));
        let cosine = (twice * rare + usual * usual) / query_length / (twice * twice + 2.0 * usual * usual).sqrt();
        let expected = [cosine / (1.0 + (-1f64).exp()), usual / query_length / 2.0, 0.0, 0.0];
        found.iter().zip(expected).for_each(|(found, expected)| assert!((found - expected).abs() < 1e-12));
    }
}
