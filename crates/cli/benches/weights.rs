//! Fits the blend's weights to every labelled case in a folder, and prints them beside those that are built in.
//!
//! `cargo bench -p faultlens --bench weights -- CASES`

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use faultlens::disk;
use faultlens_blend::{Lesson, Signal, WEIGHTS, fit};
use faultlens_engine::{Analysis, BLEND, Cancelled, Case, Input, SourceCache, Unpaced, import};
use faultlens_protocol::Options;
use futures::executor::block_on;

fn main() -> anyhow::Result<()> {
    let folder = std::env::args().skip(1).find(|it| !it.starts_with("--")).context("name a folder of cases")?;
    let mut cases =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<PathBuf>>>()?;
    cases.retain(|case| case.join("truth.csv").exists());
    cases.sort();

    let (cache, mut tables) = (SourceCache::default(), Vec::new());
    for case in &cases {
        let inputs = disk::list(std::slice::from_ref(case))?.into_iter().map(Input::from).collect();
        let table = async {
            let analysis = Analysis::new(Case::assemble(&import(inputs, &cache, &Unpaced).await?, &Options::default()));
            analysis.run(Some(BLEND), &Unpaced).await.map(|()| analysis.lesson())
        };
        tables.push(block_on(table).map_err(|Cancelled| anyhow!("the work was cancelled"))?);
        cache.trim();
    }
    let lessons =
        tables.iter().map(|(rows, is_faulty)| Lesson { rows: rows.iter().map(|row| &row[..]).collect(), is_faulty });
    let weights = fit(&lessons.collect::<Vec<_>>(), |_| true);
    println!("{:<20} {:>6} {:>8}   ({} cases)", "Signal", "Fitted", "Built in", cases.len());
    for ((signal, fitted), built_in) in Signal::ALL.into_iter().zip(weights).zip(WEIGHTS) {
        println!("{:<20} {fitted:>6.2} {built_in:>8.2}", format!("{signal:?}"));
    }
    Ok(())
}
