//! A syntax tree as two flat lists, its nodes and its tokens, so that no depth of nesting can overflow the stack.

use std::cell::RefCell;
use std::iter::successors;
use std::ops::Range;
use std::rc::Rc;

use faultlens_syntax::{Language, Span};

use super::roles::{Label, Role, Roles};
use super::{digest, is_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenClass {
    /// A name that may be a variable's.
    Name,
    /// The name of a member, a type or a label.
    OtherName,
    Literal,
    Keyword,
    Punctuation,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub digest: u64,
    pub span: Span,
    pub class: TokenClass,
}

impl Token {
    /// Whether it is a name or a literal.
    pub fn is_word(&self) -> bool {
        !matches!(self.class, TokenClass::Keyword | TokenClass::Punctuation)
    }
}

pub(super) struct Node {
    pub role: Role,
    pub label: Label,
    pub span: Span,
    pub tokens: Range<usize>,
    pub parent: usize,
    /// The first node that is not inside this one.
    pub next: usize,
}

/// Nodes are in source order, an outer one first. Comments are not among them.
#[derive(Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) tokens: Vec<Token>,
    pub(super) comments: Vec<Span>,
    /// Whether the parser had to recover from a syntax error.
    pub has_errors: bool,
    /// Whether the language is Python, whose blocks have no brackets and are no scopes.
    pub(super) is_indented: bool,
    /// Whether `'a'` and `"a"` mean the same.
    has_one_kind_of_quotes: bool,
}

