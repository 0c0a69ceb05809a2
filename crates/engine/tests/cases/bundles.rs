//! A case written as a bundle and read back.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use faultlens_engine::{Analysis, Bundle, Extras, Unpaced};
use faultlens_protocol::{Marks, Options, Place, Verdict, Verdicts};
use futures::executor::block_on;
use proptest::prelude::*;

use crate::support::*;

pub fn written(bundle: Bundle) -> (Vec<u8>, String) {
    let mut bytes = Cursor::new(Vec::new());
    let notes = block_on(bundle.write(&mut bytes, &Unpaced)).expect("nothing cancels").expect("memory is writable");
    (bytes.into_inner(), notes.iter().map(ToString::to_string).collect())
}

/// The bundle, its notes, and the analysis that it was made from.
fn share(files: Vec<File>, marks: &Marks) -> (Vec<u8>, String, Analysis) {
    let files = read(files);
    let analysis = analyse_files(&files, &marks.options);
    analysis.judge(&Verdicts::standing(&marks.verdicts));
    let (bytes, notes) = written(Bundle::to_share(&files, &analysis, marks, Extras::default()).expect("it has a case"));
    (bytes, notes, analysis)
}

pub fn open(bytes: Vec<u8>) -> (Analysis, Marks) {
    let files = read(vec![file("sent", bytes)]);
    let marks = files.marks().cloned().unwrap_or_default();
    let analysis = analyse_files(&files, &marks.options);
    analysis.judge(&Verdicts::standing(&marks.verdicts));
    (analysis, marks)
}

pub fn rankings(analysis: &Analysis) -> BTreeMap<String, Vec<String>> {
    analysis.summary().ready_methods().map(|it| (it.id.clone(), rows(analysis, &it.id))).collect()
}

fn entries(bundle: &[u8]) -> Vec<File> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bundle)).expect("a bundle is a zip");
    let entry = |idx| {
        let (mut entry, mut bytes) = (zip.by_index(idx).expect("it is whole"), Vec::new());
        entry.read_to_end(&mut bytes).expect("it is whole");
        file(&entry.name().expect("names are text"), bytes)
    };
    (0..zip::ZipArchive::new(Cursor::new(bundle)).expect("a bundle is a zip").len()).map(entry).collect()
}

/// Every name and every byte, inflated.
pub fn all_text(bundle: &[u8]) -> String {
    entries(bundle).iter().map(|(name, bytes)| format!("{name}\n{}\n", String::from_utf8_lossy(bytes))).collect()
}

fn edited(bundle: &[u8], entry: &str, edit: impl Fn(&str) -> String) -> Vec<u8> {
    let edit = |(name, bytes): File| match name == entry {
        true => file(&name, edit(&String::from_utf8_lossy(&bytes))),
        false => (name, bytes),
    };
    zipped(entries(bundle).into_iter().map(edit).collect())
}

fn place(path: &str, line: u32) -> Place {
    Place { path: path.to_owned(), line }
}

fn shop_marks() -> Marks {
    let marks = serde_json::json!({
        "options": { "seed": u64::MAX, "ignored_tests": ["shop.PriceTest#heavy"] },
        "verdicts": [[{ "path": "src/shop/Price.java", "line": 6 }, "ruled-out"]],
        "method": "ochiai",
        "level": "method",
        "selection": { "path": "src/shop/Price.java", "line": 7 },
        "columns": ["dstar"],
    });
    serde_json::from_value(marks).expect("it is as docs/bundles.md says")
}

/// Python with LCOV and JUnit XML, as recorded in this folder of some machine.
fn till(folder: &str) -> Vec<File> {
    let section = |test: &str, hits: u8| {
        format!("TN:{test}\nSF:{folder}/till/sums.py\nDA:2,1\nDA:3,{hits}\nDA:4,1\nend_of_record\n")
    };
    let failure =
        format!("Traceback (most recent call last):\n  File \"{folder}/till/sums.py\", line 3, in total\nKeyError");
    let junit = format!(
        "<testsuite hostname='adas-laptop'><testcase name='plain'><system-out>chatter</system-out></testcase>\
         <testcase name='tipped'><failure>{failure}</failure></testcase></testsuite>"
    );
    vec![
        file(
            "till/till/sums.py",
            "def total(bill):\n    if bill.tip:\n        bill.net += bill['tip']\n    return bill.net\n",
        ),
        file("till/run/lcov.info", section("plain", 0) + &section("tipped", 1)),
        file("till/run/junit.xml", junit),
        file("till/truth.csv", "file,line\ntill/sums.py,3\n"),
        file("till/mine.csv", "file,line,score\ntill/sums.py,4,0.30000000000000004\ntill/sums.py,2,0.3\n"),
        file("till/report.md", "A tip breaks the total"),
    ]
}

