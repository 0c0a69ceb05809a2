//! Kendall's tau for top-k lists (Fagin, Kumar and Sivakumar), without visiting the pairs.
//!
//! A pair costs 1 if the list and the ranking order it oppositely, an absent item being behind every present one.
//! It costs the penalty `p` if one holds both items and the other neither. Score weighting multiplies either by the
//! difference of the pair's scores in the list.

use crate::profile::{List, Profile};

/// The distance from a list to the ranking that puts each item at `positions[item]`, which is `k` if it is absent.
#[inline(always)]
pub(super) fn distance(profile: &Profile, list: &List, positions: &[u32]) -> f64 {
    let k = profile.k as u32;
    let discord = if profile.settings.score_weighted {
        weighted_discord(list, positions, k)
    } else if k < u128::BITS {
        discord(list, positions, 0u128)
    } else {
        discord(list, positions, Fenwick(vec![0; profile.k + 1]))
    };
    let penalty = profile.settings.kendall_penalty;
    if penalty == 0.0 { discord } else { discord + penalty * unordered(profile, list, positions) }
}

/// An entry disagrees with every item ahead of it in the ranking, except those that the list puts no lower.
#[inline(always)]
fn discord(list: &List, positions: &[u32], mut passed: impl PositionSet) -> f64 {
    let mut count = 0;
    if list.has_ties {
        for tie in list.entries.chunk_by(|a, b| a.rank == b.rank) {
            let tied = tie.iter().map(|entry| positions[entry.item as usize]);
            tied.clone().for_each(|position| passed.insert(position));
            count += tied.map(|position| u64::from(position - passed.count_below(position))).sum::<u64>();
        }
    } else {
        for entry in &list.entries {
            let position = positions[entry.item as usize];
            count += u64::from(position - passed.count_below(position));
            passed.insert(position);
        }
    }
    count as f64
}

/// Each opposite pair adds its better score and subtracts its worse one. So an entry's score counts once for each
/// place that it has fallen, and against once for each that it has risen. Absent entries follow the ranking in the
/// list's own order, where they disagree with no other absent one.
#[inline(always)]
fn weighted_discord(list: &List, positions: &[u32], k: u32) -> f64 {
    let (mut sum, mut n_absent) = (0.0, 0);
    for (entry, listed_at) in list.entries.iter().zip(0..) {
        let position = positions[entry.item as usize];
        let is_absent = u32::from(position == k);
        sum += entry.score * f64::from((position + is_absent * n_absent) as i32 - listed_at);
        n_absent += is_absent;
    }
    sum
}

/// The weight of the pairs that one side holds and the other leaves out altogether.
fn unordered(profile: &Profile, list: &List, positions: &[u32]) -> f64 {
    let absent = list.entries.iter().filter(|entry| positions[entry.item as usize] as usize == profile.k);
    if profile.settings.score_weighted {
        // Two unlisted items both score 0, so only the list's own pairs have weight.
        let (mut sum, mut better_scores) = (0.0, 0.0);
        for (entry, n_better) in absent.zip(0..) {
            sum += better_scores - f64::from(n_better) * entry.score;
            better_scores += entry.score;
        }
        sum
    } else {
        let n_absent = absent.count();
        let n_unlisted = profile.k - (list.entries.len() - n_absent);
        let n_pairs = |n: usize| n as f64 * (n as f64 - 1.0) / 2.0;
        n_pairs(n_absent) + n_pairs(n_unlisted)
    }
}

/// A set of positions from 0 to `k`. Position `k` may be inserted many times, and is below no other.
trait PositionSet {
    fn insert(&mut self, position: u32);
    fn count_below(&self, position: u32) -> u32;
}

/// The paper's `k` fits one word.
impl PositionSet for u128 {
    #[inline(always)]
    fn insert(&mut self, position: u32) {
        *self |= BIT_AND_BELOW[position as usize % 128].0;
    }

    #[inline(always)]
    fn count_below(&self, position: u32) -> u32 {
        (self & BIT_AND_BELOW[position as usize % 128].1).count_ones()
    }
}

/// Each bit, and the bits below it. Shifting 128 bits is a function call in wasm.
static BIT_AND_BELOW: [(u128, u128); 128] = {
    let mut masks = [(0, 0); 128];
    let mut bit = 0;
    while bit < 128 {
        masks[bit] = (1 << bit, (1 << bit) - 1);
        bit += 1;
    }
    masks
};

/// A binary indexed tree.
struct Fenwick(Vec<u32>);

impl PositionSet for Fenwick {
    fn insert(&mut self, position: u32) {
        let mut node = position as usize + 1;
        while let Some(count) = self.0.get_mut(node) {
            *count += 1;
            node += 1 << node.trailing_zeros();
        }
    }

    fn count_below(&self, position: u32) -> u32 {
        let (mut node, mut count) = (position as usize, 0);
        while node > 0 {
            count += self.0[node];
            node &= node - 1;
        }
        count
    }
}
