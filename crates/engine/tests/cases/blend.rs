//! The blend: each kind of evidence alone, its reasons, and verdicts.

use faultlens_core::Evidence;
use faultlens_engine::Analysis;
use faultlens_protocol::{Options, Place, Verdicts};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{File, analyse, analyse_with, changed, file, rows, shop};

const CART: &str = "\
RATES = {
    'north': 3,
}

def postage(region, weight):
    rate = RATES[region]
    return rate * weight + 1

def discount(total, coupon):
    if total > 100:
        total = total - coupon.amount
    else:
        raise ValueError('the basket is too small for a coupon')
    return total

def refund(total, coupon):
    if coupon:
        total = total - coupon.amount
    return total
";

fn cart(more: impl IntoIterator<Item = File>) -> Analysis {
    let others = [file("p/cart.py", CART), file("p/stock.py", "def reserve(count):\n    return count - 1\n")];
    analyse(others.into_iter().chain(more).collect())
}

fn place(line: u32) -> Place {
    Place { path: "cart.py".to_owned(), line }
}

fn lines(analysis: &Analysis, method: &str) -> Vec<u32> {
    let ranked = rows(analysis, method);
    ranked.iter().filter_map(|row| row.split([' ', ':']).nth(2)?.parse().ok()).collect()
}

fn reason(analysis: &Analysis, line: u32, evidence: Evidence) -> String {
    let reasons = analysis.why(&place(line), "blend").into_iter().flat_map(|why| why.reasons);
    reasons.filter(|reason| reason.evidence == evidence).map(|reason| reason.summary).collect()
}

