//! What a case offers the blend, and the ways to look things up in its files.

use std::sync::{LazyLock, OnceLock};

use faultlens_core::{FileId, Location, Ranking, paths};
use faultlens_retrieval::{Document, Passage, Query};
use faultlens_syntax::{Definition, Node, NodeKind, Source, Span};

use crate::shape::{Form, Line, Shape, Usage, usage};

/// The evidence about one bug.
pub struct Clues<'a> {
    /// Every file of the case, in the order of their ids.
    pub files: Vec<File<'a>>,
    /// Whether a line can be a suspect.
    pub is_ranked: Box<dyn Fn(Location) -> bool + 'a>,
    /// What the tests ran.
    pub coverage: Option<Coverage<'a>>,
    /// The bug report.
    pub report: Option<Report<'a>>,
    /// The tests that failed.
    pub failures: Vec<Failure<'a>>,
    /// Each line's probability of being the root cause of a traced run.
    pub traced: Option<&'a Ranking>,
    /// Where an app's screens lead.
    pub screens: Option<Screens>,
}

/// Lines with how surely screens lead there, from 0 to 1. The surest come first.
#[derive(Clone)]
pub struct Screens {
    /// One line of each file that builds a screen.
    pub files: Vec<(Location, f64)>,
    /// The lines that handle a component.
    pub lines: Vec<(Location, f64)>,
}

/// A file of the case.
#[derive(Clone, Copy)]
pub struct File<'a> {
    /// Its path.
    pub path: &'a str,
    /// Its source, unless only coverage names it.
    pub code: Option<Code<'a>>,
    /// Whether it is test code.
    pub is_test: bool,
    /// Whether any of its lines can be a suspect.
    pub is_ranked: bool,
}

/// All that is derived from one source text.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    /// The text and its outline.
    pub source: &'a Source,
    /// Its terms.
    pub document: &'a Document,
    /// Filled when the file first matters.
    pub shape: &'a OnceLock<Shape>,
}

/// What the tests ran.
pub struct Coverage<'a> {
    /// A spectrum formula's ranking.
    pub ranking: &'a Ranking,
    /// The lines that ran while the program was loaded, outside any test.
    /// They take a pass over all lines to find, which explaining one line must not cost.
    pub at_import: Box<dyn Fn() -> Vec<Location> + 'a>,
}

/// A bug report.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    /// Its text.
    pub text: &'a str,
    /// Its words, as explanations number them.
    pub query: &'a Query,
}

/// A test that failed.
#[derive(Clone, Copy)]
pub struct Failure<'a> {
    /// Its full name.
    pub name: &'a str,
    /// What it printed, with any stack trace.
    pub message: &'a str,
}

impl<'a> Clues<'a> {
    pub(crate) fn file(&self, id: FileId) -> File<'a> {
        self.files[id.idx()]
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (FileId, File<'a>)> {
        (0..).map(FileId).zip(self.files.iter().copied())
    }
}

impl<'a> File<'a> {
    /// Its name up to the first dot.
    pub(crate) fn stem(self) -> &'a str {
        paths::file_name(self.path).split('.').next().unwrap_or_default()
    }

    pub(crate) fn source(self) -> Option<&'a Source> {
        self.code.map(|code| code.source)
    }

    fn shape(self) -> &'a Shape {
        static EMPTY: LazyLock<Shape> = LazyLock::new(Shape::default);
        self.code.map_or(&EMPTY, |code| code.shape.get_or_init(|| Shape::new(code.source)))
    }

    pub(crate) fn n_lines(self) -> u32 {
        self.source().map_or(0, Source::n_lines)
    }

    pub(crate) fn line(self, line: u32) -> Line {
        self.shape().line(line)
    }

    pub(crate) fn slice(self, span: Span) -> &'a str {
        self.source().map_or("", |source| source.slice(span))
    }

    /// A line without its indentation.
    pub(crate) fn text(self, line: u32) -> &'a str {
        self.source().and_then(|source| Some(source.slice(source.trimmed_line(line)?))).unwrap_or_default()
    }

    /// Whether a line has text and no code, as a comment or an annotation does.
    pub(crate) fn is_remark(self, line: u32) -> bool {
        self.line(line).form == Form::Inert && !self.text(line).is_empty()
    }

    pub(crate) fn functions(self) -> &'a [Definition] {
        self.source().map_or(&[], |source| &source.outline().functions)
    }

    pub(crate) fn function_name(self, function: Option<u32>) -> Option<&'a str> {
        Some(self.slice(self.functions()[function? as usize].name))
    }

    /// The nodes that start on a line.
    pub(crate) fn nodes(self, line: u32) -> &'a [Node] {
        self.source().map_or(&[], |source| self.shape().nodes(source, line))
    }

    /// The identifiers of a line.
    pub(crate) fn names(self, line: u32) -> impl Iterator<Item = (&'a str, Usage)> {
        let names = self.nodes(line).iter().filter(|node| node.kind == NodeKind::Name);
        names.filter_map(move |node| self.source().map(|source| (source.slice(node.span), usage(source, node.span))))
    }

    pub(crate) fn passage(self, span: Span) -> Passage<'a> {
        self.shape().terms.passage(span)
    }

    /// The terms of a line, and of up to `radius` lines on each side.
    pub(crate) fn around(self, line: u32, radius: u32) -> Passage<'a> {
        let passage = |source: &Source| {
            let first = source.line_span(line.saturating_sub(radius).max(1))?;
            let last = source.line_span(line.saturating_add(radius).min(source.n_lines()))?;
            Some(self.passage(Span { start: first.start, end: last.end }))
        };
        self.source().and_then(passage).unwrap_or_default()
    }
}

/// The identifiers and numbers of any text, each with its offset.
pub(crate) fn identifiers(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
