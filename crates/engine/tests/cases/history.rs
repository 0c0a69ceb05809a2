//! Timelines and ranked commits, from repositories that came with a case.

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::rc::Rc;

use faultlens_engine::{Analysis, Case, History, Input, ReadAt, SourceCache, Unpaced, import};
use faultlens_git::{ObjectId, Script};
use faultlens_protocol::history::{Ending, News, Row, Subject, Wanted};
use faultlens_protocol::{InputName, Options, Place};
use zip::CompressionMethod;

type Edits<'a> = Vec<(&'a str, Option<&'a str>)>;
type Given = Vec<(String, Vec<u8>)>;

const FIRST: &str = "def total(cart):\n    net = sum(cart.prices)\n    net -= cart.discount\n    tax = net * cart.rate\n    tax = round(tax, 2)\n    return net + tax\n";
const LAST: &str = "def amount(cart):\n    net = sum(cart.prices)\n    net -= cart.discount * 2\n    return net + tax_on(net, cart)\n\n\ndef tax_on(net, cart):\n    tax = net * cart.rate\n    tax = round(tax, 2)\n    return tax\n";

/// A bug, then a change of layout, an extraction, and a rename in a file that moves.
fn shop(folder: &str) -> (Script, Vec<ObjectId>) {
    let (old, new, notes) = (format!("{folder}basket.py"), format!("{folder}cart.py"), format!("{folder}run.sh"));
    let buggy = FIRST.replace("discount", "discount*2");
    let (spaced, extracted) = (FIRST.replace("discount", "discount * 2"), LAST.replace("amount", "total"));
    let commits: [(&str, Edits); 5] = [
        ("Add the total", vec![(&old, Some(FIRST)), (&notes, Some("echo one\n"))]),
        ("Double the discount", vec![(&old, Some(&buggy))]),
        ("Space the operators", vec![(&old, Some(&spaced)), (&notes, Some("echo two\n"))]),
        ("Extract the tax", vec![(&old, Some(&extracted))]),
        ("Rename", vec![(&old, None), (&new, Some(LAST))]),
    ];
    let (mut script, mut ids) = (Script::default(), Vec::new());
    for (message, edits) in commits {
        ids.push(script.commit(&Vec::from_iter(ids.last().copied()), message, &edits));
    }
    (script, ids)
}

fn case(folder: &str, source: &str) -> Given {
    let files = [("cart.py", source), ("run.sh", "echo two\n"), ("report.md", "The discount is taken off twice.")];
    files.map(|(path, text)| (format!("{folder}/{path}"), text.into())).into()
}

fn with_git(mut given: Given, folder: &str, script: &Script) -> Given {
    given.extend(script.files().iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes.clone())));
    given
}

fn usual() -> Given {
    with_git(case("shop", LAST), "shop/.git", &shop("").0)
}

fn line(path: &str, line: u32) -> Wanted {
    Wanted::Timeline(Subject::from(Place { path: path.to_owned(), line }))
}

fn find(given: &Given, wanted: &Wanted) -> (Vec<Row>, Ending) {
    let (history, news) = (History::default(), RefCell::new(Vec::new()));
    history
        .give(given.iter().map(|(path, bytes)| (InputName::from_path(path), Rc::new(bytes.clone()) as Rc<dyn ReadAt>)));
    futures::executor::block_on(async {
        let inputs = given.iter().map(|(path, bytes)| Input::from_bytes(path, bytes.clone())).collect();
        let files = import(inputs, &SourceCache::default(), &Unpaced).await?;
        let analysis = Analysis::new(Case::assemble(&files, &Options::default()));
        analysis.run_quick(&Unpaced).await?;
        history.find(wanted, &analysis, files.source_names(), &Unpaced, &|it| news.borrow_mut().push(it)).await
    })
    .expect("nothing cancels");
    let Some(News::End(ending)) = news.borrow_mut().pop() else { panic!("a search ends") };
    (news.take().into_iter().filter_map(|it| if let News::Row(row) = it { Some(*row) } else { None }).collect(), ending)
}

fn summaries(given: &Given, wanted: &Wanted) -> Vec<String> {
    find(given, wanted).0.into_iter().filter(|row| !row.is_minor).map(|row| row.summary).collect()
}

const WHOLE: [&str; 4] = ["Rename", "Extract the tax", "Double the discount", "Add the total"];

