//! How far long work has come.

use serde::{Deserialize, Serialize};

/// A report from work that is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What is being done, such as "Reading files".
    pub stage: String,
    /// The particulars, such as "120 of 655".
    pub detail: String,
    /// The share that is done, from 0 to 1, where the total is known.
    pub fraction: Option<f64>,
}

impl Progress {
    /// A stage whose length is not known beforehand.
    pub fn open(stage: &str, detail: impl Into<String>) -> Self {
        Self { stage: stage.to_owned(), detail: detail.into(), fraction: None }
    }

    /// A stage that works through `total` things.
    pub fn counted(stage: &str, done: usize, total: usize) -> Self {
        let fraction = Some(done as f64 / total.max(1) as f64);
        Self { fraction, ..Self::open(stage, format!("{done} of {total}")) }
    }
}
