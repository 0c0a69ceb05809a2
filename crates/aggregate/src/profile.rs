//! The lists of a problem over numbered items: all that a method sees.

use crate::{Error, ProblemSettings};

/// An item's place in one list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub item: u32,
    /// From 1. Tied items share the mean of their positions.
    pub rank: f64,
    /// Not negative, and higher is better. An absent item counts as 0.
    pub score: f64,
}

/// One list, best first.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub entries: Vec<Entry>,
    pub has_ties: bool,
    pub importance: f64,
}

impl List {
    /// `scored` is sorted, highest first.
    pub fn new(scored: &[(u32, f64)], importance: f64, settings: ProblemSettings) -> Self {
        // Halves are taken first so that the range of any finite scores is finite.
        let least = scored.last().map_or(0.0, |last| last.1 / 2.0);
        let range = scored.first().map_or(0.0, |first| first.1 / 2.0) - least;
        let scale = |score: f64| match settings.scale_scores {
            true if range > 0.0 => (score / 2.0 - least) / range,
            true => 0.0,
            false => score,
        };
        let mut entries = Vec::with_capacity(scored.len());
        let mut has_ties = false;
        for tie in scored.chunk_by(|a, b| a.1 == b.1) {
            let rank = entries.len() as f64 + (tie.len() + 1) as f64 / 2.0;
            entries.extend(tie.iter().map(|&(item, score)| Entry { item, rank, score: scale(score) }));
            has_ties |= tie.len() > 1;
        }
        Self { entries, has_ties, importance }
    }
}

/// Several lists over the items `0..n_items`.
///
/// Importances are not scaled to sum to 1. Sums are divided by the total at the end instead, so that whole-number
/// importances give exact costs and equal rankings tie exactly.
#[derive(Debug)]
pub(crate) struct Profile {
    pub lists: Vec<List>,
    pub n_items: usize,
    /// The length of a result: at least 1, and at most `n_items`.
    pub k: usize,
    pub total_importance: f64,
    pub settings: ProblemSettings,
}

impl Profile {
    pub fn new(mut lists: Vec<List>, n_items: usize, settings: ProblemSettings) -> Result<Self, Error> {
        let greatest = lists.iter().map(|list| list.importance).fold(0.0, f64::max);
        if n_items == 0 {
            return Err(Error::NoItems);
        } else if greatest == 0.0 {
            return Err(Error::NoImportance);
        }
        // A power of two brings the greatest near 1 without rounding, so that no sum overflows.
        for list in &mut lists {
            list.importance = libm::scalbn(list.importance, -libm::ilogb(greatest));
        }
        let total_importance = lists.iter().map(|list| list.importance).sum();
        Ok(Self { lists, n_items, k: settings.k.min(n_items), total_importance, settings })
    }

    /// The lists that have a say. One of importance 0 only brings items.
    pub fn voters(&self) -> impl Iterator<Item = &List> {
        self.lists.iter().filter(|list| list.importance > 0.0)
    }

    /// Turns an importance-weighted sum of distances into their mean. Rounding never makes it negative.
    pub fn mean(&self, sum: f64) -> f64 {
        if sum > 0.0 { sum / self.total_importance } else { 0.0 }
    }

    /// How many rankings there are: `n! / (n - k)!`.
    pub fn n_orders(&self) -> f64 {
        (0..self.k).map(|position| (self.n_items - position) as f64).product()
    }

    pub fn check_order(&self, order: &[u32]) -> Result<(), Error> {
        let mut is_free = vec![true; self.n_items];
        let is_valid = order.len() == self.k
            && order.iter().all(|&item| is_free.get_mut(item as usize).is_some_and(std::mem::take));
        if is_valid { Ok(()) } else { Err(Error::BadOrder { k: self.k, n_items: self.n_items }) }
    }
}
