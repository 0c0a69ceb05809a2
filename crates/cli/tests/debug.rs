//! `faultlens debug`, and a trace as evidence in `locate`.
#![cfg(test)]

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The fault is on line 3, which should divide by 100.
const SHOP: &str = "\
def price(items, percent):
    net = sum(items)
    share = percent / 10
    discount = net * share
    return round(net - discount, 2)
";

/// A folder with `shop.py`, and `run.trace` of this test of it.
fn recorded(test: &str) -> TempDir {
    recorded_with(SHOP, test)
}

fn recorded_with(shop: &str, test: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shop.py"), shop).unwrap();
    fs::write(folder.path().join("test_shop.py"), format!("from shop import price\n{test}\n")).unwrap();
    run(&folder, &["trace", "--output", "run.trace", "--", "python3", "test_shop.py"], "");
    folder
}

fn failing() -> TempDir {
    recorded("assert price([30, 50], 25) == 60")
}

/// The exit code, standard output and standard error.
fn run(folder: &TempDir, arguments: &[&str], typed: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    command.current_dir(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

fn debug(folder: &TempDir, typed: &str) -> String {
    let (code, output, errors) = run(folder, &["debug", "run.trace"], typed);
    assert_eq!((code, &*errors), (0, ""));
    output
}

/// The lines of the last question that was asked.
fn last_question(output: &str) -> Vec<&str> {
    output[output.rfind("Question ").unwrap()..].lines().take_while(|line| !line.starts_with('>')).collect()
}

#[test]
fn true_answers_lead_to_the_fault() {
    let (folder, mut typed) = (failing(), String::new());
    for _ in 0..3 {
        let output = debug(&folder, &typed);
        let question = last_question(&output);
        if question[0].contains("shop.py:3 ") {
            let ending = "The root cause is shop.py:3 (in price)\n    share = percent / 10\n";
            return assert!(debug(&folder, &(typed + "f\n")).ends_with(ending));
        }
        let is_right = |line: &str| ["= [30, 50]", "= 80", "= 25"].iter().any(|value| line.ends_with(value));
        typed.extend(question[2..].iter().map(|line| if is_right(line) { 'r' } else { 'w' }).chain(['\n']));
    }
    panic!("{}", debug(&folder, &typed));
}

/// The lines of `shop.py` that are suspected before any question.
fn suspects(shop: &str, test: &str) -> Vec<u32> {
    let (_, csv, _) = run(&recorded_with(shop, test), &["debug", "run.trace", "--format", "csv"], "");
    csv.lines().filter_map(|row| row.split_once(",shop.py,")?.1.split(',').next()?.parse().ok()).collect()
}

#[test]
fn a_handler_that_let_the_exception_pass_is_a_suspect() {
    let shop = "\
def price(text):
    try:
        try:
            return int(text)
        except ValueError:
            return int(float(text))
        except OSError:
            return 1
    except TypeError:
        return 0
";
    let lines = suspects(shop, "price('1e999')");
    assert!(lines.contains(&6) && lines.contains(&9) && !lines.contains(&7), "{lines:?}");
}

#[test]
fn what_only_puts_the_failure_into_words_is_no_suspect() {
    let shop = "\
class price:
    def __init__(self, cents):
        self.cents = cents * 10
    def __eq__(self, other):
        return self.cents == other
    def __repr__(self):
        return f'{self.cents / 100}'
";
    let lines = suspects(shop, "import unittest\nunittest.TestCase().assertEqual(price(2), 2)");
    assert!(lines.contains(&3) && lines.contains(&5) && !lines.contains(&7), "{lines:?}");
}

#[test]
fn a_call_that_ran_once_stays_a_suspect_though_its_function_is_folded() {
    let shop = "\
def price(n):
    parts = []
    def add(part):
        parts.append(part)
    for turn in range(n):
        add(1)
        if turn == n // 2:
            add(7)
    return sum(parts)
";
    assert!(suspects(shop, "assert price(5000) == 5000").contains(&8));
}

#[test]
fn the_example_needs_no_question() {
    let trace = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/examples/courier/run.trace");
    let (_, csv, _) = run(&tempfile::tempdir().unwrap(), &["debug", trace, "--format", "csv"], "");
    assert!(csv.lines().nth(1).is_some_and(|row| row.starts_with("1,courier/target.py,9,")), "{csv}");
}

#[test]
fn an_answer_shows_what_it_moved_and_can_be_undone() {
    let folder = failing();
    let (fresh, answered, undone) =
        (debug(&folder, ""), debug(&folder, "\u{feff}W\r\n"), debug(&folder, "wrong\nu\nundo\n"));
    assert!(fresh.contains("Likeliest root causes:") && fresh.contains("From the first of them to the failure:"));
    assert!(answered.contains(" is wrong.\n") && answered.contains("% -> "), "{answered}");
    assert!(last_question(&answered)[0].starts_with("Question 2"));
    assert!(undone.contains("The last answer is taken back.") && undone.contains("There is no answer to take back."));
    assert_eq!(last_question(&undone), last_question(&fresh));
}

#[test]
fn what_is_no_answer_counts_for_nothing() {
    let output = debug(&failing(), "\nyes\nrrrrrrrrr\nq\n");
    assert_eq!((output.matches(" to judge.").count(), output.matches("Question ").count()), (3, 1));
}

#[test]
fn values_cannot_drive_the_terminal() {
    let output = debug(&recorded("assert price([1], 1) == 0, '\x1b[2J' # \x1b[31m"), "");
    assert!(output.contains("[31m") && !output.contains('\x1b'), "{output}");
}

#[test]
fn the_ranking_is_that_of_locate_and_enters_the_blend() {
    let folder = failing();
    let (code, csv, errors) = run(&folder, &["debug", "run.trace", "--format", "csv"], "");
    assert_eq!((code, &*errors), (0, ""));
    assert!(
        csv.starts_with("rank,file,line,score") && csv.contains(",shop.py,3,") && !csv.contains("test_shop"),
        "{csv}"
    );
    assert_eq!(run(&folder, &["locate", ".", "--method", "trace", "--format", "csv"], "").1, csv);
    let (_, blend, _) = run(&folder, &["locate", "."], "");
    assert!(blend.contains("ranked by Blend") && blend.contains("the chance that it is the root cause is"), "{blend}");
}

#[test]
fn evaluate_scores_the_trace() {
    let (folder, cases) = (failing(), tempfile::tempdir().unwrap());
    fs::create_dir(cases.path().join("shop-1")).unwrap();
    fs::copy(folder.path().join("run.trace"), cases.path().join("shop-1/run.trace")).unwrap();
    fs::write(cases.path().join("shop-1/truth.csv"), "file,line\nshop.py,3\n").unwrap();
    let (code, output, errors) = run(&cases, &["evaluate", ".", "--method", "trace"], "");
    let row = output.lines().find(|line| line.starts_with("Trace"));
    assert!(code == 0 && row.is_some_and(|row| row.contains("100.0")), "{output}{errors}");
}

#[test]
fn a_trace_ranks_nothing_in_source_that_has_changed() {
    let folder = failing();
    let locate = || run(&folder, &["locate", ".", "--method", "trace", "--format", "csv"], "");
    let before = locate();
    fs::write(folder.path().join("shop.py"), format!("\u{feff}{}", SHOP.replace('\n', " \r\n"))).unwrap();
    assert_eq!(locate(), before);
    fs::write(folder.path().join("shop.py"), format!("import math\n{SHOP}")).unwrap();
    let (_, csv, errors) = locate();
    assert!(errors.contains("It was recorded on another version of shop.py") && !csv.contains("shop.py"), "{errors}");
}

#[test]
fn what_cannot_be_debugged_is_named() {
    let folder = recorded("assert price([1], 0) == 1");
    for (arguments, code, message) in [
        (["debug", "run.trace"].as_slice(), 1, "Nothing failed in this run."),
        (&["debug", "shop.py"], 1, "shop.py gives no trace."),
        (&["debug", "run.trace", "--failure", "2"], 2, "the run has 0 failures."),
    ] {
        let (found, output, errors) = run(&folder, arguments, "");
        assert!(found == code && output.is_empty() && errors.contains(message), "{arguments:?}: {errors}");
    }
}

#[test]
fn a_test_that_fails_by_itself_is_the_suspect_and_a_ranking_says_so() {
    let folder = recorded("data = {'a': 1}\nkey = 'b'\nassert data[key] == 1");
    let output = debug(&folder, "");
    let first = output.lines().skip_while(|line| *line != "Likeliest root causes:").nth(1);
    assert!(first.is_some_and(|line| line.contains(" test_shop.py:")), "{output}");
    let (_, _, errors) = run(&folder, &["debug", "run.trace", "--format", "csv"], "");
    assert!(errors.contains("depends on test code alone, such as test_shop.py:"), "{errors}");
}
