//! coverage.py's `.coverage` database, recorded with one *context* a test, and its join with JUnit verdicts.

mod database;
mod verdicts;

pub use database::{Coverage, read};
pub use verdicts::{join, names_a_test_of};

/// The command that records what this module reads.
pub const COMMAND: &str = "pytest --cov=PACKAGE --cov-context=test --junitxml=junit.xml";
