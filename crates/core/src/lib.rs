//! The vocabulary that every other crate shares.
//!
//! - A [`Location`] is a line of a file.
//! - A [`Ranking`] orders locations, best first, and keeps ties as ties.
//! - A [`Reason`] says why one kind of [`Evidence`] put a line where it did.
//! - A [`Diagnostic`] says what is wrong with an input, and how to mend it.
#![deny(missing_docs)]

mod diagnostic;
mod explanation;
pub mod limits;
mod location;
pub mod models;
pub mod numbers;
pub mod paths;
mod progress;
mod ranking;
mod repair;
pub mod wording;

pub use diagnostic::{Diagnostic, Severity};
pub use explanation::{Counts, Detail, Evidence, Points, Reason, WordShare};
pub use location::{FileId, Location};
pub use progress::Progress;
pub use ranking::{Entry, Rank, Ranking};
pub use repair::Repair;
