//! Turns the slice into the first pass's network.
//!
//! Two things keep it from being the slice as it is. In a large slice the middle turns of long loops are *folded*:
//! they get no nodes, and what they depended on is handed through. And statements that ran just before a step of the
//! slice are tied to it weakly, since the fix may be code that they lack.

use std::collections::VecDeque;
use std::ops::Range;

use faultlens_trace::{FrameId, Op, SiteId, StatementId, StepId, Trace};
use foldhash::HashMap;

use crate::network::{Input, Network};
use crate::slice::Slice;
use crate::strength::{DECIDED, MISSING, dependences};

/// A slice with more steps than this is folded, which bounds the time that an answer takes.
const MOST_STEPS: usize = 4_000;
/// However many expressions there are, each keeps this many of its first steps, and as many of its last.
const FEWEST_KEPT: u32 = 2;
/// How many nodes a folded step hands through. They are the latest.
const N_HANDED: usize = 8;
/// An error that has survived some turns of a loop is likely to survive more. After this many, the chance of losing it
/// falls with the turn, so that what came before a long loop stays a suspect.
const FIRST_TURNS: f32 = 2.0;
/// How many statements outside the slice are tied to one step of it.
const N_NEIGHBOURS: usize = 32;
/// How often one statement is so tied.
const N_TIES: u32 = 4;

/// The network, and what its nodes stand for.
#[derive(Default)]
pub(crate) struct Graph {
    /// A node's line is its statement's id.
    pub(crate) network: Network,
    /// Each node's step, in ascending order.
    pub(crate) steps: Vec<StepId>,
}

impl Graph {
    pub(crate) fn node_of(&self, step: StepId) -> Option<u32> {
        self.steps.binary_search(&step).ok().map(|node| node as u32)
    }

    fn push(&mut self, step: StepId, blamed: Option<StatementId>, inputs: &[Input]) -> u32 {
        self.steps.push(step);
        self.network.push(blamed.map(|it| it.0), inputs.iter().copied())
    }
}

/// A site, and the statement that answers for it. A parameter's site is one expression for each caller.
type Expression = (SiteId, StatementId);

pub(crate) struct Builder<'a> {
    trace: &'a Trace,
    slice: &'a Slice,
    graph: Graph,
    /// For each expression, its steps in the slice: how many there are, and how many have been seen.
    counts: HashMap<Expression, (u32, u32)>,
    n_kept: u32,
    /// The nodes that stand for each step so far, end to end. A step that has a node is that node alone.
    stand_ins: Vec<Input>,
    ends: Vec<u32>,
    /// The last steps of the latest statements outside the slice, the latest first.
    neighbours: VecDeque<StepId>,
    n_ties: Vec<u32>,
    /// How many nodes each site has in each call.
    turns: HashMap<(FrameId, SiteId), f32>,
    /// For each execution, whether the slice uses a result of it.
    is_sliced: Vec<bool>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(trace: &'a Trace, slice: &'a Slice) -> Self {
        let (mut counts, mut is_sliced) =
            (HashMap::<Expression, (u32, u32)>::default(), vec![false; trace.executions.len()]);
        for (step, mark) in trace.steps.iter().zip(&slice.marks).filter(|it| it.1.is_sliced) {
            counts.entry((step.site, trace[step.execution].statement)).or_default().0 += 1;
            is_sliced[step.execution.index()] |= mark.is_result;
        }

        let fits = |n_kept: &u32| counts.values().map(|it| it.0.min(2 * n_kept) as usize).sum::<usize>() <= MOST_STEPS;
        let choices = Vec::from_iter(FEWEST_KEPT..=MOST_STEPS as u32);
        Self {
            trace,
            slice,
            graph: Graph::default(),
            n_kept: choices[choices.partition_point(fits).saturating_sub(1)],
            counts,
            stand_ins: Vec::new(),
            ends: vec![0],
            neighbours: VecDeque::new(),
            turns: HashMap::default(),
            n_ties: vec![0; trace.statements.len()],
            is_sliced,
        }
    }

    /// Takes in the next steps.
    pub(crate) fn sweep(&mut self, steps: Range<usize>) {
        let mut inputs = Vec::new();
        for step in steps.map(|idx| StepId(idx as u32)) {
            if self.slice.marks[step.index()].is_sliced {
                self.gather(step, &mut inputs);
                self.place(step, &mut inputs);
            } else if self.is_blamed(step)
                && !self.is_sliced[self.trace[step].execution.index()]
                && !self.explains(step)
            {
                let statement = self.statement(step);
                let trace = self.trace;
                self.neighbours.retain(|&other| trace[trace[other].execution].statement != statement);
                self.neighbours.push_front(step);
                self.neighbours.truncate(N_NEIGHBOURS);
            }
            self.ends.push(self.stand_ins.len() as u32);
        }
    }

    pub(crate) fn finish(mut self) -> Graph {
        self.graph.network.close();
        self.graph
    }

    fn statement(&self, step: StepId) -> StatementId {
        self.trace[self.trace[step].execution].statement
    }

    fn explains(&self, step: StepId) -> bool {
        self.slice.first_explaining.is_some_and(|first| self.trace[self.trace[step].execution].frame >= first)
    }

    fn is_blamed(&self, step: StepId) -> bool {
        !matches!(self.trace[step].op, Op::Merge | Op::Outside)
    }

    /// The nodes that a step depends on, each once, the latest first. A path through folded steps is as strong as its
    /// weakest link, so that a loop's length does not cut off what came before it.
    fn gather(&self, step: StepId, inputs: &mut Vec<Input>) {
        inputs.clear();
        for (source, strength) in dependences(self.trace, step) {
            let stand_ins = &self.stand_ins[self.ends[source.index()] as usize..self.ends[source.index() + 1] as usize];
            inputs.extend(stand_ins.iter().map(|it| Input { node: it.node, strength: it.strength.min(strength) }));
        }
        inputs.sort_unstable_by(|a, b| b.node.cmp(&a.node).then(b.strength.total_cmp(&a.strength)));
        inputs.dedup_by_key(|input| input.node);
    }

    fn place(&mut self, step: StepId, inputs: &mut Vec<Input>) {
        let expression = (self.trace[step].site, self.statement(step));
        let (n_steps, n_seen) = self.counts.entry(expression).or_default();
        *n_seen += 1;
        let is_folded = *n_seen > self.n_kept && *n_seen + self.n_kept <= *n_steps;
        if is_folded {
            self.stand_ins.extend(inputs.iter().take(N_HANDED));
            self.neighbours.clear();
            return;
        }
        let turn = self.turns.entry((self.trace[self.trace[step].execution].frame, self.trace[step].site)).or_default();
        *turn += 1.0;
        for input in inputs.iter_mut().filter(|input| input.strength >= DECIDED) {
            input.strength = 1.0 - (1.0 - input.strength) * (FIRST_TURNS / *turn).min(1.0);
        }
        while let Some(neighbour) = self.neighbours.pop_back() {
            let statement = self.statement(neighbour);
            self.n_ties[statement.index()] += 1;
            if self.n_ties[statement.index()] <= N_TIES {
                let node = self.graph.push(neighbour, Some(statement), &[]);
                inputs.push(Input { node, strength: MISSING / (self.neighbours.len() + 1) as f32 });
            }
        }
        let is_blamed = self.slice.marks[step.index()].is_result && self.is_blamed(step);
        let node = self.graph.push(step, is_blamed.then(|| self.statement(step)), inputs);
        self.stand_ins.push(Input { node, strength: 1.0 });
    }
}
