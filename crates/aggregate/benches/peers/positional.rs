//! The positional methods on 10 lists of 10,000 named items, beside ranx and pyflagr.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use faultlens_aggregate::{Direction, Method, Problem, ProblemSettings, RankedList, Settings};

use crate::support::{peer_seconds, print_header, random_lists, readable, seconds_each};

const N_ITEMS: usize = 10_000;

/// The first run of ranx compiles its kernels, which can take minutes.
const RANX_LIMIT: Duration = Duration::from_secs(900);
const PYFLAGR_LIMIT: Duration = Duration::from_secs(120);

pub fn print_times(python: &Path) -> Result<()> {
    let scored = |list: &Vec<usize>| {
        list.iter().zip(1..).map(|(item, rank)| (format!("item{item}"), 1.0 / f64::from(rank))).collect::<Vec<_>>()
    };
    let scored: Vec<_> = random_lists(10, N_ITEMS, N_ITEMS).iter().map(scored).collect();

    // FLAGR's input format: query, voter, item, rank, score, data set.
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = csv::Writer::from_path(file.path())?;
    for (voter, list) in scored.iter().enumerate() {
        for ((item, score), rank) in list.iter().zip(1..) {
            writer.serialize(("q", format!("list{voter}"), item, rank, score, "random"))?;
        }
    }
    writer.flush()?;
    let peer = |library: &str, method: Method, limit| {
        let mut command = Command::new(python);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/driver.py"));
        peer_seconds(command.args([library, method.name()]).arg(file.path()), limit)
    };

    println!("\n## 10 lists of {N_ITEMS} items");
    print_header(&["Method", "ranx", "pyflagr", "This library", "Against the faster"]);
    for (method, in_ranx, in_pyflagr) in [
        (Method::Borda, true, true),
        (Method::Rrf, true, false),
        (Method::CombSum, true, true),
        (Method::CombMnz, true, true),
        (Method::Copeland, false, true),
        (Method::Mc4, false, true),
        (Method::Rra, false, true),
    ] {
        let mut fastest = f64::INFINITY;
        let mut cell = |library, has_method: bool, limit: Duration| -> Result<String> {
            if !has_method {
                return Ok("none".to_owned());
            }
            let seconds = peer(library, method, limit)?;
            fastest = fastest.min(seconds.unwrap_or(limit.as_secs_f64()));
            Ok(seconds.map_or(format!("stopped at {} s", limit.as_secs()), readable))
        };
        let (ranx, pyflagr) = (cell("ranx", in_ranx, RANX_LIMIT)?, cell("pyflagr", in_pyflagr, PYFLAGR_LIMIT)?);
        let ours = seconds_each(|| aggregate(&scored, method).map(|_| 1))?;
        println!("| {method} | {ranx} | {pyflagr} | {} | {:.1} times |", readable(ours), fastest / ours);
    }
    Ok(())
}

/// From names and scores to names, as a user of ranx would have them.
fn aggregate(scored: &[Vec<(String, f64)>], method: Method) -> Result<Vec<&str>> {
    let borrowed = scored.iter().map(|list| list.iter().map(|(item, score)| (item.as_str(), *score)));
    let lists: Vec<_> = borrowed.map(|list| RankedList::from_scores(list, Direction::HigherIsBetter)).collect();
    let problem = Problem::new(&lists, ProblemSettings { k: N_ITEMS, ..ProblemSettings::default() })?;
    Ok(problem.items_of(&problem.solve(method, &Settings::default())?.order))
}
