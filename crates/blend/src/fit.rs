//! Finds the weights. The model is a softmax over each case's candidates, and the loss is minus the logarithm of the
//! share that the faulty ones get together, plus a ridge. It is minimised by Newton's method.

use crate::score::weighted_sum;
use crate::{Signal, Weights};

const N: usize = Signal::ALL.len();
const RIDGE: f64 = 1.0;
/// The search ends when a step gains less than this, summed over all cases.
const TOLERANCE: f64 = 1e-3;
/// The curvature is summed over pools of at least this share, so a case costs a hundred rows and not thousands.
const LEAST_SHARE: f64 = 0.01;

/// A case to learn from.
pub struct Lesson<'a> {
    /// Its candidates, as [`crate::Blend::rows`] has them.
    pub rows: Vec<&'a [f32]>,
    /// Which of them are at fault. A case with none teaches nothing.
    pub is_faulty: &'a [bool],
}

struct Landscape {
    loss: f64,
    slope: Weights,
    /// The covariance of the signals under the model, which bounds the loss's curvature from above.
    curvature: [Weights; N],
}

/// The best weights for the signals that are used. The others get zero.
pub fn fit(lessons: &[Lesson<'_>], is_used: impl Fn(Signal) -> bool) -> Weights {
    let is_used = Signal::ALL.map(is_used);
    let mut weights = [0.0; N];
    let mut here = survey(lessons, &weights);
    loop {
        let step = solve(here.curvature, here.slope, &is_used);
        let tries = (0..10).map(|n_halvings| {
            let next: Weights = std::array::from_fn(|idx| weights[idx] - step[idx] / f64::from(1 << n_halvings));
            (next, survey(lessons, &next))
        });
        let Some((next, there)) = { tries }.find(|it| it.1.loss < here.loss) else { return weights };
        if here.loss - there.loss < TOLERANCE {
            return next;
        }
        (weights, here) = (next, there);
    }
}

fn survey(lessons: &[Lesson<'_>], weights: &Weights) -> Landscape {
    let mut all = Landscape {
        loss: RIDGE / 2.0 * weights.iter().map(|it| it * it).sum::<f64>(),
        slope: weights.map(|it| RIDGE * it),
        curvature: std::array::from_fn(|row| std::array::from_fn(|column| RIDGE * f64::from(row == column))),
    };
    for Lesson { rows, is_faulty } in lessons.iter().filter(|lesson| lesson.is_faulty.contains(&true)) {
        let points: Vec<_> = rows.iter().map(|row| weighted_sum(row, weights)).collect();
        let top = points.iter().copied().fold(f64::MIN, f64::max);
        let odds: Vec<_> = points.iter().map(|it| libm::exp(it - top)).collect();
        let total: f64 = odds.iter().sum();
        let faulty: f64 = odds.iter().zip(*is_faulty).filter(|it| *it.1).map(|it| it.0).sum();
        all.loss += libm::log(total / faulty);

        let mut mean = [0.0; N];
        for ((row, odds), &is_faulty) in rows.iter().zip(&odds).zip(*is_faulty) {
            add(&mut mean, odds / total, row);
            if is_faulty {
                add(&mut all.slope, -odds / faulty, row);
            }
        }
        add(&mut all.slope, 1.0, &mean);
        // Each pool is put on the candidate that fills it.
        let mut share = 0.0;
        for (row, odds) in rows.iter().zip(&odds) {
            share += odds / total;
            if share >= LEAST_SHARE {
                let offset: Weights = std::array::from_fn(|idx| f64::from(row[idx]) - mean[idx]);
                all.curvature.iter_mut().zip(offset).for_each(|(sums, factor)| add(sums, share * factor, &offset));
                share = 0.0;
            }
        }
    }
    all
}

fn add<T: Copy + Into<f64>>(sums: &mut Weights, factor: f64, values: &[T]) {
    sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += factor * value.into());
}

/// Gauss-Jordan elimination over the used signals. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [Weights; N], mut values: Weights, is_used: &[bool; N]) -> Weights {
    for pivot in (0..N).filter(|&idx| is_used[idx]) {
        let (row, value) = (matrix[pivot], values[pivot]);
        for other in (0..N).filter(|&other| other != pivot) {
            let factor = matrix[other][pivot] / row[pivot];
            add(&mut matrix[other], -factor, &row);
            values[other] -= factor * value;
        }
    }
    std::array::from_fn(|idx| if is_used[idx] { values[idx] / matrix[idx][idx] } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::N_COLUMNS;

    /// Of two lines, the one with the signal is at fault in 30 cases of 40. The weight w then solves
    /// 40 / (1 + e^-w) - 30 + w = 0, which bisection puts at 0.9725.
    #[test]
    fn the_weight_is_the_ridge_estimate_of_the_log_odds() {
        let mut rows = [[0.0; N_COLUMNS]; 2];
        (rows[0][Signal::Return as usize], rows[0][Signal::Size as usize]) = (1.0, 1.0);
        let lesson = |is_faulty| Lesson { rows: vec![&rows[0], &rows[1]], is_faulty };
        let faults: [&[bool]; 3] = [&[true, false], &[false, true], &[false, false]];
        let lessons: Vec<_> =
            (0..45).map(|idx| lesson(faults[usize::from(idx >= 30) + usize::from(idx >= 40)])).collect();
        let weights = fit(&lessons, |signal| signal != Signal::Size);
        assert!((weights[Signal::Return as usize] - 0.9725).abs() < 0.002, "{weights:?}");
        assert_eq!(weights.iter().filter(|&&weight| weight != 0.0).count(), 1);
    }
}
