//! Times the functions of large files beside `git log -L`, in any language. docs/benchmarks.md has the command.

mod timing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use faultlens_git::Repository;
use faultlens_history::{Kind, Versions};
use timing::{N_RUNS, quantile, time_programs};

const N_FUNCTIONS: usize = 9;

#[derive(Parser)]
struct Arguments {
    /// The `faultlens` program
    program: PathBuf,
    /// Each as CLONE:PATH, with the path in the clone's HEAD
    files: Vec<String>,
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { program, files, .. } = Arguments::parse();
    println!(
        "| File | Commit | kB | git, ms of processor time | Faultlens | Median ratio | Worst |\n|---|---|---|---|---|---|---|"
    );
    for named in &files {
        let (clone, path) = named.rsplit_once(':').with_context(|| format!("{named} is not CLONE:PATH"))?;
        let repository = Repository::discover(Path::new(clone))?.repository;
        let head = repository.resolve("HEAD")?;
        let file = Versions::default().at(&repository, head, path)?;
        let lines = 1..=file.text().lines().count() as u32;
        let starting_at = |line| file.find(line, Some(Kind::Method), None).ok().filter(|it| it.line() == line);
        let functions: Vec<_> = lines.filter_map(starting_at).collect();
        ensure!(!functions.is_empty(), "{named} has no function");
        let mut times = Vec::new();
        for function in functions.iter().step_by(functions.len().div_ceil(N_FUNCTIONS)) {
            let mut best = [f64::INFINITY; 2];
            for _ in 0..N_RUNS {
                let [[_, git], [_, own]] = time_programs(&program, Path::new(clone), "HEAD", function)?;
                best = [best[0].min(git), best[1].min(own)];
            }
            times.push(best);
        }
        let [git, own] = [0, 1].map(|what| 1000.0 * quantile(times.iter().map(|it| it[what]), 0.5));
        let [median, worst] = [0.5, 1.0].map(|share| quantile(times.iter().map(|it| it[1] / it[0]), share));
        let (commit, size) = (head.to_hex_with_len(8), file.text().len() / 1000);
        println!("| {path} | {commit} | {size} | {git:.0} | {own:.0} | {median:.1} | {worst:.1} |");
    }
    Ok(())
}
