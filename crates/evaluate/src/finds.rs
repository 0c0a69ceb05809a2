//! Where one ranking has a case's faults, and what that is worth under each tie rule.

use std::collections::BTreeSet;

use faultlens_core::{Entry, Location, Rank, Ranking};
use faultlens_protocol::Level;
use faultlens_protocol::evaluation::Ties;
use serde::{Deserialize, Serialize};

/// The order of a [`ByLevel`].
pub const LEVELS: ByLevel<Level> = [Level::Line, Level::Method, Level::File];

/// One value for lines, one for methods and one for files.
pub type ByLevel<T> = [T; 3];

/// A case's faulty lines, and the methods and files that hold them.
#[derive(Clone, Debug, Default)]
pub struct Faults(ByLevel<BTreeSet<Location>>);

impl Faults {
    /// `unit_of` names the method or file that a line is in.
    pub fn new(lines: &BTreeSet<Location>, unit_of: impl Fn(Location, Level) -> Location) -> Self {
        Self(LEVELS.map(|level| lines.iter().map(|&line| unit_of(line, level)).collect()))
    }

    /// How many there are.
    pub fn counts(&self) -> ByLevel<u32> {
        self.0.each_ref().map(|units| units.len() as u32)
    }

    pub(crate) fn has_line(&self, line: Location) -> bool {
        self.0[0].contains(&line)
    }

    /// Looks for them in a ranking of lines. A method or a file stands where its best line does. `rows_of` gives the
    /// rows that count: [`Ranking::suspects`] where a score of zero means "not listed", or else [`Ranking::entries`].
    pub fn find_in(
        &self,
        lines: &Ranking,
        rows_of: fn(&Ranking) -> &[Entry],
        unit_of: impl Fn(Location, Level) -> Location,
    ) -> ByLevel<Finds> {
        let methods = lines.coarsen(|line| unit_of(line, Level::Method));
        let files = methods.coarsen(|method| Location { line: 0, ..method });
        let rankings = [lines, &methods, &files];
        std::array::from_fn(|idx| Finds::new(rows_of(rankings[idx]), |unit| self.0[idx].contains(&unit)))
    }
}

/// One faulty row: its place in list order, and the places of the tie that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedHit", into = "SavedHit")]
struct Hit {
    position: u32,
    tie: Rank,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum SavedHit {
    Alone(u32),
    Tied(u32, u32, u32),
}

impl From<SavedHit> for Hit {
    fn from(saved: SavedHit) -> Self {
        match saved {
            SavedHit::Alone(position) => Self { position, tie: Rank { first: position, last: position } },
            SavedHit::Tied(position, first, last) => Self { position, tie: Rank { first, last } },
        }
    }
}

impl From<Hit> for SavedHit {
    fn from(Hit { position, tie }: Hit) -> Self {
        if tie.first == tie.last { Self::Alone(position) } else { Self::Tied(position, tie.first, tie.last) }
    }
}

/// The length of a list and its faulty rows, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finds(u32, Vec<Hit>);

impl Finds {
    /// Those of an empty list.
    pub(crate) const EMPTY: Self = Self(0, Vec::new());

    /// Looks through the rows of a ranking.
    pub fn new(rows: &[Entry], is_faulty: impl Fn(Location) -> bool) -> Self {
        Self::of_rows(rows.iter().map(|entry| (entry.rank, is_faulty(entry.location))))
    }

    /// Looks through any list. Each row is its tie, and whether it is faulty.
    pub fn of_rows(rows: impl Iterator<Item = (Rank, bool)>) -> Self {
        let mut finds = Self::EMPTY;
        for (tie, is_faulty) in rows {
            finds.0 += 1;
            finds.1.extend(is_faulty.then_some(Hit { position: finds.0, tie }));
        }
        finds
    }

    /// The length of the list.
    pub fn n_listed(&self) -> u32 {
        self.0
    }

    /// Whether some ranking of a case with `n_faults` could have given these, which a saved file need not keep to.
    pub(crate) fn is_possible(&self, n_faults: u32) -> bool {
        /// A program within the limits has fewer lines, and an expected figure takes a step for each row of a tie.
        const N_ROWS: u32 = 100_000_000;
        let is_inside = |&Hit { position, tie }: &Hit| {
            0 < tie.first && (tie.first..=tie.last).contains(&position) && tie.last <= self.0.min(N_ROWS)
        };
        let follows = |a: &Hit, b: &Hit| a.position < b.position && (a.tie == b.tie || a.tie.last < b.tie.first);
        self.1.len() <= n_faults as usize && self.1.iter().all(is_inside) && self.1.is_sorted_by(follows)
    }

    /// The faulty rows, tie by tie.
    fn ties(&self) -> impl Iterator<Item = &[Hit]> {
        self.1.chunk_by(|a, b| a.tie == b.tie)
    }

    /// The place of the first fault in list order, counted from 1.
    pub fn position(&self) -> Option<u32> {
        Some(self.1.first()?.position)
    }

