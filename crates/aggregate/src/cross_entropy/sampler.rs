//! Restricted multinomial sampling: each position in turn draws among the items that the sample has not yet taken.
//!
//! A whole block of samples advances one position at a time, so one small table stays in the cache and no draw
//! waits for another:
//!
//! 1. Every sample draws from the position's unrestricted distribution.
//! 2. Those that drew a taken item draw again. Rejection gives exactly the restricted distribution.
//! 3. When a round places too few, the rest scan their free items' weights, which gives that distribution too.
//!
//! Whether a draw is accepted cannot be predicted, so no loop branches on it.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch, f32x8, i32x8, prelude::*};

use super::tables::{NARROW, Tables};
use crate::objective::BLOCK;
use crate::random::{LANES, Stream};

/// The items that a sample has taken, out of [`NARROW`]. Item `i` is bit `i / LANES` of word `i % LANES`, so that the
/// words' lowest bits mask the first vector of weights, their next bits the second, and so on.
type Taken = [i32; LANES];

/// About how many draws one scan of [`NARROW`] items costs.
const DRAWS_PER_SCAN: usize = 8;

/// Working memory for drawing blocks.
pub(super) struct Sampler {
    /// The last block drawn: for each position, every sample's item.
    pub block: Vec<[u16; BLOCK]>,
    taken: Vec<Taken>,
    running_sums: Vec<[f32; LANES]>,
}

impl Sampler {
    pub fn new(tables: &Tables) -> Self {
        Self {
            block: vec![[0; BLOCK]; tables.buckets.len() / tables.width],
            taken: vec![[0; LANES]; BLOCK * tables.width / NARROW],
            running_sums: vec![[0.0; LANES]; tables.vectors_per_position()],
        }
    }

    /// Draws the first `n_samples` samples of a block.
    pub fn draw(&mut self, tables: &Tables, seed: u64, iteration: u32, block: u32, n_samples: usize) {
        dispatch!(Level::new(), simd => {
            let stream = Stream::new(simd, seed, iteration, block);
            // With the width a constant, the compiler proves every index in range.
            if tables.width == NARROW {
                self.draw_with(simd, stream, tables, NARROW, n_samples);
            } else {
                self.draw_with(simd, stream, tables, tables.width, n_samples);
            }
        });
    }

    #[inline(always)]
    fn draw_with<S: Simd>(&mut self, simd: S, mut stream: Stream<S>, tables: &Tables, width: usize, n_samples: usize) {
        let sets_per_sample = width / NARROW;
        let taken = &mut self.taken[..BLOCK * sets_per_sample];
        taken.fill([0; LANES]);
        let (mut words, mut chosen, mut waiting) = ([0; BLOCK], [0; BLOCK], [0; BLOCK]);

        let rows = tables.buckets.chunks_exact(width).zip(tables.weights.chunks_exact(tables.vectors_per_position()));
        for ((buckets, weights), items) in rows.zip(&mut self.block) {
            // The look-ups have a pass of their own, so that the comparisons vectorise.
            stream.fill(&mut words, n_samples);
            chosen.iter_mut().zip(&words).for_each(|(bucket, &word)| *bucket = buckets[word as usize & (width - 1)]);
            for ((item, &word), &bucket) in items.iter_mut().zip(&words).zip(&chosen) {
                *item = alias_draw(word, bucket, width) as u16;
            }
            let mut n_waiting = take_all(taken, items, n_samples, width, &mut waiting);

            let mut n_tried = n_samples;
            while is_worth_redrawing(n_tried, n_waiting, sets_per_sample) {
                n_tried = std::mem::take(&mut n_waiting).min(BLOCK);
                stream.fill(&mut words, n_tried);
                for index in 0..n_tried {
                    let (sample, word) = (usize::from(waiting[index]), words[index]);
                    let item = alias_draw(word, buckets[word as usize & (width - 1)], width);
                    items[sample] = item as u16;
                    let was_taken = take(taken, sample * sets_per_sample, item);
                    waiting[n_waiting % BLOCK] = sample as u8;
                    n_waiting += was_taken as usize;
                }
            }

            stream.fill(&mut words, n_waiting);
            for (&sample, &word) in waiting[..n_waiting].iter().zip(&words) {
                let first_set = usize::from(sample) * sets_per_sample;
                let item = scan(simd, weights, &taken[first_set..][..sets_per_sample], &mut self.running_sums, word);
                items[usize::from(sample)] = item as u16;
                take(taken, first_set, item);
            }
        }
    }
}

