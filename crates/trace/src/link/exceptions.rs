//! Exceptions, and which step is the failure.

use super::{At, Linker, Live, Seen, inputs_of};
use crate::format::{Address, Event, FailureRecord, SiteKind, StatementKind};
use crate::{Execution, ExecutionId, Failure, FailureKind, Input, Op, Role, Site, SiteId, StatementId, StepId, Trace};

/// So many of a statement's last operands are inputs of its exception.
const MOST_OPERANDS: usize = 64;
/// A loop that tested its condition within so many steps of a stop is taken for the one that hangs.
const RECENT_STEPS: usize = 10_000;

/// An exception on its way.
pub(super) struct Flight {
    /// Where it began, unless it has been caught since.
    origin: Option<StepId>,
    last: StepId,
    /// The handlers around that step.
    handlers: Vec<(StatementId, SiteId)>,
}

impl Linker {
    pub(super) fn raise(&mut self, frame: &mut Live, event: &Event<'_>) -> Option<()> {
        let (code, line, seen) = (frame.code.clone(), event.site, self.see(event.value.as_ref()?));
        // A bare `raise` leaves the line as it was.
        let running = frame.running.filter(|&(it, _)| code.covers(it, line) || code.is(it, StatementKind::Raise));
        // Each `finally` and `with` on the way reports it again.
        if frame
            .raised
            .is_some_and(|(it, execution)| it == (seen.object, line) && running.is_none_or(|it| it.1 == execution))
        {
            return Some(());
        }
        if event.link != 0 {
            self.pass_handlers(seen.object);
        }
        let before = frame.last_step;
        let (statement, execution) = running.unwrap_or_else(|| {
            let statement = code.statement_at(line);
            (statement, self.begin(frame, statement))
        });
        frame.raised = Some(((seen.object, line), execution));

        let mut operands = frame.pending.split_off(frame.pending.len().saturating_sub(MOST_OPERANDS));
        operands.append(&mut frame.returned);
        let mut inputs = inputs_of(&operands);
        for operand in operands.iter().filter(|it| !it.seen.is_whole && it.role == Role::Base && it.step.is_some()) {
            // What an object lacks is part of what it holds.
            let site = &code.sites[operand.site];
            inputs.extend(self.contents(&mut At { frame, site, index: operand.site, link: 0 }, operand.seen));
        }
        let has_ended = operands.is_empty() && before.is_some_and(|it| self.trace[it].execution == execution);
        if has_ended || (running.is_none() && code.is(statement, StatementKind::With)) {
            // A context manager did not like how its body ended.
            inputs.extend(before.map(|step| Input { step, role: Role::Operand }));
        }
        // A variable may never have been set.
        let reads = code.sites_of[statement].iter().map(|&it| &code.sites[it]);
        for variable in reads.filter(|it| it.record.kind == SiteKind::Read).filter_map(|it| it.variable) {
            inputs.extend(
                self.slot(frame, variable).filter(|it| it.written.is_none()).iter().flat_map(|it| it.skipped()),
            );
        }
        let flight = self.flights.get(&seen.object).filter(|_| event.link != 0);
        inputs.extend(flight.map(|it| Input { step: it.last, role: Role::Returned }));
        let origin = flight.and_then(|it| it.origin);

        let site = *self.raise_sites.entry(code.statement_id(statement)).or_insert_with(|| {
            self.trace.sites.push(Site { line: code.statements[statement].line, text: "the exception".into() });
            SiteId(self.trace.sites.len() as u32 - 1)
        });
        let step = self.add(execution, site, Op::Raise, seen.value, &inputs);
        self.last_raise = origin.or(Some(step));
        let handlers = code.handlers(statement).into_iter().map(|it| &code.sites[it]);
        let handlers = handlers.map(|it| (code.statement_id(it.record.statement), it.id)).collect();
        self.flights.insert(seen.object, Flight { origin: self.last_raise, last: step, handlers });
        (frame.last_step, frame.running) = (Some(step), None);
        Some(())
    }

    /// An exception has left its frame, so each handler on its way has run, and has let it pass.
    fn pass_handlers(&mut self, exception: Address) {
        let Some(mut flight) = self.flights.remove(&exception) else { return };
        for (statement, site) in flight.handlers.drain(..) {
            let (last, execution) = (&self.trace[flight.last], ExecutionId(self.trace.executions.len() as u32));
            let (value, Execution { frame, control, .. }) = (last.value, &self.trace[last.execution]);
            let handler = Execution { statement, frame: *frame, control: *control };
            self.trace.executions.push(handler);
            flight.last =
                self.add(execution, site, Op::Pass, value, &[Input { step: flight.last, role: Role::Returned }]);
        }
        self.flights.insert(exception, flight);
    }

    pub(super) fn catch(&mut self, at: &mut At<'_>, seen: Seen) -> StepId {
        let raised = self.flights.get(&seen.object).map(|it| Input { step: it.last, role: Role::Returned });
        let step = self.step(at, Op::Catch, seen.value, raised.as_slice());
        self.flights.insert(seen.object, Flight { origin: None, last: step, handlers: Vec::new() });
        self.heap.doubt(seen);
        at.frame.raised = None;
        self.decide(at, step);
        step
    }

    pub(super) fn fail(&mut self, record: FailureRecord) {
        record.exception.inspect(|&it| self.pass_handlers(it));
        let flight = record.exception.and_then(|it| self.flights.get(&it));
        let raised = flight.map(|it| it.origin.unwrap_or(it.last));
        let last = self.trace.steps.len().checked_sub(1).map(|it| StepId(it as u32));
        let step = match record.kind {
            FailureKind::Stopped => {
                let hanging = self.last_loop.filter(|it| it.index() + RECENT_STEPS > self.trace.steps.len());
                raised.or(hanging).or(last)
            }
            _ => raised.or(self.last_raise).or(last),
        };
        // A runner may report one failure twice.
        if let Some(step) = step.filter(|&step| self.trace.failures.last().is_none_or(|it| it.step != step)) {
            self.trace.failures.push(Failure { kind: record.kind, step, test: record.test, message: record.message });
        }
    }

    pub(crate) fn finish(mut self, is_whole: bool) -> Trace {
        if self.trace.failures.is_empty() && !is_whole {
            let message = "The trace ends here, before the run did.".into();
            self.fail(FailureRecord { kind: FailureKind::Stopped, test: String::new(), message, exception: None });
        }
        if let Some(step) = self.last_output.filter(|_| self.trace.failures.is_empty()) {
            let message = "Nothing failed, so the last thing that was printed is taken to be wrong.".into();
            self.trace.failures.push(Failure { kind: FailureKind::Output, step, test: String::new(), message });
        }
        self.trace
    }
}
