//! `faultlens screens`: the screens of an app that fit a description of a bug, or the components of one.

mod print;
pub mod ranker;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{anyhow, bail};
use faultlens_core::limits;
use faultlens_core::wording::{count, megabytes, some_of};
use faultlens_engine::{Analysis, Case, Input, SourceCache, import};
use faultlens_screens::{App, Combine, Method, Question, Ranking, Sentence, Target};

use self::ranker::{Choice, Ranker};
use crate::models::{self, Models};
use crate::output::{self, Kind, Overlap};
use crate::terminal::{BadUsage, Format, Spinner, complain, parse_top};
use crate::{disk, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// Dumps from uiautomator or Appium and screenshots, in a folder, an archive or a bundle; with the app's source,
    /// components also lead to code
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What was observed; may be repeated [default: the report's sentences that say so]
    #[arg(long = "query", value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["report", "sentences"])]
    queries: Vec<String>,
    /// The bug report, in any form that `locate` takes [default: the one in PATH]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Use these sentences of the report, as --list-sentences numbers them
    #[arg(long = "sentence", value_name = "N,…", value_delimiter = ',')]
    sentences: Vec<usize>,
    /// Print the report's sentences and which of them are used, and rank nothing
    #[arg(long, conflicts_with_all = ["queries", "screen", "sentences"])]
    list_sentences: bool,
    /// How several sentences are used: join, first or average [default: join]
    #[arg(long, value_name = "HOW")]
    combine: Option<Combine>,
    /// Rank the components of this screen, which is named by its file, with folders where names clash
    #[arg(long, value_name = "ID")]
    screen: Option<String>,
    /// How to rank [default: the fusion of the models on this machine, or lexical if there is none]
    #[arg(long, value_enum)]
    method: Option<Choice>,
    #[command(flatten)]
    models: models::Arguments,
    /// How many to print [default: 10 as text, otherwise all]
    #[arg(long, value_name = "N|all", value_parser = parse_top)]
    top: Option<u32>,
    /// The form of the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write the result to this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    arguments.output.iter().try_for_each(|path| output::check(path, Kind::Other))?;
    let (analysis, n_passed) = read(arguments)?;
    let sentences = faultlens_screens::sentences(analysis.report_text().unwrap_or_default());
    let question = question(arguments, &analysis, &sentences)?;
    if arguments.list_sentences {
        let mut out = output::open(arguments.output.as_deref())?;
        print::sentences(&sentences, &question, arguments.format, &mut out)?;
        return Ok(out.flush()?);
    }
    let target = target(analysis.app(), arguments.screen.as_deref(), n_passed)?;
    let mut ranking = rank(arguments, analysis.app(), &question, target)?;
    if !ranking.entries.iter().any(|entry| entry.is_matched) {
        complain("warning: Nothing shares a word with the description, so the order says nothing. Try a model.");
    }
    let top = arguments.top.unwrap_or(if arguments.format == Format::Text { 10 } else { u32::MAX });
    ranking.entries.truncate(top as usize);
    let mut out = output::open(arguments.output.as_deref())?;
    print::Answer { analysis: &analysis, question: &question, target, ranking: &ranking }
        .write(arguments.format, &mut out)?;
    Ok(out.flush()?)
}

/// The case, and how many dumps and pictures were passed over.
fn read(arguments: &Arguments) -> anyhow::Result<(Analysis, usize)> {
    let report = arguments.report.as_deref().map(report::read).transpose()?;
    let listed = disk::list(&arguments.paths)?;
    let overlap = Overlap::find(arguments.output.as_deref(), &listed, arguments.report.as_deref())?;
    let inputs = listed.into_iter().map(Input::from).collect();
    let files = futures::executor::block_on(import(inputs, &SourceCache::default(), &Spinner::new()))?;
    overlap.check(&files)?;
    let mut options = files.marks().map(|marks| marks.options.clone()).unwrap_or_default();
    if report.is_some() {
        (options.report, options.screens.sentences) = (report, None);
    }
    let analysis = Analysis::new(Case::assemble(&files, &options));
    analysis.summary().screen_diagnostics().for_each(complain);
    Ok((analysis, files.n_passed_captures))
}

fn question(arguments: &Arguments, analysis: &Analysis, sentences: &[Sentence]) -> anyhow::Result<Question> {
    let mut question = analysis.question();
    question.combine = arguments.combine.unwrap_or(question.combine);
    if !arguments.queries.is_empty() {
        question.sentences.clone_from(&arguments.queries);
    } else if !arguments.sentences.is_empty() {
        let text = |&number: &usize| {
            let sentence = sentences.get(number.wrapping_sub(1)).map(|sentence| sentence.text.clone());
            sentence.ok_or_else(|| {
                BadUsage(format!(
                    "there is no sentence {number}. The report has {}.",
                    count(sentences.len(), "sentence")
                ))
            })
        };
        question.sentences = arguments.sentences.iter().map(text).collect::<Result<_, _>>()?;
    }
    if question.queries().is_empty() {
        bail!(BadUsage("nothing says what was observed. Give `--query TEXT` or `--report FILE`.".to_owned()));
    }
    if question.sentences.iter().map(|sentence| sentence.len() as u64).sum::<u64>() > limits::REPORT_BYTES {
        bail!(BadUsage(format!("the description is longer than {}.", megabytes(limits::REPORT_BYTES))));
    }
    Ok(question)
}

/// The screen that `--screen` names.
pub fn find(app: &App, name: &str) -> Result<usize, BadUsage> {
    app.find(name).ok_or_else(|| {
        let ids: Vec<_> = app.screens().iter().map(|screen| &screen.id).collect();
        BadUsage(format!("there is no screen `{name}`. There are {}.", some_of(&ids)))
    })
}

fn target(app: &App, screen: Option<&str>, n_passed: usize) -> anyhow::Result<Target> {
    if app.is_empty() && n_passed > 0 {
        let passed = count(n_passed, "file");
        bail!(
            "there is no screen, with {passed} passed over as test data or artwork. Give any captures directly, by their own paths."
        );
    }
    if app.is_empty() {
        bail!("there is no screen. Give XML dumps from uiautomator or Appium, or PNG or JPEG screenshots.");
    }
    let Some(id) = screen else { return Ok(Target::Screens) };
    let idx = find(app, id)?;
    match &app.screens()[idx].hierarchy {
        None => bail!("the screen `{id}` is a screenshot alone, and its components are in its dump. Add that."),
        Some(hierarchy) if hierarchy.components().next().is_none() => bail!("the screen `{id}` shows no component."),
        Some(_) => Ok(Target::Components(idx)),
    }
}

fn rank(arguments: &Arguments, app: &App, question: &Question, target: Target) -> anyhow::Result<Ranking> {
    let models = Models::new(&arguments.models)?;
    // Screenshots alone have no words.
    let has_text = app.screens().iter().any(|screen| screen.hierarchy.is_some());
    let mut ranker = Ranker::new(if has_text { arguments.method } else { without_text(arguments.method) }, &models);
    match ranker.encode(app, question, target) {
        Err(error) if ranker.method == Method::Fusion => {
            complain(format_args!("warning: The ranking goes without a model: {error:#}"));
        }
        other => other?,
    }
    ranker.rank(app, question, target).map_err(|error| anyhow!(error.message()))
}

fn without_text(choice: Option<Choice>) -> Option<Choice> {
    choice.filter(|&choice| choice != Choice::Fusion).or(Some(Choice::Image))
}
