//! Small pieces of English that messages share.

use std::fmt;

/// A number with its noun: "1 test", "1,200 tests". The noun must take a plain "s".
pub fn count(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(n as u64), if n == 1 { "" } else { "s" })
}

/// A number with its thousands set apart.
pub fn number(n: u64) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", number(n / 1000), n % 1000) }
}

/// A size in whole megabytes, rounded up.
pub fn megabytes(n_bytes: u64) -> String {
    format!("{} MB", number(n_bytes.div_ceil(1_000_000)))
}

/// The first three names, and how many more there are.
pub fn some_of<S: AsRef<str>>(names: &[S]) -> String {
    let shown: Vec<&str> = names.iter().take(3).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        n_more => format!("{} and {} more", shown.join(", "), number(n_more as u64)),
    }
}

/// A number to at most three decimals, without trailing zeros.
pub fn decimal(value: f64) -> String {
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A score to three digits.
pub fn score(score: f64) -> String {
    match score.abs() {
        0.0 => "0".to_owned(),
        0.01..10.0 => format!("{score:.3}"),
        10.0..1e5 => format!("{score:.1}"),
        _ => format!("{score:.2e}"),
    }
}

/// A cell that stays text in a spreadsheet, which would run one that starts like a formula.
pub fn inert(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

/// Replaces each character that could drive a terminal or turn the text around, unless it is one of `kept`.
fn spell_out(text: &str, kept: &[char], spell: impl Fn(char) -> String) -> String {
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        match (c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')) && !kept.contains(&c) {
            true => spelled += &spell(c),
            false => spelled.push(c),
        }
    }
    spelled
}

/// Spells out control characters, so that a path or a line of code cannot drive the terminal.
pub fn printable(text: impl fmt::Display) -> String {
    spell_out(&text.to_string(), &[], |c| if c == '\t' { " ".to_owned() } else { c.escape_default().to_string() })
}

/// The same for a text of many lines, which keeps its breaks and tabs.
pub fn printable_lines(text: &str) -> String {
    spell_out(text, &['\n', '\t'], |c| c.escape_default().to_string())
}

/// The same for JSON, whose value does not change. Its writers escape only the first 32 characters.
pub fn printable_json(json: &str) -> String {
    spell_out(json, &['\n'], |c| format!("\\u{:04x}", u32::from(c)))
}

/// A CSV cell that is safe in a terminal and in a spreadsheet.
pub fn as_cell(text: &str) -> String {
    inert(&printable(text))
}

/// The start of a text, with an ellipsis where it was cut.
pub fn clip(text: &str, n_chars: usize) -> String {
    match text.char_indices().nth(n_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// An issue as a bug report.
pub fn issue_text(title: &str, description: &str) -> String {
    format!("{}\n\n{}", title.trim(), description.trim()).trim().replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases() {
        assert_eq!(count(1, "test"), "1 test");
        assert_eq!(count(1_002_030, "line"), "1,002,030 lines");
        assert_eq!(some_of(&["a", "b", "c", "d", "e"]), "a, b, c and 2 more");
        assert_eq!([100.0, 318.4, 1.0 / 3.0].map(decimal), ["100", "318.4", "0.333"]);
        assert_eq!(printable("a\t\u{1b}[\u{202e}é"), "a \\u{1b}[\\u{202e}é");
        assert_eq!(printable_json("[\"\u{9b}\"]\n"), "[\"\\u009b\"]\n");
        assert_eq!(clip("déjà vu", 4), "déjà…");
    }
}