#[test]
fn ranks_and_marks_come_back_and_so_do_the_bytes() {
    for (files, marks) in [(shop(), shop_marks()), (till("/home/ada/till"), Marks::default())] {
        let (bytes, notes, sent) = share(files, &marks);
        let (received, its_marks) = open(bytes.clone());
        assert_eq!((rankings(&received), its_marks, notes), (rankings(&sent), marks.clone(), String::new()));
        assert_eq!(received.summary(), sent.summary());
        assert!(rankings(&sent).contains_key("sbir"));
        assert!(share(vec![file("again.faultlens", bytes.clone())], &marks).0 == bytes);
    }
}

/// Bundles that people have sent must open for good, so this file never changes.
#[test]
fn a_version_1_bundle_opens() {
    let (analysis, marks) = open(include_bytes!("../bundles/v1.faultlens").to_vec());
    assert_eq!((marks, problems(&analysis)), (shop_marks(), String::new()));
    let rows = rows(&analysis, "ochiai");
    assert_eq!(
        rows,
        ["1 src/shop/Price.java:6 1.000", "2–3 src/shop/Price.java:4 0.707", "2–3 src/shop/Price.java:7 0.707"]
    );
    let (analysis, _) = open(include_bytes!("../bundles/v1-recorded.faultlens").to_vec());
    assert_eq!(rankings(&analysis), rankings(&analyse(till("/ci"))));
}

#[test]
fn it_holds_only_what_the_case_uses() {
    let key = format!("ghp_{}", "x1".repeat(18));
    let strays = [
        file("till/.git/config", "stray"),
        file("till/.env", "KEY=stray"),
        file("till/notes.txt", "stray"),
        file("till/deploy/id_rsa", "stray"),
        file("till/.gitignore", "local.py\n"),
        file("till/local.py", "stray = 1"),
        file(
            "till/old/lcov.info",
            "TN:stray\nSF:stray.py\nDA:1,1\nend_of_record\nTN:b\nSF:stray.py\nDA:1,0\nend_of_record\n",
        ),
        file("till/ochiai.csv", "file,line,score\nstray.py,1,1\n"),
        file("till/deploy.yml", format!("password: stray\nheader: {key}\n")),
    ];
    let files = changed(till("/ci"), &[], strays);
    let undecided = read(files.clone());
    let analysis = analyse_files(&undecided, &Options::default());
    let refusal = Bundle::to_share(&undecided, &analysis, &Marks::default(), Extras::default()).err();
    assert!(refusal.is_some_and(|it| it.cause.starts_with("Files compete")));

    let chosen = ["/home/ada/till/run/lcov.info".to_owned()].into();
    let options = Options { chosen, report: Some("The total is off".to_owned()), ..Options::default() };
    let (bytes, notes, sent) = share(files, &Marks { options, ..Marks::default() });
    let text = all_text(&bytes);
    for left_out in ["stray", ".git", ".env", "old/", "chatter", "laptop", "ada", "A tip breaks", &key] {
        assert!(!text.contains(left_out), "{left_out}");
    }
    assert!(notes.contains("masked in 1 file: deploy.yml"), "{notes}");
    assert_eq!(rows(&open(bytes).0, "ochiai"), rows(&sent, "ochiai"));
}

#[test]
fn no_path_of_the_machine_is_left() {
    for folder in ["/home/ada/till", r"C:\Users\ada Lovelace\till", "/srv/ada's builds/7", "file:///Users/ada/x y/till"]
    {
        let (bytes, _, sent) = share(till(folder), &Marks::default());
        assert!(!all_text(&bytes).contains("ada"), "{}", all_text(&bytes));
        assert_eq!(rankings(&open(bytes).0), rankings(&sent), "{folder}");
    }
    let report = "It fails:\n  File \"/opt/ada/env/lib/site-packages/web/app.py\", line 9\nSee /home/ada/log and GET /api/bills/1.";
    let options = Options { report: Some(report.to_owned()), ..Options::default() };
    let (bytes, notes, _) = share(till("/ci"), &Marks { options, ..Marks::default() });
    let short = "It fails:\n  File \"…2/site-packages/web/app.py\", line 9\nSee ~/log and GET /api/bills/1.";
    assert_eq!(open(bytes).1.options.report.as_deref(), Some(short));
    assert!(notes.contains("paths in the report are shortened"));
}

