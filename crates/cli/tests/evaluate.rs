//! The contract of `faultlens evaluate`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Three cases with no source: the fault is first, third, and behind a ranking that cannot be read.
fn cases() -> TempDir {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let ranking = "file,line,score\na.py,1,0.9\na.py,2,0.5\na.py,3,0.5\n";
    for (name, ranking, fault) in [("io-1", ranking, 1), ("io-2", ranking, 3), ("net-1", "killed", 1)] {
        let case = folder.path().join("all").join(name);
        fs::create_dir_all(&case).expect("it can be made");
        let truth = format!("file,line\na.py,{fault}\n");
        for (name, text) in [("ochiai.csv", ranking), ("=my_tool.csv", ranking), ("truth.csv", &truth)] {
            fs::write(case.join(name), text).expect("it can be written");
        }
    }
    folder
}

/// The exit code, standard output and standard error.
fn evaluate(folder: impl AsRef<Path>, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    let output = command.current_dir(&folder).arg("evaluate").args(arguments.split(' ')).output().expect("it runs");
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (output.status.code(), out, err)
}

#[test]
fn a_broken_case_is_listed_and_counts_as_a_miss() {
    let (code, text, notes) = evaluate(cases(), "all --method ochiai");
    assert_eq!((code, &*notes), (Some(0), "note: 3 cases: 3 scored. The table `gaps` lists 1 broken case.\n"));
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("Ochiai 1 33.3 66.7") && words.contains("broken, scored 1 net-1 net-1/ochiai.csv:"),
        "{text}"
    );
}

#[test]
fn saved_results_answer_as_the_cases_do() {
    let folder = cases();
    let question = "--having ochiai --ties expected --table all";
    let direct = evaluate(&folder, &format!("all --save ranks.json {question}"));
    assert!(direct.1.contains("2 cases with a result from Ochiai; by line; ties as expected"), "{direct:?}");
    assert_eq!(evaluate(&folder, &format!("ranks.json {question}")), direct);
}

#[test]
fn names_stay_text_in_every_format() {
    let folder = cases();
    let print = |format: &str| evaluate(&folder, &format!("all --method =my_tool.csv --format {format}")).1;
    assert!(print("csv").contains("\n'=my_tool.csv,1,33.333333,66.666667,"), "{}", print("csv"));
    assert!(print("latex").contains("\n=my\\_tool.csv & 1 & 33.3 & 66.7 &"), "{}", print("latex"));
    let json: Value = serde_json::from_str(&print("json")).unwrap();
    assert_eq!(json["scores"][0]["technique"]["id"], "=my_tool.csv");
    assert_eq!(json["cases"][1]["ranks"][0]["rank"], 3.0);
}

#[test]
fn mistakes_are_named_and_overwrite_nothing() {
    let folder = cases();
    fs::write(folder.path().join("notes.txt"), "Mine.").unwrap();
    for (arguments, expected_code, cause) in [
        ("all --method ochai", 2, "no method `ochai`"),
        ("all --project Io", 2, "no project `Io`. They have io, net."),
        ("all --seeds 101", 2, "cannot be 101 seeds"),
        ("all --format csv --table all", 2, "one table"),
        ("all --save none/ranks.json", 1, "none/ranks.json cannot be written"),
        ("all notes.txt", 1, "notes.txt: It is no archive, results file or table of repairs."),
    ] {
        let (code, text, errors) = evaluate(&folder, &format!("{arguments} --output notes.txt"));
        assert!((code, &*text) == (Some(expected_code), "") && errors.contains(cause), "{arguments}: {errors}");
        assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "Mine.");
    }
}
