//! Finds stack traces in any text: a test's output, or a bug report.

use std::sync::LazyLock;

use faultlens_core::paths;
use regex::{Captures, Regex};

/// One call on a stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    /// As much of the file's path as the trace tells.
    pub path: String,
    /// The function's own name, without its class or module.
    pub function: Option<String>,
    /// The line, counted from 1.
    pub line: Option<u32>,
}

/// A text taken apart.
#[derive(Debug, Default)]
pub struct Traces {
    /// Each trace, the innermost call first. A cause is a trace of its own.
    pub stacks: Vec<Vec<Frame>>,
    /// The rest of the text, without what a runtime prints around every trace.
    pub prose: String,
}

/// The ways to print a frame, the more particular first. Each names its groups alike.
const DIALECTS: [(&str, Order); 8] = [
    // JVM: `at app//org.a.Outer$1.run(Outer.java:12)`.
    (
        r"\bat +(?:[\w.@-]*/)*(?<class>[\w$.]+)\.(?<function>[\w$<>-]+) ?\((?<file>[\w$-]+\.\w+|Unknown Source|Native Method)(?::(?<line>\d+))?\)",
        Order::InnermostFirst,
    ),
    // .NET: `at Shop.Cart.Total(Int32 n) in C:\shop\Cart.cs:line 12`.
    (r"\bat (?<function>[^\s(]+)\(.*\) in (?<path>.+):line (?<line>\d+)", Order::InnermostFirst),
    // Python, with the line of code that it prints under each frame.
    (
        r#"\bFile "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<function>\S+))?(?:\r?\n {4}[ \t]*[^F\s].*)?"#,
        Order::OutermostFirst,
    ),
    // pytest, in its short and long styles.
    (r"^(?<path>\S+\.py):(?<line>\d+):(?: in (?<function>\S+)(?:\r?\n {4}.*)?| \w*)?[ \r]*$", Order::OutermostFirst),
    // Go: the function on one line, and its place on the next.
    (
        r"^(?:(?<function>\S+)\(.*\)\r?\n)?[ \t]+(?<path>(?:[A-Za-z]:)?(?:/[^\n:]+|\S+)\.go):(?<line>\d+)",
        Order::InnermostFirst,
    ),
    // Rust: a panic's place, or a numbered function with its place on the next line.
    (
        r"(?:^\s*\d+: +(?<function>.+)\r?\n\s+at|panicked at(?: '.*',)?) (?<path>\S+\.rs):(?<line>\d+)",
        Order::InnermostFirst,
    ),
    // JavaScript in V8 and Vitest: `at async Cart.total (/shop/cart.js:12:3)`, or only the place.
    (
        r"(?:\bat|❯) (?:(?:async |new |get |set )?(?<function>[^\s(]+) (?:\[as \S+\] )?)?\(?(?<path>(?:[^()\n]|\([\w ]*\))+?\.\w+)(?:\?\S*)?:(?<line>\d+):\d+",
        Order::InnermostFirst,
    ),
    // JavaScript in Firefox and Safari.
    (r"^\s*(?<function>[^\s@]*)@(?<path>\S+?\.\w+)(?:\?\S*)?:(?<line>\d+):\d+", Order::InnermostFirst),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    InnermostFirst,
    OutermostFirst,
}

static PATTERNS: LazyLock<[Regex; DIALECTS.len()]> = LazyLock::new(|| DIALECTS.map(|(source, _)| pattern(source)));

fn pattern(source: &str) -> Regex {
    // A Unicode word boundary would keep the search off its fast path.
    let source = source.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[[:word:][:^ascii:]]").replace(r"\d", "[0-9]");
    Regex::new(&format!("(?m){source}")).expect("the patterns are valid")
}

/// Words between two frames which say that the second starts another trace.
const BREAKS: [&str; 7] = ["Caused by", "[cause]", "Traceback (", "above exception", "goroutine ", "--->", "Exception"];

/// What Markdown puts before a quoted line, and Python before the lines of an exception group.
static MARGIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[ \t]*[>|] ?)+"));

/// What runtimes print around any trace. These words would match `main` and every `catch`.
static FURNITURE: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r#"Exception in thread "[^"\n]*" (?:[\w$]+\.)*\w*"#,
        r"^[ \t]*(?:Caused by: |\[cause\]: |Unhandled exception\. )?(?:[\w$]+\.)*\w*(?:Exception|Error)(?::|\r?$)",
        r"^[ \t]*(?:thread '[^'\n]*'|stack backtrace:|panic: |goroutine \d+ \[.*|\.\.\. \d+ .*|at .*node:.*|Node\.js v.*)",
        r"^.*(?:RUST_BACKTRACE|most recent call last|the above exception|The above exception).*",
        // Node.js starts with the place and the code that threw, and a caret under it.
        r"^.*:\d+\r?\n.*\r?\n[ \t]*\^+",
    ];
    pattern(&kinds.join("|"))
});

impl Traces {
    /// Takes a text apart.
    pub fn find(text: &str) -> Self {
        // Web pages and trackers keep indentation with no-break spaces.
        let text = text.replace('\u{a0}', " ");
        let text = &*MARGIN.replace_all(&text, "");
        let mut found: Vec<_> = (PATTERNS.iter().zip(DIALECTS))
            .flat_map(|(pattern, (_, order))| {
                pattern.captures_iter(text).map(move |it| (it.get_match().range(), order, it))
            })
            .collect();
        found.sort_by_key(|it| it.0.start);
        let (mut traces, mut end, mut last_order) = (Self::default(), 0, None);
        for (range, order, captures) in found {
            let Some(gap) = text.get(end..range.start) else { continue };
            // Python prints each frame's code after it, and that may well name an exception.
            let breaks = &BREAKS[..BREAKS.len() - usize::from(order == Order::OutermostFirst)];
            if last_order.replace(order) != Some(order) || breaks.iter().any(|words| gap.contains(words)) {
                traces.stacks.push(Vec::new());
            }
            let stack = traces.stacks.last_mut().expect("the first frame starts a trace");
            stack.insert(if order == Order::InnermostFirst { stack.len() } else { 0 }, frame(&captures));
            traces.prose += gap;
            end = range.end;
        }
        traces.prose += &text[end..];
        if !traces.stacks.is_empty() {
            traces.prose = FURNITURE.replace_all(&traces.prose, "").into_owned();
        }
        traces
    }
}

fn frame(captures: &Captures<'_>) -> Frame {
    let group = |name| captures.name(name).map(|it| it.as_str());
    let mut function = group("function").and_then(own_name);
    let path = match group("class") {
        Some(class) => {
            let (package, class) = class.rsplit_once('.').unwrap_or(("", class));
            if group("function") == Some("<init>") {
                function = class.rsplit('$').next();
            }
            let usual = || format!("{}.java", class.split('$').next().unwrap_or(class));
            let file = group("file").filter(|file| file.contains('.')).map_or_else(usual, str::to_owned);
            format!("{}/{file}", package.replace('.', "/"))
        }
        None => group("path").unwrap_or_default().to_owned(),
    };
    let line = group("line").and_then(|line| line.parse().ok()).filter(|&line| line > 0);
    Frame { path: paths::normalize(&path), function: function.map(str::to_owned), line }
}

/// The last part of a qualified name, unless the compiler made it up.
fn own_name(qualified: &str) -> Option<&str> {
    let name = qualified.trim().rsplit(['.', ':']).next()?;
    (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some(name)
}
