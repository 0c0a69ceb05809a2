//! The two passes, for one list of answers.
//!
//! The second pass's factor graph is a tree. At its centre is the root cause, a choice among the suspects, with three
//! factors: the [hints](crate::hints), the first pass's likelihood, which ties values to statements, and the user's
//! having passed over a statement. Each execution hangs from it by the chance that the error began there. Sum-product
//! on that tree is one product, which is exact.

use std::collections::BTreeMap;

use faultlens_protocol::debugging::Judgement;

use crate::graph::Graph;
use crate::network::{N_LANES, Supposition, Sweeper};
use crate::slice::Slice;
use crate::suspects::{Instance, Suspect};

/// How much likelier the failure is if its value is wrong than if it is right.
const FAILED: f32 = 1e6;
/// The chance that a judgement is mistaken, as is the user's passing over the faulty statement.
const MISTAKEN: f32 = 0.05;
/// How far an assertion that held speaks for the value that it checked.
const VOUCHED: f32 = 0.9;
/// The share of its results that a faulty statement usually spoils.
const USUAL_RATE: f32 = 0.8;
/// The power of the chance that a fault leads to the failure at all. Strengths take a path's links as independent,
/// which is too hard on long paths.
const TEMPER: f64 = 0.55;
/// How many suppositions are also swept backward, which gives the values' probabilities.
const N_DRAWS: usize = 32;
/// How often they are.
const N_ROUNDS: usize = 2;

/// All that no answer changes.
pub(crate) struct Model {
    pub(crate) graph: Graph,
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) instances: Vec<Instance>,
    /// For each node, what the failure and the assertions that held say of it.
    observed: Vec<f32>,
    suppositions: Vec<Supposition>,
    /// For each supposition, its suspect and its share of the suspect's prior.
    shares: Vec<(usize, f64)>,
    /// For each supposition, the logarithm of its likelihood before any answer.
    unasked: Vec<f64>,
}

/// An answer that fits the model.
pub(crate) struct Reply {
    pub(crate) instance: usize,
    pub(crate) judgements: Vec<Judgement>,
}

/// A supposition that stands for those about as likely as it.
pub(crate) struct Draw {
    pub(crate) suspect: usize,
    /// The draws' weights add up to 1.
    pub(crate) weight: f32,
    /// Under it, the chance that each node is wrong.
    pub(crate) wrong: Vec<f32>,
}

pub(crate) struct Posterior {
    /// For each suspect, the probability that it is the root cause.
    pub(crate) causes: Vec<f64>,
    pub(crate) draws: Vec<Draw>,
    /// For each node, how likely it is that the error began there. It is zero for a suspect that was not drawn.
    pub(crate) origins: Vec<f32>,
}

impl Model {
    /// The graph's last node is the failure.
    pub(crate) fn new(graph: Graph, slice: &Slice, suspects: Vec<Suspect>, instances: Vec<Instance>) -> Self {
        let vouched = graph.steps.iter().map(|step| 1.0 - VOUCHED * slice.marks[step.index()].vouched_outside);
        let observed = vouched.take(graph.steps.len() - 1).chain([FAILED]).collect();
        let (mut suppositions, mut shares) = (Vec::new(), Vec::new());
        for (idx, suspect) in suspects.iter().enumerate() {
            // A statement that ran often may also have erred just once.
            let rates = [USUAL_RATE, 1.0 / suspect.n_executions as f32];
            let rates = &rates[..if rates[1] < USUAL_RATE / 2.0 { 2 } else { 1 }];
            suppositions.extend(rates.iter().map(|&rate| Supposition { line: suspect.statement.0, rate }));
            shares.extend(rates.iter().map(|_| (idx, 1.0 / rates.len() as f64)));
        }
        let mut model = Self { graph, suspects, instances, observed, suppositions, shares, unasked: Vec::new() };
        model.unasked = model.likelihoods(&mut Sweeper::new(&model.graph.network, &model.observed));
        model
    }

