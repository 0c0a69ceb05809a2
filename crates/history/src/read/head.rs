//! What a declaration says apart from its body.

use super::outline::{holders, is_body, loose_annotations};
use super::roles::{Label, Role};
use super::{TokenClass, Tree, is_word};

const ACCESS: &[&str] = &["public", "protected", "private", "internal", "export", "pub"];
const CLASS_KEYWORDS: &[&str] = &[
    "class",
    "interface",
    "@interface",
    "enum",
    "record",
    "struct",
    "union",
    "trait",
    "impl",
    "object",
    "type",
    "mod",
];
/// Keywords in a declaration that are no modifiers.
const FILLERS: &[&str] = &["def", "fn", "func", "fun", "function", "for", "foreach", "in", "of", "instanceof"];

/// The head of a class, a function, a field or a variable. Each part is spelled without its layout and comments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Head {
    /// Such as `class` or `interface`.
    pub keyword: String,
    pub access: String,
    /// In alphabetical order, as are the annotations and the exceptions.
    pub modifiers: Vec<String>,
    pub annotations: Vec<String>,
    pub exceptions: Vec<String>,
    pub type_parameters: String,
    /// The type of a variable, or that of a function's result.
    pub value_type: String,
    pub bases: String,
    /// A variable's first value, or a parameter's default.
    pub value: String,
}

impl Head {
    pub(super) fn read(tree: &Tree, text: &str, at: usize) -> Self {
        let mut head = Self::default();
        let outer = holders(tree, at).last().unwrap_or(at);
        let is_variable = !matches!(tree.role(at), Role::Class | Role::Function | Role::Lambda);
        head.annotations.extend(loose_annotations(tree, outer).map(|it| spell(tree, text, it)));
        let mut dimensions = String::new();
        for holder in holders(tree, at) {
            let mut is_value = false;
            for child in tree.children(holder) {
                let (node, word) = (&tree.nodes[child], &text[tree.nodes[child].span.range()]);
                match (node.role, node.label) {
                    (Role::Compound(_), Label::None) | (_, Label::Alternative) => {}
                    (_, Label::Value) if is_variable => head.value = spell(tree, text, child),
                    _ if std::mem::take(&mut is_value) => head.value = spell(tree, text, child),
                    _ if is_body(tree, child) => {}
                    (Role::Mark, _) if word == "=" => is_value = is_variable,
                    (Role::Mark, _) if word == "..." => dimensions.push_str(word),
                    (_, Label::Dimensions) => dimensions += &spell(tree, text, child),
                    (Role::Modifiers, _) => tree.children(child).for_each(|it| head.modify(tree, text, it)),
                    (Role::Modifier | Role::Annotation | Role::Mark, _) => head.modify(tree, text, child),
                    (Role::TypeParameters, _) => head.type_parameters += &spell(tree, text, child),
                    (Role::Bases, _) => head.bases += &spell(tree, text, child),
                    (Role::Throws, _) => {
                        let types = tree.children(child).filter(|&it| tree.role(it) != Role::Mark);
                        head.exceptions.extend(types.map(|it| spell(tree, text, it)));
                    }
                    (Role::Type, _) | (_, Label::Type) if tree.role(at) != Role::Class => {
                        head.value_type = spell(tree, text, child).trim_start_matches([':', ' ']).to_owned();
                    }
                    // Java does not label the type of a parameter that takes the rest of the arguments.
                    (Role::Other | Role::OtherName, Label::None)
                        if text[node.span.end as usize..].trim_start().starts_with("...") =>
                    {
                        head.value_type = spell(tree, text, child);
                    }
                    _ => {}
                }
            }
        }
        head.value_type += &dimensions;
        // A Java pattern has its type where a value would be.
        if tree.children(at).any(|it| &text[tree.nodes[it].span.range()] == "instanceof") {
            head.value_type = std::mem::take(&mut head.value);
        }
        // C has the value, and part of the type, in the declarator.
        for declarator in tree.declarators(at).skip(1) {
            if let Some(value) = tree.child(declarator, Label::Value) {
                head.value = spell(tree, text, value);
            }
            if text[tree.nodes[declarator].span.range()].starts_with(['*', '&']) {
                head.value_type.push('*');
            }
        }
        for list in [&mut head.modifiers, &mut head.annotations, &mut head.exceptions] {
            list.sort();
        }
        head
    }

    fn modify(&mut self, tree: &Tree, text: &str, at: usize) {
        let word = spell(tree, text, at);
        if tree.role(at) == Role::Annotation {
            self.annotations.push(word);
        } else if word.split('(').next().is_some_and(|it| ACCESS.contains(&it)) {
            self.access += &word;
        } else if CLASS_KEYWORDS.contains(&word.as_str()) {
            self.keyword = word;
        } else if word.bytes().next().is_some_and(is_word) && !FILLERS.contains(&word.as_str()) {
            self.modifiers.push(word);
        }
    }
}

/// A node's tokens, with a space only between words and after a comma.
pub(super) fn spell(tree: &Tree, text: &str, at: usize) -> String {
    let (mut spelled, mut follows_word) = (String::new(), false);
    for token in &tree.tokens[tree.nodes[at].tokens.clone()] {
        let is_word = token.class != TokenClass::Punctuation;
        if is_word && (follows_word || spelled.ends_with([',', '?'])) {
            spelled.push(' ');
        }
        spelled += &text[token.span.range()];
        follows_word = is_word;
    }
    spelled
}
