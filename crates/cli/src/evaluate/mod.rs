//! `faultlens evaluate`.

mod print;
mod screens;

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use clap::ValueEnum;
use faultlens_core::Severity;
use faultlens_engine::{Benchmark, Input, SourceCache};
use faultlens_protocol::evaluation::{Evaluation, Question, Settings, Ties};

use self::print::Format;
use crate::disk::{self, Listed};
use crate::output::{self, Kind};
use crate::terminal::{BadUsage, Bar, Unit, complain};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders and archives of cases, saved results, and a table of repairs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What to score [default: headline]
    ///
    /// Any method of `locate`; a ranking file's name; ranksvm; a fusion by any method of `aggregate` or by ranksvm,
    /// such as 'rrf(ochiai+mytool.csv)'; or a set. `headline` is the main methods and every ranking file, with SBIR
    /// only if --seeds is given. `paper` is all that the paper's figures need.
    ///
    /// For bugs with app screens and `queries.json`: any method of `screens`, by default all that need no download.
    #[arg(long = "method", value_name = "M,…", value_delimiter = ',')]
    methods: Vec<String>,
    /// Run each search with the seeds from 1 to N
    #[arg(long = "seeds", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    n_seeds: Option<u32>,
    /// Look for the faulty line, method or file [default: line]
    #[arg(long = "by", value_enum)]
    unit: Option<Unit>,
    /// Where a fault stands among suspects of equal score [default: list; for app screens, expected]
    #[arg(long, value_enum)]
    ties: Option<TieRule>,
    /// Score only this project's cases
    #[arg(long, value_name = "NAME")]
    project: Option<String>,
    /// Score only the cases for which these methods have a result
    #[arg(long, value_name = "M,…", value_delimiter = ',')]
    having: Vec<String>,
    /// The two methods of the paired test [default: the first two]
    #[arg(long, value_name = "A,B", value_parser = parse_pair)]
    pair: Option<(String, String)>,
    /// The tables to print [default: the main ones as text, everything as JSON, otherwise summary]
    #[arg(long = "table", value_name = "T,…", value_delimiter = ',', value_parser = print::TABLES)]
    tables: Vec<String>,
    /// The form of the tables
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write the tables to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the ranks in this file, to read or merge later
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    models: crate::models::Arguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum TieRule {
    /// Where the list has it
    List,
    /// First
    Best,
    /// Last
    Worst,
    /// The mean over all orders
    Expected,
}

impl From<TieRule> for Ties {
    fn from(rule: TieRule) -> Self {
        Self::ALL[rule as usize]
    }
}

fn parse_pair(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once(',').map(|(first, second)| (first.to_owned(), second.to_owned()));
    pair.ok_or("give two methods, as in `ochiai,blues`")
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    arguments.format.check(&arguments.tables)?;
    [&arguments.save, &arguments.output].into_iter().flatten().try_for_each(|path| output::check(path, Kind::Other))?;
    let files = disk::list(&arguments.paths)?;
    arguments.save.iter().chain(&arguments.output).try_for_each(|path| output::check_among_cases(path, &files))?;
    if screens::is_meant(&arguments.methods, &files) {
        return screens::run(&arguments, files);
    }
    let Arguments { methods, n_seeds, unit, ties, project, having, pair, tables, format, output, save, .. } = arguments;
    if save.is_some() && save == output {
        bail!(BadUsage("`--save` and `--output` name one file. Give each its own.".to_owned()));
    }

    let referred: Vec<_> = having.iter().chain(pair.iter().flat_map(|it| [&it.0, &it.1])).cloned().collect();
    let chosen = if methods.is_empty() { vec!["headline".to_owned()] } else { methods.clone() };
    let benchmark = gather(files, &Settings { methods: [chosen, referred.clone()].concat(), n_seeds })?;
    // Before anything else can go wrong, since the ranks may have taken an hour.
    if let Some(path) = &save {
        output::write(Some(path), &benchmark.to_json())?;
    }

    let (level, ties) = (unit.map(Into::into).unwrap_or_default(), ties.map(Ties::from).unwrap_or_default());
    let question = Question { level, ties, project, having, methods, pair, ..Question::default() };
    let evaluation = benchmark.evaluate(&question);
    let named = question.methods.iter().filter(|name| !Benchmark::is_set(name)).chain(&referred);
    check_names(&evaluation, named, question.project.as_ref())?;
    if !evaluation.cases.is_empty() {
        complain(format_args!("note: {}", print::census(&evaluation)));
    }
    output::write(output.as_deref(), &format.write(&evaluation, &tables)?)
}

fn gather(files: Vec<Listed>, settings: &Settings) -> anyhow::Result<Benchmark> {
    let inputs = files.into_iter().map(Input::from).collect();
    let mut benchmark = Benchmark::default();
    let mut problems =
        futures::executor::block_on(benchmark.add(inputs, settings, &SourceCache::default(), &Bar::new()))?;
    if let Some(error) = Benchmark::check(settings).err().filter(|error| problems.contains(error)) {
        bail!(BadUsage(error.message()));
    }
    problems.sort_by_key(|problem| problem.severity);
    let error = problems.pop_if(|worst| worst.severity == Severity::Error);
    problems.iter().for_each(complain);
    error.map_or(Ok(benchmark), |error| Err(anyhow!(error.message())))
}

/// The engine passes over a name that the results lack. A mistyped one must not change the figures unseen.
fn check_names<'a>(
    evaluation: &Evaluation,
    mut methods: impl Iterator<Item = &'a String>,
    project: Option<&String>,
) -> Result<(), BadUsage> {
    let ids: Vec<_> = evaluation.techniques.iter().map(|it| it.id.clone()).collect();
    let lack = |kind: &str, name: &String, known: &[String]| {
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Err(BadUsage(format!("the results have no {kind} `{name}`. They have {known}.")))
    };
    match (methods.find(|name| !ids.contains(name)), project.filter(|name| !evaluation.projects.contains(name))) {
        (Some(method), _) => lack("method", method, &ids),
        (_, Some(project)) => lack("project", project, &evaluation.projects),
        (None, None) => Ok(()),
    }
}
