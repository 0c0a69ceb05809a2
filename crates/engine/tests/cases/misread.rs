//! Inputs that other tools are reported to have got wrong.

use std::io::Cursor;

use faultlens_engine::{Analysis, Bytes, Case, Input, SourceCache, Unpaced, import};
use faultlens_protocol::{InputName, Options, Place, SuspectsQuestion, Window};
use futures::FutureExt;
use futures::executor::block_on;
use insta::assert_snapshot;

use crate::support::{File, PRICE, analyse, analyse_with, changed, counts, file, outcome, problems, rows, shop};
use crate::writers::source;

/// LCOV of `src/cart.c`: what the failing test `bad` recorded, beside the passing test `good`, which ran line 1.
fn lcov(path: &str, records: &str) -> Vec<File> {
    let text = format!("TN:good\nSF:{path}\nDA:1,1\nend_of_record\nTN:bad\nSF:{path}\n{records}\nend_of_record\n");
    vec![source(3), file("p/lcov.info", text), file("p/outcomes.csv", "test,outcome\ngood,pass\nbad,fail\n")]
}

fn with_junit(cases: &str) -> Analysis {
    let junit = file("p/junit.xml", format!("<testsuite tests='9' failures='4'>{cases}</testsuite>"));
    analyse(changed(lcov("src/cart.c", "DA:2,1"), &["outcomes.csv"], [junit]))
}

const SECOND_LINE: [&str; 2] = ["1 src/cart.c:2 1.000", "2 src/cart.c:1 0.000"];

#[test]
fn when_every_test_passes_only_the_report_ranks() {
    let added = [file("p/outcomes.csv", "good,pass\nbad,pass"), file("p/report.md", "The total is wrong.")];
    let analysis = analyse(changed(lcov("src/cart.c", "DA:2,1"), &[], added));
    assert!(problems(&analysis).contains("No test failed"));
    let summary = analysis.summary();
    let is_ready = |id| summary.ready_methods().any(|method| method.id == id);
    assert!(!is_ready("ochiai") && is_ready("blues"));
}

#[test]
fn the_line_that_throws_is_added_to_jacoco_coverage() {
    let report = |last| {
        let lines = format!("<line nr='4' ci='1'/><line nr='6' ci='0'/><line nr='7' ci='{last}'/>");
        format!(
            "<report><sessioninfo/><package name='shop'><sourcefile name='Price.java'>{lines}</sourcefile></package></report>"
        )
    };
    let stack =
        "Error\n at shop.Price.cost(Price.java:6)\n at shop.Price.cost(Price.java:4)\n at lib.Price.f(Price.java:7)";
    let analysis = analyse(vec![
        file("p/src/shop/Price.java", PRICE),
        file("p/cov/bad.xml", report(0)),
        file("p/cov/good.xml", report(1)),
        file("p/outcomes.csv", format!("test,outcome,message\ngood,pass,\nbad,error,\"{stack}\"\n")),
    ]);
    assert_eq!(counts(&analysis, "src/shop/Price.java", 7), [[1, 1, 0, 0], [1, 0, 0, 1], [0, 1, 1, 0]]);
    assert_eq!(rows(&analysis, "ochiai")[0], "1 src/shop/Price.java:6 1.000");
    let why = |line| format!("{:?}", analysis.why(&Place { path: "src/shop/Price.java".to_owned(), line }, "ochiai"));
    assert!(why(6).contains("Inferred") && !why(4).contains("Inferred"));
}

#[test]
fn test_classes_are_hidden_counted_and_can_be_shown() {
    let analysis = analyse(shop());
    assert_eq!((&*rows(&analysis, "ochiai")[0], analysis.summary().n_test_files), ("1 src/shop/Price.java:6 1.000", 1));
    let shown = analyse_with(shop(), &Options { include_test_code: true, ..Options::default() });
    assert_eq!(rows(&shown, "ochiai")[1], "1–2 test/shop/PriceTest.java:3 1.000");
}

#[test]
fn a_local_class_is_in_its_outer_file_and_ties_are_groups() {
    let spectra =
        "name\nshop$Price$1Search#find():5\nshop$Price$1Search#<init>():6\nshop$Price#cost():6\nshop$Price#cost():7\n";
    let added =
        [file("shop/out/spectra.csv", spectra), file("shop/out/matrix.txt", "0 0 0 1 +\n1 1 1 1 -\n0 0 0 1 +\n")];
    let ranked = rows(&analyse(changed(shop(), &[], added)), "ochiai");
    assert_eq!(
        ranked,
        ["1–2 src/shop/Price.java:5 1.000", "1–2 src/shop/Price.java:6 1.000", "3 src/shop/Price.java:7 0.577"]
    );
}

#[test]
fn the_last_case_of_a_name_does_not_overwrite_the_first() {
    let cases = "<testcase name='bad'><failure>first</failure></testcase><testcase name='bad'/><testcase name='good'/>";
    let analysis = with_junit(cases);
    assert_eq!(rows(&analysis, "ochiai"), SECOND_LINE);
    assert_snapshot!(problems(&analysis), @"warning: p/lcov.info: Different cases share the coverage of bad. They count as one test, which fails if any of them does. Record each case under a name of its own.");
    let alone = analyse(vec![file("junit.xml", format!("<testsuite>{cases}</testsuite>"))]).summary();
    assert_eq!((alone.n_failed, alone.n_passed), (1, 2));
}

