//! The genetic search's operators, seen through its population.

use faultlens_aggregate::{Genetic, GeneticSettings, Problem, Sample};

use crate::support::{assert_close, shuffled, top, until_done};

fn problem(n_items: u32) -> Problem<u32> {
    Problem::new(&shuffled(3, n_items, 15, 1), top(15)).unwrap()
}

/// How many members of the second generation were not in the first.
fn newcomers(crossover: f64, mutation: f64) -> usize {
    let settings = GeneticSettings { crossover, mutation, ..GeneticSettings::default() };
    let mut search = Genetic::new(&problem(40), settings).unwrap();
    search.step();
    let parents = search.population();
    search.step();
    let is_new = |child: &&Sample| parents.iter().all(|parent| parent.order != child.order);
    search.population().iter().filter(is_new).count()
}

#[test]
fn members_stay_valid_and_rightly_costed() {
    // With 15 items every member is a permutation, and a repair has no item to spare.
    for problem in [problem(15), problem(40)] {
        let settings = GeneticSettings { population: 31, crossover: 0.9, mutation: 0.05, ..GeneticSettings::default() };
        let mut search = Genetic::new(&problem, settings).unwrap();
        for _ in 0..50 {
            search.step();
            for member in search.population() {
                assert_close(member.cost, problem.objective(&member.order).unwrap());
            }
        }
    }
}

#[test]
fn the_best_of_any_generation_is_kept() {
    let problem = problem(40);
    let mut search = Genetic::new(&problem, GeneticSettings { mutation: 0.1, ..GeneticSettings::default() }).unwrap();
    let generations = until_done(|| search.step());
    let least = generations.iter().map(|generation| generation.best).fold(f64::INFINITY, f64::min);
    assert!(least < generations[0].best && least < generations[generations.len() - 1].best);
    assert_close(problem.objective(search.best()).unwrap(), least);
}

#[test]
fn only_crossover_and_mutation_make_new_members() {
    assert_eq!(newcomers(0.0, 0.0), 0);
    assert!((25..=55).contains(&newcomers(0.4, 0.0)));
    assert!((10..=15).contains(&newcomers(0.0, 0.01)));
}

#[test]
fn selection_alone_converges_on_a_good_member() {
    let settings = GeneticSettings { crossover: 0.0, mutation: 0.0, ..GeneticSettings::default() };
    let mut search = Genetic::new(&problem(40), settings).unwrap();
    let generations = until_done(|| search.step());
    let last = generations[generations.len() - 1];
    assert!(last.converged && last.median == last.best && last.median < generations[0].median);
}
