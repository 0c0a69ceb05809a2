//! `faultlens trace` with a real Python. `FAULTLENS_PYTHONS` names others to try, as a search path does.
#![cfg(test)]

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, SystemTime};

use faultlens_trace::{FailureKind, Input, Op, Role, Trace};
use tempfile::TempDir;

const SAMPLE: &[u8] = include_bytes!("../../../trace/tests/format-1.trace");

struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("my shop (é) ").tempdir().unwrap();
        fs::create_dir(folder.path().join("project")).unwrap();
        let project = Self(folder);
        for (name, text) in files {
            fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
            fs::write(project.path(name), text).unwrap();
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("project").join(name)
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_remove("PYTHONPATH").env_remove("PYTHONDONTWRITEBYTECODE");
        command
    }

    fn recorder(&self, options: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_faultlens"));
        command.args(["trace", "--output", "../run.trace"]).args(options).arg("--");
        command.env("FAULTLENS_CACHE", self.path("../cache"));
        command
    }

    fn record(&self, options: &[&str]) -> Output {
        self.recorder(options).args(["python3", "main.py"]).output().unwrap()
    }

    fn trace(&self) -> Trace {
        let (trace, diagnostics) = faultlens_trace::read(&fs::read(self.path("../run.trace")).unwrap()[..]).unwrap();
        assert_eq!(diagnostics, []);
        trace
    }
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Each program of a file with each Python that can run it, and a name for the pair.
fn programs(file: &'static str) -> Vec<(String, PathBuf, &'static str)> {
    let pythons = std::env::var_os("FAULTLENS_PYTHONS").unwrap_or("python3".into());
    let mut all = Vec::new();
    for python in std::env::split_paths(&pythons) {
        let version = Command::new(&python).args(["-c", "import sys; print(sys.version_info[1])"]).output().unwrap();
        let minor: u32 = String::from_utf8_lossy(&version.stdout).trim().parse().unwrap();
        for (name, text) in file.split("\n--- ").skip(1).map(|it| it.split_once('\n').unwrap()) {
            if name.split_once(" 3.").is_none_or(|(_, oldest)| oldest.parse::<u32>().unwrap() <= minor) {
                all.push((format!("{name} (3.{minor})"), python.clone(), text));
            }
        }
    }
    all
}

/// The file and line of each statement on which the first failure depends. Of a base, only which object it is counts.
fn slice(trace: &Trace) -> BTreeSet<(&str, u32)> {
    let (mut seen, mut waiting, mut lines) = (BTreeSet::new(), vec![(trace.failures[0].step, false)], BTreeSet::new());
    while let Some((step, is_base)) = waiting.pop() {
        if seen.insert((step, is_base)) {
            let counts = |it: &&Input| !is_base || (it.role != Role::Contents && trace[step].op != Op::Build);
            let inputs = trace.inputs(step).iter().filter(counts);
            waiting.extend(inputs.map(|it| (it.step, it.role == Role::Base || (is_base && it.role != Role::Key))));
            if trace[step].op != Op::Merge {
                waiting.extend(trace[trace[step].execution].control.map(|it| (it, false)));
                lines.insert((trace.source(trace.statement(step)).path.as_str(), trace.statement(step).line));
            }
        }
    }
    lines
}