    /// The best and worst place of the first fault, over all orders of its tie.
    pub fn range(&self) -> Option<Rank> {
        let hits = self.ties().next()?;
        Some(Rank { last: hits[0].tie.last + 1 - hits.len() as u32, ..hits[0].tie })
    }

    /// The rank of the first fault. The expected one is `E_inspect` (Zou and others): the faults of a tie cut its
    /// other rows into one stretch more than there are faults, and all stretches are equally long on average.
    pub fn rank(&self, ties: Ties) -> Option<f64> {
        let (hits, range) = (self.ties().next()?, self.range()?);
        Some(match ties {
            Ties::List => hits[0].position.into(),
            Ties::Best => range.first.into(),
            Ties::Worst => range.last.into(),
            Ties::Expected => f64::from(range.first) + f64::from(range.last - range.first) / (hits.len() + 1) as f64,
        })
    }

    /// The mean of `worth` of the first fault's rank, where any rank past `k` is worth nothing.
    fn mean_within(&self, k: u32, ties: Ties, worth: impl Fn(f64) -> f64) -> f64 {
        let (Some(hits), Some(range), Ties::Expected) = (self.ties().next(), self.range(), ties) else {
            return self.rank(ties).filter(|&rank| rank <= k.into()).map_or(0.0, worth);
        };
        let (mut mean, mut chance_of_none_yet) = (0.0, 1.0);
        for rank in range.first..=range.last.min(k) {
            let chance = chance_of_none_yet * hits.len() as f64 / f64::from(hits[0].tie.last - rank + 1);
            mean += chance * worth(rank.into());
            chance_of_none_yet -= chance;
        }
        mean
    }

    /// hit@k: 1 or 0, or under [`Ties::Expected`] the chance of a fault among the first `k`.
    pub fn hit(&self, k: u32, ties: Ties) -> f64 {
        // A sure hit is exactly 1, which a sum of chances need not be.
        if self.range().is_some_and(|range| range.last <= k) { 1.0 } else { self.mean_within(k, ties, |_| 1.0) }
    }

    /// One over the rank of the first fault, or 0 for a miss.
    pub fn reciprocal_rank(&self, ties: Ties) -> f64 {
        self.mean_within(u32::MAX, ties, f64::recip)
    }

    /// The mean, over all `n_faults`, of the share of faults among the rows down to that one. One not listed adds 0.
    pub fn average_precision(&self, n_faults: u32, ties: Ties) -> f64 {
        let (mut sum, mut n_above) = (0.0, 0);
        for hits in self.ties() {
            let (tie, n_hits) = (hits[0].tie, hits.len() as u32);
            let precision = |idx: u32, position: u32| f64::from(n_above + idx + 1) / f64::from(position);
            sum += match ties {
                Ties::List => (0..).zip(hits).map(|(idx, hit)| precision(idx, hit.position)).sum(),
                Ties::Best => (0..n_hits).map(|idx| precision(idx, tie.first + idx)).sum(),
                Ties::Worst => (0..n_hits).map(|idx| precision(idx, tie.last + 1 - n_hits + idx)).sum(),
                Ties::Expected => {
                    // Given a fault at one place, each other place of the tie holds one with this chance.
                    let density = f64::from(n_hits - 1) / f64::from((tie.n_tied() - 1).max(1));
                    let at =
                        |idx: u32| (f64::from(n_above + 1) + f64::from(idx) * density) / f64::from(tie.first + idx);
                    (0..tie.n_tied()).map(at).sum::<f64>() * f64::from(n_hits) / f64::from(tie.n_tied())
                }
            };
            n_above += n_hits;
        }
        sum / f64::from(n_faults.max(1))
    }

    /// EXAM as the paper's scripts have it: the rank over the length of the list, cut at `k`. A case that is not found
    /// within `k` has none.
    pub fn exam_of_list(&self, k: u32, ties: Ties) -> Option<f64> {
        self.rank(ties).filter(|&rank| rank <= k.into()).map(|rank| rank / f64::from(k.min(self.0)))
    }

