//! The parts of a file, and the captures by which a language's query file marks them.
//!
//! | Capture | Marks |
//! |---|---|
//! | `@package` | the name of the file's package |
//! | `@type`, `@type.name` | a declared type, and its name |
//! | `@type.anonymous` | the body of a class that has no name |
//! | `@function`, `@function.name` | a declared function, method or constructor, and its name |
//! | `@statement`, `@expression`, `@name` | the nodes that Blues ranks; `@name` is any identifier |
//! | `@statement.branch`, `@expression.string` and so on | the same, with their [`Role`] |
//! | `@implied`, `@implied.return` | a statement, unless another pattern marks one that starts at the same place |
//! | `@import` | an import, or the package's declaration |
//! | `@module` | the name of a module whose code is in a file of its own |
//! | `@comment` | a comment |
//! | `@doc` | code that only documents, such as a docstring |
//! | `@test` | a mark that only a test bears |
//! | `@test.suite` | a base class whose `test…` methods are tests |
//! | `@test.entry` | a program's entry point, which is a test if its file is named or placed as one |
//! | `@test.item` | an attribute that makes test code of the item after it, and not of the whole file |
//! | `@_anything` | a node that only a predicate looks at |

use std::cmp::Reverse;
use std::ops::Range;

/// A stretch of a source text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The span as an index into the text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether `other` lies wholly inside.
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Sorts spans by their start, and outer ones before those inside them.
    pub(crate) fn tree_order(self) -> (u32, Reverse<u32>) {
        (self.start, Reverse(self.end))
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A statement, with all that is nested in it.
    Statement,
    /// An expression, a parameter, an annotation or a declared variable.
    Expression,
    /// An identifier, declared or used.
    Name,
}

/// What a [`Node`] does, in terms that all languages share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// None of the others.
    #[default]
    Plain,
    /// It only groups statements.
    Block,
    /// It tests a condition once.
    Branch,
    /// It repeats.
    Loop,
    /// It leaves its function.
    Return,
    /// It raises an error.
    Throw,
    /// It leaves a loop or a case.
    Jump,
    /// A string literal.
    String,
}

impl Role {
    pub(crate) fn named(name: &str) -> Self {
        match name {
            "" => Self::Plain,
            "block" => Self::Block,
            "branch" => Self::Branch,
            "loop" => Self::Loop,
            "return" => Self::Return,
            "throw" => Self::Throw,
            "jump" => Self::Jump,
            "string" => Self::String,
            other => panic!("the query file has an unknown role: {other}"),
        }
    }
}

/// A node of the syntax tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// Its text.
    pub span: Span,
    /// What it is.
    pub kind: NodeKind,
    /// What it does.
    pub role: Role,
}

/// A declared type or function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Definition {
    /// The whole declaration.
    pub span: Span,
    /// Its name.
    pub name: Span,
}

/// The parts of a file. Each list is in source order, an outer part before those inside it.
#[derive(Debug, Default)]
pub struct Outline {
    /// The package's name.
    pub package: Option<Span>,
    /// Declared types, nested ones too.
    pub types: Vec<Definition>,
    /// The bodies of anonymous classes.
    pub anonymous_types: Vec<Span>,
    /// Declared functions, methods and constructors.
    pub functions: Vec<Definition>,
    /// Statements, expressions and names.
    pub nodes: Vec<Node>,
    /// Imports, and the package's declaration.
    pub imports: Vec<Span>,
    /// The names of modules whose code is in files of their own.
    pub modules: Vec<Span>,
    /// Comments.
    pub comments: Vec<Span>,
    /// Docstrings. They yield no node.
    pub docs: Vec<Span>,
    /// Test code among product code, such as a Rust `#[cfg(test)]` module. No two overlap.
    pub test_items: Vec<Span>,
    /// Whether the file has a program's entry point, in a language whose tests are programs.
    pub has_entry: bool,
    /// Whether a function's name starts with `test`.
    pub has_test_function: bool,
    /// Whether the file uses a test framework to declare a test.
    pub declares_tests: bool,
    /// Whether the parser had to recover from a syntax error.
    pub has_errors: bool,
}
