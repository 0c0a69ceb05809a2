//! The one entry point to every method.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::brute_force::BruteForce;
use crate::cross_entropy::InParts;
use crate::objective::Meter;
use crate::positional::{Copeland, Mc4, Robust, sums};
use crate::profile::Profile;
use crate::solver::Solver;
use crate::{CrossEntropy, Error, Genetic, Method, Outcome, Problem, Progress, Settings, exact};

/// What one step of a [`Run`] came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// There is more to do.
    Working(Progress),
    /// The method has finished.
    Done(Outcome),
}

/// Any method, advanced in short steps. Between two steps the caller can show progress, or cancel by dropping it.
pub struct Run {
    solver: Box<dyn Solver>,
    profile: Arc<Profile>,
    n_items: usize,
    outcome: Option<Outcome>,
}

impl Run {
    /// Checks the method's settings and limits, and prepares its tables. Nothing can fail after this.
    pub fn new<T>(problem: &Problem<T>, method: Method, settings: &Settings) -> Result<Self, Error> {
        let Problem { profile, whole, .. } = problem;
        let solver: Box<dyn Solver> = match method {
            Method::Ce => Box::new(InParts::new(CrossEntropy::new(problem, settings.cross_entropy)?)),
            Method::Ga => Box::new(Genetic::new(problem, settings.genetic)?),
            Method::Brute => Box::new(BruteForce::new(profile)?),
            Method::Exact => exact::solver(profile, settings.local_search)?,
            Method::Borda => Box::new(sums::borda(whole)),
            Method::Rrf => Box::new(sums::reciprocal_rank_fusion(whole, settings.rrf_constant)?),
            Method::CombSum => Box::new(sums::comb_sum(whole)),
            Method::CombMnz => Box::new(sums::comb_mnz(whole)),
            Method::Copeland => Box::new(Copeland::new(whole)?),
            Method::Mc4 => Box::new(Mc4::new(whole, settings.mc4_teleport)?),
            Method::Rra => Box::new(Robust::new(whole)),
        };
        Ok(Self { solver, profile: Arc::clone(profile), n_items: whole.n_items, outcome: None })
    }

    /// Does a short piece of the work, usually some milliseconds. Once done, it gives the same outcome every time.
    pub fn step(&mut self) -> Step {
        if let Some(outcome) = &self.outcome {
            return Step::Done(outcome.clone());
        }
        match self.solver.advance() {
            ControlFlow::Continue(progress) => Step::Working(progress),
            ControlFlow::Break(solution) => {
                let objective = Meter::new(&self.profile, self.n_items).objective(&solution.order);
                Step::Done(self.outcome.insert(solution.into_outcome(objective)).clone())
            }
        }
    }

    /// Runs to the end.
    pub fn finish(mut self) -> Outcome {
        loop {
            if let Step::Done(outcome) = self.step() {
                return outcome;
            }
        }
    }
}

impl<T> Problem<T> {
    /// Runs a method to its end, for a caller that needs no progress.
    pub fn solve(&self, method: Method, settings: &Settings) -> Result<Outcome, Error> {
        Ok(Run::new(self, method, settings)?.finish())
    }
}
