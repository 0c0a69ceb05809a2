//! Where a file can be cut so that each piece parses alone. Where the lines leave a doubt, it is not cut.

use std::ops::Range;

use super::is_word;
use super::lines::{Line, lines};
use super::tree::joined;
use crate::declaration::has_word;

const CONTAINERS: [&str; 7] = ["class", "impl", "interface", "mod", "namespace", "object", "trait"];
/// What starts with one of these belongs to the statement before it.
const SEQUELS: [&str; 7] = ["else", "elif", "except", "catch", "finally", "while", "{"];
/// Containers that lie deeper are not cut.
const MAX_DEPTH: usize = 4;

/// Parts of a file, in order.
type Ranges = Vec<Range<usize>>;

/// A piece without the body that it ends in. If that is a function's, the outline is the same.
pub(super) struct Hollow {
    pub text: String,
    pub ranges: Ranges,
    /// In `text`.
    pub body_start: usize,
}

pub(super) fn cut(language: &str, text: &str) -> Vec<(Ranges, Option<Hollow>)> {
    let mut cutter =
        Cutter { text, language, is_indented: language == "Python", around: Vec::new(), pieces: Vec::new() };
    match lines(language, text) {
        Some(lines) => cutter.cut(&lines),
        None => cutter.pieces.push((cutter.inside(Some(0..text.len())), None)),
    }
    cutter.pieces
}

struct Cutter<'a> {
    text: &'a str,
    language: &'a str,
    is_indented: bool,
    /// What opens and what closes each container at hand, the outermost first.
    around: Vec<[Range<usize>; 2]>,
    pieces: Vec<(Ranges, Option<Hollow>)>,
}

impl<'a> Cutter<'a> {
    fn inside(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Ranges {
        let side = |side: usize| self.around.iter().map(move |it| it[side].clone());
        side(0).chain(ranges).chain(side(1).rev()).collect()
    }

    fn code(&self, line: &Line) -> &'a str {
        self.text[line.range.clone()].trim_start()
    }

    /// How deep a line of code starts: in brackets, and in bytes of indentation.
    fn level(&self, line: &Line) -> Option<(usize, usize)> {
        let is_code = line.is_free && (line.last.is_some() || self.code(line).starts_with(['"', '\'']));
        is_code.then(|| (line.depths[0], line.range.len() - self.code(line).len()))
    }

    /// Cuts at each blank line between two statements that are as deep as the first.
    fn cut(&mut self, lines: &[Line]) {
        let level = lines.iter().find_map(|it| self.level(it));
        let (mut start, mut blank, mut has_ended) = (0, None, false);
        for (at, line) in lines.iter().enumerate() {
            let code = self.code(line);
            if line.is_free && code.is_empty() {
                blank = Some(at);
            } else if line.last.is_some() || self.level(line).is_some() {
                let starts = self.level(line) == level && !SEQUELS.iter().any(|it| code.starts_with(it));
                if let Some(blank) = blank.take().filter(|_| has_ended && starts) {
                    self.open(&lines[start..blank]);
                    start = blank;
                }
                has_ended = match self.is_indented {
                    true => !code.starts_with('@'),
                    false => {
                        matches!(line.last, Some(b';' | b'}')) || code.starts_with("})") && line.last == Some(b')')
                    }
                };
            }
        }
        self.open(&lines[start..]);
    }

    /// Adds a piece, or several if the lines end in a container.
    fn open(&mut self, lines: &[Line]) {
        let Some((first, last)) = lines.first().zip(lines.last()) else { return };
        let Some(body) = self.body(lines).filter(|it| !it.is_empty() && self.around.len() < MAX_DEPTH) else {
            let whole = first.range.start..last.range.end;
            return self.pieces.push((self.inside([whole.clone()]), self.hollow(lines, whole)));
        };
        self.around
            .push([first.range.start..lines[body.start].range.start, lines[body.end - 1].range.end..last.range.end]);
        self.cut(&lines[body]);
        self.around.pop();
    }

