//! Problems to test with.

use std::ops::RangeInclusive;

use faultlens_aggregate::{
    Direction, Distance, Iteration, Method, Outcome, Problem, ProblemSettings, RankedList, Settings,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Lists of letters, parted by spaces: `"abc cab"`.
pub fn lists(text: &str) -> Vec<RankedList<char>> {
    text.split(' ').map(|list| RankedList::from_order(list.chars())).collect()
}

pub fn problem(text: &str, k: usize) -> Problem<char> {
    Problem::new(&lists(text), top(k)).unwrap()
}

pub fn top(k: usize) -> ProblemSettings {
    ProblemSettings { k, ..ProblemSettings::default() }
}

pub fn kendall(k: usize) -> ProblemSettings {
    ProblemSettings { distance: Distance::Kendall, ..top(k) }
}

pub fn solve<T>(problem: &Problem<T>, method: Method) -> Outcome {
    problem.solve(method, &Settings::default()).unwrap()
}

pub fn spell(problem: &Problem<char>, order: &[u32]) -> String {
    problem.items_of(order).into_iter().collect()
}

/// Unrelated lists, each of `length` out of `n_items`.
pub fn shuffled(n_lists: usize, n_items: u32, length: usize, seed: u64) -> Vec<RankedList<u32>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut items: Vec<_> = (0..n_items).collect();
    (0..n_lists).map(|_| RankedList::from_order(items.partial_shuffle(&mut random, length).0.to_vec())).collect()
}

pub fn until_done(mut step: impl FnMut() -> Iteration) -> Vec<Iteration> {
    let mut iterations = vec![step()];
    while iterations.last().is_some_and(|last| !last.done) {
        iterations.push(step());
    }
    iterations
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{actual} is not {expected}");
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A problem in the raw, so that a test can work out an answer for itself.
#[derive(Clone, Debug)]
pub struct Case {
    /// Each list's importance, and its different items with their scores, highest first.
    pub lists: Vec<(f64, Vec<(u32, f64)>)>,
    pub settings: ProblemSettings,
}

impl Case {
    pub fn problem(&self) -> Problem<u32> {
        let list = |(importance, scored): &(f64, Vec<_>)| {
            RankedList::from_scores(scored.clone(), Direction::HigherIsBetter).with_importance(*importance)
        };
        Problem::new(&self.lists.iter().map(list).collect::<Vec<_>>(), self.settings).unwrap()
    }
}

/// Partial lists of unequal length and importance, with and without ties, under every distance.
pub fn cases(n_items: u32, k: RangeInclusive<usize>) -> impl Strategy<Value = Case> {
    let list = (
        prop::sample::select(&[1.0, 1.0, 1.0, 2.0, 0.1, 0.3]),
        Just((0..n_items).collect::<Vec<_>>()).prop_shuffle(),
        prop_oneof![Just(4), Just(1_000_000)].prop_flat_map(move |n| prop::collection::vec(0..n, 1..=n_items as usize)),
    );
    let list = list.prop_map(|(importance, items, mut scores)| {
        scores.sort_unstable();
        (importance, items.into_iter().zip(scores.into_iter().rev().map(f64::from)).collect())
    });
    let distance = prop::sample::select(&[Distance::Footrule, Distance::Kendall]);
    let penalty = prop::sample::select(&[0.0, 0.0, 0.5, 1.0]);
    (prop::collection::vec(list, 1..6), k, distance, any::<bool>(), penalty).prop_map(
        |(lists, k, distance, score_weighted, kendall_penalty)| Case {
            lists,
            settings: ProblemSettings { distance, score_weighted, kendall_penalty, ..top(k) },
        },
    )
}
