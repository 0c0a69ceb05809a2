//! Finds a member in another version of its file by its lines, so that the file need not be parsed whole. Where the
//! lines leave a doubt, nothing is found, and the file is parsed.

use std::ops::Range;

use faultlens_syntax::Span;
use memchr::memmem;

use crate::File;
use crate::declaration::{Declaration, has_word};
use crate::read::{ROOT, Sort, TokenClass};

/// Whether `text` has the member's lines just once, between the same neighbours and under the same headings.
pub(crate) fn is_verbatim_in(text: &str, member: &Declaration) -> bool {
    let (file, own) = (&member.file, member.file.text());
    if member.index == ROOT {
        return text == own;
    }
    let span = member.member().span;
    let end = if member.sort() == Sort::Class { member.member().body_start } else { span.end };
    let lines = file.widen(Span { start: member.member().doc_start, end }).range();
    // The lines next to it could add to it, as a decorator or one more indented statement does.
    let end = own.len() - own[lines.end..].trim_start().len();
    let start = own[..lines.start].trim_end().len().saturating_sub(1);
    let context = file.widen(Span::from(start..own.len().min(end + 1))).range();
    let Some(place) = only(memmem::find_iter(text.as_bytes(), &own[context.clone()])) else { return false };
    let (before, after) = (&text[..place], &text[place + context.len()..]);
    let indent = indent_of(&own[lines.clone()]);
    let there = headings(text, place + lines.start - context.start, indent).map(|it| it.1);
    (if context.start == 0 { before.is_empty() } else { before.ends_with('\n') })
        && (end < own.len() || after.trim().is_empty())
        && text.contains(package_of(file))
        && there.eq(headings(own, lines.start, indent).map(|it| it.1))
}

/// The member in an excerpt of `file`, if the line with its name is there as it was, in the same containers.
pub(crate) fn find_in(file: &File, member: &Declaration) -> Option<Declaration> {
    let (own, text) = (&member.file, file.text());
    let span = own.widen(member.member().name);
    let line = own.slice(span);
    let around = || headings(own.text(), span.start as usize, indent_of(line)).map(|it| it.1);
    // Other containers may have a function of the same name.
    let only_place = |text: &str| {
        let is_line =
            |&at: &usize| (at == 0 || text[..at].ends_with('\n')) && text[at + line.len()..].starts_with('\n');
        let places = memmem::find_iter(text.as_bytes(), line).filter(is_line);
        only(places.filter(|&at| headings(text, at, indent_of(line)).map(|it| it.1).eq(around())))
    };
    (member.sort() == Sort::Function && !line.is_empty()).then_some(())?;
    let place = only_place(own.text()).and(only_place(text))?;
    let package = text.find(package_of(own)).map(|it| it..it + package_of(own).len())?;
    let package = (!package.is_empty()).then(|| package.start..line_end(text, package.end));
    let ranges: Vec<_> = package.into_iter().chain(ranges_around(text, place, indent_of(line))?).collect();
    let excerpt = ranges.windows(2).all(|it| it[0].end <= it[1].start).then(|| file.excerpt(&ranges))??;
    let is_twin = |it: &Declaration| (place..place + line.len()).contains(&(it.member().name.start as usize));
    excerpt
        .declarations()
        .filter(is_twin)
        .find(|it| it.key() == member.key() && it.qualified_name() == member.qualified_name())
}

/// Whether a function calls another that `text` no longer names, and that may have been inlined.
pub(crate) fn has_lost_callee(function: &Declaration, text: &str) -> bool {
    let (unit, code) = (function.unit(), function.code());
    let word = |span: Span| code.get(span.range()).unwrap_or_default();
    let calls = unit.tokens.windows(2).filter(|it| it[0].class == TokenClass::OtherName && word(it[1].span) == "(");
    calls.map(|it| word(it[0].span)).any(|name| !has_word(text, name))
}

fn package_of(file: &File) -> &str {
    file.outline().package.map_or("", |it| file.slice(it))
}

fn only(mut places: impl Iterator<Item = usize>) -> Option<usize> {
    places.next().filter(|_| places.next().is_none())
}

/// The paragraph that starts a function at `place` and all that is indented under it, between the lines that open
/// and close its containers.
fn ranges_around(text: &str, place: usize, indent: usize) -> Option<Vec<Range<usize>>> {
    let is_outside = |line: &str| line.trim().is_empty() || indent_of(line) < indent;
    let start = lines_before(text, place).take_while(|it| !is_outside(it.1)).last().map_or(place, |it| it.0);
    // Comments, labels and the preprocessor's lines stand anywhere, and the rest of a long heading under its start.
    let starts_next = |line: &str| {
        let code = line.trim_start();
        let goes_on =
            indent_of(line) == indent && (code.starts_with([')', ']', '}', '{', '>']) || code.starts_with("where"));
        !code.is_empty() && indent_of(line) <= indent && !goes_on && !code.starts_with(['#', '/', '*'])
    };
    let mut end = lines_after(text, place).skip(1).find(|it| starts_next(it.1)).map_or(text.len(), |it| it.0);
    let is_trailer = |line: &str| {
        line.trim().is_empty() || indent_of(line) <= indent && line.trim_start().starts_with(['#', '/', '*'])
    };
    end = lines_before(text, end).take_while(|it| it.0 > place && is_trailer(it.1)).last().map_or(end, |it| it.0);
    let mut ranges = Vec::from_iter(Some(start..end));
    for (at, heading) in headings(text, start, indent) {
        let (last, opener) = lines_after(text, at).find(|it| it.1.trim_end().ends_with(['{', ':']))?;
        ranges.insert(0, at..line_end(text, last));
        if opener.trim_end().ends_with('{') {
            let closes = |line: &str| indent_of(line) == indent_of(heading) && line.trim_start().starts_with('}');
            let (closer, _) = lines_after(text, end).find(|it| closes(it.1))?;
            end = line_end(text, closer);
            ranges.push(closer..end);
        }
    }
    Some(ranges)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Past the line break that follows a place.
fn line_end(text: &str, place: usize) -> usize {
    text[place..].find('\n').map_or(text.len(), |it| place + it + 1)
}

/// Each line with its start, nearest first.
fn lines_before(text: &str, mut place: usize) -> impl Iterator<Item = (usize, &str)> {
    std::iter::from_fn(move || {
        let end = place;
        place = memchr::memrchr(b'\n', &text.as_bytes()[..end.checked_sub(1)?]).map_or(0, |it| it + 1);
        Some((place, &text[place..end]))
    })
}

fn lines_after(text: &str, mut place: usize) -> impl Iterator<Item = (usize, &str)> {
    text[place..].split_inclusive('\n').map(move |line| {
        place += line.len();
        (place - line.len(), line)
    })
}

/// The lines before a place that are each indented less than the last, nearest first.
fn headings(text: &str, place: usize, mut indent: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = lines_before(text, place);
    std::iter::from_fn(move || {
        let outer = Some(indent).filter(|&it| it > 0)?;
        // A heading may go on over several lines, and only its first has the name.
        let heading = lines.find(|(_, line)| {
            !line.bytes().take(outer).all(|it| it == b' ')
                && indent_of(line) < outer
                && line.trim_start().starts_with(char::is_alphabetic)
                && !["public:", "protected:", "private:", "where"].contains(&line.trim())
        })?;
        indent = indent_of(heading.1);
        Some(heading)
    })
}
