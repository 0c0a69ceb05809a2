//! The blend: every kind of evidence about a line, weighed into one score.
//!
//! - [`Clues`] are what a case offers. Any of them can be missing.
//! - A *witness* reads one kind of evidence. It names the files and functions worth a look, gives each of their lines
//!   its [`Signal`]s, and says what it saw there.
//! - A [`Blend`] holds those lines and signals. A line's score is their weighted sum.
//! - [`fit`] finds the weights from cases whose faults are known.
#![deny(missing_docs)]

mod blend;
mod clues;
mod field;
mod fit;
mod frames;
mod pool;
mod score;
mod shape;
mod signal;
mod witnesses;

pub use blend::{Blend, Verdicts};
pub use clues::{Clues, Code, Coverage, Failure, File, Report, Screens};
pub use fit::{Lesson, fit};
pub use frames::{Frame, Traces};
pub use score::{N_COLUMNS, score};
pub use shape::Shape;
pub use signal::{Signal, WEIGHTS, Weights};
