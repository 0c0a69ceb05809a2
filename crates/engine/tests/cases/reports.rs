//! One bug report in every form that it is given in.

use faultlens_engine::{Analysis, read_report};
use faultlens_protocol::Options;
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{File, PRICE, analyse, analyse_with, file, gzip};

const REPORT: &str = "Express is too cheap\n\nIt adds 2 & not 200:\nat shop.Price.cost(Price.java:6)\n  at <init>";

const FORMS: [&str; 10] = [
    "gh.json",
    "github.html",
    "github-api.json",
    "jira.csv",
    "jira.html",
    "jira.xml",
    "jira-2.json",
    "jira-3.json",
    "other.html",
    "plain.md",
];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/reports/{name}")).expect("there is a fixture")
}

fn with_source(files: impl IntoIterator<Item = File>) -> Vec<File> {
    files.into_iter().chain([file("shop/Price.java", PRICE)]).collect()
}

/// The causes of any trouble, then the report.
fn seen(analysis: &Analysis) -> String {
    let summary = analysis.summary();
    let causes = summary.diagnostics().map(|it| format!("{}\n", it.cause));
    causes.chain(analysis.report().into_iter().map(|it| it.text)).collect::<String>().trim_end().to_owned()
}

fn given(files: impl IntoIterator<Item = File>) -> String {
    seen(&analyse(with_source(files)))
}

fn pasted(text: &str) -> String {
    seen(&analyse_with(with_source([]), &Options { report: Some(text.to_owned()), ..Options::default() }))
}

#[test]
fn every_form_gives_the_title_and_the_description() {
    for name in FORMS {
        let (text, extension) = (fixture(name), name.rsplit('.').next().unwrap());
        assert_eq!(given([file(name, &*text)]), REPORT, "{name} by itself");
        assert_eq!(given([file(&format!("shop/issue-7.{extension}.gz"), gzip(&text))]), REPORT, "{name} in the folder");
        assert_eq!(pasted(&text), REPORT, "{name} pasted");
        assert_eq!(read_report("saved", &mut &gzip(&text)[..]).unwrap().trim_end(), REPORT, "{name} named");
    }
}

#[test]
fn text_that_only_looks_like_an_export_stays_as_it_is() {
    for text in [
        "<html><p>a</html>\nloses the paragraph",
        "[Bug] {\"title\": 1, \"body\": 2} is refused",
        "{\"title\": \"a\", \"body\": \"b\"} is refused",
        "See https://github.com/shop/cart/issues/1",
    ] {
        assert_eq!(pasted(text), text);
    }
}

#[test]
fn other_files_are_not_taken_for_the_report() {
    let of_tests = "<!DOCTYPE html><html><a href=\"x\">pytest-html</a></html>";
    let others = [
        file("shop/report.html", of_tests),
        file("shop/report.htm", "<!DOCTYPE html><html><pre>func Cost()</pre></html>"),
        file("shop/report.txt", "Name  Stmts  Miss  Cover\n----\n"),
        file("shop/report.json", "{\"created\": 1}"),
        file("shop/docs/issue.md", "weight"),
        file("shop/notes.md", "weight"),
    ];
    assert_eq!(given(others), "");
    assert_eq!(given([file("report.md", "express"), file("README.md", "weight")]).lines().last(), Some("express"));
    assert!(given([file("shop/report.md", "express"), file("7.md", "weight")]).contains("competes"));
}

#[test]
fn a_pull_request_is_read_as_an_issue() {
    assert_eq!(pasted(r#"{"action": "opened", "pull_request": {"title": "a", "body": "b"}}"#), "a\n\nb");
    assert_eq!(pasted(r#"{"title": "a", "body": "b", "pull_request": {"url": "c"}}"#), "a\n\nb");
}

#[test]
fn trouble_is_named() {
    let (csv, json) = (fixture("jira.csv"), fixture("gh.json"));
    assert_snapshot!(given([file("all.csv", csv + "Another,SHOP-8,8,Open,Text\n")]), @"The export holds 2 issues, and a report is about one bug.");
    assert_snapshot!(pasted(&format!("[{json},{json},{json}]")), @"The export holds 3 issues, and a report is about one bug.");
    assert_snapshot!(given([file("short.csv", "Issue key,Summary\nSHOP-7,Cheap")]), @"The export has no Description column.");
    assert_snapshot!(given([file("cut.json", &json[..json.len() - 9])]), @"The JSON is cut short.");
    assert!(pasted(&json.replace("cheap\"", "cheap\",")).starts_with("The JSON is damaged: trailing comma"));
    assert_snapshot!(given([file("shop/issue.json", "{\"message\": \"Not Found\"}")]), @"It is no export of an issue from GitHub or Jira, or it is damaged.");
    assert_snapshot!(pasted("https://github.com/shop/cart/issues/7"), @"The report is only the address of an issue, which has not been loaded.");
    assert_snapshot!(read_report("a.pdf", &mut &b"%PDF-1.7"[..]).unwrap_err().cause, @"The report is not text.");
}

#[test]
fn the_limit_is_on_the_text_and_not_on_the_page() {
    let page = fixture("github.html").replace("<script>", &format!("<script>{}", "a();".repeat(500_000)));
    assert_eq!(given([file("shop/issue.html", page)]), REPORT);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn a_spoiled_export_gives_text_or_a_cause(which in 0..FORMS.len(), at in 0usize..2000, length in 0usize..30, put in "[<>/{}\",&é]{0,3}") {
        let mut bytes = fixture(FORMS[which]).into_bytes();
        let at = at % bytes.len();
        bytes.splice(at..bytes.len().min(at + length), put.bytes());
        match read_report(FORMS[which], &mut &bytes[..]) {
            Ok(text) => prop_assert!(text.len() <= 2 * bytes.len()),
            Err(error) => prop_assert!(!error.remedy.is_empty()),
        }
    }
}
