//! How each statement's executions went.

use faultlens_trace::{Op, StepId, Trace};

use crate::makers;
use crate::slice::Slice;

/// The name of a file's top level.
const TOP_LEVEL: &str = "<module>";

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// Those in the slice count as doubted, and any as vouched for, as far as an assertion that held depends on it.
    pub(super) n_doubted: f64,
    pub(super) n_vouched: f64,
    pub(super) is_sliced: bool,
    /// The steps from its last one in the slice to the failure.
    pub(super) distance: usize,
    /// The fewest calls between it and the test.
    pub(super) depth: u32,
    /// How much of the run from the end of loading to the failure was over when it first ran, from 0 to 1.
    pub(super) lateness: f64,
    /// It also ran when no file was being loaded.
    pub(super) is_after_loading: bool,
    pub(super) is_maker: bool,
    pub(super) calls_library: bool,
}

pub(super) fn of(trace: &Trace, slice: &Slice) -> Vec<Record> {
    let mut records = vec![Record { depth: u32::MAX, lateness: 1.0, ..Record::default() }; trace.statements.len()];
    let mut fates = vec![(false, 0.0f32); trace.executions.len()];
    for step in makers::find(trace, slice) {
        records[trace[trace[step].execution].statement.index()].is_maker = true;
    }
    for ((id, step), mark) in (0..).map(StepId).zip(&trace.steps).zip(&slice.marks) {
        let (fate, record) =
            (&mut fates[step.execution.index()], &mut records[trace[step.execution].statement.index()]);
        *fate = (fate.0 || mark.is_sliced, fate.1.max(mark.vouched));
        record.calls_library |= step.op == Op::Library;
        if mark.is_sliced {
            (record.is_sliced, record.distance) = (true, slice.failure.index().saturating_sub(id.index()));
        }
    }

    // For each call, its depth and whether a file is being loaded.
    let mut calls: Vec<(u32, bool)> = Vec::with_capacity(trace.frames.len());
    let script = trace[slice.outermost(trace)].frame;
    for frame in &trace.frames {
        let (function, caller) =
            (&trace[frame.function], frame.caller.and_then(|it| calls.get(trace[it].frame.index())));
        let depth = if function.is_test { 0 } else { caller.map_or(0, |it| it.0) + 1 };
        // The top level under which the failure came is a script at work.
        let is_file = function.name == TOP_LEVEL && calls.len() != script.index();
        let is_loading = is_file || caller.is_some_and(|it| it.1);
        calls.push((depth, is_loading));
    }
    let start = trace.executions.iter().position(|it| !calls[it.frame.index()].1).unwrap_or(0);
    let length = trace[slice.failure].execution.index().saturating_sub(start) + 1;
    for (idx, (execution, (is_sliced, vouched))) in trace.executions.iter().zip(fates).enumerate() {
        let (record, (depth, is_loading)) = (&mut records[execution.statement.index()], calls[execution.frame.index()]);
        record.n_vouched += f64::from(vouched);
        record.n_doubted += f64::from(is_sliced) * f64::from(1.0 - vouched);
        record.depth = record.depth.min(depth);
        record.lateness = record.lateness.min(idx.saturating_sub(start) as f64 / length as f64);
        record.is_after_loading |= !is_loading;
    }
    records
}
