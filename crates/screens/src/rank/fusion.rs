//! Several methods' scores as one.

use faultlens_aggregate::{self as aggregate, Direction, Problem, ProblemSettings, RankedList, Settings};

use super::{Candidates, Scores};
use crate::Method;
use crate::phrases::Role;
use crate::sentences::speaks_of_crash;

/// What a component is worth before its words are compared, from 0 to 1, and why if that is less than 1.
pub(super) type Prior = (f64, Option<&'static str>);

/// A report names the place as well as the thing, so a title or a tab often fits its words best. But within one screen
/// the place is known. Screens have no priors.
pub(super) fn priors(candidates: Candidates<'_>, queries: &[String]) -> Vec<Prior> {
    let is_crash = queries.iter().any(|query| speaks_of_crash(query));
    let prior = |role: Role| match role {
        Role::Content if is_crash => (0.5, Some("It is no control, and a crash mostly follows a touch.")),
        Role::Control | Role::Content => (1.0, None),
        Role::Caption => (0.0, Some("It is a text without an id, which is mostly a title or a caption.")),
        Role::Filler => (0.0, Some("It shows nothing.")),
    };
    candidates.components().iter().map(|component| prior(component.role)).collect()
}

/// CombSUM: each method's scores are scaled from 0 to 1 and added. Unlike a sum of ranks, it lets a method that is
/// sure outvote one that can hardly tell the candidates apart. The priors count as one more method.
pub(super) fn fuse(candidates: Candidates<'_>, parts: &[(Method, Scores)], priors: &[Prior]) -> Scores {
    let mut fused = vec![None; parts[0].1.len()];
    let known: Vec<usize> = (0..fused.len()).filter(|&idx| parts.iter().any(|part| part.1[idx].is_some())).collect();
    if known.is_empty() {
        return fused;
    }
    let list = |score: &dyn Fn(usize) -> f64| {
        RankedList::from_scores(known.iter().map(|&idx| (idx, score(idx))), Direction::HigherIsBetter)
    };
    let mut lists = Vec::new();
    for (method, scores) in parts {
        let absent = absent_score(candidates, *method, scores);
        lists.push(list(&|idx| scores[idx].unwrap_or(absent)));
    }
    let occurring = || known.iter().filter_map(|&idx| Some(priors.get(idx)?.0));
    let range = occurring().fold(0.0, f64::max) - occurring().fold(1.0, f64::min);
    // Scaling stretches the priors that occur from 0 to 1, and the importance undoes that.
    lists.extend((range > 0.0).then(|| list(&|idx| priors[idx].0).with_importance(range)));

    let settings = ProblemSettings { k: known.len(), ..ProblemSettings::default() };
    let problem = Problem::new(&lists, settings).expect("there are items, and their scores are finite");
    let outcome = problem.solve(aggregate::Method::CombSum, &Settings::default()).expect("a sum has no limits");
    for (idx, score) in problem.items_of(&outcome.order).into_iter().zip(outcome.scores.unwrap_or_default()) {
        fused[idx] = Some(score / lists.len() as f64);
    }
    fused
}

/// A screen that a model cannot see, as it lacks a screenshot or a dump, gets that model's median.
fn absent_score(candidates: Candidates<'_>, method: Method, scores: &Scores) -> f64 {
    let mut sorted: Vec<f64> = scores.iter().flatten().copied().collect();
    sorted.sort_by(f64::total_cmp);
    let score = match (method, candidates) {
        (Method::Lexical, _) => None,
        (_, Candidates::Components(_)) => sorted.first(),
        (_, Candidates::Screens(_)) => sorted.get(sorted.len() / 2),
    };
    score.copied().unwrap_or(0.0)
}
