//! The lists of a problem over numbered items: all that a method sees.

use crate::{Error, ProblemSettings};

/// An item's place in one list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub item: u32,
    /// From 1. Tied items share the mean of their positions.
    pub rank: f64,
}

/// One list, best first.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub entries: Vec<Entry>,
    pub importance: f64,
}

impl List {
    pub fn new(scored: &[(u32, f64)], importance: f64) -> Self {
        let entries = scored.iter().zip(1..).map(|(&(item, _), rank)| Entry { item, rank: f64::from(rank) }).collect();
        Self { entries, importance }
    }
}

#[derive(Debug)]
pub(crate) struct Profile {
    pub lists: Vec<List>,
    pub n_items: usize,
    pub k: usize,
    pub total_importance: f64,
}

impl Profile {
    pub fn new(lists: Vec<List>, n_items: usize, settings: ProblemSettings) -> Result<Self, Error> {
        if n_items == 0 {
            return Err(Error::NoItems);
        }
        let total_importance = lists.iter().map(|list| list.importance).sum();
        Ok(Self { lists, n_items, k: settings.k.min(n_items), total_importance })
    }
}
