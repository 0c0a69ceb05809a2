//! Blues, its six configurations and its baseline: the report's words against the code.

use faultlens_core::wording::{number, some_of};
use faultlens_core::{Detail, Evidence, Location, Progress, Reason};
use faultlens_protocol::Method;
use faultlens_retrieval::{Blues, Configuration, Query};
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::{Context, Finding, Ranked, Ranker, method};
use crate::{Cancelled, Pace};

pub(super) const BLUES: &str = "blues";
const BLUIR: &str = "bluir";

/// How many words a reason names for the line, and for its file.
const N_WORDS_NAMED: usize = 12;

pub(super) struct ReportWords;

fn id_and_label(configuration: Configuration) -> (String, String) {
    match configuration {
        Configuration::High(Some(m)) => (format!("blues-m{m}"), format!("Blues m={m}")),
        Configuration::High(None) => ("blues-all".to_owned(), "Blues m=all".to_owned()),
        Configuration::Weighted => ("blues-wt".to_owned(), "Blues wt".to_owned()),
    }
}

pub(super) fn obstacle(context: Context<'_>) -> Option<&'static str> {
    let evidence = context.evidence;
    if evidence.report.as_ref().is_none_or(|report| report.text.trim().is_empty()) {
        Some("there is no bug report")
    } else if !evidence.program.files().any(|(_, file)| file.is_ranked && file.parsed.is_some()) {
        Some("there is no source outside test code")
    } else if context.ranked(BLUES).is_some_and(|blues| blues.lines.entries().is_empty()) {
        Some("no word of the bug report is in the code")
    } else {
        None
    }
}

impl Ranker for ReportWords {
    fn methods(&self, context: Context<'_>) -> Vec<Method> {
        let offer = |id: &str, label: &str| method(id, label, Evidence::Report, id == BLUES, obstacle(context));
        let configurations = Configuration::ALL.map(id_and_label).map(|(id, label)| offer(&id, &label));
        [offer(BLUES, "Blues")].into_iter().chain(configurations).chain([offer(BLUIR, "BLUiR")]).collect()
    }

    fn evidence(&self) -> Evidence {
        Evidence::Report
    }

    fn rank<'a>(&self, context: Context<'a>, pace: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>> {
        let evidence = context.evidence.clone();
        async move {
            pace.tick(Progress::open("Matching the report", "")).await?;
            let query = &evidence.report.as_ref().expect("without a report the methods are blocked").query;
            let ranked = evidence.program.files().filter(|(_, file)| file.is_ranked);
            let program: Vec<_> =
                ranked.filter_map(|(id, file)| file.parsed.as_ref().map(|it| (id, &it.source, &it.document))).collect();
            let mut blues = Blues::search(query, &program);
            blues.retain_lines(|location| evidence.program.is_ranked(location));
            let lists = Configuration::ALL.map(|configuration| blues.configured(configuration));
            let mut rankings = vec![Ranked::new(BLUES, Blues::ensemble(&lists)), Ranked::new(BLUIR, blues.vanilla())];
            rankings.extend(
                Configuration::ALL.into_iter().zip(lists).map(|(it, list)| Ranked::new(&id_and_label(it).0, list)),
            );
            let explain =
                move |location| Vec::from_iter(evidence.report.as_ref().map(|it| explain(&blues, &it.query, location)));
            Ok(Finding::new(rankings, explain))
        }
        .boxed_local()
    }
}

fn explain(blues: &Blues, query: &Query, location: Location) -> Reason {
    let mut details = Vec::new();
    let mut name_words = |title: &str, parts: &[(u32, f64)]| {
        let mut words = query.shares(parts);
        let names = some_of(&words.iter().map(|it| format!("“{}”", it.word)).collect::<Vec<_>>());
        words.truncate(N_WORDS_NAMED);
        details.push(Detail::Words { title: title.to_owned(), words });
        names
    };
    let line = match blues.lines().iter().find(|line| line.location == location) {
        Some(line) if line.last_line > location.line => {
            let words = name_words(&format!("In lines {}–{}", location.line, line.last_line), &line.parts);
            format!("The code from here to line {} has {words}.", line.last_line)
        }
        Some(line) => format!("It has {}.", name_words("In this line", &line.parts)),
        None => "It is not among the matching lines.".to_owned(),
    };
    let file = match blues.files().iter().position(|file| file.file == location.file) {
        Some(idx) => {
            name_words("In its file", &blues.files()[idx].parts);
            format!("Its file is match {} of {}.", number(idx as u64 + 1), number(blues.files().len() as u64))
        }
        None => "Its file is no match.".to_owned(),
    };
    Reason { evidence: Evidence::Report, summary: format!("{line} {file}"), details }
}
