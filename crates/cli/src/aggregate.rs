//! `faultlens aggregate`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use faultlens_core::wording::{as_cell, count, decimal, printable, printable_json};
use faultlens_core::{Diagnostic, limits};
use faultlens_lists::Fusion;
use faultlens_protocol::fusion::{Comparison, Direction, Distance, Job, Layout, ListText, Method, label};
use serde_json::json;

use crate::output;
use crate::terminal::{self, BadUsage, Format, Spinner, complain, parse_top};

#[derive(clap::Args)]
pub struct Arguments {
    /// A list: one item a line, best first, or a table of item and score; - reads standard input
    #[arg(required = true, value_name = "LIST")]
    lists: Vec<PathBuf>,
    /// How to fuse [default: exact]
    #[arg(long, value_parser = PossibleValuesParser::new(Method::ALL.map(Method::name)).try_map(|name| name.parse::<Method>()))]
    method: Option<Method>,
    /// The distance to minimise and report [default: footrule]
    #[arg(long, value_parser = PossibleValuesParser::new(["footrule", "kendall"]).try_map(|name| name.parse::<Distance>()))]
    distance: Option<Distance>,
    /// The length of the result, and of each list as the distance sees it [default: 100]
    #[arg(long, value_name = "K|all", value_parser = parse_top)]
    top: Option<u32>,
    /// Weigh each disagreement by the difference of the list's scores across it
    #[arg(long)]
    weighted: bool,
    /// Each list's weight against the others
    #[arg(long, value_name = "W,W,...", value_delimiter = ',', value_parser = parse_weight, allow_negative_numbers = true)]
    importance: Vec<f64>,
    /// The files, by position from 1, in which a lower score is better
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    lower_is_better: Vec<usize>,
    /// How the files hold their lists, where that is not one list each
    #[arg(long, value_enum)]
    layout: Option<GivenLayout>,
    /// The form of the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write the result to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    parameters: Parameters,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Parameters of the methods")]
struct Parameters {
    /// ce, ga, and exact's local search: the seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// ce: rankings drawn in an iteration [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// ce: the share of them that is the elite [default: 0.01]
    #[arg(long, value_name = "R", value_parser = parse_fraction)]
    rho: Option<f64>,
    /// ce: how far an iteration moves the probabilities [default: 0.25]
    #[arg(long, value_name = "W", value_parser = parse_fraction)]
    weight: Option<f64>,
    /// ce, ga: stop after this many equal minima [default: 7 and 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    conv_in: Option<u32>,
    /// ce, ga: stop after this many iterations [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_iterations: Option<u32>,
    /// ga: rankings in a generation [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    population: Option<u32>,
    /// ga: the chance that a pair crosses over [default: 0.4]
    #[arg(long, value_name = "P", value_parser = parse_fraction)]
    crossover: Option<f64>,
    /// ga: the share of positions that mutate [default: 0.01]
    #[arg(long, value_name = "P", value_parser = parse_fraction)]
    mutation: Option<f64>,
    /// exact, on a large problem under kendall: rounds of local search [default: 100]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// kendall: the cost of a pair that one side leaves out altogether [default: 0]
    #[arg(long, value_name = "P", value_parser = parse_fraction)]
    penalty: Option<f64>,
    /// rrf: what is added to each rank [default: 60]
    #[arg(long, value_name = "C", value_parser = parse_weight)]
    rrf_constant: Option<f64>,
    /// mc4: the chance of a jump to any item [default: 0.15]
    #[arg(long, value_name = "P", value_parser = parse_fraction)]
    teleport: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum GivenLayout {
    /// One list, each whole line being an item
    Lines,
    /// A list a row
    Rows,
    /// A list a column, under its name
    Columns,
}

fn parse_fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("give a number from 0 to 1")
}

fn parse_weight(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|value| (0.0..f64::INFINITY).contains(value)).ok_or("give a number, 0 or more")
}

