//! The probability matrix in the two forms that the sampler reads.

use crate::random::LANES;

/// The least weight of an item in a scan. It keeps a draw possible when every likely item is taken, and keeps
/// subnormal numbers, which are slow, out of the sums.
const LEAST_WEIGHT: f32 = 1e-30;

/// The narrowest alias table. The paper's problems all fit it, and the sampler is specialised for it.
pub(super) const NARROW: usize = 256;

/// For each position, an alias table (Walker, Vose) for quick draws and plain weights for scans.
#[derive(Clone, Debug)]
pub(super) struct Tables {
    /// The number of buckets in one alias table: a power of two, so that random bits choose a bucket.
    pub width: usize,
    /// A bucket holds its alias in the bits below `width` and its threshold above. A random word picks the bucket
    /// with its low bits, and gives the bucket's own item if its high bits are below the threshold.
    pub buckets: Vec<u32>,
    /// Each position's weights, padded with zeros to whole vectors.
    pub weights: Vec<[f32; LANES]>,
    n_items: usize,
}

impl Tables {
    pub fn new(probabilities: &[f64], n_items: usize) -> Self {
        let k = probabilities.len() / n_items;
        let width = n_items.next_power_of_two().max(NARROW);
        let weights = vec![[0.0; LANES]; k * n_items.div_ceil(LANES)];
        let mut tables = Self { width, buckets: vec![0; k * width], weights, n_items };
        tables.rebuild(probabilities);
        tables
    }

    pub fn vectors_per_position(&self) -> usize {
        self.n_items.div_ceil(LANES)
    }

    pub fn rebuild(&mut self, probabilities: &[f64]) {
        let mut builder = AliasBuilder::new(self.width);
        let n_vectors = self.vectors_per_position();
        let forms = self.buckets.chunks_exact_mut(self.width).zip(self.weights.chunks_exact_mut(n_vectors));
        for (row, (buckets, weights)) in probabilities.chunks_exact(self.n_items).zip(forms) {
            builder.build(row, buckets);
            for (weight, &probability) in weights.as_flattened_mut().iter_mut().zip(row) {
                *weight = (probability as f32).max(LEAST_WEIGHT);
            }
        }
    }
}

/// Builds alias tables in whole units of 2^-32, so that no rounding can leave a bucket unfilled.
struct AliasBuilder {
    masses: Vec<i64>,
    light: Vec<u32>,
    heavy: Vec<u32>,
}

impl AliasBuilder {
    const TOTAL: i64 = 1 << 32;

    fn new(width: usize) -> Self {
        Self { masses: vec![0; width], light: vec![0; width], heavy: vec![0; width] }
    }

    fn build(&mut self, probabilities: &[f64], buckets: &mut [u32]) {
        let Self { masses, light, heavy } = self;
        let bits = buckets.len().trailing_zeros();
        let capacity = Self::TOTAL >> bits;

        // Rounding the running sum, not each term, makes the masses add up exactly.
        let (mut sum, mut given) = (0.0, 0);
        for (mass, probability) in masses.iter_mut().zip(probabilities) {
            sum += probability;
            let due = ((sum * Self::TOTAL as f64 + 0.5) as i64).min(Self::TOTAL);
            *mass = due - given;
            given = due;
        }
        masses[probabilities.len() - 1] += Self::TOTAL - given;
        masses[probabilities.len()..].fill(0);

        let (mut n_light, mut n_heavy) = (0, 0);
        for (&mass, item) in masses.iter().zip(0..) {
            (light[n_light], heavy[n_heavy]) = (item, item);
            n_light += usize::from(mass < capacity);
            n_heavy += usize::from(mass >= capacity);
        }

        let mut next = 0;
        for &donor in &heavy[..n_heavy] {
            let mut mass = masses[donor as usize];
            while mass >= capacity && next < n_light {
                let item = light[next] as usize;
                buckets[item] = (masses[item] as u32) << bits | donor;
                mass -= capacity - masses[item];
                next += 1;
            }
            // A donor that has given too much is topped up by a later one. Otherwise it fills its bucket alone.
            buckets[donor as usize] = donor;
            if mass < capacity {
                masses[donor as usize] = mass;
                light[n_light] = donor;
                n_light += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn an_alias_table_gives_each_item_its_probability(halvings in prop::collection::vec(0..50, 1..600)) {
            let total: f64 = halvings.iter().map(|&n| 0.5f64.powi(n)).sum();
            let probabilities: Vec<_> = halvings.iter().map(|&n| 0.5f64.powi(n) / total).collect();
            let tables = Tables::new(&probabilities, probabilities.len());

            let bits = tables.width.trailing_zeros();
            let mut n_words = vec![0u64; tables.width];
            for (item, &bucket) in tables.buckets.iter().enumerate() {
                n_words[item] += u64::from(bucket >> bits);
                n_words[bucket as usize % tables.width] += (1 << (32 - bits)) - u64::from(bucket >> bits);
            }
            for (&n_words, probability) in n_words.iter().zip(&probabilities) {
                prop_assert!((n_words as f64 - probability * 2f64.powi(32)).abs() <= 1.01);
            }
            prop_assert!(n_words[probabilities.len()..].iter().all(|&n_words| n_words == 0));
        }
    }
}
