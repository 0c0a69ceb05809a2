//! Writes one run in every format, in the way that each tool does. `web/probe` writes the benchmarks' runs with it.

use rusqlite::{Connection, MAIN_DB};
use serde_json::{Map, Value, json};

pub type File = (String, Vec<u8>);

pub fn file(path: &str, content: impl Into<Vec<u8>>) -> File {
    (path.to_owned(), content.into())
}

/// A test of `src/cart.c`. `lines[idx]` is whether it ran line `idx + 1`.
#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub has_failed: bool,
    pub lines: Vec<bool>,
}

pub type Writer = fn(&[Test]) -> Vec<File>;

/// Four lines whose counts all differ. The third is the best suspect.
pub fn cart() -> Vec<Test> {
    let tests =
        [("empty", "1000"), ("one", "1100"), ("two", "1100"), ("free", "1100"), ("bulk", "1110"), ("mixed", "1010")];
    let test = |(idx, (name, lines)): (usize, (&str, &str))| Test {
        name: format!("Test_{name}"),
        has_failed: idx > 3,
        lines: lines.chars().map(|bit| bit == '1').collect(),
    };
    tests.into_iter().enumerate().map(test).collect()
}

pub fn source(n_lines: usize) -> File {
    file("p/src/cart.c", "int total;\n".repeat(n_lines))
}

impl Test {
    fn hits(&self) -> impl Iterator<Item = (usize, u8)> {
        (1..).zip(self.lines.iter().map(|&has_run| u8::from(has_run)))
    }

    fn each_line(&self, write: impl Fn(usize, u8) -> String) -> String {
        self.hits().map(|(line, count)| write(line, count)).collect()
    }

    fn either<'a>(&self, failed: &'a str, passed: &'a str) -> &'a str {
        if self.has_failed { failed } else { passed }
    }

    fn lcov(&self, name: &str) -> String {
        format!("TN:{name}\nSF:/ci/src/cart.c\n{}end_of_record\n", self.each_line(|line, n| format!("DA:{line},{n}\n")))
    }
}

fn each(tests: &[Test], write: impl Fn(&Test) -> String) -> String {
    tests.iter().map(write).collect()
}

/// `{}` in the path stands for the test's name.
fn per_test(tests: &[Test], path: &str, write: impl Fn(&Test) -> String) -> Vec<File> {
    tests.iter().map(|test| file(&path.replace("{}", &test.name), write(test))).collect()
}

/// coverage.py's, in which each context ran some lines of one file, as arcs if `has_branches`.
pub fn database(path: &str, contexts: &[(String, Vec<usize>)], has_branches: bool) -> rusqlite::Result<Vec<u8>> {
    let mut database = Connection::open_in_memory()?;
    database.execute_batch(
        "CREATE TABLE file (id, path); CREATE TABLE context (id, context);
         CREATE TABLE line_bits (file_id, context_id, numbits); CREATE TABLE arc (file_id, context_id, fromno, tono);",
    )?;
    database.execute("INSERT INTO file VALUES (1, ?)", [path])?;
    for (id, (context, lines)) in (1u32..).zip(contexts) {
        database.execute("INSERT INTO context VALUES (?, ?)", (id, context))?;
        if has_branches {
            for &line in lines {
                database.execute("INSERT INTO arc VALUES (1, ?, -1, ?)", (id, line as u32))?;
            }
        } else {
            let mut bits = vec![0u8; lines.iter().max().map_or(0, |last| last / 8 + 1)];
            lines.iter().for_each(|line| bits[line / 8] |= 1 << (line % 8));
            database.execute("INSERT INTO line_bits VALUES (1, ?, ?)", (id, bits))?;
        }
    }
    Ok(database.serialize(MAIN_DB)?.to_vec())
}

