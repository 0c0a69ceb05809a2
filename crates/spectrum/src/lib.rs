//! Spectrum-based fault localization: which tests ran which lines, and what the formulas make of it.
//!
//! - A [`Matrix`] is coverage as it was recorded: a row a test, a column a program element.
//! - A [`Spectrum`] joins a matrix with lines and verdicts, and has each line's four counts.
//! - A [`Formula`] turns four counts into a score.
#![deny(missing_docs)]

mod formula;
mod matrix;
mod spectrum;

pub use formula::Formula;
pub use matrix::Matrix;
pub use spectrum::{Spectrum, Test};
