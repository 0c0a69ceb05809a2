//! Measures the debugger on folders of recorded bugs. docs/benchmarks.md says how a bug is recorded.
//!
//! `cargo bench -p faultlens-inference --bench debugger -- [--each] [--sessions] SET...`

mod bug;

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use faultlens_core::wording::clip;
use faultlens_evaluate::Finds;
use faultlens_inference::Session;
use faultlens_inference::simulated::User;
use faultlens_protocol::evaluation::Ties;

use crate::bug::{Bug, MOST_SHOWN, Manner};

/// How many sessions a careless user has with each bug.
const N_SEEDS: u64 = 20;

struct Outcome {
    exact: Option<u32>,
    careless: Vec<Option<u32>>,
    silent: Option<u32>,
    by_trace: Finds,
    by_ochiai: Option<Finds>,
    /// The median time that an answer takes.
    wait: Duration,
}

fn measure(bug: &Bug, bug_idx: u64, tells: bool) -> anyhow::Result<Outcome> {
    let mut session = Session::new(bug.buggy.clone(), 0).map_err(|why| anyhow!("{}: {}", bug.name, why.cause))?;
    let (user, by_trace, mut waits) = (User::new(&bug.buggy, &bug.fixed), bug.by_trace(&session), Vec::new());
    if tells {
        println!("  {}: {}", bug.name, clip(&session.failure().message, 100));
        bug.tell(&mut session, &user);
    }
    let mut debug = |manner| bug.debug(&mut session, &user, manner, &mut waits);
    let (exact, silent) = (debug(Manner::Exact), debug(Manner::Silent));
    let careless = (0..N_SEEDS).map(|seed| debug(Manner::Careless { seed: bug_idx * N_SEEDS + seed })).collect();
    waits.sort();
    let wait = waits.get(waits.len() / 2).copied().unwrap_or_default();
    Ok(Outcome { exact, careless, silent, by_trace, by_ochiai: bug.by_ochiai(), wait })
}

fn sessions(counts: impl Iterator<Item = Option<u32>>) -> String {
    let counts: Vec<_> = counts.collect();
    let mean = f64::from(counts.iter().map(|it| it.unwrap_or(MOST_SHOWN)).sum::<u32>()) / counts.len() as f64;
    let (n_found, n_all) = (counts.iter().flatten().count(), counts.len());
    format!("{mean:.2} interactions, {:.0}% found ({n_found} of {n_all})", 100.0 * n_found as f64 / n_all as f64)
}

fn hits<'a>(finds: impl Iterator<Item = &'a Finds> + Clone) -> String {
    let [first, five] = [1, 5].map(|k| finds.clone().map(|it| it.hit(k, Ties::Expected)).sum::<f64>());
    format!("top-1 {first:.1}, top-5 {five:.1}")
}

fn report(set: &Path, flags: &[String]) -> anyhow::Result<()> {
    let mut folders = fs::read_dir(set)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    ensure!(!folders.is_empty(), "{} has no folder of a bug", set.display());
    println!("{}: {} bugs", set.display(), folders.len());
    let [lists_each, tells] = ["--each", "--sessions"].map(|name| flags.iter().any(|flag| flag == name));
    let mut outcomes = Vec::new();
    for (idx, folder) in (0..).zip(folders) {
        let bug = Bug::read(&folder)?;
        if !bug.is_executed() {
            println!("  {} has no faulty line in its trace, and is left out", bug.name);
            continue;
        }
        let outcome = measure(&bug, idx, tells)?;
        if lists_each {
            let rank = |finds: &Finds| finds.rank(Ties::Expected).map_or("-".to_owned(), |rank| format!("{rank:.1}"));
            let (shown, n_steps) = (outcome.exact.map_or("-".to_owned(), |n| n.to_string()), bug.buggy.steps.len());
            let (name, trace, ochiai) =
                (&bug.name, rank(&outcome.by_trace), outcome.by_ochiai.as_ref().map_or_else(String::new, rank));
            println!(
                "  {name:<28} {n_steps:>8} steps  shown {shown:>2}  rank {trace:>5}  Ochiai {ochiai:>5}  {:.1?}",
                outcome.wait
            );
        }
        outcomes.push(outcome);
    }
    println!("  Exact answers      {}", sessions(outcomes.iter().map(|it| it.exact)));
    println!("  One in ten wrong   {}", sessions(outcomes.iter().flat_map(|it| it.careless.iter().copied())));
    println!("  No value judged    {}", sessions(outcomes.iter().map(|it| it.silent)));
    println!("  No question asked  {}", hits(outcomes.iter().map(|it| &it.by_trace)));
    if outcomes.iter().all(|it| it.by_ochiai.is_some()) {
        println!("  Ochiai             {}", hits(outcomes.iter().flat_map(|it| &it.by_ochiai)));
    }
    println!(
        "  An answer takes    {:.1?} on the slowest bug",
        outcomes.iter().map(|it| it.wait).max().unwrap_or_default()
    );
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let (flags, sets): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it.starts_with("--"));
    ensure!(!sets.is_empty(), "give one or more folders of recorded bugs");
    sets.iter().try_for_each(|set| report(Path::new(set), &flags))
}