#[test]
fn a_flaky_test_does_not_count_and_totals_are_ignored() {
    let analysis = with_junit(
        "<testcase name='bad'><failure/><rerunFailure/></testcase>\
         <testcase name='good'><flakyFailure><stackTrace>once</stackTrace></flakyFailure></testcase>",
    );
    assert_eq!(counts(&analysis, "src/cart.c", 2), [[0, 0, 1, 0], [1, 0, 0, 0]]);
    assert_eq!(analysis.tests("good").rows[0].outcome, "flaky");
}

#[test]
fn control_characters_cost_no_test() {
    let analysis = with_junit(
        "<testcase name='b&#27;[1mad\u{8}'><failure>\x1b[31mred&#27;[0m</failure></testcase><testcase name='good\x1b'/>",
    );
    assert_eq!(
        (rows(&analysis, "ochiai"), &*analysis.tests("bad").rows[0].message),
        (SECOND_LINE.map(str::to_owned).into(), "red")
    );
    assert_eq!(outcome(&analysis).matches("characters that XML forbids").count(), 1);
}

#[test]
fn paths_of_other_systems_fit() {
    for path in [
        r"D:\Dev\Test Projects\src\cart.c",
        "/mnt/c/work/src/cart.c",
        r"C:\WORK\Src\Cart.c",
        "./cart.c",
        "../../src/cart.c",
    ] {
        assert_eq!(rows(&analyse(lcov(path, "DA:2,1")), "ochiai"), SECOND_LINE, "{path}");
    }
    assert!(problems(&analyse(lcov("lib/cart.c", "DA:2,1"))).contains("without their code: lib/cart.c."));
    let copies = ["p/a/src/cart.c", "p/b/src/cart.c"].map(|path| file(path, source(3).1));
    let analysis = analyse(changed(lcov("src/cart.c", "DA:2,1"), &["p/src/cart.c"], copies));
    assert!(problems(&analysis).contains("src/cart.c fits a/src/cart.c, b/src/cart.c."));
}

#[test]
fn checksums_dashes_and_odd_functions_are_no_trouble() {
    let records = "FN:-1,__synthetic\nFNL:0,1,3\nFNA:0,1,f\nBRDA:2,0,1,-\nDA:1,0,SF4d+end_of_record\nDA:2,1e+21,eFN:x";
    let analysis = analyse(lcov("src/cart.c", records));
    assert_eq!(
        (rows(&analysis, "ochiai"), problems(&analysis)),
        (SECOND_LINE.map(str::to_owned).into(), String::new())
    );
}

#[test]
fn a_negative_count_is_a_hit() {
    let analysis = analyse(lcov("src/cart.c", "DA:2,-11"));
    assert_eq!(rows(&analysis, "ochiai"), SECOND_LINE);
    assert!(problems(&analysis).contains("A negative count is taken to mean that the line ran, in 1 place."));
}

#[test]
fn what_ran_under_no_name_is_no_test() {
    let analysis = analyse(lcov("src/cart.c", "DA:2,1\nend_of_record\nTN:\nSF:src/cart.c\nDA:3,1"));
    assert_eq!((counts(&analysis, "src/cart.c", 3)[2], problems(&analysis)), ([0, 0, 1, 1], String::new()));
}

#[test]
fn a_file_that_is_too_large_is_called_that_before_it_is_read() {
    let refusal = |name: &str, head: String, size| {
        let open = async { Ok(Box::new(Cursor::new(head)) as Box<dyn Bytes>) }.boxed_local();
        let inputs = vec![Input { name: InputName::from_path(name), size, open }];
        let files = block_on(import(inputs, &SourceCache::default(), &Unpaced)).unwrap();
        problems(&Analysis::new(Case::assemble(&files, &Options::default())))
    };
    assert_snapshot!(refusal("matrix.txt", "0 ".repeat(100_000) + "+\n", 18_000_000_000), @"error: matrix.txt:1: The coverage is too large: the limit is 8,589,934,592 cells (tests times lines). Record fewer tests, or measure fewer packages.");
    assert!(
        refusal("junit.xml", "<testsuite>".to_owned(), 600_000_000)
            .contains("too large: the limit for this format is 500 MB")
    );
    assert!(refusal("junit.xml", "<testsuite>".repeat(257), 3000).contains("more than 256 levels"));
}

#[test]
fn rankings_keep_their_ties_whatever_their_lengths() {
    let files = vec![
        file("p/Price.java", PRICE),
        file("p/long.csv", "file,line,score\nPrice.java,4,1\nPrice.java,5,1\nPrice.java,6,0.5\n"),
        file("p/short.csv", "file,line,score\nPrice.java,6,1\n"),
    ];
    let analysis = analyse(files);
    let standings = |line| {
        let why = analysis.why(&Place { path: "Price.java".to_owned(), line }, "ochiai").unwrap();
        why.standings.iter().map(|it| format!("{} {}", it.method, it.rank)).collect::<Vec<_>>()
    };
    assert_eq!(
        (standings(5), standings(6)),
        (vec!["long.csv 1–2".to_owned()], vec!["long.csv 3".to_owned(), "short.csv 1".to_owned()])
    );
}

#[test]
fn a_path_in_coverage_opens_nothing() {
    let outside = concat!(env!("CARGO_MANIFEST_DIR"), "/src/lib.rs");
    for path in [outside, "../src/lib.rs", "src/lib.rs"] {
        let analysis = analyse(lcov(path, "DA:2,1"));
        let question = SuspectsQuestion {
            method: "ochiai".to_owned(),
            window: Window { offset: 0, length: 1 },
            ..Default::default()
        };
        let best = analysis.suspects(&question).rows.remove(0);
        assert!(best.code.is_none() && !best.place.path.starts_with(['/', '.']), "{path}");
        assert!(problems(&analysis).contains("There is no source"));
    }
}