    pub(crate) fn infer(&self, replies: &[Reply]) -> Posterior {
        let observed = self.observe(replies);
        let mut sweeper = Sweeper::new(&self.graph.network, &observed);
        let likelihoods = if replies.is_empty() { self.unasked.clone() } else { self.likelihoods(&mut sweeper) };

        let mut points: Vec<_> = self.suspects.iter().map(|suspect| suspect.prior).collect();
        let passed_over = replies.iter().filter_map(|reply| self.instances[reply.instance].suspect);
        passed_over.for_each(|suspect| points[suspect] += libm::log(MISTAKEN.into()));
        let joint =
            self.shares.iter().zip(likelihoods).zip(&self.unasked).map(|((&(suspect, share), all), unasked)| {
                points[suspect] + libm::log(share) + TEMPER * unasked + (all - unasked)
            });
        let (chances, mut causes) = (normalize(joint.collect()), vec![0.0; self.suspects.len()]);
        self.shares.iter().zip(&chances).for_each(|(it, chance)| causes[it.0] += chance);

        let (mut draws, mut origins) = (Vec::new(), vec![0.0; observed.len()]);
        for drawn in draw(&chances).chunks(N_LANES) {
            sweeper.run(&Vec::from_iter(drawn.iter().map(|it| self.suppositions[it.0])), N_ROUNDS);
            for (lane, &(idx, weight)) in drawn.iter().enumerate() {
                let wrong = sweeper.beliefs().iter().map(|it| it[lane]).collect();
                draws.push(Draw { suspect: self.shares[idx].0, weight, wrong });
                (0..).zip(&mut origins).for_each(|(node, sum)| *sum += weight * sweeper.origin(node, lane));
            }
        }
        Posterior { causes, draws, origins }
    }

    /// The last word on a value stands: to say a thing twice does not make it surer. The failure stays one.
    fn observe(&self, replies: &[Reply]) -> Vec<f32> {
        let (mut observed, odds) = (self.observed.clone(), (1.0 - MISTAKEN) / MISTAKEN);
        for reply in replies {
            for (&(_, node), judgement) in self.instances[reply.instance].operands.iter().zip(&reply.judgements) {
                match judgement {
                    _ if node as usize == observed.len() - 1 => {}
                    Judgement::Right => observed[node as usize] = 1.0 / odds,
                    Judgement::Wrong => observed[node as usize] = odds,
                    Judgement::Unsure => {}
                }
            }
        }
        observed
    }

    /// One forward sweep each.
    fn likelihoods(&self, sweeper: &mut Sweeper<'_>) -> Vec<f64> {
        self.suppositions.chunks(N_LANES).flat_map(|it| sweeper.run(it, 0).into_iter().take(it.len())).collect()
    }
}

fn normalize(points: Vec<f64>) -> Vec<f64> {
    let top = points.iter().copied().fold(f64::MIN, f64::max);
    let odds: Vec<_> = points.iter().map(|it| libm::exp(it - top)).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|it| it / total).collect()
}

/// The likeliest suppositions with their own chances, and others at even steps through the chance that is left.
fn draw(chances: &[f64]) -> Vec<(usize, f32)> {
    let mut order = Vec::from_iter(0..chances.len());
    order.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
    let (best, rest) = order.split_at_mut(if chances.len() <= N_DRAWS { chances.len() } else { N_DRAWS / 2 });
    let mut weights: BTreeMap<_, _> = best.iter().map(|&idx| (idx, chances[idx] as f32)).collect();
    let stride = rest.iter().map(|&idx| chances[idx]).sum::<f64>() / (N_DRAWS / 2) as f64;
    rest.sort_unstable();
    let mut ahead = stride / 2.0;
    for &idx in rest.iter().filter(|_| stride > 1e-9) {
        ahead -= chances[idx];
        while ahead < 0.0 {
            *weights.entry(idx).or_default() += stride as f32;
            ahead += stride;
        }
    }
    weights.into_iter().collect()
}
