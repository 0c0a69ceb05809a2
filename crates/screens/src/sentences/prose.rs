//! Tells a report's prose from its markup, code and logs.

use std::ops::Range;

/// A line at least this long that stops in mid-sentence was wrapped.
const WRAPPED_CHARS: usize = 60;

/// The bytes of each line of prose, without its list marker. Wrapped lines are one.
pub(super) fn passages(report: &str) -> Vec<Range<usize>> {
    let mut passages: Vec<Range<usize>> = Vec::new();
    // What ends the code block or comment that is open.
    let mut closer: Option<&str> = None;
    let (mut at, mut is_open) = (0, false);
    for line in report.split_inclusive(['\n', '\r']) {
        let end = at + line.trim_end().len();
        let is_rest_of_break = line == "\n" && report[..at].ends_with('\r');
        at += line.len();
        if is_rest_of_break {
            continue;
        }
        let (line, was_open) = (line.trim().trim_start_matches('\u{feff}'), std::mem::take(&mut is_open));
        let blocks =
            [("```", "```"), ("~~~", "~~~"), ("<!--", "-->"), ("{code", "{code}"), ("{noformat}", "{noformat}")];
        if let Some(end) = closer {
            closer = closer.filter(|_| !line.contains(end));
        } else if let Some((rest, end)) = blocks.iter().find_map(|it| Some((line.strip_prefix(it.0)?, it.1))) {
            closer = Some(end).filter(|end| !rest.contains(end));
        } else if line.chars().any(char::is_alphabetic) && !is_log(line) {
            let text = without_marker(line);
            match passages.last_mut() {
                Some(last) if was_open && line.starts_with(char::is_lowercase) => last.end = end,
                _ => passages.push(end - text.len()..end),
            }
            is_open = passages.len() > 1 && line.len() >= WRAPPED_CHARS && !line.ends_with(['.', '!', '?', ':']);
        }
    }
    passages
}

fn is_log(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default().trim_end_matches(':');
    let is_frame = line.starts_with("at ") && line.split_whitespace().nth(1).is_some_and(|it| it.contains(['(', '$']));
    let is_exception = first.contains('.') && (first.ends_with("Exception") || first.ends_with("Error"));
    let is_stamp = |word: &str| word.len() >= 12 && word.chars().all(|c| c.is_ascii_digit() || ":.".contains(c));
    let is_tagged = first.starts_with(['E', 'W', 'I', 'D', 'V']) && first.get(1..2) == Some("/") && first.len() > 4;
    let marks = ["FATAL EXCEPTION", "AndroidRuntime", "Caused by:", ", PID: ", "(Unknown Source", ".java:", ".kt:"];
    is_frame
        || is_exception
        || is_tagged
        || line.split_whitespace().take(2).any(is_stamp)
        || marks.iter().any(|mark| line.contains(mark))
}

/// A line without its bullet, number, quote mark or heading mark.
fn without_marker(line: &str) -> &str {
    let line = line.trim_start_matches(['#', '>', ' ']);
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[&str] = if after_number.len() < line.len() { &[". ", ") "] } else { &["- ", "* ", "+ ", "• "] };
    markers.iter().find_map(|marker| after_number.strip_prefix(marker)).unwrap_or(line).trim_start()
}

/// A sentence without images, tags, addresses and emphasis. A link keeps its text.
pub(super) fn plain(sentence: &str) -> String {
    let mut text = sentence.to_owned();
    for (start, end) in [("![", ")"), ("](", ")"), ("<!--", "-->"), ("<img", ">")] {
        let mut pieces = text.split(start);
        let first = pieces.next().unwrap_or_default().to_owned();
        text = pieces.fold(first, |kept, piece| kept + " " + piece.split_once(end).map_or("", |parts| parts.1));
    }
    let text = text.replace(['*', '`', '[', ']'], "");
    text.split_whitespace().filter(|word| !word.contains("://")).collect::<Vec<_>>().join(" ")
}
