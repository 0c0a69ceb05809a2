//! Checks the caller's lists and numbers their items, so that no method needs to know what an item is.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::objective::Meter;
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

impl FromStr for Distance {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "footrule" => Ok(Self::Footrule),
            "kendall" => Ok(Self::Kendall),
            _ => Err(Error::UnknownDistance { name: name.to_owned() }),
        }
    }
}

/// What is asked for. The default is the paper's: the top 100 under the plain footrule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemSettings {
    /// The length of the result. Only the first `k` entries of each list go in, and `k` shrinks to their union.
    pub k: usize,
    /// The distance that the objective sums.
    pub distance: Distance,
    /// Whether a disagreement is weighted by the difference of the list's scores across it.
    pub score_weighted: bool,
    /// Kendall's `p`: the cost of a pair that one ranking orders and the other leaves out altogether.
    pub kendall_penalty: f64,
    /// Whether each list's scores are scaled to run from 1 down to 0, so that no list wins by its units.
    pub scale_scores: bool,
    /// Whether the positional methods read past the first `k` entries. The objective never does.
    pub whole_lists: bool,
}

impl Default for ProblemSettings {
    fn default() -> Self {
        Self {
            k: 100,
            distance: Distance::Footrule,
            score_weighted: false,
            kendall_penalty: 0.0,
            scale_scores: true,
            whole_lists: false,
        }
    }
}

/// Lists to aggregate, and the objective to judge a result by.
///
/// Methods speak of items by index. Items are numbered as they first appear, list by list, and those that only
/// [`whole_lists`](ProblemSettings::whole_lists) brings in come last.
#[derive(Clone, Debug)]
pub struct Problem<T> {
    items: Vec<T>,
    /// The first `k` entries of each list.
    pub(crate) profile: Arc<Profile>,
    /// What the positional methods read.
    pub(crate) whole: Arc<Profile>,
}

impl<T: Clone> Problem<T> {
    /// The paper's problem: equally important lists, best first, under the plain footrule.
    pub fn from_orders(orders: &[impl AsRef<[T]>], k: usize) -> Result<Self, Error>
    where
        T: Ord,
    {
        let lists: Vec<_> = orders.iter().map(|order| RankedList::from_order(order.as_ref().iter().cloned())).collect();
        let mut indices = BTreeMap::new();
        let settings = ProblemSettings { k, ..ProblemSettings::default() };
        Self::build(&lists, settings, |item, next| *indices.entry(item).or_insert(next))
    }

    /// Any problem. An item that a list repeats counts at its best place, and an empty list leaves every item absent.
    ///
    /// Items are hashed, because on long lists finding them is most of a positional method's time.
    pub fn new(lists: &[RankedList<T>], settings: ProblemSettings) -> Result<Self, Error>
    where
        T: Eq + Hash,
    {
        let mut indices = HashMap::with_hasher(foldhash::fast::FixedState::default());
        Self::build(lists, settings, |item, next| *indices.entry(item).or_insert(next))
    }

    /// `index_of` gives an item's index, and takes the offered one for an item that it has not met.
    fn build<'a>(
        lists: &'a [RankedList<T>],
        settings: ProblemSettings,
        mut index_of: impl FnMut(&'a T, u32) -> u32,
    ) -> Result<Self, Error> {
        Error::require(settings.k > 0, "k", 0.0, "at least 1")?;
        Error::require_fraction("kendall_penalty", settings.kendall_penalty)?;
        let sorted = lists.iter().zip(1..).map(|(list, number)| list.sorted(number, settings.scale_scores));
        let sorted = sorted.collect::<Result<Vec<_>, _>>()?;

        let mut items = Vec::new();
        let mut read = |depth| {
            let numbered = number(&sorted, depth, &mut items, &mut index_of);
            let lists = numbered.iter().zip(lists).map(|(entries, list)| List::new(entries, list.importance, settings));
            Profile::new(lists.collect(), items.len(), settings).map(Arc::new)
        };
        let profile = read(settings.k)?;
        let is_cut = sorted.iter().any(|entries| entries.len() > settings.k);
        let whole = if settings.whole_lists && is_cut { read(usize::MAX)? } else { Arc::clone(&profile) };
        Ok(Self { items, profile, whole })
    }

    /// The items that some indices stand for.
    ///
    /// # Panics
    ///
    /// If an index is not one of this problem's.
    pub fn items_of(&self, order: &[u32]) -> Vec<T> {
        order.iter().map(|&item| self.items[item as usize].clone()).collect()
    }

    /// The indices of some items, unless one of them is not in the problem.
    pub fn order_of(&self, items: &[T]) -> Option<Vec<u32>>
    where
        T: Ord,
    {
        let indices: BTreeMap<_, _> = self.items.iter().zip(0..).collect();
        items.iter().map(|item| indices.get(item).copied()).collect()
    }
}

impl<T> Problem<T> {
    /// Every item, by index.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The length of a result.
    pub fn k(&self) -> usize {
        self.profile.k
    }

    /// Each list as the objective sees it: item indices and their ranks from 1, best first.
    pub fn ranks(&self) -> Vec<Vec<(u32, f64)>> {
        let ranks = |list: &List| list.entries.iter().map(|entry| (entry.item, entry.rank)).collect();
        self.profile.lists.iter().map(ranks).collect()
    }

    /// The distance from a ranking of `k` item indices to each list.
    pub fn distances(&self, order: &[u32]) -> Result<Vec<f64>, Error> {
        Ok(self.meter_for(order)?.distances(order))
    }

    /// The mean of [`distances`](Self::distances), weighted by importance. It is on RankAggreg's scale.
    pub fn objective(&self, order: &[u32]) -> Result<f64, Error> {
        Ok(self.meter_for(order)?.objective(order))
    }

    fn meter_for(&self, order: &[u32]) -> Result<Meter<'_>, Error> {
        self.whole.check_order(order)?;
        Ok(Meter::new(&self.profile, self.items.len()))
    }
}

/// The first `depth` different items of each list, by index and with their scores. New ones are added to `items`.
fn number<'a, T: Clone>(
    lists: &[Vec<(&'a T, f64)>],
    depth: usize,
    items: &mut Vec<T>,
    mut index_of: impl FnMut(&'a T, u32) -> u32,
) -> Vec<Vec<(u32, f64)>> {
    let mut last_list = vec![usize::MAX; items.len()];
    let mut numbered = Vec::new();
    for (list, entries) in lists.iter().enumerate() {
        let first_places = entries.iter().filter_map(|&(item, score)| {
            let index = index_of(item, items.len() as u32);
            if index as usize == items.len() {
                items.push(item.clone());
                last_list.push(usize::MAX);
            }
            (std::mem::replace(&mut last_list[index as usize], list) != list).then_some((index, score))
        });
        numbered.push(first_places.take(depth).collect());
    }
    numbered
}
