//! The quick distances against their definitions, written out item by item and pair by pair.

use std::collections::BTreeSet;

use faultlens_aggregate::{CrossEntropy, CrossEntropySettings, Distance, ProblemSettings};
use proptest::prelude::*;

use crate::support::{Case, assert_close, cases, problem, seeded};

fn defined_distance(list: &[(u32, f64)], ranking: &[u32], settings: ProblemSettings) -> f64 {
    let list = &list[..list.len().min(settings.k)];
    let absent = ranking.len() as f64 + 1.0;
    let (high, low) = (list[0].1, list[list.len() - 1].1);
    let score_at = |at: usize| list.get(at).filter(|_| high > low).map_or(0.0, |entry| (entry.1 - low) / (high - low));
    let mean_rank = |score: f64| {
        let (n_above, n_tied) =
            (list.iter().filter(|e| e.1 > score).count(), list.iter().filter(|e| e.1 == score).count());
        n_above as f64 + (n_tied as f64 + 1.0) / 2.0
    };
    let weight = |a: f64, b: f64| if settings.score_weighted { (a - b).abs() } else { 1.0 };

    let union: BTreeSet<_> = list.iter().map(|entry| entry.0).chain(ranking.iter().copied()).collect();
    let places: Vec<_> = union
        .iter()
        .map(|item| {
            let listed = list.iter().position(|entry| entry.0 == *item);
            let ranked = ranking.iter().position(|other| other == item);
            let in_list = listed.map_or((absent, 0.0), |at| (mean_rank(list[at].1), score_at(at)));
            (in_list, ranked.map_or((absent, 0.0), |at| (at as f64 + 1.0, score_at(at))))
        })
        .collect();

    let mut sum = 0.0;
    for (index, &((rank, score), (position, score_there))) in places.iter().enumerate() {
        if settings.distance == Distance::Footrule {
            sum += (rank - position).abs() * weight(score, score_there);
            continue;
        }
        for &((other_rank, other_score), (other_position, _)) in &places[..index] {
            if (rank - other_rank) * (position - other_position) < 0.0 {
                sum += weight(score, other_score);
            } else if [rank, other_rank] == [absent; 2] || [position, other_position] == [absent; 2] {
                sum += settings.kendall_penalty * weight(score, other_score);
            }
        }
    }
    sum
}

/// Checks the distances, their mean, and the cost that the sampler works out by its own route.
fn check(case: &Case) {
    let problem = case.problem();
    let total_importance: f64 = case.lists.iter().map(|list| list.0).sum();
    for sample in CrossEntropy::new(&problem, CrossEntropySettings::default()).unwrap().preview(3) {
        let ranking = problem.items_of(&sample.order);
        let mut mean = 0.0;
        for ((importance, list), distance) in case.lists.iter().zip(problem.distances(&sample.order).unwrap()) {
            assert_close(distance, defined_distance(list, &ranking, case.settings));
            mean += distance * importance / total_importance;
        }
        assert_close(problem.objective(&sample.order).unwrap(), mean);
        assert_close(sample.cost, mean);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn short_rankings_are_measured_as_defined(case in cases(9, 1..=9)) {
        check(&case);
    }

    #[test]
    fn so_are_rankings_on_either_side_of_one_word_and_one_table(case in cases(400, 124..=132)) {
        check(&case);
    }
}

#[test]
fn both_of_two_lists_are_among_many_optima() {
    let problem = problem("abcde daebc", 5);
    let orders = problem.all_orders().unwrap();
    assert_eq!(orders.iter().map(|sample| &sample.order).collect::<BTreeSet<_>>().len(), 120);
    assert_close(problem.log10_orders(), 120f64.log10());

    let least = orders.iter().map(|sample| sample.cost).fold(f64::INFINITY, f64::min);
    assert!(orders.iter().filter(|sample| sample.cost == least).count() > 2);
    for input in [['a', 'b', 'c', 'd', 'e'], ['d', 'a', 'e', 'b', 'c']] {
        assert_eq!(problem.objective(&problem.order_of(&input).unwrap()), Ok(least));
    }
}
