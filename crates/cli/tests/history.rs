//! The contract of `faultlens history`.

use std::fs;
use std::process::Command;

use faultlens_git::{ObjectId, Script};
use serde_json::Value;
use tempfile::TempDir;

const FIRST: &str = "class Cart {
    /** The price. */
    int total(int rate) {
        int sum = net(rate);
        log(sum);
        return sum;
    }
}
";

/// A checkout of three commits: the method is written, renamed, and gives a part to a new one.
struct Checkout {
    folder: TempDir,
    commits: Vec<ObjectId>,
    text: String,
}

impl Checkout {
    fn new() -> Self {
        let renamed = FIRST.replace("total", "price");
        let text = renamed
            .replace("        int sum", "        return due(rate);\n    }\n    int due(int rate) {\n        int sum");
        let (mut script, mut commits) = (Script::default(), Vec::new());
        for (message, text) in [("Add a cart", FIRST), ("Rename \u{1b}[31m", &renamed), ("Extract", &text)] {
            let edits = [("src/Cart.java", Some(text)), ("notes.txt", Some("Hello"))];
            commits.push(script.commit(&Vec::from_iter(commits.last().copied()), message, &edits));
        }
        let checkout = Self { folder: tempfile::tempdir().expect("there is a folder"), commits, text };
        script.write_to(checkout.folder.path().join(".git")).expect("the folder can be written");
        checkout.write("src/Cart.java", &checkout.text);
        checkout
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.folder.path().join("src")).expect("the folder can be written");
        fs::write(self.folder.path().join(path), text).expect("the folder can be written");
    }

    /// The exit code, standard output and standard error.
    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
        let output = command.current_dir(&self.folder).arg("history").args(line.split(' ')).output().expect("it runs");
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
        (output.status.code(), out, errors)
    }

    /// Each change as the number of its commit, from 1, and its type.
    fn changes(&self, line: &str) -> Vec<String> {
        let (code, output, errors) = self.run(&format!("{line} --format json"));
        assert_eq!(code, Some(0), "{errors}");
        let result: Value = serde_json::from_str(&output).expect("it is JSON");
        let word = |change: &Value| {
            let number = self.commits.iter().position(|it| change["commit"] == it.to_string()).map_or(0, |it| it + 1);
            format!("{number} {}", change["type"].as_str().unwrap_or_default())
        };
        result["changes"].as_array().into_iter().flatten().map(word).collect()
    }
}

#[test]
fn json_has_each_change_with_its_commit() {
    let checkout = Checkout::new();
    let changes = |rest: &str| checkout.changes(&format!(". --commit HEAD --file src/Cart.java {rest}"));
    assert_eq!(changes("--line 2 --kind method --name price"), ["3 body change", "2 rename", "1 introduced"]);
    assert_eq!(changes("--line 3 --kind variable --name rate"), ["1 introduced"]);
    assert_eq!(changes("--line 7"), ["3 introduced"]);
    assert_eq!(changes("--line 7 --follow"), ["3 introduced", "2 rename", "1 introduced"]);
    assert_eq!(checkout.changes("src --commit HEAD~1 --file ./Cart.java --line 3"), ["2 rename", "1 introduced"]);
}

#[test]
fn without_a_commit_the_file_on_disk_is_the_newest_step() {
    let checkout = Checkout::new();
    checkout.write("src/Cart.java", &format!("\n\n\n{}", checkout.text).replace("log", "warn").replace('\n', "\r\n"));
    assert_eq!(checkout.changes("--file src/Cart.java --line 9"), ["0 body change", "3 introduced"]);
}

#[test]
fn text_names_the_commits_and_keeps_their_messages_from_the_terminal() {
    let checkout = Checkout::new();
    let (_, output, _) = checkout.run("--file src/Cart.java --line 7 --follow");
    assert!(output.starts_with("method Cart.due(int) at src/Cart.java:6\n"), "{output}");
    assert!(output.contains("    extracted from Cart.price(int) at src/Cart.java:3\n"), "{output}");
    assert!(
        output.contains("2024-01-02  Faultlens  Rename \\u{1b}[31m\n    rename: from total to price\n"),
        "{output}"
    );
}

#[test]
fn a_shallow_clone_says_where_it_is_cut_and_claims_no_introduction() {
    let checkout = Checkout::new();
    checkout.write(".git/shallow", &format!("{}\n", checkout.commits[1]));
    assert_eq!(checkout.changes("--file src/Cart.java --line 3"), ["3 body change"]);
    assert!(checkout.run("--file src/Cart.java --line 3").2.contains(&format!("cut at {}", checkout.commits[1])));
}

#[test]
fn what_cannot_be_tracked_is_refused_with_its_cause() {
    let checkout = Checkout::new();
    for (line, code, cause) in [
        ("--commit HEAD --file Till.java --line 1", 1, "has no file Till.java"),
        ("--commit HEAD --file notes.txt --line 1", 1, "not in a language that Faultlens parses"),
        ("--commit nowhere --file src/Cart.java --line 1", 1, "called nowhere"),
        ("--file src/Cart.java --line 99", 1, "has no line 99"),
        ("--file src/Cart.java --line 3 --kind attribute", 1, "has no field at line 3. It has: method price"),
        ("--file src/Cart.java --line 3 --kind loop", 2, "the kinds are method"),
    ] {
        let (status, output, errors) = checkout.run(line);
        assert!(status == Some(code) && output.is_empty() && errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn no_more_commits_can_be_asked_for_than_are_ranked() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_faultlens"));
    let output = command.args(["commits", ".", "--top", "21"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("from 1 to 20"));
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_has_the_history_of_its_target_and_every_byte_counts() {
    let mut checkout = Checkout::new();
    let text = |letter: u8| [&b"class A { void run() { say('"[..], &[letter], b"'); } }"].concat();
    let mut script = Script::default();
    script.stage_link("Link.java", "src/Cart.java");
    checkout.commits.clear();
    for letter in [0xe8, 0xe9] {
        script.stage_bytes("src/Cart.java", &text(letter));
        checkout.commits.push(script.commit(&checkout.commits.clone(), "Say", &[]));
    }
    let top = checkout.folder.path();
    script.write_to(top.join(".git")).unwrap();
    std::os::unix::fs::symlink("src/Cart.java", top.join("Link.java")).unwrap();
    fs::write(top.join("src/Cart.java"), text(0xe9)).unwrap();
    for options in ["--file Link.java --line 1 --name run", "--file Link.java --line 1 --name run --commit HEAD"] {
        assert_eq!(checkout.changes(options), ["2 body change", "1 introduced"]);
    }
    fs::write(top.join("src/Cart.java"), text(0xea)).unwrap();
    assert_eq!(checkout.changes("--file Link.java --line 1 --name run")[0], "0 body change");
}
