//! Which files of whole projects are read. A path is marked `+` for any use, `=` for a result, `#` for a picture,
//! `?` for a mention and `-` for none.

use faultlens_project::{Use, choose};

fn check(gitignores: &[(&str, &str)], marked: &str) {
    let paths: Vec<_> = marked.split_whitespace().map(|it| &it[1..]).collect();
    let uses = choose("shop", &paths, |folder| gitignores.iter().find(|it| it.0 == folder).map(|it| it.1));
    let mark = |usage| match usage {
        Some(Use::Any) => '+',
        Some(Use::Result) => '=',
        Some(Use::Picture) => '#',
        Some(Use::Mention) => '?',
        None => '-',
    };
    let actual: Vec<_> = uses.into_iter().zip(paths).map(|(usage, path)| format!("{}{path}", mark(usage))).collect();
    assert_eq!(actual, marked.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn gitignore_is_read_as_git_reads_it() {
    let top = "# gen.py\r\n*_pb2.py  \r\n!keep_pb2.py\r\n/local.py\r\ncache/\r\ndocs/**/conf.py\r\n.*\r\n";
    check(
        &[("", top), ("app/", "!own_pb2.py\n/made\n"), ("cache/", "!*")],
        "+.gitignore +gen.py -a_pb2.py +keep_pb2.py -local.py +app/local.py -app/b_pb2.py +app/own_pb2.py -own_pb2.py
         ?app/made/a.py +made/a.py -cache/a.py +app/cache -docs/conf.py -docs/a/b/conf.py +docs/a/b.py",
    );
}

#[test]
fn ignored_results_are_found() {
    check(
        &[("", ".coverage*\n*.xml\n*.csv\ncoverage/\nout/\nTestResults/\nreport.md\n"), (".faultlens/", "*")],
        "=.coverage =.coverage.host.1.x =junit.xml -settings.xml =ochiai.csv -sales.csv =report.md
         =coverage/lcov.info =coverage/each/light/a.json -coverage/index.html -coverage/sorter.js
         -coverage/lcov-report/a.json =out/each/light.info -out/a/b/c.info -out/test_made.py
         =Shop.Tests/TestResults/4f1/a.xml =.faultlens/a.csv =.faultlens/run/b.csv",
    );
}

#[test]
fn pictures_and_ignored_screens_are_found() {
    check(
        &[("", "screens/\nout/\n")],
        "#logo.png -app/res/drawable-hdpi/cart.png -Art.xcassets/cart.imageset/a.png =screens/cart.xml #screens/cart.JPG
         -out/a.png #out/screenshots/a.png -screens/._cart.png",
    );
}

#[test]
fn build_output_needs_no_gitignore() {
    check(
        &[],
        "-target/generated-sources/A.java =target/surefire-reports/a.xml =target/site/jacoco/jacoco.xml
         -target/test-classes/junit.xml -target/llvm-cov-target/a.json -target/debug/deps/test.json
         +src/main/java/aop/target/Source.java +src/tool/Cargo.toml -src/tool/target/a.rs
         +app/build.gradle.kts -app/build/generated/A.kt =app/build/test-results/test/a.xml +tools/build/make.py
         +net/Shop.csproj -net/obj/A.cs +bin/run.py -build/lib.linux/a.py",
    );
    check(&[("", "!/target")], "+target/arm/cpu.c");
}

#[test]
fn installed_packages_are_passed_over() {
    check(
        &[],
        "-node_modules/a/junit.xml -env/pyvenv.cfg -env/bin/a.py -conda/conda-meta/history -conda/bin/a.py -venv/bin/a.py
         +Lib/venv/a.py +app/target/__init__.py +app/target/a.py -target/b.py
         -vendor/modules.txt -vendor/a/a.go +c/vendor/a.c +pyvenv.cfg +a.py #logo.png",
    );
}

#[test]
fn a_folder_that_hides_itself_is_read_when_it_is_given() {
    check(&[("", "# Made by a tool\n*\n")], "+a.xml +a.py");
}
