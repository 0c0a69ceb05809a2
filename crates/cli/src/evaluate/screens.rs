//! `faultlens evaluate` on bugs whose screens and components are labelled.

use anyhow::{anyhow, bail, ensure};
use clap::ValueEnum;
use faultlens_core::models::Model;
use faultlens_core::wording::printable_json;
use faultlens_core::{Severity, paths};
use faultlens_engine::{Input, ScreenCase};
use faultlens_evaluate::screens::{Bug, Labels, TABLES, tables};
use faultlens_protocol::evaluation::{Cell, Table, Ties};
use futures::executor::block_on;
use serde_json::{Value, json};

use super::Arguments;
use super::print::Format;
use crate::disk::Listed;
use crate::models::Models;
use crate::output;
use crate::screens::ranker::{Choice, Ranker};
use crate::terminal::{BadUsage, Spinner, complain};

/// Whether screens are to be measured: by the methods if any is named, or else by the labels that there are.
pub(super) fn is_meant(methods: &[String], files: &[Listed]) -> bool {
    let depth_of = |name: &str| {
        let named = files.iter().map(|file| &*file.name.inner).filter(|path| paths::file_name(path) == name);
        named.map(|path| path.matches('/').count()).min()
    };
    // A project's own `queries.json` lies below its case's top, where the report is.
    let has_labels = depth_of(Labels::FILE).is_some_and(|depth| depth_of("report.md").is_none_or(|top| depth <= top));
    match methods {
        [] => has_labels && depth_of("truth.csv").is_none(),
        _ => methods.iter().any(|name| Choice::from_str(name, false).is_ok()) || is_meant(&[], files),
    }
}

pub(super) fn run(arguments: &Arguments, files: Vec<Listed>) -> anyhow::Result<()> {
    check(arguments)?;
    let models = Models::new(&arguments.models)?;
    let choices = choices(&arguments.methods, &models)?;
    let bugs = measure(files, &choices, &models)?;
    let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
    let mut all = tables(&bugs, &names, arguments.ties.map_or(Ties::Expected, Ties::from));
    let is_wanted = |table: &Table| match &arguments.tables[..] {
        [] => arguments.format == Format::Json || !["bugs", "cases"].contains(&&*table.id),
        wanted => wanted.iter().any(|name| *name == table.id || name == "all"),
    };
    all.retain(is_wanted);
    all.truncate(if arguments.format == Format::Csv { 1 } else { usize::MAX });
    ensure!(!all.is_empty(), "there is nothing to print. A bug needs `{}`, and screens or a report.", Labels::FILE);
    let is_everything = arguments.format == Format::Json && arguments.tables.is_empty();
    let text = if is_everything { records(&all) } else { arguments.format.write_tables(&all)? };
    output::write(arguments.output.as_deref(), &text)
}

/// An object with each table under its id, as a list of rows whose keys are the columns' names.
fn records(tables: &[Table]) -> String {
    let value = |cell: &Cell| match *cell {
        Cell::Empty => Value::Null,
        Cell::Text(ref text) => json!(text),
        Cell::Number(count, 0) => json!(count as u64),
        Cell::Number(number, _) => json!(number),
        Cell::Interval(low, high, _) => json!([low, high]),
    };
    let rows = |table: &Table| -> Value {
        let keys = || table.columns.iter().map(|name| name.to_lowercase().replace(' ', "_"));
        table.rows.iter().map(|row| keys().zip(row.cells.iter().map(value)).collect::<Value>()).collect()
    };
    printable_json(&tables.iter().map(|table| (&table.id, rows(table))).collect::<Value>().to_string()) + "\n"
}

fn check(arguments: &Arguments) -> Result<(), BadUsage> {
    let flags = [
        ("--seeds", arguments.n_seeds.is_some()),
        ("--by", arguments.unit.is_some()),
        ("--project", arguments.project.is_some()),
        ("--having", !arguments.having.is_empty()),
        ("--pair", arguments.pair.is_some()),
        ("--save", arguments.save.is_some()),
    ];
    let flag = flags.iter().find(|flag| flag.1).map(|flag| flag.0.to_owned());
    let table = arguments.tables.iter().find(|name| *name != "all" && !TABLES.contains(&name.as_str()));
    let stray = flag.or_else(|| table.map(|name| format!("--table {name}")));
    stray.map_or(Ok(()), |stray| Err(BadUsage(format!("`{stray}` does not apply to app screens."))))
}

fn name(choice: Choice) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// With none named, every method that needs no download.
fn choices(names: &[String], models: &Models) -> Result<Vec<Choice>, BadUsage> {
    let all = Choice::value_variants().iter().copied();
    let [has_sentence, has_image] = [Model::MiniLm, Model::Siglip].map(|model| models.is_at_hand(model));
    let can_run = |choice: &Choice| match choice {
        Choice::Lexical => true,
        Choice::Sentence | Choice::Fusion => has_sentence,
        Choice::Image => has_image,
        Choice::FusionText => has_sentence && has_image,
    };
    if names.is_empty() {
        return Ok(all.filter(can_run).collect());
    }
    let known = all.map(name).collect::<Vec<_>>().join(", ");
    let unknown = |name| BadUsage(format!("`{name}` does not rank app screens. The methods are {known}."));
    names.iter().map(|name| Choice::from_str(name, false).map_err(|_| unknown(name))).collect()
}

fn measure(files: Vec<Listed>, choices: &[Choice], models: &Models) -> anyhow::Result<Vec<Bug>> {
    let inputs = files.into_iter().map(Input::from).collect();
    let (cases, problems) = block_on(ScreenCase::find(inputs, &Spinner::new()))?;
    if let Some(error) = problems.iter().find(|problem| problem.severity == Severity::Error) {
        bail!(error.message());
    }
    problems.iter().for_each(complain);
    let mut bugs = Vec::new();
    for case in cases {
        let bug = block_on(case.read(&Spinner::new()))?.map_err(|it| anyhow!(it.message()))?;
        let mut rankers: Vec<_> = choices.iter().map(|&choice| Ranker::new(Some(choice), models)).collect();
        bugs.push(bug.measure(|app, question, target| {
            let rank = |ranker: &mut Ranker<'_>| {
                ranker.encode(app, question, target).map(|()| ranker.rank(app, question, target).ok())
            };
            rankers.iter_mut().map(rank).collect()
        })?);
    }
    Ok(bugs)
}
