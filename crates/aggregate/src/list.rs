//! One input list, as its author gives it.

use serde::{Deserialize, Serialize};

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
    /// Items with their scores. Higher is better here, whatever the direction given.
    pub(crate) entries: Vec<(T, f64)>,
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
        let sign = match direction {
            Direction::HigherIsBetter => 1.0,
            Direction::LowerIsBetter => -1.0,
        };
        Self { entries: scored.into_iter().map(|(item, score)| (item, sign * score)).collect(), importance: 1.0 }
    }

    /// Sets the list's weight against the others, the paper's `w_i`. The default is 1, and only ratios matter.
    #[must_use]
    pub fn with_importance(self, importance: f64) -> Self {
        Self { importance, ..self }
    }
}
