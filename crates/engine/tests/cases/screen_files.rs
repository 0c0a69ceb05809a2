//! How dumps and screenshots come into a case, and where they go from there.

use faultlens_engine::{Analysis, Bundle, Extras, Input, SourceCache, Unpaced, import};
use faultlens_protocol::{InputName, Marks, Options, Role, ScreenOptions};
use futures::FutureExt;
use futures::executor::block_on;

use crate::bundles::{all_text, open, rankings, written};
use crate::containers::tarred;
use crate::notes_app::*;
use crate::support::*;

fn found(analysis: &Analysis) -> String {
    analysis.summary().inputs.into_iter().filter(|row| row.role == Role::Screens).flat_map(|row| row.found).collect()
}

const ALL: &str = "6 screens: 6 hierarchy dumps, 1 screenshot";

#[test]
fn they_come_from_a_folder_an_archive_or_single_files() {
    let singles = captures().into_iter().map(|(path, bytes)| file(&path.replace("notes/bug/", ""), bytes));
    let pictures_first = notes().into_iter().rev().collect();
    let expected = rankings(&analyse(notes()));
    for files in [
        vec![file("a.zip", zipped(notes()))],
        vec![file("a.tar", tarred(pictures_first))],
        changed(source(), &[], singles),
    ] {
        let analysis = analyse(files);
        assert_eq!((found(&analysis), rankings(&analysis)), (ALL.to_owned(), expected.clone()));
    }
}

#[test]
fn either_half_opens_without_source() {
    let report = file("bug/report.md", "It is lost.");
    let shots = analyse(vec![report.clone(), file("bug/a.png", png(300, 600)), file("bug/icon.png", png(512, 512))]);
    assert_eq!(
        (found(&shots), problems(&shots)),
        ("1 screen: 0 hierarchy dumps, 1 screenshot".to_owned(), String::new())
    );
    let dumps = analyse(vec![report, file("window.uix", dump(&["save"]))]);
    assert_eq!(
        (found(&dumps), problems(&dumps)),
        ("1 screen: 1 hierarchy dump, 0 screenshots".to_owned(), String::new())
    );
}

#[test]
fn a_projects_own_pictures_are_never_opened() {
    let own = ["logo.png", "docs/editor.png", "screenshots/list.png", "src/main/res/drawable/editor.png", "art/a.jpg"];
    let goldens = (0..3000).map(|idx| format!("screens/goldens/{idx}.png"));
    let unopened = own.map(str::to_owned).into_iter().chain(goldens).map(|inner| Input {
        name: InputName { root: "notes".to_owned(), inner },
        size: 1000,
        open: async { panic!("a picture was opened") }.boxed_local(),
    });
    let files = changed(notes(), &[], [file("notes/README.md", "![The list](screenshots/list.png)")]);
    let inputs = files.into_iter().map(|(path, bytes)| Input::from_bytes(&path, bytes)).chain(unopened).collect();
    let files = block_on(import(inputs, &SourceCache::default(), &Unpaced)).unwrap();
    let analysis = analyse_files(&files, &Options::default());
    assert_eq!((found(&analysis), problems(&analysis)), (ALL.to_owned(), String::new()));
    assert!(outcome(&analysis).contains("There are 3,000 pictures"));
}

#[test]
fn damaged_captures_are_named_and_test_data_is_none() {
    let added = [
        file("notes/bug/cut.xml", &dump(&["a"])[..120]),
        file("notes/bug/list.png", "<html>"),
        file("notes/src/test/resources/sample.xml", dump(&["a"])),
    ];
    let analysis = analyse(changed(notes(), &[], added));
    let problems = problems(&analysis);
    assert_eq!((found(&analysis), problems.lines().count()), (ALL.to_owned(), 2), "{problems}");
    assert!(problems.contains("cut.xml") && problems.contains("list.png"));
}

fn marks() -> Marks {
    let screens = ScreenOptions { screen: Some("editor".to_owned()), component: Some(2), ..Default::default() };
    Marks { options: Options { screens, ..Options::default() }, ..Marks::default() }
}

fn large_notes() -> Vec<File> {
    let strings = format!("<resources>\n{}</resources>", "<string name=\"pin\">Anheften</string>\n".repeat(1000));
    changed(notes(), &[], [file("notes/src/main/res/values-de/strings.xml", strings)])
}

fn share(screens: bool) -> (Vec<u8>, String) {
    let files = read(large_notes());
    let analysis = analyse_files(&files, &marks().options);
    written(
        Bundle::to_share(&files, &analysis, &marks(), Extras { screens, ..Extras::default() }).expect("it has a case"),
    )
}

