//! Robust rank aggregation (Kolde, Laur, Adler and Vilo).
//!
//! If the lists were random, an item's ranks over the number of items would be uniform. For each `j`, take the chance
//! that `j` lists or more rank it as well as its `j`-th best rank. The least of these, times the number of lists, is
//! its p-value. Lists count equally, as the model has no weights.

use std::ops::ControlFlow::{Break, Continue};

use super::top;
use crate::Progress;
use crate::profile::Profile;
use crate::solver::{Solver, Stride};

const RANKS_PER_STEP: usize = 1 << 15;

pub(crate) struct Robust {
    k: usize,
    /// Each item's ranks in the lists that hold it, over the number of items. An absent item's would be 1.
    quantiles: Vec<Vec<f64>>,
    /// The logarithm of `n_lists` choose each number.
    log_choices: Vec<f64>,
    /// The negated logarithm of each item's least chance so far. Chances themselves underflow with many lists.
    surprises: Vec<f64>,
}

impl Robust {
    pub fn new(profile: &Profile) -> Self {
        let mut quantiles = vec![Vec::new(); profile.n_items];
        for entry in profile.voters().flat_map(|list| &list.entries) {
            quantiles[entry.item as usize].push(entry.rank / profile.n_items as f64);
        }
        let n_lists = profile.voters().count();
        let log_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
        let log_choices =
            (0..=n_lists).map(|j| log_factorial(n_lists) - (log_factorial(j) + log_factorial(n_lists - j)));
        Self { k: profile.k, quantiles, log_choices: log_choices.collect(), surprises: Vec::new() }
    }

    fn n_lists(&self) -> usize {
        self.log_choices.len() - 1
    }

    /// The logarithm of the chance of `least` successes or more, in one trial for each list.
    fn log_tail(&self, least: usize, chance: f64) -> f64 {
        if chance >= 1.0 {
            0.0
        } else if least as f64 >= chance * self.n_lists() as f64 {
            self.log_falling_tail(least, chance)
        } else {
            libm::log1p(-libm::exp(self.log_falling_tail(self.n_lists() - least + 1, 1.0 - chance)))
        }
    }

    /// From the mean upwards the binomial terms only fall, so their ratios to the first can be summed safely.
    fn log_falling_tail(&self, least: usize, chance: f64) -> f64 {
        let n_lists = self.n_lists();
        let odds = chance / (1.0 - chance);
        let (mut term, mut sum) = (1.0, 1.0);
        for successes in least..n_lists {
            term *= odds * (n_lists - successes) as f64 / (successes + 1) as f64;
            sum += term;
            if term < f64::EPSILON {
                break;
            }
        }
        let log_first = least as f64 * libm::log(chance) + (n_lists - least) as f64 * libm::log1p(-chance);
        self.log_choices[least] + log_first + libm::log(sum)
    }
}

impl Solver for Robust {
    fn advance(&mut self) -> Stride {
        let n_items = self.quantiles.len();
        for item in (self.surprises.len()..n_items).take(RANKS_PER_STEP.div_ceil(self.n_lists())) {
            self.quantiles[item].sort_unstable_by(f64::total_cmp);
            let log_tails = self.quantiles[item].iter().zip(1..).map(|(&quantile, j)| self.log_tail(j, quantile));
            self.surprises.push(0.0 - log_tails.fold(0.0, f64::min));
        }
        if self.surprises.len() < n_items {
            return Continue(Progress::part(self.surprises.len() as f64, n_items as f64));
        }
        // The order comes from the chances before they are capped at 1, which would tie most items.
        let mut solution = top(&self.surprises, self.k);
        for score in solution.scored.iter_mut().flat_map(|(_, scores)| scores) {
            *score = (libm::exp(-*score) * self.n_lists() as f64).min(1.0);
        }
        Break(solution)
    }
}
