//! Iterated local search under Kendall's tau.
//!
//! A descent gives each item in turn its best move: to another position, or into the ranking in place of another.
//! When no move helps, a round ends. The next shakes the best ranking so far and descends again.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::bound::lower_bound;
use crate::objective::PairTable;
use crate::outcome::{Proof, Solution};
use crate::positional::sums::borda;
use crate::profile::Profile;
use crate::solver::{Solver, Stride};
use crate::{Error, Progress};

const PAIRS_PER_STEP: usize = 1 << 20;

/// The parameters of the search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LocalSearchSettings {
    /// One seed gives one result on every platform.
    pub seed: u64,
    /// How many descents are made, unless one meets the lower bound.
    pub rounds: u32,
}

impl Default for LocalSearchSettings {
    fn default() -> Self {
        Self { seed: 1, rounds: 100 }
    }
}

pub(super) struct LocalSearch {
    profile: Arc<Profile>,
    table: PairTable,
    random: Xoshiro256PlusPlus,
    bound: f64,
    /// A smaller gain is rounding, and following it might never end.
    least_gain: f64,
    order: Vec<u32>,
    /// What each item adds to `order`. It means nothing for an item outside.
    shares: Vec<f64>,
    next_item: u32,
    n_unmoved: usize,
    best: (f64, Vec<u32>),
    n_rounds: u32,
    most_rounds: u32,
}

impl LocalSearch {
    pub fn new(profile: &Arc<Profile>, settings: LocalSearchSettings) -> Result<Self, Error> {
        Error::require_positive("rounds", settings.rounds)?;
        let table = PairTable::new(profile)?;
        let scale = (0..table.n_items as u32).fold(table.base, |sum, item| sum + table.alone(item).abs());
        let mut search = Self {
            profile: Arc::clone(profile),
            random: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
            bound: lower_bound(&table, profile.k),
            least_gain: 1e-11 * scale,
            order: borda(profile).order,
            shares: vec![0.0; table.n_items],
            table,
            next_item: 0,
            n_unmoved: 0,
            best: (f64::INFINITY, Vec::new()),
            n_rounds: 0,
            most_rounds: settings.rounds,
        };
        search.start_descent();
        Ok(search)
    }

    fn start_descent(&mut self) {
        self.n_unmoved = 0;
        for (position, &item) in self.order.iter().enumerate() {
            let (ahead, behind) = (&self.order[..position], &self.order[position + 1..]);
            let pairs_behind: f64 = behind.iter().map(|&other| self.table.pair(item, other)).sum();
            self.shares[item as usize] = self.table.appended(ahead, item) + pairs_behind;
        }
    }

    /// Makes the item's best move, and says whether there was one that helps.
    fn improve(&mut self, item: u32) -> bool {
        // What the item would add at each gap. Its pair with itself is 0, so it may be in the ranking already.
        let behind: f64 = self.order.iter().map(|&other| self.table.pair(item, other)).sum();
        let mut at_gap = vec![self.table.alone(item) + behind];
        for (gap, &other) in self.order.iter().enumerate() {
            at_gap.push(at_gap[gap] + self.table.pair(other, item) - self.table.pair(item, other));
        }

        let (change, gap, leaver) = match self.order.iter().position(|&other| other == item) {
            Some(position) => {
                let moves = at_gap.iter().enumerate().map(|(gap, added)| (added - at_gap[position], gap, position));
                moves.fold((0.0, 0, 0), cheaper)
            }
            None => self.best_replacement(item, &at_gap),
        };
        let helps = change < -self.least_gain;
        if helps {
            self.remove(leaver);
            self.insert(gap - usize::from(leaver < gap), item);
        }
        helps
    }

    /// The change of cost, the gap and the position of the leaver. The leaver is ahead of the gap or behind it, and
    /// one pass for each case carries the best gap seen so far.
    fn best_replacement(&self, item: u32, at_gap: &[f64]) -> (f64, usize, usize) {
        let mut best = (0.0, 0, 0);
        let mut gap = 0;
        for (position, &leaver) in self.order.iter().enumerate() {
            gap = if at_gap[position] < at_gap[gap] { position } else { gap };
            let saved = self.shares[leaver as usize] + self.table.pair(item, leaver);
            best = cheaper(best, (at_gap[gap] - saved, gap, position));
        }
        gap = self.order.len();
        for (position, &leaver) in self.order.iter().enumerate().rev() {
            gap = if at_gap[position + 1] < at_gap[gap] { position + 1 } else { gap };
            let saved = self.shares[leaver as usize] + self.table.pair(leaver, item);
            best = cheaper(best, (at_gap[gap] - saved, gap, position));
        }
        best
    }

    fn remove(&mut self, position: usize) {
        self.add_pairs(position, -1.0);
        self.order.remove(position);
    }

    fn insert(&mut self, position: usize, item: u32) {
        self.order.insert(position, item);
        self.shares[item as usize] = self.table.alone(item);
        self.add_pairs(position, 1.0);
    }

    fn add_pairs(&mut self, position: usize, sign: f64) {
        let item = self.order[position];
        for (place, &other) in self.order.iter().enumerate() {
            let pair = if place < position { self.table.pair(other, item) } else { self.table.pair(item, other) };
            self.shares[other as usize] += sign * pair;
            self.shares[item as usize] += sign * pair;
        }
    }

    /// Starts the next round from the best ranking, with a stretch of it drawn anew from itself and the outsiders.
    fn shake(&mut self) {
        self.order.clone_from(&self.best.1);
        let k = self.order.len() as u32;
        let length = self.random.random_range(1..=k.min(32));
        let start = self.random.random_range(0..=k - length) as usize;
        let stretch = start..start + length as usize;
        let mut is_available = vec![true; self.table.n_items];
        for &item in self.order[..stretch.start].iter().chain(&self.order[stretch.end..]) {
            is_available[item as usize] = false;
        }
        let mut pool: Vec<_> = (0..).zip(is_available).filter_map(|(item, free)| free.then_some(item)).collect();
        pool.shuffle(&mut self.random);
        self.order[stretch].copy_from_slice(&pool[..length as usize]);
        self.start_descent();
    }
}

impl Solver for LocalSearch {
    fn advance(&mut self) -> Stride {
        for _ in 0..PAIRS_PER_STEP / self.order.len() {
            self.n_unmoved = if self.improve(self.next_item) { 0 } else { self.n_unmoved + 1 };
            self.next_item = (self.next_item + 1) % self.table.n_items as u32;
            if self.n_unmoved < self.table.n_items {
                continue;
            }
            // An equal ranking replaces the best, so that the search can cross a plateau.
            let sum = self.table.sum(&self.order);
            if sum <= self.best.0 {
                self.best = (sum, self.order.clone());
            }
            self.n_rounds += 1;
            if self.n_rounds == self.most_rounds || sum <= self.bound + self.least_gain {
                let solution = Solution::new(self.best.1.clone(), Proof::AtLeast(self.profile.mean(self.bound)));
                return Break(Solution { iterations: self.n_rounds, ..solution });
            }
            self.shake();
        }
        Continue(Progress::part(self.n_rounds.into(), self.most_rounds.into()))
    }
}

fn cheaper(a: (f64, usize, usize), b: (f64, usize, usize)) -> (f64, usize, usize) {
    if b.0 < a.0 { b } else { a }
}
