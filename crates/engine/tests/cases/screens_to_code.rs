//! From a screen or a component to files and lines.

use faultlens_core::{Evidence, paths};
use faultlens_engine::Analysis;
use faultlens_protocol::{ModelRanking, Options, Place, ScreenOptions};

use crate::notes_app::*;
use crate::support::*;

/// The leads of at least this strength, as `File:line`, the surest first.
fn leads(analysis: &Analysis, screen: &str, component: Option<usize>, least: f64) -> String {
    let leads = analysis.leads(analysis.app().find(screen).expect("it is captured"), component);
    let places = leads.iter().filter(|lead| lead.strength >= least).map(|lead| &lead.place);
    places.map(|it| format!("{}:{}", paths::file_name(&it.path), it.line)).collect::<Vec<_>>().join(" ")
}

fn with(screens: ScreenOptions) -> Analysis {
    analyse_with(notes(), &Options { screens, ..Options::default() })
}

/// The names of the files that a method lists, in order.
fn files(analysis: &Analysis, method: &str) -> Vec<String> {
    let mut names = Vec::new();
    for row in rows(analysis, method) {
        let name = row.rsplit('/').next().and_then(|it| it.split('.').next()).unwrap_or_default().to_owned();
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}

#[test]
fn an_id_leads_through_a_variable_to_its_listener_and_what_that_calls() {
    let analysis = analyse(notes());
    assert_eq!(
        leads(&analysis, "editor", Some(1), 0.0),
        "EditorActivity.java:9 EditorActivity.java:8 EditorActivity.java:7 activity_editor.xml:4 EditorActivity.java:3 \
         Store.java:3 Store.java:4"
    );
    assert_eq!(
        analysis.leads(analysis.app().find("editor").unwrap(), Some(1))[0].why,
        "The component has the id `save_button`. The code keeps it in `keep`. This line runs for `keep`, of line 8."
    );
}

#[test]
fn each_way_to_reach_a_view_is_followed() {
    let analysis = analyse(notes());
    let ways = [
        ("@BindView", "editor", 0, "EditorActivity.java:31 EditorActivity.java:4"),
        ("@OnClick", "editor", 2, "EditorActivity.java:23 EditorActivity.java:24 EditorActivity.java:25"),
        ("android:onClick", "editor", 3, "EditorActivity.java:27 EditorActivity.java:28"),
        ("a format string", "editor", 4, "EditorActivity.java:32"),
        ("a menu item's title", "menu", 0, "EditorActivity.java:17 EditorActivity.java:18 EditorActivity.java:15"),
        ("an included binding", "list", 0, "ListFragment.kt:6 ListFragment.kt:5"),
        ("with(binding)", "list", 1, "ListFragment.kt:9"),
        ("data binding", "list", 2, "ListModel.kt:3 ListModel.kt:4"),
        ("synthetics", "about", 0, "AboutActivity.kt:5"),
        ("a preference's key", "settings", 0, "Settings.kt:3"),
    ];
    for (way, screen, component, expected) in ways {
        assert_eq!(leads(&analysis, screen, Some(component), 0.65), expected, "{way}");
    }
}

#[test]
fn a_variable_is_followed_only_where_it_holds_the_view() {
    let text = "class Pages {
  class One {
    View box;
    void make() { inflate(R.layout.activity_about);
      box = findViewById(R.id.logo); }
    void hide() { box.hide(); }
  }
  class Two {
    View box;
    void hide() { box.hide(); }
    void tell(ActivityAboutBinding binding) {
      String line = describe(binding.logo);
      send(line);
    }
  }
}";
    let analysis = analyse(changed(notes(), &[], [file("notes/src/main/java/notes/Pages.java", text)]));
    assert_eq!(leads(&analysis, "about", Some(1), 0.65), "Pages.java:12 Pages.java:6 Pages.java:5");
}

#[test]
fn a_syntax_error_hides_no_listener() {
    let text = "class Broken : Fragment() {\n  fun make() {\n    val binding = ActivityAboutBinding.bind(view)
    binding.up.setOnClickListener { open(Other(), id) ) ]\n    binding.logo.setOnClickListener {\n      spin()\n    }\n";
    let analysis = analyse(changed(notes(), &[], [file("notes/src/main/java/notes/Broken.kt", text)]));
    assert_eq!(leads(&analysis, "about", Some(1), 0.65), "Broken.kt:6 Broken.kt:5");
}

