//! One failure of one trace, and the answers so far.

use std::sync::Arc;

use faultlens_core::{Diagnostic, Progress};
use faultlens_protocol::debugging::Answer;
use faultlens_trace::{Failure, SourceId, StatementId, StepId, Trace};
use futures::FutureExt;

use crate::graph::Builder;
use crate::hints::Hints;
use crate::operands::Operand;
use crate::posterior::{Model, Posterior, Reply};
use crate::question;
use crate::slice::Slice;
use crate::suspects;

/// How many steps are swept between two reports of progress.
const STRIDE: usize = 100_000;

/// A statement that may be the root cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cause {
    /// The statement.
    pub statement: StatementId,
    /// The probability that it is the root cause. Those of all causes add up to 1.
    pub probability: f64,
}

/// A debugging session. What it believes depends on the trace and the list of answers alone.
pub struct Session {
    trace: Arc<Trace>,
    model: Model,
    failure: usize,
    n_sliced: usize,
    replies: Vec<Reply>,
    posterior: Posterior,
}

impl Session {
    /// Slices the trace from one of its failures, and infers what can be without a question. `tick` hears of progress
    /// between short stretches of work, and its error ends the work.
    pub async fn open<E>(
        trace: Arc<Trace>,
        failure: usize,
        mut tick: impl AsyncFnMut(Progress) -> Result<(), E>,
    ) -> Result<Result<Self, Diagnostic>, E> {
        let Some(failed) = trace.failures.get(failure) else {
            return Ok(Err(Diagnostic::error("Nothing failed in this run.", "Record a test that fails.")));
        };
        let n_steps = trace.steps.len();
        let mut slice = Slice::new(&trace, failed.step);
        for start in (0..n_steps).step_by(STRIDE).rev() {
            let end = n_steps.min(start + STRIDE);
            tick(Progress::counted("Slicing the run", n_steps - end, n_steps)).await?;
            slice.sweep(&trace, start..end);
        }
        let (mut builder, n_steps) = (Builder::new(&trace, &slice), slice.end.index() + 1);
        for start in (0..n_steps).step_by(STRIDE) {
            tick(Progress::counted("Linking the values", start, n_steps)).await?;
            builder.sweep(start..n_steps.min(start + STRIDE));
        }
        let graph = builder.finish();
        tick(Progress::open("Inferring the root cause", "")).await?;
        let (suspects, instances) = suspects::find(&trace, &graph, &slice, &Hints::new(&trace, &slice, failed));
        if suspects.is_empty() {
            let cause = "The failure depends on no code that was recorded.";
            return Ok(Err(Diagnostic::error(cause, "Record the run in the project's folder.")));
        }
        let model = Model::new(graph, &slice, suspects, instances);
        let posterior = model.infer(&[]);
        Ok(Ok(Self { trace, model, failure, n_sliced: slice.n_steps, replies: Vec::new(), posterior }))
    }

    /// [`Self::open`] in one go.
    pub fn new(trace: Arc<Trace>, failure: usize) -> Result<Self, Diagnostic> {
        let opening = Self::open(trace, failure, async |_| Ok::<_, std::convert::Infallible>(()));
        let Ok(session) = opening.now_or_never().expect("it waits for nothing but the ticks");
        session
    }

    /// The run.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The failure that is being explained.
    pub fn failure(&self) -> &Failure {
        &self.trace.failures[self.failure]
    }

    /// How many steps the failure depends on.
    pub fn n_sliced(&self) -> usize {
        self.n_sliced
    }

    /// Every suspect, the likeliest first.
    pub fn causes(&self) -> Vec<Cause> {
        let causes = self.model.suspects.iter().zip(&self.posterior.causes);
        let mut causes: Vec<_> =
            causes.map(|(it, &probability)| Cause { statement: it.statement, probability }).collect();
        causes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        causes
    }

    /// Every suspect's lines, in no order. The lines of a statement share its probability by their amount of code.
    pub fn lines(&self) -> impl Iterator<Item = (SourceId, u32, f64)> {
        self.model.suspects.iter().zip(&self.posterior.causes).flat_map(|(suspect, probability)| {
            let source = self.trace[self.trace[suspect.statement].function].source;
            suspect.lines.iter().map(move |&(line, share)| (source, line, probability * share))
        })
    }

