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

/// A cell that stays text in a spreadsheet, which would run one that starts like a formula.
pub fn inert(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

/// Spells out control characters, so that a path or a line of code cannot drive the terminal.
pub fn printable(text: impl fmt::Display) -> String {
    let spell = |c: char| match c {
        '\t' => " ".to_owned(),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.to_string().chars().map(spell).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases() {
        assert_eq!(count(1, "test"), "1 test");
        assert_eq!(count(1_002_030, "line"), "1,002,030 lines");
        assert_eq!(some_of(&["a", "b", "c", "d", "e"]), "a, b, c and 2 more");
        assert_eq!([100.0, 318.4, 1.0 / 3.0].map(decimal), ["100", "318.4", "0.333"]);
        assert_eq!(clip("déjà vu", 4), "déjà…");
    }
}
