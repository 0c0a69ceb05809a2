//! Inputs, clocks and peers' processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Reads a list a row. A file from R's `write.csv`, known by its empty first cell, loses its header and row names.
pub fn read_lists(path: &Path) -> Result<Vec<Vec<String>>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let rows: Vec<Vec<String>> = reader.deserialize().collect::<Result<_, _>>()?;
    ensure!(!rows.is_empty(), "{} holds no list", path.display());
    let n_labels = usize::from(rows[0][0].is_empty());
    Ok(rows[n_labels..].iter().map(|row| row[n_labels..].to_vec()).collect())
}

/// Unrelated lists, each of `length` out of `n_items`.
pub fn random_lists(n_lists: usize, n_items: usize, length: usize) -> Vec<Vec<usize>> {
    let (mut items, mut random) = (Vec::from_iter(0..n_items), Xoshiro256PlusPlus::seed_from_u64(1));
    std::iter::repeat_with(|| items.partial_shuffle(&mut random, length).0.to_vec()).take(n_lists).collect()
}

pub fn one_thread() -> Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(1).build()?)
}

/// The median seconds for one of the units that `work` says it did. It is repeated for half a second.
pub fn seconds_each(mut work: impl FnMut() -> Result<u32>) -> Result<f64> {
    let (first_start, mut times) = (Instant::now(), Vec::new());
    while times.is_empty() || first_start.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        let n_units = work()?;
        times.push(start.elapsed().as_secs_f64() / f64::from(n_units));
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// Runs a peer's driver, which prints its own time last. There is none if it is stopped at the `limit`.
pub fn peer_seconds(command: &mut Command, limit: Duration) -> Result<Option<f64>> {
    let program = command.get_program().display().to_string();
    let output = tempfile::NamedTempFile::new()?;
    let command = command.stdin(Stdio::null()).stdout(output.reopen()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {program}"))?;
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed() > limit {
            child.kill()?;
            child.wait()?;
            return Ok(None);
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    ensure!(child.wait()?.success(), "{program} failed");
    let printed = std::fs::read_to_string(output.path())?;
    Ok(Some(printed.split_whitespace().last().context("the peer printed no time")?.parse()?))
}

pub fn readable(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.0$} {unit}", usize::from(value < 100.0))
}

pub fn print_header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
