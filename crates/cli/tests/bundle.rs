//! The contract of `faultlens bundle`, and of a bundle as the PATH of other commands.

use std::fs;
use std::path::Path;
use std::process::Command;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/examples");

/// The exit code, standard output and standard error. `@` stands for the folder of the examples.
fn run(folder: &Path, line: &str) -> (i32, String, String) {
    let arguments = line.split(' ').map(|word| word.replace('@', EXAMPLES));
    let output = Command::new(env!("CARGO_BIN_EXE_faultlens")).current_dir(folder).args(arguments).output();
    let output = output.expect("the program runs");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().expect("the program exits"), text(&output.stdout), text(&output.stderr))
}

fn result(folder: &Path, line: &str) -> String {
    let (code, output, errors) = run(folder, line);
    assert_eq!(code, 0, "{line}: {errors}");
    output
}

#[test]
fn locate_and_evaluate_take_bundles_for_their_folders() {
    let folder = tempfile::tempdir().unwrap();
    let result = |line: &str| result(folder.path(), line);
    for name in ["depot", "ledger", "timetable"] {
        assert_eq!(result(&format!("bundle @/{name} --output {name}.faultlens")), "");
        let locate = |path: String| result(&format!("locate {path} --format csv"));
        assert_eq!(locate(format!("{name}.faultlens")), locate(format!("@/{name}")));
    }
    let expected = result("evaluate @/depot @/ledger @/timetable --format csv");
    assert_eq!(result("evaluate depot.faultlens ledger.faultlens timetable.faultlens --format csv"), expected);
    assert_eq!(result("evaluate . --format csv"), expected);
}

#[test]
fn a_bundle_brings_its_settings_and_flags_lie_over_them() {
    let folder = tempfile::tempdir().unwrap();
    let result = |line: &str| result(folder.path(), line);
    fs::write(folder.path().join("words.md"), "Picking skips a bin").unwrap();
    let flags = "--report words.md --rule-out depot/reservations.py:53 --include-test-code --by method";
    result(&format!("bundle @/depot {flags} --output a.faultlens"));
    assert_eq!(result("locate a.faultlens"), result(&format!("locate @/depot {flags}")));
    assert_ne!(result("locate a.faultlens"), result("locate @/depot --by method"));

    result("bundle a.faultlens --method sbir --seed 7 --output a.faultlens");
    assert!(result("locate a.faultlens").starts_with("depot: ranked by SBIR (seed 7)"));
    assert!(result("locate a.faultlens --seed 1").starts_with("depot: ranked by SBIR (seed 1)"));
    let fault = "--method blend --by line --fault depot/reservations.py:53 --top 1";
    assert!(result(&format!("locate a.faultlens {fault}")).contains("1  depot/reservations.py:53"));
}

#[test]
fn a_trace_goes_in_only_when_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, trace) = (folder.path(), "@/../../crates/trace/tests/format-1.trace");
    let (code, _, notes) = run(folder, &format!("bundle @/depot {trace} --output a.faultlens"));
    assert!(code == 0 && notes.contains("The traced run is left out"), "{notes}");
    assert!(run(folder, "debug a.faultlens --format csv").2.contains("gives no trace"));
    let (code, _, refusal) = run(folder, &format!("bundle {trace} --output a.faultlens"));
    assert!(code == 1 && refusal.contains("`--with-trace`"), "{refusal}");

    result(folder, &format!("bundle {trace} --with-trace --output a.faultlens"));
    for command in ["debug", "locate"] {
        let of = |path: &str| result(folder, &format!("{command} {path} --format csv"));
        assert_eq!(of("a.faultlens"), of(trace));
    }
}

#[test]
fn a_refusal_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    result(folder, "bundle @/depot --output a.faultlens");
    let bundle = fs::read(folder.join("a.faultlens")).unwrap();
    fs::write(folder.join("cut.faultlens"), &bundle[..bundle.len() / 2]).unwrap();
    for (line, code, cause) in [
        ("bundle @/depot", 2, "--output"),
        ("bundle @/depot --output @/depot/report.md/b.faultlens", 1, "cannot be written"),
        ("bundle cut.faultlens --output a.faultlens", 1, "cut.faultlens: The bundle is cut short or damaged"),
        ("bundle @/depot --fault no.py:1 --output a.faultlens", 2, "no line no.py:1"),
    ] {
        let (found, _, errors) = run(folder, line);
        assert!(found == code && errors.contains(cause), "{line}: {found} {errors}");
    }
    fs::write(folder.join("cart.py"), "mine").unwrap();
    assert_eq!(run(folder, "bundle @/depot --output cart.py").0, 2);
    assert_eq!(fs::read(folder.join("cart.py")).unwrap(), b"mine");
    assert!(fs::read(folder.join("a.faultlens")).unwrap() == bundle);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn source_that_git_ignores_from_above_stays_out() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    assert!(Command::new("git").current_dir(top).args(["init", "-q"]).status().unwrap().success());
    fs::create_dir(top.join("app")).unwrap();
    for name in ["app/cart.py", "app/local.py", "app/mine.py", "app/report.md"] {
        fs::write(top.join(name), "total = net - discount\n").unwrap();
    }
    fs::write(top.join(".gitignore"), "local.py\n").unwrap();
    fs::write(top.join(".git/info/exclude"), "mine.py\n").unwrap();
    assert!(run(top, "bundle app --output a.faultlens").2.contains("Git ignores them: local.py, mine.py"));
    let ranked = result(top, "locate a.faultlens --format csv");
    assert!(ranked.contains("cart.py") && !ranked.contains("local.py") && !ranked.contains("mine.py"), "{ranked}");
}

