//! `faultlens commits`: the commits most likely to have introduced the bug.

use std::cell::RefCell;
use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use faultlens_core::wording::{as_cell, printable};
use faultlens_engine::History;
use faultlens_protocol::history::{Ending, News, Row, Wanted};
use serde_json::json;

use crate::locate::{Ranked, Settings};
use crate::output;
use crate::terminal::{Format, Spinner, complain, parse_top};
use crate::{disk, repositories};

#[derive(clap::Args)]
pub struct Arguments {
    /// The case, as for `locate`: a folder in a Git repository, or an archive with its .git, and any other inputs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// How many commits to print, of the best 20
    #[arg(long, value_name = "N|all", value_parser = parse_n_commits, default_value = "10")]
    top: u32,
    /// The form of the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write the result to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn parse_n_commits(text: &str) -> Result<u32, String> {
    let n_commits = parse_top(text).ok().filter(|&n| text == "all" || n as usize <= History::N_COMMITS);
    n_commits.ok_or_else(|| format!("give a number from 1 to {}, or `all`", History::N_COMMITS))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let listed = disk::list(&arguments.paths)?;
    let history = repositories::history_of(&listed)?;
    let Ranked { files, analysis, method, .. } =
        arguments.settings.rank(listed, &arguments.settings.options()?, arguments.output.as_deref())?;
    let (rows, ending) = (RefCell::new(Vec::new()), RefCell::new(None));
    let hear = |news| match news {
        News::Row(row) => rows.borrow_mut().push(*row),
        News::End(end) => drop(ending.replace(Some(end))),
        News::Progress(_) | News::Choices(..) => {}
    };
    let wanted = Wanted::Commits(method.id);
    futures::executor::block_on(history.find(&wanted, &analysis, files.source_names(), &Spinner::new(), &hear))?;
    let mut rows = rows.take();
    match ending.take() {
        Some(Ending::Failed(why)) if !rows.is_empty() => {
            complain(format_args!("warning: {} Commits behind that are left out.", why.message()));
        }
        Some(Ending::NoRepository(why) | Ending::Failed(why)) => bail!(why.message()),
        Some(Ending::Cut(why)) => complain(why),
        Some(Ending::Whole(sentence)) if arguments.format == Format::Text => complain(sentence),
        _ => {}
    }
    rows.truncate(arguments.top as usize);
    let mut out = output::open(arguments.output.as_deref())?;
    write(&rows, arguments.format, &mut out)?;
    Ok(out.flush()?)
}

fn write(rows: &[Row], format: Format, out: &mut impl Write) -> anyhow::Result<()> {
    let score = |row: &Row| row.score.unwrap_or_default();
    match format {
        Format::Text => {
            for row in rows {
                let commit = row.commit.as_ref().map(|id| format!("{id:.10}  {}  {}: ", row.date, row.author));
                writeln!(out, "{:.2}  {}", score(row), printable(commit.unwrap_or_default() + &row.summary))?;
                row.leads.iter().try_for_each(|lead| writeln!(out, "      {}", printable(&lead.label)))?;
            }
        }
        Format::Csv => {
            let mut table = csv::Writer::from_writer(out);
            table.write_record(["score", "commit", "date", "author", "summary"])?;
            for row in rows {
                let commit = row.commit.clone().unwrap_or_default();
                table.write_record([
                    score(row).to_string(),
                    commit,
                    row.date.clone(),
                    as_cell(&row.author),
                    as_cell(&row.summary),
                ])?;
            }
            table.flush()?;
        }
        Format::Json => {
            let commits = rows.iter().map(|row| {
                let places = row.leads.iter().map(
                    |it| json!({"file": it.subject.place.path, "line": it.subject.place.line, "reason": it.label}),
                );
                json!({
                    "commit": row.commit, "score": score(row), "date": row.date, "author": row.author,
                    "summary": row.summary, "suspects": places.collect::<Vec<_>>(),
                })
            });
            writeln!(out, "{:#}", json!({ "commits": commits.collect::<Vec<_>>() }))?;
        }
    }
    Ok(())
}
