//! Every format of coverage with every format of outcomes, whole and spoiled.

use faultlens_protocol::Options;
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::support::{
    File, analyse, analyse_files, analyse_with, changed, counts, file, outcome, problems, read, rows,
};
use crate::writers::{COVERAGE, FAILURE, OUTCOMES, Test, WHOLE_RUNS, cart, source};

const CART: [[u32; 4]; 4] = [[2, 4, 0, 0], [1, 3, 1, 1], [2, 0, 0, 4], [0, 0, 2, 4]];

/// The run in each format of coverage, with the outcomes in one format where they are needed.
fn layouts(tests: &[Test], outcomes: usize) -> Vec<(&'static str, Vec<File>)> {
    let apart = COVERAGE.map(|(name, write)| (name, [write(tests), OUTCOMES[outcomes].1(tests)].concat()));
    let layouts = apart.into_iter().chain(WHOLE_RUNS.map(|(name, write)| (name, write(tests))));
    layouts.map(|(name, files)| (name, [files, vec![source(tests[0].lines.len())]].concat())).collect()
}

fn layout(name: &str) -> Vec<File> {
    layouts(&cart(), 0).into_iter().find(|it| it.0 == name).expect("there is such a layout").1
}

fn cart_counts(files: Vec<File>) -> Vec<[u32; 4]> {
    counts(&analyse(files), "src/cart.c", 4)
}

#[test]
fn every_pair_of_formats_gives_the_same_counts_and_whole_messages() {
    for (idx, (outcomes, _)) in OUTCOMES.iter().enumerate() {
        for (coverage, files) in layouts(&cart(), idx).into_iter().take(COVERAGE.len()) {
            let analysis = analyse(files);
            assert_eq!(problems(&analysis), "", "{coverage}, {outcomes}");
            assert_eq!(counts(&analysis, "src/cart.c", 4), CART, "{coverage}, {outcomes}");
            assert_eq!(analysis.tests("bulk").rows[0].message, FAILURE, "{coverage}, {outcomes}");
        }
    }
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let changes: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").replace("\r>", "\n>").replace("json\r", "json\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("expected", "\u{1}").bytes().map(|byte| if byte == 1 { 0xe9 } else { byte }).collect(),
    ];
    for (idx, change) in changes.into_iter().enumerate() {
        let others = (1..OUTCOMES.len()).map(|outcomes| (OUTCOMES[outcomes].0, layouts(&cart(), outcomes).remove(0).1));
        for (name, files) in layouts(&cart(), 0).into_iter().chain(others) {
            let files = files.into_iter().map(|(path, bytes)| (path, change(String::from_utf8(bytes).unwrap())));
            assert_eq!(cart_counts(files.collect()), CART, "{name}, change {idx}");
        }
    }
}

#[test]
fn files_that_come_one_by_one_add_up() {
    let mut files = read(vec![source(4)]);
    for (path, bytes) in layout("LCOV files").into_iter().filter(|it| !it.0.ends_with(".c")) {
        files.merge(read(vec![file(path.rsplit('/').next().unwrap(), bytes)]));
        analyse_files(&files, &Options::default());
    }
    assert_eq!(counts(&analyse_files(&files, &Options::default()), "src/cart.c", 4), CART);
    files.merge(read(vec![file("Test_bulk.info", "SF:/ci/src/cart.c\nDA:4,1\nend_of_record\n")]));
    assert_eq!(counts(&analyse_files(&files, &Options::default()), "src/cart.c", 4)[3], [1, 0, 1, 4]);
}

#[test]
fn one_run_in_several_formats_is_read_once() {
    let twins = [layout("Istanbul"), layout("LCOV folders"), OUTCOMES[2].1(&cart())].concat();
    let analysis = analyse(twins);
    assert_eq!((problems(&analysis), counts(&analysis, "src/cart.c", 4)), (String::new(), CART.into()));
}

#[test]
fn two_runs_compete_by_their_folders() {
    let older = COVERAGE[1].1(&cart()[2..]).into_iter().map(|(path, bytes)| (path.replace("/cov/", "/old/"), bytes));
    let files = changed(layout("LCOV files"), &[], older);
    assert_snapshot!(problems(&analyse(files.clone())), @"error: p/cov: It competes with p/old. They may be from different runs, so none is used. Choose one.");
    let options = Options { chosen: ["p/cov/".to_owned()].into(), ..Options::default() };
    assert_eq!(counts(&analyse_with(files, &options), "src/cart.c", 4), CART);
}

#[test]
fn without_outcomes_the_user_says_what_failed() {
    let files = changed(layout("Go profiles"), &["results.xml"], []);
    let analysis = analyse(files.clone());
    assert!(problems(&analysis).contains("does not say which tests failed"));
    assert_eq!((analysis.summary().n_to_tick, &*analysis.tests_to_tick("BULK").rows[0].name), (6, "Test_bulk"));
    let options = Options { failed_tests: ["Test_bulk", "Test_mixed"].map(str::to_owned).into(), ..Options::default() };
    assert_eq!(counts(&analyse_with(files.clone(), &options), "src/cart.c", 4), CART);
    let list = file("p/failing-tests.txt", "--- cart::Test_bulk\nwrong\n--- cart::Test_mixed\n");
    assert_eq!(cart_counts(changed(files, &[], [list])), CART);
}

