//! Methods that give each item a score and sort. They do not look at the objective.

mod copeland;
mod majority;
mod mc4;
mod robust;
pub(crate) mod sums;

pub(crate) use self::copeland::Copeland;
pub(crate) use self::mc4::Mc4;
pub(crate) use self::robust::Robust;
use crate::outcome::{Proof, Solution, are_tied};

/// The `k` items of highest score. Tied items share a rank and a score, and keep the order of their indices.
fn top(scores: &[f64], k: usize) -> Solution {
    let mut sorted: Vec<(f64, u32)> = scores.iter().copied().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut order, mut ranks, mut scores) = (Vec::new(), Vec::new(), Vec::new());
    for tie in sorted.chunk_by_mut(|a, b| are_tied(a.0, b.0)) {
        let (rank, score) = (order.len() as u32 + 1, tie[0].0);
        tie.sort_unstable_by_key(|&(_, item)| item);
        order.extend(tie.iter().map(|&(_, item)| item).take(k - order.len()));
        ranks.resize(order.len(), rank);
        scores.resize(order.len(), score);
    }
    Solution { scored: Some((ranks, scores)), ..Solution::new(order, Proof::None) }
}
