//! An ordered list of suspects, with its ties.

use std::cmp::Ordering;
use std::fmt;
use std::sync::OnceLock;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::Location;

/// Scores this close, relatively, differ only by rounding: other tools print 1/√3 and 3/√27 a last digit apart.
const ROUNDING: f64 = 1e-14;

fn are_tied(better: &f64, worse: &f64) -> bool {
    better - worse <= ROUNDING * better.abs()
}

/// Adding zero turns -0 into 0, which `total_cmp` would otherwise tell apart.
fn best_first(a: f64, b: f64) -> Ordering {
    (b + 0.0).total_cmp(&(a + 0.0))
}

/// The lines that have one score.
struct Bucket {
    score: f64,
    size: usize,
    /// Where its next line goes.
    next: usize,
    rank: Rank,
}

/// The places that a group of tied entries takes up, counted from 1. An entry with no tie has `first == last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rank {
    /// The best place of the group.
    pub first: u32,
    /// The worst place of the group.
    pub last: u32,
}

impl Rank {
    /// The rank of `n_tied` entries that have `n_better` above them.
    pub fn after(n_better: usize, n_tied: usize) -> Self {
        Self { first: n_better as u32 + 1, last: (n_better + n_tied) as u32 }
    }

    /// How many entries share the rank.
    pub fn n_tied(self) -> u32 {
        self.last - self.first + 1
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { write!(f, "{}", self.first) } else { write!(f, "{}–{}", self.first, self.last) }
    }
}

/// One row of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The suspect.
    pub location: Location,
    /// Higher is more suspicious. It is no probability.
    pub score: f64,
    /// Its place, shared with the entries it is tied with.
    pub rank: Rank,
}

/// Distinct locations, best first. Within a tie they stand in *list order*: the order in which they were given.
#[derive(Debug, Default)]
pub struct Ranking {
    entries: Vec<Entry>,
    /// Indices into `entries`, sorted by location. Built on the first look-up.
    by_location: OnceLock<Vec<u32>>,
    /// Whether zero is a score like any other, and does not mark a line as cleared.
    is_signed: bool,
}

impl Ranking {
    /// Ranks by score. Equal scores tie, and a location given twice keeps its best.
    ///
    /// # Panics
    /// On a score that is not finite. Readers refuse those, and no formula makes one.
    pub fn from_scores(scores: impl IntoIterator<Item = (Location, f64)>) -> Self {
        let mut scores: Vec<_> = scores.into_iter().collect();
        scores.sort_by(|a, b| best_first(a.1, b.1));
        assert!(scores.iter().all(|(_, score)| score.is_finite()), "scores are finite");
        Self::from_sorted(scores.into_iter().map(|(location, score)| (location, score, score)), are_tied)
    }

    /// The same for another tool's scores. If any is negative, as logarithms are, then every row is a suspect.
    pub fn imported(scores: impl IntoIterator<Item = (Location, f64)>) -> Self {
        let ranking = Self::from_scores(scores);
        Self { is_signed: ranking.entries.last().is_some_and(|worst| worst.score < 0.0), ..ranking }
    }

    /// The same as [`Self::from_scores`], without a sort of the lines. It takes distinct locations in ascending order,
    /// each with the index of its score among a few.
    pub fn from_classes(lines: &[(Location, u32)], scores: &[f64]) -> Self {
        let mut order: Vec<usize> = (0..scores.len()).collect();
        order.sort_unstable_by(|&a, &b| best_first(scores[a], scores[b]));
        // Classes with one score share a bucket, so that their lines stay in order.
        let (mut bucket_of, mut buckets) = (vec![0; scores.len()], Vec::new());
        for classes in order.chunk_by(|&a, &b| scores[a] == scores[b]) {
            classes.iter().for_each(|&class| bucket_of[class] = buckets.len());
            buckets.push(Bucket { score: scores[classes[0]], size: 0, next: 0, rank: Rank::after(0, 0) });
        }
        lines.iter().for_each(|line| buckets[bucket_of[line.1 as usize]].size += 1);
        let mut n_placed = 0;
        for tie in buckets.chunk_by_mut(|a, b| are_tied(&a.score, &b.score)) {
            let rank = Rank::after(n_placed, tie.iter().map(|bucket| bucket.size).sum());
            for bucket in tie {
                (bucket.rank, bucket.next) = (rank, n_placed);
                n_placed += bucket.size;
            }
        }
        let blank = lines.first().map(|line| Entry { location: line.0, score: 0.0, rank: Rank::after(0, 0) });
        let mut entries = blank.map(|blank| vec![blank; lines.len()]).unwrap_or_default();
        let place = |&(location, class): &(Location, u32)| {
            let bucket = &mut buckets[bucket_of[class as usize]];
            entries[bucket.next] = Entry { location, score: bucket.score, rank: bucket.rank };
            bucket.next += 1;
            bucket.next as u32 - 1
        };
        let by_location: Vec<u32> = lines.iter().map(place).collect();
        Self { entries, by_location: by_location.into(), is_signed: false }
    }

