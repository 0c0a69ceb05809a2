//! Folders, archives and gzipped files: whole, damaged, and made to do harm.

use std::io;

use faultlens_engine::{Input, SourceCache, Unpaced, import};
use faultlens_protocol::Options;
use futures::FutureExt;
use futures::executor::block_on;
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tar::{EntryType, Header};

use crate::support::{
    File, analyse, analyse_files, assert_each_ranks_as_shop, changed, file, gzip, outcome, read, rows, shop, zipped,
};

/// The library would refuse to write some of these paths.
fn header(path: &str, kind: EntryType, size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header
}

pub fn tarred(files: Vec<File>) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        tar.append(&header(&path, EntryType::Regular, bytes.len() as u64), &bytes[..])
            .expect("writing to memory works");
    }
    tar.into_inner().expect("writing to memory works")
}

/// Each decoy would match the report, or compete with the run.
fn ignored() -> Vec<File> {
    let decoys = ["generated/Express.java", "target/Express.java", "env/bin/express.py", "node_modules/a/express.js"];
    let mut files = Vec::from(decoys.map(|path| file(&format!("shop/{path}"), "class Express {}")));
    files.push(file("shop/target/test-classes/matrix.txt", "1 -\n"));
    files.push(file("shop/env/pyvenv.cfg", ""));
    files
}

fn gitignore() -> File {
    file("shop/.gitignore", "generated/\nout/\nreport.md\n")
}

#[test]
fn every_container_gives_the_same_ranks() {
    let project = || [shop(), ignored(), vec![gitignore()]].concat();
    let from_inside = project().into_iter().map(|(path, bytes)| (path.replacen("shop", ".", 1), bytes));
    let each_gzipped = || shop().into_iter().map(|(path, bytes)| (path + ".gz", gzip(bytes))).collect::<Vec<_>>();
    let from_macos = [vec![file("._shop", "x"), file("__MACOSX/shop/._a.py", "x")], project()].concat();
    let variants = [
        project(),
        vec![file("shop.zip", zipped(project()))],
        vec![file("shop.zip.gz", gzip(zipped(project())))],
        vec![file("shop.tar", tarred(project()))],
        vec![file("shop.tar.gz", gzip(tarred(project())))],
        vec![file("download", gzip(tarred(from_inside.collect())))],
        vec![file("shop.tgz", gzip(tarred(from_macos)))],
        each_gzipped(),
        vec![file("shop.tgz", gzip(tarred(each_gzipped())))],
        changed(shop(), &[], [file("shop/src/shop/Price.java.gz", gzip("class Express {}"))]),
    ];
    assert_each_ranks_as_shop(variants);
}

#[test]
fn a_hard_link_in_a_tar_is_the_file() {
    let linked = |n_copies: usize| {
        let mut tar = tar::Builder::new(Vec::new());
        for (idx, (path, bytes)) in shop().into_iter().enumerate() {
            let first = format!("shop/node_modules/{idx}");
            tar.append(&header(&first, EntryType::Regular, bytes.len() as u64), &bytes[..]).unwrap();
            for name in (0..n_copies).map(|copy| format!("{first}.{copy}")).chain([path]) {
                tar.append_link(&mut header("", EntryType::Link, 0), name, &first).unwrap();
            }
        }
        vec![file("shop.tar", tar.into_inner().unwrap())]
    };
    assert_each_ranks_as_shop([linked(0), linked(2)]);
}

#[test]
fn what_is_ignored_is_never_opened() {
    let trap = |(path, _): File| Input {
        open: async { Err(io::Error::other("it was opened")) }.boxed_local(),
        ..Input::from_bytes(&path, "")
    };
    let own = shop().into_iter().chain([gitignore()]).map(|(path, bytes)| Input::from_bytes(&path, bytes));
    let inputs = own.chain(ignored().into_iter().map(trap)).collect();
    let files = block_on(import(inputs, &SourceCache::default(), &Unpaced)).unwrap();
    assert_eq!(outcome(&analyse_files(&files, &Options::default())), outcome(&analyse(shop())));
}

