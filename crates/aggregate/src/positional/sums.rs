//! The methods that add up what each list gives an item.
//!
//! Each list's points are multiplied by its importance over the mean importance, so that equal lists give the
//! textbook scores.

use super::top;
use crate::Error;
use crate::outcome::Solution;
use crate::profile::{Entry, List, Profile};

/// Of `n` items the first gets `n` points and the last 1. Absent items share the points that a list has left over.
pub(crate) fn borda(profile: &Profile) -> Solution {
    let points = |rank: f64| profile.n_items as f64 + 1.0 - rank;
    let absent = |list: &List| points((list.entries.len() + 1 + profile.n_items) as f64 / 2.0);
    let never_listed: f64 = weighted(profile).map(|(list, weight)| weight * absent(list)).sum();
    let gains = sum(profile, |list, entry| points(entry.rank) - absent(list));
    top(&gains.iter().map(|gain| never_listed + gain).collect::<Vec<_>>(), profile.k)
}

/// Cormack, Clarke and Büttcher's sum of `1 / (constant + rank)`.
pub(crate) fn reciprocal_rank_fusion(profile: &Profile, constant: f64) -> Result<Solution, Error> {
    Error::require(constant.is_finite() && constant >= 0.0, "rrf_constant", constant, "a finite number, 0 or more")?;
    Ok(top(&sum(profile, |_, entry| 1.0 / (constant + entry.rank)), profile.k))
}

/// Fox and Shaw's sum of the scores.
pub(crate) fn comb_sum(profile: &Profile) -> Solution {
    top(&sum(profile, |_, entry| entry.score), profile.k)
}

/// Their sum of the scores times the number of lists that hold the item.
pub(crate) fn comb_mnz(profile: &Profile) -> Solution {
    let mut n_lists = vec![0.0; profile.n_items];
    profile.voters().flat_map(|list| &list.entries).for_each(|entry| n_lists[entry.item as usize] += 1.0);
    top(&sum(profile, |_, entry| entry.score * n_lists[entry.item as usize]), profile.k)
}

fn weighted(profile: &Profile) -> impl Iterator<Item = (&List, f64)> {
    let mean_importance = profile.total_importance / profile.voters().count() as f64;
    profile.voters().map(move |list| (list, list.importance / mean_importance))
}

fn sum(profile: &Profile, points: impl Fn(&List, &Entry) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; profile.n_items];
    for (list, weight) in weighted(profile) {
        for entry in &list.entries {
            sums[entry.item as usize] += weight * points(list, entry);
        }
    }
    sums
}
