//! Readers of what test and coverage tools write, one file a format.
//!
//! [`Format::detect`] tells a file's format from its first bytes. A reader returns the data together with
//! diagnostics for what it had to leave out, or one diagnostic if the file cannot be used at all. No reader knows
//! its file's name, or anything about the source code.
//!
//! Coverage and verdicts come in separate files. Joined, they are a [`Run`].
#![deny(missing_docs)]

pub mod coveragepy;
mod detect;
pub mod failing_tests;
pub mod gzoltar;
pub mod junit;
mod model;
pub mod ranking;
pub mod repairs;
mod table;
mod text;
pub mod truth;

pub use detect::{Format, HEAD_BYTES};
pub use model::{Outcome, Run, Site, TestResult};
pub use text::{decode, read_text};

/// What was read, with what had to be left out; or why nothing could be read.
pub type Reading<T> = Result<(T, Vec<faultlens_core::Diagnostic>), faultlens_core::Diagnostic>;
