//! The crate's one error type.

/// Why some lists or settings cannot be aggregated. Lists and entries are counted from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error("there is nothing to aggregate: give at least one list that holds an item")]
    NoItems,

    #[error("entry {entry} of list {list} has the score {score}: correct or remove it, as scores must be finite")]
    BadScore { list: usize, entry: usize, score: f64 },

    #[error("list {list} has the importance {importance}: give a finite number, 0 or more")]
    BadImportance { list: usize, importance: f64 },

    #[error("every list has the importance 0: give at least one a positive importance")]
    NoImportance,

    #[error("{name} is {value}, but must be {expected}")]
    BadSetting { name: &'static str, value: f64, expected: &'static str },

    #[error("too large: {size:.0} {what}, and the limit is {limit}; {remedy}")]
    TooLarge { what: &'static str, size: f64, limit: u64, remedy: &'static str },

    #[error("not a ranking of this problem: give {k} different item indices below {n_items}")]
    BadOrder { k: usize, n_items: usize },

    #[error("the shares do not make up iteration {iteration}: merge each part of it once, from replicas of one search")]
    BadShares { iteration: u32 },
}

impl Error {
    /// Refuses a setting unless it is `valid`.
    pub(crate) fn require(valid: bool, name: &'static str, value: f64, expected: &'static str) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(Self::BadSetting { name, value, expected }) }
    }

    /// Refuses a setting outside the closed unit interval.
    pub(crate) fn require_fraction(name: &'static str, value: f64) -> Result<(), Self> {
        Self::require((0.0..=1.0).contains(&value), name, value, "from 0 to 1")
    }

    /// Refuses a count of 0.
    pub(crate) fn require_positive(name: &'static str, value: u32) -> Result<(), Self> {
        Self::require(value > 0, name, value.into(), "at least 1")
    }

    /// Refuses a size past its limit. The size is a float so that a product cannot overflow on its way here.
    pub(crate) fn limit(what: &'static str, size: f64, limit: u64, remedy: &'static str) -> Result<(), Self> {
        if size <= limit as f64 { Ok(()) } else { Err(Self::TooLarge { what, size, limit, remedy }) }
    }
}
