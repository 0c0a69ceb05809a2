//! Spearman's footrule: the sum of the items' moves. An absent item has the rank `k + 1` and the score 0.

use super::{BLOCK, Block};
use crate::Error;
use crate::profile::{List, Profile};

/// A rank from 1, and a list's score there.
#[derive(Clone, Copy)]
struct Place {
    rank: f64,
    score: f64,
}

impl Place {
    /// The place of a position from 0. Position `k` is that of every absent item.
    fn at(list: &List, position: usize) -> Self {
        Self { rank: position as f64 + 1.0, score: list.entries.get(position).map_or(0.0, |entry| entry.score) }
    }
}

/// What a move costs.
#[derive(Clone, Copy)]
enum Toll {
    Length,
    LengthTimesScore,
    SquaredLength,
}

impl Toll {
    fn of(profile: &Profile) -> Self {
        if profile.settings.score_weighted { Self::LengthTimesScore } else { Self::Length }
    }

    fn between(self, from: Place, to: Place) -> f64 {
        let length = (from.rank - to.rank).abs();
        match self {
            Self::Length => length,
            Self::LengthTimesScore => length * (from.score - to.score).abs(),
            Self::SquaredLength => length * length,
        }
    }
}

/// The distance from a list to the ranking that puts each item at `positions[item]`.
pub(super) fn distance(profile: &Profile, list: &List, positions: &[u32]) -> f64 {
    let (toll, absent) = (Toll::of(profile), Place::at(list, profile.k));
    let mut is_listed = vec![false; profile.k + 1];
    let mut sum = 0.0;
    for entry in &list.entries {
        let position = positions[entry.item as usize] as usize;
        is_listed[position] = true;
        sum += toll.between(Place { rank: entry.rank, score: entry.score }, Place::at(list, position));
    }
    let unlisted = (0..profile.k).filter(|&position| !is_listed[position]);
    unlisted.fold(sum, |sum, position| sum + toll.between(absent, Place::at(list, position)))
}

/// The footrule to all the lists, as a constant and a cost for each item at each position.
#[derive(Clone, Debug)]
pub(crate) struct FootruleTable {
    /// The sum if every item were left out.
    pub base: f64,
    /// A row for each position: what putting each item there adds to `base`.
    pub cells: Vec<f64>,
    pub n_items: usize,
}

impl FootruleTable {
    /// Refuses a problem whose item-by-position tables would not fit a browser tab.
    pub fn check_size(profile: &Profile) -> Result<(), Error> {
        let size = profile.n_items as f64 * profile.k as f64;
        Error::limit("items times positions", size, 1 << 24, "lower k or use a positional method")
    }

    pub fn new(profile: &Profile) -> Result<Self, Error> {
        Self::check_size(profile)?;
        Ok(Self::with_toll(profile, Toll::of(profile)))
    }

    /// The exact method's second criterion. Scores play no part: it must also settle moves between equal scores.
    pub fn squared(profile: &Profile) -> Self {
        Self::with_toll(profile, Toll::SquaredLength)
    }

    /// Each row starts as if no list held any item, and each entry then corrects its own cell. That takes time in
    /// proportion to the entries, not to lists times items.
    fn with_toll(profile: &Profile, toll: Toll) -> Self {
        let mut base = 0.0;
        let mut left_out = vec![0.0; profile.n_items];
        for list in profile.voters() {
            for entry in &list.entries {
                let listed = Place { rank: entry.rank, score: entry.score };
                let cost = list.importance * toll.between(listed, Place::at(list, profile.k));
                left_out[entry.item as usize] += cost;
                base += cost;
            }
        }

        let mut cells = Vec::with_capacity(profile.k * profile.n_items);
        for position in 0..profile.k {
            let unlisted = |list| toll.between(Place::at(list, profile.k), Place::at(list, position));
            let never_listed: f64 = profile.voters().map(|list| list.importance * unlisted(list)).sum();
            cells.extend(left_out.iter().map(|saved| never_listed - saved));
            let row = &mut cells[position * profile.n_items..];
            for list in profile.voters() {
                let (here, unlisted) = (Place::at(list, position), unlisted(list));
                for entry in &list.entries {
                    let listed = Place { rank: entry.rank, score: entry.score };
                    row[entry.item as usize] += list.importance * (toll.between(listed, here) - unlisted);
                }
            }
        }
        Self { base, cells, n_items: profile.n_items }
    }

    pub fn sum(&self, order: &[u32]) -> f64 {
        self.cells.chunks_exact(self.n_items).zip(order).fold(self.base, |sum, (row, &item)| sum + row[item as usize])
    }

    /// [`sum`](Self::sum) for the first `sums.len()` rankings of a block, added in the same order.
    pub fn block_sums(&self, block: &Block, sums: &mut [f64]) {
        // Eight running sums fit in registers, and no addition waits for another.
        for (sums, first) in sums.chunks_mut(8).zip((0..BLOCK).step_by(8)) {
            let mut running = [self.base; 8];
            for (row, items) in self.cells.chunks_exact(self.n_items).zip(block) {
                for (sum, &item) in running.iter_mut().zip(&items[first..first + 8]) {
                    *sum += row[usize::from(item)];
                }
            }
            sums.copy_from_slice(&running[..sums.len()]);
        }
    }
}
