//! A small case, and ways to look at an analysis.

use std::io::{Cursor, Write};

use faultlens_core::Detail;
use faultlens_engine::{Analysis, Case, Files, Input, SourceCache, Unpaced, import};
use faultlens_protocol::{Options, Place, SuspectsQuestion, Window};
use flate2::write::GzEncoder;
use futures::executor::block_on;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub use crate::writers::{File, file};

pub const PRICE: &str = "\
package shop;
class Price {
  int cost(int weight, boolean express) {
    int price = 500;
    if (express)
      price += 2;
    return price;
  }
}
";

/// Java with GZoltar's files. The test class is in the matrix too, and only the failing test runs its line.
pub fn shop() -> Vec<File> {
    vec![
        file("shop/src/shop/Price.java", PRICE),
        file(
            "shop/test/shop/PriceTest.java",
            "package shop;\nclass PriceTest {\n  @Test void express() { check(); }\n}",
        ),
        file(
            "shop/out/spectra.csv",
            "name\nshop$Price#cost(int,boolean):4\nshop$Price#cost(int,boolean):6\nshop$Price#cost(int,boolean):7\nshop$PriceTest#express():3\n",
        ),
        file("shop/out/matrix.txt", "1 0 1 0 +\n1 1 1 1 -\n1 0 1 0 +\n"),
        file(
            "shop/out/tests.csv",
            "name,outcome,runtime,stacktrace\nshop.PriceTest#light,PASS,1,\nshop.PriceTest#express,FAIL,1,wrong\nshop.PriceTest#heavy,PASS,1,\n",
        ),
        file("shop/report.md", "# Express parcels are too cheap"),
    ]
}

/// The files without those whose paths end in `removed`, and with `added` in place of any of their names.
pub fn changed(mut files: Vec<File>, removed: &[&str], added: impl IntoIterator<Item = File>) -> Vec<File> {
    let added: Vec<_> = added.into_iter().collect();
    files.retain(|(path, _)| !removed.iter().any(|end| path.ends_with(end)) && added.iter().all(|it| it.0 != *path));
    files.into_iter().chain(added).collect()
}

pub fn zipped(files: Vec<File>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).expect("writing to memory works");
        zip.write_all(&bytes).expect("writing to memory works");
    }
    zip.finish().expect("writing to memory works").into_inner()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).expect("writing to memory works");
    encoder.finish().expect("writing to memory works")
}

pub fn read(files: Vec<File>) -> Files {
    let inputs = files.into_iter().map(|(path, bytes)| Input::from_bytes(&path, bytes)).collect();
    block_on(import(inputs, &SourceCache::default(), &Unpaced)).expect("nothing cancels")
}

pub fn analyse_with(files: Vec<File>, options: &Options) -> Analysis {
    analyse_files(&read(files), options)
}

pub fn analyse_files(files: &Files, options: &Options) -> Analysis {
    let analysis = Analysis::new(Case::assemble(files, options));
    block_on(analysis.run(None, &Unpaced)).expect("nothing cancels");
    analysis
}

pub fn analyse(files: Vec<File>) -> Analysis {
    analyse_with(files, &Options::default())
}

pub fn rows(analysis: &Analysis, method: &str) -> Vec<String> {
    let window = Window { offset: 0, length: u32::MAX };
    let suspects = analysis.suspects(&SuspectsQuestion { method: method.to_owned(), window, ..Default::default() });
    suspects
        .rows
        .iter()
        .map(|row| format!("{} {}:{} {:.3}", row.rank, row.place.path, row.place.line, row.score))
        .collect()
}

/// The diagnostics, then the main methods that have a ranking, but for the blend, which takes whatever there is.
pub fn outcome(analysis: &Analysis) -> String {
    let summary = analysis.summary();
    let ready: Vec<_> =
        summary.ready_methods().filter(|it| it.is_headline && it.id != "blend").map(|method| &*method.id).collect();
    summary.diagnostics().map(|diagnostic| format!("{diagnostic}\n")).collect::<String>()
        + &format!("ranked: {ready:?}")
}

/// Runs only what one method needs.
pub fn analyse_for(files: Vec<File>, method: &str) -> Analysis {
    let analysis = Analysis::new(Case::assemble(&read(files), &Options::default()));
    block_on(analysis.run(Some(method), &Unpaced)).expect("nothing cancels");
    analysis
}

/// The warnings and errors, a line each.
pub fn problems(analysis: &Analysis) -> String {
    analysis.summary().problems().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// `ef`, `ep`, `nf` and `np` of each of a file's first lines that has counts.
pub fn counts(analysis: &Analysis, path: &str, n_lines: u32) -> Vec<[u32; 4]> {
    let reasons = (1..=n_lines).filter_map(|line| analysis.why(&Place { path: path.to_owned(), line }, "ochiai"));
    let details = reasons.flat_map(|why| why.reasons).flat_map(|reason| reason.details);
    let four = |detail| match detail {
        Detail::Counts(it) => {
            Some([it.n_failed_covering, it.n_passed_covering, it.n_failed_missing, it.n_passed_missing])
        }
        _ => None,
    };
    details.filter_map(four).collect()
}

pub fn assert_each_ranks_as_shop(variants: impl IntoIterator<Item = Vec<File>>) {
    let expected = analyse(shop());
    for (idx, variant) in variants.into_iter().enumerate() {
        let analysis = analyse(variant);
        assert_eq!(outcome(&analysis), outcome(&expected), "variant {idx}");
        for method in ["ochiai", "blues"] {
            assert_eq!(rows(&analysis, method), rows(&expected, method), "variant {idx}");
        }
    }
}
