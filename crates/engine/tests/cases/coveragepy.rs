//! coverage.py's database with JUnit XML. The bundled examples have real ones; these vary what those cannot.

use insta::assert_snapshot;

use crate::support::{File, analyse, changed, file, outcome, rows};
use crate::writers;

fn database(contexts: &[(&str, &[usize])], has_branches: bool) -> rusqlite::Result<Vec<u8>> {
    let contexts: Vec<_> = contexts.iter().map(|(name, lines)| (name.to_string(), lines.to_vec())).collect();
    writers::database(r"C:\ci\shop\price.py", &contexts, has_branches)
}

const JUNIT: &str = r#"<testsuite>
  <testcase classname="tests.test_p.C" name="test_x[a|run]"><failure>wrong</failure></testcase>
  <testcase classname="tests.test_p.C" name="test_x[a|run]"><error>teardown</error></testcase>
  <testcase classname="tests.test_p" name="test_y"/>
  <testcase classname="tests.test_p" name="test_no_lines"><failure/></testcase>
  <testcase classname="tests.test_p" name="test_xfail"><skipped/></testcase>
</testsuite>"#;

const CONTEXTS: [(&str, &[usize]); 5] = [
    ("", &[0, 1]),
    ("tests/test_p.py::C::test_x[a|run]|setup", &[2]),
    ("tests/test_p.py::C::test_x[a|run]|run", &[3]),
    ("tests/test_p.py::test_y|run", &[2, 4]),
    ("tests/test_p.py::test_xfail|run", &[3]),
];

const OCHIAI: [&str; 4] =
    ["1 shop/price.py:3 0.707", "2 shop/price.py:2 0.500", "3–4 shop/price.py:1 0.000", "3–4 shop/price.py:4 0.000"];

fn case(contexts: &[(&str, &[usize])], has_branches: bool) -> Vec<File> {
    vec![
        file("p/shop/price.py", "def cost(express):\n    if express:\n        return 502\n    return 500\n"),
        file("p/.coverage", database(contexts, has_branches).expect("the database can be made")),
        file("p/junit.xml", JUNIT),
    ]
}

#[test]
fn line_mode_branch_mode_and_dynamic_contexts_agree() {
    let dynamic: [(&str, &[usize]); 4] =
        [("", &[1]), ("test_p.C.test_x", &[2, 3]), ("test_p.test_y", &[2, 4]), ("test_p.test_xfail", &[3])];
    let prefixed = CONTEXTS.map(|(context, lines)| (format!("py3.11|{context}"), lines));
    let with_static: Vec<_> = prefixed.iter().map(|(context, lines)| (context.trim_end_matches('|'), *lines)).collect();
    for files in [case(&with_static, false), case(&CONTEXTS, false), case(&CONTEXTS, true), case(&dynamic, false)] {
        let analysis = analyse(files);
        assert_eq!(outcome(&analysis), r#"ranked: ["ochiai"]"#);
        assert_eq!(rows(&analysis, "ochiai"), OCHIAI);
    }
}

#[test]
fn shards_join_and_a_stranger_is_passed_over() {
    let (first, second) = JUNIT.split_at(JUNIT.find(r#"<testcase classname="tests.test_p" "#).unwrap());
    let reports = [
        file("p/a.xml", format!("{first}</testsuite>")),
        file("p/b.xml", format!("<testsuite>{second}")),
        file("p/tests/sample.xml", "<testsuite><testcase name='other'><failure/></testcase></testsuite>"),
    ];
    assert_eq!(rows(&analyse(changed(case(&CONTEXTS, false), &["junit.xml"], reports)), "ochiai"), OCHIAI);
}

#[test]
fn no_per_test_data() {
    assert_snapshot!(outcome(&analyse(case(&CONTEXTS[..1], false))), @r#"
    error: p/.coverage: The coverage has no per-test data: it says which lines ran, but not in which test. Record it with `faultlens collect -- pytest`, or with `pytest --cov=PACKAGE --cov-context=test --junitxml=junit.xml`.
    ranked: []
    "#);
    let xml = file(
        "p/coverage.xml",
        "<coverage line-rate='1'><class filename='price.py'><line number='2' hits='1'/></class></coverage>",
    );
    assert_snapshot!(outcome(&analyse(changed(case(&CONTEXTS, false), &[".coverage"], [xml]))), @r#"
    error: p/coverage.xml: The coverage has no per-test data: it says which lines ran, but not in which test. Record it with `faultlens collect -- pytest`, or with `pytest --cov=PACKAGE --cov-context=test --junitxml=junit.xml`.
    ranked: []
    "#);
}

#[test]
fn missing_and_competing_verdicts() {
    let with = |removed, added| outcome(&analyse(changed(case(&CONTEXTS, false), removed, added)));
    assert_snapshot!(with(&["junit.xml"], None), @r#"
    error: p/.coverage: It does not say which tests failed, and no other file does. Add the outcomes of the same run (`pytest --junitxml=junit.xml`), or mark the failing tests: on the page, or with `--failed NAME`.
    ranked: []
    "#);
    assert_snapshot!(with(&[], Some(file("p/junit.xml", JUNIT.replace("test_y", "test_z")))), @r#"
    warning: p/.coverage: No one outcome fits 1 test, left out: tests/test_p.py::test_y. Record coverage and outcomes in one run, under the same names.
    warning: p/.coverage: It has no record of 2 tests of p/junit.xml, counted as running no line. Check that both files are of one run.
    ranked: ["ochiai"]
    "#);
    assert_snapshot!(with(&[], Some(file("p/old.xml", JUNIT))), @r#"
    error: p/junit.xml: It competes with p/old.xml. They may be from different runs, so none is used. Choose one.
    ranked: []
    "#);
}

#[test]
fn the_parts_of_a_parallel_run_are_joined() {
    let parts = [&CONTEXTS[..1], &CONTEXTS[1..2], &CONTEXTS[2..]].into_iter().enumerate();
    let parts =
        parts.map(|(idx, contexts)| file(&format!("p/.coverage.host.{idx}.X"), database(contexts, false).unwrap()));
    assert_eq!(rows(&analyse(changed(case(&CONTEXTS, false), &[".coverage"], parts)), "ochiai"), OCHIAI);
}