#[test]
fn a_failure_depends_on_the_lines_that_made_it() {
    let mut faults = Vec::new();
    for (name, python, text) in programs(include_str!("slices.txt")) {
        let project = Project::with(&[("main.py", text)]);
        let output = project.recorder(&[]).arg(python).arg("main.py").output().unwrap();
        let trace = project.trace();
        assert!(!trace.failures.is_empty(), "{name}: {}", errors(&output));
        let slice = slice(&trace);
        for (number, line) in (1..).zip(text.lines()) {
            if line.ends_with(if slice.contains(&("main.py", number)) { "# out" } else { "# in" }) {
                faults.push(format!("{name}: {line}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_program_does_what_it_would_have_done() {
    let mut faults = Vec::new();
    for (name, python, text) in programs(include_str!("unchanged.txt")) {
        let project = Project::with(&[("main.py", text)]);
        let usual = project.command(&python).arg("main.py").output().unwrap();
        let traced = project.recorder(&[]).arg(python).arg("main.py").output().unwrap();
        let seen = |output: &Output| {
            let errors = errors(output);
            let own = errors.find("note: ../run.trace").or(errors.find("error: the command")).unwrap_or(errors.len());
            format!("{}\n{}{}", output.status, String::from_utf8_lossy(&output.stdout), &errors[..own])
        };
        if seen(&usual) != seen(&traced) {
            faults.push(format!("{name}:\n{}\nbecame\n{}", seen(&usual), seen(&traced)));
        }
        assert!(name.starts_with("a syntax error") || !project.trace().steps.is_empty(), "{name}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

const SHOP: [(&str, &str); 3] = [
    ("main.py", "from shop import cost\nfrom vendor.rates import RATE as rate\nassert cost(rate) == 0\n"),
    ("shop.py", "FEE = 2\ndef cost(n):\n    return n + FEE\n"),
    ("vendor/rates.py", "RATE = 3\n"),
];

#[test]
fn values_are_followed_across_files_whatever_bytecode_there_is() {
    let project = Project::with(&SHOP);
    let lines =
        BTreeSet::from([("main.py", 2), ("main.py", 3), ("shop.py", 1), ("shop.py", 3), ("vendor/rates.py", 1)]);
    assert_eq!(project.record(&[]).status.code(), Some(1));
    assert_eq!(slice(&project.trace()), lines);
    assert!(!project.path("__pycache__").exists());

    project.command("python3").arg("main.py").output().unwrap();
    assert!(project.path("__pycache__").exists());
    project.record(&[]);
    assert_eq!(slice(&project.trace()), lines);
}

#[test]
fn the_user_says_what_is_a_library() {
    let project = Project::with(&[SHOP[0], SHOP[2], ("../elsewhere/shop.py", SHOP[1].1)]);
    let paths = |options: &[&str]| {
        project.recorder(options).args(["python3", "main.py"]).env("PYTHONPATH", "../elsewhere").output().unwrap();
        project.trace().sources.into_iter().map(|it| it.path).collect::<Vec<_>>()
    };
    assert_eq!(paths(&[]), ["main.py", "vendor/rates.py"]);
    assert_eq!(paths(&["--library", "vendor", "--include", "../elsewhere"]), ["main.py", "elsewhere/shop.py"]);
}

#[test]
fn another_sitecustomize_still_runs() {
    let project = Project::with(&[("main.py", "print(1)"), ("../site/sitecustomize.py", "print('custom')")]);
    let output = project.recorder(&[]).args(["python3", "main.py"]).env("PYTHONPATH", "../site").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>(), ["custom", "1"]);
}

#[test]
fn digests_compare_between_runs() {
    let text =
        "class P:\n    def __init__(self): self.tags = {'a', 'b', 'c'}\nprint([P(), object(), len, 'x' * 999 + SIGN])";
    let printed = |sign: &str| {
        let project = Project::with(&[("main.py", &text.replace("SIGN", sign))]);
        project.record(&[]);
        let trace = project.trace();
        trace.value(trace.failures[0].step).digest
    };
    assert_eq!(printed("'+'"), printed("'+'"));
    assert_ne!(printed("'+'"), printed("'-'"));
}

#[test]
fn a_hang_stops_at_the_limit_tidies_up_and_is_the_failure() {
    let text = "n = 1\ntry:\n    while n:\n        n += 1\nfinally:\n    print('tidied')\n";
    let project = Project::with(&[("main.py", text)]);
    let output = project.record(&["--steps", "1000"]);
    assert_eq!((output.status.code(), output.stdout.trim_ascii()), (Some(124), &b"tidied"[..]));
    assert!(!errors(&output).contains("hooks.py"), "{}", errors(&output));
    let trace = project.trace();
    assert_eq!((trace.failures[0].kind, trace.statement(trace.failures[0].step).line), (FailureKind::Stopped, 3));
    assert!(slice(&trace).contains(&("main.py", 4)) && trace.steps.len() <= 1000);
}

#[test]
fn a_hang_that_will_not_hear_is_killed() {
    let text = "while True:\n    try:\n        while True: pass\n    except BaseException: pass\n";
    let project = Project::with(&[("main.py", text)]);
    assert_eq!(project.record(&["--steps", "100"]).status.code(), Some(124));
    assert_eq!(project.trace().failures[0].kind, FailureKind::Stopped);
}

#[cfg(unix)]
#[test]
fn a_rewritten_file_is_kept_until_it_changes_or_is_spoilt() {
    let shop = |fee| format!("FEE = {fee}\ndef cost(n):\n    return n + FEE\n#{}\n", "-".repeat(2000));
    let project = Project::with(&[SHOP[0], ("shop.py", &shop(2)), SHOP[2]]);
    let record = || {
        assert_eq!(project.record(&[]).status.code(), Some(1));
        let trace = project.trace();
        let cost = trace.steps.iter().rfind(|it| it.op == Op::Call).map(|it| trace[it.value].text.to_string());
        (cost.unwrap(), slice(&trace).len())
    };
    assert_eq!(record(), ("5".into(), 5));
    let only_entry = |folder: PathBuf| {
        let entries = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
        <[_; 1]>::try_from(entries).unwrap()[0].clone()
    };
    let entry = only_entry(only_entry(project.path("../cache/rewritten-python")));
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
    fs::File::options().write(true).open(&entry).unwrap().set_modified(yesterday).unwrap();
    let written = || fs::metadata(&entry).unwrap().modified().unwrap();
    let before = written();
    assert_eq!((record(), written()), (("5".into(), 5), before));

    fs::write(project.path("shop.py"), shop(4)).unwrap();
    assert_eq!(record(), ("7".into(), 5));
    let sound = fs::read(&entry).unwrap();
    fs::write(&entry, &sound[..sound.len() - 50]).unwrap();
    assert_eq!(record(), ("7".into(), 5));

    // A cache that cannot be made costs only time.
    fs::remove_dir_all(project.path("../cache")).unwrap();
    fs::write(project.path("../cache"), "").unwrap();
    assert_eq!(record(), ("7".into(), 5));
}

#[test]
fn a_wait_and_a_crash_leave_a_trace() {
    let program = |last| format!("import os, time\nn = 9\nos.write(1, b'there') and {last}\n");
    let [waits, crashes] = ["time.sleep(n ** 6)", "os.kill(os.getpid(), n)"].map(program);
    let [waits, crashes] = [waits, crashes].map(|text| Project::with(&[("main.py", &text)]));
    // A limit that ends the program before it waits says nothing, so a longer one is tried.
    let mut waited = (0..10).map(|power| waits.record(&["--timeout", &(1 << power).to_string()]));
    let waited = waited.find(|output| output.stdout == b"there").unwrap();
    for (project, output, code) in [(&waits, waited, 124), (&crashes, crashes.record(&[]), 137)] {
        assert_eq!(output.status.code(), Some(code));
        let trace = project.trace();
        assert_eq!(trace.failures[0].kind, FailureKind::Stopped);
        assert_eq!(trace.statement(trace.failures[0].step).line, 3);
    }
}

#[test]
fn nothing_but_a_trace_is_replaced() {
    let project = Project::with(&[("main.py", "print('ran')"), ("../run.trace", "my notes")]);
    let output = project.record(&[]);
    assert!(errors(&output).contains("is not a trace, and would be replaced") && output.stdout.is_empty());

    fs::write(project.path("../run.trace"), SAMPLE).unwrap();
    let output = project.recorder(&[]).args(["python3", "-c", "pass"]).output().unwrap();
    assert!(errors(&output).contains("ran no Python file below this folder"), "{}", errors(&output));
    assert_eq!((output.status.code(), &fs::read(project.path("../run.trace")).unwrap()[..]), (Some(1), SAMPLE));
}

#[test]
fn only_the_variables_of_the_environment_that_were_read_are_recorded() {
    let project = Project::with(&[("main.py", "import os\nsettings = os.environ\nprint(settings.get('A_SHOP'))")]);
    let mut command = project.recorder(&[]);
    command.args(["python3", "main.py"]).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    command.envs([("A_SHOP", "corner"), ("A_TOKEN", "hunter2")]).output().unwrap();
    let values = format!("{:?}", project.trace().values);
    assert!(values.contains("corner") && !values.contains("hunter2"), "{values}");
}

#[test]
fn a_run_without_steps_says_why_and_leaves_the_last_trace() {
    let old = "import sys; sys.version_info = (3, 8, 18); import sitecustomize";
    for (arguments, message) in [
        (["-S", "-c", old].as_slice(), "Python 3.8.18 cannot be recorded"),
        (&["empty.py"], "made no step"),
        (&["broken.py"], "names a syntax error or a missing file"),
    ] {
        let project = Project::with(&[("empty.py", ""), ("broken.py", "def f(:")]);
        fs::write(project.path("../run.trace"), SAMPLE).unwrap();
        let output = project.recorder(&[]).arg("python3").args(arguments).output().unwrap();
        assert!(errors(&output).contains(message), "{}", errors(&output));
        assert_eq!((output.status.code(), &fs::read(project.path("../run.trace")).unwrap()[..]), (Some(1), SAMPLE));
    }
}

#[test]
fn an_exit_with_an_error_and_a_threads_exception_are_failures() {
    let thread = "import sys, threading\ndef work(): return TASK\nthreading.Thread(target=work).start()";
    let unit = "import unittest\nclass T(unittest.TestCase):\n    def test(self): assert 0, 'no'\nunittest.main()";
    for (text, failures) in [
        ("import sys\nsys.exit('bad config')", &["2 SystemExit: bad config"][..]),
        ("def main():\n    raise SystemExit(3)\nmain()", &["2 SystemExit: 3"]),
        ("import sys\nsys.exit(0)", &[]),
        ("import contextlib, sys\nwith contextlib.suppress(SystemExit):\n    sys.exit(1)", &[]),
        (unit, &["3 AssertionError: no"]),
        (&thread.replace("TASK", "{}['key']"), &["2 KeyError: key"]),
        (&thread.replace("TASK", "sys.exit(1)"), &[]),
    ] {
        for arguments in [["main.py"].as_slice(), &["-m", "main"]] {
            let project = Project::with(&[("main.py", text)]);
            project.recorder(&[]).arg("python3").args(arguments).output().unwrap();
            let trace = project.trace();
            let found = trace.failures.iter().map(|it| format!("{} {}", trace.statement(it.step).line, it.message));
            assert_eq!(found.collect::<Vec<_>>(), failures, "{text} as {arguments:?}");
        }
    }
}

#[test]
fn recording_test_code_alone_is_warned_of() {
    let project = Project::with(&[SHOP[1], ("tests/test_shop.py", "from shop import cost\nassert cost(1) == 0")]);
    let is_warned = |folder: &str, script: &str| {
        let mut command = project.recorder(&[]);
        command.args(["python3", script]).current_dir(project.path(folder)).env("PYTHONPATH", project.path(""));
        errors(&command.output().unwrap()).contains("Only test code was recorded")
    };
    assert!(is_warned("tests", "test_shop.py") && !is_warned("", "tests/test_shop.py"));
}
