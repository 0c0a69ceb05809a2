//! What one thread or worker finds in its part of an iteration.

use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use crate::objective::{BLOCK, Block};
use crate::{Error, Sample};

/// A part of one iteration: every sample's cost, and in full only the samples that may belong to the elite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub(super) seed: u64,
    pub(super) iteration: u32,
    pub(super) blocks: Vec<u32>,
    pub(super) costs: Vec<f64>,
    pub(super) contenders: Vec<Sample>,
}

impl Share {
    /// A compact form. A worker posts it as one buffer, far quicker than thousands of JavaScript numbers.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("numbers and vectors always serialise")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        postcard::from_bytes(bytes).map_err(|_| Error::DamagedShare)
    }

    /// Joins two parts of one iteration, and drops the samples that can no longer be among its `n_elite` best.
    /// Contenders come out cheapest first, then by index, so the order of joining does not matter.
    pub(super) fn join(mut self, other: Self, n_elite: usize) -> Self {
        self.blocks.extend(other.blocks);
        self.costs.extend(other.costs);
        self.contenders.extend(other.contenders);
        self.prune(n_elite)
    }

    fn prune(mut self, n_elite: usize) -> Self {
        self.contenders.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.index.cmp(&b.index)));
        if let Some(cut) = self.contenders.get(n_elite - 1).map(|sample| sample.cost) {
            self.contenders.retain(|sample| sample.cost <= cut);
        }
        self
    }
}

/// Gathers a [`Share`] block by block.
pub(super) struct Collector {
    share: Share,
    n_elite: usize,
    /// The least costs so far. Costs are not negative, so their bits order as they do.
    least: BinaryHeap<u64>,
}

impl Collector {
    pub fn new(seed: u64, iteration: u32, n_elite: usize) -> Self {
        Self { share: Share { seed, iteration, ..Share::default() }, n_elite, least: BinaryHeap::new() }
    }

    /// No sample dearer than this can be elite, whatever the other shares hold.
    fn cut(&self) -> f64 {
        self.least.peek().filter(|_| self.least.len() == self.n_elite).map_or(f64::INFINITY, |&c| f64::from_bits(c))
    }

    pub fn add(&mut self, number: u32, block: &Block, costs: &[f64]) {
        let mut cut = self.cut();
        for &cost in costs {
            if cost < cut {
                if self.least.len() == self.n_elite {
                    self.least.pop();
                }
                self.least.push(cost.to_bits());
                cut = self.cut();
            }
        }
        let contenders = costs.iter().zip(number * BLOCK as u32..).filter(|&(&cost, _)| cost <= cut);
        self.share.contenders.extend(contenders.map(|(&cost, index)| sample_of(block, index, cost)));
        self.share.costs.extend_from_slice(costs);
        self.share.blocks.push(number);
    }

    pub fn finish(self) -> Share {
        self.share.prune(self.n_elite)
    }
}

/// Copies one sample out of its block.
pub(super) fn sample_of(block: &Block, index: u32, cost: f64) -> Sample {
    Sample { index, cost, order: block.iter().map(|items| items[index as usize % BLOCK].into()).collect() }
}
