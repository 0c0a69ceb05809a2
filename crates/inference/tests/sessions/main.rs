//! Sessions on small runs whose right reading is plain.

mod run;

use std::sync::Arc;

use faultlens_inference::simulated::User;
use faultlens_inference::{Operand, Session};
use faultlens_protocol::debugging::Judgement::{Right, Unsure, Wrong};
use faultlens_protocol::debugging::{Answer, Judgement};
use faultlens_trace::{Op, StatementId, StepId};

use crate::run::{Run, TEST};

fn chance(session: &Session, line: u32) -> f64 {
    session.causes().iter().find(|cause| cause.statement.0 == line).map_or(0.0, |cause| cause.probability)
}

fn answer(session: &mut Session, step: StepId, judgements: &[Judgement]) {
    session.answer(&Answer { step: step.0, judgements: judgements.to_vec() }).expect("it fits");
}

/// Each line hands its value to the next. The step of line `n` is `n`.
fn pipeline(n_lines: u32) -> Session {
    let mut run = Run::new(&"x = f(x)\n".repeat(n_lines as usize));
    let input = run.copy(TEST, 0, &[]);
    let output = (1..=n_lines).fold(input, |x, line| run.copy(line, line, &[x]));
    run.fail("", &[output])
}

/// How many statements of a pipeline are shown. `judge` is given each value's true judgement.
fn n_shown(session: &mut Session, fault: u32, mut judge: impl FnMut(Judgement) -> Judgement) -> u32 {
    session.restart();
    let is_found = |_: &u32| {
        let step = session.question().expect("the fault is left to ask about");
        let judgements = [step.0 - 1, step.0].map(|value| judge(if value < fault { Right } else { Wrong }));
        answer(session, step, &judgements);
        step.0 == fault
    };
    (1..).find(is_found).expect("the range has no end")
}

#[test]
fn questions_halve_a_pipeline() {
    let mut session = pipeline(63);
    let counts: Vec<_> = (1..=63).map(|fault| n_shown(&mut session, fault, |it| it)).collect();
    assert!(counts.iter().sum::<u32>() <= 6 * 63 && counts.iter().all(|&n| n <= 9), "{counts:?}");
}

#[test]
fn a_wrong_answer_is_survived() {
    let mut session = pipeline(31);
    for fault in 1..=31 {
        let mut n_judged = 0;
        let n_shown = n_shown(&mut session, fault, |truth| {
            n_judged += 1;
            [truth, if truth == Right { Wrong } else { Right }][usize::from(n_judged <= 2)]
        });
        assert!(n_shown <= 16, "{n_shown} for line {fault}");
    }
}

#[test]
fn answers_can_be_undone_and_replayed() {
    let mut session = pipeline(9);
    let at_first = session.causes();
    answer(&mut session, StepId(3), &[Right, Right]);
    let after_one = session.causes();
    answer(&mut session, StepId(5), &[Wrong, Unsure]);
    assert_eq!(session.causes()[0].statement.0, 4);
    assert_eq!(session.chain(StatementId(4)), Vec::from_iter((4..=10).map(StepId)));
    let [before, after] = [2, 7].map(|step| session.chance_wrong(StepId(step)).unwrap());
    assert!(before < 0.2 && after > 0.8, "{before}, {after}");
    assert!((session.causes().iter().map(|cause| cause.probability).sum::<f64>() - 1.0).abs() < 1e-9);

    let mut replayed = pipeline(9);
    session.answers().iter().for_each(|answer| replayed.answer(answer).unwrap());
    assert_eq!((replayed.causes(), replayed.question()), (session.causes(), session.question()));
    assert_eq!((session.undo(), session.causes()), (true, after_one));
    assert_eq!((session.undo(), session.causes()), (true, at_first));
    assert!(!session.undo());
}

#[test]
fn an_answer_from_another_trace_changes_nothing() {
    let mut session = pipeline(3);
    for (step, judgements) in [(99, vec![Right, Right]), (2, vec![Right])] {
        assert!(session.answer(&Answer { step, judgements }).is_err());
    }
    assert_eq!(session.answers(), []);
}

#[test]
fn a_run_that_did_not_fail_is_refused() {
    let refusal = Session::new(Arc::new(Run::new("x = 1").trace), 0).err().unwrap();
    assert_eq!(refusal.cause, "Nothing failed in this run.");
}

#[test]
fn the_slice_follows_control_and_leaves_out_the_rest() {
    let mut run = Run::new("a = 1\nif a\nb = 2\nc = 3");
    let a = run.copy(1, "True", &[]);
    run.control = Some(run.step(2, Op::Branch, "True", &[a]));
    let b = run.copy(3, 2, &[]);
    run.copy(4, 3, &[]);
    let session = run.fail("", &[b]);
    assert_eq!(session.n_sliced(), 4);
    assert_eq!(session.chain(StatementId(1)), [0, 1, 2, 4].map(StepId));
    // What ran beside the slice may lack code, so it stays a faint suspect. The test is none.
    let aside = chance(&session, 4);
    assert!(aside > 0.0 && (1..=3).all(|line| chance(&session, line) > aside));
    assert_eq!(chance(&session, TEST), 0.0);
}

