//! Rank aggregation: one ranking that stands for several.

#![warn(missing_docs)]

mod convergence;
mod cross_entropy;
mod error;
mod list;
mod objective;
mod problem;
mod profile;
mod random;

pub use convergence::Iteration;
pub use cross_entropy::{CrossEntropy, CrossEntropySettings, Sample, Share};
pub use error::Error;
pub use list::{Direction, RankedList};
pub use problem::{Distance, Problem, ProblemSettings};
