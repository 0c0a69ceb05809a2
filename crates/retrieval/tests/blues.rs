//! Blues on programs small enough to work out by hand.

use faultlens_core::{FileId, Location, Ranking};
use faultlens_retrieval::{Blues, Configuration, Document, Query};
use faultlens_syntax::{Language, Source};

fn search(report: &str, texts: &[&str]) -> Blues {
    let java = Language::of_path("A.java").expect("Java is known");
    let sources: Vec<_> = texts.iter().map(|&text| Source::parse(java, text.to_owned())).collect();
    let documents: Vec<_> = sources.iter().map(Document::new).collect();
    let program: Vec<_> = (0..).zip(sources.iter().zip(&documents)).map(|(id, it)| (FileId(id), it.0, it.1)).collect();
    Blues::search(&Query::new(report), &program)
}

fn order(ranking: &Ranking) -> Vec<(u32, u32)> {
    ranking.entries().iter().map(|entry| (entry.location.file.0, entry.location.line)).collect()
}

#[test]
fn a_file_scores_in_each_of_its_fields() {
    let blues =
        search("invoice invoices missing", &["/* invoice text */ class Invoice { void send() {} }", "class Parcel {}"]);
    let idf = (3.0f64 / 1.5).ln();
    let field = |length: f64, mean: f64| 0.5 / (1.0 + 0.5 * (0.5 + 0.5 * length / mean));
    // The type's name, the identifiers and the comment. The report has the word twice among three.
    let expected = idf * idf * 2.0 * (field(1.0, 1.0) + field(2.0, 1.5) + field(2.0, 1.0)) / (4.0 * 3.0);
    assert_eq!(blues.files().len(), 1);
    assert!((blues.files()[0].score - expected).abs() < 1e-12);
}

const PROGRAM: [&str; 2] = [
    "/* refund refund coupon */ class RefundCoupon {\n int refund;\n}",
    "class Till {\n int cash = refund + coupon + other;\n int note; // refund\n}",
];

#[test]
fn the_configurations_differ_in_how_far_the_file_counts() {
    let blues = search("refund coupon", &PROGRAM);
    assert_eq!(order(&blues.configured(Configuration::High(None))), [(0, 1), (0, 2), (1, 2)]);
    assert_eq!(order(&blues.configured(Configuration::High(Some(1)))), [(0, 1), (1, 2)]);
    assert_eq!(order(&blues.vanilla()), [(0, 1), (1, 2), (0, 2)]);
    for line in blues.lines() {
        let file = blues.files().iter().find(|file| file.file == line.location.file).unwrap();
        assert_eq!(
            blues.configured(Configuration::Weighted).get(line.location).unwrap().score,
            file.score * line.score
        );
        assert_eq!(line.parts.iter().map(|part| part.1).sum::<f64>(), line.score);
    }
}

#[test]
fn only_the_best_fifty_files_give_lines() {
    let blues = search("refund", &["class Refund {}"; 60]);
    assert_eq!((blues.files().len(), blues.lines().len()), (60, 50));
}

#[test]
fn the_ensemble_takes_the_best_place_then_the_most_lists() {
    let list = |lines: &[u32]| Ranking::from_order(lines.iter().map(|&line| (Location { file: FileId(0), line }, 1.0)));
    let ensemble = Blues::ensemble(&[list(&[1, 4]), list(&[2, 3, 5, 6]), list(&[7, 2])]);
    let rows: Vec<_> =
        ensemble.entries().iter().map(|it| format!("{} {} {}", it.rank, it.location.line, it.score)).collect();
    assert_eq!(rows, ["1 2 1", "2–3 1 1", "2–3 7 1", "4 3 0.75", "5–6 4 0.5", "5–6 5 0.5", "7 6 0.25"]);
}
