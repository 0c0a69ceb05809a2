//! Source in each language, in none, and with tests inside it.

use faultlens_engine::Analysis;
use faultlens_protocol::Options;

use crate::support::{analyse, analyse_with, file, outcome, rows};

/// The ranked lines, in order of path.
fn places(analysis: &Analysis, method: &str) -> Vec<String> {
    let place = |row: &String| row.split(' ').nth(1).expect("a row has a place").to_owned();
    let mut places: Vec<_> = rows(analysis, method).iter().map(place).collect();
    places.sort();
    places
}

const REPORT: &str = "The surcharge is wrong";

#[test]
fn a_report_finds_the_line_in_every_language() {
    for (name, text) in [
        ("a.js", "function cost(n) {\n  return n + surcharge;\n}"),
        ("a.ts", "function cost(n: number) {\n  return n + surcharge;\n}"),
        ("a.tsx", "function Cost() {\n  return <b>{surcharge}</b>;\n}"),
        ("a.c", "int cost(int n) {\n  return n + surcharge;\n}"),
        ("a.h", "inline int cost(int n) {\n  return n + surcharge;\n}"),
        ("a.cpp", "int Till::cost(int n) {\n  return n + surcharge;\n}"),
        ("a.go", "package a; func cost(n int) int {\n  return n + surcharge\n}"),
        ("a.rs", "fn cost(n: u32) -> u32 {\n  n + SURCHARGE\n}"),
        ("a.kt", "fun cost(n: Int): Int {\n  return n + surcharge\n}"),
        ("a.cs", "class A { int Cost(int n) {\n  return n + Surcharge;\n} }"),
        ("a.rb", "def cost(n)\n  n + surcharge\nend"),
        ("bin/cost", "#!/bin/sh\necho $SURCHARGE"),
        ("rates.yml", "base: 5\nsurcharge: 2"),
    ] {
        let analysis = analyse(vec![file(&format!("p/{name}"), text), file("p/report.md", REPORT)]);
        assert!(places(&analysis, "blues").contains(&format!("{name}:2")), "{name}");
        assert_eq!(analysis.summary().diagnostics().count(), 0, "{}", outcome(&analysis));
    }
}

#[test]
fn logs_locks_data_and_prose_are_no_suspects() {
    let names = ["app.log", "yarn.lock", "package-lock.json", "rates.csv", "README.md", "NOTES", ".env", "a.min.js"];
    let mut files: Vec<_> = names.iter().map(|name| file(&format!("p/{name}"), "surcharge\n")).collect();
    files.extend([
        file("p/big.json", "\"surcharge\",\n".repeat(5000)),
        file("p/packed.css", ".surcharge{}".repeat(100)),
        file("p/image.xcf", "surcharge\0"),
        file("p/a.rb", b"# caf\xe9\nsurcharge"),
        file("p/report.md", REPORT),
    ]);
    assert_eq!(places(&analyse(files), "blues"), ["a.rb:2"]);
}

#[test]
fn tests_inside_a_source_file_are_not_ranked() {
    let source = "const SURCHARGE: u32 = 2;\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn surcharge() { check(SURCHARGE); }\n}\nconst MORE: u32 = SURCHARGE;";
    let files = vec![
        file("p/src/lib.rs", source),
        file("p/report.md", REPORT),
        file("p/ochiai.csv", "file,line,score\nsrc/lib.rs,5,1\nsrc/lib.rs,1,0.5\nsrc/lib.rs,7,0.5"),
    ];
    let with_tests = Options { include_test_code: true, ..Options::default() };
    let (hidden, shown) = (analyse(files.clone()), analyse_with(files, &with_tests));
    for method in ["blues", "ochiai"] {
        assert_eq!(places(&hidden, method), ["src/lib.rs:1", "src/lib.rs:7"]);
        assert_eq!(places(&shown, method), ["src/lib.rs:1", "src/lib.rs:5", "src/lib.rs:7"]);
    }
    assert_eq!(hidden.summary().n_test_files, 1);
}
