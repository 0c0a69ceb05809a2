//! The Kendall optimum by dynamic programming over sets of items.
//!
//! What an item adds at the end of a prefix depends on which items the prefix holds, not on their order. So the best
//! order of each set is found from those of its subsets, in `2^n` states where there are `n!` orders.

use std::ops::ControlFlow::{Break, Continue};

use crate::Progress;
use crate::objective::PairTable;
use crate::outcome::{Proof, Solution};
use crate::solver::{Solver, Stride};

const SETS_PER_STEP: usize = 1 << 16;

pub(super) struct Subsets {
    k: u32,
    n_items: usize,
    /// A set's bits are split here, so that a sum over its members is two look-ups in small tables.
    n_low_bits: usize,
    /// For each set of the low items, and then each item: what appending the item to the set adds.
    after_low: Vec<f64>,
    /// What the high items of a set add to that.
    after_high: Vec<f64>,
    /// For each set so far: the sum of its best order, and that order's last item.
    sums: Vec<f64>,
    last_items: Vec<u8>,
    best_set: Option<usize>,
}

impl Subsets {
    /// Four million sets take 36 MB and a fraction of a second.
    pub const MOST_ITEMS: usize = 22;

    pub fn new(table: &PairTable, k: usize) -> Self {
        let n_items = table.n_items as u32;
        let tabulate = |mut sums: Vec<f64>, members: std::ops::Range<u32>| {
            for member in members {
                let with_member =
                    sums.iter().zip((0..n_items).cycle()).map(|(sum, item)| sum + table.pair(member, item));
                sums.extend(with_member.collect::<Vec<_>>());
            }
            sums
        };
        Self {
            k: k as u32,
            n_items: table.n_items,
            n_low_bits: table.n_items / 2,
            after_low: tabulate((0..n_items).map(|item| table.alone(item)).collect(), 0..n_items / 2),
            after_high: tabulate(vec![0.0; table.n_items], n_items / 2..n_items),
            sums: vec![0.0],
            last_items: vec![0],
            best_set: None,
        }
    }

    fn best_ending(&self, set: usize) -> (f64, u8) {
        // An item's pair with itself is 0, so the whole set serves as the prefix of each of its members.
        let after_low = &self.after_low[set % (1 << self.n_low_bits) * self.n_items..];
        let after_high = &self.after_high[(set >> self.n_low_bits) * self.n_items..];
        let mut best = (f64::INFINITY, 0);
        let mut members = set;
        while members != 0 {
            let item = members.trailing_zeros() as usize;
            members &= members - 1;
            let sum = self.sums[set ^ (1 << item)] + after_low[item] + after_high[item];
            if sum <= best.0 {
                best = (sum, item as u8);
            }
        }
        best
    }

    fn order_of(&self, mut set: usize) -> Vec<u32> {
        let mut order = vec![0; self.k as usize];
        for item in order.iter_mut().rev() {
            *item = self.last_items[set].into();
            set ^= 1 << *item;
        }
        order
    }
}

impl Solver for Subsets {
    fn advance(&mut self) -> Stride {
        let n_sets = 1 << self.n_items;
        for set in (self.sums.len()..n_sets).take(SETS_PER_STEP) {
            let (sum, last_item) = if set.count_ones() <= self.k { self.best_ending(set) } else { (0.0, 0) };
            self.sums.push(sum);
            self.last_items.push(last_item);
            if set.count_ones() == self.k && self.best_set.is_none_or(|best| sum < self.sums[best]) {
                self.best_set = Some(set);
            }
        }
        match self.best_set {
            Some(set) if self.sums.len() == n_sets => Break(Solution::new(self.order_of(set), Proof::Optimal)),
            _ => Continue(Progress::part(self.sums.len() as f64, n_sets as f64)),
        }
    }
}