fn failure(name: &str, message: &str) -> File {
    let case = format!(r#"<testcase classname="test_cart" name="{name}"><failure>{message}</failure></testcase>"#);
    file("p/junit.xml", format!("<testsuite>{case}</testsuite>"))
}

#[test]
fn a_report_alone_finds_the_function_that_it_names() {
    let analysis = cart([file("p/report.md", "# postage() is one too high for any weight")]);
    assert_eq!(lines(&analysis, "blend")[0], 7);
    assert!(reason(&analysis, 7, Evidence::Report).contains("The report names “postage”."));
}

#[test]
fn quoted_code_a_line_number_and_a_message_each_point_at_their_place() {
    for (report, line, said) in [
        ("Surely `return rate*weight + 1` is off", 7, "The report quotes this line."),
        ("See cart.py, line 18", 18, "The report mentions line 18."),
        (
            "It says: the basket is too small for a coupon",
            13,
            "The message “the basket is too small for a coupon” is from this line.",
        ),
    ] {
        let analysis = cart([file("p/report.md", report)]);
        assert_eq!(lines(&analysis, "blend-quotes")[0], line, "{report}");
        assert_eq!(reason(&analysis, line, Evidence::Quotes), said);
    }
}

#[test]
fn a_place_in_an_input_or_another_file_is_no_line_number() {
    for report in ["The cart fails on bad JSON: line 18 column 5", "The cart fails, see other.py:18"] {
        assert_eq!(lines(&cart([file("p/report.md", report)]), "blend-quotes"), [0; 0], "{report}");
    }
}

#[test]
fn a_failing_test_alone_points_by_its_name_and_its_message() {
    let analysis = cart([failure("test_refund", "assert 3 == 4")]);
    assert!((16..=19).contains(&lines(&analysis, "blend")[0]));
    assert!(reason(&analysis, 18, Evidence::Failures).contains("“refund” with a test's name"));
    let analysis = cart([failure("test_1", "RATES lacks it")]);
    assert!(reason(&analysis, 6, Evidence::Failures).ends_with("A failure's message has “RATES”."));
}

#[test]
fn coverage_reaches_a_line_that_did_not_run_and_needs_no_source() {
    let coverage = || file("p/ochiai.csv", "file,line,score\ncart.py,10,1\ncart.py,14,0.5\nstock.py,2,0.1");
    let analysis = cart([coverage()]);
    let ranked = rows(&analysis, "blend-tests");
    let position = |place: &str| ranked.iter().position(|row| row.contains(place)).unwrap();
    assert!(position("cart.py:10 ") == 0 && position("cart.py:11 ") < position("stock.py:2 "), "{ranked:?}");
    assert!(reason(&analysis, 11, Evidence::Tests).ends_with("It is near line 10, which the tests rank 1."));
    assert_eq!(lines(&analyse(vec![coverage()]), "blend"), [10, 14, 2]);
}

#[test]
fn a_table_that_runs_only_at_import_is_suspected_with_the_line_that_reads_it() {
    let lcov = "TN:\nSF:cart.py\nDA:1,1\nDA:5,1\nend_of_record\nTN:test_cart.test_1\nSF:cart.py\nDA:6,1\nDA:7,1\nend_of_record\n";
    let analysis = cart([file("p/coverage.info", lcov), failure("test_1", "")]);
    assert!(analysis.ranking("ochiai").unwrap().suspects().iter().all(|entry| entry.location.line > 5));
    assert!(lines(&analysis, "blend")[..4].contains(&2), "{:?}", rows(&analysis, "blend"));
    assert!(reason(&analysis, 2, Evidence::Tests).ends_with("defines “RATES”, which cart.py:6 uses."));
}

#[test]
fn with_no_evidence_it_says_so() {
    let obstacle = |analysis: Analysis| analysis.summary().methods[0].obstacle().unwrap();
    assert!(obstacle(cart([])).contains("there is no bug report, failing test or per-test coverage"));
    assert!(obstacle(cart([file("p/report.md", "Zebras!")])).contains("nothing in the evidence points at a line"));
}

#[test]
fn verdicts_rank_anew_and_change_no_measure() {
    let analysis = cart([file("p/report.md", "# postage() gives a wrong total for a coupon")]);
    let (before, measures) = (lines(&analysis, "blend"), analysis.metrics(&[place(11)]));
    let position = |lines: &[u32], line| lines.iter().position(|&it| it == line).unwrap();
    assert!(position(&before, 18) > 1);

    analysis.judge(&Verdicts { ruled_out: [place(before[0])].into(), faults: [place(11)].into() });
    let after = lines(&analysis, "blend");
    assert_eq!((after[0], after.last()), (11, before.first()));
    assert!(position(&after, 18) < position(&before, 18), "its twin rises: {before:?} {after:?}");
    assert!(reason(&analysis, 18, Evidence::Fused).contains("It gains 4.0 from the fault that you marked."));
    assert_eq!(analysis.metrics(&[place(11)]), measures);

    analysis.judge(&Verdicts::default());
    assert_eq!(lines(&analysis, "blend"), before);
}

#[test]
fn an_unticked_test_lends_it_no_word() {
    let options = Options { ignored_tests: ["shop.PriceTest#express".to_owned()].into(), ..Options::default() };
    assert_ne!(rows(&analyse(shop()), "blend-failures"), [""; 0]);
    assert_eq!(rows(&analyse_with(shop(), &options), "blend-failures"), [""; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..ProptestConfig::default() })]

    #[test]
    fn any_text_ranks_and_a_lines_reasons_add_up_to_its_score(
        pieces in prop::collection::vec(prop::sample::select(&[
            "price", " express ", "\n", "é", "line 4", "line 99999999999", "Price.java:0", "\tat shop.Price.cost(Price.java:6)",
            "\tat shop.Price.<init>(Price.java:4294967295)", "int price = 500;", "File \"", "Caused by", "[", "::", "(",
        ][..]), 0..20),
    ) {
        let text = pieces.concat();
        let tests = format!("name,outcome,runtime,stacktrace\na#b,PASS,1,\nc#d,FAIL,1,{}\ne#f,PASS,1,\n", text.replace(['\n', '"'], " "));
        let files = changed(shop(), &[], [file("shop/out/tests.csv", tests), file("shop/report.md", text)]);
        let analysis = crate::support::analyse_for(files, "blend");
        let best = analysis.ranking("blend").unwrap().entries()[0];
        let why = analysis.why(&Place { path: "src/shop/Price.java".to_owned(), line: best.location.line }, "blend").unwrap();
        let sum: f64 = why.reasons.iter().filter_map(|reason| reason.points()).sum();
        prop_assert!((sum - best.score).abs() < 0.05, "{sum} {best:?}");
    }
}
