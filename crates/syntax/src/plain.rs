//! The outline of a text that has no grammar: each line is a statement, and each word a name.

use crate::{Node, NodeKind, Outline, Role, Span};

pub(crate) fn outline(text: &str) -> Outline {
    let node = |part: &str, kind| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Node { span: Span::from(start..start + part.len()), kind, role: Role::Plain }
    };
    let mut nodes = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric)) {
        nodes.push(node(line, NodeKind::Statement));
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        nodes.extend(words.filter(|word| word.contains(char::is_alphabetic)).map(|word| node(word, NodeKind::Name)));
    }
    nodes.shrink_to_fit();
    Outline { nodes, ..Outline::default() }
}
