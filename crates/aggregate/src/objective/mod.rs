//! The objective: the importance-weighted mean distance from a ranking to the lists.

use crate::Error;
use crate::profile::Profile;

/// How many rankings a block holds. Results depend on it, as each block has its own random stream.
pub(crate) const BLOCK: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    n_items: usize,
    base: f64,
    table: Vec<f64>,
    total_importance: f64,
}

impl Objective {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let (n_items, absent) = (profile.n_items, profile.k as f64 + 1.0);
        Error::limit("items", n_items as f64, 1 << 16, "lower k")?;
        Error::limit("items times positions", n_items as f64 * profile.k as f64, 1 << 24, "lower k")?;
        let mut table = vec![0.0; n_items * profile.k];
        let mut base = 0.0;
        for list in &profile.lists {
            let mut ranks = vec![absent; n_items];
            for entry in &list.entries {
                ranks[entry.item as usize] = entry.rank;
                base += list.importance * (absent - entry.rank);
            }
            for (row, position) in table.chunks_exact_mut(n_items).zip(1..) {
                for (cell, rank) in row.iter_mut().zip(&ranks) {
                    *cell += list.importance * ((f64::from(position) - rank).abs() - (absent - rank));
                }
            }
        }
        Ok(Self { n_items, base, table, total_importance: profile.total_importance })
    }

    pub fn cost(&self, order: &[u32]) -> f64 {
        let rows = self.table.chunks_exact(self.n_items);
        rows.zip(order).fold(self.base, |sum, (row, &item)| sum + row[item as usize]) / self.total_importance
    }

    pub fn block_costs(&self, block: &[[u16; BLOCK]], costs: &mut [f64]) {
        costs.fill(self.base);
        for (row, items) in self.table.chunks_exact(self.n_items).zip(block) {
            for (cost, &item) in costs.iter_mut().zip(items) {
                *cost += row[usize::from(item)];
            }
        }
        for cost in costs {
            *cost /= self.total_importance;
        }
    }
}
