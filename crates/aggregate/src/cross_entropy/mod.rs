//! The cross-entropy Monte Carlo search (Pihur, Datta and Datta, 2007), as section II-C of the SBIR paper uses it.
//!
//! A matrix gives each item's probability at each position. An iteration draws rankings from it, takes the cheapest
//! few as the elite, and moves the matrix towards the elite's frequencies.

mod replicas;
mod sampler;
mod share;
mod tables;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) use self::replicas::InParts;
use self::sampler::Sampler;
pub use self::share::Share;
use self::share::{Collector, sample_of};
use self::tables::Tables;
use crate::convergence::Convergence;
use crate::objective::{BLOCK, Block, Objective};
use crate::{Error, Iteration, Problem, Sample};

/// The parameters of the search. The default is the paper's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CrossEntropySettings {
    /// One seed gives one result on every platform, whatever the number of threads or workers.
    pub seed: u64,
    /// `N`: how many rankings an iteration draws.
    pub samples: u32,
    /// The fraction of the samples that forms the elite. The elite holds at least one.
    pub rho: f64,
    /// `w`: how far the probabilities move towards the elite's frequencies in one iteration.
    pub weight: f64,
    /// The search stops when its minimum is the same this many times running.
    pub conv_in: u32,
    /// The search stops after this many iterations in any case.
    pub max_iterations: u32,
}

impl Default for CrossEntropySettings {
    fn default() -> Self {
        Self { seed: 1, samples: 10_000, rho: 0.01, weight: 0.25, conv_in: 7, max_iterations: 1000 }
    }
}

impl CrossEntropySettings {
    fn n_blocks(&self) -> u32 {
        self.samples.div_ceil(BLOCK as u32)
    }

    /// The integer part of `rho * N`. The margin keeps 0.29 * 100, which computes as 28.999..., at 29.
    fn n_elite(&self) -> usize {
        ((self.rho * f64::from(self.samples) + 1e-9) as usize).max(1)
    }
}

/// A cross-entropy search in progress.
#[derive(Clone, Debug)]
pub struct CrossEntropy {
    settings: CrossEntropySettings,
    objective: Objective,
    probabilities: Vec<f64>,
    tables: Tables,
    convergence: Convergence,
    elite: Vec<Sample>,
}

impl CrossEntropy {
    /// Starts from the uniform matrix, as the paper does. A start near an input would only return that input.
    pub fn new<T>(problem: &Problem<T>, settings: CrossEntropySettings) -> Result<Self, Error> {
        let (n_items, k) = (problem.profile.n_items, problem.k());
        Error::require_positive("samples", settings.samples)?;
        Error::require_fraction("rho", settings.rho)?;
        Error::require_fraction("weight", settings.weight)?;
        Error::limit("samples", settings.samples.into(), 1 << 24, "draw fewer")?;
        Error::limit("samples times positions", f64::from(settings.samples) * k as f64, 1 << 28, "draw fewer")?;
        let convergence = Convergence::new(settings.conv_in, settings.max_iterations)?;
        let objective = Objective::new(&problem.profile)?;
        let probabilities = vec![1.0 / n_items as f64; n_items * k];
        let tables = Tables::new(&probabilities, n_items);
        Ok(Self { settings, objective, probabilities, tables, convergence, elite: Vec::new() })
    }

    /// Replaces the matrix (RankAggreg's `v1`). It is laid out as [`probabilities`](Self::probabilities) gives it,
    /// and each row is scaled to sum to 1.
    pub fn with_start(mut self, mut matrix: Vec<f64>) -> Result<Self, Error> {
        let (n_items, k) = (self.objective.profile.n_items, self.objective.profile.k);
        let mut is_valid = matrix.len() == n_items * k && matrix.iter().all(|&weight| weight >= 0.0);
        for row in matrix.chunks_mut(n_items) {
            let total: f64 = row.iter().sum();
            is_valid &= total.is_normal();
            row.iter_mut().for_each(|weight| *weight /= total);
        }
        if !is_valid {
            return Err(Error::BadStart { k, n_items });
        }
        self.probabilities = matrix;
        self.tables.rebuild(&self.probabilities);
        Ok(self)
    }

