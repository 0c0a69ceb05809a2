//! The positional methods on cases worked by hand, and the pairwise ones against their definitions.

use faultlens_aggregate::{Direction, Method, Problem, ProblemSettings, RankedList};
use proptest::prelude::*;

use crate::support::{Case, assert_close, cases, lists, problem, seeded, shuffled, solve, spell, top};

#[track_caller]
fn check(problem: &Problem<char>, method: Method, ranking: &str, scores: &[f64]) {
    let outcome = solve(problem, method);
    assert_eq!(spell(problem, &outcome.order), ranking);
    outcome.scores.unwrap().iter().zip(scores).for_each(|(&score, &expected)| assert_close(score, expected));
}

#[test]
fn borda_shares_the_points_left_over() {
    check(&problem("abcd bc", 4), Method::Borda, "bacd", &[3.0 + 4.0, 4.0 + 1.5, 2.0 + 3.0, 1.0 + 1.5]);
}

#[test]
fn reciprocal_rank_fusion_rewards_being_in_both_lists() {
    let scores = [1.0 / 62.0 + 1.0 / 61.0, 1.0 / 63.0 + 1.0 / 62.0, 1.0 / 61.0, 1.0 / 64.0];
    check(&problem("abcd bc", 4), Method::Rrf, "bcad", &scores);
}

#[test]
fn the_combinations_add_scaled_scores() {
    let lists = [
        RankedList::from_scores([('c', 10.0), ('a', 50.0), ('b', 20.0)], Direction::HigherIsBetter),
        RankedList::from_scores([('b', 0.06), ('d', 0.02), ('e', 0.01), ('c', 0.11)], Direction::LowerIsBetter),
    ];
    let problem = Problem::new(&lists, top(5)).unwrap();
    check(&problem, Method::CombSum, "aedbc", &[1.0, 1.0, 0.9, 0.75, 0.0]);
    check(&problem, Method::CombMnz, "baedc", &[1.5, 1.0, 1.0, 0.9, 0.0]);
}

#[test]
fn importance_counts_as_repeating_a_list() {
    let mut weighted = lists("abcde edbca");
    weighted[1] = weighted[1].clone().with_importance(2.0);
    let (weighted, repeated) = (Problem::new(&weighted, top(5)).unwrap(), problem("abcde edbca edbca", 5));
    for method in [Method::Borda, Method::Rrf, Method::CombSum, Method::Copeland, Method::Mc4] {
        assert_eq!(solve(&weighted, method).order, solve(&repeated, method).order, "{method}");
    }
}

#[test]
fn a_cycle_is_a_tie_under_every_positional_method() {
    for &method in &Method::ALL[4..] {
        let outcome = solve(&problem("abcz bcaz cabz", 4), method);
        assert_eq!((outcome.order, outcome.ranks), (vec![0, 1, 2, 3], vec![1, 1, 1, 4]), "{method}");
    }
}

#[test]
fn whole_lists_can_raise_an_item_that_is_in_no_top_k() {
    let lists = lists("azbc bzca czab");
    let whole = Problem::new(&lists, ProblemSettings { whole_lists: true, ..top(1) }).unwrap();
    check(&whole, Method::Borda, "z", &[9.0]);
    assert_eq!(solve(&whole, Method::Borda).objective, 2.0);
    assert_eq!(solve(&whole, Method::Exact), solve(&Problem::new(&lists, top(1)).unwrap(), Method::Exact));
}

#[test]
fn robust_aggregation_gives_the_beta_p_values() {
    // From R: 4 * min(pbeta(sort(r), 1:4, 4:1)), capped at 1, for each item's ranks r over 8.
    let outcome = solve(&problem("abcdefgh acbedgfh badcfe ahgb", 8), Method::Rra);
    assert_eq!(outcome.order[..3], [0, 1, 2]);
    outcome.scores.unwrap().iter().zip([0.015625, 0.25, 1.0]).for_each(|(&p, expected)| assert_close(p, expected));
}

#[test]
fn robust_aggregation_keeps_its_order_when_p_values_underflow() {
    let problem = Problem::from_orders(&vec![(0..50).collect::<Vec<_>>(); 2000], 50).unwrap();
    assert_eq!(solve(&problem, Method::Rra).ranks, (1..=50).collect::<Vec<_>>());
}

#[test]
fn contests_held_over_several_steps_are_all_counted() {
    let problem = Problem::new(&shuffled(5, 3000, 3000, 1), top(3000)).unwrap();
    assert_eq!(solve(&problem, Method::Copeland).scores.unwrap().iter().sum::<f64>(), 3000.0 * 2999.0 / 2.0);
}

/// Whether each item beats each other one.
fn majorities(case: &Case, problem: &Problem<u32>) -> Vec<Vec<bool>> {
    let ranks = problem.ranks();
    let votes = |a: u32, b: u32| -> f64 {
        let rank = |ranks: &[(u32, f64)], item| ranks.iter().find(|e| e.0 == item).map_or(f64::MAX, |e| e.1);
        ranks.iter().zip(&case.lists).filter(|(ranks, _)| rank(ranks, a) < rank(ranks, b)).map(|(_, list)| list.0).sum()
    };
    let items = 0..problem.items().len() as u32;
    items.clone().map(|a| items.clone().map(|b| votes(a, b) > votes(b, a) + 1e-9).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn copeland_counts_wins_and_half_of_draws(case in cases(40, 40..=40)) {
        let problem = case.problem();
        let (beats, outcome) = (majorities(&case, &problem), solve(&problem, Method::Copeland));
        for (&item, score) in outcome.order.iter().zip(outcome.scores.unwrap()) {
            let item = item as usize;
            let points = |other: usize| (1.0 + f64::from(beats[item][other]) - f64::from(beats[other][item])) / 2.0;
            prop_assert_eq!(score, (0..beats.len()).filter(|&other| other != item).map(points).sum::<f64>());
        }
    }

    #[test]
    fn one_move_of_the_chain_leaves_mc4_as_it_is(case in cases(40, 40..=40)) {
        let problem = case.problem();
        let (beats, outcome) = (majorities(&case, &problem), solve(&problem, Method::Mc4));
        prop_assert!(outcome.converged);
        let (n_items, scores) = (beats.len(), outcome.scores.unwrap());
        let mut moved = vec![0.15 / n_items as f64; n_items];
        for (&from, probability) in outcome.order.iter().zip(&scores) {
            for (to, beats) in beats.iter().enumerate() {
                moved[if beats[from as usize] { to } else { from as usize }] += 0.85 * probability / n_items as f64;
            }
        }
        outcome.order.iter().zip(scores).for_each(|(&item, score)| assert_close(score, moved[item as usize]));
    }
}