#[test]
fn verdicts_follow_a_file_that_has_no_source() {
    let files = changed(till("/home/ada/work"), &["sums.py", ".csv"], []);
    let verdicts = vec![(place("home/ada/work/till/sums.py", 3), Some(Verdict::RuledOut))];
    let (bytes, _, sent) = share(files, &Marks { verdicts, ..Marks::default() });
    assert!(!all_text(&bytes).contains("ada"));
    let expected: Vec<_> = rows(&sent, "blend").iter().map(|row| row.replace("home/ada/work", "…")).collect();
    assert_eq!(rows(&open(bytes.clone()).0, "blend"), expected);

    let source = till("").into_iter().filter(|it| it.0.ends_with(".py"));
    let with_source = analyse(source.chain([file("sent", bytes)]).collect());
    assert_eq!(rows(&with_source, "ochiai")[0], "1 till/sums.py:3 1.000");
}

#[test]
fn the_stored_form_keeps_rivals_and_problems() {
    let rival = file("till/old/lcov.info", till("/ci").swap_remove(1).1);
    let files = read(changed(till("/ci"), &[], [rival, file("till/matrix.txt", "?")]));
    let (bytes, _) = written(Bundle::to_store(&files));
    let summary = open(bytes).0.summary();
    assert_eq!(summary, analyse_files(&files, &Options::default()).summary());
    assert_eq!((summary.open_choices().count(), summary.problems().count()), (1, 2));
}

#[test]
fn it_is_known_by_content_and_takes_files_beside_it() {
    let (bytes, _, sent) = share(shop(), &Marks::default());
    let rezipped = zipped(entries(&bytes).into_iter().rev().collect());
    for variant in [gzip(&bytes), rezipped] {
        assert_eq!(rankings(&open(variant).0), rankings(&sent));
    }
    let report = || file("report.md", "The weight is ignored");
    let beside = analyse(vec![report(), file("a.zip", bytes.clone())]);
    assert_eq!(rankings(&beside), rankings(&analyse(changed(shop(), &["report.md"], [report()]))));
    assert!(problems(&analyse(vec![file("a", bytes.clone()), file("b", bytes)])).contains("b: It is left out"));
}

#[test]
fn damaged_and_newer_bundles_say_so() {
    let (bytes, ..) = share(till("/ci"), &Marks::default());
    let refusal = |bytes| {
        let analysis = open(bytes).0;
        assert_eq!(analysis.summary().ready_methods().count(), 0);
        problems(&analysis)
    };
    for end in (60..bytes.len()).step_by(37) {
        assert!(refusal(bytes[..end].to_vec()).starts_with("error: sent: The bundle is cut short or damaged"));
    }
    let newer =
        edited(&bytes, "faultlens-bundle.json", |_| r#"{"format":3,"writer":"Faultlens 9","more":1}"#.to_owned());
    assert!(refusal(newer).contains("from a newer Faultlens: Faultlens 9 wrote it in format 3"));
    for (from, to, cause) in [
        (r#""tests":["plain","tipped"]"#, r#""tests":["plain"]"#, "more rows than there are tests"),
        (r#""tests":["plain","tipped"]"#, r#""tests":[]"#, "do not pair up"),
        (r#""lines":[0]"#, r#""lines":[99]"#, "lines that it does not have"),
        ("[2,3,4]", "[2,0,4]", "no name or number"),
        ("[2,3,4]", "[2]", "a row is too wide"),
        (r#""inner":"till/sums.py""#, r#""inner":"../sums.py""#, "no plain path"),
        (r#""inner":"till/sums.py""#, r#""inner":"other.py""#, "source/till/other.py"),
        ("0.30000000000000004,", "", "lacks a score"),
        ("0.30000000000000004", "1e999", "case.json"),
    ] {
        let found = refusal(edited(&bytes, "case.json", |json| json.replace(from, to)));
        assert!(found.contains(cause), "{to}: {found}");
    }
    let huge = edited(&share(shop(), &Marks::default()).0, "case.json", |it| it.replace(":4}", ":4000000000}"));
    assert!(refusal(huge).contains("The coverage is too large"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_changed_byte_never_changes_a_rank(at: prop::sample::Index, flip in 1..=u8::MAX) {
        let mut bytes = include_bytes!("../bundles/v1.faultlens").to_vec();
        let ochiai = |bytes| rows(&analyse_for(vec![file("sent", bytes)], "ochiai"), "ochiai");
        let expected = ochiai(bytes.clone());
        *at.get_mut(&mut bytes) ^= flip;
        let found = ochiai(bytes);
        prop_assert!(found.is_empty() || found == expected);
    }
}
