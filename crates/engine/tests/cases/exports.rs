//! Each form of a ranking, and what it says where it cannot hold one.

use faultlens_engine::Analysis;
use faultlens_protocol::export::{ExportQuestion, Form};
use faultlens_protocol::{Level, Options};

use crate::support::{File, analyse, analyse_with, changed, file, rows, shop};

const CART: &str = "\
package shop;
public class Cart {
  int limit = 10;
  static class Line {
    int cost(int n) {
      return Math.max(n,
          1);
    }
  }
}
class Coupon {
  void use() {
    new Runnable() { public void run() {
      spend();
    } };
  }
}
";

/// Scores on no tool's scale. Lines 7 and 6 are one statement, and line 3 is a field.
fn cart() -> Vec<File> {
    let ranking = "file,line,score\nCart.java,7,40\nCart.java,3,9\nCart.java,6,3\nCart.java,14,0.01\nCart.java,13,0\n";
    let added = [file("shop/src/shop/Cart.java", CART), file("shop/mine.csv", ranking)];
    let renamed = |(path, bytes): File| (path.replacen("shop/", "Shop-7/", 1), bytes);
    changed(shop(), &[], added).into_iter().map(renamed).collect()
}

fn export_top(analysis: &Analysis, method: &str, form: Form, n_rows: u32) -> String {
    match analysis.export(&ExportQuestion { form, method: method.to_owned(), level: Level::Line, n_rows }) {
        Ok(export) => {
            let files = export.files.iter().map(|(name, text)| format!("== {name}\n{text}"));
            files.chain(export.notes.iter().map(|note| format!("{note}\n"))).collect()
        }
        Err(refusal) => refusal.to_string(),
    }
}

fn export(files: Vec<File>, form: Form) -> String {
    export_top(&analyse(files), "mine.csv", form, u32::MAX)
}

