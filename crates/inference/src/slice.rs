//! The dynamic slice of the failure, and what the assertions that held vouch for. One sweep from the end gives both.

use std::ops::Range;

use faultlens_trace::{ExecutionId, FrameId, Input, Op, Role, StepId, Trace};

use crate::strength::{dependences, explanation};

/// What is known of each step of the trace.
pub(crate) struct Slice {
    /// Where the failure began.
    pub(crate) failure: StepId,
    /// The step that is known to be wrong. It is a later one if a handler could have ended the failure.
    pub(crate) end: StepId,
    /// The calls from this one on only put the failure into words.
    pub(crate) first_explaining: Option<FrameId>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) n_steps: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    /// Whether the failure depends on it.
    pub(crate) is_sliced: bool,
    /// Whether the slice uses it in another execution than its own. A statement's errors show in such steps.
    pub(crate) is_result: bool,
    /// The chance that an error in it would have broken an assertion that held, by the surest path.
    pub(crate) vouched: f32,
    /// The same, by paths that leave the slice at once. The others are the first pass's to follow.
    pub(crate) vouched_outside: f32,
}

/// Less than this vouches for nothing.
const FAINTEST: f32 = 1e-3;

impl Slice {
    pub(crate) fn new(trace: &Trace, failure: StepId) -> Self {
        // An exception that is caught and raised again went wrong where it was first raised.
        let earlier = |&step: &StepId| {
            let is_same = |it: &StepId| {
                matches!(trace[*it].op, Op::Raise | Op::Catch | Op::Pass) && trace[*it].value == trace[step].value
            };
            trace.inputs(step).iter().map(|input| input.step).find(is_same)
        };
        let failure = std::iter::successors(Some(failure), earlier).last().unwrap_or(failure);
        let (mut last, mut end) = (failure, failure);
        for step in (failure.0..trace.steps.len() as u32).map(StepId) {
            let is_next = trace.inputs(step).contains(&Input { step: last, role: Role::Returned });
            match trace[step].op {
                Op::Pass if is_next && !trace[trace.statement(step).function].is_test => (last, end) = (step, step),
                Op::Raise | Op::Pass if is_next => last = step,
                _ => {}
            }
        }
        let first_explaining = explanation(trace, failure).map(|it| trace[trace[it].execution].frame);
        let mut marks = vec![Mark::default(); trace.steps.len()];
        marks[end.index()] = Mark { is_sliced: true, is_result: true, ..Mark::default() };
        Self { failure, end, first_explaining, marks, n_steps: 0 }
    }

    /// The statement at the bottom of the stack when the failure came.
    pub(crate) fn outermost(&self, trace: &Trace) -> ExecutionId {
        let failing = trace[self.failure].execution;
        std::iter::successors(Some(failing), |&it| trace[trace[it].frame].caller).last().unwrap_or(failing)
    }

    /// Takes in some steps. All later ones must have been taken in.
    pub(crate) fn sweep(&mut self, trace: &Trace, steps: Range<usize>) {
        for step in steps.rev().map(|idx| StepId(idx as u32)) {
            let mark = &mut self.marks[step.index()];
            if trace[step].op == Op::Assert {
                mark.vouched = 1.0;
            }
            let mark = *mark;
            if !mark.is_sliced && mark.vouched < FAINTEST {
                continue;
            }
            self.n_steps += usize::from(mark.is_sliced);
            for (source, strength) in dependences(trace, step) {
                let earlier = &mut self.marks[source.index()];
                earlier.vouched = earlier.vouched.max(mark.vouched * strength);
                if mark.is_sliced {
                    earlier.is_sliced = true;
                    earlier.is_result |= trace[source].execution != trace[step].execution;
                } else {
                    earlier.vouched_outside = earlier.vouched_outside.max(mark.vouched * strength);
                }
            }
        }
    }
}
