//! Syntax colours, from each grammar's own highlight query.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent, Highlighter};

use crate::{Language, Span};

/// The classes that get a colour. A capture such as `function.method` falls under `function`.
const CLASSES: &[&str] =
    &["attribute", "comment", "constant", "constructor", "embedded", "function", "keyword", "number", "string", "type"];

/// A stretch of text with one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// The stretch.
    pub span: Span,
    /// Its class, such as `keyword`.
    pub class: &'static str,
}

thread_local! {
    /// Compiled queries by language. In WebAssembly they cannot be shared between threads.
    static QUERIES: RefCell<BTreeMap<&'static str, Rc<HighlightConfiguration>>> = RefCell::default();
}

/// The coloured stretches of a text, in order and without overlap.
pub(crate) fn highlight(language: &Language, text: &str) -> Vec<Highlight> {
    let Some(grammar) = language.grammar() else { return Vec::new() };
    let compile = || {
        let mut query = HighlightConfiguration::new(grammar, language.name, &language.highlights.concat(), "", "")
            .expect("a grammar's own highlight query is valid");
        query.configure(CLASSES);
        Rc::new(query)
    };
    let query = QUERIES.with_borrow_mut(|queries| queries.entry(language.name).or_insert_with(compile).clone());
    let (mut highlighter, text) = (Highlighter::new(), language.prepared(text));
    let events = highlighter.highlight(&query, text.as_bytes(), None, None, |_| None);
    let (mut open, mut highlights) = (Vec::new(), Vec::new());
    // Highlighting fails only when it is cancelled, and nothing cancels it.
    for event in events.into_iter().flatten().flatten() {
        match event {
            HighlightEvent::HighlightStart(class) => open.push(CLASSES[class.0]),
            HighlightEvent::HighlightEnd => drop(open.pop()),
            HighlightEvent::Source { start, end } => {
                highlights.extend(open.last().map(|class| Highlight { span: Span::from(start..end), class }));
            }
        }
    }
    highlights
}
