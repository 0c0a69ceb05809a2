//! Rank aggregation: one ranking that stands for several.
//!
//! - An **item** is any value that can be cloned and told from another. Methods speak of items by index.
//! - A **list** ([`RankedList`]) ranks some of the items, perhaps with ties, scores and an importance.
//! - An **order** or **ranking** is `k` different item indices, best first.
//! - The **objective**, or **cost**, of a ranking is its mean [`Distance`] to the lists, weighted by importance.
//! - A [`Problem`] holds the lists and the objective, and a [`Run`] applies any [`Method`] to it in short steps.
//!
//! ```
//! use faultlens_aggregate::{Method, Problem, Settings};
//!
//! let problem = Problem::from_orders(&[["a", "b", "c"], ["b", "a", "d"], ["b", "c", "a"]], 3)?;
//! let outcome = problem.solve(Method::Exact, &Settings::default())?;
//! assert_eq!(problem.items_of(&outcome.order), ["b", "a", "c"]);
//! assert!(outcome.is_optimal());
//! # Ok::<(), faultlens_aggregate::Error>(())
//! ```
//!
//! [`CrossEntropy`] and [`Genetic`] can also be stepped directly, to watch them work.
//!
//! The crate touches no file, clock or source of entropy. One seed gives one result, bit for bit, natively and in
//! wasm, on any number of threads or workers.

#![warn(missing_docs)]

mod brute_force;
mod convergence;
mod cross_entropy;
mod error;
mod exact;
mod genetic;
mod list;
mod method;
mod objective;
mod outcome;
mod positional;
mod problem;
mod profile;
mod random;
mod run;
mod solver;

pub use convergence::Iteration;
pub use cross_entropy::{CrossEntropy, CrossEntropySettings, Share};
pub use error::Error;
pub use exact::LocalSearchSettings;
pub use genetic::{Genetic, GeneticSettings};
pub use list::{Direction, RankedList};
pub use method::{Method, Settings};
pub use outcome::{Outcome, Progress, Sample};
pub use problem::{Distance, Problem, ProblemSettings};
pub use run::{Run, Step};