#[test]
fn a_shared_bundle_has_them_only_when_asked() {
    let (bytes, notes) = share(false);
    assert!(notes.contains("--with-screens"));
    assert!(["Weiss", "IHDR", "bug/editor", "\"screen\""].iter().all(|it| !all_text(&bytes).contains(it)));
    assert_eq!(rankings(&open(bytes).0), rankings(&analyse(source())));

    let (bytes, notes) = share(true);
    assert!(notes.is_empty() && ["Weiss", "IHDR", "Anheften"].iter().all(|it| all_text(&bytes).contains(it)));
    assert_eq!(rankings(&open(bytes).0), rankings(&analyse_with(large_notes(), &marks().options)));
}

#[test]
fn the_store_keeps_them() {
    let stored = read(vec![file("stored", written(Bundle::to_store(&read(large_notes()))).0)]);
    let analysis = analyse_files(&stored, &Options::default());
    assert_eq!((found(&analysis), rankings(&analysis)), (ALL.to_owned(), rankings(&analyse(large_notes()))));
}

/// Bundles that people have sent must open for good, so this file never changes.
#[test]
fn a_version_2_bundle_opens() {
    let (analysis, read_marks) = open(include_bytes!("../bundles/v2.faultlens").to_vec());
    assert_eq!((found(&analysis), problems(&analysis), read_marks), (ALL.to_owned(), String::new(), marks()));
    assert!(rows(&analysis, "screens")[0].contains("EditorActivity.java:23"));
}

#[test]
fn a_dump_never_becomes_source() {
    let private = dump(&["=Call Dr Weiss"]);
    let after = |chatter: &str| format!("{chatter}\n{private}");
    let added = [
        file("notes/tests/ui/a.xml", &*private),
        file("notes/bug/b.xml", after("adb server version (40) doesn't match this client (41); killing...")),
        file("notes/bug/c.xml", after(&"A long story\n".repeat(500))),
        file("notes/bug/d.views", after("Connected")),
    ];
    let files = read(changed(source(), &[], added));
    let analysis = analyse_files(&files, &Options::default());
    assert_eq!(found(&analysis), "1 screen: 1 hierarchy dump, 0 screenshots");
    let bundle = Bundle::to_share(&files, &analysis, &Marks::default(), Extras::default()).unwrap();
    assert!(!all_text(&written(bundle).0).contains("Weiss"));
}

#[test]
fn captures_are_found_as_people_keep_them() {
    let (xml, shot) = (|path| file(path, dump(&["a"])), |path| file(path, png(300, 600)));
    let ignored = [file("notes/.gitignore", "window_dump.xml\ncaptures/"), xml("notes/window_dump.xml")];
    for (files, expected) in [
        (changed(source(), &[], ignored.into_iter().chain([xml("notes/captures/a.xml")])), "2 screens"),
        (vec![xml("q/dumps/pixel/a.xml"), shot("q/images/pixel/a.png")], "1 screen: 1 hierarchy dump, 1 screenshot"),
        (vec![file("s/capture.sh", "adb shell"), shot("s/a.png")], "1 screen"),
        (vec![xml("t/login/a.xml"), xml("t/test/b.xml")], "2 screens"),
        (vec![file("n/watch.png", png(454, 454))], "1 screen"),
        (vec![shot("w/before/a.png"), shot("w/after/a.png")], "2 screens"),
        (vec![shot("w/after/a.png"), shot("after/a.png")], "1 screen"),
    ] {
        let name = files.last().unwrap().0.clone();
        assert!(found(&analyse(files)).starts_with(expected), "{name}");
    }
}

#[test]
fn an_empty_file_among_dumps_is_named() {
    let problems = problems(&analyse(changed(notes(), &[], [file("notes/bug/a.xml", ""), file("notes/b.xml", "")])));
    assert!(problems.contains("bug/a.xml: The dump is empty.") && problems.lines().count() == 1, "{problems}");
}

#[test]
fn a_project_without_dumps_lacks_nothing() {
    let added = [
        file("notes/screenshots/a.png", png(300, 600)),
        file("notes/docs/known.txt", "ERROR: could not get idle state."),
        file("bug/cut.png", &png(300, 600)[..24]),
    ];
    let files = read(changed(source(), &[], added));
    let analysis = analyse_files(&files, &Options::default());
    assert_eq!(problems(&analysis), "");
    assert_eq!(analysis.summary().obstacles(), analyse(source()).summary().obstacles());
    let notes = written(Bundle::to_share(&files, &analysis, &Marks::default(), Extras::default()).unwrap()).1;
    assert!(notes.contains("--with-screens") && !notes.contains("Ranks differ"), "{notes}");
}
