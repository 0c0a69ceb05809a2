//! How far a name reaches within one file: the block that hangs on its line, and the variable that takes its view.

use std::ops::RangeInclusive;

use faultlens_syntax::{Source, Span};

use super::mentions::names;
use super::name::{identifiers, is_in_identifier};

/// A longer block is about more than one component.
const LONGEST_BLOCK: usize = 80;

fn text_of(source: &Source, line: u32) -> &str {
    source.trimmed_line(line).map_or("", |span| source.slice(span))
}

fn indent_of(source: &Source, line: u32) -> u32 {
    source.trimmed_line(line).zip(source.line_span(line)).map_or(0, |(text, whole)| text.start - whole.start)
}

/// The lines of code under a line: a listener, a lambda, a `case`, a branch of `when` or `if`, or a chain of calls.
/// Both languages indent all of these, so one rule serves.
pub(super) fn block(source: &Source, head: u32) -> Vec<u32> {
    let indent = indent_of(source, head);
    let is_label = |line| text_of(source, line).starts_with("case ") && text_of(source, line).ends_with(':');
    let is_still_head = |&line: &u32| {
        text_of(source, line) == "{" || (is_label(head) && is_label(line) && indent_of(source, line) == indent)
    };
    let lines = (head + 1..=source.n_lines()).filter(|&line| source.has_code(line)).skip_while(is_still_head);
    let lines = lines.take_while(|&line| indent_of(source, line) > indent).take(LONGEST_BLOCK);
    lines.filter(|&line| text_of(source, line).contains(char::is_alphanumeric)).collect()
}

/// The lines of a function that say something.
pub(super) fn lines_with_code(source: &Source, lines: RangeInclusive<u32>) -> impl Iterator<Item = u32> {
    let lines =
        lines.filter(move |&line| source.has_code(line) && text_of(source, line).contains(char::is_alphanumeric));
    lines.take(LONGEST_BLOCK)
}

/// The function that ButterKnife's `@OnClick(…)`, or any other annotation, puts a name on.
pub(super) fn annotated(source: &Source, span: Span) -> Option<Span> {
    let function = source.function_at(source.line_of(span.start))?;
    (function.span.contains(span) && span.end <= function.name.start).then_some(function.span)
}

/// The variable that takes what a name finds, or the constant that holds it, and the lines that use it afterwards.
pub(super) fn variable(source: &Source, span: Span) -> Option<(&str, Vec<u32>)> {
    let line = source.line_of(span.start);
    let first = if text_of(source, line - 1).ends_with('=') { line - 1 } else { line };
    let before = &source.text()[source.line_span(first)?.start as usize..span.start as usize];
    let (name, is_declared) = if before.contains("@BindView") || before.contains("@InjectView") {
        let declaration = source.text()[span.end as usize..].split_once(')')?.1.split([';', ':', '=']).next()?;
        (identifiers(declaration).next_back()?, false)
    } else {
        let (target, value) = before.split_once(" by ").or_else(|| before.split_once('='))?;
        let is_finder = |word: &str| ["find", "bindView", "requireView"].iter().any(|it| word.starts_with(it));
        let after = source.text()[span.end as usize..].lines().next().unwrap_or_default().trim();
        let is_whole_value = !value.contains('(') && (matches!(after, "" | ";") || after.starts_with("as "));
        let finds = is_whole_value || identifiers(value).any(is_finder);
        let target = target.split(':').next()?.trim_end();
        if !finds || value.starts_with('=') || target.contains('(') || !target.ends_with(is_in_identifier) {
            return None;
        }
        (identifiers(target).next_back()?, target.split_whitespace().count() > 1)
    };
    let all: Vec<_> = names(source).filter(|it| source.slice(*it) == name).collect();
    let function = source.function_at(line).filter(|it| is_declared && source.slice(it.name) != name);
    // Two nested classes can each have a field of this name.
    let is_field = |it: &&Span| source.function_at(source.line_of(it.start)).is_none();
    let mut types = source.outline().types.iter().rev().map(|it| it.span).filter(|it| it.contains(span));
    let owner = types.find(|owner| all.iter().filter(is_field).any(|field| owner.contains(*field)));
    let is_in_scope = |it: &&Span| match function {
        Some(function) => function.span.contains(**it) && it.start > span.start,
        None => {
            let before = &source.text()[..it.start as usize];
            owner.is_none_or(|owner| owner.contains(**it)) || (before.ends_with('.') && !before.ends_with("this."))
        }
    };
    let uses = all.iter().filter(is_in_scope).map(|it| source.line_of(it.start));
    let mut lines: Vec<_> = uses.filter(|it| !(first..=line).contains(it)).collect();
    lines.dedup();
    Some((name, lines))
}

/// The functions that a line calls or passes on.
pub(super) fn calls(source: &Source, line: u32) -> impl Iterator<Item = &str> {
    let text = text_of(source, line);
    identifiers(text).filter(move |name| {
        let at = name.as_ptr().addr() - text.as_ptr().addr();
        text[at + name.len()..].starts_with('(') || text[..at].ends_with("::")
    })
}
