//! The statements that can be the root cause, and the executions that can be asked about.

use std::collections::BTreeMap;

use faultlens_trace::{ExecutionId, StatementId, Trace};

use crate::graph::Graph;
use crate::hints::Hints;
use crate::operands::{self, Operand};
use crate::slice::Slice;

/// The first pass sweeps once for each suspect. Of more than this, those that the hints favour are kept.
const MOST_SUSPECTS: usize = 2_000;
/// No more operands than this are asked about at once: the first and the last.
const MOST_OPERANDS: usize = 8;

/// A statement that can be the root cause.
pub(crate) struct Suspect {
    pub(crate) statement: StatementId,
    /// The logarithm of its odds, but for a constant.
    pub(crate) prior: f64,
    /// Its lines that have code, each with its share of that code.
    pub(crate) lines: Vec<(u32, f64)>,
    /// How many of its executions it can have spoilt.
    pub(crate) n_executions: usize,
}

/// An execution that has nodes.
pub(crate) struct Instance {
    pub(crate) execution: ExecutionId,
    /// An index into the suspects, unless its statement is none.
    pub(crate) suspect: Option<usize>,
    pub(crate) last_node: u32,
    /// The node of the branch that it ran under.
    pub(crate) control: Option<u32>,
    /// Those that have nodes, each with its node.
    pub(crate) operands: Vec<(Operand, u32)>,
}

/// The suspects in the order in which they first ran, and the instances in that of their executions.
pub(crate) fn find(trace: &Trace, graph: &Graph, slice: &Slice, hints: &Hints<'_>) -> (Vec<Suspect>, Vec<Instance>) {
    let mut nodes: BTreeMap<ExecutionId, Vec<u32>> = BTreeMap::new();
    (0..).zip(&graph.steps).for_each(|(node, &step)| nodes.entry(trace[step].execution).or_default().push(node));
    // Each statement's first node that it can have spoilt, and how many of its executions have such a node.
    let mut blamed: BTreeMap<StatementId, (u32, usize)> = BTreeMap::new();
    for (&execution, nodes) in &nodes {
        if let Some(&node) = nodes.iter().find(|&&node| graph.network.line(node).is_some()) {
            blamed.entry(trace[execution].statement).or_insert((node, 0)).1 += 1;
        }
    }
    // The test says what is right, unless the failure depends on nothing else. Code that only ran beside the slice is
    // no dependence.
    let is_product = |statement: &StatementId| !trace[trace[*statement].function].is_test;
    let is_sliced = |node: u32| slice.marks[graph.steps[node as usize].index()].is_sliced;
    let mut dependences = (0..graph.steps.len() as u32).filter(|&node| is_sliced(node));
    if dependences.any(|node| graph.network.line(node).is_some_and(|it| is_product(&StatementId(it)))) {
        blamed.retain(|statement, _| is_product(statement));
    }
    let suspect = |(&statement, &(_, n_executions))| Suspect {
        statement,
        prior: hints.prior(statement),
        lines: hints.shares(statement),
        n_executions,
    };
    let mut suspects: Vec<_> = blamed.iter().map(suspect).collect();
    suspects.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    suspects.truncate(MOST_SUSPECTS);
    suspects.sort_by_key(|suspect| blamed[&suspect.statement].0);

    let indices: BTreeMap<_, _> = suspects.iter().map(|suspect| suspect.statement).zip(0..).collect();
    let instance = |(execution, nodes): (ExecutionId, Vec<u32>)| {
        let all = operands::of(trace, execution, &Vec::from_iter(nodes.iter().map(|&node| graph.steps[node as usize])));
        let mut operands: Vec<_> = all.into_iter().filter_map(|it| Some((it, graph.node_of(it.step)?))).collect();
        if operands.len() > MOST_OPERANDS {
            operands.drain(MOST_OPERANDS / 2..operands.len() - MOST_OPERANDS / 2);
        }
        let suspect = indices.get(&trace[execution].statement).copied();
        let control = trace[execution].control.and_then(|branch| graph.node_of(branch));
        Instance { execution, suspect, control, last_node: nodes[nodes.len() - 1], operands }
    };
    let instances = nodes.into_iter().map(instance).collect();
    (suspects, instances)
}
