//! Several methods' scores as one.

use faultlens_aggregate::{self as aggregate, Direction, Problem, ProblemSettings, RankedList, Settings};

use super::{Candidates, Scores};
use crate::Method;

/// CombSUM: each method's scores are scaled from 0 to 1 and added. Unlike a sum of ranks, it lets a method that is
/// sure outvote one that can hardly tell the candidates apart.
pub(super) fn fuse(candidates: Candidates<'_>, parts: &[(Method, Scores)]) -> Scores {
    let n_candidates = parts[0].1.len();
    let is_known = |idx: &usize| parts.iter().any(|(_, scores)| scores[*idx].is_some());
    let known: Vec<usize> = (0..n_candidates).filter(is_known).collect();
    let list = |(method, scores): &(Method, Scores)| {
        let absent = absent_score(candidates, *method, scores);
        RankedList::from_scores(
            known.iter().map(|&idx| (idx, scores[idx].unwrap_or(absent))),
            Direction::HigherIsBetter,
        )
    };
    let lists: Vec<_> = parts.iter().map(list).collect();
    let mut fused = vec![None; n_candidates];
    if !known.is_empty() {
        let settings = ProblemSettings { k: known.len(), ..ProblemSettings::default() };
        let problem = Problem::new(&lists, settings).expect("there are items, and their scores are finite");
        let outcome = problem.solve(aggregate::Method::CombSum, &Settings::default()).expect("a sum has no limits");
        for (idx, score) in problem.items_of(&outcome.order).into_iter().zip(outcome.scores.unwrap_or_default()) {
            fused[idx] = Some(score / parts.len() as f64);
        }
    }
    fused
}

/// To share no word, or to be filler, counts against a candidate. To lack a screenshot or a dump does not.
fn absent_score(candidates: Candidates<'_>, method: Method, scores: &Scores) -> f64 {
    let mut sorted: Vec<f64> = scores.iter().flatten().copied().collect();
    sorted.sort_by(f64::total_cmp);
    match (method, candidates) {
        (Method::Lexical, _) => None,
        (_, Candidates::Components(_)) => sorted.first(),
        (_, Candidates::Screens(_)) => sorted.get(sorted.len() / 2),
    }
    .map_or(0.0, |score| *score)
}