/// Whether the last round placed enough of the samples that it tried for another to be cheaper than scanning.
#[inline(always)]
fn is_worth_redrawing(n_tried: usize, n_waiting: usize, sets_per_sample: usize) -> bool {
    let n_placed = n_tried - n_waiting;
    n_waiting > 0 && n_placed > 0 && (n_placed + 1) * DRAWS_PER_SCAN * sets_per_sample > n_tried
}

/// The item that a random word gives, from the bucket that its low bits chose.
#[inline(always)]
fn alias_draw(word: u32, bucket: u32, width: usize) -> usize {
    let mask = width as u32 - 1;
    // The low bits must not decide, or a bucket with the threshold 0 could give an item that does not exist.
    (select_unpredictable(word | mask < bucket, word, bucket) & mask) as usize
}

/// Takes each sample's item, lists in `waiting` the samples that had it already, and returns how many they are.
#[inline(always)]
fn take_all(
    taken: &mut [Taken],
    items: &[u16; BLOCK],
    n_samples: usize,
    width: usize,
    waiting: &mut [u8; BLOCK],
) -> usize {
    let mut n_waiting = 0;
    for first in (0..BLOCK).step_by(64).take(n_samples.div_ceil(64)) {
        // Few draws are rejected. Gathering them as bits keeps the list's length out of the busiest loop.
        let mut rejected = 0;
        for eight in (first..first + 64).step_by(8).rev() {
            let items: [u16; 8] = std::array::from_fn(|offset| items[eight + offset]);
            for offset in (0..8).rev() {
                rejected = 2 * rejected
                    + take(taken, (eight + offset) * (width / NARROW), usize::from(items[offset]) & (width - 1));
            }
        }
        rejected &= u64::MAX >> (first + 64).saturating_sub(n_samples);
        while rejected != 0 {
            waiting[n_waiting % BLOCK] = first as u8 + rejected.trailing_zeros() as u8;
            n_waiting += 1;
            rejected &= rejected - 1;
        }
    }
    n_waiting
}

/// Marks an item as taken, and returns 1 if it already was.
#[inline(always)]
fn take(taken: &mut [Taken], first_set: usize, item: usize) -> u64 {
    let word = &mut taken[first_set + item / NARROW][item % LANES];
    let bit = item % NARROW / LANES;
    let was_taken = (*word >> bit) & 1;
    *word |= 1 << bit;
    was_taken as u64
}

/// Draws among the free items by inverting their cumulative weights: first a lane, then a vector.
#[inline(always)]
fn scan<S: Simd>(simd: S, weights: &[[f32; LANES]], taken: &[Taken], sums: &mut [[f32; LANES]], word: u32) -> usize {
    let mut sum = f32x8::splat(simd, 0.0);
    for ((weights, sums), &taken) in weights.chunks(NARROW / LANES).zip(sums.chunks_mut(NARROW / LANES)).zip(taken) {
        let mut bits = i32x8::simd_from(simd, taken);
        for (&weights, sums) in weights.iter().zip(sums) {
            let is_free = (bits & 1) - 1;
            sum += (f32x8::simd_from(simd, weights).bitcast::<i32x8<S>>() & is_free).bitcast::<f32x8<S>>();
            *sums = sum.into();
            bits >>= 1;
        }
    }

    let totals: [f32; LANES] = sum.into();
    let mut starts = [0.0; LANES + 1];
    for lane in 0..LANES {
        starts[lane + 1] = starts[lane] + totals[lane];
    }
    // Each target is held below its total, so rounding cannot land on a weight of 0: a taken item, or padding.
    let below = |total: f32| f32::from_bits(total.to_bits().wrapping_sub(1));
    let least = |a: f32, b: f32| if a < b { a } else { b };
    let target = least((word >> 8) as f32 / (1 << 24) as f32 * starts[LANES], below(starts[LANES]));
    let lane = starts[1..LANES].iter().filter(|&&start| start <= target).count();
    let target = f32x8::splat(simd, least(target - starts[lane], below(totals[lane])));

    let mut n_passed = i32x8::splat(simd, 0);
    for &sums in sums.iter() {
        // Weights are not negative, so their bits compare as they do.
        n_passed -= (f32x8::simd_from(simd, sums).bitcast::<i32x8<S>>() - target.bitcast::<i32x8<S>>() - 1) >> 31;
    }
    n_passed[lane] as usize * LANES + lane
}
