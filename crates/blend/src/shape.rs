//! A source file line by line: what each line is, and what it belongs to. It depends on no evidence, so it is made once.

use std::ops::RangeInclusive;

use faultlens_retrieval::Terms;
use faultlens_syntax::{Definition, Node, NodeKind, Role, Source, Span};

/// What a line is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// White space, a comment, a docstring or an import.
    #[default]
    Inert,
    /// Only punctuation and keywords, such as `} else {`.
    Bare,
    /// The head of a function or a type.
    Signature,
    /// The first line of a statement.
    Statement(Role),
    /// A later line of a statement, or of a condition.
    Continuation,
    /// Anything else, such as a field or a `catch`.
    Declaration,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    pub(crate) form: Form,
    /// The innermost function, as an index into the outline's.
    pub(crate) function: Option<u32>,
    /// The first line of the statement that it continues, or else itself.
    pub(crate) head: u32,
    /// The branch or loop that decides whether it runs.
    pub(crate) guard: Option<u32>,
    /// The first of the outline's nodes that starts on it or later.
    first_node: u32,
}

/// How a line uses a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Call,
    Write,
    Read,
}

/// The lines and terms of a source file.
#[derive(Debug, Default)]
pub struct Shape {
    lines: Vec<Line>,
    pub(crate) terms: Terms,
}

impl Shape {
    pub(crate) fn new(source: &Source) -> Self {
        let outline = source.outline();
        let mut shape = Self { lines: Vec::with_capacity(source.n_lines() as usize), terms: Terms::new(source.text()) };
        let mut first_node = 0;
        for head in 1..=source.n_lines() {
            let span = source.line_span(head).unwrap_or_default();
            let n_nodes = outline.nodes[first_node..].iter().take_while(|node| node.span.start <= span.end).count();
            let has_operand = |node: &Node| node.role != Role::Block;
            let form = match source.has_code(head) {
                false => Form::Inert,
                true if outline.nodes[first_node..][..n_nodes].iter().any(has_operand) => Form::Declaration,
                true => Form::Bare,
            };
            shape.lines.push(Line { form, head, first_node: first_node as u32, ..Line::default() });
            first_node += n_nodes;
        }
        for &span in outline.docs.iter().chain(&outline.imports) {
            shape.lines_mut(source.lines_of(span)).iter_mut().for_each(|line| line.form = Form::Inert);
        }
        for (idx, function) in (0..).zip(&outline.functions) {
            shape.lines_mut(source.lines_of(function.span)).iter_mut().for_each(|line| line.function = Some(idx));
        }
        shape.mark_statements(source);
        for definition in outline.types.iter().chain(&outline.functions) {
            shape.mark_signature(source, definition);
        }
        shape
    }

    fn lines_mut(&mut self, lines: RangeInclusive<u32>) -> &mut [Line] {
        &mut self.lines[*lines.start() as usize - 1..*lines.end() as usize]
    }

    /// Outer statements come first, so each line ends up with its innermost one.
    fn mark_statements(&mut self, source: &Source) {
        let statements: Vec<_> =
            source.outline().nodes.iter().filter(|node| node.kind == NodeKind::Statement).collect();
        for (idx, statement) in statements.iter().enumerate().filter(|it| it.1.role != Role::Block) {
            let (head, last) = source.lines_of(statement.span).into_inner();
            let inner = statements.get(idx + 1).filter(|next| statement.span.contains(next.span));
            let own_end = inner.map_or(last, |inner| source.line_of(inner.span.start));
            for line in self.lines_mut(head + 1..=own_end).iter_mut().filter(|line| line.form == Form::Declaration) {
                (line.form, line.head) = (Form::Continuation, head);
            }
            if matches!(statement.role, Role::Branch | Role::Loop) {
                self.lines_mut(head + 1..=last).iter_mut().for_each(|line| line.guard = Some(head));
            }
            let line = &mut self.lines[head as usize - 1];
            if !matches!(line.form, Form::Statement(_) | Form::Inert) {
                (line.form, line.head) = (Form::Statement(statement.role), head);
            }
        }
    }

    /// Annotations on the lines before the name are inert.
    fn mark_signature(&mut self, source: &Source, definition: &Definition) {
        let (first, name) = (source.line_of(definition.span.start), source.line_of(definition.name.start));
        self.lines_mut(first..=name - 1).iter_mut().for_each(|line| line.form = Form::Inert);
        let line = &mut self.lines[name as usize - 1];
        if !matches!(line.form, Form::Statement(_)) {
            line.form = Form::Signature;
        }
    }

    /// A line, counted from 1. One past the end of the file is inert.
    pub(crate) fn line(&self, line: u32) -> Line {
        self.lines.get(line.wrapping_sub(1) as usize).copied().unwrap_or(Line { head: line, ..Line::default() })
    }

    /// The nodes that start on a line.
    pub(crate) fn nodes<'a>(&self, source: &'a Source, line: u32) -> &'a [Node] {
        let nodes = &source.outline().nodes;
        let start = |idx: usize| self.lines.get(idx).map_or(nodes.len(), |it| it.first_node as usize);
        &nodes[start((line as usize).saturating_sub(1))..start(line as usize)]
    }
}

/// What follows a name tells its usage in every language at hand, and costs no pattern in the query files.
pub(crate) fn usage(source: &Source, name: Span) -> Usage {
    match source.text()[name.end as usize..].trim_start_matches(' ').as_bytes() {
        [b'(', ..] => Usage::Call,
        [b'=', b'=' | b'>', ..] => Usage::Read,
        [b'=', ..]
        | [b'+' | b'-' | b'*' | b'/' | b'|' | b'&' | b':', b'=', ..]
        | [b'+', b'+', ..]
        | [b'-', b'-', ..] => Usage::Write,
        _ => Usage::Read,
    }
}