#[test]
fn whole_suite_coverage_is_explained_and_the_failures_still_rank() {
    for (name, write) in &COVERAGE[1..9] {
        let (path, bytes) = write(&cart()).remove(0);
        let whole = file(&path.replace("Test_empty", "suite"), bytes);
        let analysis = analyse([vec![source(4), whole], OUTCOMES[0].1(&cart())].concat());
        assert!(problems(&analysis).contains("has no per-test data"), "{name}: {}", problems(&analysis));
        assert_eq!((analysis.summary().n_failed, &*analysis.tests("bulk").rows[0].message), (2, FAILURE));
        assert!(rows(&analysis, "blend")[0].starts_with("1 src/cart.c:3 "), "{name}: {:?}", rows(&analysis, "blend"));
    }
}

#[test]
fn the_whole_suites_of_two_modules_are_no_tests() {
    let modules =
        ["p/api/lcov.info", "p/web/lcov.info"].map(|path| file(path, "SF:src/cart.c\nDA:1,1\nend_of_record\n"));
    let analysis = analyse(changed(layout("LCOV"), &[], modules));
    assert_eq!((problems(&analysis), counts(&analysis, "src/cart.c", 4)), (String::new(), CART.into()));
    assert!(outcome(&analysis).contains("has no per-test data"));
}

#[test]
fn a_matrix_may_have_its_columns_in_any_order() {
    for text in [
        "outcome,src/cart.c:2,src/cart.c:1,test\npass,0,1,a\nfail,1 200,1,b\n```\n",
        "b,a,line\n1,1,src/cart.c:1\n1,0,src/cart.c:2\nfail,pass,outcome\n",
    ] {
        assert_eq!(cart_counts(vec![source(2), file("p/m.csv", text)]), [[1, 1, 0, 0], [1, 0, 0, 1]], "{text}");
    }
}

#[test]
fn older_spectra_with_scores_are_no_matrix() {
    let spectra = file("p/spectra", (1..=4).map(|line| format!("cart.c#{line},0.0\n")).collect::<String>());
    assert_eq!(cart_counts(changed(layout("GZoltar"), &[], [spectra])), CART);
}

#[test]
fn counters_that_were_not_reset() {
    let section =
        |test: usize| format!("TN:t{test}\nSF:src/cart.c\nDA:1,{}\nDA:2,{}\nend_of_record\n", test + 1, test / 2);
    let cumulative = file("p/all.info", (0..5).map(section).collect::<String>());
    assert!(outcome(&analyse(vec![cumulative])).contains("the counts only grow from test to test"));
    // Longer and longer loops are no such thing: the function is entered once each time.
    let section = |test: usize| format!("TN:t{test}\nSF:src/cart.c\nDA:1,1\nDA:2,{test}\nend_of_record\n");
    let looping = file("p/all.info", (0..5).map(section).collect::<String>());
    assert_eq!(analyse(vec![looping]).summary().n_to_tick, 5);
    let growing = cart()
        .into_iter()
        .enumerate()
        .map(|(idx, test)| Test { lines: (0..6).map(|line| line <= idx).collect(), ..test });
    assert!(problems(&analyse(layouts(&growing.collect::<Vec<_>>(), 0).remove(1).1)).contains("never reset"));
}

#[test]
fn what_does_not_fit_is_named() {
    assert_snapshot!(problems(&analyse(changed(layout("LCOV files"), &["Test_bulk.info"], []))), @"warning: p/cov: These have no coverage, so they count as running no line: cart::Test_bulk. If they ran any of the measured code, record them again.");
    let stray = file("p/cov/Test_gone.info", "SF:src/cart.c\nDA:1,1\nend_of_record\n");
    assert!(
        problems(&analyse(changed(layout("LCOV files"), &[], [stray]))).contains("fits 1 test, left out: Test_gone.")
    );
    let stranger = file("p/other.xml", "<testsuite><testcase name='tax'><failure/></testcase></testsuite>");
    assert!(
        problems(&analyse(changed(layout("LCOV"), &[], [stranger.clone()]))).contains("p/other.xml: It has failures")
    );
    assert!(
        problems(&analyse(changed(layout("LCOV"), &["results.xml"], [stranger])))
            .contains("such as `Test_empty`, is in p/other.xml")
    );
    let ambiguous = file("p/m.csv", "test,a.c:1,a.c:2,outcome\nx,1,0,0\n");
    assert!(problems(&analyse(vec![ambiguous])).contains("p/m.csv:2: `0` could mean a pass or a failure."));
}

#[test]
fn a_blank_line_inside_a_block_is_no_sign_of_other_source() {
    let with_source = |text: &str| problems(&analyse(changed(layout("LCOV"), &[], [file("p/src/cart.c", text)])));
    assert_eq!(with_source("int a;\n\n// b\nint c;\n"), "");
    assert!(with_source("int a;\nint b;\n").contains("another version of src/cart.c"));
}

