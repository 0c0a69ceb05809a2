//! Ranks code by the words of a bug report, after Motwani and Brun's Blues (ICSE 2023, section II-A).
//!
//! - A *word* is a piece of an identifier or of prose. A *term* is a word's stem; stop words have none.
//! - A [`Query`] is the terms of a report.
//! - A [`Document`] is the terms of a file, in four fields. It does not depend on the report, so it is made once.
//! - [`Blues`] ranks the files, then the syntax nodes of the best files, and lists lines in each [`Configuration`].
//! - [`PassageScores`] match any stretches of a file's [`Terms`], for the blend.
//! - [`Classic`] scores any [`Bag`] of terms as Lucene does, for app screens, and [`rvsm_scores`] as BugLocator does.
#![deny(missing_docs)]

mod blues;
mod classic;
mod files;
mod okapi;
mod passages;
mod query;
mod rvsm;
mod statements;
mod words;

pub use blues::{Blues, Configuration};
pub use classic::{Bag, Classic, ClassicMatch, classic_scores};
pub use files::{Document, FileMatch, rank_files};
pub use passages::{Passage, PassageScores, Terms};
pub use query::Query;
pub use rvsm::rvsm_scores;
pub use statements::LineMatch;
pub use words::words;
