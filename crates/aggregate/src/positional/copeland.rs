//! Copeland's rule: a point for each pairwise contest won, and half a point for each one drawn.

use std::ops::ControlFlow::{Break, Continue};

use super::majority::Majority;
use super::top;
use crate::profile::Profile;
use crate::solver::{Solver, Stride};
use crate::{Error, Progress};

pub(crate) struct Copeland {
    majority: Majority,
    k: usize,
    /// Each item's wins less its losses, against the first `n_met` items.
    balances: Vec<f32>,
    n_met: usize,
}

impl Copeland {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let majority = Majority::new(profile, 1 << 17)?;
        Ok(Self { majority, k: profile.k, balances: vec![0.0; profile.n_items], n_met: 0 })
    }
}

impl Solver for Copeland {
    fn advance(&mut self) -> Stride {
        let n_items = self.balances.len();
        for item in (self.n_met..n_items).take(self.majority.items_per_step()) {
            self.balances.iter_mut().zip(self.majority.against(item)).for_each(|(balance, result)| *balance += result);
            self.n_met += 1;
        }
        if self.n_met < n_items {
            return Continue(Progress::part(self.n_met as f64, n_items as f64));
        }
        let points = |&balance: &f32| ((n_items - 1) as f64 + f64::from(balance)) / 2.0;
        Break(top(&self.balances.iter().map(points).collect::<Vec<_>>(), self.k))
    }
}
