//! Every ranking in turn.

use std::ops::ControlFlow::{Break, Continue};

use crate::objective::{FootruleTable, Meter, PairTable};
use crate::outcome::{Proof, Solution, are_tied};
use crate::profile::Profile;
use crate::solver::{Solver, Stride};
use crate::{Distance, Error, Problem, Progress, Sample};

/// Some seconds of work: all the orders of 11 items, but not of 12.
const MOST_ORDERS: u64 = 100_000_000;

const ORDERS_PER_STEP: u32 = 1 << 17;

impl<T> Problem<T> {
    /// How many rankings there are to choose from, as a power of ten: the count itself soon overflows.
    pub fn log10_orders(&self) -> f64 {
        (0..self.k()).map(|position| libm::log10((self.profile.n_items - position) as f64)).sum()
    }

    /// Every ranking with its objective, in lexicographic order of indices. More than 8 items' worth are refused.
    pub fn all_orders(&self) -> Result<Vec<Sample>, Error> {
        Error::limit("rankings to list", self.profile.n_orders(), 40_320, "lower k or give fewer items")?;
        let mut meter = Meter::new(&self.profile, self.profile.n_items);
        let mut orders = Orders::new(&self.profile);
        let mut samples = Vec::new();
        loop {
            let order = orders.current.clone();
            samples.push(Sample { index: samples.len() as u32, cost: meter.objective(&order), order });
            if orders.advance().is_none() {
                return Ok(samples);
            }
        }
    }
}

/// The rankings of `k` of `n` items, in lexicographic order.
struct Orders {
    current: Vec<u32>,
    is_used: Vec<bool>,
}

impl Orders {
    fn new(profile: &Profile) -> Self {
        Self {
            current: (0..profile.k as u32).collect(),
            is_used: (0..profile.n_items).map(|i| i < profile.k).collect(),
        }
    }

    /// Moves to the next ranking, and returns the first position that changed.
    fn advance(&mut self) -> Option<usize> {
        let changed = (0..self.current.len()).rev().find(|&position| {
            let item = self.current[position] as usize;
            self.is_used[item] = false;
            self.place_first_free(position, item + 1)
        })?;
        for position in changed + 1..self.current.len() {
            self.place_first_free(position, 0);
        }
        Some(changed)
    }

    fn place_first_free(&mut self, position: usize, from: usize) -> bool {
        let Some(item) = (from..self.is_used.len()).find(|&item| !self.is_used[item]) else { return false };
        self.is_used[item] = true;
        self.current[position] = item as u32;
        true
    }
}

enum Table {
    Footrule(FootruleTable),
    Kendall(PairTable),
}

/// Finds the first optimum in lexicographic order. Neighbouring rankings share a prefix, and so its cost.
pub(crate) struct BruteForce {
    table: Table,
    orders: Orders,
    /// The cost of each prefix of the current ranking. Those up to the length `n_known` are up to date.
    prefix_sums: Vec<f64>,
    n_known: usize,
    best: (f64, Vec<u32>),
    n_tried: f64,
    n_orders: f64,
}

impl BruteForce {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let n_orders = profile.n_orders();
        Error::limit("rankings for brute force", n_orders, MOST_ORDERS, "lower k or use the exact method")?;
        let table = match profile.settings.distance {
            Distance::Footrule => Table::Footrule(FootruleTable::new(profile)?),
            Distance::Kendall => Table::Kendall(PairTable::new(profile)?),
        };
        let (Table::Footrule(FootruleTable { base, .. }) | Table::Kendall(PairTable { base, .. })) = table;
        let (orders, prefix_sums) = (Orders::new(profile), vec![base; profile.k + 1]);
        Ok(Self { table, orders, prefix_sums, n_known: 0, best: (f64::MAX, Vec::new()), n_tried: 0.0, n_orders })
    }

    fn current_sum(&mut self) -> f64 {
        let order = &self.orders.current;
        for (position, &item) in order.iter().enumerate().skip(self.n_known) {
            self.prefix_sums[position + 1] = self.prefix_sums[position]
                + match &self.table {
                    Table::Footrule(table) => table.cells[position * table.n_items + item as usize],
                    Table::Kendall(table) => table.appended(&order[..position], item),
                };
        }
        self.prefix_sums[order.len()]
    }
}

impl Solver for BruteForce {
    fn advance(&mut self) -> Stride {
        for _ in 0..ORDERS_PER_STEP {
            let sum = self.current_sum();
            if sum < self.best.0 && !are_tied(sum, self.best.0) {
                self.best = (sum, self.orders.current.clone());
            }
            match self.orders.advance() {
                Some(changed) => self.n_known = changed,
                None => return Break(Solution::new(self.best.1.clone(), Proof::Optimal)),
            }
        }
        self.n_tried += f64::from(ORDERS_PER_STEP);
        Continue(Progress::part(self.n_tried, self.n_orders))
    }
}
