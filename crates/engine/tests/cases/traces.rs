//! A stack trace alone, as each runtime prints it, puts its innermost line of the program first.

use faultlens_protocol::{Options, Place};

use crate::support::{File, analyse_with, file, rows};

/// In each language `share` divides on line 3, and `bill` calls it on line 6.
fn program() -> Vec<File> {
    let java = "package shop; class Till {\n  int share(int a, int b) {\n    return a / b;\n  }\n  int bill() {\n    return share(1, 0);\n  }\n}";
    vec![
        file("p/src/shop/Till.java", java),
        file("p/src/Till.cs", java.replace("package shop;", "")),
        file("p/shop/till.py", "\ndef share(a, b):\n    return a / b\n\ndef bill():\n    return share(1, 0)\n"),
        file(
            "p/lib/till.js",
            "\nfunction share(a, b) {\n  return a.x / b;\n}\nfunction bill() {\n  return share(null, 0);\n}",
        ),
        file(
            "p/till.go",
            "package shop\nfunc share(a, b int) int {\n\treturn a / b\n}\nfunc bill() int {\n\treturn share(1, 0)\n}",
        ),
        file(
            "p/src/till.rs",
            "\nfn share(a: u8, b: u8) -> u8 {\n    return a / b;\n}\nfn bill() -> u8 {\n    return share(1, 0);\n}",
        ),
    ]
}

fn places(trace: &str, method: &str) -> Vec<String> {
    let analysis = analyse_with(program(), &Options { report: Some(trace.to_owned()), ..Options::default() });
    rows(&analysis, method).iter().map(|row| row.split(' ').nth(1).unwrap_or_default().to_owned()).collect()
}

const TRACES: [(&str, &str); 12] = [
    (
        "src/shop/Till.java",
        "java.lang.ArithmeticException: / by zero\n\tat java.base/java.lang.Math.floorDiv(Math.java:9)\n\tat app//shop.Till.share(Till.java:3)\n\tat shop.Till.bill(Till.java:6)",
    ),
    (
        "src/Till.cs",
        "System.DivideByZeroException: no\n   at Shop.Till.share(Int32 a, Int32 b) in C:\\My Work\\src\\Till.cs:line 3\n   at Shop.Till.bill() in C:\\My Work\\src\\Till.cs:line 6",
    ),
    (
        "shop/till.py",
        "Traceback (most recent call last):\n  File \"/srv/shop/till.py\", line 6, in bill\n    return share(1, 0)\n           ^^^^^^^^^^^\n  File \"/srv/shop/till.py\", line 3, in share\n    return a / b\nZeroDivisionError: division by zero",
    ),
    (
        "shop/till.py",
        "shop/till.py:6: in bill\n    return share(1, 0)\nshop/till.py:3: in share\n    return a / b\nE   ZeroDivisionError",
    ),
    (
        "lib/till.js",
        "TypeError: no\n    at share (/app/lib/till.js:3:12)\n    at async Object.bill [as run] (file:///app/lib/till.js:6:10)\n    at node:internal/main:1:1",
    ),
    ("lib/till.js", "share@https://example.org/lib/till.js?v=2:3:12\nbill@https://example.org/lib/till.js?v=2:6:10"),
    (
        "till.go",
        "panic: runtime error\n\ngoroutine 1 [running]:\nexample.org/shop.share(...)\n\t/build/till.go:3\nexample.org/shop.bill()\n\t/build/till.go:6 +0x1d",
    ),
    (
        "src/till.rs",
        "thread 'main' panicked at src/till.rs:3:12:\nattempt to divide by zero\nstack backtrace:\n   0: core::panicking::panic\n             at /rustc/1/library/core/src/panicking.rs:145:5\n   1: shop::till::share\n             at ./src/till.rs:3:12\n   2: shop::till::bill\n             at ./src/till.rs:6:12",
    ),
    (
        "lib/till.js",
        "/app/lib/till.js:6\n  return share(null, 0);\n  ^\n\nError: wrapped\n    at node:internal/main:1:1 {\n  [cause]: TypeError: no\n    at get share [as share] (C:\\Program Files (x86)\\lib\\till.js:3:12)\n    at bill (/app/lib/till.js:6:10)\n}",
    ),
    ("till.go", "shop.share(...)\n\tC:/Users/A B/till.go:3\nshop.bill()\n\t/my app/till.go:6 +0x1d"),
    (
        "shop/till.py",
        "  | Traceback (most recent call last):\n  |   File \"shop/till.py\", line 6, in bill\n  |     return share(1, 0)\n  |   File \"shop/till.py\", line 3, in share\n  | KeyError",
    ),
    ("src/shop/Till.java", "It fails: at shop.Till.share(Till.java:3) at shop.Till.bill(Till.java:6)"),
];

#[test]
fn every_runtimes_trace_is_read_however_it_was_pasted() {
    for (path, trace) in TRACES {
        let quoted = format!("> {}", trace.replace('\n', "\n> "));
        let from_web = trace.replace('\t', "    ").replace(' ', "\u{a0}");
        for trace in
            [trace.to_owned(), quoted, from_web, trace.replace('\n', "\r\n"), format!("Help!\n```\n{trace}\n```\n")]
        {
            let stack = places(&trace, "blend-stack");
            assert_eq!(stack[..2], [format!("{path}:3"), format!("{path}:6")], "{trace}");
            assert!(stack.iter().all(|place| place.starts_with(path)), "{stack:?}");
            assert_eq!(places(&trace, "blend")[0], format!("{path}:3"), "{trace}");
        }
    }
}

#[test]
fn a_librarys_file_of_the_same_name_is_not_ours() {
    for trace in
        ["\tat org.other.Till.open(Till.java:3)", "  File \"/venv/site-packages/other/till.py\", line 3, in share"]
    {
        assert_eq!(places(trace, "blend-stack"), [""; 0], "{trace}");
    }
}

#[test]
fn a_trace_of_another_version_points_at_the_function_and_not_the_line() {
    let options = Options { report: Some("\tat shop.Till.bill(Till.java:3)".to_owned()), ..Options::default() };
    let analysis = analyse_with(program(), &options);
    assert!(rows(&analysis, "blend")[0].starts_with("1 src/shop/Till.java:6"));
    let why = analysis.why(&Place { path: "src/shop/Till.java".to_owned(), line: 6 }, "blend").unwrap();
    assert!(why.reasons[0].summary.ends_with("whose line numbers are of another version."), "{why:?}");
}

#[test]
fn what_a_runtime_prints_around_a_trace_matches_no_code() {
    let main = "class App {\n  void main() {\n    try { thread(); } catch (Exception error) { lang(); }\n  }\n}";
    let trace =
        "Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat shop.Till.share(Till.java:3)";
    let files = program().into_iter().chain([file("p/src/App.java", main)]).collect();
    let analysis = analyse_with(files, &Options { report: Some(trace.to_owned()), ..Options::default() });
    assert!(rows(&analysis, "blend").iter().all(|row| row.contains("Till.java")));
}
