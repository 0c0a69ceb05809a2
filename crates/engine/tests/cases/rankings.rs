//! What each subset of the evidence gives.

use faultlens_protocol::{Options, Window};

use crate::support::{PRICE, analyse, analyse_with, changed, file, outcome, rows, shop};

const OCHIAI: [&str; 3] =
    ["1 src/shop/Price.java:6 1.000", "2–3 src/shop/Price.java:4 0.577", "2–3 src/shop/Price.java:7 0.577"];

#[test]
fn test_code_is_no_suspect_unless_asked() {
    let analysis = analyse(shop());
    assert_eq!(outcome(&analysis), r#"ranked: ["sbir", "ochiai", "blues"]"#);
    assert_eq!(rows(&analysis, "ochiai"), OCHIAI);
    let analysis = analyse_with(shop(), &Options { include_test_code: true, ..Options::default() });
    assert_eq!(rows(&analysis, "ochiai")[1], "1–2 test/shop/PriceTest.java:3 1.000");
}

#[test]
fn sbir_fuses_short_lists_of_unequal_length() {
    let analysis = analyse(shop());
    let lines =
        |method| analysis.ranking(method).unwrap().suspects().iter().map(|it| it.location.line).collect::<Vec<_>>();
    assert_eq!((lines("ochiai").len(), lines("blues").len()), (3, 2));
    let mut fused = lines("sbir");
    fused.sort_unstable();
    assert_eq!(fused, [3, 4, 5, 6, 7]);
}

#[test]
fn a_ranking_stands_in_for_a_matrix_and_yields_to_one() {
    let ranking = || {
        [file("shop/ochiai.csv", "Statement,Suspiciousness\nshop.Price#7,0.5\nshop.Price#4,0.5\nshop.PriceTest#3,1\n")]
    };
    let analysis = analyse(changed(shop(), &["matrix.txt", "spectra.csv", "tests.csv"], ranking()));
    assert_eq!(outcome(&analysis), r#"ranked: ["sbir", "ochiai", "blues"]"#);
    assert_eq!(rows(&analysis, "ochiai"), ["1–2 src/shop/Price.java:7 0.500", "1–2 src/shop/Price.java:4 0.500"]);
    assert_eq!(rows(&analyse(changed(shop(), &[], ranking())), "ochiai"), OCHIAI);
}

#[test]
fn another_tools_ranking_is_a_method_named_after_its_file() {
    let analysis = analyse(changed(shop(), &[], [file("shop/blues.csv", "file,line,score\nPrice.java,5,9\n")]));
    assert_eq!(outcome(&analysis), r#"ranked: ["sbir", "ochiai", "blues", "blues.csv"]"#);
    assert_eq!(rows(&analysis, "blues.csv"), ["1 src/shop/Price.java:5 9.000"]);
}

#[test]
fn an_ignored_test_leaves_the_counts() {
    let options = Options { ignored_tests: ["shop.PriceTest#heavy".to_owned()].into(), ..Options::default() };
    assert_eq!(rows(&analyse_with(shop(), &options), "ochiai")[1], "2–3 src/shop/Price.java:4 0.707");
}

#[test]
fn the_truth_is_measured_against_and_changes_no_ranking() {
    let (blind, told) =
        (analyse(shop()), analyse(changed(shop(), &[], [file("shop/truth.csv", "file,line\nshop/Price.java,7\n")])));
    for method in blind.methods() {
        assert_eq!(rows(&blind, &method.id), rows(&told, &method.id));
    }
    assert_eq!(blind.metrics(&[]).measures, []);
    let metrics = told.metrics(&[]);
    let ochiai = metrics.measures.iter().find(|measure| measure.method == "ochiai").unwrap();
    assert_eq!((metrics.n_lines, ochiai.position, ochiai.exam), (5, Some(3), Some(0.6)));
}

#[test]
fn a_file_with_a_syntax_error_still_ranks() {
    let analysis = analyse(changed(shop(), &[], [file("shop/src/shop/Price.java", PRICE.replace("= 500;", "= = (;"))]));
    insta::assert_snapshot!(outcome(&analysis), @r#"
    note: src/shop/Price.java: Some syntax was not understood, and the file is ranked as far as it was. If the file compiles, there is nothing to do.
    ranked: ["sbir", "ochiai", "blues"]
    "#);
    assert_eq!(rows(&analysis, "ochiai"), OCHIAI);
}

#[test]
fn segments_add_up_to_the_text() {
    let text = PRICE.replace("500;", "500; /* café\n express */ String s = \"größeExpress\";");
    let analysis = analyse(changed(shop(), &[], [file("shop/src/shop/Price.java", &*text)]));
    let code = analysis.code("src/shop/Price.java", "blues", Window { offset: 0, length: 99 }).unwrap();
    let lines = code.lines.iter().map(|line| line.segments.iter().map(|it| &*it.text).collect::<String>() + "\n");
    assert_eq!(lines.collect::<String>(), text);
    let lit: Vec<_> = code.lines[4]
        .segments
        .iter()
        .filter(|it| it.word_idx.is_some())
        .map(|it| (&*it.text, it.class.as_deref()))
        .collect();
    assert_eq!(lit, [("express", Some("comment")), ("Express", Some("string"))]);
}
