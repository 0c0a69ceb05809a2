//! Talking to the person at the terminal.

use std::fmt;

use faultlens_core::Progress;
use faultlens_engine::{Cancelled, Pace};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use indicatif::{ProgressBar, ProgressFinish};

/// A mistake in the arguments that shows only once the input is known.
#[derive(Debug)]
pub struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

/// Spells out control characters, so that a path or a line of code cannot drive the terminal.
pub fn printable(text: impl fmt::Display) -> String {
    let spell = |c: char| match c {
        '\t' => " ".to_owned(),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.to_string().chars().map(spell).collect()
}

/// Writes one line to standard error.
pub fn complain(text: impl fmt::Display) {
    eprintln!("{}", printable(text));
}

/// Shows progress on standard error if that is a terminal, and clears it when dropped.
pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn new() -> Self {
        Self(ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear))
    }
}

impl Pace for Spinner {
    fn tick(&self, progress: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        self.0.set_message(format!("{}  {}", progress.stage, progress.detail));
        self.0.tick();
        async { Ok(()) }.boxed_local()
    }
}
