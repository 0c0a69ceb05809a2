//! Talking to the person at the terminal.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use faultlens_core::Progress;
use faultlens_core::wording::printable;
use faultlens_engine::{Cancelled, Pace};
use faultlens_protocol::Level;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The form of a result.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

/// The size of a suspect.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Unit {
    Line,
    Method,
    File,
}

impl From<Unit> for Level {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Line => Self::Line,
            Unit::Method => Self::Method,
            Unit::File => Self::File,
        }
    }
}

/// A mistake in the arguments that shows only once the input is known.
#[derive(Debug)]
pub struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

/// The text of a file, or of standard input for `-`. It is cut where it is surely past `limit`, even as UTF-16.
pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    let reader: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    faultlens_formats::read_text(reader.take(2 * limit + 4))
}

/// Reads the value of `--top`.
pub fn parse_top(text: &str) -> Result<u32, &'static str> {
    if text == "all" {
        Ok(u32::MAX)
    } else {
        text.parse().ok().filter(|&n| n > 0).ok_or("give a number from 1, or `all`")
    }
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

    pub fn show(&self, progress: Progress) {
        self.0.set_message(printable(format_args!("{}  {}", progress.stage, progress.detail)));
        self.0.tick();
    }
}

impl Pace for Spinner {
    fn tick(&self, progress: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        self.show(progress);
        async { Ok(()) }.boxed_local()
    }
}

/// Like [`Spinner`], for long work whose end is known.
pub struct Bar(ProgressBar);

impl Bar {
    const N_STEPS: u64 = 10_000;

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {elapsed_precise}  {wide_msg}").expect("it is a template");
        Self(ProgressBar::new(Self::N_STEPS).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, progress: Progress) {
        if !self.0.is_hidden() {
            self.0.set_position((progress.fraction.unwrap_or(0.0) * Self::N_STEPS as f64) as u64);
            self.0.set_message(printable(format_args!("{}  {}", progress.stage, progress.detail)));
        }
    }
}

impl Pace for Bar {
    fn tick(&self, progress: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        self.show(progress);
        async { Ok(()) }.boxed_local()
    }
}