#[test]
fn a_timeline_has_each_change_with_its_diff() {
    let (rows, ending) = find(&usual(), &line("cart.py", 3));
    assert_eq!(ending, Ending::Whole("That is its whole history: 5 commits.".to_owned()));
    assert!(rows[0].changes.iter().any(|(kind, _)| kind == "rename"));
    assert_eq!(rows.iter().map(|row| row.is_minor).collect::<Vec<_>>(), [false, false, true, false, false]);
    let bug = &rows[3];
    assert_eq!((&*bug.author, &*bug.date, &*bug.changes[0].0), ("Faultlens", "2024-01-02", "body change"));
    let changed = bug
        .diff
        .iter()
        .filter(|line| line.sign != ' ')
        .map(|it| format!("{}{:?}{}", it.sign, it.line, it.parts.join("|")));
    assert_eq!(
        changed.collect::<Vec<_>>(),
        ["-Some(3)    net -= cart.discount||", "+Some(3)    net -= cart.discount|*2|"]
    );
}

#[test]
fn an_extracted_function_leads_to_its_origin() {
    let (rows, _) = find(&usual(), &line("cart.py", 8));
    let lead = &rows.last().expect("it was introduced").leads[0];
    assert!(lead.label.starts_with("extracted from total"), "{}", lead.label);
    assert_eq!(summaries(&usual(), &Wanted::Timeline(lead.subject.clone())), WHOLE[2..]);
}

#[test]
fn uncommitted_edits_come_first_and_line_ends_are_none() {
    let given = |source: &str| with_git(case("shop", source), "shop/.git", &shop("").0);
    let windows = format!("\u{feff}{}", LAST.replace('\n', "\r\n"));
    assert_eq!(find(&given(&windows), &line("cart.py", 3)), find(&usual(), &line("cart.py", 3)));
    assert_eq!(find(&given(&windows), &line("cart.py", 5)), find(&usual(), &line("cart.py", 5)));
    let (rows, _) = find(&given(&windows.replace("* 2", "* 3")), &line("cart.py", 3));
    assert_eq!(
        (&rows[0].commit, rows[0].diff.iter().filter(|line| line.sign != ' ').count(), rows.len()),
        (&None, 2, 6)
    );
}

#[test]
fn a_line_outside_any_element_has_the_history_of_its_file() {
    assert_eq!(summaries(&usual(), &line("run.sh", 1)), ["Space the operators", "Add the total"]);
    let (rows, _) = find(&usual(), &line("cart.py", 5));
    assert_eq!((&rows[0].changes[0], rows.len()), (&("moved".to_owned(), "from basket.py".to_owned()), 5));
}

#[test]
fn the_commit_that_changed_the_top_suspect_ranks_first() {
    let (rows, _) = find(&usual(), &Wanted::Commits("blend".to_owned()));
    assert_eq!((&*rows[0].summary, &*rows[0].leads[0].label), ("Double the discount", "changed cart.py:3, rank 1"));
    assert!(rows.iter().all(|row| row.summary != "Rename" && row.summary != "Space the operators"));
    assert!(rows.is_sorted_by(|a, b| a.score >= b.score));
}

#[test]
fn a_repository_that_came_by_itself_is_fitted_by_its_paths() {
    let below = shop("services/shop/").0;
    for folder in ["all.git", ".git", "all/.git", "shop/.git"] {
        assert_eq!(summaries(&with_git(case("shop", LAST), folder, &below), &line("cart.py", 3)), WHOLE, "{folder}");
    }
    let mut other = Script::default();
    other.commit(&[], "Other", &[("main.py", Some("pass\n"))]);
    for given in [case("shop", LAST), with_git(case("shop", LAST), "other/.git", &other)] {
        assert!(matches!(find(&given, &line("cart.py", 3)), (rows, Ending::NoRepository(_)) if rows.is_empty()));
    }
}

#[test]
fn archives_bring_their_history() {
    let mut archives = Vec::new();
    for (method, top) in [(CompressionMethod::Stored, ""), (CompressionMethod::Deflated, "shop/")] {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in usual() {
            let options = zip::write::SimpleFileOptions::default().compression_method(method);
            zip.start_file(path.trim_start_matches(top), options).unwrap();
            zip.write_all(&bytes).unwrap();
        }
        archives.push(("case.zip", zip.finish().unwrap().into_inner()));
    }
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (path, bytes) in usual() {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, &bytes[..]).unwrap();
    }
    archives.push(("case.tar.gz", tar.into_inner().unwrap().finish().unwrap()));
    for (name, bytes) in archives {
        assert_eq!(summaries(&vec![(name.to_owned(), bytes)], &line("cart.py", 3)), WHOLE);
    }
}