#[test]
fn arja_gets_binary_names_first_lines_and_scores_above_its_threshold() {
    insta::assert_snapshot!(export(cart(), Form::Arja), @r#"
    == spectra
    Component,Suspiciousness
    <shop.Cart$Line{#6,1.0
    <shop.Coupon{#14,0.55
    == tests
    Test,Outcome
    shop.PriceTest#light,PASS
    shop.PriceTest#express,FAIL
    shop.PriceTest#heavy,PASS
    note: Arja takes only statements other than `this(…)` and `super(…)`, which leaves out 1 ranked line: src/shop/Cart.java:3. CSV, JSON and `stmt-susps.txt` hold any ranking.
    "#);
}

#[test]
fn simfix_and_tbar_get_the_class_that_names_the_file() {
    insta::assert_snapshot!(export(cart(), Form::SimFix) + &export(cart(), Form::TBar), @r#"
    == stmt-susps.txt
    Statement,Suspiciousness
    shop.Cart#6,1.0
    shop.Cart#3,0.7
    shop.Cart#14,0.4
    == Ochiai.txt
    shop.Cart@6
    shop.Cart@3
    shop.Cart@14
    "#);
}

#[test]
fn sequencer_gets_the_bug_and_the_lines_as_ranked() {
    insta::assert_snapshot!(export(cart(), Form::SequenceR), @r#"
    == Defects4J_oneLiner_metadata.csv
    Shop,7,src/shop/Cart.java,7
    Shop,7,src/shop/Cart.java,6
    Shop,7,src/shop/Cart.java,14
    note: SequenceR takes only the lines of methods and constructors, under paths without spaces or punctuation, which leaves out 1 ranked line: src/shop/Cart.java:3. CSV, JSON and `stmt-susps.txt` hold any ranking.
    "#);
    let unnamed = export_top(&analyse(shop()), "ochiai", Form::SequenceR, 1);
    assert!(unnamed.contains("\nProject,0,src/shop/Price.java,6\nnote: The case is not named like"), "{unnamed}");
}

#[test]
fn the_limit_counts_the_rows_that_are_written() {
    assert_eq!(export_top(&analyse(cart()), "mine.csv", Form::TBar, 3).lines().count(), 1 + 3);
}

#[test]
fn stmt_susps_reads_back_as_the_same_ranking() {
    let python = [file("Shop-7/a, b.py", "x = 1\n"), file("Shop-7/mine.csv", "file,line,score\n\"a, b.py\",1,2\n")];
    let sourceless = [file("Shop-7/mine.csv", "Statement,Suspiciousness\na.B$C#4,0.5\n")];
    for files in [cart(), changed(cart(), &[], python), changed(cart(), &[], sourceless)] {
        let text = export(files.clone(), Form::StmtSusps).replacen("== stmt-susps.txt\n", "", 1);
        let again = analyse(changed(files.clone(), &[], [file("Shop-7/mine.csv", text)]));
        assert_eq!(rows(&again, "mine.csv"), rows(&analyse(files), "mine.csv"));
    }
    insta::assert_snapshot!(export(cart(), Form::StmtSusps), @r#"
    == stmt-susps.txt
    Statement,Suspiciousness
    shop.Cart$Line#7,40.0
    shop.Cart#3,9.0
    shop.Cart$Line#6,3.0
    shop.Coupon#14,0.01
    shop.Coupon#13,0.0
    "#);
}

#[test]
fn the_repair_tools_refuse_python_and_missing_source() {
    let ranking = |row: &str| file("p/mine.csv", format!("Statement,Suspiciousness\n{row}\n"));
    for form in [Form::Arja, Form::SimFix, Form::SequenceR, Form::TBar] {
        let python = export(vec![file("p/a.py", "x = 1\n"), ranking("a.py#1,1")], form);
        assert!(python.starts_with(&format!("error: {} takes only Java,", form.about().label)), "{python}");
        assert!(export(vec![ranking("a.B#1,1")], form).ends_with("a/B.java:1. Add the source of those files."));
    }
}

#[test]
fn names_that_a_tool_would_misread_are_left_out() {
    let text = "package a;\nclass $Odd {\n  void f() { g(); }\n}\n";
    let ranking = file("Shop-7/mine.csv", "Statement,Suspiciousness\na.$Odd#3,1\nshop.Cart#6,0.5\n");
    let files = changed(cart(), &[], [file("Shop-7/my src/a/$Odd.java", text), ranking]);
    insta::assert_snapshot!(export(files.clone(), Form::TBar) + &export(files, Form::SequenceR), @r#"
    == Ochiai.txt
    shop.Cart@6
    note: TBar takes only files whose names are letters, digits and `_`, which leaves out 1 ranked line: my src/a/$Odd.java:3. CSV, JSON and `stmt-susps.txt` hold any ranking.
    == Defects4J_oneLiner_metadata.csv
    Shop,7,src/shop/Cart.java,6
    note: SequenceR takes only the lines of methods and constructors, under paths without spaces or punctuation, which leaves out 1 ranked line: my src/a/$Odd.java:3. CSV, JSON and `stmt-susps.txt` hold any ranking.
    "#);
}

#[test]
fn arja_is_told_only_of_tests_that_count() {
    let options = Options { ignored_tests: ["shop.PriceTest#light".to_owned()].into(), ..Options::default() };
    let text = export_top(&analyse_with(cart(), &options), "mine.csv", Form::Arja, 1);
    assert!(text.ends_with("Test,Outcome\nshop.PriceTest#express,FAIL\nshop.PriceTest#heavy,PASS\n"), "{text}");

    let untested = changed(cart(), &["matrix.txt", "spectra.csv", "tests.csv"], []);
    assert!(export(untested.clone(), Form::Arja).starts_with("error: Arja needs a failing test"));
    let listed = file("Shop-7/failing-tests.txt", "--- shop.CartTest::costs\n--- shop.CartTest::sums[1, 2]\n");
    let text = export_top(&analyse(changed(untested, &[], [listed])), "mine.csv", Form::Arja, 1);
    insta::assert_snapshot!(text, @r#"
    == spectra
    Component,Suspiciousness
    <shop.Cart$Line{#6,1.0
    == tests
    Test,Outcome
    shop.CartTest#costs,FAIL
    warning: No passing test is known, so Arja would accept a patch that breaks them all. Add a row `org.example.ParserTest#testName,PASS` to `tests` for each.
    warning: Arja takes a test as `Class#method` with no comma, which leaves out 1 test: shop.CartTest#sums[1, 2]. Run those on its patches yourself.
    "#);
}
