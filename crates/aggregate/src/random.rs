//! Random streams that are the same on every platform.

use fearless_simd::{Simd, prelude::*, u32x8};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// How many generators run side by side. It is fixed, whatever the processor's vectors hold.
pub(crate) const LANES: usize = 8;

/// Eight xoshiro128++ generators (Blackman and Vigna) stepped together.
pub(crate) struct Stream<S: Simd> {
    state: [u32x8<S>; 4],
}

impl<S: Simd> Stream<S> {
    /// The stream of one block of one iteration.
    #[inline(always)]
    pub fn new(simd: S, seed: u64, iteration: u32, block: u32) -> Self {
        let [a, b, c, d] = initial_state(seed, iteration, block);
        Self { state: [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)] }
    }

    /// Fills at least the first `count` words.
    #[inline(always)]
    pub fn fill(&mut self, words: &mut [u32], count: usize) {
        let [mut a, mut b, mut c, mut d] = self.state;
        for chunk in words[..count.next_multiple_of(LANES)].chunks_exact_mut(LANES) {
            let sum = a + d;
            (((sum << 7) | (sum >> 25)) + a).store_slice(chunk);
            let shifted = b << 9;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = (d << 11) | (d >> 21);
        }
        self.state = [a, b, c, d];
    }
}

fn initial_state(seed: u64, iteration: u32, block: u32) -> [[u32; LANES]; 4] {
    // The seed is mixed first, or neighbouring seeds would share streams under other block numbers.
    let key = SplitMix64::seed_from_u64(seed).next_u64() ^ (u64::from(iteration) << 32 | u64::from(block));
    let mut mixer = SplitMix64::seed_from_u64(key);
    std::array::from_fn(|_| std::array::from_fn(|_| mixer.next_u32()))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand_xoshiro::Xoshiro128PlusPlus;

    use super::*;

    #[test]
    fn each_lane_is_the_published_generator() {
        let mut words = [0; 20 * LANES];
        dispatch!(Level::new(), simd => Stream::new(simd, 7, 3, 5).fill(&mut words, 20 * LANES));
        for lane in 0..LANES {
            let seed = initial_state(7, 3, 5).map(|word| word[lane].to_le_bytes());
            let mut reference = Xoshiro128PlusPlus::from_seed(seed.as_flattened().try_into().unwrap());
            assert!(words.iter().skip(lane).step_by(LANES).all(|&word| word == reference.next_u32()));
        }
    }
}