#[test]
fn a_cut_or_a_damaged_object_is_named_after_what_was_found() {
    let (script, ids) = shop("");
    let mut shallow = usual();
    shallow.push(("shop/.git/shallow".to_owned(), format!("{}\n", ids[3]).into()));
    let (rows, ending) = find(&shallow, &line("cart.py", 3));
    assert_eq!(rows[1].changes[0].0, "oldest known");
    assert!(matches!(ending, Ending::Cut(why) if why.cause.contains(&ids[3].to_string()[..8])));

    let blob = script.repository().unwrap().file(ids[0], "basket.py").unwrap().unwrap().to_string();
    let mut damaged = usual();
    damaged.iter_mut().filter(|(path, _)| path.ends_with(&blob[2..])).for_each(|(_, bytes)| bytes.truncate(20));
    let (rows, ending) = find(&damaged, &line("cart.py", 3));
    assert!(rows.len() >= 2 && matches!(ending, Ending::Failed(why) if why.cause.contains(&blob)));
}

const LOOP: &str = "def total(cart):\n    net = 0\n    for item in cart:\n        net += item.price\n        log(item)\n    return net - cart.discount\n";

/// Each ranked commit with how it bears on line 6, from versions of one file and the places of their parents.
fn bearings(versions: &[(&str, &[usize], &str)]) -> Vec<String> {
    let (mut script, mut ids) = (Script::default(), Vec::new());
    for &(message, parents, text) in versions {
        let parents: Vec<_> = parents.iter().map(|&nth| ids[nth]).collect();
        ids.push(script.commit(&parents, message, &[("cart.py", Some(text))]));
    }
    let given = with_git(case("shop", versions[versions.len() - 1].2), "shop/.git", &script);
    let bearing = |row: &Row| {
        let words = row.leads.iter().find_map(|lead| lead.label.split_once(" cart.py:6,"))?.0;
        Some(format!("{}: {words}", row.summary))
    };
    find(&given, &Wanted::Commits("blend".to_owned())).0.iter().filter_map(bearing).collect()
}

#[test]
fn indenting_a_line_changes_it_but_a_narrower_level_does_not() {
    let bug = LOOP.replace("    return", "        return");
    let narrow = bug.replace("    ", "  ").replace("= 0", "= 0.0");
    let found = bearings(&[("Add", &[], LOOP), ("Indent", &[0], &bug), ("Narrow", &[1], &narrow)]);
    for bearing in ["Indent: changed", "Narrow: changed code around"] {
        assert!(found.iter().any(|it| it == bearing), "{found:?}");
    }
}

#[test]
fn a_merge_answers_only_for_lines_that_no_parent_has() {
    let (bug, other) = (LOOP.replace("net - ", "net + "), LOOP.replace("= 0", "= 0.0"));
    let merged = |text: &str| {
        bearings(&[("Add", &[], LOOP), ("Bug", &[0], &bug), ("Other", &[0], &other), ("Merge", &[2, 1], text)])
    };
    let clean = merged(&other.replace("net - ", "net + "));
    assert!(clean[0] == "Bug: changed" && !clean.iter().any(|it| it.starts_with("Merge")), "{clean:?}");
    assert_eq!(merged(&other.replace("net - ", "net * "))[0], "Merge: changed");
}

#[test]
fn a_letter_that_is_not_utf_8_is_told_from_another() {
    let text =
        |letter: u8, n: &str| [&b"def greet():\n    print('caf"[..], &[letter], b"')\n\n\nX = ", n.as_bytes()].concat();
    let (mut script, mut ids) = (Script::default(), Vec::new());
    for (message, letter) in [("Greet", 0xe8), ("Mend the accent", 0xe9)] {
        script.stage_bytes("cart.py", &text(letter, "1"));
        ids = vec![script.commit(&ids, message, &[])];
    }
    let given = |n| {
        let mut files = case("shop", "");
        files[0].1 = text(0xe9, n);
        with_git(files, "shop/.git", &script)
    };
    for (n, at) in [("1", 2), ("1", 3), ("2", 2)] {
        assert_eq!(summaries(&given(n), &line("cart.py", at)), ["Mend the accent", "Greet"]);
    }
    let diff = find(&given("1"), &line("cart.py", 2)).0.remove(0).diff;
    assert!(diff.iter().any(|it| it.sign == '+' && it.parts.concat().contains(r"caf\xe9")), "{diff:?}");
}

#[test]
fn a_symbolic_link_has_the_history_of_its_target() {
    let (mut script, ids) = shop("lib/");
    script.stage_link("cart.py", "lib/cart.py");
    script.commit(&ids[4..], "Link", &[]);
    assert_eq!(summaries(&with_git(case("shop", LAST), "shop/.git", &script), &line("cart.py", 3)), WHOLE);
}
