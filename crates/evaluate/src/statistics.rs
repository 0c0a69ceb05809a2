//! Spread over seeds, bootstrap intervals and the paired test. The random streams are fixed, so each figure is too.

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) const N_RESAMPLES: usize = 2000;
/// Up to this many differences, the paired test tries every choice of signs.
const N_ENUMERATED: usize = 16;
const N_SIGN_DRAWS: u32 = 9999;

pub(crate) fn stream() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, n) = values.into_iter().fold((0.0, 0), |(sum, n), value| (sum + value, n + 1));
    (n > 0).then(|| sum / f64::from(n))
}

/// One figure over several seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub(crate) mean: f64,
    /// The sample standard deviation, which takes two values.
    pub(crate) deviation: Option<f64>,
}

impl Spread {
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let mean = mean(values.iter().copied())?;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { mean, deviation: (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt()) })
    }

    /// The coefficient of variation.
    pub(crate) fn variation(self) -> Option<f64> {
        self.deviation.filter(|_| self.mean != 0.0).map(|deviation| deviation / self.mean)
    }
}

/// The 95% percentile intervals of several figures, all from the same resamples of the cases. A case has a sum and a
/// weight for each figure, which is its sums over its weights. One that no resample gives a weight has no interval.
pub(crate) fn bootstrap(cases: &[Vec<(f64, f64)>], n_figures: usize) -> Vec<Option<(f64, f64)>> {
    let mut stream = stream();
    let mut figures = vec![Vec::with_capacity(N_RESAMPLES); n_figures];
    for _ in 0..N_RESAMPLES {
        let mut totals = vec![(0.0, 0.0); n_figures];
        for _ in cases {
            let case = &cases[stream.random_range(0..cases.len() as u32) as usize];
            for (total, (sum, weight)) in totals.iter_mut().zip(case) {
                *total = (total.0 + sum, total.1 + weight);
            }
        }
        for (values, (sum, weight)) in figures.iter_mut().zip(totals) {
            values.extend((weight > 0.0).then(|| sum / weight));
        }
    }
    let interval = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        let n_cut = values.len() / 40;
        Some((*values.get(n_cut)?, values[values.len() - 1 - n_cut]))
    };
    figures.into_iter().map(interval).collect()
}

/// The two-sided paired randomization test: if the two methods were alike, each case's difference would as well have
/// had the other sign. How often would the sum then be this far from zero?
pub(crate) fn p_value(differences: &[f64]) -> f64 {
    let differences: Vec<f64> = differences.iter().copied().filter(|&it| it != 0.0).collect();
    let n = differences.len();
    if differences.iter().all(|it| it.abs() == differences[0].abs()) {
        let n_positive = differences.iter().filter(|&&it| it > 0.0).count();
        return sign_test(n, n_positive.min(n - n_positive));
    }
    // Equal sums can differ in their last bits.
    let observed = differences.iter().sum::<f64>().abs() - 1e-9;
    let flipped_sum = |chunk: &[f64], signs: u64| -> f64 {
        (0..).zip(chunk).map(|(idx, it)| f64::from_bits(it.to_bits() ^ (signs >> idx << 63))).sum()
    };
    if n <= N_ENUMERATED {
        let n_as_far = (0..1 << n).filter(|&signs| flipped_sum(&differences, signs).abs() >= observed).count();
        return n_as_far as f64 / f64::from(1 << n);
    }
    let mut stream = stream();
    let mut draw = || differences.chunks(64).map(|chunk| flipped_sum(chunk, stream.next_u64())).sum::<f64>();
    // The observed signs are one more draw, so the estimate is never 0.
    let n_as_far = 1 + (0..N_SIGN_DRAWS).filter(|_| draw().abs() >= observed).count();
    n_as_far as f64 / f64::from(N_SIGN_DRAWS + 1)
}

/// With differences of one size, as between hits and misses, the test is McNemar's exact one.
fn sign_test(n: usize, n_fewer: usize) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    let chance =
        |k| libm::exp(ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k) - n as f64 * std::f64::consts::LN_2);
    (2.0 * (0..=n_fewer).map(chance).sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spread_uses_the_sample_deviation() {
        let spread = Spread::of(&[2.0, 4.0, 6.0]).unwrap();
        assert_eq!((spread.mean, spread.deviation, spread.variation()), (4.0, Some(2.0), Some(0.5)));
        assert_eq!(Spread::of(&[3.0]), Some(Spread { mean: 3.0, deviation: None }));
        assert_eq!((Spread::of(&[]), Spread::of(&[0.0, 0.0]).unwrap().variation()), (None, None));
    }

    /// Resampling 30 hits in 100 is binomial, whose 2.5% and 97.5% points are 21 and 39.
    #[test]
    fn an_interval_follows_the_binomial() {
        let cases: Vec<_> = (0..100).map(|idx| vec![(f64::from(idx < 30), 1.0), (0.5, 1.0), (0.0, 0.0)]).collect();
        let intervals = bootstrap(&cases, 3);
        let (low, high) = intervals[0].unwrap();
        assert!((low - 0.21).abs() < 0.011 && (high - 0.39).abs() < 0.011, "{low} to {high}");
        assert_eq!(intervals[1..], [Some((0.5, 0.5)), None]);
    }

    #[test]
    fn hits_against_misses_are_mcnemars_test() {
        // 9 wins and 1 loss: twice (1 + 10) / 1024.
        let differences = [vec![1.0; 9], vec![-1.0], vec![0.0; 40]].concat();
        assert!((p_value(&differences) - 22.0 / 1024.0).abs() < 1e-12);
        assert_eq!([p_value(&[]), p_value(&[0.0]), p_value(&[1.0, -1.0])], [1.0; 3]);
    }

    /// Darwin's fifteen pairs of plants, on which Fisher counted 1,726 of the 32,768 choices of signs.
    #[test]
    fn few_differences_are_enumerated() {
        let differences = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48].map(f64::from);
        assert_eq!(p_value(&differences), 1726.0 / 32768.0);
    }

    #[test]
    fn drawn_signs_come_close_to_all_signs() {
        let mut differences = [vec![1.0; 58], vec![-1.0; 42]].concat();
        let exact = p_value(&differences);
        differences[0] += 1e-12;
        assert!((p_value(&differences) - exact).abs() < 0.01 && (exact - 0.1332).abs() < 1e-4, "{exact}");
    }
}
