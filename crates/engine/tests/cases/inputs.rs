//! Files as people really give them, and bad ones.

use faultlens_protocol::Options;
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{
    File, PRICE, analyse, analyse_files, analyse_with, assert_each_ranks_as_shop, changed, file, gzip, outcome, read,
    rows, shop, zipped,
};

fn with(added: File) -> String {
    outcome(&analyse(changed(shop(), &[], [added])))
}

#[test]
fn packing_encoding_and_names_change_nothing() {
    let each = |change: &dyn Fn(String, String) -> File| {
        shop().into_iter().map(|(path, bytes)| change(path, String::from_utf8(bytes).unwrap())).collect::<Vec<_>>()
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
        changed(
            shop(),
            &[],
            [
                file("shop/.venv/lib/express.py", "express = 1"),
                file("shop/docs/report.md", "weight"),
                file("shop/env/pyvenv.cfg", ""),
                file("shop/env/bin/express.py", "express = 1"),
                file("shop/a/build/lib.linux/express.py", "express = 1"),
                file("shop/tests/data/survey.csv", "statement,score\nx,y"),
            ],
        ),
    ];
    assert_each_ranks_as_shop(variants);
}

#[test]
fn no_failing_test() {
    let files = changed(shop(), &["tests.csv"], [file("shop/out/matrix.txt", "1 0 1 0 +\n")]);
    assert_snapshot!(outcome(&analyse(files)), @r#"
    error: shop/out/matrix.txt: No test failed, so the coverage points at no line. Write a test that shows the bug and record again. A bug report ranks without one.
    ranked: ["blues"]
    "#);
}

#[test]
fn source_of_another_version() {
    assert_snapshot!(with(file("shop/src/shop/Price.java", PRICE.replace("class", "\n\n\n\nclass"))), @r#"
    warning: shop/out/matrix.txt: It was recorded on another version of src/shop/Price.java: it names 1 line without code there, such as Price.java:4. Ranks in those files may point at the wrong lines. Run the tests again on this source, or use the source that they ran on.
    ranked: ["sbir", "ochiai", "blues"]
    "#);
}

#[test]
fn source_of_another_project() {
    let files = changed(shop(), &["Price.java"], [file("shop/src/Express.java", "class Express {}")]);
    assert_snapshot!(outcome(&analyse(files)), @r#"
    warning: shop/out/matrix.txt: There is no source for 1 of its 1 file, whose lines are ranked without their code: shop/Price.java. Add the source of the project that was tested.
    ranked: ["sbir", "ochiai", "blues"]
    "#);
}

#[test]
fn damaged_files() {
    assert_snapshot!(with(file("shop/out/matrix.txt", "1 0 1 0 +\n1 1")), @r#"
    error: shop/out/matrix.txt:2: The row does not end in `+` or `-`: the file is cut short. Write the report again with GZoltar's `faultLocalizationReport --granularity line`.
    ranked: ["blues"]
    "#);
    assert_snapshot!(with(file("shop/out/matrix.txt", "1 0 1 0 +\n1 1 1 1 -\n")), @r#"
    warning: shop/out/matrix.txt: The verdicts of the matrix's 2 rows are not those of the 3 tests listed beside it, so one of the files is cut short or from another run. The matrix is used, without the tests' names. Use the matrix and tests.csv of one GZoltar run.
    ranked: ["sbir", "ochiai", "blues"]
    "#);
    assert_snapshot!(with(file("shop/out/spectra.csv", "name\nshop$Price#cost():4\n")), @r#"
    error: shop/out/matrix.txt: The matrix has 4 columns, but the spectra file beside it lists 1 element. Use the matrix and the spectra file of one GZoltar run.
    ranked: ["blues"]
    "#);
    assert_snapshot!(with(file("old.zip", &zipped(shop())[..200])), @r#"
    error: old.zip: The archive cannot be read: invalid Zip archive: Could not find EOCD. Make it again without a password, or use the folder.
    ranked: ["sbir", "ochiai", "blues"]
    "#);
}

#[test]
fn nothing_recognised() {
    assert_snapshot!(outcome(&analyse(vec![file("photos/a.png", "x"), file("photos/list.csv", "name,score\nada,3")])), @r#"
    error: photos: Nothing in it was recognised as source, coverage, test outcomes or a ranking. Give the project's folder with its coverage. A bug report must be named `report.md` or be given as the report.
    ranked: []
    "#);
}

#[test]
fn competing_files_wait_for_a_choice() {
    let old = [file("shop/old/matrix.txt", "1 -\n"), file("shop/old/spectra.csv", "shop.Price#5\n")];
    let files = changed(shop(), &[], old);
    assert_snapshot!(outcome(&analyse(files.clone())), @r#"
    error: shop/old/matrix.txt: It competes with shop/out/matrix.txt. They may be from different runs, so none is used. Choose one.
    ranked: ["blues"]
    "#);
    let options = Options { chosen: ["old/matrix.txt".to_owned()].into(), ..Options::default() };
    assert_eq!(rows(&analyse_with(files, &options), "ochiai"), ["1 src/shop/Price.java:5 1.000"]);
}

#[test]
fn later_drops_renew_files_and_rename_none() {
    let after = |drops: Vec<Vec<File>>| {
        let mut files = read(shop());
        drops.into_iter().for_each(|drop| files.merge(read(drop)));
        rows(&analyse_files(&files, &Options::default()), "bluir")
            .iter()
            .map(|row| row.split(' ').nth(1).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let express = || "class Express {}";
    assert_eq!(after(vec![vec![file("Price.java", express())]]), ["src/shop/Price.java:1"]);
    let renamed = changed(shop(), &["Price.java"], [file("shop/src/Cost.java", express())]);
    assert_eq!(after(vec![renamed.clone()]), ["src/Cost.java:1"]);
    assert_eq!(after(vec![renamed, vec![file("more/Fee.java", express())]]), ["more/Fee.java:1", "src/Cost.java:1"]);
}

#[test]
fn limits_are_named() {
    assert_snapshot!(with(file("shop/report.md", "word ".repeat(200_001))), @r#"
    error: shop/report.md: The bug report is larger than the limit of 1 MB. Keep the title, the description and the stack trace, and leave out long logs.
    ranked: ["ochiai"]
    "#);
    assert_snapshot!(with(file("shop/src/Table.java", vec![b' '; 10_000_001])), @r#"
    note: shop/src/Table.java: Skipped, as it is larger than the limit of 10 MB. Split it if the fault may be there.
    ranked: ["sbir", "ochiai", "blues"]
    "#);
    let many = (0..100_001).map(|idx| file(&format!("many/m{idx}.py"), "")).collect();
    assert_snapshot!(outcome(&analyse(many)), @r#"
    error: many: There are 100,001 source files with 0 MB, and the limit is 100,000 files and 1,000 MB. Use the folder of one module.
    ranked: []
    "#);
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

#[test]
fn outcomes_that_contradict_a_matrix_are_named() {
    let with = |outcomes: &str| {
        let matrix = file("p/matrix.csv", "test,a.py:1,a.py:2,outcome\nt,1,0,fail\nu,0,1,pass\n");
        outcome(&analyse(vec![file("p/a.py", "a = 1\nb = 2\n"), matrix, file("p/outcomes.csv", outcomes)]))
    };
    assert!(
        with("test,outcome\nt,pass\nu,pass\n")
            .contains("It disagrees with p/matrix.csv, whose outcomes are used, on t.")
    );
    assert_eq!(with("test,outcome\nt,fail\nu,pass\n"), r#"ranked: ["ochiai"]"#);
}
