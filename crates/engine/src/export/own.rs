//! Knows Faultlens's own results. One that is saved in the project is neither its source nor a bug report.

/// How each form starts, and what follows soon after.
const MARKS: [(&str, &str); 7] = [
    ("### Where to look in ", "\n\nRanked by "),
    ("<!DOCTYPE html><html lang=\"en\">", "<title>Where to look in "),
    ("{\n  \"by\": \"", "\n  \"diagnostics\": ["),
    ("{\n  \"$schema\": \"", "/sarif-2.1.0.json"),
    ("{\n  \"commits\": [", "\n      \"suspects\": ["),
    ("{\n  \"sentences\": [", "\n      \"used\": "),
    ("{\n  \"entries\": [", "\n      \"ranks\": {"),
];

/// Whether a file that starts with `head` is one.
pub(crate) fn is_own(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head).replace('\r', "");
    let is_text =
        head.split_once("\n\n").is_some_and(|it| it.0.contains(": ranked by ") && it.1.contains("  Ranks    "));
    is_text || MARKS.iter().any(|(start, later)| head.starts_with(start) && head.contains(later))
}
