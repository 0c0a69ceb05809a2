//! The text of a trace's statements and functions.

use faultlens_trace::{Statement, StatementId, Trace};

const DECLARING_WORDS: [&str; 4] = ["def", "class", "import", "from"];

pub(super) struct Code<'a> {
    trace: &'a Trace,
    /// Each source's lines.
    sources: Vec<Vec<&'a str>>,
}

impl<'a> Code<'a> {
    pub(super) fn new(trace: &'a Trace) -> Self {
        Self { trace, sources: trace.sources.iter().map(|source| source.text.lines().collect()).collect() }
    }

    pub(super) fn lines(&self, id: StatementId) -> &[&'a str] {
        self.lines_to(&self.trace[id], self.trace[id].last_line)
    }

    fn lines_to(&self, statement: &Statement, last: u32) -> &[&'a str] {
        let lines = &self.sources[self.trace[statement.function].source.index()];
        lines.get(statement.line.saturating_sub(1) as usize..last as usize).unwrap_or_default()
    }

    pub(super) fn first_word(&self, id: StatementId) -> &'a str {
        self.lines(id).first().and_then(|head| head.split_whitespace().next()).unwrap_or_default()
    }

    pub(super) fn is_declaration(&self, id: StatementId) -> bool {
        DECLARING_WORDS.contains(&self.first_word(id)) || self.first_word(id).starts_with('@')
    }

    /// In levels of four spaces or a tab.
    pub(super) fn indentation(&self, id: StatementId) -> f64 {
        let width = |c| [(' ', 0.25), ('\t', 1.0)].into_iter().find(|it| it.0 == c).map(|it| it.1);
        self.lines(id).first().map_or(0.0, |head| head.chars().map_while(width).sum())
    }

    /// For each function, its name, its statements and the comments between them, without the functions inside it.
    pub(super) fn bodies(&self) -> Vec<String> {
        let mut bodies: Vec<_> = self.trace.functions.iter().map(|function| function.name.clone()).collect();
        let statements = &self.trace.statements;
        for (idx, statement) in statements.iter().enumerate() {
            let is_head = idx == 0 || statements[idx - 1].function != statement.function;
            let next = statements.get(idx + 1).filter(|next| next.function == statement.function);
            let next = next.filter(|_| is_head || !self.is_declaration(StatementId(idx as u32)));
            let last = next.map_or(0, |next| next.line.saturating_sub(1)).max(statement.last_line);
            let lines = self.lines_to(statement, last).iter();
            bodies[statement.function.index()].extend(lines.flat_map(|&line| ["\n", line]));
        }
        bodies
    }
}

/// Words and marks, inside strings too: a pattern is code.
pub(super) fn n_tokens(text: &str) -> f64 {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let n_words = text.split(|c| !is_word(c)).filter(|word| !word.is_empty()).count();
    (n_words + text.chars().filter(|&c| !is_word(c) && !c.is_whitespace()).count()) as f64
}
