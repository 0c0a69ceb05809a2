//! Gives each test of some coverage its verdict.

use std::collections::BTreeSet;

use faultlens_core::Diagnostic;
use faultlens_core::wording::{count, some_of};
use foldhash::HashMap;

use super::{RowIndex, TestCase};
use crate::{Coverage, Outcome, Run, TestResult};

/// Joins coverage with the cases of its run. Cases that share a row are one test, which fails if any of them does.
pub fn join(coverage: &Coverage, rows: &RowIndex<'_>, cases: &[&TestCase]) -> (Run, Vec<Diagnostic>) {
    let (tests, unclear) = gather(rows, cases);
    let mut problems = Vec::new();
    let claimed: BTreeSet<usize> = tests.iter().filter_map(|test| test.1).collect();
    let orphans: Vec<_> = (0..).zip(&coverage.tests).filter(|it| !claimed.contains(&it.0)).map(|it| it.1).collect();
    if !orphans.is_empty() {
        let cause = format!("No one outcome fits {}, left out: {}.", count(orphans.len(), "test"), some_of(&orphans));
        problems.push(Diagnostic::data_lost(cause, "Record coverage and outcomes in one run, under the same names."));
    }
    if !unclear.is_empty() {
        let cause = format!(
            "Different cases share the coverage of {}. They count as one test, which fails if any of them does.",
            some_of(&unclear)
        );
        problems.push(Diagnostic::data_lost(cause, "Record each case under a name of its own."));
    }
    (Run { matrix: coverage.matrix.clone(), columns: coverage.columns(), tests }, problems)
}

/// The tests of cases that have no coverage.
pub fn without_coverage(cases: &[&TestCase]) -> Vec<TestResult> {
    gather(&RowIndex::new(&[]), cases).0.into_iter().map(|test| test.0).collect()
}

/// The tests with their rows, and the names of those whose cases may not be one test at all.
fn gather(index: &RowIndex<'_>, cases: &[&TestCase]) -> (Vec<(TestResult, Option<usize>)>, Vec<String>) {
    let (rows, found) = (index.tests, index.rows_of(cases));
    let idx_of: HashMap<_, _> = (0..).zip(cases).map(|(idx, case)| ((&*case.class, &*case.name), idx)).collect();
    let parent_of = |case: &TestCase| -> Option<usize> { idx_of.get(&(&*case.class, case.parent_name()?)).copied() };
    let covered_by_parts: BTreeSet<_> = cases.iter().zip(&found).filter_map(|it| it.1.and(parent_of(it.0))).collect();

    let mut groups: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
    let (mut group_of_row, mut group_of_failure) = (HashMap::default(), HashMap::default());
    let mut group_of = vec![None; cases.len()];
    let is_part =
        |idx: &usize| found[*idx].is_none() && parent_of(cases[*idx]).is_some_and(|it| !covered_by_parts.contains(&it));
    let is_sum = |idx: &usize| found[*idx].is_none() && covered_by_parts.contains(idx);
    for idx in (0..cases.len()).filter(|idx| !is_part(idx) && !is_sum(idx)) {
        let (case, next) = (cases[idx], groups.len());
        let group = match found[idx] {
            Some((row, _)) => *group_of_row.entry(row).or_insert(next),
            // pytest reports a failure, and then an error in the teardown, as two cases.
            None if case.outcome == Outcome::Failed => {
                *group_of_failure.entry((&case.class, &case.name)).or_insert(next)
            }
            None => next,
        };
        groups.resize_with(next.max(group + 1), Default::default);
        groups[group].0.push(idx);
        group_of[idx] = Some(group);
    }
    for idx in (0..cases.len()).filter(is_part) {
        if let Some(group) = parent_of(cases[idx]).and_then(|parent| group_of[parent]) {
            groups[group].1.push(idx);
        }
    }

    let mut unclear = Vec::new();
    let test = |(own, parts): &(Vec<usize>, Vec<usize>)| {
        let (first, row) = (cases[own[0]], found[own[0]].map(|it| it.0));
        let has = |outcome| own.iter().any(|&idx| cases[idx].outcome == outcome);
        let is_one_class = own.iter().all(|&idx| cases[idx].class == first.class);
        let name = match found[own[0]] {
            Some((row, name))
                if is_one_class && !rows[row].contains("::") && first.named(name).len() > rows[row].len() =>
            {
                first.named(name)
            }
            Some((row, _)) => rows[row].clone(),
            None => first.full_name(),
        };
        if !is_one_class || (has(Outcome::Passed) && has(Outcome::Failed)) {
            unclear.push(name.clone());
        }
        let all = || own.iter().chain(parts).map(|&idx| cases[idx]);
        let message: Vec<_> = all().map(|case| &*case.message).filter(|message| !message.is_empty()).collect();
        let outcome = all().map(|case| case.outcome).fold(first.outcome, Outcome::max);
        (TestResult { name, outcome, message: message.join("\n") }, row)
    };
    (groups.iter().map(test).collect(), unclear)
}
