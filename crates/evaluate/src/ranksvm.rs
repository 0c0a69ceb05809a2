//! The paper's supervised baseline (section III-C2): a linear ranking SVM under 10-fold cross-validation.
//!
//! It minimises `|w|² / 2 + C Σ max(0, 1 − w · (faulty − other))` over pairs of lines of one case, by dual coordinate
//! descent (Hsieh and others, 2008). A case's pairs share its `C`, so a long list weighs no more than a short one.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::{Example, Folds, Learner, Model, statistics};

/// What one case's errors cost.
const C: f64 = 1.0;
/// A case with more pairs than this gives a random sample of them.
const N_PAIRS: usize = 500;
const N_PASSES: usize = 200;
/// The descent ends when no pair's margin is further than this from what the optimum demands.
const TOLERANCE: f64 = 1e-3;

/// RankSVM.
pub struct RankSvm;

struct Pair {
    /// The faulty line's features less the other's.
    difference: Vec<f64>,
    cost: f64,
    /// The dual variable, from 0 to `cost`.
    alpha: f64,
}

fn dot(a: &[f64], b: impl IntoIterator<Item = f64>) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn pairs_of(example: &Example) -> Vec<Pair> {
    let (faulty, others): (Vec<usize>, Vec<usize>) =
        (0..example.is_faulty.len()).partition(|&idx| example.is_faulty[idx]);
    let (n_pairs, mut stream) = (faulty.len() as u64 * others.len() as u64, statistics::stream());
    let n_taken = n_pairs.min(N_PAIRS as u64);
    let pair = |idx: u64| {
        let idx = if n_taken < n_pairs { stream.random_range(0..n_pairs) } else { idx };
        let (above, below) =
            (faulty[(idx / others.len() as u64) as usize], others[(idx % others.len() as u64) as usize]);
        let rows = example.features.row(above).iter().zip(example.features.row(below));
        Pair { difference: rows.map(|(a, b)| f64::from(a - b)).collect(), cost: C / n_taken as f64, alpha: 0.0 }
    };
    // No weights can tell two lines with the same features apart.
    (0..n_taken).map(pair).filter(|pair| pair.difference.iter().any(|&it| it != 0.0)).collect()
}

fn weights(training: &[&Example]) -> Vec<f64> {
    let mut pairs: Vec<Pair> = training.iter().flat_map(|example| pairs_of(example)).collect();
    let mut weights = vec![0.0; training[0].features.n_columns()];
    let mut stream = statistics::stream();
    for _ in 0..N_PASSES {
        pairs.shuffle(&mut stream);
        let mut largest_violation = 0.0_f64;
        for Pair { difference, cost, alpha } in &mut pairs {
            let shortfall = 1.0 - dot(difference, weights.iter().copied());
            let next = (*alpha + shortfall / dot(difference, difference.iter().copied())).clamp(0.0, *cost);
            if next != *alpha {
                weights.iter_mut().zip(difference).for_each(|(weight, it)| *weight += (next - *alpha) * *it);
                (*alpha, largest_violation) = (next, largest_violation.max(shortfall.abs()));
            }
        }
        if largest_violation < TOLERANCE {
            break;
        }
    }
    weights
}

impl Learner for RankSvm {
    fn folds(&self) -> Folds {
        Folds::Random(10)
    }

    fn fit(&self, training: &[&Example]) -> Model {
        let weights = weights(training);
        Box::new(move |features| features.rows().map(|row| dot(&weights, row.iter().map(|&it| it.into()))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::tests::example;

    fn assert_weights(training: &[Example], expected: [f64; 2]) {
        let weights = weights(&training.iter().collect::<Vec<_>>());
        assert!(weights.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{weights:?} is not {expected:?}");
    }

    /// The shortest `w` with `2 w₁ ≥ 1` and `w₁ + 4 w₂ ≥ 1` is (1/2, 1/8), and neither pair needs all of its cost.
    #[test]
    fn separable_pairs_get_the_widest_margin() {
        let training = [example("a", &[[2.0, 0.0], [0.0, 0.0]], 0), example("a", &[[0.0, 0.0], [1.0, 4.0]], 1)];
        assert_weights(&training, [0.5, 0.125]);
    }

    /// `w² / 2 + 2 max(0, 1 − w / 2) + max(0, 1 + w / 2)` is least at 1/2.
    #[test]
    fn a_contradiction_costs_no_more_than_its_case() {
        let rows = [[0.5, 0.0], [0.0, 0.0]];
        assert_weights(&[example("a", &rows, 0), example("a", &rows, 0), example("a", &rows, 1)], [0.5, 0.0]);
    }

    #[test]
    fn it_learns_which_feature_tells_on_long_lists() {
        let case = |fault_idx: u32| {
            let row = |idx: u32| [(idx * 37 % 100) as f32 / 100.0, if idx == fault_idx { 1.0 } else { 0.3 }];
            example("a", &(0..900).map(row).collect::<Vec<_>>(), fault_idx)
        };
        let model = RankSvm.fit(&[&case(5), &case(50), &case(500), &example("a", &[[1.0, 1.0]], 7)]);
        assert_eq!(case(300).judge(&model)[0].position(), Some(1));
    }
}
