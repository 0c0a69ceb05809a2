//! How long work reports its progress, and is stopped.

use std::fmt;

use faultlens_core::Progress;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

/// The caller asked for the work to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the work was cancelled")
    }
}

impl std::error::Error for Cancelled {}

/// Is told of progress between short steps of work.
pub trait Pace {
    /// Shows the progress, and perhaps lets other tasks run. An error ends the work.
    fn tick(&self, progress: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>>;
}

/// Shows nothing and never stops the work.
pub struct Unpaced;

impl Pace for Unpaced {
    fn tick(&self, _: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        async { Ok(()) }.boxed_local()
    }
}
