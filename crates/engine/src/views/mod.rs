//! The answers that the page shows and the command line prints. They read an analysis and change nothing.

mod code;
pub(crate) mod inquiry;
mod metrics;
pub(crate) mod screens;
mod summary;
mod suspects;

pub(crate) use code::{execution, line_segments, marked_words};
pub(crate) use suspects::{CODE_CHARS, passes_filter};