#[test]
fn drops_of_different_kinds_add_up() {
    let part = |marker: &str| shop().into_iter().filter(|it| it.0.contains(marker)).collect::<Vec<_>>();
    let mut files = read(vec![file("code.tgz", gzip(tarred(part(".java"))))]);
    files.merge(read(vec![file("run.zip", zipped(part("/out/")))]));
    files.merge(read(vec![file("report.md.gz", gzip(&part("report")[0].1))]));
    let (analysis, expected) = (analyse_files(&files, &Options::default()), analyse(shop()));
    assert_eq!(["ochiai", "blues"].map(|it| rows(&analysis, it)), ["ochiai", "blues"].map(|it| rows(&expected, it)));
}

#[test]
fn entries_stay_inside_the_case() {
    let escapes = ["../../a.py", "/etc/b.py", r"..\..\c.py"].map(|path| file(path, "express = 1"));
    let files = [&escapes[..], &[file("report.md", "express")]].concat();
    let mut link = header("link.py", EntryType::Symlink, 0);
    link.set_link_name("../outside.py").unwrap();
    link.set_cksum();
    for archive in [zipped(files.clone()), [link.as_bytes(), &tarred(files)[..]].concat()] {
        let analysis = analyse(vec![file("case", archive)]);
        let paths: Vec<_> =
            rows(&analysis, "bluir").iter().map(|row| row.split(' ').nth(1).unwrap().to_owned()).collect();
        assert_eq!(paths, ["a.py:1", "c.py:1", "etc/b.py:1"]);
    }
}

fn refusal(name: &str, bytes: Vec<u8>) -> String {
    analyse(vec![file(name, bytes)]).summary().diagnostics().map(|it| it.cause.clone()).collect::<Vec<_>>().join("\n")
}

#[test]
fn bombs_are_refused() {
    let announced = header("a.py", EntryType::Regular, 5_000_000_000);
    assert_snapshot!(refusal("a.tgz", gzip(announced.as_bytes())), @"The archive holds more than the limit of 4,000 MB.");

    let endless_name =
        [header("@LongLink", EntryType::GNULongName, 1 << 40).as_bytes(), &vec![b'a'; 5_000_000][..]].concat();
    assert_snapshot!(refusal("a.tgz", gzip(endless_name)), @"The archive cannot be read: a header is larger than the limit of 4 MB.");

    let deep = zipped(vec![file(&"a/".repeat(600).chars().chain(['b']).collect::<String>(), "")]);
    assert_snapshot!(refusal("a.zip", deep), @"The archive cannot be read: a path is longer than the limit of 1,024 bytes.");

    // Gzipped streams can be strung together, here to 10 GB.
    let endless = gzip(vec![b' '; 1_000_000]).repeat(10_000);
    assert_snapshot!(refusal("a.py.gz", endless), @"Skipped, as it is larger than the limit of 10 MB.");

    let claiming = |size: u32| {
        let mut zip = zipped(vec![file("a.py", vec![b' '; 2_000_000])]);
        let listed = zip.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
        zip[listed + 24..listed + 28].copy_from_slice(&size.to_le_bytes());
        refusal("a.zip", zip)
    };
    assert_snapshot!(claiming(4_100_000_000), @"The archive holds more than the limit of 4,000 MB.");
    assert_snapshot!(claiming(1_000_000), @"The file cannot be read: File is larger than its declared uncompressed size.");
}

#[test]
fn a_cut_archive_is_refused_whole() {
    let tar = tarred(shop());
    for (idx, cut) in [&tar[..600], &tar[..1024], &gzip(&tar)[..400]].into_iter().enumerate() {
        assert!(
            outcome(&analyse(vec![file("shop.tar", cut)])).starts_with("error: shop.tar: The archive cannot be read"),
            "{idx}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    /// Without a report no search runs, which keeps this quick.
    #[test]
    fn a_spoiled_tar_gz_gives_the_same_ranks_or_an_error(at in 0usize..1000, byte: u8, is_cut: bool) {
        let files = changed(shop(), &["report.md"], []);
        let mut bytes = gzip(tarred(files.clone()));
        let at = at % bytes.len();
        if is_cut { bytes.truncate(at) } else { bytes[at] = byte }
        let analysis = analyse(vec![file("shop.tgz", bytes)]);
        prop_assert!(outcome(&analysis).starts_with("error") || rows(&analysis, "ochiai") == rows(&analyse(files), "ochiai"));
    }
}