fn job(arguments: &Arguments) -> anyhow::Result<Job> {
    fn set<T>(field: &mut T, given: Option<T>) {
        given.into_iter().for_each(|value| *field = value);
    }
    if let Some(position) = arguments.lower_is_better.iter().find(|it| !(1..=arguments.lists.len()).contains(it)) {
        bail!(BadUsage(format!(
            "--lower-is-better names file {position}, but there are {}.",
            count(arguments.lists.len(), "file")
        )));
    }
    if let Some(path) = &arguments.output {
        arguments.lists.iter().try_for_each(|list| output::spare(path, list, "one of the lists"))?;
    }
    let mut job = Job::default();
    for (position, path) in (1..).zip(&arguments.lists) {
        job.texts.push(ListText {
            name: path.display().to_string(),
            text: terminal::read_text(path, limits::LIST_BYTES)
                .with_context(|| format!("{} cannot be read", path.display()))?
                .into(),
            layout: match arguments.layout {
                None => Layout::Auto,
                Some(GivenLayout::Lines) => Layout::Lines,
                Some(GivenLayout::Rows) => Layout::Rows,
                Some(GivenLayout::Columns) => Layout::Columns,
            },
            direction: arguments.lower_is_better.contains(&position).then_some(Direction::LowerIsBetter),
            importances: Vec::new(),
        });
    }
    let given = &arguments.parameters;
    job.settings = given.seed.map_or(job.settings, |seed| job.settings.with_seed(seed));
    job.problem.score_weighted = arguments.weighted;
    set(&mut job.method, arguments.method);
    set(&mut job.problem.distance, arguments.distance);
    set(&mut job.problem.k, arguments.top.map(|k| k as usize));
    set(&mut job.problem.kendall_penalty, given.penalty);
    let (ce, ga) = (&mut job.settings.cross_entropy, &mut job.settings.genetic);
    set(&mut ce.samples, given.samples);
    set(&mut ce.rho, given.rho);
    set(&mut ce.weight, given.weight);
    set(&mut ce.conv_in, given.conv_in);
    set(&mut ce.max_iterations, given.max_iterations);
    set(&mut ga.conv_in, given.conv_in);
    set(&mut ga.max_iterations, given.max_iterations);
    set(&mut ga.population, given.population);
    set(&mut ga.crossover, given.crossover);
    set(&mut ga.mutation, given.mutation);
    set(&mut job.settings.local_search.rounds, given.rounds);
    set(&mut job.settings.rrf_constant, given.rrf_constant);
    set(&mut job.settings.mc4_teleport, given.teleport);
    Ok(job)
}

fn failure(diagnostic: Diagnostic) -> anyhow::Error {
    anyhow::anyhow!("{}", diagnostic.message())
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut job = job(arguments)?;
    let mut fusion = Fusion::new(&job).map_err(failure)?;
    // Only now is it known how many lists each file holds.
    if !arguments.importance.is_empty() {
        if arguments.importance.len() != fusion.origins.len() {
            let (n_weights, n_lists) =
                (count(arguments.importance.len(), "weight"), count(fusion.origins.len(), "list"));
            bail!(BadUsage(format!("--importance has {n_weights} for {n_lists}. Give one for each.")));
        }
        for (&(text_idx, list_idx), &importance) in fusion.origins.iter().zip(&arguments.importance) {
            job.texts[text_idx as usize].set_importance(list_idx, importance);
        }
        fusion = Fusion::new(&job).map_err(failure)?;
    }
    fusion.notes.iter().for_each(complain);
    let spinner = Spinner::new();
    let outcome = fusion.solve(job.method, &job.settings, |progress| spinner.show(progress)).map_err(failure)?;
    drop(spinner);
    if !outcome.converged {
        complain(format_args!("note: The method stopped at its limit of {} iterations.", outcome.iterations));
    }
    let (result, mut out) = (fusion.compare(&outcome), output::open(arguments.output.as_deref())?);
    match arguments.format {
        Format::Text => write_text(&job, &result, &mut out),
        Format::Csv => out.write_all(result.to_csv(as_cell).as_bytes()),
        Format::Json => write_json(&job, &result, &mut out),
    }?;
    Ok(out.flush()?)
}

fn write_text(job: &Job, result: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let lists = count(result.lists.len(), "list");
    writeln!(out, "{} on {lists}: distance {}{}\n", label(job.method), decimal(result.objective), result.verdict())?;
    let width = result.fused.entries.iter().map(|entry| entry.1.to_string().chars().count()).max().unwrap_or(0);
    for (item, rank) in &result.fused.entries {
        writeln!(out, "{:>width$}  {}", rank.to_string(), printable(&result.items[*item as usize]))?;
    }
    Ok(())
}

fn write_json(job: &Job, result: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let entries = &result.fused.entries;
    let json = json!({
        "method": job.method,
        "distance": job.problem.distance,
        "ranking": entries.iter().map(|entry| &result.items[entry.0 as usize]).collect::<Vec<_>>(),
        "ranks": entries.iter().map(|entry| entry.1.first).collect::<Vec<_>>(),
        "scores": result.scores,
        "objective": result.objective,
        "lower_bound": result.floor.map(|floor| floor.value),
        "iterations": result.iterations,
        "converged": result.has_converged,
        "lists": result.lists.iter().map(|list| json!({"name": list.name, "distance": list.distance})).collect::<Vec<_>>(),
    });
    writeln!(out, "{}", printable_json(&format!("{json:#}")))
}
