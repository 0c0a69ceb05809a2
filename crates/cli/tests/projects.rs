//! `faultlens locate` on a project as it lies on disk, and with a report that it has to load.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;

use tempfile::TempDir;
use tiny_http::{Response, Server};

fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().expect("there is a place for scratch files");
    for (path, text) in files {
        let path = folder.path().join("shop").join(path);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder can be made");
        fs::write(path, text).expect("the file can be written");
    }
    folder
}

/// The places that a method ranks, and standard error.
fn locate(folder: &Path, method: &str, arguments: &[&str]) -> (Vec<String>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    command.current_dir(folder).env("NO_PROXY", "127.0.0.1").args(["locate", "--format", "csv", "--method", method]);
    let output = command.args(arguments).output().expect("the program runs");
    let place = |row: &str| row.split(',').skip(1).take(2).collect::<Vec<_>>().join(":");
    let places = String::from_utf8_lossy(&output.stdout).lines().skip(1).map(place).collect();
    (places, String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn ignored_source_is_read_only_when_it_is_named() {
    let folder = project(&[
        (".gitignore", "made/\ncoverage/\n"),
        ("fee.py", "surcharge = 1\nbase = 2"),
        ("made/fee_pb2.py", "surcharge = 1"),
        ("target/copy.py", "surcharge = 1"),
        ("env/pyvenv.cfg", ""),
        ("env/bin/tool.py", "surcharge = 1"),
        ("report.md", "surcharge"),
        ("coverage/lcov.info", "TN:a\nSF:fee.py\nDA:2,1\nend_of_record\nTN:b\nSF:fee.py\nDA:1,1\nend_of_record\n"),
        (
            "target/surefire-reports/a.xml",
            r#"<testsuite><testcase name="a"><failure/></testcase><testcase name="b"/></testsuite>"#,
        ),
    ]);
    #[cfg(unix)]
    {
        fs::write(folder.path().join("outside.py"), "surcharge = 1").unwrap();
        std::os::unix::fs::symlink("../outside.py", folder.path().join("shop/link.py")).unwrap();
        std::os::unix::fs::symlink("..", folder.path().join("shop/up")).unwrap();
    }
    let (places, notes) = locate(folder.path(), "bluir", &["shop"]);
    assert!(places == ["fee.py:1"] && notes.contains("hides the source in made, so"), "{places:?} {notes}");
    assert!(!locate(folder.path(), "bluir", &["shop", "shop/made"]).1.contains("hides"));
    assert_eq!(locate(folder.path(), "ochiai", &["shop", "shop/coverage"]).0, ["fee.py:2", "fee.py:1"]);
    assert_eq!(locate(folder.path(), "bluir", &["shop", "shop/made"]).0, ["made/fee_pb2.py:1", "shop/fee.py:1"]);
}

#[test]
fn an_issue_is_loaded_only_when_it_is_named_as_the_report() {
    let server = Server::http("127.0.0.1:0").unwrap();
    let issues = format!("http://{}/shop/cart/issues", server.server_addr());
    let folder = project(&[("fee.py", "base = 2\nsurcharge = 1"), ("report.md", &format!("{issues}/6"))]);
    let (requests, outputs) = thread::scope(|scope| {
        let mock = scope.spawn(|| {
            let answer = |request: tiny_http::Request| {
                let url = request.url().to_owned();
                let (status, body) = match url.rsplit('/').next() {
                    Some("7") => (200, r#"{"title": "Wrong surcharge", "body": null}"#),
                    Some("8") => (200, "<html>Sign in</html>"),
                    _ => (404, r#"{"message": "Not Found"}"#),
                };
                request.respond(Response::from_string(body).with_status_code(status)).unwrap();
                url
            };
            server.incoming_requests().map(answer).collect::<Vec<_>>()
        });
        let named = |number| locate(folder.path(), "bluir", &["shop", "--report", &format!("{issues}/{number}")]);
        let outputs = [locate(folder.path(), "bluir", &["shop"]), named(7), named(8), named(9)];
        server.unblock();
        (mock.join().unwrap(), outputs)
    });
    assert_eq!(requests, [7, 8, 9].map(|number| format!("/api/v3/repos/shop/cart/issues/{number}")));
    assert_eq!(outputs[1].0, ["fee.py:2"]);
    for (idx, cause) in
        [(0, "has not been loaded"), (2, "something that is no issue"), (3, "no such issue, or it is private")]
    {
        assert!(outputs[idx].0.is_empty() && outputs[idx].1.contains(cause), "{}", outputs[idx].1);
    }
}
