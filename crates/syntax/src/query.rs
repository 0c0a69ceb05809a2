//! Turns the captures of a language's query file into an [`Outline`]. The captures are listed in `outline.rs`.

use std::collections::HashSet;

use tree_sitter::{Query, QueryCursor, StreamingIterator, Tree};

use crate::{Definition, Node, NodeKind, Outline, Role, Span};

#[derive(Clone, Copy)]
enum Capture {
    Package,
    Type,
    AnonymousType,
    Function,
    DefinitionName,
    Node(NodeKind, Role),
    Implied(Role),
    Import,
    Module,
    Comment,
    Doc,
    Test,
    TestSuite,
    TestEntry,
    TestItem,
    Unused,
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
            "module" => Capture::Module,
            "comment" => Capture::Comment,
            "doc" => Capture::Doc,
            "test" => Capture::Test,
            "test.suite" => Capture::TestSuite,
            "test.entry" => Capture::TestEntry,
            "test.item" => Capture::TestItem,
            other if other.starts_with('_') => Capture::Unused,
            other => match other.split_once('.').unwrap_or((other, "")) {
                ("statement", role) => Capture::Node(NodeKind::Statement, Role::named(role)),
                ("expression", role) => Capture::Node(NodeKind::Expression, Role::named(role)),
                ("implied", role) => Capture::Implied(Role::named(role)),
                _ => panic!("the query file has an unknown capture: @{other}"),
            },
        });
        Self { captures: captures.collect(), query }
    }

    pub(crate) fn outline(&self, tree: &Tree, text: &str) -> Outline {
        let mut outline = Outline { has_errors: tree.root_node().has_error(), ..Outline::default() };
        let (mut has_test_suite, mut implied) = (false, Vec::new());
        let mut cursor = QueryCursor::new();
        let mut matches = cursor.matches(&self.query, tree.root_node(), text.as_bytes());
        while let Some(found) = matches.next() {
            let captures = found.captures().iter().map(|at| (self.captures[at.index as usize], at.node));
            let mut captures = captures.filter(|(capture, _)| !matches!(capture, Capture::Unused));
            let Some((capture, node)) = captures.next() else { continue };
            let span = Span::from(node.byte_range());
            // A definition's match holds the declaration, then its name.
            let mut definition =
                || captures.next().map(|(_, name)| Definition { span, name: name.byte_range().into() });
            match capture {
                Capture::Package => outline.package = Some(span),
                Capture::Type => outline.types.extend(definition()),
                Capture::AnonymousType => outline.anonymous_types.push(span),
                Capture::Function => outline.functions.extend(definition()),
                Capture::DefinitionName | Capture::Unused => {}
                // The parser invents empty nodes to get past an error.
                Capture::Node(..) | Capture::Implied(_) if span.start == span.end => {}
                Capture::Node(kind, role) => outline.nodes.push(Node { span, kind, role }),
                Capture::Implied(role) => implied.push(Node { span, kind: NodeKind::Statement, role }),
                Capture::Module => outline.modules.push(span),
                Capture::Import => outline.imports.push(span),
                Capture::Comment => outline.comments.push(span),
                Capture::Doc => outline.docs.push(span),
                Capture::Test => outline.declares_tests = true,
                Capture::TestSuite => has_test_suite = true,
                Capture::TestEntry => outline.has_entry = true,
                Capture::TestItem if outline.test_items.last().is_some_and(|item| item.contains(span)) => {}
                Capture::TestItem => outline.test_items.push(Span { end: item_end(node), ..span }),
            }
        }
        outline.has_test_function = outline.functions.iter().any(|it| text[it.name.range()].starts_with("test"));
        outline.declares_tests |= has_test_suite && outline.has_test_function;
        outline.imply(implied);
        outline.put_in_order();
        outline
    }
}

/// Where the item ends that an attribute stands before. More attributes and comments may come between the two.
fn item_end(attribute: tree_sitter::Node<'_>) -> u32 {
    let mut following = std::iter::successors(Some(attribute), tree_sitter::Node::next_named_sibling);
    let item = following.find(|node| node.kind_id() != attribute.kind_id() && !node.is_extra());
    item.unwrap_or(attribute).end_byte() as u32
}

impl Outline {
    /// Adds those of the statements that start where no other does. Of two, the one with a role is taken.
    fn imply(&mut self, mut implied: Vec<Node>) {
        if implied.is_empty() {
            return;
        }
        let statements = self.nodes.iter().filter(|node| node.kind == NodeKind::Statement);
        let mut starts: HashSet<u32> = statements.map(|node| node.span.start).collect();
        implied.sort_by_key(|node| node.role == Role::Plain);
        implied.retain(|node| starts.insert(node.span.start));
        // A statement stands before an expression of the same span.
        self.nodes.splice(..0, implied);
    }

    /// Matches arrive as they end, which is almost but not quite source order.
    fn put_in_order(&mut self) {
        self.types.sort_by_key(|it| it.span.tree_order());
        self.anonymous_types.sort_by_key(|it| it.tree_order());
        self.functions.sort_by_key(|it| it.span.tree_order());
        // A pattern matches once for each child that fits it.
        self.functions.dedup();
        self.imports.sort_by_key(|it| it.tree_order());
        self.imports.dedup();
        self.test_items.sort_by_key(|it| it.tree_order());
        self.test_items.dedup_by(|inner, outer| outer.contains(*inner));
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
