//! The crate's one error type.

use crate::Method;

/// Why some lists or settings cannot be aggregated. Lists and entries are counted from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error("there is nothing to aggregate: give at least one list that holds an item")]
    NoItems,

    #[error("entry {entry} of list {list} has the score {score}: correct or remove it, as scores must be finite")]
    BadScore { list: usize, entry: usize, score: f64 },

    #[error("list {list} needs its scores scaled: unscaled ones must be from 0 to 1e15, and higher must be better")]
    NeedsScaling { list: usize },

    #[error("list {list} has the importance {importance}: give a finite number, 0 or more")]
    BadImportance { list: usize, importance: f64 },

    #[error("every list has the importance 0: give at least one a positive importance")]
    NoImportance,

    #[error("{name} is {value}, but must be {expected}")]
    BadSetting { name: &'static str, value: f64, expected: &'static str },

    #[error("too large: {} {what}, and the limit is {limit}; {remedy}", readable(*size))]
    TooLarge { what: &'static str, size: f64, limit: u64, remedy: &'static str },

    #[error("not a ranking of this problem: give {k} different item indices below {n_items}")]
    BadOrder { k: usize, n_items: usize },

    #[error("the starting matrix must hold {k} rows of {n_items} finite numbers, 0 or more, and no row of zeros")]
    BadStart { k: usize, n_items: usize },

    #[error("there is no method called `{name}`: choose from {}", Method::ALL.map(Method::name).join(", "))]
    UnknownMethod { name: String },

    #[error("there is no distance called `{name}`: choose footrule or kendall")]
    UnknownDistance { name: String },

    #[error("the shares do not make up iteration {iteration}: merge each part of it once, from replicas of one search")]
    BadShares { iteration: u32 },

    #[error("these bytes are not a share: pass on what `Share::to_bytes` returned, whole")]
    DamagedShare,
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

/// A count of rankings can have hundreds of digits, or overflow.
fn readable(size: f64) -> String {
    match size {
        ..1e15 => format!("{size:.0}"),
        f64::INFINITY => "over 1e308".to_owned(),
        _ => format!("{size:.1e}"),
    }
}
