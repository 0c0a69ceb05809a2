//! Files that lie in a project and are not of this bug, and files that are and could be missed.

use faultlens_protocol::Options;

use crate::support::{
    analyse, analyse_files, analyse_with, assert_each_ranks_as_shop, changed, file, outcome, problems, read, rows,
    shop, zipped,
};

#[test]
fn a_run_among_fixtures_is_test_data() {
    let lcov = "TN:a\nSF:Price.java\nDA:4,1\nend_of_record\nTN:b\nSF:Price.java\nDA:6,1\nend_of_record\n";
    let fixtures =
        [file("shop/tests/fixtures/a.info", lcov), file("shop/tests/fixtures/a.csv", "test,outcome\na,pass\nb,fail\n")];
    assert_each_ranks_as_shop([changed(shop(), &[], fixtures)]);
}

#[test]
fn two_lists_of_failures_compete_unless_they_agree() {
    let lists =
        |old| vec![file("p/a.py", "x = 1"), file("p/failing.txt", "--- T::a\n"), file("p/old/failing.txt", old)];
    assert!(problems(&analyse(lists("--- T::b\n"))).contains("competes"));
    let options = Options { chosen: ["failing.txt".to_owned()].into(), ..Options::default() };
    assert_eq!(analyse_with(lists("--- T::b\n"), &options).summary().n_failed, 1);
    assert_eq!(analyse(lists("--- T::a\n")).summary().n_failed, 1);
}

#[test]
fn a_namesake_of_a_folder_replaces_nothing() {
    let folder = |name: &str| read(vec![file("src/__init__.py", ""), file(&format!("src/{name}"), "express = 1")]);
    let mut files = folder("a.py");
    for _ in 0..2 {
        files.merge(folder("b.py"));
        let paths: Vec<_> = files.source_names().into_keys().collect();
        assert_eq!(paths, ["__init__.py", "a.py", "src (2)/__init__.py", "src (2)/b.py"]);
    }
    let mut files = read(shop());
    files.merge(read(changed(shop(), &["report.md"], [])));
    assert!(outcome(&analyse_files(&files, &Options::default())).contains("left the case: report.md."));
}

#[test]
fn ignored_source_is_named_unless_it_is_a_builds() {
    let mut files = vec![file("p/.gitignore", "lib/\ndist/\n"), file("p/report.md", "express")];
    files.extend(["p/a.py", "p/app/lib/b.py", "p/app/lib/c.py", "p/dist/d.py"].map(|it| file(it, "express = 1")));
    for analysis in [analyse(files.clone()), analyse(vec![file("p.zip", zipped(files))])] {
        assert!(outcome(&analysis).contains("hides the source in app/lib, so"), "{}", outcome(&analysis));
        assert_eq!(rows(&analysis, "bluir").len(), 1);
    }
}