    /// Takes rows of location, score and tie key, best first. Neighbours tie where `are_tied` says so of their keys.
    pub fn from_sorted<K>(
        rows: impl IntoIterator<Item = (Location, f64, K)>,
        are_tied: impl Fn(&K, &K) -> bool,
    ) -> Self {
        let mut seen = HashSet::default();
        let rows: Vec<_> = rows.into_iter().filter(|row| seen.insert(row.0)).collect();
        let mut entries = Vec::with_capacity(rows.len());
        for tie in rows.chunk_by(|a, b| are_tied(&a.2, &b.2)) {
            let rank = Rank::after(entries.len(), tie.len());
            entries.extend(tie.iter().map(|&(location, score, _)| Entry { location, score, rank }));
        }
        Self { entries, by_location: OnceLock::new(), is_signed: false }
    }

    /// Takes rows that are already in order and have no ties.
    pub fn from_order(rows: impl IntoIterator<Item = (Location, f64)>) -> Self {
        Self::from_sorted(rows.into_iter().map(|(location, score)| (location, score, ())), |_, _| false)
    }

    /// Ranks larger units, such as methods: each stands where its best line does.
    pub fn coarsen(&self, unit_of: impl Fn(Location) -> Location) -> Self {
        let rows = self.entries.iter().map(|entry| (unit_of(entry.location), entry.score, entry.rank));
        Self { is_signed: self.is_signed, ..Self::from_sorted(rows, Rank::eq) }
    }

    /// Every row.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The rows that score above zero. As in the SBIR paper, only these count as found, and only these are fused.
    /// Where every score is negative, as with logarithms, zero marks nothing and all rows count. See also
    /// [`Self::imported`].
    pub fn suspects(&self) -> &[Entry] {
        let is_negative = self.is_signed || self.entries.first().is_some_and(|best| best.score < 0.0);
        &self.entries[..self.entries.partition_point(|entry| is_negative || entry.score > 0.0)]
    }

    /// A location's index in [`Self::entries`].
    pub fn position(&self, location: Location) -> Option<usize> {
        let location_at = |idx: &u32| self.entries[*idx as usize].location;
        let by_location = self.by_location.get_or_init(|| {
            let mut indices: Vec<u32> = (0..self.entries.len() as u32).collect();
            indices.sort_unstable_by_key(location_at);
            indices
        });
        by_location.binary_search_by_key(&location, location_at).ok().map(|at| by_location[at] as usize)
    }

    /// A location's row.
    pub fn get(&self, location: Location) -> Option<&Entry> {
        self.position(location).map(|idx| &self.entries[idx])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::FileId;

    fn line(line: u32) -> Location {
        Location { file: FileId(0), line }
    }

    fn rows(ranking: &Ranking) -> Vec<String> {
        ranking.entries().iter().map(|entry| format!("{}:{}", entry.rank, entry.location.line)).collect()
    }

    #[test]
    fn ties_share_a_range_and_keep_list_order() {
        let ranking =
            Ranking::from_scores([(line(9), 0.5), (line(2), 0.5), (line(4), 1.0), (line(9), 0.1), (line(1), 0.0)]);
        assert_eq!(rows(&ranking), ["1:4", "2–3:9", "2–3:2", "4:1"]);
        assert_eq!(ranking.suspects().len(), 3);
        assert_eq!(Ranking::from_scores([(line(1), -2.0), (line(2), -1.0)]).suspects().len(), 2);
        let mixed = [(line(1), 0.0), (line(2), -3.5)];
        assert_eq!(Ranking::imported(mixed).coarsen(|line| line).suspects().len(), 2);
        assert_eq!(Ranking::imported([(line(1), 1.0), (line(2), 0.0)]).suspects().len(), 1);
    }

    #[test]
    fn rounding_does_not_break_a_tie() {
        let ranking = Ranking::from_scores([(line(1), 0.5773502691896258), (line(2), 0.5773502691896257)]);
        assert_eq!(rows(&ranking), ["1–2:1", "1–2:2"]);
    }

    #[test]
    fn a_unit_stands_where_its_best_line_does() {
        let ranking = Ranking::from_scores([(line(11), 3.0), (line(12), 2.0), (line(21), 2.0), (line(31), 2.0)]);
        assert_eq!(rows(&ranking.coarsen(|at| line(at.line / 10))), ["1:1", "2–3:2", "2–3:3"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn classes_rank_as_their_scores_do(scores in prop::collection::vec(-3i8..4, 9), classes in prop::collection::vec(0u32..9, 0..40)) {
            let scores: Vec<_> = scores.into_iter().map(f64::from).collect();
            let lines: Vec<_> = (1..).map(line).zip(classes).collect();
            let ranking = Ranking::from_classes(&lines, &scores);
            let expected = Ranking::from_scores(lines.iter().map(|&(line, class)| (line, scores[class as usize])));
            prop_assert_eq!(ranking.entries(), expected.entries());
            prop_assert!(lines.iter().all(|it| ranking.position(it.0) == expected.position(it.0)));
        }

        #[test]
        fn a_rank_counts_the_better_and_the_equal(scores in prop::collection::vec(-3i8..4, 0..40)) {
            let ranking = Ranking::from_scores((1..).map(line).zip(scores.iter().map(|&score| f64::from(score))));
            for (at, score) in (1..).zip(&scores) {
                let rank = ranking.get(line(at)).unwrap().rank;
                prop_assert_eq!(rank.first as usize, 1 + scores.iter().filter(|other| *other > score).count());
                prop_assert_eq!(rank.last as usize, scores.iter().filter(|other| *other >= score).count());
            }
        }
    }
}