#[test]
fn a_result_replaces_no_source_trace_or_bundle() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    result(top, "bundle @/depot --output a.faultlens");
    fs::write(top.join("a.py"), "x = 1\n").unwrap();
    fs::copy(format!("{EXAMPLES}/courier/run.trace"), top.join("run")).unwrap();
    for name in ["a.faultlens", "a.py", "run"] {
        let before = fs::read(top.join(name)).unwrap();
        assert_eq!(run(top, &format!("locate a.faultlens --format csv --output {name}")).0, 2, "{name}");
        assert_eq!(fs::read(top.join(name)).unwrap(), before);
    }
}

#[test]
fn a_case_that_has_only_a_trace_is_not_bundled_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let (code, _, errors) = run(folder.path(), "bundle @/courier/courier @/courier/run.trace --output a.faultlens");
    assert!(code == 1 && errors.contains("--with-trace"), "{errors}");
}

fn write(top: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(top.join(name).parent().expect("it is in a folder")).expect("the folder is ours");
        fs::write(top.join(name), text).expect("the folder is ours");
    }
}

#[test]
fn a_result_replaces_no_input_and_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    let files = [
        ("a.py", "total = 1\n"),
        ("report.md", "The total is wrong"),
        ("pyproject.toml", "[project]\n"),
        ("truth.csv", "file,line\na.py,1\n"),
        ("junit.xml", "<testsuite><testcase name='a'><failure/></testcase></testsuite>"),
    ];
    write(top, &files);
    for (name, text) in files {
        assert_eq!(run(top, &format!("locate . --format markdown --output {name}")).0, 2, "{name}");
        assert_eq!(fs::read_to_string(top.join(name)).unwrap(), text);
    }
    for name in ["report.md", "truth.csv", "junit.xml"] {
        let (code, _, errors) = run(top, &format!("evaluate . --output {name}"));
        assert!(code == 2 && errors.contains("would be replaced"), "{name}: {errors}");
    }
    (0..2).for_each(|_| drop(result(top, "evaluate . --format csv --output scores.csv")));
    assert_eq!(run(top, "locate a.py --report report.md --output report.md").0, 2);
    let before = run(top, "locate . --format json");
    assert!(before.2.contains("The bug report is ") && before.2.contains("/report.md"), "{}", before.2);
    let exports = "text:issue.txt markdown:issue.md html:issue.html json:a.json sarif:b.json";
    for (form, name) in exports.split(' ').filter_map(|it| it.split_once(':')) {
        (0..2).for_each(|_| drop(result(top, &format!("locate . --format {form} --output {name}"))));
        assert_eq!(run(top, "locate . --format json"), before, "{form}");
    }
    (0..2).for_each(|_| drop(result(top, "locate . --format csv --output suspects.csv")));
    assert_eq!(["nope", "junit.xml"].map(|name| run(top, &format!("locate . --use {name}")).0), [2, 0]);
}

#[test]
fn namesakes_keep_only_the_folders_that_tell_them_apart() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path();
    write(top, &[("ada/x/src/a.py", "total = 1\n"), ("ada/y/src/b.py", "total = 2\n"), ("bug.md", "total")]);
    let ranked = result(top, "locate ada/x/src ada/y/src bug.md --format csv");
    assert!(ranked.contains(",x/src/a.py,") && ranked.contains(",y/src/b.py,"), "{ranked}");
}

#[test]
fn rankings_of_files_are_fused_by_file() {
    let folder = tempfile::tempdir().unwrap();
    for method in ["ochiai", "blues"] {
        result(
            folder.path(),
            &format!("locate @/depot --method {method} --by file --format csv --output {method}.csv"),
        );
    }
    let fused = result(folder.path(), "aggregate ochiai.csv blues.csv --format csv");
    assert_eq!(fused.matches("depot/reservations.py").count(), 1, "{fused}");
    assert!(!fused.contains(".py:"), "{fused}");
}
