//! The exact methods against enumeration, and every other method against them.

use faultlens_aggregate::{Distance, Method, Problem, ProblemSettings, Settings};
use proptest::prelude::*;

use crate::support::{assert_close, cases, kendall, problem, seeded, shuffled, solve, spell, top};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn exact_equals_brute_force_and_the_least_of_all_orders(case in cases(7, 1..=7)) {
        let problem = case.problem();
        let least = problem.all_orders()?.iter().map(|sample| sample.cost).fold(f64::INFINITY, f64::min);
        for method in [Method::Exact, Method::Brute] {
            let outcome = solve(&problem, method);
            assert_close(outcome.objective, least);
            prop_assert!(outcome.is_optimal());
        }
    }

    #[test]
    fn the_footrule_optimum_has_the_least_squared_displacement(mut case in cases(7, 1..=7)) {
        case.settings.distance = Distance::Footrule;
        let problem = case.problem();
        let (ranks, absent) = (problem.ranks(), problem.k() as f64 + 1.0);
        let squared = |order: &[u32]| {
            let mut sum = 0.0;
            for (ranks, (importance, _)) in ranks.iter().zip(&case.lists) {
                for item in 0..problem.items().len() as u32 {
                    let rank = ranks.iter().find(|entry| entry.0 == item).map_or(absent, |entry| entry.1);
                    let position = order.iter().position(|&other| other == item).map_or(absent, |at| at as f64 + 1.0);
                    sum += importance * (rank - position).powi(2);
                }
            }
            sum
        };
        let exact = solve(&problem, Method::Exact);
        let optima = problem.all_orders()?.into_iter().filter(|sample| sample.cost <= exact.objective + 1e-12);
        assert_close(squared(&exact.order), optima.map(|sample| squared(&sample.order)).fold(f64::INFINITY, f64::min));
    }

    #[test]
    fn no_heuristic_beats_exact(case in cases(14, 1..=14), seed: u64) {
        let problem = case.problem();
        let optimum = solve(&problem, Method::Exact).objective;
        let mut settings = Settings::default().with_seed(seed);
        settings.cross_entropy.samples = 200;
        settings.cross_entropy.max_iterations = 30;
        settings.genetic.max_iterations = 30;
        for method in Method::ALL.into_iter().filter(|&method| method != Method::Brute) {
            // Measuring it anew also checks that the order holds `k` different items.
            let objective = problem.objective(&problem.solve(method, &settings)?.order)?;
            prop_assert!(objective >= optimum - 1e-9, "{method} gave {objective}, below {optimum}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn local_search_ends_where_no_move_helps(mut case in cases(40, 12..=40)) {
        case.settings.distance = Distance::Kendall;
        let problem = case.problem();
        prop_assume!(problem.items().len() > 22);
        let outcome = solve(&problem, Method::Exact);
        for item in 0..problem.items().len() as u32 {
            let held_at = outcome.order.iter().position(|&other| other == item);
            for leaver in held_at.map_or(0..problem.k(), |at| at..at + 1) {
                for gap in 0..problem.k() {
                    let mut order = outcome.order.clone();
                    order.remove(leaver);
                    order.insert(gap, item);
                    prop_assert!(problem.objective(&order)? >= outcome.objective - 1e-7);
                }
            }
        }
    }
}

#[test]
fn the_second_criterion_prefers_the_compromise() {
    // Each input is optimal, but interleaving moves no item far from either.
    let problem = problem("abcd efgh", 4);
    let outcome = solve(&problem, Method::Exact);
    assert_eq!(outcome.objective, 10.0);
    assert_eq!(problem.objective(&[0, 1, 2, 3]), Ok(10.0));
    let ranking = spell(&problem, &outcome.order);
    assert!(ranking.contains('a') && ranking.contains('e'), "{ranking}");
}

#[test]
fn two_long_lists_have_their_midpoint_as_the_optimum() {
    // The footrule is a metric, so no ranking is nearer to both lists than either of them is.
    let problem = Problem::new(&shuffled(2, 700, 300, 1), top(300)).unwrap();
    let first: Vec<_> = (0..300).collect();
    assert_eq!(Ok(solve(&problem, Method::Exact).objective), problem.objective(&first));
}

#[test]
fn local_search_stops_when_it_meets_its_bound() {
    // Any order between two complete lists is optimal, and the pairwise bound is exact.
    let problem = Problem::new(&shuffled(2, 60, 60, 1), kendall(60)).unwrap();
    let outcome = solve(&problem, Method::Exact);
    assert!(outcome.is_optimal() && outcome.iterations < 100);
    assert_eq!(Ok(outcome.objective), problem.objective(&(0..60).collect::<Vec<_>>()));
}

#[test]
fn local_search_reports_the_gap_that_cycles_leave() {
    let problem = Problem::new(&shuffled(5, 60, 60, 1), kendall(60)).unwrap();
    let outcome = solve(&problem, Method::Exact);
    assert!(!outcome.is_optimal());
    assert!((0.85..1.0).contains(&(outcome.lower_bound.unwrap() / outcome.objective)));
    assert!(outcome.objective < solve(&problem, Method::Borda).objective);
}

#[test]
fn a_short_top_of_many_items_is_exact_under_kendall() {
    let settings = ProblemSettings { score_weighted: true, ..kendall(3) };
    let problem = Problem::new(&shuffled(30, 30, 3, 1), settings).unwrap();
    assert!(problem.items().len() > 22);
    let least = problem.all_orders().unwrap().iter().map(|sample| sample.cost).fold(f64::INFINITY, f64::min);
    let outcome = solve(&problem, Method::Exact);
    assert_close(outcome.objective, least);
    assert!(outcome.is_optimal());
}
