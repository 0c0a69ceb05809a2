//! The cross-entropy Monte Carlo search (Pihur, Datta and Datta, 2007), as section II-C of the SBIR paper uses it.

mod sampler;
mod share;
mod tables;

use serde::{Deserialize, Serialize};

use self::sampler::Sampler;
use self::share::Collector;
pub use self::share::{Sample, Share};
use self::tables::Tables;
use crate::convergence::Convergence;
use crate::objective::{BLOCK, Objective};
use crate::{Error, Iteration, Problem};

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

/// A search in progress.
#[derive(Clone, Debug)]
pub struct CrossEntropy {
    settings: CrossEntropySettings,
    objective: Objective,
    n_items: usize,
    probabilities: Vec<f64>,
    tables: Tables,
    convergence: Convergence,
    best: Vec<u32>,
}

impl CrossEntropy {
    /// Starts from the uniform matrix.
    pub fn new<T>(problem: &Problem<T>, settings: CrossEntropySettings) -> Result<Self, Error> {
        Error::require_positive("samples", settings.samples)?;
        Error::require_fraction("rho", settings.rho)?;
        Error::require_fraction("weight", settings.weight)?;
        let (n_items, k) = (problem.profile.n_items, problem.profile.k);
        let objective = Objective::new(&problem.profile)?;
        let probabilities = vec![1.0 / n_items as f64; n_items * k];
        Ok(Self {
            settings,
            objective,
            n_items,
            tables: Tables::new(&probabilities, n_items),
            probabilities,
            convergence: Convergence::new(settings.conv_in, settings.max_iterations)?,
            best: (0..k as u32).collect(),
        })
    }

    /// Runs one iteration.
    pub fn step(&mut self) -> Iteration {
        let shares = self.sample_on_all_threads();
        self.update(&shares)
    }

    /// The best ranking of the last iteration, as item indices.
    pub fn best(&self) -> &[u32] {
        &self.best
    }

    fn n_blocks(&self) -> u32 {
        self.settings.samples.div_ceil(BLOCK as u32)
    }

    fn n_elite(&self) -> usize {
        ((self.settings.rho * f64::from(self.settings.samples) + 1e-9) as usize).max(1)
    }

    #[cfg(target_family = "wasm")]
    fn sample_on_all_threads(&self) -> Vec<Share> {
        vec![self.sample_blocks(0..self.n_blocks())]
    }

    #[cfg(not(target_family = "wasm"))]
    fn sample_on_all_threads(&self) -> Vec<Share> {
        use rayon::prelude::*;
        let next = std::sync::atomic::AtomicU32::new(0);
        let claim = || Some(next.fetch_add(1, std::sync::atomic::Ordering::Relaxed)).filter(|&b| b < self.n_blocks());
        (0..rayon::current_num_threads())
            .into_par_iter()
            .map(|_| self.sample_blocks(std::iter::from_fn(claim)))
            .collect()
    }

    fn sample_blocks(&self, blocks: impl Iterator<Item = u32>) -> Share {
        let mut sampler = Sampler::new(&self.tables);
        let mut collector = Collector::new(self.n_elite());
        let mut costs = [0.0; BLOCK];
        for block in blocks {
            let n_samples = (self.settings.samples as usize - block as usize * BLOCK).min(BLOCK);
            sampler.draw(&self.tables, self.settings.seed, self.convergence.last.number, block, n_samples);
            self.objective.block_costs(&sampler.block, &mut costs[..n_samples]);
            collector.add(block, &sampler.block, &costs[..n_samples]);
        }
        collector.finish()
    }

    fn update(&mut self, shares: &[Share]) -> Iteration {
        let mut elite: Vec<_> = shares.iter().flat_map(|share| &share.contenders).collect();
        elite.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.index.cmp(&b.index)));
        let cut = elite[self.n_elite() - 1].cost;
        elite.retain(|sample| sample.cost <= cut);
        self.best.clone_from(&elite[0].order);

        for probability in &mut self.probabilities {
            *probability *= 1.0 - self.settings.weight;
        }
        let gain = self.settings.weight / elite.len() as f64;
        for sample in &elite {
            for (row, &item) in self.probabilities.chunks_exact_mut(self.n_items).zip(&sample.order) {
                row[item as usize] += gain;
            }
        }
        self.tables.rebuild(&self.probabilities);
        let mut costs: Vec<_> = shares.iter().flat_map(|share| &share.costs).copied().collect();
        self.convergence.record(&mut costs)
    }
}
