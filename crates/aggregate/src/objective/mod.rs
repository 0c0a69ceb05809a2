//! The objective: the importance-weighted mean distance from a ranking to the lists.
//!
//! It comes in three forms. A [`Meter`] measures one ranking with nothing prepared. A [`FootruleTable`] holds the
//! footrule as a cost for each item at each position, and a [`PairTable`] holds Kendall's tau as a cost for each pair.

mod footrule;
mod kendall;
mod pairs;

use std::sync::Arc;

pub(crate) use self::footrule::FootruleTable;
pub(crate) use self::pairs::PairTable;
use crate::profile::{List, Profile};
use crate::{Distance, Error};

/// How many rankings a block holds. Results depend on it, as each block has its own random stream.
pub(crate) const BLOCK: usize = 256;

/// Rankings side by side: for each position, every ranking's item.
pub(crate) type Block = [[u16; BLOCK]];

/// Measures rankings straight from the lists, in time nearly linear in their length.
pub(crate) struct Meter<'a> {
    profile: &'a Profile,
    /// Each item's position in the ranking, from 0, or `k` if it is absent.
    positions: Vec<u32>,
}

impl<'a> Meter<'a> {
    /// `n_items` may exceed the profile's: further items are absent from every list.
    pub fn new(profile: &'a Profile, n_items: usize) -> Self {
        Self { profile, positions: vec![0; n_items] }
    }

    pub fn distances(&mut self, order: &[u32]) -> Vec<f64> {
        self.place(order.iter().copied());
        self.profile.lists.iter().map(|list| self.distance(list).max(0.0)).collect()
    }

    pub fn objective(&mut self, order: &[u32]) -> f64 {
        self.objective_of(order.iter().copied())
    }

    #[inline(always)]
    fn objective_of(&mut self, order: impl Iterator<Item = u32>) -> f64 {
        self.place(order);
        let mut sum = 0.0;
        for list in self.profile.voters() {
            sum += list.importance * self.distance(list);
        }
        self.profile.mean(sum)
    }

    #[inline(always)]
    fn place(&mut self, order: impl Iterator<Item = u32>) {
        self.positions.fill(self.profile.k as u32);
        for (item, position) in order.zip(0..) {
            self.positions[item as usize] = position;
        }
    }

    #[inline(always)]
    fn distance(&self, list: &List) -> f64 {
        match self.profile.settings.distance {
            Distance::Footrule => footrule::distance(self.profile, list, &self.positions),
            Distance::Kendall => kendall::distance(self.profile, list, &self.positions),
        }
    }
}

/// The quickest way to cost very many rankings, for the stochastic searches.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub profile: Arc<Profile>,
    /// Kendall's tau has none: measuring it is quicker than summing its pairs.
    table: Option<FootruleTable>,
}

impl Objective {
    pub fn new(profile: &Arc<Profile>) -> Result<Self, Error> {
        Error::limit("items", profile.n_items as f64, 1 << u16::BITS, "lower k or use a positional method")?;
        FootruleTable::check_size(profile)?;
        let table = match profile.settings.distance {
            Distance::Footrule => Some(FootruleTable::new(profile)?),
            Distance::Kendall => None,
        };
        Ok(Self { profile: Arc::clone(profile), table })
    }

    /// About how many entries are touched in making and costing one ranking.
    pub fn work_per_ranking(&self) -> u64 {
        let n_passes = if self.table.is_some() { 1 } else { 1 + self.profile.lists.len() };
        n_passes as u64 * self.profile.k as u64
    }

    pub fn cost(&self, order: &[u32]) -> f64 {
        match &self.table {
            Some(table) => self.profile.mean(table.sum(order)),
            None => Meter::new(&self.profile, self.profile.n_items).objective(order),
        }
    }

    /// Costs the first `costs.len()` rankings of a block, each exactly as [`cost`](Self::cost) would.
    pub fn block_costs(&self, block: &Block, costs: &mut [f64]) {
        if let Some(table) = &self.table {
            table.block_sums(block, costs);
            costs.iter_mut().for_each(|cost| *cost = self.profile.mean(*cost));
        } else {
            let mut meter = Meter::new(&self.profile, self.profile.n_items);
            // There are no vectors here: the dispatch gives the processor's own population count.
            fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
                for (cost, sample) in costs.iter_mut().zip(0..BLOCK) {
                    *cost = meter.objective_of(block.iter().map(|items| items[sample].into()));
                }
            });
        }
    }
}
