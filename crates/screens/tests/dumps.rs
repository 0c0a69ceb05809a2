//! Dumps and screenshots as the tools save them.

use faultlens_screens::{Bounds, Hierarchy, Screenshot};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DUMP: &str = r#"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">
<node class="android.widget.FrameLayout" package="org.notes" bounds="[0,0][1080,1794]">
  <node class="android.widget.TextView" text="Café &amp; tea&#10;list" bounds="[0,60][900,200]" />
  <node class="android.widget.TextView" text="Scrolled away" bounds="[0,0][0,0]" />
  <node class="android.widget.LinearLayout" resource-id="org.notes:id/bar" bounds="[0,200][1080,400]">
    <node class="android.widget.ImageButton" resource-id="org.notes:id/save" content-desc="Save" clickable="true"
      bounds="[880,200][1080,400]" />
  </node>
</node></hierarchy>"#;

fn read(text: &str) -> Hierarchy {
    assert!(Hierarchy::is_dump("a.xml", text.as_bytes()));
    Hierarchy::read(text.as_bytes()).expect("it is whole")
}

fn labels(hierarchy: &Hierarchy) -> Vec<(usize, String)> {
    hierarchy.components().map(|(position, node)| (position, node.label())).collect()
}

fn refusal(text: &str) -> String {
    Hierarchy::read(text.as_bytes()).expect_err("it is broken").cause
}

#[test]
fn components_are_the_visible_leaves_and_a_hidden_one_keeps_its_number() {
    let hierarchy = read(DUMP);
    assert_eq!(labels(&hierarchy), [(0, "Café & tea list".to_owned()), (2, "Save".to_owned())]);
    assert_eq!((hierarchy.component(1), hierarchy.package.as_deref()), (None, Some("org.notes")));
    let save = hierarchy.component(2).unwrap();
    assert_eq!((save.id(), save.kind(), save.is_interactive), ("save", "ImageButton", true));
    assert_eq!(save.bounds, Some(Bounds { left: 880, top: 200, right: 1080, bottom: 400 }));
    assert_eq!(hierarchy.ancestors(save).map(|node| node.id()).collect::<Vec<_>>(), ["bar", ""]);
}

#[test]
fn what_adb_and_powershell_add_changes_nothing() {
    let piped = format!("{DUMP}UI hierchary dumped to: /dev/tty\n");
    let first_run = format!("* daemon not running; starting now at tcp:5037\n* daemon started successfully\n{piped}");
    let themed =
        format!("java.io.FileNotFoundException: /data/system/theme_config/a.xml\n\tat A.<init>(A.java:1)\n{piped}");
    let windows =
        DUMP.replace("<hierarchy", "<displays><display><window><hierarchy") + "</window></display></displays>";
    let mismatch = format!("adb server version (40) doesn't match this client (41); killing...\n{first_run}");
    assert!(Hierarchy::is_dump("a.txt", mismatch.as_bytes()));
    for text in [&piped, &first_run, &themed, &windows, &mismatch, &format!("Any other\nwords\n{DUMP}")] {
        assert_eq!(read(text), read(DUMP));
    }
    let redirected = format!("\u{feff}{}", piped.replace('\n', "\r\n"));
    let redirected: Vec<u8> = redirected.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Hierarchy::is_dump("a.txt", &redirected[..301]));
    assert_eq!(Hierarchy::read(&redirected[..]).unwrap(), read(DUMP));
}

#[test]
fn appium_is_read_for_android_and_ios() {
    let android = read(
        r#"<hierarchy index="0" class="hierarchy" rotation="0" width="1080" height="2200">
        <android.widget.FrameLayout bounds="[0,0][1080,2200]" displayed="true">
        <android.widget.Button text="Gone" bounds="[0,0][9,9]" displayed="false"/>
        <android.widget.EditText text="" hint="Title" bounds="[0,0][9,9]" displayed="true"/>
        </android.widget.FrameLayout></hierarchy>"#,
    );
    assert_eq!((labels(&android), android.component(1).unwrap().kind()), (vec![(1, "Title".to_owned())], "EditText"));
    let ios = read(
        r#"<AppiumAUT><XCUIElementTypeApplication name="Notes" x="0" y="0" width="390" height="844">
        <XCUIElementTypeButton name="saveNote" label="Save" visible="true" x="10" y="20" width="30" height="40"/>
        </XCUIElementTypeApplication></AppiumAUT>"#,
    );
    let save = ios.component(0).unwrap();
    assert_eq!((save.id(), save.kind(), &*save.label()), ("saveNote", "Button", "Save"));
    assert_eq!(save.bounds, Some(Bounds { left: 10, top: 20, right: 40, bottom: 60 }));
}

