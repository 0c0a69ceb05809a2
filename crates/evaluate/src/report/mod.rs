//! From results and a question to all that is shown.

mod figures;
mod repairs;
mod sample;
mod tables;

use faultlens_core::Repair;
use faultlens_core::wording::count;
use faultlens_protocol::Level;
use faultlens_protocol::evaluation::{
    CaseCounts, CaseRank, CaseRow, CaseStatus, Evaluation, Question, RankStatus, Technique,
};

pub use self::figures::PAPER_METHODS;
use self::sample::Sample;
use crate::{CaseResult, Finds, Results};

/// Answers a question about results. `repairs` go into the paper's Figure 9.
pub fn evaluate(results: &Results, repairs: &[Repair], question: &Question) -> Evaluation {
    let known = |id: &String| results.techniques.iter().find(|technique| technique.id == *id);
    let mut projects: Vec<_> = results.cases.iter().map(|case| case.project.clone()).collect();
    projects.dedup();
    let project = question.project.as_ref().filter(|project| projects.contains(project));
    let having: Vec<_> = question.having.iter().filter_map(known).collect();
    let mut shown: Vec<_> = question.methods.iter().filter_map(known).collect();
    if shown.is_empty() {
        shown.extend(&results.techniques);
    }

    let status_of = |case: &CaseResult| match case.truth {
        None => CaseStatus::Unlabelled,
        Some(_) if having.iter().all(|technique| case.runs(&technique.id).is_ok()) => CaseStatus::Scored,
        Some(_) => CaseStatus::LeftOut,
    };
    let cases: Vec<_> = results.cases.iter().filter(|case| project.is_none_or(|it| *it == case.project)).collect();
    let scored = cases.iter().copied().filter(|case| status_of(case) == CaseStatus::Scored).collect();
    let sample = Sample { results, cases: scored, level: question.level, ties: question.ties };
    let row_of = |case: &&CaseResult| CaseRow {
        name: case.name.clone(),
        project: case.project.clone(),
        status: status_of(case),
        is_broken: case.is_broken,
        problems: case.problems.clone(),
        ranks: shown.iter().map(|technique| rank_of(case, technique, question)).collect(),
    };
    let rows: Vec<_> = cases.iter().map(row_of).collect();
    let n_with = |status| rows.iter().filter(|row| row.status == status).count() as u32;

    let asked_pair = question.pair.as_ref().and_then(|(first, second)| known(first).zip(known(second)));
    let pair = asked_pair.or(shown.first().copied().zip(shown.get(1).copied())).filter(|_| !sample.cases.is_empty());
    let mut evaluation = Evaluation {
        techniques: results.techniques.clone(),
        counts: CaseCounts {
            scored: n_with(CaseStatus::Scored),
            unlabelled: n_with(CaseStatus::Unlabelled),
            left_out: n_with(CaseStatus::LeftOut),
            broken: rows.iter().filter(|row| row.is_broken).count() as u32,
        },
        conditions: conditions(&sample, project, &having),
        scores: shown.iter().map(|technique| sample.scores(technique, question.exam)).collect(),
        comparison: pair.map(|(first, second)| sample.compare(&first.id, &second.id)),
        tables: vec![],
        figures: figures::all(&sample).into_iter().chain([repairs::figure(repairs)]).collect(),
        projects,
        cases: rows,
    };
    evaluation.tables = tables::all(&evaluation, &sample);
    evaluation
}

fn conditions(sample: &Sample<'_>, project: Option<&String>, having: &[&Technique]) -> String {
    let mut cases = count(sample.cases.len(), "case");
    if let Some(project) = project {
        cases += &format!(" of {project}");
    }
    if !having.is_empty() {
        let labels: Vec<_> = having.iter().map(|technique| technique.label.as_str()).collect();
        cases += &format!(" with a result from {}", labels.join(" and "));
    }
    let unit = match sample.level {
        Level::Line => "line",
        Level::Method => "method",
        Level::File => "file",
    };
    format!("{cases}; by {unit}; ties {}", sample.ties.label())
}

fn rank_of(case: &CaseResult, technique: &Technique, question: &Question) -> CaseRank {
    let runs = case.runs(&technique.id);
    let by_seed: Vec<&Finds> = runs.iter().copied().flatten().map(|run| &run[question.level as usize]).collect();
    let rank = by_seed.first().and_then(|finds| finds.rank(question.ties));
    CaseRank {
        method: technique.id.clone(),
        status: match (runs, rank, case.truth) {
            (Err(_), ..) => RankStatus::NoResult,
            (_, Some(_), _) => RankStatus::Found,
            (_, None, Some(_)) => RankStatus::Missed,
            (_, None, None) => RankStatus::Unscored,
        },
        rank,
        range: by_seed.first().and_then(|finds| finds.range()),
        n_listed: by_seed.first().map_or(0, |finds| finds.n_listed()),
        obstacle: runs.err().map(str::to_owned),
        by_seed: by_seed.iter().filter(|_| by_seed.len() > 1).map(|finds| finds.rank(question.ties)).collect(),
    }
}
