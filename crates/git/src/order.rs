//! Which of several commits to tell first.

use std::collections::BinaryHeap;

use foldhash::HashMap;

use crate::{ObjectId, Repository};

impl Repository {
    /// The position of the newest commit that is no ancestor of another of them. Of equals it is the first.
    pub fn newest(&self, commits: &[ObjectId]) -> Option<usize> {
        let mut order: Vec<_> = (0..commits.len()).collect();
        order.sort_by_key(|&at| std::cmp::Reverse(self.time(commits[at]).ok()));
        let is_due = |&at: &usize| !self.is_ancestor(commits[at], commits);
        order.iter().copied().find(is_due).or(order.first().copied())
    }

    /// Whether `commit` is an ancestor of one of the `others`, whatever their clocks say.
    ///
    /// No commit on the way from a descendant can be reached from `commit`. So the walk goes down from both sides, and
    /// ends when all that is left has been reached from `commit`. The times only make that happen early.
    fn is_ancestor(&self, commit: ObjectId, others: &[ObjectId]) -> bool {
        // For each commit that was met: whether it was reached from `commit`, and whether it still waits.
        let mut met: HashMap<ObjectId, (bool, bool)> = HashMap::default();
        let (mut waiting, mut n_open) = (BinaryHeap::new(), 0usize);
        let mut next: Vec<_> = others.iter().map(|&id| (id, id == commit)).collect();
        loop {
            for (id, is_below) in next.drain(..) {
                let known = met.get(&id).copied();
                if known.is_some_and(|(was_below, _)| was_below || !is_below) {
                    continue;
                }
                met.insert(id, (is_below, true));
                if known.is_some_and(|(_, is_waiting)| is_waiting) {
                    n_open -= 1;
                } else {
                    n_open += usize::from(!is_below);
                    waiting.push((self.time(id).unwrap_or(i64::MAX), is_below, id));
                }
            }
            let Some((_, _, id)) = waiting.pop().filter(|_| n_open > 0) else { return false };
            let is_below = met[&id].0;
            met.insert(id, (is_below, false));
            n_open -= usize::from(!is_below);
            // A damaged commit is named by the walk that needs it.
            let parents = self.parents(id).unwrap_or_default();
            if parents.contains(&commit) {
                return true;
            }
            next.extend(parents.into_iter().map(|parent| (parent, is_below)));
        }
    }
}
