//! A small Android app in Java and Kotlin, with a dump of each screen.

use crate::support::{File, file};

const EDITOR: &str = r#"package notes;
class EditorActivity extends Activity {
  private Button keep;
  @BindView(R.id.heading) EditText headingBox;
  void onCreate() {
    setContentView(R.layout.activity_editor);
    keep = (Button) findViewById(R.id.save_button);
    keep.setOnClickListener(view -> {
      Store.write(draft);
    });
    // R.id.discard is handled below.
  }
  boolean onOptionsItemSelected(MenuItem item) {
    switch (item.getItemId()) {
      case R.id.action_pin:
      case R.id.action_star:
        pinned = !pinned;
        break;
      case R.id.action_print:
        printed = true;
    }
  }
  @OnClick(R.id.discard)
  void drop() {
    draft = null;
  }
  void shareNote(View view) {
    shared = true;
  }
  void refresh() {
    headingBox.setText(draft);
    status.setText(getString(R.string.n_words, 3));
  }
}
"#;

const LIST: &str = r#"package notes
class ListFragment : Fragment() {
    private lateinit var views: FragmentListBinding
    fun onViewCreated() {
        views.bar.searchBox.doAfterTextChanged {
            filter = it
        }
        with(views) {
            addButton.isEnabled = true
        }
        note.addButton = 1
    }
}
"#;

const ABOUT: &str = r#"package notes
import kotlinx.android.synthetic.main.activity_about.*
class AboutActivity : Activity() {
    fun onCreate() {
        heading.text = version
    }
}
"#;

const SETTINGS: &str = r#"package notes
class Settings {
    fun isDark() = preferences.getBoolean("dark_theme", false)
    fun isSynced() = preferences.getBoolean("sync", false)
}
"#;

const STRINGS: &str = r#"<resources>
  <string name="pin">Pin to top</string>
  <string name="n_words">%1$d words so far</string>
  <string name="dark">Night colours</string>
  <string name="key_dark">dark_theme</string>
  <string name="licences">Licences</string>
</resources>
"#;

/// Its path under `src/main`, and its text.
const FILES: [(&str, &str); 16] = [
    ("java/notes/EditorActivity.java", EDITOR),
    ("java/notes/ListFragment.kt", LIST),
    ("java/notes/AboutActivity.kt", ABOUT),
    ("java/notes/Settings.kt", SETTINGS),
    (
        "java/notes/Store.java",
        "package notes;\nclass Store {\n  static void write(String text) {\n    disk.put(text);\n  }\n}\n",
    ),
    (
        "java/notes/Backup.java",
        "package notes;\nclass Backup {\n  void write() {\n    save(lost, note, button);\n  }\n}\n",
    ),
    ("java/notes/ListModel.kt", "package notes\nclass ListModel {\n    fun sort() {\n        order = 1\n    }\n}\n"),
    ("java/notes/LegalActivity.kt", "package notes\nclass LegalActivity : Activity()\n"),
    ("res/values/strings.xml", STRINGS),
    (
        "res/layout/activity_editor.xml",
        r#"<LinearLayout>
  <EditText android:id="@+id/heading"/>
  <Button
    android:id="@+id/save_button"/>
  <Button android:id="@+id/discard"/>
  <Button android:text="Send" android:onClick="shareNote"/>
</LinearLayout>"#,
    ),
    (
        "res/layout/activity_about.xml",
        r#"<Box><TextView android:id="@+id/heading"/><View android:id="@+id/logo"/></Box>"#,
    ),
    (
        "res/layout/fragment_list.xml",
        r#"<layout><data><variable name="model" type="notes.ListModel"/></data>
  <include android:id="@+id/bar" layout="@layout/search_bar"/>
  <Button android:id="@+id/add_button"/>
  <Button android:id="@+id/order" android:onClick="@{() -> model.sort()}"/>
</layout>"#,
    ),
    ("res/layout/search_bar.xml", r#"<merge><EditText android:id="@+id/search_box"/></merge>"#),
    ("res/menu/editor.xml", r#"<menu><item android:id="@+id/action_pin" android:title="@string/pin"/></menu>"#),
    (
        "res/xml/settings.xml",
        r#"<PreferenceScreen><Switch app:key="@string/key_dark" app:title="@string/dark"/></PreferenceScreen>"#,
    ),
    (
        "AndroidManifest.xml",
        r#"<manifest><activity android:name=".LegalActivity" android:label="@string/licences"/></manifest>"#,
    ),
];

/// A dump as uiautomator writes it. Each leaf is `id`, `=text` or `id=text`.
pub fn dump(leaves: &[&str]) -> String {
    let node = |(idx, leaf): (usize, &&str)| {
        let (id, text) = leaf.split_once('=').unwrap_or((leaf, ""));
        let id = if id.is_empty() { String::new() } else { format!("org.notes:id/{id}") };
        let bounds = format!("[0,{}][300,{}]", 50 * idx, 50 * idx + 50);
        format!(r#"<node class="android.widget.TextView" resource-id="{id}" text="{text}" bounds="{bounds}"/>"#)
    };
    let nodes: String = leaves.iter().enumerate().map(node).collect();
    format!(
        r#"<hierarchy rotation="0"><node class="android.view.View" bounds="[0,0][300,600]">{nodes}</node></hierarchy>"#
    )
}

/// As much of a PNG as is ever read: its size, and its end.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let (start, end) = (b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR", b"\x08\x02\0\0\0crc.\0\0\0\0IEND\xae\x42\x60\x82");
    [&start[..], &width.to_be_bytes(), &height.to_be_bytes(), end].concat()
}

pub fn source() -> Vec<File> {
    let report = file("notes/report.md", "# The save button loses my note");
    FILES.iter().map(|(path, text)| file(&format!("notes/src/main/{path}"), *text)).chain([report]).collect()
}

pub fn captures() -> Vec<File> {
    let screens: [(&str, &[&str]); 6] = [
        ("editor", &["heading=Call Dr Weiss", "save_button", "discard", "=SEND", "=12 words so far"]),
        ("menu", &["title=Pin to top"]),
        ("list", &["search_box", "add_button", "order"]),
        ("about", &["heading=1.0", "logo"]),
        ("settings", &["=Night colours", "=On"]),
        ("legal", &["=Licences", "=MIT", "=Apache"]),
    ];
    let dumps = screens.map(|(name, leaves)| file(&format!("notes/bug/{name}.xml"), dump(leaves)));
    dumps.into_iter().chain([file("notes/bug/editor.png", png(300, 600))]).collect()
}

pub fn notes() -> Vec<File> {
    [source(), captures()].concat()
}