    /// EXAM of a program of `size` units. A list can name lines that the size leaves out, such as closing braces.
    pub fn exam_of_program(&self, size: u32, ties: Ties) -> Option<f64> {
        self.rank(ties).map(|rank| (rank / f64::from(size)).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use faultlens_core::FileId;
    use itertools::Itertools;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn line(line: u32) -> Location {
        Location { file: FileId(line / 100), line }
    }

    fn finds(scores: &[f64], faults: &[u32]) -> Finds {
        let ranking = Ranking::from_scores((1..).map(line).zip(scores.iter().copied()));
        Finds::new(ranking.suspects(), |location| faults.contains(&location.line))
    }

    fn assert_close(actual: [f64; 4], expected: [f64; 4]) {
        assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{actual:?} is not {expected:?}");
    }

    /// Rows 2 to 5 tie and hold two faults. The third fault scores zero, and so is not listed.
    #[test]
    fn a_worked_example() {
        let finds = finds(&[0.9, 0.5, 0.5, 0.5, 0.5, 0.0], &[3, 5, 6]);
        assert_eq!((finds.n_listed(), finds.position(), finds.range()), (5, Some(3), Some(Rank { first: 2, last: 4 })));
        // Of the six ways to place two faults in four rows, three start at row 2, two at row 3 and one at row 4.
        assert_close(Ties::ALL.map(|ties| finds.rank(ties).unwrap()), [3.0, 2.0, 4.0, 16.0 / 6.0]);
        assert_close(Ties::ALL.map(|ties| finds.hit(3, ties)), [1.0, 1.0, 0.0, 5.0 / 6.0]);
        let expected = (3.0 / 2.0 + 2.0 / 3.0 + 1.0 / 4.0) / 6.0;
        assert_close(Ties::ALL.map(|ties| finds.reciprocal_rank(ties)), [1.0 / 3.0, 0.5, 0.25, expected]);
        let second = 2.0 * (1.0 / 3.0 + 2.0 / 4.0 + 3.0 / 5.0) / 6.0;
        let sums = [1.0 / 3.0 + 2.0 / 5.0, 1.0 / 2.0 + 2.0 / 3.0, 1.0 / 4.0 + 2.0 / 5.0, expected + second];
        assert_close(Ties::ALL.map(|ties| finds.average_precision(3, ties)), sums.map(|sum| sum / 3.0));
        assert_eq!([2, 4, 100].map(|k| finds.exam_of_list(k, Ties::List)), [None, Some(0.75), Some(0.6)]);
        assert_eq!(finds.exam_of_program(60, Ties::List), Some(0.05));
        assert_eq!(serde_json::to_string(&finds).unwrap(), "[5,[[3,2,5],[5,2,5]]]");
    }

    #[test]
    fn a_miss_is_worth_nothing() {
        let finds = finds(&[0.9, 0.0], &[2]);
        for ties in Ties::ALL {
            assert_eq!([finds.hit(100, ties), finds.reciprocal_rank(ties), finds.average_precision(1, ties)], [0.0; 3]);
            assert_eq!((finds.rank(ties), finds.exam_of_list(100, ties)), (None, None));
        }
    }

    #[test]
    fn a_method_is_found_by_any_of_its_lines() {
        let unit_of = |at: Location, level| Location { line: [at.line, at.line / 10 * 10, 0][level as usize], ..at };
        let faults = Faults::new(&[line(128), line(129)].into(), unit_of);
        let ranking = Ranking::from_order([11, 12, 111, 121, 129].map(|at| (line(at), 1.0)));
        assert_eq!(faults.counts(), [2, 1, 1]);
        assert_eq!(faults.find_in(&ranking, Ranking::suspects, unit_of).map(|it| it.position()), [5, 3, 2].map(Some));
    }

    /// The rank, hit@k, reciprocal rank and average precision of one order, straight from their definitions.
    fn by_definition(is_faulty: &[bool], k: u32) -> [f64; 4] {
        let places: Vec<f64> = (1..).zip(is_faulty).filter(|it| *it.1).map(|it| f64::from(it.0)).collect();
        let precision = (1..).zip(&places).map(|(n, place)| f64::from(n) / place).sum::<f64>() / places.len() as f64;
        [places[0], f64::from(places[0] <= k.into()), 1.0 / places[0], precision]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        #[test]
        fn each_rule_agrees_with_trying_every_order(
            ties in prop::collection::vec(prop::collection::vec(any::<bool>(), 1..5), 1..4),
            k in 1..8u32,
        ) {
            let faults: Vec<u32> = (1..).zip(ties.concat()).filter(|it| it.1).map(|it| it.0).collect();
            prop_assume!(!faults.is_empty());
            let scores: Vec<_> = (0..).zip(&ties).flat_map(|(idx, tie)| vec![f64::from(9 - idx); tie.len()]).collect();
            let (finds, n_faults) = (finds(&scores, &faults), faults.len() as u32);
            prop_assert!(finds.is_possible(n_faults));
            let measure = |ties| {
                let rank = finds.rank(ties).unwrap();
                [rank, finds.hit(k, ties), finds.reciprocal_rank(ties), finds.average_precision(n_faults, ties)]
            };
            let orders = ties.iter().map(|tie| tie.iter().copied().permutations(tie.len())).multi_cartesian_product();
            let all: Vec<_> = orders.map(|order| by_definition(&order.concat(), k)).collect();
            let by_precision = |a: &&[f64; 4], b: &&[f64; 4]| a[3].total_cmp(&b[3]);
            assert_close(measure(Ties::List), by_definition(&ties.concat(), k));
            assert_close(measure(Ties::Best), *all.iter().max_by(by_precision).unwrap());
            assert_close(measure(Ties::Worst), *all.iter().min_by(by_precision).unwrap());
            let mean = std::array::from_fn(|idx| all.iter().map(|it| it[idx]).sum::<f64>() / all.len() as f64);
            prop_assert!(measure(Ties::Expected).iter().zip::<[f64; 4]>(mean).all(|(a, b)| (a - b).abs() < 1e-9));
        }
    }
}
