//! Readers of what test and coverage tools write, one file a format.
//!
//! [`Format::detect`] tells a file's format from its first bytes. A reader returns the data together with
//! diagnostics for what it had to leave out, or one diagnostic if the file cannot be used at all. No reader knows
//! its file's name, or anything about the source code.
//!
//! [`Coverage`] and [`TestCase`]s mostly come in separate files. [`join`] makes a [`Run`] of them.
#![deny(missing_docs)]

mod coverage;
mod detect;
pub mod failing_tests;
pub mod gzoltar;
mod json;
mod lines;
mod model;
mod outcomes;
pub mod ranking;
pub mod repairs;
pub mod report;
mod table;
mod text;
pub mod truth;
pub mod xml;

pub use coverage::{
    Coverage, SharedLines, Stretch, check_size, cobertura, coveragepy, gcov, go_profile, istanbul, jacoco, lcov,
    plain_matrix, tcm,
};
pub use detect::{CoverageFormat, Format, HEAD_BYTES, OtherCoverage, OutcomeFormat};
pub use lines::{LineReader, Stream};
pub use model::{Outcome, Run, Site, TestResult};
pub use outcomes::{RowIndex, TestCase, go_test, join, js_tests, junit, outcome_table, trx, without_coverage};
pub use text::{decode, read_text};

/// What was read, with what had to be left out; or why nothing could be read.
pub type Reading<T> = Result<(T, Vec<faultlens_core::Diagnostic>), faultlens_core::Diagnostic>;
