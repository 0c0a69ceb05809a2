//! The Markov chain MC4 (Dwork, Kumar, Naor and Sivakumar): pick any item, and move there if a majority prefers it.
//! An item's score is its stationary probability.

use std::ops::ControlFlow::{Break, Continue};

use super::majority::Majority;
use super::top;
use crate::outcome::Solution;
use crate::profile::Profile;
use crate::solver::{Solver, Stride};
use crate::{Error, Progress};

/// The chain has settled when a sweep moves less probability than this.
const TOLERANCE: f64 = 1e-12;
const MOST_SWEEPS: u32 = 1000;

pub(crate) struct Mc4 {
    majority: Majority,
    k: usize,
    teleport: f64,
    /// For each group of eight items, and then each item: a bit for each of the eight that the item beats.
    beaten: Vec<u8>,
    /// How many items beat each of those whose contests are done.
    n_losses: Vec<f64>,
    probabilities: Vec<f64>,
    n_sweeps: u32,
}

impl Mc4 {
    pub fn new(profile: &Profile, teleport: f64) -> Result<Self, Error> {
        Error::require((1e-6..=1.0).contains(&teleport), "mc4_teleport", teleport, "from 0.000001 to 1")?;
        let n_items = profile.n_items;
        Ok(Self {
            majority: Majority::new(profile, 1 << 15)?,
            k: profile.k,
            teleport,
            beaten: vec![0; n_items.div_ceil(8) * n_items],
            n_losses: Vec::new(),
            probabilities: vec![1.0 / n_items as f64; n_items],
            n_sweeps: 0,
        })
    }

    fn hold_contests(&mut self) {
        let n_items = self.probabilities.len();
        for item in (self.n_losses.len()..n_items).take(self.majority.items_per_step()) {
            let mut n_losses = 0;
            for (beaten, &result) in self.beaten[item / 8 * n_items..].iter_mut().zip(self.majority.against(item)) {
                *beaten |= u8::from(result > 0.0) << (item % 8);
                n_losses += u32::from(result > 0.0);
            }
            self.n_losses.push(n_losses.into());
        }
    }

    /// Balances each item's outflow against its inflow, and returns how much probability moved. The chain mostly
    /// stays where it is, so this settles in far fewer sweeps than stepping the chain would.
    fn sweep(&mut self) -> f64 {
        let n_items = self.probabilities.len();
        let mut inflows = vec![0.0; n_items];
        // The sums of all subsets of eight probabilities make one look-up do for eight additions.
        let mut subset_sums = [0.0; 256];
        for (group, beaten) in self.probabilities.chunks(8).zip(self.beaten.chunks_exact(n_items)) {
            for subset in 1..1usize << group.len() {
                subset_sums[subset] = subset_sums[subset & (subset - 1)] + group[subset.trailing_zeros() as usize];
            }
            inflows.iter_mut().zip(beaten).for_each(|(inflow, &subset)| *inflow += subset_sums[usize::from(subset)]);
        }

        let (jump, walk) = (self.teleport, 1.0 - self.teleport);
        let balance = |(inflow, n_losses)| (jump + walk * inflow) / (jump * n_items as f64 + walk * n_losses);
        let balanced: Vec<f64> = inflows.iter().zip(&self.n_losses).map(balance).collect();
        let total: f64 = balanced.iter().sum();
        let mut moved = 0.0;
        for (probability, balanced) in self.probabilities.iter_mut().zip(balanced) {
            // Stopping short of the balance keeps a cycle of majorities from passing its probability round for ever.
            let change = 0.9 * (balanced / total - *probability);
            *probability += change;
            moved += change.abs();
        }
        moved
    }
}

impl Solver for Mc4 {
    fn advance(&mut self) -> Stride {
        let n_items = self.probabilities.len();
        if self.n_losses.len() < n_items {
            self.hold_contests();
            return Continue(Progress::part(self.n_losses.len() as f64, 2.0 * n_items as f64));
        }
        let moved = self.sweep();
        self.n_sweeps += 1;
        let converged = moved < TOLERANCE;
        if converged || self.n_sweeps == MOST_SWEEPS {
            return Break(Solution { iterations: self.n_sweeps, converged, ..top(&self.probabilities, self.k) });
        }
        Continue(Progress::part(1.0 + (libm::log(moved) / libm::log(TOLERANCE)).max(0.0), 2.0))
    }
}
