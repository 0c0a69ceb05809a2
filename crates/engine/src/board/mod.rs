//! An evaluation as the page shows it, a section at a time.

mod cases;
mod grids;
mod plots;

use faultlens_protocol::evaluation::{Evaluation, Table};
use faultlens_protocol::study::{Reading, Screen, Section};

/// What a reading shows of its evaluation. Where the results came from is for the caller to fill in.
pub fn screen(evaluation: &Evaluation, reading: &Reading, can_open_cases: bool) -> Screen {
    let listed = cases::listed(evaluation, reading);
    let tables = |ids: &[&str]| {
        let found = ids.iter().filter_map(|id| evaluation.tables.iter().find(|table| table.id == *id));
        found.map(|table| grids::of(table, evaluation)).collect()
    };
    let grids: Vec<_> = match reading.section {
        Section::Overview => tables(&["summary", "gaps"]),
        Section::Statistics => tables(&["pair", "seeds", "einspect", "intervals"]),
        Section::Projects => tables(&["projects"]),
        Section::Cases => vec![cases::grid(evaluation, &listed, reading.page_idx, can_open_cases)],
        Section::Paper => evaluation.figures.iter().map(|table| grids::of(table, evaluation)).collect(),
    };
    let is_scored = evaluation.counts.scored > 0;
    let excuse = match reading.section {
        Section::Cases if listed.is_empty() => "No case fits.",
        Section::Cases | Section::Paper => "",
        _ if !is_scored && evaluation.counts.left_out > 0 => "No labelled case has a result from that method.",
        _ if !is_scored => "No case is scored. A case needs a truth.csv that names its faulty lines.",
        _ if grids.is_empty() => "The scored cases are all of one project.",
        _ => "",
    };
    let has_plots = is_scored && reading.section == Section::Overview;
    Screen {
        techniques: evaluation.techniques.clone(),
        shown: evaluation.scores.iter().map(|scores| scores.technique.id.clone()).collect(),
        pair: evaluation.comparison.as_ref().map(|comparison| comparison.methods.clone()),
        projects: evaluation.projects.clone(),
        kinds: cases::kinds(evaluation),
        section: reading.section,
        excuse: excuse.to_owned(),
        plots: plots::all(evaluation, reading.question.exam).iter().filter(|_| has_plots).map(|it| it.plot()).collect(),
        grids,
        n_listed: listed.len() as u32,
        ..Screen::default()
    }
}

/// The whole table behind a grid or a plot of [`screen`].
pub fn table_behind(evaluation: &Evaluation, reading: &Reading, id: &str) -> Option<Table> {
    let made = plots::all(evaluation, reading.question.exam).map(|curves| curves.table());
    let held = evaluation.tables.iter().chain(&evaluation.figures).cloned();
    held.chain(made).chain([evaluation.case_table()]).find(|table| table.id == id)
}
