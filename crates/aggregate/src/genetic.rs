//! The genetic algorithm of Pihur, Datta and Datta: selection by fitness, one-point crossover, and mutation.

use std::ops::ControlFlow::{Break, Continue};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::convergence::Convergence;
use crate::objective::Objective;
use crate::outcome::Solution;
use crate::solver::{Solver, Stride};
use crate::{Error, Iteration, Problem, Progress, Sample};

/// The parameters of the search. The default is RankAggreg's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GeneticSettings {
    /// One seed gives one result on every platform.
    pub seed: u64,
    /// `popSize`: how many rankings a generation holds.
    pub population: u32,
    /// `CP`: the chance that a pair of rankings swap their tails.
    pub crossover: f64,
    /// `MP`: the fraction of all the population's positions that mutate in a generation.
    pub mutation: f64,
    /// The search stops when its minimum is the same this many times running.
    pub conv_in: u32,
    /// The search stops after this many generations in any case.
    pub max_iterations: u32,
}

impl Default for GeneticSettings {
    fn default() -> Self {
        Self { seed: 1, population: 100, crossover: 0.4, mutation: 0.01, conv_in: 30, max_iterations: 1000 }
    }
}

/// A genetic search in progress.
#[derive(Clone, Debug)]
pub struct Genetic {
    settings: GeneticSettings,
    objective: Objective,
    random: Xoshiro256PlusPlus,
    /// The members' rankings, one after another.
    members: Vec<u32>,
    costs: Vec<f64>,
    convergence: Convergence,
    best: (f64, Vec<u32>),
}

impl Genetic {
    /// Starts from random rankings.
    pub fn new<T>(problem: &Problem<T>, settings: GeneticSettings) -> Result<Self, Error> {
        let (n_items, k) = (problem.profile.n_items, problem.k());
        Error::require(settings.population >= 2, "population", settings.population.into(), "at least 2")?;
        Error::require_fraction("crossover", settings.crossover)?;
        Error::require_fraction("mutation", settings.mutation)?;
        let size = f64::from(settings.population) * k as f64;
        Error::limit("members times positions", size, 1 << 22, "use a smaller population")?;
        let convergence = Convergence::new(settings.conv_in, settings.max_iterations)?;
        let objective = Objective::new(&problem.profile)?;

        let mut random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let mut items: Vec<_> = (0..n_items as u32).collect();
        let mut members = Vec::new();
        for _ in 0..settings.population {
            members.extend_from_slice(items.partial_shuffle(&mut random, k).0);
        }
        let costs = members.chunks_exact(k).map(|member| objective.cost(member)).collect();
        Ok(Self { settings, objective, random, members, costs, convergence, best: (f64::INFINITY, Vec::new()) })
    }

    /// Makes one generation; the first is the random start. The caller stops when it says `done`.
    pub fn step(&mut self) -> Iteration {
        let k = self.objective.profile.k;
        if self.convergence.last.number > 0 {
            self.select();
            self.cross();
            self.mutate();
        }
        for (member, cost) in self.members.chunks_exact(k).zip(&mut self.costs) {
            if cost.is_nan() {
                *cost = self.objective.cost(member);
            }
            if *cost < self.best.0 {
                self.best = (*cost, member.to_vec());
            }
        }
        self.convergence.record(&mut self.costs.clone())
    }

    /// The best ranking of any generation so far, as item indices. It is empty before the first.
    pub fn best(&self) -> &[u32] {
        &self.best.1
    }

    /// The last generation's members.
    pub fn population(&self) -> Vec<Sample> {
        let members = self.members.chunks_exact(self.objective.profile.k).zip(&self.costs).zip(0..);
        members.map(|((order, &cost), index)| Sample { index, cost, order: order.to_vec() }).collect()
    }

    /// Draws the next generation with chances in proportion to each member's lead over the worst.
    fn select(&mut self) {
        let k = self.objective.profile.k;
        let worst = self.costs.iter().copied().fold(0.0, f64::max);
        let mut total = 0.0;
        let mut ends = Vec::with_capacity(self.costs.len());
        for cost in &self.costs {
            total += worst - cost;
            ends.push(total);
        }
        if total == 0.0 {
            // All are equally fit.
            ends.iter_mut().zip(1..).for_each(|(end, count)| *end = f64::from(count));
            total = ends.len() as f64;
        }
        let (mut members, mut costs) = (Vec::with_capacity(self.members.len()), Vec::with_capacity(ends.len()));
        for _ in 0..ends.len() {
            let target = self.random.random::<f64>() * total;
            let parent = ends.partition_point(|&end| end <= target).min(ends.len() - 1);
            members.extend_from_slice(&self.members[parent * k..][..k]);
            costs.push(self.costs[parent]);
        }
        (self.members, self.costs) = (members, costs);
    }

    /// Selection leaves the members in random order, so neighbours make random pairs.
    fn cross(&mut self) {
        let (n_items, k) = (self.objective.profile.n_items, self.objective.profile.k);
        let mut n_held = vec![0; n_items];
        for (pair, costs) in self.members.chunks_exact_mut(2 * k).zip(self.costs.chunks_exact_mut(2)) {
            if k > 1 && self.random.random_bool(self.settings.crossover) {
                let (first, second) = pair.split_at_mut(k);
                let cut = self.random.random_range(1..k as u32) as usize;
                first[cut..].swap_with_slice(&mut second[cut..]);
                let first_lost = second[cut..].to_vec();
                repair(second, &first[cut..], &mut n_held);
                repair(first, &first_lost, &mut n_held);
                costs.fill(CHANGED);
            }
        }
    }

    /// A mutation puts a random item at a random position. If the member holds that item, the two change places.
    fn mutate(&mut self) {
        let (n_items, k) = (self.objective.profile.n_items, self.objective.profile.k);
        // The fraction is rounded at random, or a small population would never mutate.
        let count = (self.settings.mutation * self.members.len() as f64 + self.random.random::<f64>()) as u32;
        for _ in 0..count {
            let index = self.random.random_range(0..self.settings.population) as usize;
            let position = self.random.random_range(0..k as u32) as usize;
            let item = self.random.random_range(0..n_items as u32);
            let member = &mut self.members[index * k..][..k];
            let displaced = member[position];
            member.iter_mut().for_each(|held| *held = if *held == item { displaced } else { *held });
            member[position] = item;
            self.costs[index] = CHANGED;
        }
    }
}

/// The cost of a member that has changed since it was costed.
const CHANGED: f64 = f64::NAN;

/// Replaces each item of a new tail that the head already holds by the next item that left with the old tail.
fn repair(member: &mut [u32], old_tail: &[u32], n_held: &mut [u8]) {
    n_held.fill(0);
    member.iter().for_each(|&item| n_held[item as usize] += 1);
    let lost = old_tail.iter().filter(|&&item| n_held[item as usize] == 0);
    let repeats = member.iter_mut().rev().take(old_tail.len()).rev().filter(|item| n_held[**item as usize] > 1);
    repeats.zip(lost).for_each(|(repeat, &item)| *repeat = item);
}

impl Solver for Genetic {
    fn advance(&mut self) -> Stride {
        match self.step() {
            last if last.done => Break(Solution::searched(self.best(), last)),
            generation => Continue(Progress::after(generation)),
        }
    }
}