    /// Runs one iteration, natively on all of rayon's threads. The caller stops when it says `done`.
    pub fn step(&mut self) -> Iteration {
        let share = self.sample_range(0..self.settings.n_blocks());
        self.update(share)
    }

    /// The best ranking of the last iteration, as item indices. It is empty before the first.
    pub fn best(&self) -> &[u32] {
        self.elite.first().map_or(&[], |sample| &sample.order)
    }

    /// The last iteration's samples at or below the `rho` quantile, cheapest first. The last one's cost is the cut.
    pub fn elite(&self) -> &[Sample] {
        &self.elite
    }

    /// The matrix that the next iteration draws from: a row for each position, holding each item's probability.
    pub fn probabilities(&self) -> std::slice::ChunksExact<'_, f64> {
        self.probabilities.chunks_exact(self.objective.profile.n_items)
    }

    /// The first `count` samples that the next iteration will draw. They are drawn afresh, so a search that is not
    /// watched pays nothing.
    pub fn preview(&self, count: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        let blocks = (0..self.settings.n_blocks()).take(count.div_ceil(BLOCK));
        self.draw(blocks, |number, block, costs| {
            samples
                .extend(costs.iter().zip(number * BLOCK as u32..).map(|(&cost, index)| sample_of(block, index, cost)));
        });
        samples.truncate(count);
        samples
    }

    #[cfg(target_family = "wasm")]
    fn sample_range(&self, blocks: Range<u32>) -> Share {
        self.sample_blocks(blocks)
    }

    /// Threads claim blocks one at a time, so a busy core holds no other back.
    #[cfg(not(target_family = "wasm"))]
    fn sample_range(&self, blocks: Range<u32>) -> Share {
        use std::sync::atomic::{AtomicU32, Ordering};

        use rayon::prelude::*;

        let next = AtomicU32::new(blocks.start);
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&block| block < blocks.end);
        let work = || self.sample_blocks(std::iter::from_fn(claim));
        match rayon::current_num_threads().min(blocks.len()) {
            0 | 1 => work(),
            n_threads => (0..n_threads)
                .into_par_iter()
                .map(|_| work())
                .reduce_with(|a, b| a.join(b, self.settings.n_elite()))
                .expect("there is a share for each thread"),
        }
    }

    fn sample_blocks(&self, blocks: impl Iterator<Item = u32>) -> Share {
        let mut collector = Collector::new(self.settings.seed, self.next_number(), self.settings.n_elite());
        self.draw(blocks, |number, block, costs| collector.add(number, block, costs));
        collector.finish()
    }

    /// Draws and costs some blocks of the next iteration.
    fn draw(&self, blocks: impl Iterator<Item = u32>, mut visit: impl FnMut(u32, &Block, &[f64])) {
        let mut sampler = Sampler::new(&self.tables);
        let mut costs = [0.0; BLOCK];
        for number in blocks {
            let n_samples = (self.settings.samples as usize - number as usize * BLOCK).min(BLOCK);
            sampler.draw(&self.tables, self.settings.seed, self.next_number(), number, n_samples);
            self.objective.block_costs(&sampler.block, &mut costs[..n_samples]);
            visit(number, &sampler.block, &costs[..n_samples]);
        }
    }

    fn next_number(&self) -> u32 {
        self.convergence.last.number + 1
    }

    /// Ends an iteration, given the share that holds all of it: its contenders are the elite.
    fn update(&mut self, mut whole: Share) -> Iteration {
        self.elite = whole.contenders;
        let gain = self.settings.weight / self.elite.len() as f64;
        let kept = 1.0 - self.settings.weight;
        for (position, row) in self.probabilities.chunks_exact_mut(self.objective.profile.n_items).enumerate() {
            row.iter_mut().for_each(|probability| *probability *= kept);
            for sample in &self.elite {
                row[sample.order[position] as usize] += gain;
            }
        }
        self.tables.rebuild(&self.probabilities);
        self.convergence.record(&mut whole.costs)
    }
}
