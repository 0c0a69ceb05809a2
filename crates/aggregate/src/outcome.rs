//! What methods report.

use serde::{Deserialize, Serialize};

use crate::Iteration;

/// Whether two costs or scores are the same. Equal sums of fractions can differ in their last bits.
pub(crate) fn are_tied(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs())
}

/// One ranking among many: a sample, a member of a population, or one of all the orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Its number among the others, from 0.
    pub index: u32,
    /// Its objective.
    pub cost: f64,
    /// Its item indices, best first.
    pub order: Vec<u32>,
}

/// How far a [`Run`](crate::Run) has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The part of the work that is done, from 0 to 1. A stochastic search cannot tell.
    pub fraction: Option<f64>,
    /// The iteration or generation that this step ended, if it ended one.
    pub iteration: Option<Iteration>,
}

impl Progress {
    pub(crate) fn after(iteration: Iteration) -> Self {
        Self { fraction: None, iteration: Some(iteration) }
    }

    pub(crate) fn part(done: f64, total: f64) -> Self {
        Self { fraction: Some(done / total), iteration: None }
    }
}

/// The result of any method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The `k` item indices, best first. [`Problem::items_of`](crate::Problem::items_of) names them.
    pub order: Vec<u32>,
    /// The rank of each, from 1. Items that a positional method ties share their first position.
    pub ranks: Vec<u32>,
    /// A positional method's score of each. Higher is better, except for robust rank aggregation's p-values.
    pub scores: Option<Vec<f64>>,
    /// The problem's objective for `order`, whether or not the method aims at it.
    pub objective: f64,
    /// A value that no ranking's objective is below. The exact method and brute force give one.
    pub lower_bound: Option<f64>,
    /// Iterations, generations, rounds of local search or sweeps of the chain. It is 1 for the other methods.
    pub iterations: u32,
    /// False if the method stopped at its limit of iterations.
    pub converged: bool,
    /// The last iteration of a stochastic search, which no [`Progress`] reports.
    pub last: Option<Iteration>,
}

impl Outcome {
    /// Whether the ranking is proved to be a minimum of the objective.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == Some(self.objective)
    }
}

/// What a method has proved about the minimum.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Proof {
    None,
    AtLeast(f64),
    Optimal,
}

/// An [`Outcome`] before its objective is measured, which is done in one way for all methods.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub order: Vec<u32>,
    /// Ranks and scores.
    pub scored: Option<(Vec<u32>, Vec<f64>)>,
    pub proof: Proof,
    pub iterations: u32,
    pub converged: bool,
    pub last: Option<Iteration>,
}

impl Solution {
    pub fn new(order: Vec<u32>, proof: Proof) -> Self {
        Self { order, scored: None, proof, iterations: 1, converged: true, last: None }
    }

    pub fn searched(order: &[u32], last: Iteration) -> Self {
        let solution = Self::new(order.to_vec(), Proof::None);
        Self { iterations: last.number, converged: last.converged, last: Some(last), ..solution }
    }

    pub fn into_outcome(self, objective: f64) -> Outcome {
        let Self { order, scored, proof, iterations, converged, last } = self;
        let (ranks, scores) = scored.unzip();
        let ranks = ranks.unwrap_or_else(|| (1..=order.len() as u32).collect());
        let lower_bound = match proof {
            Proof::None => None,
            Proof::AtLeast(bound) if bound < objective && !are_tied(bound, objective) => Some(bound),
            Proof::AtLeast(_) | Proof::Optimal => Some(objective),
        };
        Outcome { order, ranks, scores, objective, lower_bound, iterations, converged, last }
    }
}