#[test]
fn a_kotlin_file_is_found_by_its_package() {
    let report = |ci| {
        format!(
            "<report><sessioninfo/><package name='com/shop'><sourcefile name='Cart.kt'><line nr='2' ci='{ci}'/></sourcefile></package></report>"
        )
    };
    let files = vec![
        file("p/kotlin/Cart.kt", "package com.shop\nval total = 1\n"),
        file("p/cov/a.xml", report(1)),
        file("p/cov/b.xml", report(0)),
        file("p/outcomes.csv", "a,fail\nb,pass\n"),
    ];
    assert_eq!(rows(&analyse(files), "ochiai"), ["1 kotlin/Cart.kt:2 1.000"]);
}

#[test]
fn a_go_file_is_found_by_its_module() {
    let profile = |count| format!("mode: set\nexample.com/shop/v2/main.go:2.1,2.9 1 {count}\n");
    let files = vec![
        file("p/api/go.mod", "module example.com/shop/v2\n"),
        file("p/api/main.go", "package main\nvar total = 1\n"),
        file("p/main.go", "package main\nvar other = 1\n"),
        file("p/cov/a.out", profile(1)),
        file("p/cov/b.out", profile(0)),
        file("p/outcomes.csv", "a,fail\nb,pass\n"),
    ];
    assert_eq!(rows(&analyse(files), "ochiai"), ["1 api/main.go:2 1.000"]);
}

#[test]
fn a_matrix_is_known_by_a_header_too_wide_to_see_past() {
    let cells = |cell: fn(usize) -> String| (0..1000).map(cell).collect::<String>();
    let [names, marks] = [cells(|idx| format!(",test_{idx}")), cells(|idx| format!(",{}", idx % 2))];
    let outcomes = cells(|idx| if idx == 1 { ",fail" } else { ",pass" }.to_owned());
    let table = file("p/m.csv", format!("line{names}\nsrc/cart.c:1{marks}\noutcome{outcomes}\n"));
    assert_eq!(cart_counts(vec![source(1), table]), [[1, 499, 0, 500]]);
}

#[test]
fn other_tables_are_left_alone() {
    let tables =
        ["file,line,ef,ep\na.c,1,2,4\n", "name,status\nada,active\n", "time,12:30,13:30\nmon,1,0\n", "a,b\n1,0\n"];
    let strangers = tables.iter().enumerate().map(|(idx, text)| file(&format!("p/t{idx}.csv"), *text));
    assert_eq!(outcome(&analyse(changed(layout("LCOV"), &[], strangers))), outcome(&analyse(layout("LCOV"))));
}

fn runs() -> impl Strategy<Value = Vec<Test>> {
    let tests = |n_lines| prop::collection::vec((any::<bool>(), prop::collection::vec(any::<bool>(), n_lines)), 2..5);
    let name = |(idx, (has_failed, mut lines)): (usize, (bool, Vec<bool>))| {
        // coverage.py has no record of a test that ran nothing.
        lines[0] = true;
        Test { name: format!("Test_{}", "x".repeat(idx + 1)), has_failed: has_failed || idx == 0, lines }
    };
    (2usize..140).prop_flat_map(tests).prop_map(move |tests| tests.into_iter().enumerate().map(name).collect())
}

/// Pieces of the formats, which reach further into a reader than random bytes do.
const TOKENS: [&str; 24] = [
    "\n",
    "\r",
    ",",
    ";",
    "\t",
    "\"",
    ":",
    "-",
    "0",
    "4294967295",
    "99999999999999999999",
    "NaN",
    "é",
    "\0",
    "{",
    "[",
    "<",
    "&",
    "TN:",
    "SF:\n",
    "#matrix\n",
    "outcome",
    "</testcase>",
    "null",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 12, ..ProptestConfig::default() })]

    #[test]
    fn any_run_reads_back_in_every_format(tests in runs(), outcomes in 0..OUTCOMES.len()) {
        let tally = |idx: usize, has_failed, has_run| {
            tests.iter().filter(|test| test.has_failed == has_failed && test.lines[idx] == has_run).count() as u32
        };
        let n_lines = tests[0].lines.len();
        let expected: Vec<_> =
            (0..n_lines).map(|idx| [tally(idx, true, true), tally(idx, false, true), tally(idx, true, false), tally(idx, false, false)]).collect();
        for (name, files) in layouts(&tests, outcomes) {
            prop_assert_eq!(&counts(&analyse(files), "src/cart.c", n_lines as u32), &expected, "{}", name);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn a_spoiled_file_ranks_or_is_explained(
        layout: Index,
        outcomes in 0..OUTCOMES.len(),
        which: Index,
        edits in prop::collection::vec((any::<Index>(), 0usize..12, prop::sample::select(&TOKENS[..])), 1..4),
    ) {
        let mut files = layout.get(&layouts(&cart(), outcomes)).1.clone();
        files.pop();
        let bytes = &mut which.get_mut(&mut files).1;
        for (at, length, token) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), token.bytes());
        }
        let summary = analyse(files).summary();
        prop_assert!(summary.ready_methods().next().is_some() || summary.problems().any(|it| it.file.is_some()));
    }
}
