//! What is in a source file: its types, functions, statements, names and comments, and its colours.
//!
//! A [`Language`] is a tree-sitter grammar with one query file. A file with syntax errors still gives a [`Source`]:
//! tree-sitter recovers, and the outline holds whatever it could make out. Text in any other language is a
//! [`Source`] too, in which each line is a statement.
#![deny(missing_docs)]

mod comments;
mod highlight;
mod language;
mod languages;
mod outline;
mod plain;
mod query;
mod source;

pub use highlight::Highlight;
pub use language::{Language, load_grammars_with};
pub use outline::{Definition, Node, NodeKind, Outline, Role, Span};
pub use source::Source;
