//! One iteration in parts: over web workers, which share no memory, or over several short steps.
//!
//! 1. Each of `n` workers builds the same [`CrossEntropy`].
//! 2. Worker `i` calls [`sample_part(i, n)`](CrossEntropy::sample_part) and sends its [`Share`] to the others.
//! 3. Each calls [`merge`](CrossEntropy::merge) with all `n` shares, and is where `step` would have brought it.

use std::ops::ControlFlow::{Break, Continue};

use super::{CrossEntropy, Share};
use crate::outcome::Solution;
use crate::solver::{Solver, Stride};
use crate::{Error, Iteration, Outcome, Problem, Progress};

impl CrossEntropy {
    /// Draws part `part`, from 0, of `n_parts` nearly equal parts of the next iteration. The search does not change.
    pub fn sample_part(&self, part: u32, n_parts: u32) -> Result<Share, Error> {
        Error::require(part < n_parts, "part", part.into(), "below the number of parts")?;
        Ok(self.share_of(part, n_parts))
    }

    /// Ends the next iteration from all its parts, in any order. If they are refused, the search does not change.
    pub fn merge(&mut self, shares: impl IntoIterator<Item = Share>) -> Result<Iteration, Error> {
        let (seed, iteration) = (self.settings.seed, self.next_number());
        let mut whole = Share::default();
        for share in shares {
            if (share.seed, share.iteration) != (seed, iteration) {
                return Err(Error::BadShares { iteration });
            }
            whole = whole.join(share, self.settings.n_elite());
        }
        whole.blocks.sort_unstable();
        if self.is_whole(&whole) { Ok(self.update(whole)) } else { Err(Error::BadShares { iteration }) }
    }

    /// The result so far of a search on `problem`, in the form that a [`Run`](crate::Run) gives.
    pub fn outcome<T>(&self, problem: &Problem<T>) -> Result<Outcome, Error> {
        Ok(Solution::searched(self.best(), self.convergence.last).into_outcome(problem.objective(self.best())?))
    }

    fn share_of(&self, part: u32, n_parts: u32) -> Share {
        let start = |part| (u64::from(self.settings.n_blocks()) * u64::from(part) / u64::from(n_parts)) as u32;
        self.sample_range(start(part)..start(part + 1))
    }

    fn is_whole(&self, share: &Share) -> bool {
        let profile = &self.objective.profile;
        let fits = |order: &[u32]| order.len() == profile.k && order.iter().all(|&i| (i as usize) < profile.n_items);
        share.blocks.iter().copied().eq(0..self.settings.n_blocks())
            && share.costs.len() == self.settings.samples as usize
            && share.contenders.len() >= self.settings.n_elite()
            && share.contenders.iter().all(|sample| fits(&sample.order))
            // A replica of other lists would give its sample another cost.
            && share.contenders.iter().take(1).all(|sample| self.objective.cost(&sample.order) == sample.cost)
    }
}

/// Runs a search with each step kept short, however many samples an iteration draws.
pub(crate) struct InParts {
    search: CrossEntropy,
    n_parts: u32,
    n_drawn: u32,
    drawn: Share,
}

impl InParts {
    /// An iteration at the paper's settings is one step.
    const WORK_PER_STEP: u64 = 1 << 22;

    pub fn new(search: CrossEntropy) -> Self {
        let work = u64::from(search.settings.samples) * search.objective.work_per_ranking();
        let n_parts = work.div_ceil(Self::WORK_PER_STEP).min(search.settings.n_blocks().into()) as u32;
        Self { search, n_parts, n_drawn: 0, drawn: Share::default() }
    }
}

impl Solver for InParts {
    fn advance(&mut self) -> Stride {
        let share = self.search.share_of(self.n_drawn, self.n_parts);
        self.drawn = std::mem::take(&mut self.drawn).join(share, self.search.settings.n_elite());
        self.n_drawn = (self.n_drawn + 1) % self.n_parts;
        if self.n_drawn > 0 {
            return Continue(Progress::default());
        }
        match self.search.update(std::mem::take(&mut self.drawn)) {
            last if last.done => Break(Solution::searched(self.search.best(), last)),
            iteration => Continue(Progress::after(iteration)),
        }
    }
}
