//! The answers that the page shows and the command line prints. They read an analysis and change nothing.

mod code;
mod metrics;
mod summary;
mod suspects;
