//! Measures rankings against known faults.
//!
//! - [`Finds`] are where one ranking has one case's faults. Every metric follows from them, under every tie rule.
//! - [`Results`] are the finds of many methods on many cases. They can be saved and merged.
//! - [`evaluate`] answers a question about results with figures, curves and tables.
//! - A [`Learner`] is fitted to some cases and judged on the others. [`RankSvm`] is the paper's.
//! - [`screens`] measures rankings of app screens and components by the same metrics.
//!
//! As in the SBIR paper (section III-A), a fault is found when any one of its lines is, and lines are matched exactly.
#![deny(missing_docs)]

mod finds;
mod learning;
mod metric;
mod ranksvm;
mod report;
mod results;
pub mod screens;
mod statistics;

pub use finds::{ByLevel, Faults, Finds, LEVELS};
pub use learning::{Candidate, Example, Features, Folds, Learner, Model};
pub use ranksvm::RankSvm;
pub use report::{PAPER_METHODS, evaluate};
pub use results::{CaseResult, Outcome, Results, Truth};
