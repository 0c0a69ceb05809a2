//! Turns the captures of a language's query file into an [`Outline`].
//!
//! | Capture | Marks |
//! |---|---|
//! | `@package` | the name of the file's package |
//! | `@type`, `@type.name` | a declared type, and its name |
//! | `@type.anonymous` | the body of a class that has no name |
//! | `@function`, `@function.name` | a declared function, method or constructor, and its name |
//! | `@statement`, `@expression`, `@name` | the nodes that Blues ranks; `@name` is any identifier |
//! | `@statement.branch`, `@expression.string` and so on | the same, with their [`Role`] |
//! | `@import` | an import, or the package's declaration |
//! | `@comment` | a comment |
//! | `@doc` | code that only documents, such as a docstring |
//! | `@test` | a mark that only a test bears |
//! | `@test.suite` | a base class whose `test…` methods are tests |

use std::cmp::Reverse;
use std::ops::Range;

use tree_sitter::{Query, QueryCursor, StreamingIterator, Tree};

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
    fn tree_order(self) -> (u32, Reverse<u32>) {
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
    fn named(name: &str) -> Self {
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
    /// Comments.
    pub comments: Vec<Span>,
    /// Docstrings. They yield no node.
    pub docs: Vec<Span>,
    /// Whether a function's name starts with `test`.
    pub has_test_function: bool,
    /// Whether the file uses a test framework to declare a test.
    pub declares_tests: bool,
    /// Whether the parser had to recover from a syntax error.
    pub has_errors: bool,
}

#[derive(Clone, Copy)]
enum Capture {
    Package,
    Type,
    AnonymousType,
    Function,
    DefinitionName,
    Node(NodeKind, Role),
    Import,
    Comment,
    Doc,
    Test,
    TestSuite,
}

/// A compiled query file.
pub(crate) struct OutlineQuery {
    query: Query,
    captures: Vec<Capture>,
}

impl OutlineQuery {
    pub(crate) fn new(grammar: &tree_sitter::Language, source: &str) -> Self {
        let query = Query::new(grammar, source).expect("the query file fits its grammar");
        let captures = query.capture_names().iter().map(|name| match *name {
            "package" => Capture::Package,
            "type" => Capture::Type,
            "type.anonymous" => Capture::AnonymousType,
            "function" => Capture::Function,
            "type.name" | "function.name" => Capture::DefinitionName,
            "name" => Capture::Node(NodeKind::Name, Role::Plain),
            "import" => Capture::Import,
            "comment" => Capture::Comment,
            "doc" => Capture::Doc,
            "test" => Capture::Test,
            "test.suite" => Capture::TestSuite,
            other => match other.split_once('.').unwrap_or((other, "")) {
                ("statement", role) => Capture::Node(NodeKind::Statement, Role::named(role)),
                ("expression", role) => Capture::Node(NodeKind::Expression, Role::named(role)),
                _ => panic!("the query file has an unknown capture: @{other}"),
            },
        });
        Self { captures: captures.collect(), query }
    }

    pub(crate) fn outline(&self, tree: &Tree, text: &str) -> Outline {
        let mut outline = Outline { has_errors: tree.root_node().has_error(), ..Outline::default() };
        let mut has_test_suite = false;
        let mut cursor = QueryCursor::new();
        let mut matches = cursor.matches(&self.query, tree.root_node(), text.as_bytes());
        while let Some(found) = matches.next() {
            let mut captures =
                found.captures().iter().map(|at| (self.captures[at.index as usize], Span::from(at.node.byte_range())));
            let Some((capture, span)) = captures.next() else { continue };
            // A definition's match holds the declaration, then its name.
            let mut definition = || captures.next().map(|(_, name)| Definition { span, name });
            match capture {
                Capture::Package => outline.package = Some(span),
                Capture::Type => outline.types.extend(definition()),
                Capture::AnonymousType => outline.anonymous_types.push(span),
                Capture::Function => outline.functions.extend(definition()),
                Capture::DefinitionName => {}
                // The parser invents empty nodes to get past an error.
                Capture::Node(..) if span.start == span.end => {}
                Capture::Node(kind, role) => outline.nodes.push(Node { span, kind, role }),
                Capture::Import => outline.imports.push(span),
                Capture::Comment => outline.comments.push(span),
                Capture::Doc => outline.docs.push(span),
                Capture::Test => outline.declares_tests = true,
                Capture::TestSuite => has_test_suite = true,
            }
        }
        outline.has_test_function = outline.functions.iter().any(|it| text[it.name.range()].starts_with("test"));
        outline.declares_tests |= has_test_suite && outline.has_test_function;
        outline.put_in_order();
        outline
    }
}

impl Outline {
    /// Matches arrive as they end, which is almost but not quite source order.
    fn put_in_order(&mut self) {
        self.types.sort_by_key(|it| it.span.tree_order());
        self.anonymous_types.sort_by_key(|it| it.tree_order());
        self.functions.sort_by_key(|it| it.span.tree_order());
        self.nodes.sort_by_key(|it| it.span.tree_order());
        self.docs.sort_by_key(|it| it.start);
        let mut docs = self.docs.iter().peekable();
        self.nodes.retain(|node| {
            while docs.next_if(|doc| doc.end <= node.span.start).is_some() {}
            !docs.peek().is_some_and(|doc| doc.contains(node.span))
        });
        self.nodes.shrink_to_fit();
    }
}
