//! hit@k of each method on a folder of cases with known faults.
//!
//!     cargo bench -p faultlens --bench accuracy -- CASES [METHOD]
//!
//! With a method, only it and its variants run. Ties stand in list order, and a case without a ranking is a miss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use faultlens_engine::{Analysis, Case, Input, SourceCache, Unpaced, import};
use faultlens_protocol::{Measure, Options};

const KS: [u32; 6] = [1, 5, 10, 25, 50, 100];

fn measure(case: &Path, method: Option<&str>, cache: &SourceCache) -> anyhow::Result<Vec<Measure>> {
    let inputs = faultlens::disk::list(&[case.to_owned()])?.into_iter().map(Input::from).collect();
    let analyse = async {
        let analysis = Analysis::new(Case::assemble(&import(inputs, cache, &Unpaced).await?, &Options::default()));
        analysis.run(method, &Unpaced).await.map(|()| analysis)
    };
    let analysis = futures::executor::block_on(analyse).map_err(|_| anyhow!("cancelled"))?;
    analysis.summary().problems().for_each(|problem| eprintln!("{problem}"));
    Ok(analysis.metrics(&[]).measures)
}

fn print_table(title: &str, cases: &[&Vec<Measure>]) {
    let mut positions: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for measure in cases.iter().copied().flatten() {
        positions.entry(&measure.method).or_default().extend(measure.position);
    }
    println!("\n| {title}: {} | {} |", cases.len(), KS.map(|k| format!("@{k}")).join(" | "));
    println!("|---{}|", "|---".repeat(KS.len()));
    for (method, positions) in positions {
        let rate = |k| 100.0 * positions.iter().filter(|&&position| position <= k).count() as f64 / cases.len() as f64;
        println!("| `{method}` | {} |", KS.map(|k| format!("{:.1}", rate(k))).join(" | "));
    }
}

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let folder = arguments.next().context("name a folder of cases, by its absolute path")?;
    let method = arguments.next();
    let mut cases: Vec<PathBuf> =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<_>>()?;
    cases.retain(|case| case.join("truth.csv").exists());
    cases.sort();

    let cache = SourceCache::default();
    let measured: Vec<_> =
        cases.iter().map(|case| measure(case, method.as_deref(), &cache)).collect::<Result<_, _>>()?;
    print_table("Cases with a known fault", &measured.iter().collect::<Vec<_>>());
    let fused: Vec<_> = measured.iter().filter(|measures| measures.iter().any(|it| it.method == "sbir")).collect();
    if !fused.is_empty() {
        print_table("With tests and a report", &fused);
    }
    Ok(())
}