#[test]
fn a_screen_is_tied_to_its_class_by_layout_label_or_name() {
    let named = file("notes/bug/named.xml", dump(&["x"]).replace("rotation=", r#"activity="notes.Backup" rotation="#));
    let analysis = analyse(changed(notes(), &[], [named]));
    let first = |screen| leads(&analysis, screen, None, 0.0).split(' ').next().map(str::to_owned).unwrap();
    let expected = ["EditorActivity.java:6", "ListFragment.kt:3", "LegalActivity.kt:2", "Backup.java:2"];
    assert_eq!(["editor", "list", "legal", "named"].map(first), expected);
    assert!(leads(&analysis, "editor", None, 0.3).contains("Store.java:2"));
    assert!(!leads(&analysis, "editor", None, 0.3).contains("About"));
}

#[test]
fn a_translation_and_a_large_layout_are_followed() {
    let padding = "<!-- padding -->\n".repeat(2000);
    let strings = format!(r#"<resources>{padding}<string name="pin">Oben anheften</string></resources>"#);
    let menu = format!(r#"<menu><item android:id="@+id/action_pin" android:title="@string/pin"/>{padding}</menu>"#);
    let large =
        [file("notes/src/main/res/values-de/strings.xml", strings), file("notes/src/main/res/menu/editor.xml", menu)];
    let analysis = analyse(changed(
        changed(notes(), &[], large.clone()),
        &[],
        [file("notes/bug/menu.xml", dump(&["=Oben anheften"]))],
    ));
    assert!(leads(&analysis, "menu", Some(0), 0.4).ends_with("EditorActivity.java:15 editor.xml:1"));
    // Without screens they stay data, as any large XML file is.
    let without = analyse(changed(source(), &["menu/editor.xml"], []));
    assert_eq!(analyse(changed(source(), &[], large)).summary().inputs, without.summary().inputs);
}

#[test]
fn the_blend_gains_from_screens_and_loses_no_file() {
    let analysis = with(ScreenOptions { recipes: vec!["blend-no-screens".to_owned()], ..Default::default() });
    assert_eq!(rows(&analysis, "blend-no-screens"), rows(&analyse(source()), "blend"));
    let (blend, without) = (files(&analysis, "blend"), files(&analysis, "blend-no-screens"));
    assert_eq!((&*blend[0], &*without[0]), ("EditorActivity", "Backup"));
    assert!(without.iter().all(|name| blend.contains(name)));
    assert!(!files(&analysis, "lucene-screens").contains(&"Backup".to_owned()));

    let why = analysis.why(&Place { path: "src/main/java/notes/Store.java".to_owned(), line: 4 }, "blend").unwrap();
    let reason = why.reasons.iter().find(|it| it.evidence == Evidence::Screens).unwrap();
    assert!(
        reason.summary.ends_with("calls `write`, which has this line.") && reason.points() > Some(1.0),
        "{reason:?}"
    );
}

#[test]
fn a_choice_beats_a_model_and_a_model_beats_words_while_its_sentences_stand() {
    let first = |options: ScreenOptions| files(&with(options), "screens").remove(0);
    let sentences = analyse(notes()).question().sentences;
    let by_model =
        vec![ModelRanking { sentences, screens: vec![("gone".to_owned(), vec![]), ("about".to_owned(), vec![0])] }];
    let modelled = ScreenOptions { by_model, ..Default::default() };
    assert_eq!(first(ScreenOptions::default()), "EditorActivity");
    assert_eq!(first(modelled.clone()), "AboutActivity");
    assert_eq!(
        first(ScreenOptions { sentences: Some(vec!["Night is bright".to_owned()]), ..modelled.clone() }),
        "settings"
    );
    assert_eq!(first(ScreenOptions { screen: Some("list".to_owned()), component: Some(2), ..modelled }), "ListModel");
}

#[test]
fn a_chosen_component_ranks_without_a_report() {
    let screens = ScreenOptions { screen: Some("editor".to_owned()), component: Some(2), ..Default::default() };
    let analysis = analyse_with(changed(notes(), &["report.md"], []), &Options { screens, ..Options::default() });
    assert!(rows(&analysis, "blend")[0].contains("EditorActivity.java:25"));
}

#[test]
fn recipes_filter_boost_expand_and_replace() {
    let named = |name: &str, activity: &str, leaves| {
        let attribute = format!(r#"activity="{activity}" rotation="#);
        file(&format!("notes/bug/{name}.xml"), dump(leaves).replace("rotation=", &attribute))
    };
    let screens = [named("a", "LegalActivity", &["discard=Cart"]), named("b", "ListModel", &["logo=Order"])];
    let ids = ["", ":filter=sc", ":filter=both", ":boost=gs", ":replace=gs:top=1", ":replace=gs:sentences=first"];
    for retriever in ["lucene", "buglocator"] {
        let recipes: Vec<_> = ids
            .into_iter()
            .chain([":replace=gs:sentences=average", ":expand=gs"])
            .map(|it| format!("{retriever}{it}"))
            .collect();
        let sentences = Some(vec!["The cart".to_owned(), "The order is wrong, the order!".to_owned()]);
        let screens_options = ScreenOptions { sentences, recipes: recipes.clone(), ..Default::default() };
        let report = Some("Lost save: write a note, and sort".to_owned());
        let options = Options { screens: screens_options, report, ..Options::default() };
        let analysis = analyse_with(changed(source(), &[], screens.clone()), &options);
        let found: Vec<_> = recipes.iter().map(|id| files(&analysis, id)).collect();
        let has = |idx: usize, name: &str| found[idx].iter().any(|it| it == name);
        assert_eq!(found[0][0], "Backup", "{retriever}");
        assert_eq!(found[1], ["EditorActivity"]);
        assert!(has(2, "ListModel") && has(2, "EditorActivity") && !has(2, "Backup"));
        assert_eq!((&*found[3][0], found[3].len()), ("ListModel", found[0].len()));
        assert_eq!((&*found[4][0], &*found[5][0]), ("ListModel", "LegalActivity"));
        assert!(has(6, "ListModel") && has(6, "LegalActivity") && !has(6, "Backup"));
        assert!(has(7, "Backup") && found[7].iter().position(|it| it == "LegalActivity") < Some(3));
    }
}

#[test]
fn a_damaged_layout_is_named() {
    let cut = file("notes/src/main/res/layout/search_bar.xml", "<merge>\n<EditText android:id=\"@+id/search_box\"/>\n");
    let analysis = analyse(changed(notes(), &[], [cut.clone()]));
    assert!(problems(&analysis).contains("search_bar.xml") && problems(&analysis).contains("cut short"));
    assert!(leads(&analysis, "list", Some(0), 0.65).starts_with("ListFragment.kt:6"));
    assert_eq!(problems(&analyse(changed(source(), &[], [cut]))), "");
}