    /// The first line of the last statement, and the lines of its body if it ends in one.
    fn last_block(&self, lines: &[Line]) -> Option<(usize, Range<usize>)> {
        let level @ (depth, _) = lines.iter().find_map(|it| self.level(it))?;
        let heading = lines.iter().rposition(|it| self.level(it) == Some(level) && !self.code(it).starts_with('{'))?;
        let (opener, inner) = if self.is_indented { (b':', depth) } else { (b'{', depth + 1) };
        let start =
            heading + 1 + lines[heading..].iter().position(|it| it.last == Some(opener) && it.depths[1] == inner)?;
        if self.is_indented {
            let is_inside =
                lines[start..].iter().filter_map(|it| self.level(it)).all(|it| it.0 > depth || it.1 > level.1);
            return is_inside.then_some((heading, start..lines.len()));
        }
        let end = start + lines[start..].iter().position(|it| it.depths[1] <= depth)?;
        let is_last = self.code(&lines[end]).starts_with('}') && lines[end + 1..].iter().all(|it| it.last.is_none());
        let is_one = !lines[start..end].iter().any(|it| it.depths[0] == inner && self.code(it).starts_with('}'));
        (is_last && is_one).then_some((heading, start..end))
    }

    /// The lines in the container that these end in.
    fn body(&self, lines: &[Line]) -> Option<Range<usize>> {
        let (heading, body) = self.last_block(lines)?;
        let head = &self.text[lines[heading].range.start..lines[body.start - 1].range.end];
        let mut words = head.trim_start().split([' ', '<', '\n']).take_while(|it| it.bytes().all(is_word));
        let is_container = match self.is_indented {
            true => words.next() == Some("class"),
            false => words.any(|it| CONTAINERS.contains(&it)) && !head.contains(['(', '=', ';']),
        };
        is_container.then_some(body)
    }

    fn hollow(&self, lines: &[Line], whole: Range<usize>) -> Option<Hollow> {
        let (_, body) = self.last_block(lines).filter(|it| !it.1.is_empty())?;
        let (opener, body) = (&lines[body.start - 1], &lines[body]);
        let (head, tail) = (whole.start..opener.range.end, body[body.len() - 1].range.end..whole.end);
        let is_code = |it: &&Line| it.is_free && it.last.is_some();
        if body.iter().filter(is_code).any(|it| may_declare(self.language, self.code(it).trim_end())) {
            return None;
        }
        let start = joined(self.text, &self.inside([])[..self.around.len()]).len() + head.len();
        if !self.is_indented {
            let body_start = start - opener.range.len() + self.text[opener.range.clone()].rfind('{')?;
            let ranges = self.inside([head, tail]);
            return Some(Hollow { text: joined(self.text, &ranges), ranges, body_start });
        }
        // Python has no empty body. Two digits stand for the first and the last byte of this one.
        let (first, (_, indent)) = body.iter().find_map(|it| Some((it.range.start, self.level(it)?)))?;
        let last = body.iter().rfind(|it| !self.code(it).is_empty()).filter(|it| it.last.is_some())?;
        let end = last.range.start + self.text[last.range.clone()].trim_end().len();
        let mut ranges = self.inside([head, first..first + indent]);
        ranges.retain(|it| !it.is_empty());
        let text = joined(self.text, &ranges) + "00";
        ranges.extend([first + indent..first + indent + 1, end - 1..end]);
        Some(Hollow { text, ranges, body_start: start + indent })
    }
}

/// Whether a line in a function may declare a class or a function of its own.
fn may_declare(language: &str, code: &str) -> bool {
    let has = |words: &[&str]| words.iter().any(|it| has_word(code, it));
    match language {
        "Python" => code.starts_with("def ") || code.starts_with("class ") || has(&["async", "lambda"]),
        "C" => has(&["enum", "struct", "union"]) && !code.ends_with(';') || has(&["enum"]),
        "JavaScript" | "TypeScript" | "TSX" => {
            let is_argument = |before: &str| {
                let before = before.trim_end();
                let before = match before.strip_suffix(')') {
                    Some(list) => list.rsplit_once('(').map_or("", |it| it.0),
                    None => before.trim_end_matches(char::is_alphanumeric),
                };
                before.trim_end().ends_with(['(', ','])
            };
            let first = code.trim_start_matches(['}', ' ']).split([' ', '(']).next().unwrap_or_default();
            let is_method = code.contains(") {") && !["catch", "else", "for", "if", "switch", "while"].contains(&first);
            is_method
                || ["enum", "interface", "type"].contains(&first)
                || has(&["class", "function"])
                || code.match_indices("=>").any(|(at, _)| !is_argument(&code[..at]))
        }
        _ => true,
    }
}
