//! Files as people really give them, and bad ones.

use std::io::{Cursor, Write};

use faultlens_protocol::Options;
use flate2::write::GzEncoder;
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{File, PRICE, analyse, analyse_with, changed, file, outcome, rows, shop};

fn with(added: File) -> String {
    outcome(&analyse(changed(shop(), &[], [added])))
}

fn zipped(files: Vec<File>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).expect("writing to memory works");
        zip.write_all(&bytes).expect("writing to memory works");
    }
    zip.finish().expect("writing to memory works").into_inner()
}

#[test]
fn packing_encoding_and_names_change_nothing() {
    let each = |change: &dyn Fn(String, String) -> File| {
        shop().into_iter().map(|(path, bytes)| change(path, String::from_utf8(bytes).unwrap())).collect::<Vec<_>>()
    };
    let gzip = |text: String| {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        vec![file("bug.zip", zipped(shop()))],
        vec![file("bug", zipped(each(&|path, text| file(&path.replacen("shop/", "", 1), text))))],
        each(&|path, text| if path.contains("/out/") { (path + ".gz", gzip(text)) } else { file(&path, text) }),
        each(&|path, text| file(&path.replace("/out/", "/out/renamed-"), text)),
        each(&|path, text| file(&path, format!("\u{feff}{}", text.replace('\n', "\r\n")))),
        each(&|path, text| (path, utf16(text))),
        changed(shop(), &[], [file("shop/src/shop/Price.java", [PRICE.as_bytes(), b"// caf\xe9"].concat())]),
        changed(shop(), &[], [file("shop/.venv/lib/express.py", "express = 1"), file("shop/docs/report.md", "weight")]),
    ];
    let expected = analyse(shop());
    for (idx, variant) in variants.into_iter().enumerate() {
        let analysis = analyse(variant);
        assert_eq!(outcome(&analysis), outcome(&expected), "variant {idx}");
        for method in ["ochiai", "blues"] {
            assert_eq!(rows(&analysis, method), rows(&expected, method), "variant {idx}");
        }
    }
}

#[test]
fn no_failing_test() {
    let files = changed(shop(), &["tests.csv"], [file("shop/out/matrix.txt", "1 0 1 0 +\n")]);
    assert_snapshot!(outcome(&analyse(files)), @"");
}

#[test]
fn source_of_another_version() {
    assert_snapshot!(with(file("shop/src/shop/Price.java", PRICE.replace("class", "\n\n\n\nclass"))), @"");
}

#[test]
fn source_of_another_project() {
    let files = changed(shop(), &["Price.java"], [file("shop/src/Express.java", "class Express {}")]);
    assert_snapshot!(outcome(&analyse(files)), @"");
}

#[test]
fn damaged_files() {
    assert_snapshot!(with(file("shop/out/matrix.txt", "1 0 1 0 +\n1 1")), @"");
    assert_snapshot!(with(file("shop/out/matrix.txt", "1 0 1 0 +\n1 1 1 1 -\n")), @"");
    assert_snapshot!(with(file("shop/out/spectra.csv", "name\nshop$Price#cost():4\n")), @"");
    assert_snapshot!(with(file("old.zip", &zipped(shop())[..200])), @"");
}

#[test]
fn nothing_recognised() {
    assert_snapshot!(outcome(&analyse(vec![file("photos/a.png", "x"), file("photos/list.csv", "name,score\nada,3")])), @"");
}

#[test]
fn competing_files_wait_for_a_choice() {
    let old = [file("shop/old/matrix.txt", "1 -\n"), file("shop/old/spectra.csv", "shop.Price#5\n")];
    let files = changed(shop(), &[], old);
    assert_snapshot!(outcome(&analyse(files.clone())), @"");
    let options = Options { chosen: ["old/matrix.txt".to_owned()].into(), ..Options::default() };
    assert_eq!(rows(&analyse_with(files, &options), "ochiai"), ["1 src/shop/Price.java:5 1.000"]);
}

#[test]
fn limits_are_named() {
    assert_snapshot!(with(file("shop/report.md", "word ".repeat(200_001))), @"");
    assert_snapshot!(with(file("shop/src/Table.java", vec![b' '; 10_000_001])), @"");
    let many = (0..100_001).map(|idx| file(&format!("many/m{idx}.py"), "")).collect();
    assert_snapshot!(outcome(&analyse(many)), @"");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    /// Without a report no search runs, which keeps this quick.
    #[test]
    fn a_spoiled_coverage_file_ranks_or_is_explained(which in 2usize..5, at in 0usize..200, byte: u8, is_cut: bool) {
        let mut files = changed(shop(), &["report.md"], []);
        let bytes = &mut files[which].1;
        let at = at % bytes.len();
        if is_cut { bytes.truncate(at) } else { bytes[at] = byte }
        let summary = analyse(files).summary();
        prop_assert!(summary.ready_methods().next().is_some() || summary.problems().any(|it| it.file.is_some()));
    }
}