pub const COVERAGE: [(&str, Writer); 12] = [
    ("LCOV", |tests| vec![file("p/all.info", each(tests, |test| test.lcov(&test.name)))]),
    ("LCOV files", |tests| per_test(tests, "p/cov/{}.info", |test| test.lcov(""))),
    ("LCOV folders", |tests| per_test(tests, "p/cov/{}/lcov.info", |test| test.lcov("cart"))),
    ("Go profiles", |tests| {
        per_test(tests, "p/cov/{}.out", |test| {
            let blocks = test.each_line(|line, n| format!("example.com/src/cart.c:{line}.2,{line}.9 1 {n}\n"));
            format!("mode: set\nexample.com/src/none.go:0.0,0.0 0 0\n{blocks}")
        })
    }),
    ("gcov", |tests| {
        per_test(tests, "p/cov/{}/cart.c.gcov", |test| {
            let lines = test.each_line(|line, n| {
                format!("{:>9}:{line:>5}:a ? b : c;\nbranch  0 taken 1\n", ["#####", "12*"][usize::from(n)])
            });
            format!("        -:    0:Source:src/cart.c\n        -:    0:Runs:1\n{lines}")
        })
    }),
    ("gcov JSON", |tests| {
        per_test(tests, "p/cov/{}.gcov.json", |test| {
            let lines: Vec<_> = test
                .hits()
                .map(|(line, n)| json!({"line_number": line, "count": n, "unexecuted_block": false}))
                .collect();
            json!({"current_working_directory": "/ci/build", "files": [{"file": "../src/cart.c", "lines": lines}]})
                .to_string()
        })
    }),
    ("Istanbul", |tests| {
        per_test(tests, "p/cov/{}/coverage-final.json", |test| {
            // Each line has a second statement, which never runs.
            let statements = || test.hits().flat_map(|(line, n)| [(2 * line, line, n), (2 * line + 1, line, 0)]);
            let places: Map<_, _> =
                statements().map(|(id, line, _)| (id.to_string(), json!({"start": {"line": line}}))).collect();
            let counts: Map<_, _> = statements().map(|(id, _, n)| (id.to_string(), json!(n))).collect();
            format!(r#"{{"/ci/src/cart.c": {{"statementMap": {}, "s": {}}}}}"#, json!(places), json!(counts))
        })
    }),
    ("JaCoCo", |tests| {
        per_test(tests, "p/cov/{}.xml", |test| {
            let lines = test.each_line(|line, n| format!("<line nr='{line}' mi='2' ci='{n}'/>"));
            format!(
                "<!DOCTYPE report PUBLIC '-//JACOCO//DTD Report 1.1//EN' 'report.dtd'><report name='p'>\
                 <package name='src'><sourcefile name='cart.c'>{lines}</sourcefile></package></report>"
            )
        })
    }),
    ("Cobertura", |tests| {
        per_test(tests, "p/cov/{}.xml", |test| {
            let lines = test.each_line(|line, n| format!("<line number='{line}' hits='{n}'/>\n"));
            format!(
                "<coverage line-rate='1'><sources><source>C:\\ci\\src</source></sources><class filename='cart.c'>\
                 <methods><method><lines><line number='4' hits='1'/></lines></method></methods><lines>{lines}</lines></class></coverage>"
            )
        })
    }),
    ("coverage.py JSON", |tests| {
        let running =
            |idx: usize| tests.iter().filter(move |it| it.lines[idx]).map(|it| format!("cart.py::{}|run", it.name));
        let n_lines = tests[0].lines.len();
        let mut contexts: Map<_, _> = (0..n_lines).map(|idx| ((idx + 1).to_string(), running(idx).collect())).collect();
        contexts.retain(|_, tests| tests != &json!([]));
        let report =
            json!({"executed_lines": [], "missing_lines": (1..=n_lines).collect::<Vec<_>>(), "contexts": contexts});
        vec![file(
            "p/coverage.json",
            format!(r#"{{"meta": {{"branch_coverage": false}}, "files": {{"src/cart.c": {report}}}}}"#),
        )]
    }),
    ("a row for each test", |tests| {
        let rows = each(tests, |test| format!("{}{}\n", test.name, test.each_line(|_, n| format!(",{n}"))));
        vec![file("p/m.csv", format!("test{}\n{rows}", tests[0].each_line(|line, _| format!(",src/cart.c:{line}"))))]
    }),
    ("a row for each line", |tests| {
        let marks = |line: usize| each(tests, |test| format!("\t{}", u8::from(test.lines[line - 1])));
        let rows = tests[0].each_line(|line, _| format!("src/cart.c\t{line}{}\n", marks(line)));
        vec![file("p/m.tsv", format!("File\tLine{}\n{rows}", each(tests, |test| format!("\t{}", test.name))))]
    }),
];

/// These need no other file for the outcomes.
pub const WHOLE_RUNS: [(&str, Writer); 4] = [
    ("TCM", |tests| {
        let names = each(tests, |test| format!("{} {}\n", test.name, test.either("FAILED java.lang.Error", "PASSED")));
        let elements = tests[0].each_line(|line, _| format!("src/cart.c:{line}\n"));
        let pair = |line: usize, n| if n > 0 { format!("{} 3 ", line - 1) } else { String::new() };
        let rows = each(tests, |test| test.each_line(pair) + "\n");
        vec![file("p/run.tcm", format!("#tests\n{names}\n#uuts\n{elements}\n#matrix\n{rows}"))]
    }),
    ("GZoltar", |tests| {
        let rows = each(tests, |test| format!("{}{}\n", test.each_line(|_, n| format!("{n} ")), test.either("-", "+")));
        vec![file("p/matrix", rows), file("p/spectra", tests[0].each_line(|line, _| format!("cart.c#{line}\n")))]
    }),
    ("a column of outcomes", |tests| {
        let rows = each(tests, |test| {
            format!("{};{}{}\n", test.name, test.either("1", "0"), test.each_line(|_, n| format!(";{n},0")))
        });
        let lines = tests[0].each_line(|line, _| format!(";\"src/cart.c:{line}\""));
        vec![file("p/m.csv", format!("Run of Monday;;\n\nTest;Failed{lines}\n;;\n{rows}"))]
    }),
    ("a row of outcomes", |tests| {
        let marks = |line: usize| each(tests, |test| if test.lines[line - 1] { ",x" } else { "," }.to_owned());
        let rows = tests[0].each_line(|line, _| format!("src/cart.c:{line}{}\n", marks(line)));
        let [names, outcomes] =
            [each(tests, |it| format!(",{}", it.name)), each(tests, |it| format!(",{}", it.either("F", "P")))];
        vec![file("p/m.csv", format!("{names}\n{rows}Pass/Fail{outcomes}\n"))]
    }),
];

/// What each failing test says.
pub const FAILURE: &str = "expected 3 < 2 & \"more\"\n  at total (src/cart.c:3:1)";

fn xml_failure() -> String {
    FAILURE.replace('&', "&amp;").replace('<', "&lt;")
}

pub const OUTCOMES: [(&str, Writer); 6] = [
    ("JUnit XML", |tests| {
        let failure = format!("<failure message='expected 3'>{}</failure>", xml_failure());
        let cases = each(tests, |it| {
            format!("<testcase classname='cart' name='{}'>{}</testcase>\n", it.name, it.either(&failure, ""))
        });
        vec![file("p/results.xml", format!("<testsuite failures='0'>\n{cases}</testsuite>"))]
    }),
    ("go test", |tests| {
        let events = each(tests, |test| {
            let event = |name: &str, action, output: &str| {
                format!("{}\n", json!({"Action": action, "Package": "cart", "Test": name, "Output": output}))
            };
            let (part, verdict) = (format!("{}/part", test.name), test.either("fail", "pass"));
            let framing = event(&test.name, "output", "=== RUN   Test\n");
            [framing, event(&part, "output", FAILURE), event(&part, verdict, ""), event(&test.name, verdict, "")]
                .concat()
        });
        vec![file("p/events.jsonl", format!("go: downloading example.com/tax v1.0.0\n{events}"))]
    }),
    ("Jest", |tests| {
        let coloured = format!("\x1b[31m{FAILURE}\x1b[39m");
        let test = |it: &Test| json!({"fullName": it.name, "status": it.either("failed", "passed"), "failureMessages": Vec::from_iter(it.has_failed.then_some(&coloured))});
        let results: Vec<_> = tests.iter().map(test).collect();
        let report =
            json!({"numFailedTests": 0, "testResults": [{"name": "/ci/cart.js", "assertionResults": results}]});
        vec![file("p/jest.json", format!("\n> shop@1.0.0 test\n> jest --json\n\n{report}"))]
    }),
    ("mocha", |tests| {
        let test = |it: &Test| json!({"fullTitle": it.name, "err": if it.has_failed { json!({"stack": FAILURE}) } else { json!({}) }});
        let [all, failures]: [Value; 2] =
            [tests.iter().map(test).collect(), tests.iter().filter(|it| it.has_failed).map(test).collect()];
        vec![file(
            "p/mocha.json",
            format!(r#"{{"stats": {{"suites": 1, "passes": 0}}, "tests": {all}, "failures": {failures}}}"#),
        )]
    }),
    ("TRX", |tests| {
        let text = xml_failure().replace('\n', "</Message><StackTrace>");
        let error = format!("<Output><ErrorInfo><Message>{text}</StackTrace></ErrorInfo></Output>");
        let results = each(tests, |it| {
            let (name, outcome, error) = (&it.name, it.either("Failed", "Passed"), it.either(&error, ""));
            format!(
                "<UnitTestResult testId='{name}' testName='cart.{name}' outcome='{outcome}'>{error}</UnitTestResult>"
            )
        });
        let classes =
            each(tests, |it| format!("<UnitTest id='{}'><TestMethod className='cart, Shop'/></UnitTest>", it.name));
        vec![file(
            "p/run.trx",
            format!("<TestRun><Results>{results}</Results><TestDefinitions>{classes}</TestDefinitions></TestRun>"),
        )]
    }),
    ("table", |tests| {
        let failure = format!("FAIL,\"{}\"", FAILURE.replace('"', "\"\""));
        let rows = each(tests, |test| format!("{},{}\n", test.name, test.either(&failure, "pass,")));
        vec![file("p/outcomes.csv", format!("Test,Outcome,Message\n{rows}"))]
    }),
];