#[test]
fn an_activity_goes_by_its_class() {
    let name = |activity: &str| {
        let hierarchy = read(&DUMP.replace("rotation", &format!("activity='{activity}' rotation")));
        hierarchy.activity_name().unwrap_or("none").to_owned()
    };
    let activities = ["org.notes/.ui.Editor", "Editor(Window=org.notes)", "null(Window=null)"];
    assert_eq!(activities.map(name), ["Editor", "Editor", "none"]);
}

#[test]
fn other_files_are_no_dumps() {
    let quoted = format!("The screen is wrong:\n{DUMP}");
    for text in ["", "<LinearLayout/>", "<hierarchy><class/></hierarchy>", "* daemon crashes at start"] {
        assert!(!Hierarchy::is_dump("a.xml", text.as_bytes()), "{text}");
    }
    for text in [&*quoted, "ERROR: could not get idle state.\n"] {
        assert!(!Hierarchy::is_dump("a.txt", text.as_bytes()) && Hierarchy::is_dump("A.UIX", text.as_bytes()));
    }
}

#[test]
fn emoji_come_as_references_to_surrogates() {
    let text = "Tom &amp; Jerry &#55357;&#56832;&#xD83D;&#xDE00; &#55357; &odd; & co";
    let hierarchy = read(&DUMP.replace("Scrolled away", text).replace("[0,0][0,0]", "[0,0][9,9]"));
    assert_eq!(hierarchy.component(1).unwrap().text, "Tom & Jerry 😀😀 \u{fffd} &odd; & co");
}

#[test]
fn a_failed_capture_is_named() {
    assert!(refusal("UI hierchary dumped to: /sdcard/window_dump.xml\n").ends_with("went to /sdcard/window_dump.xml."));
    assert!(refusal("ERROR: could not get idle state.\n").contains("made no dump"));
    assert_eq!(refusal("<hierarchy rotation=\"0\"/>"), "The dump holds no view.");
    assert_eq!(refusal(DUMP.trim_end_matches("</hierarchy>")), "The XML is cut short.");
    assert_eq!(refusal(&DUMP.repeat(2)), "The file holds more than one dump.");
    assert!(refusal(&DUMP.replace("[0,60]", "[0]")).starts_with("The bounds `[0][900,200]` are not"));
}

#[test]
fn a_dump_past_a_limit_is_refused() {
    let of = |body: String| refusal(&format!("<hierarchy rotation=\"0\">{body}</hierarchy>"));
    assert_eq!(of("<node/>".repeat(10_001)), "The dump has more than 10,000 views.");
    assert_eq!(of("<node>".repeat(300)), "The XML is nested more than 256 levels deep.");
    assert_eq!(of(" ".repeat(10_000_000)), "The dump is larger than 10 MB.");
}

#[test]
fn a_screenshot_is_checked_by_its_header() {
    let png =
        |side: u32| [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &side.to_be_bytes()[..], &side.to_be_bytes(), b"IEND"].concat();
    let read = Screenshot::read(png(64)).unwrap();
    assert_eq!((read.size(), read.media_type()), ((64, 64), "image/png"));
    let refusal = |bytes: &[u8]| Screenshot::read(bytes).unwrap_err().cause;
    assert_eq!(refusal(&png(64)[..24]), "The screenshot is damaged or cut short.");
    assert_eq!(refusal(&png(7000)), "The screenshot has more than 40,000,000 pixels.");
    for mangled in [&b"\xff\xfe\xeb\0P\0N\0G\0\r\0\n\0"[..], b"\x89PNG\r\r\n\x1a\r\n"] {
        assert!(Screenshot::is_image(mangled) && refusal(mangled).contains("saved as text"));
    }
}

/// Some XML, with the number of its leaves.
fn trees() -> impl Strategy<Value = (String, usize)> {
    let leaf = ("[a-c é語]{0,6}(&amp;|&lt;|&quot;|&#10;)?", any::<bool>())
        .prop_map(|(text, is_shown)| (format!("<node text=\"{text}\" displayed=\"{is_shown}\"/>"), 1));
    leaf.prop_recursive(4, 30, 4, |inner| {
        prop::collection::vec(inner, 1..4).prop_map(|children| {
            let (xml, n_leaves): (String, Vec<usize>) = children.into_iter().unzip();
            (format!("<a.Layout bounds=\"[-1,0][9,9]\">{xml}</a.Layout>"), n_leaves.iter().sum())
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_leaf_has_a_position_and_a_written_dump_reads_the_same((xml, n_leaves) in trees()) {
        let of = |xml: &str| read(&format!("<hierarchy rotation=\"0\" activity=\".Main\">{xml}</hierarchy>"));
        let shown = of(&xml.replace("false", "true"));
        prop_assert!(shown.components().map(|it| it.0).eq(0..n_leaves));
        prop_assert_eq!(read(&of(&xml).to_xml()), of(&xml));
    }

    #[test]
    fn a_dump_that_is_cut_anywhere_is_refused(end in 0..DUMP.len()) {
        prop_assert!(Hierarchy::read(&DUMP.as_bytes()[..end]).is_err());
    }
}
