//! Measures a ranking against known faults.
//!
//! As in the SBIR paper (section III-A), a fault is found when any one of its lines is, lines are matched exactly,
//! and a row that scores zero or less finds nothing.
#![deny(missing_docs)]

use faultlens_core::{Location, Rank, Ranking};

/// Where a ranking first names a faulty line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Its place in list order, counted from 1. hit@k is whether this is at most k.
    pub position: u32,
    /// Its best and worst place, over all orders of the tie that it is in.
    pub range: Rank,
}

impl Hit {
    /// The first hit, if there is one.
    pub fn first(ranking: &Ranking, is_faulty: impl Fn(Location) -> bool) -> Option<Self> {
        let suspects = ranking.suspects();
        let idx = suspects.iter().position(|entry| is_faulty(entry.location))?;
        let Rank { first, last } = suspects[idx].rank;
        let n_faulty = suspects[idx..last as usize].iter().filter(|entry| is_faulty(entry.location)).count() as u32;
        Some(Self { position: idx as u32 + 1, range: Rank { first, last: last + 1 - n_faulty } })
    }

    /// EXAM: the share of a program of `n_lines` that one reads, in list order, to reach the fault.
    pub fn exam(self, n_lines: u32) -> f64 {
        f64::from(self.position) / f64::from(n_lines)
    }
}

#[cfg(test)]
mod tests {
    use faultlens_core::FileId;

    use super::*;

    fn hit(faults: &[u32]) -> Option<Hit> {
        let scores = [0.9, 0.5, 0.5, 0.5, 0.5, 0.0];
        let ranking = Ranking::from_scores((1..).map(|line| Location { file: FileId(0), line }).zip(scores));
        Hit::first(&ranking, |location| faults.contains(&location.line))
    }

    #[test]
    fn two_faults_in_a_tie_cannot_both_come_last() {
        let hit = hit(&[3, 5]).unwrap();
        assert_eq!(hit, Hit { position: 3, range: Rank { first: 2, last: 4 } });
        assert_eq!(hit.exam(60), 0.05);
    }

    #[test]
    fn a_zero_score_finds_nothing() {
        assert_eq!(hit(&[6]), None);
    }
}
