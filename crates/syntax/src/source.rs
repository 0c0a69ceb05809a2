//! A parsed source file, and look-ups by line.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use crate::highlight::highlight;
use crate::{Definition, Highlight, Language, Outline, Span};

/// A source text with its outline. Lines are counted from 1.
pub struct Source {
    language: &'static Language,
    text: String,
    line_starts: Vec<u32>,
    outline: Outline,
    highlights: OnceLock<Vec<Highlight>>,
}

impl Source {
    /// Parses a text of less than 4 GB. Compilers end a line at CR, LF or CRLF; here all three become LF.
    pub fn parse(language: &'static Language, mut text: String) -> Self {
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let outline = language.outline(&text);
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = [0].into_iter().chain(breaks).filter(|&start| (start as usize) < text.len()).collect();
        Self { language, text, line_starts, outline, highlights: OnceLock::new() }
    }

    /// The language it was parsed as.
    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text of a span.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The file's parts.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The coloured stretches, in order. They are worked out on first use.
    pub fn highlights(&self) -> &[Highlight] {
        self.highlights.get_or_init(|| highlight(self.language, &self.text))
    }

    /// The number of lines.
    pub fn n_lines(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// The line that holds a byte.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The first and last line of a span.
    pub fn lines_of(&self, span: Span) -> RangeInclusive<u32> {
        self.line_of(span.start)..=self.line_of(span.end.saturating_sub(1).max(span.start))
    }

    /// A line without its line break, if the file has that line.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let start = *self.line_starts.get(line.checked_sub(1)? as usize)? as usize;
        let end = self.line_starts.get(line as usize).map_or(self.text.len(), |&next| next as usize);
        Some(Span::from(start..start + self.text[start..end].trim_end_matches('\n').len()))
    }

    /// A line without the white space around it.
    pub fn trimmed_line(&self, line: u32) -> Option<Span> {
        let span = self.line_span(line)?;
        let text = self.slice(span).trim_start();
        let start = span.end as usize - text.len();
        Some(Span::from(start..start + text.trim_end().len()))
    }

    /// Whether the line exists and is more than white space or one comment.
    pub fn has_code(&self, line: u32) -> bool {
        self.trimmed_line(line).is_some_and(|span| {
            let comments = &self.outline.comments;
            let comment = comments.get(comments.partition_point(|comment| comment.end < span.end));
            span.start < span.end && !comment.is_some_and(|comment| comment.contains(span))
        })
    }

    /// Whether a line is part of the test code that a file of product code holds.
    pub fn is_test_item(&self, line: u32) -> bool {
        let items = &self.outline.test_items;
        let next = || items.get(items.partition_point(|item| *self.lines_of(*item).end() < line));
        !items.is_empty() && next().is_some_and(|item| self.line_of(item.start) <= line)
    }

    /// The innermost function that a line belongs to.
    pub fn function_at(&self, line: u32) -> Option<&Definition> {
        around(&self.outline.functions, self.line_span(line)?).next()
    }

    /// The names of the types and functions around a line, joined by dots: `Parser.Cursor.advance`.
    pub fn scope_at(&self, line: u32) -> Option<String> {
        let span = self.line_span(line)?;
        let mut scopes: Vec<_> =
            around(&self.outline.types, span).chain(around(&self.outline.functions, span)).collect();
        scopes.sort_by_key(|scope| scope.span.start);
        let innermost = scopes.last()?.span;
        let names: Vec<_> =
            scopes.iter().filter(|scope| scope.span.contains(innermost)).map(|scope| self.slice(scope.name)).collect();
        Some(names.join("."))
    }

    /// The full names of the top-level types: `org.example.Parser`.
    pub fn qualified_types(&self) -> impl Iterator<Item = String> {
        let mut end = 0;
        let outermost = self.outline.types.iter().filter(move |it| {
            let is_outermost = it.span.start >= end;
            end = end.max(it.span.end);
            is_outermost
        });
        outermost.map(|it| match self.outline.package {
            Some(package) => format!("{}.{}", self.slice(package), self.slice(it.name)),
            None => self.slice(it.name).to_owned(),
        })
    }
}

/// The definitions that touch a line, innermost first.
fn around(definitions: &[Definition], line: Span) -> impl Iterator<Item = &Definition> {
    let n_started = definitions.partition_point(|it| it.span.start <= line.end);
    definitions[..n_started].iter().rev().filter(move |it| it.span.end > line.start)
}
