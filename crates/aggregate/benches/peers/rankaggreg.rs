//! The searches on given lists, at the paper's settings, beside R's RankAggreg.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use faultlens_aggregate::{Distance, Method, Problem, ProblemSettings, RankedList, Settings};

use crate::support::{one_thread, peer_seconds, print_header, readable, seconds_each};

/// Prints the CPU seconds of one iteration. A CE run that meets its limit counts one more than it made.
const DRIVER: &str = "\
    a <- commandArgs(TRUE); x <- as.matrix(read.csv(a[1], header = FALSE, colClasses = 'character')); \
    t <- system.time(r <- RankAggreg::RankAggreg(x, ncol(x), method = a[2], distance = a[3], N = as.integer(a[4]), \
    rho = 0.01, maxIter = as.integer(a[5]), seed = 1, verbose = FALSE)); \
    cat('', (t[[1]] + t[[2]]) / min(r$num.iter, as.integer(a[5]) + (a[2] == 'GA')))";

/// Under Kendall's tau R needs a minute for an iteration, so it draws fewer samples and its time is scaled up.
const R_KENDALL_SAMPLES: u32 = 500;

fn problem(lists: &[Vec<String>], distance: Distance) -> Result<Problem<&str>> {
    let settings = ProblemSettings { k: lists[0].len(), distance, ..ProblemSettings::default() };
    let lists: Vec<_> = lists.iter().map(|list| RankedList::from_order(list.iter().map(String::as_str))).collect();
    Ok(Problem::new(&lists, settings)?)
}

/// The mean objective and iterations over ten seeds, and any lower bound.
fn ten_seeds(problem: &Problem<&str>, method: Method) -> Result<(f64, f64, Option<f64>)> {
    let mut means = (0.0, 0.0, None);
    for seed in 1..=10 {
        let outcome = problem.solve(method, &Settings::default().with_seed(seed))?;
        means =
            (means.0 + outcome.objective / 10.0, means.1 + f64::from(outcome.iterations) / 10.0, outcome.lower_bound);
    }
    Ok(means)
}

pub fn print_objectives(lists: &[Vec<String>]) -> Result<()> {
    print_header(&["Method", "Distance", "Mean objective of ten seeds", "Iterations", "Lower bound"]);
    for distance in [Distance::Footrule, Distance::Kendall] {
        for method in [Method::Ce, Method::Ga, Method::Exact] {
            let (objective, iterations, bound) = ten_seeds(&problem(lists, distance)?, method)?;
            let bound = bound.map_or(String::new(), |bound| format!("{bound:.1}"));
            println!("| {method} | {distance:?} | {objective:.1} | {iterations:.0} | {bound} |");
        }
    }
    Ok(())
}

pub fn print_times(lists: &[Vec<String>], rscript: &Path) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = csv::Writer::from_path(file.path())?;
    lists.iter().try_for_each(|list| writer.write_record(list))?;
    writer.flush()?;
    let r = |method: &str, distance: &str, samples: u32, max_iterations: u32| {
        let mut command = Command::new(rscript);
        command.args(["-e", DRIVER]).arg(file.path()).args([method, distance]);
        command.args([samples, max_iterations].map(|number| number.to_string()));
        peer_seconds(&mut command, Duration::from_secs(600))?.context("R took over ten minutes")
    };
    let one_thread = one_thread()?;
    let print = |label: &str, theirs: f64, method, distance| -> Result<()> {
        // A whole run is timed, with the building of its problem and tables.
        let time = || seconds_each(|| Ok(problem(lists, distance)?.solve(method, &Settings::default())?.iterations));
        let cell = |ours: f64| format!("{} ({:.0} times)", readable(ours), theirs / ours);
        println!("| {label} | {} | {} | {} |", readable(theirs), cell(one_thread.install(time)?), cell(time()?));
        Ok(())
    };

    print_header(&["Work", "RankAggreg", "One thread", &format!("{} threads", rayon::current_num_threads())]);
    let samples = Settings::default().cross_entropy.samples;
    let iteration = r("CE", "Spearman", samples, 5)?;
    print("CE, footrule, an iteration", iteration, Method::Ce, Distance::Footrule)?;
    let kendall = r("CE", "Kendall", R_KENDALL_SAMPLES, 3)? * f64::from(samples / R_KENDALL_SAMPLES);
    let label = format!("CE, Kendall, an iteration (R scaled from {R_KENDALL_SAMPLES} samples)");
    print(&label, kendall, Method::Ce, Distance::Kendall)?;
    print("Genetic, footrule, a generation", r("GA", "Spearman", samples, 1000)?, Method::Ga, Distance::Footrule)?;
    print("Genetic, Kendall, a generation", r("GA", "Kendall", samples, 8)?, Method::Ga, Distance::Kendall)?;
    let (_, n_iterations, _) = ten_seeds(&problem(lists, Distance::Footrule)?, Method::Ce)?;
    let label = format!("Exact footrule, against a CE run (R scaled to {n_iterations:.0} iterations)");
    print(&label, iteration * n_iterations, Method::Exact, Distance::Footrule)
}
