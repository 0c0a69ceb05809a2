//! Chooses the execution to show. It may be the root cause, which ends the session, and if it is not, the answers
//! should tell the remaining suspects apart.

use crate::posterior::{Model, Posterior, Reply};
use crate::suspects::Instance;

/// The executions of this many suspects are weighed as questions.
const N_SUSPECTS: usize = 40;
/// Of a suspect's executions, the gap to the next that is weighed is this part of the way to the nearer end.
const THINNING: usize = 6;
/// What a bit of information is worth, against ending the session now.
const BIT: f32 = 0.1;
/// The share of answers that are expected to be at random.
const NOISE: f32 = 0.1;

/// An index into the instances.
pub(crate) fn choose(model: &Model, posterior: &Posterior, replies: &[Reply]) -> Option<usize> {
    let mut open: Vec<Vec<usize>> = vec![Vec::new(); model.suspects.len()];
    for (idx, instance) in model.instances.iter().enumerate() {
        if let Some(suspect) = instance.suspect.filter(|_| replies.iter().all(|reply| reply.instance != idx)) {
            open[suspect].push(idx);
        }
    }
    let mut suspects = Vec::from_iter((0..open.len()).filter(|&suspect| !open[suspect].is_empty()));
    suspects.sort_by(|&a, &b| posterior.causes[b].total_cmp(&posterior.causes[a]));
    let mut best: Option<(f32, usize)> = None;
    for suspect in suspects.into_iter().take(N_SUSPECTS) {
        let (instances, mut at) = (&open[suspect], 0);
        while let Some(&idx) = instances.get(at) {
            let worth = posterior.causes[suspect] as f32 + BIT * information(posterior, &model.instances[idx]);
            if best.is_none_or(|best| worth > best.0) {
                best = Some((worth, idx));
            }
            at += 1 + at.min(instances.len() - 1 - at) / THINNING;
        }
    }
    best.map(|it| it.1)
}

/// What the answers are expected to tell of the root cause, in bits, times the chance that it lies elsewhere.
///
/// Errors in one execution go together, so an answer comes to this: which operand, if any, is the first that is wrong.
/// Under a branch that went the wrong way there is nothing that a value should be, so no answer is expected.
fn information(posterior: &Posterior, instance: &Instance) -> f32 {
    let n_outcomes = instance.operands.len() + 1;
    let (mut outcomes, mut total, mut left_open) = (vec![0.0; n_outcomes], 0.0, 0.0);
    for draw in posterior.draws.iter().filter(|draw| Some(draw.suspect) != instance.suspect) {
        let weight = draw.weight * (1.0 - instance.control.map_or(0.0, |node| draw.wrong[node as usize]));
        let mut so_far = 0.0f32;
        for (sum, wrong) in
            outcomes.iter_mut().zip(instance.operands.iter().map(|it| draw.wrong[it.1 as usize]).chain([1.0]))
        {
            let chance = (1.0 - NOISE) * (wrong - so_far).max(0.0) + NOISE / n_outcomes as f32;
            so_far = so_far.max(wrong);
            *sum += weight * chance;
            left_open += weight * entropy(chance);
        }
        total += weight;
    }
    if total > 0.0 { total * outcomes.iter().map(|sum| entropy(sum / total)).sum::<f32>() - left_open } else { 0.0 }
}

/// One outcome's part of an entropy.
fn entropy(chance: f32) -> f32 {
    if chance > 0.0 { -chance * libm::log2f(chance) } else { 0.0 }
}
