//! Agreement with values recorded from R's RankAggreg 0.6.6.
//!
//! In `rankaggreg.json` each four values are the plain and weighted footrule, then plain and weighted Kendall.
//! `optima` are `BruteAggreg(lists, k, scores, distance, importance = importance)$optimal.value`. `objectives` are
//! `RankAggreg(...)$optimal.value` with a starting matrix `v1` that allows only the given ranking.

use faultlens_aggregate::{Direction, Distance, Method, Problem, ProblemSettings, RankedList, Settings};
use serde::Deserialize;

use crate::support::{assert_close, problem, solve, top};

#[derive(Deserialize)]
struct Recording {
    k: usize,
    lists: Vec<String>,
    scores: Vec<Vec<f64>>,
    importance: Vec<f64>,
    objectives: Vec<(String, [f64; 4])>,
    optima: [f64; 4],
}

impl Recording {
    fn all() -> Vec<Self> {
        serde_json::from_str(include_str!("rankaggreg.json")).unwrap()
    }

    fn problems(&self) -> [Problem<char>; 4] {
        let lists = self.lists.iter().zip(&self.scores).zip(&self.importance).map(|((list, scores), &importance)| {
            let direction = if scores[0] > scores[1] { Direction::HigherIsBetter } else { Direction::LowerIsBetter };
            RankedList::from_scores(list.chars().zip(scores.iter().copied()), direction).with_importance(importance)
        });
        let lists: Vec<_> = lists.collect();
        [(Distance::Footrule, false), (Distance::Footrule, true), (Distance::Kendall, false), (Distance::Kendall, true)]
            .map(|(distance, score_weighted)| ProblemSettings { distance, score_weighted, ..top(self.k) })
            .map(|settings| Problem::new(&lists, settings).unwrap())
    }
}

#[test]
fn objectives_are_equal_under_all_four_distances() {
    for recording in Recording::all() {
        for (ranking, values) in &recording.objectives {
            for (problem, &value) in recording.problems().iter().zip(values) {
                let order = problem.order_of(&ranking.chars().collect::<Vec<_>>()).unwrap();
                assert_close(problem.objective(&order).unwrap(), value);
            }
        }
    }
}

#[test]
fn optima_are_equal_under_all_four_distances() {
    for recording in Recording::all() {
        for (problem, optimum) in recording.problems().iter().zip(recording.optima) {
            for method in [Method::Brute, Method::Exact, Method::Ce] {
                assert_close(solve(problem, method).objective, optimum);
            }
        }
    }
}

#[test]
fn unscaled_scores_are_used_as_given() {
    let list = RankedList::from_scores([('a', 11.0), ('b', 8.0), ('c', 3.0), ('d', 1.0)], Direction::HigherIsBetter);
    let lists = [list, RankedList::from_scores([('e', 1.0)], Direction::HigherIsBetter).with_importance(0.0)];
    let problem =
        Problem::new(&lists, ProblemSettings { score_weighted: true, scale_scores: false, ..top(4) }).unwrap();
    assert_eq!(problem.objective(&problem.order_of(&['e', 'a', 'b', 'c']).unwrap()), Ok(55.0));
}

/// Compares the mean objective of seeds 1 to 10 with that of R's ten runs, at the same settings.
fn check_mean(method: Method, settings: Settings, recorded: [u32; 10], tolerance: f64) {
    let problem = problem("qMsnlDmxuOYZVeXHhyTgkQPt oKJqDmcNVGYstWpCkuzErdge", 24);
    let ours: f64 = (1..=10).map(|seed| problem.solve(method, &settings.with_seed(seed)).unwrap().objective).sum();
    let theirs = f64::from(recorded.iter().sum::<u32>());
    assert!((ours / theirs - 1.0).abs() <= tolerance, "the mean is {}, and R's {}", ours / 10.0, theirs / 10.0);
}

#[test]
fn cross_entropy_ends_where_r_does() {
    let mut settings = Settings::default();
    settings.cross_entropy.samples = 2000;
    check_mean(Method::Ce, settings, [188, 188, 189, 189, 189, 188, 190, 191, 188, 189], 0.005);
}

#[test]
fn the_genetic_search_ends_where_r_does() {
    let mut settings = Settings::default();
    settings.genetic.max_iterations = 200;
    check_mean(Method::Ga, settings, [192, 191, 190, 190, 188, 191, 192, 193, 191, 193], 0.015);
}
