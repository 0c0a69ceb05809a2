//! The dialects of each format of outcomes, and files that are cut short.

use faultlens_formats::{LineReader, Reading, TestCase, go_test, js_tests, junit, outcome_table, trx};
use insta::assert_snapshot;

fn listed(reading: Reading<Vec<TestCase>>) -> String {
    match reading {
        Ok((cases, _)) => {
            cases.iter().map(|it| format!("{} {:?} {:?}\n", it.full_name(), it.outcome, it.message)).collect()
        }
        Err(error) => error.cause,
    }
}

#[test]
fn junit_dialects() {
    let text = "<testsuites><testsuite name='outer' failures='0'>
          <testcase classname='t.A' name='ok[&lt;&amp;]'><system-out>error</system-out></testcase>
          <testcase classname='same' name='same'><failure message='short'><![CDATA[at <f> &amp;]]></failure></testcase>
          <testcase name='twice'><failure>one</failure><error message='two'/></testcase>
          <testcase name='quiet' status='fail'><failure/><system-err>panicked</system-err></testcase>
          <testcase name='disabled' status='notrun'/><testcase name='skipped' status='run' result='skipped'/>
          <testsuite name='inner'><error>no such module</error></testsuite>
        </testsuite></testsuites>";
    assert_snapshot!(listed(junit::read(text.as_bytes())), @r#"
    t.A::ok[<&] Passed ""
    same Failed "short\nat <f> &amp;"
    outer::twice Failed "one\ntwo"
    outer::quiet Failed "panicked"
    outer::disabled Skipped ""
    outer::skipped Skipped ""
    inner::(suite) Failed "no such module"
    "#);
}

#[test]
fn a_report_cut_anywhere_is_refused() {
    type Read = fn(&'static [u8]) -> Reading<Vec<TestCase>>;
    let reports: [(&str, Read); 3] = [
        ("<testsuite><testcase name='a'><failure>x</failure></testcase></testsuite>", junit::read),
        ("<TestRun><UnitTestResult testName='a' outcome='Failed'/></TestRun>", trx::read),
        (r#"{"tests": [{"fullTitle": "a", "err": {"stack": "x"}}], "failures": []}"#, js_tests::read_mocha),
    ];
    for (text, read) in reports {
        assert_eq!(read(text.as_bytes()).unwrap().0.len(), 1);
        assert!((1..text.len()).all(|end| read(&text.as_bytes()[..end]).is_err()), "{text}");
    }
}

#[test]
fn go_reruns_timeouts_and_broken_builds() {
    let text = r#"{"Action":"fail","Package":"a","Test":"TestRerun"}
        {"Action":"pass","Package":"a","Test":"TestRerun"}
        {"Action":"output","Package":"b","Test":"TestHangs","Output":"panic: test timed out\n"}
        {"Action":"fail","Package":"b"}
        {"Action":"build-output","ImportPath":"c [c.test]","Output":"c.go:3: undefined: x\n"}
        {"Action":"fail","Package":"c"}"#;
    assert_snapshot!(listed(go_test::Reader::default().read_all(text.as_bytes())), @r#"
    a::TestRerun Flaky ""
    b::TestHangs Failed "panic: test timed out"
    c::(package) Failed "c.go:3: undefined: x"
    "#);
    let cut = r#"{"Action":"run","Package":"a","Test":"TestLast"}"#;
    assert_snapshot!(listed(go_test::Reader::default().read_all(cut.as_bytes())), @"The file is cut short: TestLast never ended.");
}

#[test]
fn javascript_retries_hooks_and_files_that_do_not_load() {
    let jest = r#"{"testResults": [
        {"name": "a.js", "status": "failed", "message": "SyntaxError", "assertionResults": []},
        {"name": "b.js", "assertionResults": [
            {"fullName": "again", "status": "passed", "invocations": 2}, {"fullName": "later", "status": "todo"}]}]}"#;
    let mocha = r#"{"tests": [{"fullTitle": "later", "err": {}}, {"fullTitle": "again", "currentRetry": 1, "err": {}}],
        "pending": [{"fullTitle": "later"}], "failures": [{"fullTitle": "hook", "err": {"message": "no", "stack": "at f"}}]}"#;
    assert_snapshot!(listed(js_tests::read_jest(jest.as_bytes())) + &listed(js_tests::read_mocha(mocha.as_bytes())), @r#"
    a.js::(suite) Failed "SyntaxError"
    b.js::again Flaky ""
    b.js::later Skipped ""
    later Skipped ""
    again Flaky ""
    hook Failed "no\nat f"
    "#);
}

#[test]
fn trx_rows_of_data_stand_for_their_test() {
    let text = "<TestRun><Results><UnitTestResult testName='Add' outcome='Failed'><InnerResults>
          <UnitTestResult testName='Add (1)' outcome='Timeout'/><UnitTestResult testName='Add (2)' outcome='NotExecuted'/>
        </InnerResults></UnitTestResult></Results></TestRun>";
    assert_eq!(listed(trx::read(text.as_bytes())), "Add (1) Failed \"\"\nAdd (2) Skipped \"\"\n");
}

#[test]
fn a_case_without_a_name_gets_one() {
    let text = "<testsuite><testcase classname='cart' name=''/><testcase/></testsuite>";
    assert_eq!(listed(junit::read(text.as_bytes())), "cart Passed \"\"\n(unnamed) Passed \"\"\n");
}

#[test]
fn every_way_to_save_a_table_gives_the_same_cases() {
    for text in [
        "a,pass\nb,fail",
        "Monday\r\n\r\nTEST NAME;Time;Result\r\na;0,5;OK\r\n;;\r\nb;1;Error\r\n",
        "name\tstatus\na\tPASSED\nb\tFAILED\n",
        "test,failed\na,0\nb,1\n",
        "test,passed\na,TRUE\nb,FALSE\n",
    ] {
        assert_eq!(listed(outcome_table::read(text)), "a Passed \"\"\nb Failed \"\"\n", "{text}");
    }
    assert!(outcome_table::read("test,outcome\na,0\nb,1\n").is_err());
}

fn outcomes(reading: Reading<Vec<TestCase>>) -> String {
    listed(reading).lines().map(|line| line.split(' ').nth(1).unwrap_or(line)).collect::<Vec<_>>().join(" ")
}

#[test]
fn retries_and_expected_failures_do_not_count() {
    let jest = r#"{"testResults": [{"name": "a", "assertionResults": [
        {"fullName": "known", "status": "passed", "failing": true},
        {"fullName": "mended", "status": "failed", "failing": true},
        {"fullName": "retried", "status": "passed", "failureMessages": ["no"]}]}]}"#;
    assert_eq!(outcomes(js_tests::read_jest(jest.as_bytes())), "Skipped Failed Flaky");
    let node = "<testsuites><testcase name='a'><skipped type='todo'/><failure>no</failure></testcase></testsuites>";
    assert_eq!(outcomes(junit::read(node.as_bytes())), "Skipped");
    for (name, stack, expected) in
        [("a()", "T.java:3", "Flaky Flaky"), ("[1]", "T.java:3", "Failed Passed"), ("a", "t.js:3", "Failed Passed")]
    {
        let cases = format!("<testcase name='{name}'><failure>{stack}</failure></testcase><testcase name='{name}'/>");
        let text = format!("<testsuite name='T' hostname='ci'>{cases}</testsuite>");
        assert_eq!(outcomes(junit::read(text.as_bytes())), expected);
    }
}

#[test]
fn a_go_test_that_still_waits_for_its_turn_has_not_failed() {
    let mut reader = go_test::Reader::default();
    for event in "A:run A:pause A:output B:run B:pause B:cont :fail".split(' ') {
        let (test, action) = event.split_once(':').unwrap();
        reader.read_line(format!(r#"{{"Action":"{action}","Package":"p","Test":"{test}"}}"#).as_bytes()).unwrap();
    }
    assert_eq!(outcomes(reader.finish()), "Skipped Failed");
}
