//! The contract of `faultlens screens`, and of `faultlens evaluate` on app screens. No model is at hand.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const REPORT: &str = "# The password is shown\n\nOpen the notes.\n\nActual result: The field is readable.\n";

fn write(folder: &Path, path: &str, text: impl AsRef<[u8]>) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().expect("it is in a folder")).expect("it can be made");
    fs::write(path, text).expect("it can be written");
}

/// Two bugs of one app, whose screens `list` and `trash` have one structure.
fn bugs() -> TempDir {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let screens = [
        ("list", "<TextView text='Notes'/><Button text='=Add'/>"),
        ("login", "<View displayed='false'/><Button text='Sign in'/><EditText hint='Password'/>"),
        ("trash", "<TextView text='Trash'/><Button text='Empty'/>"),
    ];
    let query = |text: &str, quality: u32, screen: &str, components: &[u32]| json!({"text": text, "quality": quality, "truth": [{"screen": screen, "components": components}]});
    let first = [query("The password is shown", 4, "login", &[2]), query("It crashes", 1, "login", &[2])];
    for (bug, queries) in [("1", &first[..]), ("2", &[query("The trash is full", 4, "list", &[])])] {
        for (id, body) in screens {
            let dump = format!("<hierarchy rotation='0'><Frame>{body}</Frame></hierarchy>");
            write(folder.path(), &format!("all/{bug}/screens/{id}.xml"), dump);
        }
        write(folder.path(), &format!("all/{bug}/queries.json"), json!({ "queries": queries }).to_string());
    }
    write(folder.path(), "all/1/report.md", REPORT);
    folder
}

/// The exit code, standard output and standard error.
fn faultlens(folder: &TempDir, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    command.current_dir(folder).env("FAULTLENS_CACHE", folder.path().join("cache"));
    let output = command.args(arguments.split(' ')).output().expect("it runs");
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (output.status.code(), out, err)
}

fn ranking(folder: &TempDir, arguments: &str) -> Value {
    let (code, out, err) = faultlens(folder, &format!("screens {arguments} --format json"));
    assert_eq!((code, &*err), (Some(0), ""));
    serde_json::from_str::<Value>(&out).expect("it is JSON")["ranking"].take()
}

#[test]
fn screens_go_by_stem_and_components_by_position() {
    let bugs = bugs();
    assert_eq!(faultlens(&bugs, "bundle all/1 --with-screens --output one.faultlens").0, Some(0));
    for path in ["all/1", "all/1/screens", "one.faultlens"] {
        assert_eq!(ranking(&bugs, &format!("{path} --query trash")), json!(["trash", "list", "login"]));
        assert_eq!(ranking(&bugs, &format!("{path} --query password --screen login")), json!([2, 1]));
    }
}

#[test]
fn a_screen_goes_by_its_file_or_by_an_end_that_no_other_has() {
    let bugs = bugs();
    write(bugs.path(), "all/a.py", "password = 1\n");
    for name in ["2/screens/login", "2/screens/login.xml"] {
        assert_eq!(ranking(&bugs, &format!("all --query password --screen {name}")), json!([2, 1]));
        let (code, _, err) = faultlens(&bugs, &format!("locate all --report all/1/report.md --screen {name}"));
        assert!(code == Some(0) && !err.contains("warning"), "{err}");
    }
    assert_eq!(faultlens(&bugs, "screens all --query password --screen login").0, Some(2));
}

#[test]
fn captures_that_are_passed_over_are_counted_and_can_be_given_directly() {
    let bugs = bugs();
    write(bugs.path(), "app/a.py", "x = 1\n");
    write(bugs.path(), "app/tests/ui/a.xml", "<hierarchy rotation='0'><Button text='Save'/></hierarchy>");
    assert!(faultlens(&bugs, "screens app --query save").2.contains("1 file passed over"));
    assert_eq!(ranking(&bugs, "app app/tests/ui --query save"), json!(["a"]));
}

#[test]
fn the_report_gives_the_sentences_and_the_user_can_choose_others() {
    let bugs = bugs();
    let listed = "*   1  The password is shown\n    2  Open the notes.\n*   3  The field is readable.\n";
    assert_eq!(faultlens(&bugs, "screens all/1 --list-sentences").1, listed);
    assert_eq!(ranking(&bugs, "all/1")[0], "login");
    assert_eq!(ranking(&bugs, "all/2 --report all/1/report.md --sentence 2")[0], "list");
    assert_eq!(ranking(&bugs, "all/1 --query notes --query password --query field --combine first")[0], "list");
}