thread_local! {
    static ROLES: RefCell<Vec<(&'static str, Rc<Roles>)>> = const { RefCell::new(Vec::new()) };
}

fn roles_of(language: &'static Language, grammar: &tree_sitter::Language) -> Rc<Roles> {
    ROLES.with_borrow_mut(|known| {
        let at = known.iter().position(|(name, _)| *name == language.name).unwrap_or_else(|| {
            known.push((language.name, Rc::new(Roles::new(language.name, grammar))));
            known.len() - 1
        });
        known[at].1.clone()
    })
}

impl Tree {
    /// The language must have a grammar, and that must be loaded.
    pub fn parse(language: &'static Language, text: &str) -> Self {
        let parsed = language.parse(text).expect("only files with a grammar are opened");
        let roles = roles_of(language, &parsed.language());
        let (mut tree, mut open, mut cursor) = (Self::default(), Vec::new(), parsed.walk());
        tree.has_errors = parsed.root_node().has_error();
        tree.is_indented = language.name == "Python";
        tree.has_one_kind_of_quotes = matches!(language.name, "Python" | "JavaScript" | "TypeScript" | "TSX");
        loop {
            let node = cursor.node();
            let role = roles.by_kind.get(usize::from(node.kind_id())).copied().unwrap_or(Role::Other);
            let span = Span::from(node.byte_range());
            let parent = open.last().copied().unwrap_or(0);
            if role == Role::Comment || tree.is_indented && role == Role::Expression && is_docstring(node) {
                // Some grammars count a comment's line break.
                let length = text.get(span.range()).map_or(0, |it| it.trim_end_matches('\n').len());
                tree.comments.push(Span { end: span.start + length as u32, ..span });
            } else {
                let label = cursor.field_id().map_or(Label::None, |id| roles.by_field[usize::from(id.get())]);
                let (at, first) = (tree.nodes.len(), tree.tokens.len());
                tree.nodes.push(Node { role, label, span, tokens: first..first, parent, next: at + 1 });
                if role != Role::Quoted && cursor.goto_first_child() {
                    open.push(at);
                    continue;
                }
                tree.add_token(text, at);
            }
            while !cursor.goto_next_sibling() {
                let Some(at) = open.pop() else { return tree };
                cursor.goto_parent();
                tree.nodes[at].next = tree.nodes.len();
                tree.nodes[at].tokens.end = tree.tokens.len();
            }
        }
    }

    /// Parses some ranges of a text, which are in order, as if nothing stood between them.
    pub fn parse_ranges(language: &'static Language, text: &str, ranges: &[Range<usize>]) -> Self {
        let mut tree = Self::parse(language, &joined(text, ranges));
        let spans = tree.nodes.iter_mut().map(|it| &mut it.span).chain(tree.tokens.iter_mut().map(|it| &mut it.span));
        spans.chain(&mut tree.comments).for_each(|span| *span = place_in(ranges, *span));
        tree
    }

    fn add_token(&mut self, text: &str, at: usize) {
        let Node { role, label, span, .. } = self.nodes[at];
        // The parser invents empty nodes to get past an error.
        let Some(mut word) = text.get(span.range()).filter(|word| !word.is_empty()) else { return };
        // Formatters put a comma after the last item of a list that they break up.
        let is_last_item = |rest: &str| rest.starts_with('\n') && rest.trim_start().starts_with([')', ']', '}']);
        if word == "," && is_last_item(&text[span.end as usize..]) {
            return;
        }
        let follows_dot = || self.tokens.last().is_some_and(|it| &text[it.span.range()] == ".");
        let class = match role {
            Role::Name if label == Label::Member || follows_dot() => TokenClass::OtherName,
            Role::Name if text[span.end as usize..].starts_with('(') => TokenClass::OtherName,
            Role::Name => TokenClass::Name,
            Role::OtherName => TokenClass::OtherName,
            Role::Mark if is_word(word.as_bytes()[0]) => TokenClass::Keyword,
            Role::Mark => TokenClass::Punctuation,
            _ => TokenClass::Literal,
        };
        // They also choose between the two kinds of quotes.
        if role == Role::Quoted && self.has_one_kind_of_quotes {
            word = word.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\''])).unwrap_or(word);
        }
        let digest = if role == Role::Quoted { digest((word, word.len())) } else { digest(word) };
        self.tokens.push(Token { digest, span, class });
        self.nodes[at].tokens.end += 1;
    }

    pub(super) fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[at].next;
        let inside = move |child: usize| (child < end).then_some(child);
        successors(inside(at + 1), move |&child| inside(self.nodes[child].next))
    }

    pub(super) fn child(&self, at: usize, label: Label) -> Option<usize> {
        self.children(at).find(|&child| self.nodes[child].label == label)
    }

    pub(super) fn role(&self, at: usize) -> Role {
        self.nodes[at].role
    }

    pub(super) fn parent(&self, at: usize) -> Option<usize> {
        (at > 0).then(|| self.nodes[at].parent)
    }

    /// A node, and what C's declarators wrap, down to the declared name.
    pub(super) fn declarators(&self, at: usize) -> impl Iterator<Item = usize> {
        successors(Some(at), |&outer| self.child(outer, Label::Declarator))
    }

    /// The names that the children with this label declare. Where there is no such child, a node's own names.
    pub(super) fn bound_names(&self, at: usize, label: Label) -> Vec<usize> {
        let is_name = |it: usize| matches!(self.role(it), Role::Name | Role::OtherName);
        let mut names = Vec::new();
        for pattern in self.children(at).filter(|&child| self.nodes[child].label == label) {
            let mut inner = self.declarators(pattern).last().unwrap_or(pattern);
            let (first, end) = (inner, self.nodes[inner].next);
            while inner < end {
                let node = &self.nodes[inner];
                let is_aside =
                    node.role == Role::Access || inner != first && matches!(node.label, Label::Type | Label::Value);
                if !is_aside && (node.role == Role::Name || inner == first && is_name(inner)) {
                    names.push(inner);
                }
                inner = if is_aside { node.next } else { inner + 1 };
            }
        }
        if self.child(at, label).is_none() {
            let is_own = |&it: &usize| self.role(it) == Role::Name && self.nodes[it].label == Label::None;
            names.extend(self.children(at).find(is_own));
        }
        names
    }
}

pub(super) fn joined(text: &str, ranges: &[Range<usize>]) -> String {
    ranges.iter().map(|it| &text[it.clone()]).collect()
}

/// Where a span of some ranges' joined text lies in the text that they were taken from.
pub(super) fn place_in(ranges: &[Range<usize>], span: Span) -> Span {
    let place = |offset: u32| {
        let mut rest = offset as usize;
        let inside = |range: &Range<usize>| {
            let here = (rest < range.len()).then_some(range.start + rest);
            rest = rest.saturating_sub(range.len());
            here
        };
        ranges.iter().find_map(inside).or(ranges.last().map(|it| it.end)).unwrap_or(0) as u32
    };
    let start = place(span.start);
    Span { start, end: if span.end > span.start { place(span.end - 1) + 1 } else { start } }
}

/// A string that stands alone does nothing but document.
fn is_docstring(node: tree_sitter::Node<'_>) -> bool {
    node.child_count() == 1 && node.child(0).is_some_and(|it| it.kind() == "string")
}
