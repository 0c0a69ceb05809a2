//! A lower bound on Kendall's tau.
//!
//! Let every chosen pair take its cheaper order, as if majorities had no cycles. With all items chosen that is the
//! classic pairwise bound. For a top `k` the choice of items remains, and it is relaxed twice: each chosen item is
//! given its `k - 1` cheapest partners, or, counting from the full set, each item left out is given its cheapest
//! companions outside. Every blend of the two is a bound, and the best of a few is taken.

use crate::objective::PairTable;

const N_BLENDS: u32 = 16;

/// No ranking of `k` items has a sum below this.
pub(super) fn lower_bound(table: &PairTable, k: usize) -> f64 {
    let items = 0..table.n_items as u32;
    let n_left_out = table.n_items - k;
    let mut all_chosen = 0.0;
    let mut chosen_and_left_out = Vec::new();
    for item in items.clone() {
        let others = items.clone().filter(|&other| other != item);
        let mut pairs: Vec<_> = others.map(|other| table.pair(item, other).min(table.pair(other, item))).collect();
        let all_pairs: f64 = pairs.iter().sum();
        all_chosen += table.alone(item) + all_pairs / 2.0;
        let chosen = table.alone(item) + sum_of_least(&mut pairs, k - 1) / 2.0;
        let left_out = sum_of_least(&mut pairs, n_left_out.saturating_sub(1)) / 2.0 - table.alone(item) - all_pairs;
        chosen_and_left_out.push((chosen, left_out));
    }

    let none_chosen = chosen_and_left_out.iter().fold(all_chosen, |sum, (_, left_out)| sum + left_out);
    let blend = |part: f64| {
        let choices = chosen_and_left_out.iter().map(|(chosen, left_out)| part * chosen - (1.0 - part) * left_out);
        (1.0 - part) * none_chosen + sum_of_least(&mut choices.collect::<Vec<_>>(), k)
    };
    table.base + (0..=N_BLENDS).map(|step| blend(f64::from(step) / f64::from(N_BLENDS))).fold(f64::MIN, f64::max)
}

/// Sorting fixes the order of the additions, which selecting would leave to the platform.
fn sum_of_least(values: &mut [f64], count: usize) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[..count].iter().sum()
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::{Distance, Method, Problem, ProblemSettings, RankedList, Settings};

    /// The public interface shows the bound only on problems whose optimum is out of reach.
    #[test]
    fn the_bound_never_exceeds_the_optimum() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut items: Vec<u32> = (0..12).collect();
        for case in 0..600 {
            let mut list = || {
                let length = random.random_range(1..=12);
                RankedList::from_order(items.partial_shuffle(&mut random, length).0.to_vec())
            };
            let lists: Vec<_> = (0..=case % 5).map(|_| list()).collect();
            let settings = ProblemSettings {
                k: random.random_range(1..=12),
                distance: Distance::Kendall,
                score_weighted: case % 2 == 0,
                kendall_penalty: f64::from(case % 3) / 2.0,
                ..ProblemSettings::default()
            };
            let problem = Problem::new(&lists, settings).unwrap();
            let bound = problem.profile.mean(lower_bound(&PairTable::new(&problem.profile).unwrap(), problem.k()));
            assert!(bound <= problem.solve(Method::Exact, &Settings::default()).unwrap().objective + 1e-9);
        }
    }
}
