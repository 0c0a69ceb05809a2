//! How surely an error gets through each kind of operation: the chance that a value is wrong because one input is.

use faultlens_trace::{Input, Op, Role, StepId, Trace};

/// The value is handed on as it is.
const COPIED: f32 = 0.99;
/// The input is a part of the object.
const HELD: f32 = 0.8;
/// Different inputs mostly give different results.
const COMPUTED: f32 = 0.7;
/// Many inputs give one result, or only a part of the input is used.
const NARROWED: f32 = 0.6;
/// The result is one of two.
pub(crate) const DECIDED: f32 = 0.5;
/// The input only says which object or function is meant.
const NAMED: f32 = 0.2;
/// From a branch that went the wrong way to what ran because of it.
const CONTROL: f32 = 0.9;
/// From a branch to what it left unchanged.
const SKIPPED: f32 = 0.7;
/// From a statement outside the slice to the next value in it. Code that is missing leaves no dependence.
pub(crate) const MISSING: f32 = 0.1;

fn of(trace: &Trace, step: StepId, input: Input) -> f32 {
    let is_true = |step| trace.value(step).text.eq_ignore_ascii_case("true");
    let is_boolean = |step| is_true(step) || trace.value(step).text.eq_ignore_ascii_case("false");
    match (input.role, trace[step].op) {
        (Role::Stored | Role::Returned, _) => COPIED,
        // An exception is often about the very object, such as one that is missing.
        (_, Op::Raise) | (Role::Key | Role::Condition, _) => COMPUTED,
        (Role::Base, _) => NAMED,
        (Role::Skipped, _) => SKIPPED,
        (_, Op::Attribute | Op::Element | Op::Item) => NARROWED,
        (Role::Contents, _) => HELD,
        (_, Op::Branch | Op::Logic | Op::Assert) if is_boolean(input.step) => COPIED,
        // Two values are seldom equal by mistake.
        (_, Op::Equality) if is_true(step) => COMPUTED,
        (_, Op::Equality | Op::Compare | Op::Branch | Op::Assert) => DECIDED,
        (_, Op::Modulo | Op::Logic) => NARROWED,
        (_, Op::Compute | Op::Build | Op::Library | Op::Mutate) => COMPUTED,
        _ => COPIED,
    }
}

/// The first result that a test runner asked for only to explain a failed assertion. It begins with the values' texts.
pub(crate) fn explanation(trace: &Trace, step: StepId) -> Option<StepId> {
    let inputs = if trace[step].op == Op::Raise { trace.inputs(step) } else { &[] };
    let mut results = inputs.iter().filter(|it| it.role == Role::Returned && trace[it.step].op == Op::Return);
    let first = results.find(|it| trace[trace.statement(it.step).function].name.ends_with("__repr__"));
    first.map(|it| it.step).filter(|_| trace[trace.statement(step).function].is_test)
}

/// What a step depends on, with the strength of each. Its statement's own literals are part of the statement. The
/// branch that controls it is left out where an input ran under that branch too, and so carries the error already.
pub(crate) fn dependences(trace: &Trace, step: StepId) -> impl Iterator<Item = (StepId, f32)> {
    let control_of = |step: StepId| trace[trace[step].execution].control;
    let is_literal = move |it: StepId| trace[it].op == Op::Constant && trace[it].execution == trace[step].execution;
    let explanation = explanation(trace, step);
    let explains = move |it: &Input| it.role == Role::Returned && explanation.is_some_and(|first| it.step >= first);
    let inputs = trace.inputs(step).iter().filter(move |input| !is_literal(input.step) && !explains(input));
    let data = inputs.map(move |&input| (input.step, of(trace, step, input)));
    let is_carried =
        data.clone().any(|(input, strength)| control_of(input) == control_of(step) && strength >= NARROWED);
    data.chain(control_of(step).filter(|_| !is_carried).map(|branch| (branch, CONTROL)))
}
