//! `evaluate` against the least that it could do: read every file, and parse each distinct source file once.
//!
//!     cargo bench -p faultlens --bench evaluate -- CASES [METHOD...]
//!
//! Both run on one thread, after a pass that brings the files into memory, and are compared by processor time.

use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use faultlens_engine::{Benchmark, Input, SourceCache, Unpaced};
use faultlens_protocol::evaluation::{Question, Settings};
use faultlens_syntax::{Language, Source};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

fn timed<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<(T, f64)> {
    let now = || getrusage(UsageWho::RUSAGE_SELF).map(|it| (it.user_time() + it.system_time()).num_microseconds());
    let start = now()?;
    Ok((work()?, (now()? - start) as f64 / 1e6))
}

fn read_all(folder: &Path, take: &mut impl FnMut(&str, Vec<u8>)) -> anyhow::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_file() {
            take(&name, fs::read(entry.path())?);
        } else if entry.file_type()?.is_dir() && !name.starts_with('.') {
            read_all(&entry.path(), take)?;
        }
    }
    Ok(())
}

/// Returns the number and the bytes of the distinct source files.
fn floor(folder: &Path) -> anyhow::Result<(usize, usize)> {
    let (hasher, mut seen, mut n_bytes) = (foldhash::quality::FixedState::default(), foldhash::HashSet::default(), 0);
    read_all(folder, &mut |name, bytes| {
        if let Some(language) = Language::of_path(name).filter(|_| seen.insert(hasher.hash_one(&bytes))) {
            n_bytes += bytes.len();
            std::hint::black_box(Source::parse(language, String::from_utf8_lossy(&bytes).into_owned()));
        }
    })?;
    Ok((seen.len(), n_bytes))
}

/// Returns the number of cases, and of files parsed.
fn evaluate(folder: PathBuf, methods: Vec<String>) -> anyhow::Result<(usize, usize)> {
    let inputs = faultlens::disk::list(&[folder])?.into_iter().map(Input::from).collect();
    let (mut benchmark, cache) = (Benchmark::default(), SourceCache::default());
    let settings = Settings { methods, n_seeds: None };
    let problems = futures::executor::block_on(benchmark.add(inputs, &settings, &cache, &Unpaced));
    let problems = problems.map_err(|_| anyhow!("cancelled"))?;
    ensure!(problems.is_empty(), "{}", problems[0]);
    Ok((benchmark.evaluate(&Question::default()).cases.len(), cache.n_parsed()))
}

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let folder = PathBuf::from(arguments.next().context("name a folder of cases, by its absolute path")?);
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    read_all(&folder, &mut |_, _| {})?;

    let ((n_distinct, n_bytes), least) = timed(|| floor(&folder))?;
    println!("floor     {least:6.1} s  {n_distinct} distinct files, {} MB", n_bytes / 1_000_000);
    let ((n_cases, n_parsed), spent) = timed(|| evaluate(folder, arguments.collect()))?;
    println!("evaluate  {spent:6.1} s  {n_cases} cases, {n_parsed} files parsed");
    let peak = getrusage(UsageWho::RUSAGE_SELF)?.max_rss() * if cfg!(target_os = "macos") { 1 } else { 1024 };
    println!("ratio     {:6.2}    at most {} MB of memory", spent / least, peak / 1_000_000);
    Ok(())
}
