//! The list of cases: which ones, and a page of them.

use faultlens_protocol::evaluation::{CaseRank, CaseRow, CaseStatus, Evaluation, RankStatus};
use faultlens_protocol::study::{CASES_A_PAGE, CaseKind, Entry, Grid, Look, Reading};

use super::grids;

const KINDS: [(CaseKind, &str); 6] = [
    (CaseKind::Any, "in all"),
    (CaseKind::Scored, "scored"),
    (CaseKind::Missed, "with a miss"),
    (CaseKind::LeftOut, "left out"),
    (CaseKind::Unlabelled, "unlabelled"),
    (CaseKind::Broken, "broken"),
];

fn is_of(kind: CaseKind, case: &CaseRow) -> bool {
    match kind {
        CaseKind::Any => true,
        CaseKind::Scored => case.status == CaseStatus::Scored,
        CaseKind::Missed => case.status == CaseStatus::Scored && case.ranks.iter().any(|it| it.rank.is_none()),
        CaseKind::Broken => case.is_broken,
        CaseKind::Unlabelled => case.status == CaseStatus::Unlabelled,
        CaseKind::LeftOut => case.status == CaseStatus::LeftOut,
    }
}

pub(super) fn kinds(evaluation: &Evaluation) -> Vec<(CaseKind, String, u32)> {
    let n_of = |kind| evaluation.cases.iter().filter(|case| is_of(kind, case)).count() as u32;
    KINDS.into_iter().map(|(kind, name)| (kind, name.to_owned(), n_of(kind))).filter(|it| it.2 > 0).collect()
}

/// The cases that fit: the broken ones, then the scored ones, then the rest.
pub(super) fn listed<'a>(evaluation: &'a Evaluation, reading: &Reading) -> Vec<&'a CaseRow> {
    let filter = reading.filter.trim().to_lowercase();
    let fits = |case: &&CaseRow| is_of(reading.kind, case) && case.name.to_lowercase().contains(&filter);
    let mut cases: Vec<_> = evaluation.cases.iter().filter(fits).collect();
    cases.sort_by_key(|case| (!case.is_broken, case.status != CaseStatus::Scored));
    cases
}

pub(super) fn grid(evaluation: &Evaluation, listed: &[&CaseRow], page_idx: u32, can_open: bool) -> Grid {
    let page = listed.chunks(CASES_A_PAGE as usize).nth(page_idx as usize).unwrap_or_default();
    let cases = page.iter().copied().cloned().collect();
    let (scores, conditions) = (evaluation.scores.clone(), evaluation.conditions.clone());
    let mut grid = grids::plain(&Evaluation { cases, scores, conditions, ..Evaluation::default() }.case_table());
    for (row, case) in grid.rows.iter_mut().zip(page) {
        let [name, _, status, ranks @ .., problem] = &mut row.entries[..] else { continue };
        name.look = if can_open { Look::Case } else { Look::Plain };
        status.look = if case.is_broken { Look::Bad } else { Look::Faint };
        problem.look = Look::Prose;
        problem.detail = case.problems.get(1..).unwrap_or_default().join(" ");
        ranks.iter_mut().zip(&case.ranks).for_each(|(entry, rank)| dress(entry, rank, case.status));
    }
    let n_columns = grid.columns.len();
    grid.columns[3..n_columns - 1].iter_mut().for_each(|column| column.1 = true);
    grid.note += " Under a rank is the range of its tie.";
    grid
}

fn dress(entry: &mut Entry, rank: &CaseRank, status: CaseStatus) {
    entry.detail = rank.range.filter(|range| range.n_tied() > 1).map(|range| range.to_string()).unwrap_or_default();
    entry.look = match (rank.rank, rank.status) {
        (Some(rank), _) => Look::Rank(rank as u32),
        (None, RankStatus::Missed | RankStatus::NoResult) if status == CaseStatus::Scored => Look::Bad,
        (None, _) => Look::Faint,
    };
}
