//! The Trace view: a debugging session with the code and the steps around one step.

use std::sync::Arc;

use faultlens_core::wording::clip;
use faultlens_core::{Diagnostic, Location, paths};
use faultlens_protocol::Segment;
use faultlens_protocol::debugging::{Answer, Debugging};
use faultlens_protocol::inquiry::{Inquiry, StepRow, TraceScreen, TracedLine};
use faultlens_trace::{Op, StepId, Trace};
use foldhash::HashMap;

use crate::debugger::percent;
use crate::{Analysis, Cancelled, Debugger, Pace};

/// How much is shown on each side of a step.
const N_LINES: u32 = 60;
const N_STEPS: usize = 25;
/// How far back the values beside the code are looked for.
const N_RECALLED: usize = 50_000;
const N_FAILURES: usize = 200;
const VALUE_CHARS: usize = 120;
const QUOTES: [char; 2] = ['\'', '"'];

/// One failure of a case's trace, opened for the Trace view.
pub struct OpenFailure {
    trace: Arc<Trace>,
    failure: u32,
    /// With all that it shows for its answers so far.
    opened: Result<(Debugger, Debugging), Diagnostic>,
    /// The answers as they were given. One that does not fit is passed over.
    given: Vec<(Answer, bool)>,
}

impl OpenFailure {
    /// Slices the run, and infers what can be without a question.
    pub async fn open(trace: Arc<Trace>, failure: u32, pace: &dyn Pace) -> Result<Self, Cancelled> {
        let opened = Debugger::open(trace.clone(), failure as usize, pace).await?;
        let opened = opened.map(|debugger| (debugger.view(), debugger)).map(|(view, debugger)| (debugger, view));
        Ok(Self { trace, failure, opened, given: Vec::new() })
    }

    /// Whether it is this failure of this very trace.
    pub fn is(&self, trace: &Arc<Trace>, failure: u32) -> bool {
        Arc::ptr_eq(&self.trace, trace) && self.failure == failure
    }

    /// The view after the inquiry's answers, at the step that the user picked. `None` if it is about something else.
    pub fn screen(
        &mut self,
        analysis: &Analysis,
        inquiry: &Inquiry,
        picked: Option<u32>,
    ) -> Option<Result<TraceScreen, Diagnostic>> {
        analysis.trace().filter(|trace| self.is(trace, inquiry.failure))?;
        self.follow(&inquiry.answers);
        let (debugger, session) = match &self.opened {
            Ok(opened) => opened,
            Err(why) => return Some(Err(why.clone())),
        };
        let trace = &*self.trace;
        let picked = picked.or(inquiry.found).filter(|&step| (step as usize) < trace.steps.len());
        let shown = (picked.and_then(|step| debugger.question(step)))
            .or_else(|| session.question.clone())
            .or_else(|| debugger.question(session.causes.first()?.instance.step))?;
        let step = shown.instance.step;
        let row = |step: u32| step_row(debugger, StepId(step));
        let mut steps: Vec<_> = (0..step).rev().filter_map(row).take(N_STEPS).collect();
        steps.reverse();
        let previous = steps.last().map(|it| it.step);
        steps.extend((step..trace.steps.len() as u32).filter_map(row).take(N_STEPS + 1));
        let next = steps.iter().map(|it| it.step).find(|&it| it > step);
        let failures = trace.failures.iter().take(N_FAILURES);
        let location = analysis.location_of(trace, StepId(step));
        Some(Ok(TraceScreen {
            session: session.clone(),
            failures: failures.map(|it| clip(if it.test.is_empty() { &it.message } else { &it.test }, 100)).collect(),
            shown,
            code: analysis.traced_code(debugger, StepId(step)),
            steps,
            neighbours: [previous, next],
            place: location.map(|it| analysis.case.evidence.program.place_of(it)),
        }))
    }

    /// Takes back and gives answers until they are these.
    fn follow(&mut self, answers: &[Answer]) {
        let Ok((debugger, session)) = &mut self.opened else { return };
        let n_same = self.given.iter().zip(answers).take_while(|(given, answer)| given.0 == **answer).count();
        if n_same == self.given.len() && n_same == answers.len() {
            return;
        }
        for _ in self.given.drain(n_same..).filter(|&(_, fits)| fits) {
            debugger.undo();
        }
        self.given.extend(answers[n_same..].iter().map(|it| (it.clone(), debugger.answer(it.clone()).is_ok())));
        *session = debugger.view();
    }
}

/// A literal says no more than its code does, and a merge is no work of its statement.
fn is_worth_showing(trace: &Trace, step: StepId) -> bool {
    !matches!(trace[step].op, Op::Merge | Op::Jump)
        && trace.name(step).trim_matches(QUOTES) != trace.value(step).text.trim_matches(QUOTES)
}

fn in_words(trace: &Trace, step: StepId) -> String {
    let sign =
        if matches!(trace[step].op, Op::Branch | Op::Assert | Op::Raise | Op::Catch | Op::Pass) { ":" } else { " =" };
    format!("{}{sign} {}", trace.name(step), clip(&trace.value(step).text, VALUE_CHARS))
}

fn step_row(debugger: &Debugger, step: StepId) -> Option<StepRow> {
    let trace = debugger.trace();
    let chance = debugger.chance_wrong(step.0).filter(|_| is_worth_showing(trace, step))?;
    let statement = trace.statement(step);
    Some(StepRow {
        step: step.0,
        place: format!("{}:{}", paths::file_name(&trace.source(statement).path), statement.line),
        text: in_words(trace, step),
        note: format!("{} wrong", percent(chance)),
    })
}

impl Analysis {
    fn location_of(&self, trace: &Trace, step: StepId) -> Option<Location> {
        let statement = trace.statement(step);
        let file = self.case.evidence.traced.as_ref()?.files[trace[statement.function].source.index()]?;
        Some(Location { file, line: statement.line })
    }

    /// The code as it ran. It has colours if the case's own file is the same.
    fn traced_code(&self, debugger: &Debugger, step: StepId) -> Vec<TracedLine> {
        let trace = debugger.trace();
        let (statement, execution) = (trace.statement(step), trace[step].execution);
        let mut latest = HashMap::default();
        let own = (step.0..trace.steps.len() as u32)
            .take(N_STEPS)
            .rev()
            .filter(|&it| trace[StepId(it)].execution == execution);
        for earlier in own.chain((0..step.0).rev().take(N_RECALLED)).map(StepId) {
            let is_here = trace[trace[earlier].execution].frame == trace[execution].frame;
            if is_here && debugger.chance_wrong(earlier.0).is_some() && is_worth_showing(trace, earlier) {
                latest.entry(trace.statement(earlier).line).or_insert(earlier);
            }
        }
        let location = self.location_of(trace, step);
        let parsed = location.and_then(|it| Some((it.file, self.case.evidence.program.file(it.file).source()?)));
        let first = statement.line.saturating_sub(N_LINES).max(1);
        let lines = (1..).zip(trace.source(statement).text.lines()).skip(first as usize - 1);
        let traced = |(line, text): (u32, &str)| TracedLine {
            line,
            segments: match parsed {
                Some((file, source)) => self.code_line(source, Location { file, line }, None).segments,
                None => vec![Segment { text: clip(text, 2000), class: None, word_idx: None }],
            },
            is_shown: (statement.line..=statement.last_line).contains(&line),
            latest: latest.get(&line).map(|&step| (step.0, in_words(trace, step))),
        };
        lines.take(2 * N_LINES as usize + 1).map(traced).collect()
    }
}
