//! Kendall's tau to all the lists as a sum over the chosen items and their pairs, for methods that change a ranking
//! one item at a time.

use crate::Error;
use crate::profile::{List, Profile};

/// The sum for a ranking is `base`, plus [`alone`](Self::alone) of each of its items, plus [`pair`](Self::pair) of
/// each two of them in their order. Items that are left out need no terms: those are folded into the others.
#[derive(Clone, Debug)]
pub(crate) struct PairTable {
    pub base: f64,
    alone: Vec<f64>,
    pairs: Vec<f64>,
    pub n_items: usize,
}

impl PairTable {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let n_items = profile.n_items;
        Error::limit("items under Kendall's tau", n_items as f64, 1 << 12, "lower k or use the footrule")?;
        let mut table = Self { base: 0.0, alone: vec![0.0; n_items], pairs: vec![0.0; n_items * n_items], n_items };
        for list in profile.voters() {
            table.add(profile, list);
        }
        Ok(table)
    }

    fn add(&mut self, profile: &Profile, list: &List) {
        let penalty = profile.settings.kendall_penalty;
        let weight = |gap: f64| list.importance * if profile.settings.score_weighted { gap } else { 1.0 };
        let mut is_listed = vec![false; self.n_items];
        list.entries.iter().for_each(|entry| is_listed[entry.item as usize] = true);
        let unlisted: Vec<_> = (0..self.n_items).filter(|&item| !is_listed[item]).collect();

        for (place, better) in list.entries.iter().enumerate() {
            for worse in &list.entries[place + 1..] {
                let weight = weight(better.score - worse.score);
                let opposite = if better.rank < worse.rank { weight } else { 0.0 };
                self.add_pair(better.item as usize, worse.item as usize, opposite, penalty * weight);
            }
            for &worse in &unlisted {
                self.add_pair(better.item as usize, worse, weight(better.score), 0.0);
            }
        }

        let both_unlisted = penalty * weight(0.0);
        if both_unlisted > 0.0 {
            for &ahead in &unlisted {
                for &behind in unlisted.iter().filter(|&&behind| behind != ahead) {
                    self.pairs[ahead * self.n_items + behind] += both_unlisted;
                }
            }
        }
    }

    /// Adds a pair that costs `opposite` if `worse` is chosen ahead of `better` or without it, `neither` if both are
    /// left out, and otherwise nothing.
    fn add_pair(&mut self, better: usize, worse: usize, opposite: f64, neither: f64) {
        self.base += neither;
        self.alone[better] -= neither;
        self.alone[worse] += opposite - neither;
        self.pairs[better * self.n_items + worse] += neither - opposite;
        self.pairs[worse * self.n_items + better] += neither;
    }

    pub fn alone(&self, item: u32) -> f64 {
        self.alone[item as usize]
    }

    pub fn pair(&self, ahead: u32, behind: u32) -> f64 {
        self.pairs[ahead as usize * self.n_items + behind as usize]
    }

    /// What appending `item` to `prefix` adds.
    pub fn appended(&self, prefix: &[u32], item: u32) -> f64 {
        prefix.iter().fold(self.alone(item), |sum, &ahead| sum + self.pair(ahead, item))
    }

    pub fn sum(&self, order: &[u32]) -> f64 {
        order.iter().enumerate().fold(self.base, |sum, (position, &item)| sum + self.appended(&order[..position], item))
    }
}
