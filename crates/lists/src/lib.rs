//! People's own ranked lists, between their text and the `aggregate` library. `faultlens aggregate` and the
//! aggregation worker are thin callers of this crate.
//!
//! A [`Fusion`] is a job whose texts have been read. It solves the job, and gives what Compare and the lesson show.
#![deny(missing_docs)]

mod fusion;
mod lesson;
mod read;
mod rows;
mod scores;

pub use fusion::{Fusion, describe, refusal};
