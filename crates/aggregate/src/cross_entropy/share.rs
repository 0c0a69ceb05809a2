//! What one thread or worker finds in its part of an iteration.

use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use crate::objective::BLOCK;

/// One sampled ranking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Its number within the iteration, from 0.
    pub index: u32,
    /// Its objective.
    pub cost: f64,
    /// Its item indices, best first.
    pub order: Vec<u32>,
}

impl Sample {
    pub(super) fn from_block(block: &[[u16; BLOCK]], index: u32, cost: f64) -> Self {
        Self { index, cost, order: block.iter().map(|items| items[index as usize % BLOCK].into()).collect() }
    }
}

/// A part of one iteration: every sample's cost, and in full only the samples that may belong to the elite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub(super) blocks: Vec<u32>,
    pub(super) costs: Vec<f64>,
    pub(super) contenders: Vec<Sample>,
}

/// Gathers a [`Share`] block by block.
pub(super) struct Collector {
    share: Share,
    n_elite: usize,
    /// The least costs so far. Costs are not negative, so their bits order as they do.
    least: BinaryHeap<u64>,
}

impl Collector {
    pub fn new(n_elite: usize) -> Self {
        Self { share: Share::default(), n_elite, least: BinaryHeap::new() }
    }

    /// No sample dearer than this can be elite, whatever the other shares hold.
    fn cut(&self) -> f64 {
        self.least.peek().filter(|_| self.least.len() == self.n_elite).map_or(f64::INFINITY, |&c| f64::from_bits(c))
    }

    pub fn add(&mut self, number: u32, block: &[[u16; BLOCK]], costs: &[f64]) {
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
        self.share.contenders.extend(contenders.map(|(&cost, index)| Sample::from_block(block, index, cost)));
        self.share.costs.extend_from_slice(costs);
        self.share.blocks.push(number);
    }

    pub fn finish(mut self) -> Share {
        let cut = self.cut();
        self.share.contenders.retain(|sample| sample.cost <= cut);
        self.share
    }
}
