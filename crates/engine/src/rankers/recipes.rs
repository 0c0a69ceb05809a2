//! Searches for files as Lucene and BugLocator do, alone or with the terms of an app's screens.

use faultlens_core::wording::number;
use faultlens_core::{Evidence, Location, Progress, Ranking, Reason};
use faultlens_protocol::Method;
use faultlens_screens::code::{Recipe, Searched};
use faultlens_screens::{Combine, Question};
use faultlens_syntax::Language;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::{Context, Finding, Ranked, Ranker, method};
use crate::case::CaseEvidence;
use crate::{Cancelled, Pace};

/// How many of the recipes that the options name are offered. A bundle can name any number.
const MOST_NAMED: usize = 200;

pub(super) struct Recipes;

/// The usual ones if there are screens, and those that the options name.
fn offered(evidence: &CaseEvidence) -> Vec<(&str, Recipe)> {
    let mut ids: Vec<_> = Recipe::USUAL.into_iter().filter(|_| evidence.has_dumps()).collect();
    for id in evidence.options.screens.recipes.iter().take(MOST_NAMED) {
        ids.extend((!ids.contains(&&**id)).then_some(&**id));
    }
    ids.into_iter().filter_map(|id| Some((id, id.parse().ok()?))).collect()
}

fn obstacle(evidence: &CaseEvidence, recipe: &Recipe) -> Option<&'static str> {
    if evidence.report.is_none() {
        Some("there is no bug report")
    } else if !evidence.program.files().any(|(_, file)| file.is_ranked && file.parsed.is_some()) {
        Some("there is no source outside test code")
    } else {
        (recipe.uses_screens() && !evidence.has_dumps()).then_some("there is no hierarchy dump of a screen")
    }
}

/// The paper searches code, and no resources.
fn collection(evidence: &CaseEvidence) -> Vec<Searched<'_>> {
    let files = evidence.program.files().filter(|(_, file)| file.is_ranked).filter_map(|(id, file)| {
        let parsed = file.parsed.as_ref().filter(|it| it.source.language().name != Language::text().name)?;
        Some(Searched { file: id, path: &file.path, text: parsed.source.text(), bag: parsed.bag() })
    });
    files.collect()
}

/// Each file stands at the line that declares its first type.
fn search(evidence: &CaseEvidence, recipe: &Recipe) -> Ranking {
    let (sentences, combine) = (evidence.question().sentences, recipe.combine);
    let questions = match combine {
        Combine::Average if sentences.len() > 1 => sentences.iter().map(|sentence| Question::new(sentence)).collect(),
        _ => vec![Question { sentences, combine }],
    };
    let windows: Vec<_> = questions.iter().map(|question| evidence.focus(question, recipe.n_screens)).collect();
    let report = evidence.report.as_ref().map_or("", |report| &report.text);
    let scores = recipe.search(report, &collection(evidence), &evidence.app, &windows);
    Ranking::from_scores(scores.into_iter().map(|(file, score)| {
        let source = evidence.program.file(file).source();
        let line = source.and_then(|it| Some(it.line_of(it.outline().types.first()?.name.start)));
        (Location { file, line: line.unwrap_or(1) }, score)
    }))
}

impl Ranker for Recipes {
    fn methods(&self, context: Context<'_>) -> Vec<Method> {
        let offer = |(id, recipe)| {
            let is_empty = context.ranked(id).is_some_and(|ranked| ranked.lines.entries().is_empty());
            let obstacle = obstacle(context.evidence, &recipe).or(is_empty.then_some("it finds no file"));
            method(id, id, Evidence::Report, false, obstacle)
        };
        offered(context.evidence).into_iter().map(offer).collect()
    }

    fn evidence(&self) -> Evidence {
        Evidence::Report
    }

    fn rank<'a>(&self, context: Context<'a>, pace: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>> {
        async move {
            let (evidence, mut rankings) = (context.evidence, Vec::new());
            for (id, recipe) in offered(evidence).into_iter().filter(|it| obstacle(evidence, &it.1).is_none()) {
                pace.tick(Progress::open("Searching the files", "")).await?;
                rankings.push(Ranked::new(id, search(evidence, &recipe)));
            }
            Ok(Finding::new(rankings.clone(), move |at| Vec::from_iter(reason(&rankings, at))))
        }
        .boxed_local()
    }
}

fn reason(rankings: &[Ranked], at: Location) -> Option<Reason> {
    let place = |ranked: &Ranked| {
        let entry = ranked.lines.entries().iter().find(|entry| entry.location.file == at.file)?;
        Some(format!("{} by {}", number(entry.rank.first.into()), ranked.method))
    };
    let places: Vec<_> = rankings.iter().filter_map(place).collect();
    let summary = format!("Among whole files, its own is match {}.", places.join(", "));
    (!places.is_empty()).then(|| Reason { evidence: Evidence::Report, summary, details: Vec::new() })
}
