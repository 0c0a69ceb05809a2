//! The tables of an evaluation's own figures.

use std::collections::BTreeMap;

use faultlens_core::wording::{count, number, some_of};
use faultlens_protocol::evaluation::{CaseStatus, Cell, Estimate, Evaluation, Scores, Table};

use super::sample::{Sample, Trials};
use crate::metric::{KS, Metric};
use crate::statistics::{N_RESAMPLES, Spread};

/// Those that have rows.
pub(super) fn all(evaluation: &Evaluation, sample: &Sample<'_>) -> Vec<Table> {
    let mut tables = Vec::new();
    if !sample.cases.is_empty() {
        tables.extend([summary(evaluation), intervals(evaluation), inspections(evaluation), seeds(evaluation, sample)]);
        tables.extend(pair(evaluation).into_iter().chain(projects(evaluation, sample)));
    }
    tables.push(gaps(evaluation));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// Some leading columns, and one for each metric.
pub(super) fn columns(leading: &[&str], metrics: &[Metric]) -> Vec<String> {
    leading.iter().map(|&name| name.to_owned()).chain(metrics.iter().map(|metric| metric.label())).collect()
}

/// A method's mean and, where it has seeds, its `stdev` and `cv`, each as a name and one cell for each metric.
pub(super) fn spread_rows(trials: &Trials<'_>, metrics: &[Metric]) -> Vec<(&'static str, Vec<Cell>)> {
    let spreads: Vec<_> = metrics.iter().map(|&metric| (metric, trials.spread(metric))).collect();
    let row = |cell: fn(Metric, Spread) -> Cell| {
        spreads.iter().map(|&(metric, spread)| spread.map_or(Cell::Empty, |it| cell(metric, it))).collect()
    };
    let mut rows = vec![("mean", row(|metric, it| metric.cell(it.mean)))];
    if trials.n_seeds() > 1 {
        rows.push(("stdev", row(|metric, it| metric.cell(it.deviation))));
        rows.push(("cv", row(|_, it| it.variation().map_or(Cell::Empty, |cv| Cell::Number(cv, 3)))));
    }
    rows
}

fn label_of(scores: &Scores) -> Cell {
    scores.technique.label.as_str().into()
}

fn estimate_of(scores: &Scores, metric: Metric) -> Option<&Estimate> {
    scores.estimates.iter().find(|estimate| estimate.metric == metric.id())
}

fn values(scores: &Scores, metrics: &[Metric]) -> Vec<Cell> {
    metrics.iter().map(|&metric| metric.cell(estimate_of(scores, metric).map(|it| it.value))).collect()
}

fn summary(evaluation: &Evaluation) -> Table {
    let note = format!(
        "{}. hit@k is in per cent, and no result is a miss. EXAM@100 is of the top 100, over the cases found there; \
         EXAM is of the whole program, and 1 for a miss.",
        evaluation.conditions,
    );
    let metrics = Metric::main();
    let mut table = Table::new("summary", "Summary", note, columns(&["Method", "No result"], &metrics));
    for scores in &evaluation.scores {
        table.push([label_of(scores), scores.n_without_result.into()].into_iter().chain(values(scores, &metrics)));
    }
    table
}

fn intervals(evaluation: &Evaluation) -> Table {
    let note = format!("{}. From {} resamples of the cases.", evaluation.conditions, number(N_RESAMPLES as u64));
    let labels = evaluation.scores.iter().map(|scores| scores.technique.label.as_str());
    let mut table = Table::new("intervals", "95% intervals", note, ["Figure"].into_iter().chain(labels));
    for metric in Metric::main() {
        let interval = |scores| estimate_of(scores, metric).map_or(Cell::Empty, |it| metric.interval_cell(it.interval));
        table.push([Cell::Text(metric.label())].into_iter().chain(evaluation.scores.iter().map(interval)));
    }
    table
}

fn inspections(evaluation: &Evaluation) -> Table {
    let note = format!(
        "The per cent of {} whose expected rank is within k, whatever the tie rule.",
        count(evaluation.counts.scored as usize, "case"),
    );
    let metrics = KS.map(Metric::Inspect);
    let mut table = Table::new("einspect", "E_inspect", note, columns(&["Method"], &metrics));
    for scores in &evaluation.scores {
        table.push([label_of(scores)].into_iter().chain(values(scores, &metrics)));
    }
    table
}

fn seeds(evaluation: &Evaluation, sample: &Sample<'_>) -> Table {
    let note = format!("{}. stdev is the sample deviation over seeds, and cv is stdev / mean.", evaluation.conditions);
    let metrics = Metric::main();
    let mut table = Table::new("seeds", "Seeds", note, columns(&["Method", "Seeds", "Statistic"], &metrics));
    for scores in evaluation.scores.iter().filter(|scores| scores.n_seeds > 1) {
        for (name, cells) in spread_rows(&sample.trials(&scores.technique.id), &metrics) {
            table.push([label_of(scores), scores.n_seeds.into(), name.into()].into_iter().chain(cells));
        }
    }
    table
}

fn pair(evaluation: &Evaluation) -> Option<Table> {
    let comparison = evaluation.comparison.as_ref()?;
    let label = |id: &String| Some(&evaluation.techniques.iter().find(|it| it.id == *id)?.label);
    let (first, second) = (label(&comparison.methods.0)?, label(&comparison.methods.1)?);
    let note = format!(
        "{}. Better and worse count the cases, for {first}. p is from a two-sided paired randomization test.",
        evaluation.conditions,
    );
    let columns = ["Figure", "Difference", "95% interval", "Better", "Worse", "p"];
    let mut table = Table::new("pair", &format!("{first} against {second}"), note, columns);
    for metric in Metric::main() {
        if let Some(it) = comparison.differences.iter().find(|it| it.metric == metric.id()) {
            let p_value = if it.p_value <= 1e-4 { "≤0.0001".into() } else { Cell::Number(it.p_value, 4) };
            let (name, interval) = (Cell::Text(metric.label()), metric.interval_cell(it.interval));
            table.push([name, metric.cell(it.value), interval, it.n_better.into(), it.n_worse.into(), p_value]);
        }
    }
    Some(table)
}

fn projects(evaluation: &Evaluation, sample: &Sample<'_>) -> Option<Table> {
    let by_project: Vec<_> = sample.cases.chunk_by(|a, b| a.project == b.project).collect();
    let (note, metrics) = (format!("{}. hit@k is in per cent.", evaluation.conditions), Metric::main());
    let mut table = Table::new("projects", "By project", note, columns(&["Project", "Cases", "Method"], &metrics));
    for cases in &by_project {
        let sample = Sample { cases: cases.to_vec(), ..*sample };
        for scores in &evaluation.scores {
            let (_, means) = spread_rows(&sample.trials(&scores.technique.id), &metrics).swap_remove(0);
            let leading = [cases[0].project.as_str().into(), (cases.len() as u32).into(), label_of(scores)];
            table.push(leading.into_iter().chain(means));
        }
    }
    (by_project.len() > 1).then_some(table)
}

fn gaps(evaluation: &Evaluation) -> Table {
    let note = "Every broken case, and the scored cases on which a method has no result and so misses.".to_owned();
    let mut table = Table::new("gaps", "Broken cases and missing results", note, ["What", "Cases", "Which", "Why"]);
    for case in evaluation.cases.iter().filter(|case| case.is_broken) {
        let why = case.problems.first().map_or(Cell::Empty, |problem| problem.as_str().into());
        table.push([Cell::Text(case.standing()), 1.into(), case.name.as_str().into(), why]);
    }
    for (idx, scores) in evaluation.scores.iter().enumerate() {
        let mut by_obstacle: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for case in evaluation.cases.iter().filter(|case| case.status == CaseStatus::Scored) {
            if let Some(obstacle) = &case.ranks[idx].obstacle {
                by_obstacle.entry(obstacle).or_default().push(&case.name);
            }
        }
        for (obstacle, names) in by_obstacle {
            let what = Cell::Text(format!("no {}", scores.technique.label));
            table.push([what, (names.len() as u32).into(), Cell::Text(some_of(&names)), obstacle.into()]);
        }
    }
    table
}