    /// The step of a suspect at which the error most likely began.
    pub fn origin(&self, statement: StatementId) -> Option<StepId> {
        self.origin_node(statement).map(|node| self.model.graph.steps[node as usize])
    }

    fn origin_node(&self, statement: StatementId) -> Option<u32> {
        let (network, origins) = (&self.model.graph.network, &self.posterior.origins);
        let nodes = (0..network.len() as u32).rev().filter(|&node| network.line(node) == Some(statement.0));
        nodes.max_by(|&a, &b| origins[a as usize].total_cmp(&origins[b as usize]))
    }

    /// The probability that a value is wrong, if the inference has it.
    pub fn chance_wrong(&self, step: StepId) -> Option<f64> {
        self.model.graph.node_of(step).map(|node| f64::from(self.chance_of_node(node)))
    }

    fn chance_of_node(&self, node: u32) -> f32 {
        self.posterior.draws.iter().map(|draw| draw.weight * draw.wrong[node as usize]).sum::<f32>().min(1.0)
    }

    /// The likeliest way of an error from a suspect's [origin](Self::origin) to the failure, with both ends.
    pub fn chain(&self, statement: StatementId) -> Vec<StepId> {
        let (graph, Some(origin)) = (&self.model.graph, self.origin_node(statement)) else { return Vec::new() };
        // For each node, the logarithm of the best way's chance, and the node before it on that way.
        let mut ways: Vec<Option<(f32, u32)>> = vec![None; graph.steps.len()];
        ways[origin as usize] = Some((0.0, origin));
        for node in origin + 1..ways.len() as u32 {
            let through = graph.network.inputs(node).iter().filter_map(|input| {
                let chance = input.strength * self.chance_of_node(node).max(f32::EPSILON);
                ways[input.node as usize].map(|way| (way.0 + libm::logf(chance), input.node))
            });
            ways[node as usize] = through.max_by(|a, b| a.0.total_cmp(&b.0));
        }
        let before = |&node: &u32| ways[node as usize].map(|way| way.1).filter(|_| node != origin);
        let nodes = std::iter::successors(Some(ways.len() as u32 - 1), before);
        let mut chain: Vec<_> = nodes.map(|node| graph.steps[node as usize]).collect();
        chain.reverse();
        chain
    }

    /// A step of the execution that is most worth showing next. None has been answered before.
    pub fn question(&self) -> Option<StepId> {
        question::choose(&self.model, &self.posterior, &self.replies).map(|instance| self.step_of(instance))
    }

    fn step_of(&self, instance: usize) -> StepId {
        self.model.graph.steps[self.model.instances[instance].last_node as usize]
    }

    fn instance_of(&self, step: StepId) -> Option<usize> {
        let execution = self.trace.steps.get(step.index())?.execution;
        self.model.instances.binary_search_by_key(&execution, |it| it.execution).ok()
    }

    /// What can be judged of a step's execution, if the inference has it.
    pub fn operands(&self, step: StepId) -> Option<Vec<Operand>> {
        Some(self.model.instances[self.instance_of(step)?].operands.iter().map(|it| it.0).collect())
    }

    /// Takes the user's word on an execution's [operands](Self::operands). That the user goes on is also a word
    /// against its statement. An answer that does not fit the trace changes nothing.
    pub fn answer(&mut self, answer: &Answer) -> Result<(), Diagnostic> {
        let fits = |&instance: &usize| self.model.instances[instance].operands.len() == answer.judgements.len();
        let Some(instance) = self.instance_of(StepId(answer.step)).filter(fits) else {
            let cause = format!("The answer about step {} does not fit this trace.", answer.step);
            return Err(Diagnostic::error(cause, "Answer the questions again."));
        };
        self.replies.push(Reply { instance, judgements: answer.judgements.clone() });
        self.posterior = self.model.infer(&self.replies);
        Ok(())
    }

    /// Takes back the last answer, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let had_one = self.replies.pop().is_some();
        if had_one {
            self.posterior = self.model.infer(&self.replies);
        }
        had_one
    }

    /// Takes back every answer.
    pub fn restart(&mut self) {
        self.replies.truncate(1);
        self.undo();
    }

    /// The answers so far, oldest first.
    pub fn answers(&self) -> Vec<Answer> {
        let answer = |it: &Reply| Answer { step: self.step_of(it.instance).0, judgements: it.judgements.clone() };
        self.replies.iter().map(answer).collect()
    }
}