#[test]
fn text_gives_the_reasons_and_a_table_is_safe_in_a_spreadsheet() {
    let bugs = bugs();
    insta::assert_snapshot!(faultlens(&bugs, "screens all/1 --query Notes").1, @r"
    Observed: Notes
    Method: lexical

        1  0.500  list  Notes
                  words: notes
                  best component: 0  TextView “Notes”
                  same structure: trash
        2      -  login  Sign in
    ");
    let table = faultlens(&bugs, "screens all/1 --query add --screen list --format csv").1;
    assert!(table.starts_with("rank,id,score,label,words\n1,1,") && table.contains(",Button “=Add”,add\n"), "{table}");
}

#[test]
fn without_its_model_the_fusion_warns_and_the_model_alone_fails() {
    let bugs = bugs();
    let (code, out, err) = faultlens(&bugs, "screens all/1 --method fusion");
    assert!(code == Some(0) && out.contains("Method: lexical\n") && err.contains("--download"), "{err}");
    let (code, out, err) = faultlens(&bugs, "screens all/1 --method sentence");
    assert!(code == Some(1) && out.is_empty() && err.contains("--download"), "{err}");
}

#[test]
fn what_is_wrong_is_named() {
    let bugs = bugs();
    write(bugs.path(), "failed/home.xml", "ERROR: could not get idle state.\n");
    for (arguments, expected, cause) in [
        ("all/2", 2, "nothing says what was observed"),
        ("all/1 --screen home", 2, "there is no screen `home`. There are list, login, trash."),
        ("all/1 --sentence 4", 2, "The report has 3 sentences."),
        ("all/1 --method image", 1, "No screen has a screenshot."),
        ("failed --query x", 1, "failed/home.xml: uiautomator made no dump"),
    ] {
        let (code, out, err) = faultlens(&bugs, &format!("screens {arguments}"));
        assert!(code == Some(expected) && out.is_empty() && err.contains(cause), "{arguments}: {err}");
    }
}

/// Bug 1 has a hit and a miss, which is third as listed. Bug 2's screen is merged with the best, and they tie.
#[test]
fn evaluation_counts_a_miss_as_zero_and_merged_screens_as_a_tie() {
    let bugs = bugs();
    let table = |arguments: &str| faultlens(&bugs, &format!("evaluate all --format csv {arguments}")).1;
    let summary = table("--method lexical");
    for row in [
        "screen,lexical,2,3,0.583333,0.583333,50,",
        "component,lexical,1,2,0.5,0.5,50,50,50,50,0.5,0.75\n",
        "screen,random order,2,3,0.611111,",
    ] {
        assert!(summary.contains(row), "{row} in {summary}");
    }
    let all: Value = serde_json::from_str(&faultlens(&bugs, "evaluate all --format json").1).unwrap();
    assert_eq!([&all["summary"][0]["tasks"], &all["summary"][0]["mrr_per_bug"]], [&json!(3), &json!(0.625)]);
    assert_eq!(all["intervals"][0]["mrr"], json!([0.5, 0.75]));
    assert!(table("--table quality").contains("screen,1,lexical,1,0,0,0,0,0,0\n"));
    assert!(table("--table cases").contains("screen,1,1,,3,miss\n"));
    assert!(table("--table sentences").contains("precision,1,1,2,0.5,\nrecall,1,1,2,0.5,\n"));
}

#[test]
fn labels_that_do_not_fit_and_flags_that_do_not_apply_are_refused() {
    let bugs = bugs();
    for (flag, cause) in [("--seeds 2", "`--seeds` does not apply"), ("--method blues", "does not rank app screens")] {
        let (code, _, err) = faultlens(&bugs, &format!("evaluate all {flag}"));
        assert!(code == Some(2) && err.contains(cause), "{err}");
    }
    for (truth, cause) in [
        (json!([{"screen": "home"}]), "2/queries.json: There is no screen `home`."),
        (json!([{"screen": "login", "components": [0]}]), "has no visible component 0."),
        (json!("login"), "The labels cannot be read"),
    ] {
        write(bugs.path(), "all/2/queries.json", json!({"queries": [{"text": "x", "truth": truth}]}).to_string());
        let (code, _, err) = faultlens(&bugs, "evaluate all");
        assert!(code == Some(1) && err.contains(cause), "{err}");
    }
}
