//! The contract of `faultlens locate`, on the bundled examples.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/examples");
const DEPOTS_NOTE: &str = "note: The bug report is depot/report.md: 34 distinct words.\n";

/// The exit code, standard output and standard error.
fn locate_with(threads: &str, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    command.env_remove("FAULTLENS_SITE");
    let output = command.current_dir(EXAMPLES).env("RAYON_NUM_THREADS", threads).arg("locate").args(arguments).output();
    let output = output.expect("the program runs");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().expect("the program exits"), text(&output.stdout), text(&output.stderr))
}

fn locate(arguments: &[&str]) -> (i32, String, String) {
    locate_with("2", arguments)
}

#[test]
fn text_gives_code_and_reasons() {
    let (code, output, errors) = locate(&["depot", "--method", "sbir", "--top", "1"]);
    assert_eq!((code, &*errors), (0, DEPOTS_NOTE));
    insta::assert_snapshot!(output, @r#"
    depot: ranked by SBIR (seed 1), 2 failing and 34 passing tests

    1  depot/reservations.py:53  in Reservations.drop  [known fault]
       | self._release(task.lot, task.quantity)
       Tests    Run by 2 of 2 failing and 2 of 34 passing tests.
       Report   It has “released”, “quantity”, “lots”. Its file is match 1 of 9.
       Ranks    SBIR 1, Ochiai 1–6, Blues 5

    99 more rows follow; `--top N` shows them.
    "#);
}

#[test]
fn the_default_is_the_blend_and_heeds_verdicts() {
    let (_, output, _) = locate(&["depot", "--top", "1"]);
    assert!(output.starts_with("depot: ranked by Blend, 2 failing"), "{output}");
    assert!(output.contains("Tests    Run by 2 of 2 failing and 2 of 34 passing tests. (+"), "{output}");
    assert!(output.contains("Ranks    Blend 1, Ochiai 1–6, Blues 5"), "{output}");
    let (_, output, _) = locate(&["depot", "--format", "csv", "--rule-out", "depot/reservations.py:53"]);
    assert!(output.lines().last().unwrap().contains(",depot/reservations.py,53,0"));
}

#[test]
fn tied_rows_share_a_rank() {
    let (_, output, _) = locate(&["depot", "--method", "ochiai", "--format", "csv", "--top", "7"]);
    assert!(output.starts_with("rank,file,line,score,"));
    assert_eq!(output.lines().skip(1).map(|row| &row[..1]).collect::<String>(), "1111117");
}

#[test]
fn ochiai_equals_gzoltars_own_scores() {
    let recorded = fs::read_to_string(format!("{EXAMPLES}/ledger/gzoltar/ochiai.ranking.csv")).unwrap();
    let mut theirs: BTreeMap<String, f64> = BTreeMap::new();
    for (name, score) in recorded.lines().skip(1).filter_map(|row| row.split_once(';')) {
        let class = name.split(['$', '#']).nth(1).unwrap();
        let best = theirs
            .entry(format!("src/main/java/ledger/{class}.java:{}", name.rsplit(':').next().unwrap()))
            .or_default();
        *best = best.max(score.parse().unwrap());
    }
    let (_, output, _) = locate(&["ledger", "--method", "ochiai", "--format", "csv"]);
    let ours: Vec<Vec<&str>> = output.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(ours.len(), theirs.len());
    for row in ours {
        assert!((theirs[&format!("{}:{}", row[1], row[2])] - row[3].parse::<f64>().unwrap()).abs() < 1e-12, "{row:?}");
    }
}

#[test]
fn the_seed_decides_and_the_number_of_threads_does_not() {
    let run =
        |threads, seed| locate_with(threads, &["timetable", "--method", "sbir", "--format", "csv", "--seed", seed]).1;
    let result = run("1", "7");
    assert_eq!(result.lines().count(), 101);
    assert_eq!(result, run("3", "7"));
    assert_ne!(result, run("1", "8"));
}

#[test]
fn a_file_named_twice_is_read_once() {
    let once = locate(&["depot", "--method", "ochiai"]);
    assert_eq!(locate(&["depot", "depot/junit.xml", "./depot/.coverage", "--method", "ochiai"]), once);
}

#[test]
fn exit_codes_tell_bad_input_from_bad_usage() {
    for (arguments, expected, message) in [
        (&["depot/depot", "--method", "blues"][..], 1, "Blues cannot rank, as there is no bug report."),
        (&["nowhere"], 1, "nowhere cannot be opened"),
        (&["depot", "--report", "nowhere.md"], 1, "the report nowhere.md cannot be read"),
        (&["depot", "timetable"], 1, "`--use FILE`, where FILE is one of: depot/.coverage, timetable/.coverage"),
        (&["depot", "--method", "best"], 2, "there is no method `best`. The methods are blend, sbir, ochiai, blues,"),
        (&["depot", "--ignore-test", "test_typo"], 2, "there is no test `test_typo`"),
        (&["depot", "--method", "ochiai", "--format", "tbar"], 1, "TBar takes only Java"),
        (&["ledger", "--method", "ochiai", "--format", "arja"], 2, "Name a folder for them with `--output`"),
        (&["ledger", "--method", "ochiai", "--format", "simfix", "--by", "file"], 1, "SimFix takes lines"),
        (&["depot", "--rule-out", "depot/reservations.py"], 2, "such as src/cart.py:12"),
        (&["depot", "--fault", "depot/reservations.py:999"], 2, "there is no line depot/reservations.py:999"),
        (&["depot", "--method", "ochiai", "--fault", "depot/reservations.py:53"], 2, "only `blend` heeds"),
        (&["depot", "--top", "0"], 2, "give a number from 1, or `all`"),
    ] {
        let (code, output, errors) = locate(arguments);
        assert_eq!((code, &*output), (expected, ""), "{arguments:?}");
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    fs::write(path("=1+1.py"), "refund = '\x1b[2J'\n").unwrap();
    fs::write(path("words.txt"), "refund").unwrap();
    let run = |more: &[&str]| locate(&[&[&*path(""), "--report", &path("words.txt")], more].concat());
    assert!(run(&[]).2.ends_with("less to go on, as there is no per-test coverage with test outcomes.\n"));
    assert!(run(&[]).1.contains(r"refund = '\u{1b}[2J'"));
    assert_eq!(
        run(&["--format", "csv", "--method", "blues", "--output", &path("out.csv")]),
        (0, String::new(), String::new())
    );
    assert!(fs::read_to_string(path("out.csv")).unwrap().contains("\n1,'=1+1.py,1,"));
}

#[test]
fn a_link_has_every_quick_method_and_names_its_site() {
    let link = |more: &[&str]| locate(&[&["depot", "--format", "link"], more].concat());
    let (code, output, errors) = link(&["--method", "ochiai", "--site", "https://pages.example/team/#learn"]);
    assert_eq!((code, &*errors, output.lines().count()), (0, DEPOTS_NOTE, 1));
    let received = faultlens_engine::Received::open(output.strip_prefix("https://pages.example/team/#link=").unwrap());
    let summary = received.unwrap().summary();
    assert!(output.len() < 2000 && ["blend", "blues"].iter().all(|id| summary.methods.iter().any(|it| it.id == *id)));
    assert_eq!(summary.shared.unwrap().outlook.method, "ochiai");

    let (_, output, errors) = link(&["--share", "code,tests"]);
    let received = faultlens_engine::Received::open(output.strip_prefix("http://127.0.0.1:8737/#link=").unwrap());
    let ticks = received.unwrap().summary().shared.unwrap().ticks;
    assert!(ticks.code && !ticks.words && ticks.tests && errors.contains("`faultlens serve`"));

    for mistake in [["--site", "pages.example"], ["--site", "https://me:secret@pages.example"], ["--top", "all"]] {
        assert_eq!(link(&mistake).0, 2);
    }
    assert_eq!(locate(&["depot", "--share", "code"]).0, 2);
}
