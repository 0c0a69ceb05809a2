//! One input list, as its author gives it.

use serde::{Deserialize, Serialize};

use crate::Error;

/// Which end of a list's scores is the good one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    /// Suspiciousness, relevance, votes.
    #[default]
    HigherIsBetter,
    /// P-values, distances, ranks.
    LowerIsBetter,
}

/// A ranking of some items, perhaps with ties and scores. It is checked when it joins a [`Problem`](crate::Problem).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedList<T> {
    entries: Vec<(T, f64)>,
    direction: Direction,
    pub(crate) importance: f64,
}

impl<T> RankedList<T> {
    /// A list without ties, best first. Where a method needs scores, they fall evenly with the position.
    pub fn from_order(items: impl IntoIterator<Item = T>) -> Self {
        Self::from_groups(items.into_iter().map(|item| [item]))
    }

    /// A list of groups of tied items, best first. Where a method needs scores, they fall evenly with the group.
    pub fn from_groups(groups: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let scored = groups
            .into_iter()
            .enumerate()
            .flat_map(|(place, group)| group.into_iter().map(move |item| (item, place as f64)));
        Self::from_scores(scored, Direction::LowerIsBetter)
    }

    /// A list of scored items in any order. Equal scores are a tie.
    pub fn from_scores(scored: impl IntoIterator<Item = (T, f64)>, direction: Direction) -> Self {
        Self { entries: scored.into_iter().collect(), direction, importance: 1.0 }
    }

    /// Sets the list's weight against the others, the paper's `w_i`. The default is 1, and only ratios matter.
    #[must_use]
    pub fn with_importance(self, importance: f64) -> Self {
        Self { importance, ..self }
    }

    /// Checks the list, which errors call `list`, and sorts it best first with scores for which higher is better.
    pub(crate) fn sorted(&self, list: usize, scale_scores: bool) -> Result<Vec<(&T, f64)>, Error> {
        if !(self.importance.is_finite() && self.importance >= 0.0) {
            return Err(Error::BadImportance { list, importance: self.importance });
        }
        let is_descending = self.direction == Direction::HigherIsBetter;
        let mut sorted = Vec::with_capacity(self.entries.len());
        for (&(ref item, score), entry) in self.entries.iter().zip(1..) {
            if !score.is_finite() {
                return Err(Error::BadScore { list, entry, score });
            }
            // An absent item scores 0, and must not beat a present one.
            if !(scale_scores || is_descending && (0.0..=1e15).contains(&score)) {
                return Err(Error::NeedsScaling { list });
            }
            // Both sums turn -0 into 0, which would otherwise sort apart.
            sorted.push((item, if is_descending { 0.0 + score } else { 0.0 - score }));
        }
        sorted.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(sorted)
    }
}
