//! The forms that people read in CI: Markdown, SARIF and HTML.

use faultlens_engine::Export;
use faultlens_protocol::Level;
use faultlens_protocol::export::{ExportQuestion, Form};
use serde_json::{Value, json};

use crate::support::{File, analyse, file};

const CODE: &str = "\tname = '𝒳' | `a` # @everyone </code><script>";

/// Every name and line has something that one of the forms would take for markup. Line 2 has no suspicion.
fn awkward() -> Vec<File> {
    vec![
        file("<b>/my app/a#1.py", format!("if x:\n\tpass\n{CODE}\n")),
        file("<b>/[x]{0}.csv", "file,line,score\nmy app/a#1.py,3,2\nmy app/a#1.py,1,1\nmy app/a#1.py,2,0\n"),
    ]
}

fn export(files: Vec<File>, method: &str, form: Form) -> Export {
    let question = ExportQuestion { form, method: method.to_owned(), level: Level::Line, n_rows: u32::MAX };
    analyse(files).export(&question).expect("these forms hold any ranking")
}

fn awkward_as(form: Form) -> String {
    export(awkward(), "[x]{0}.csv", form).files.remove(0).1
}

#[test]
fn markdown_sets_all_of_the_users_text_as_code() {
    let page = awkward_as(Form::Markdown);
    let table = "| 1 | `my app/a#1.py:3` | `` name = '𝒳' \\| `a` # @everyone </code><script> `` |\n\
                 | 2 | `my app/a#1.py:1` | `if x:` |\n\n<details>";
    assert!(page.starts_with("### Where to look in `<b>`\n\nRanked by `[x]{0}") && page.contains(table), "{page}");

    let fenced = [file("p/a.py", "x = '```'\n"), file("p/r.csv", "file,line,score\na.py,1,1\n")];
    let page = export(fenced.into(), "r.csv", Form::Markdown).files.remove(0).1;
    assert!(page.contains("\n````text\n") && page.ends_with("\n````\n\n</details>\n"), "{page}");
}

#[test]
fn markdown_fits_a_comment() {
    let ranks: String = (1..=300).map(|line| format!("a.py,{line},{}\n", 1000 - line)).collect();
    let source = format!("x = '{}'\n", "y".repeat(190)).repeat(300);
    let files = vec![file("p/a.py", source), file("p/r.csv", format!("file,line,score\n{ranks}"))];
    let Export { files, notes } = export(files, "r.csv", Form::Markdown);
    let n_rows = files[0].1.matches("| `a.py:").count();
    assert!(files[0].1.len() < 65_536 && n_rows > 50);
    assert_eq!(notes[0].cause, format!("Markdown has room for the first {n_rows} rows only."));
}

#[test]
fn sarif_has_addresses_columns_in_utf16_and_no_links() {
    let log: Value = serde_json::from_str(&awkward_as(Form::Sarif)).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.iter().map(|it| &it["level"]).collect::<Vec<_>>(), ["warning", "note"]);
    let region = json!({ "startLine": 3, "startColumn": 2, "endLine": 3, "endColumn": CODE.chars().count() + 2 });
    let location = json!({ "artifactLocation": { "uri": "my%20app/a%231.py" }, "region": region });
    assert_eq!(results[0]["locations"], json!([{ "physicalLocation": location }]));
    assert!(results[0]["message"]["text"].as_str().unwrap().starts_with(r"Rank 1 by \[x\]{{0}}"));
    assert_eq!(results[0]["ruleId"], log["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
}

#[test]
fn html_shows_markup_as_text() {
    let page = awkward_as(Form::Html);
    assert!(page.contains("<h1>Where to look in &lt;b&gt;</h1>") && page.contains("&lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("<b>"));
    assert_eq!(page.matches("<article>").count(), 2);
}
