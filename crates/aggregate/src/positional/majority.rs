//! Pairwise contests. A list votes with its importance for the item that it ranks higher, an absent item being
//! behind every present one, and abstains on a tie.

use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};

use crate::Error;
use crate::profile::Profile;

const LANES: usize = 16;
const VOTES_PER_STEP: usize = 1 << 25;

pub(super) struct Majority {
    n_items: usize,
    importances: Vec<f32>,
    /// For each vector of items, and then each list: their ranks.
    ranks: Vec<[f32; LANES]>,
    /// A smaller margin is rounding: 0.1 and 0.2 against 0.3 is a draw.
    least_margin: f32,
    results: Vec<[f32; LANES]>,
}

impl Majority {
    pub fn new(profile: &Profile, most_items: u64) -> Result<Self, Error> {
        let (n_items, n_lists) = (profile.n_items, profile.voters().count());
        Error::limit("items for pairwise contests", n_items as f64, most_items, "lower k or use borda")?;
        Error::limit("items times lists", n_items as f64 * n_lists as f64, 1 << 26, "lower k or use borda")?;
        let n_vectors = n_items.div_ceil(LANES);
        let mut ranks = vec![[f32::INFINITY; LANES]; n_vectors * n_lists];
        for (index, list) in profile.voters().enumerate() {
            for entry in &list.entries {
                let item = entry.item as usize;
                ranks[item / LANES * n_lists + index][item % LANES] = entry.rank as f32;
            }
        }
        let importances = profile.voters().map(|list| list.importance as f32).collect();
        let least_margin = 2.0 * f32::EPSILON * profile.total_importance as f32;
        Ok(Self { n_items, importances, ranks, least_margin, results: vec![[0.0; LANES]; n_vectors] })
    }

    /// How many items' contests make a short step.
    pub fn items_per_step(&self) -> usize {
        VOTES_PER_STEP.div_ceil(self.n_items * self.importances.len())
    }

    /// Each item's result against `item`: 1 for a win, 0 for a draw and -1 for a loss.
    pub fn against(&mut self, item: usize) -> &[f32] {
        dispatch!(Level::new(), simd => self.vote(simd, item));
        &self.results.as_flattened()[..self.n_items]
    }

    #[inline(always)]
    fn vote<S: Simd>(&mut self, simd: S, item: usize) {
        let n_lists = self.importances.len();
        let own_ranks = &self.ranks[item / LANES * n_lists..][..n_lists];
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        for (ranks, results) in self.ranks.chunks_exact(n_lists).zip(&mut self.results) {
            let mut margin = zero;
            for ((&ranks, own), &importance) in ranks.iter().zip(own_ranks).zip(&self.importances) {
                let (ranks, own) = (f32x16::simd_from(simd, ranks), f32x16::splat(simd, own[item % LANES]));
                let importance = f32x16::splat(simd, importance);
                margin += ranks.simd_lt(own).select(importance, zero) - ranks.simd_gt(own).select(importance, zero);
            }
            let wins = margin.simd_gt(self.least_margin).select(one, zero);
            *results = (wins - margin.simd_lt(-self.least_margin).select(one, zero)).into();
        }
    }
}
