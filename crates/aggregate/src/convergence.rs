//! The stopping rule that the two stochastic searches share.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::outcome::are_tied;

/// One iteration of cross-entropy, or one generation of the genetic search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Iteration {
    /// Counted from 1.
    pub number: u32,
    /// The least objective among this iteration's rankings.
    pub best: f64,
    /// Their median objective.
    pub median: f64,
    /// Whether the least objective has been the same `conv_in` times running.
    pub converged: bool,
    /// Whether the search has converged or used all its iterations.
    pub done: bool,
}

/// Stops a search when its minimum repeats, as RankAggreg does.
#[derive(Clone, Debug)]
pub(crate) struct Convergence {
    conv_in: u32,
    max_iterations: u32,
    n_repeats: u32,
    pub last: Iteration,
}

impl Convergence {
    pub fn new(conv_in: u32, max_iterations: u32) -> Result<Self, Error> {
        Error::require_positive("conv_in", conv_in)?;
        Error::require_positive("max_iterations", max_iterations)?;
        Ok(Self { conv_in, max_iterations, n_repeats: 0, last: Iteration::default() })
    }

    /// Records an iteration from its costs, which must not be empty and are left in no particular order.
    pub fn record(&mut self, costs: &mut [f64]) -> Iteration {
        let best = costs.iter().copied().fold(f64::INFINITY, f64::min);
        self.n_repeats = if are_tied(best, self.last.best) { self.n_repeats + 1 } else { 1 };
        let number = self.last.number + 1;
        let converged = self.n_repeats >= self.conv_in;
        let done = converged || number >= self.max_iterations;
        self.last = Iteration { number, best, median: median(costs), converged, done };
        self.last
    }
}

fn median(costs: &mut [f64]) -> f64 {
    let is_odd = costs.len() % 2 == 1;
    let (lower, &mut upper, _) = costs.select_nth_unstable_by(costs.len() / 2, f64::total_cmp);
    if is_odd { upper } else { lower.iter().copied().fold(f64::NEG_INFINITY, f64::max).midpoint(upper) }
}