#[test]
fn an_error_gets_through_a_copy_more_surely_than_through_a_remainder() {
    let [copied, narrowed] = [[Op::Copy, Op::Modulo], [Op::Modulo, Op::Copy]].map(|ops| {
        let mut run = Run::new("a = 7\nb = 7\nc = f(a)\nd = f(b)");
        let [a, b] = [1, 2].map(|line| run.copy(line, 7, &[]));
        let ends = [run.step(3, ops[0], 1, &[a]), run.step(4, ops[1], 1, &[b])];
        chance(&run.fail("", &ends), 1)
    });
    assert!(copied > 1.2 * narrowed, "{copied}, {narrowed}");
}

#[test]
fn a_line_whose_other_executions_went_right_is_trusted() {
    let mut run = Run::new("a = f(x)\nb = f(a)");
    for turn in 0..3 {
        let a = run.copy(1, turn, &[]);
        run.step(TEST, Op::Assert, "True", &[a]);
    }
    let a = run.copy(1, 3, &[]);
    let b = run.copy(2, 3, &[a]);
    let session = run.fail("", &[b]);
    assert!(chance(&session, 2) > 1.2 * chance(&session, 1));
}

#[test]
fn a_line_that_is_named_like_the_test_is_suspected() {
    let [named, other] = ["test_totals", "test_taxes"].map(|test| {
        let mut run = Run::new("total = f(x)\ntax = f(x)\npass");
        run.begin_function(3);
        let ends = [1, 2].map(|line| run.copy(line, 0, &[]));
        chance(&run.fail(test, &ends), 1)
    });
    assert!(named > 1.2 * other, "{named}, {other}");
}

#[test]
fn a_function_is_suspected_by_the_rare_words_of_the_test_s_name() {
    let [rare, common, other] = ["test_it[refund]", "test_it[order]", "test_it[voucher]"].map(|test| {
        let mut run = Run::new("x = f(order)\ny = refund(order)\nx = f(order)\ny = voucher(order)");
        run.begin_function(3);
        let ends = [1, 3].map(|line| run.copy(line, 0, &[]));
        chance(&run.fail(test, &ends), 1)
    });
    assert!(rare > 1.3 * common && common > 1.3 * other, "{rare}, {common}, {other}");
}

#[test]
fn the_line_where_the_unexpected_part_first_shows_is_suspected() {
    for (middle, line) in [("'pa--bq'", 1), ("'pa bq'", 2)] {
        let mut run = Run::new("x = f(x)\nx = g(x)\nx = h(x)");
        let first = run.copy(1, middle, &[]);
        let second = run.copy(2, "'<pa--bq>'", &[first]);
        let third = run.copy(3, "'<<pa--bq>>'", &[second]);
        let ends = [run.step(TEST, Op::Call, "'<<pa--bq>>'", &[third]), run.copy(TEST, "'<<pa-bq>>'", &[])];
        assert_eq!(run.fail("", &ends).causes()[0].statement.0, line);
    }
}

#[test]
fn a_long_loop_is_folded_and_keeps_what_happened_once() {
    let mut run = Run::new("sum = 0\nif i\nsum += i\nsum -= 1");
    let mut sum = run.copy(1, 0, &[]);
    for turn in 0..100_000 {
        run.control = Some(run.step(2, Op::Branch, "True", &[sum]));
        sum = run.copy(if turn == 50_000 { 4 } else { 3 }, turn, &[sum]);
    }
    let session = run.fail("", &[sum]);
    assert_eq!((session.n_sliced(), session.chance_wrong(StepId(80_000))), (200_002, None));
    assert!((1..=4).all(|line| chance(&session, line) > 0.02), "{:?}", session.causes());
    assert_eq!(session.chain(StatementId(4))[0], StepId(100_002));
}

#[test]
fn the_simulated_user_compares_like_turns_and_is_unsure_of_the_rest() {
    let record = |guard: &str, values: &[Option<u32>]| {
        let mut run = Run::new(&format!("for x\n  if {guard}\n    y = x"));
        let turn = |value: &Option<u32>| {
            (1..=2).for_each(|line| _ = run.step(line, Op::Branch, "True", &[]));
            value.map(|value| run.copy(3, value, &[]))
        };
        let steps: Vec<_> = values.iter().filter_map(turn).collect();
        (run.trace, steps)
    };
    let (buggy, steps) = record("x > 0", &[Some(1), Some(2), Some(3), Some(4)]);
    let (fixed, _) = record("x > 1", &[None, Some(2), Some(9)]);
    let user = User::new(&buggy, &fixed);
    let judge = |&step: &StepId| user.judge(buggy[step].execution, Operand { step, is_written: true });
    assert_eq!(Vec::from_iter(steps.iter().map(judge)), [Unsure, Right, Wrong, Unsure]);
}
