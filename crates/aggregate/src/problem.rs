//! Checks the caller's lists and numbers their items, so that no method needs to know what an item is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::objective::Objective;
use crate::profile::{List, Profile};
use crate::{Error, RankedList};

/// How far one ranking is from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Distance {
    /// Spearman's footrule: how far each item has moved.
    #[default]
    Footrule,
    /// Kendall's tau: how many pairs are in opposite orders.
    Kendall,
}

/// What is asked for. The default is the paper's: the top 100 under the plain footrule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemSettings {
    /// The length of the result. It shrinks to the number of items.
    pub k: usize,
    /// The distance that the objective sums.
    pub distance: Distance,
    /// Whether a disagreement is weighted by the difference of the list's scores across it.
    pub score_weighted: bool,
    /// Kendall's `p`: the cost of a pair that one ranking orders and the other leaves out altogether.
    pub kendall_penalty: f64,
}

impl Default for ProblemSettings {
    fn default() -> Self {
        Self { k: 100, distance: Distance::Footrule, score_weighted: false, kendall_penalty: 0.0 }
    }
}

/// Lists to aggregate, and the objective to judge a result by.
#[derive(Clone, Debug)]
pub struct Problem<T> {
    items: Vec<T>,
    pub(crate) profile: Arc<Profile>,
}

impl<T: Clone + Ord> Problem<T> {
    /// The paper's problem: equally important lists, best first, under the plain footrule.
    pub fn from_orders(orders: &[impl AsRef<[T]>], k: usize) -> Result<Self, Error> {
        let lists: Vec<_> = orders.iter().map(|order| RankedList::from_order(order.as_ref().iter().cloned())).collect();
        Self::new(&lists, ProblemSettings { k, ..ProblemSettings::default() })
    }

    /// Any problem.
    pub fn new(lists: &[RankedList<T>], settings: ProblemSettings) -> Result<Self, Error> {
        Error::require(settings.k > 0, "k", 0.0, "at least 1")?;
        let mut indices = BTreeMap::new();
        let mut items = Vec::new();
        let mut numbered = Vec::new();
        for list in lists {
            let mut seen = BTreeSet::new();
            let entries = list.entries.iter().filter(|(item, _)| seen.insert(item)).take(settings.k);
            let entries: Vec<_> = entries
                .map(|(item, score)| {
                    let index = *indices.entry(item).or_insert_with(|| {
                        items.push(item.clone());
                        items.len() as u32 - 1
                    });
                    (index, *score)
                })
                .collect();
            numbered.push(List::new(&entries, list.importance));
        }
        let profile = Profile::new(numbered, items.len(), settings)?;
        Ok(Self { items, profile: Arc::new(profile) })
    }

    /// The items that some indices stand for.
    ///
    /// # Panics
    ///
    /// If an index is not one of this problem's.
    pub fn items_of(&self, order: &[u32]) -> Vec<T> {
        order.iter().map(|&item| self.items[item as usize].clone()).collect()
    }

    /// The objective of a ranking.
    pub fn objective(&self, order: &[u32]) -> Result<f64, Error> {
        Ok(Objective::new(&self.profile)?.cost(order))
    }
}
