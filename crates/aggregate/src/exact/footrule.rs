//! The footrule optimum, and among the optima the one of least squared displacement.
//!
//! Two equally important lists have very many optima, both inputs among them, so the first criterion alone is of
//! little use. The second prefers the compromise. It is a second assignment, over just the pairs that some optimum
//! may use. One assignment with a huge factor on the first criterion would lose the second to rounding.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::assignment::Assignment;
use crate::objective::FootruleTable;
use crate::outcome::{Proof, Solution};
use crate::profile::Profile;
use crate::solver::{Solver, Stride};
use crate::{Error, Progress};

const CELLS_PER_STEP: usize = 1 << 23;

/// Slack below this part of the greatest cost is rounding.
const TOLERANCE: f64 = 1e-12;

pub(super) struct ExactFootrule {
    profile: Arc<Profile>,
    assignment: Assignment,
    tolerance: f64,
    is_second: bool,
}

impl ExactFootrule {
    pub fn new(profile: &Arc<Profile>) -> Result<Self, Error> {
        let cells = FootruleTable::new(profile)?.cells;
        let assignment = Assignment::new(&cells, profile.n_items, &Vec::from_iter(0..profile.k as u32));
        Ok(Self { profile: Arc::clone(profile), assignment, tolerance: TOLERANCE * greatest(&cells), is_second: false })
    }

    /// By complementary slackness, the optima are the assignments that use only pairs without slack, and that leave
    /// out no item with a price.
    fn among_optima(&self) -> Assignment {
        let mut cells = FootruleTable::squared(&self.profile).cells;
        let outweighs_all = (2.0 * greatest(&cells) * self.profile.k as f64).ceil() + 1.0;
        for (position, row) in cells.chunks_exact_mut(self.profile.n_items).enumerate() {
            let chosen = self.assignment.columns[position] as usize;
            for (item, cell) in row.iter_mut().enumerate() {
                if item != chosen && self.assignment.slack(position, item) > self.tolerance {
                    *cell = f64::INFINITY;
                } else if self.assignment.column_prices[item] < -self.tolerance {
                    *cell -= outweighs_all;
                }
            }
        }
        Assignment::new(&cells, self.profile.n_items, &self.assignment.columns)
    }
}

impl Solver for ExactFootrule {
    fn advance(&mut self) -> Stride {
        if self.assignment.advance(CELLS_PER_STEP) {
            if self.is_second {
                return Break(Solution::new(self.assignment.columns.clone(), Proof::Optimal));
            }
            self.assignment = self.among_optima();
            self.is_second = true;
        }
        let part = self.assignment.columns.len() as f64 / self.profile.k as f64;
        Continue(Progress::part(f64::from(self.is_second) + part, 2.0))
    }
}

fn greatest(cells: &[f64]) -> f64 {
    // Magnitudes order as their bits do, and integers vectorise.
    f64::from_bits(cells.iter().map(|cell| cell.abs().to_bits()).max().unwrap_or(0))
}
