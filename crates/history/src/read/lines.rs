//! A file's lines, with how deep in brackets each one stands. No parser is needed for that.

use std::ops::Range;

pub(super) struct Line {
    /// With its line break.
    pub range: Range<usize>,
    /// Whether it starts outside all strings and comments.
    pub is_free: bool,
    /// The brackets, and the preprocessor's conditions, that are open before it and after it.
    pub depths: [usize; 2],
    /// Its last byte that is neither space nor comment.
    pub last: Option<u8>,
}

/// A string or a comment.
#[derive(Clone, Copy)]
struct Quote {
    closer: &'static str,
    has_escapes: bool,
    has_lines: bool,
}

/// There are none unless every bracket, string and comment is closed.
pub(super) fn lines(language: &str, text: &str) -> Option<Vec<Line>> {
    let (mut lines, mut start, mut depth, mut open) = (Vec::new(), 0, 0usize, None::<Quote>);
    let (is_python, is_script) = (language == "Python", matches!(language, "JavaScript" | "TypeScript" | "TSX"));
    for line in text.split_inclusive('\n') {
        let (is_free, before, mut last, mut rest) = (open.is_none(), depth, None, line.as_bytes());
        if let Some(directive) = line.trim_start().strip_prefix('#').filter(|_| is_free && !is_python) {
            let is = |word| usize::from(directive.trim_start().starts_with(word));
            depth = (depth + is("if")).checked_sub(is("endif"))?;
        }
        while let [byte, ..] = *rest {
            let mut length = 1;
            if let Some(Quote { closer, has_escapes, has_lines }) = open {
                if byte == b'\\' && has_escapes {
                    length = 2;
                } else if byte == closer.as_bytes()[0] && rest.starts_with(closer.as_bytes()) {
                    (open, length, last) = (None, closer.len(), if closer == "*/" { last } else { Some(byte) });
                } else if byte == b'\n' && !has_lines {
                    open = None;
                }
            } else {
                let quote = |closer, has_escapes, has_lines| Some(Quote { closer, has_escapes, has_lines });
                match rest {
                    [b'(' | b'[' | b'{', ..] => depth += 1,
                    [b')' | b']' | b'}', ..] => depth = depth.checked_sub(1)?,
                    [b'#', ..] if is_python => break,
                    [b'/', b'/', ..] if !is_python => break,
                    [b'/', b'*', ..] if !is_python => open = quote("*/", false, true),
                    [b'/', ..] if is_script && last.is_some_and(|it| b"(,=:[!&|?".contains(&it)) => {
                        open = quote("/", true, false);
                    }
                    [b'"', b'"', b'"', ..] => open = quote("\"\"\"", is_python, true),
                    [b'\'', b'\'', b'\'', ..] if is_python => open = quote("'''", true, true),
                    [b'"', ..] => open = quote("\"", true, language == "Rust"),
                    [b'`', ..] if is_script || language == "Go" => open = quote("`", is_script, true),
                    [b'\'', ..] if is_python || is_script => open = quote("'", true, false),
                    // Otherwise it starts a lifetime.
                    [b'\'', b'\\' | 0x80.., ..] | [b'\'', _, b'\'', ..] => open = quote("'", true, false),
                    _ => {}
                }
                length = open.map_or(1, |it| it.closer.len());
                last = if open.is_some() || byte.is_ascii_whitespace() { last } else { Some(byte) };
            }
            rest = rest.get(length..).unwrap_or_default();
        }
        lines.push(Line { range: start..start + line.len(), is_free, depths: [before, depth], last });
        start += line.len();
    }
    (depth == 0 && open.is_none()).then_some(lines)
}
