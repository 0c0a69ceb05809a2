//! Stack traces, from the failing tests and from the report. Only frames in the program's own code count.

use std::collections::BTreeSet;

use faultlens_core::{Detail, Evidence, FileId, Location};
use foldhash::{HashMap, HashSet};

use super::Witness;
use super::sites::Sites;
use crate::Signal;
use crate::clues::Clues;
use crate::field::{Field, Row, decay};
use crate::frames::Traces;
use crate::pool::{Pool, Unit, fading};
use crate::score::Table;
use crate::shape::{Form, Usage};

/// Deeper frames than this are the callers of everything.
const N_FRAMES: usize = 60;
/// How many of a line's names are compared. A minified line has a whole program's.
const N_NAMES: usize = 50;

pub(super) struct Stacks(HashMap<Unit, Vec<Call>>);

/// A line, or only a function, with the highest place that it has on any trace.
struct Call {
    line: Option<u32>,
    depth: usize,
    /// An index into the failures. Without one, the trace is in the report.
    failure: Option<usize>,
}

impl Stacks {
    pub(super) fn new(clues: &Clues<'_>, sites: &Sites<'_>, failures: &[Traces], report: &Traces) -> Option<Self> {
        let mut calls: HashMap<Unit, Vec<Call>> = HashMap::default();
        let texts = failures.iter().enumerate().map(|(idx, traces)| (Some(idx), traces)).chain([(None, report)]);
        for (failure, stack) in texts.flat_map(|(failure, traces)| traces.stacks.iter().map(move |it| (failure, it))) {
            let mut seen = HashSet::default();
            let own = stack.iter().filter(|&frame| seen.insert(frame)).filter_map(|frame| sites.find(frame));
            let own = own.filter(|it| (clues.is_ranked)(Location { file: it.unit.file, line: it.line.unwrap_or(1) }));
            let own = own.filter(|it| it.line.is_some() || it.unit.function.is_some());
            let mut seen = HashSet::default();
            for (depth, site) in own.filter(|&site| seen.insert(site)).take(N_FRAMES).enumerate() {
                let (calls, call) = (calls.entry(site.unit).or_default(), Call { line: site.line, depth, failure });
                match calls.iter_mut().find(|it| it.line == call.line) {
                    Some(known) if known.depth > depth => *known = call,
                    Some(_) => {}
                    None => calls.push(call),
                }
            }
        }
        (!calls.is_empty()).then_some(Self(calls))
    }

    fn calls_in(&self, unit: Unit) -> &[Call] {
        self.0.get(&unit).map_or(&[], Vec::as_slice)
    }
}

/// The ways in which a line prepares a later one of its function.
struct Lead {
    closeness: f32,
    guards: bool,
    feeds: bool,
}

impl Lead {
    fn of(clues: &Clues<'_>, at: Location, later: u32) -> Option<Self> {
        let (file, distance) = (clues.file(at.file), later.checked_sub(at.line).filter(|&distance| distance > 0)?);
        let mut written = file.names(at.line).take(N_NAMES).filter(|it| it.1 == Usage::Write);
        let feeds = written.any(|(name, _)| file.names(later).take(N_NAMES).any(|it| it.0 == name));
        let closeness = if file.line(at.line).form == Form::Signature { 0.0 } else { decay(6.0)(distance) };
        Some(Self { closeness, guards: file.line(later).guard == Some(at.line), feeds })
    }
}

impl Witness for Stacks {
    fn evidence(&self) -> Evidence {
        Evidence::Stack
    }

    fn name_files(&self, _: &Clues<'_>, files: &mut BTreeSet<FileId>) {
        files.extend(self.0.keys().map(|unit| unit.file));
    }

    fn name_units(&mut self, _: &Clues<'_>, _: &Pool<'_>, units: &mut BTreeSet<Unit>) {
        units.extend(self.0.keys());
    }

    fn testify(&mut self, clues: &Clues<'_>, field: &Field<'_>, table: &mut Table) {
        let calls = field.each(|row| self.calls_in(field.member(row).unit));
        let mut set = |signal, value: &dyn Fn(Row<'_>, &Call) -> f32| {
            table.set(signal, |idx| calls[idx].iter().map(|call| value(field.rows[idx], call)).fold(0.0, f32::max));
        };
        set(Signal::StackTop, &|row, call| f32::from(call.depth == 0 && call.line == Some(row.at.line)));
        set(Signal::StackFunction, &|_, call| (1.0 + fading(call.depth)) / 2.0);
        set(Signal::StackLine, &|row, call| {
            f32::from(call.line.is_some_and(|line| row.file.line(line).head == row.line.head)) * fading(call.depth)
        });
        set(Signal::StackLead, &|row, call| {
            let lead = call.line.and_then(|line| Lead::of(clues, row.at, line));
            lead.map_or(0.0, |it| it.closeness + f32::from(it.guards) + f32::from(it.feeds)) / 2.0 * fading(call.depth)
        });
    }

    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>) {
        let calls = self.calls_in(Unit::of(clues, at));
        let Some(call) = calls.iter().min_by_key(|call| (call.line != Some(at.line), call.depth)) else {
            return Default::default();
        };
        let frame = if call.depth == 0 { "the top frame".to_owned() } else { format!("frame {}", call.depth + 1) };
        let frame = match call.failure {
            Some(idx) => format!("{frame} of the trace of {}", super::tests_code::split(clues.failures[idx].name).1),
            None => format!("{frame} of a trace in the report"),
        };
        let sentence = match call.line.map(|line| (line, Lead::of(clues, at, line))) {
            None => format!("Its function is {frame}, whose line numbers are of another version."),
            Some((line, _)) if line == at.line => format!("It is {frame}."),
            Some((line, Some(lead))) if lead.guards => format!("It decides whether line {line} runs, {frame}."),
            Some((line, Some(lead))) if lead.feeds => format!("It sets a value for line {line}, {frame}."),
            Some((line, _)) => format!("Line {line} of its function is {frame}."),
        };
        (vec![sentence], Vec::new())
    }
}
