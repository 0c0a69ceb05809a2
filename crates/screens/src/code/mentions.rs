//! What a Java or Kotlin file names: resources, the members of bindings, classes and literal texts.

use faultlens_syntax::{NodeKind, Role, Source, Span};

use super::name::{Name, identifiers, unescaped};

/// A longer literal is no text of a screen.
const LONGEST_LITERAL: usize = 300;

#[derive(Debug)]
pub(super) struct Mention {
    pub(super) name: Name,
    pub(super) span: Span,
    /// It is a plain name, which stands for a view only if a layout that the file uses has that id.
    pub(super) is_bound: bool,
}

/// The names in one file, outside its comments.
#[derive(Debug, Default)]
pub struct Mentions(pub(super) Vec<Mention>);

/// The words of the file's code, in order. They are taken from its text, so that a syntax error hides none.
pub(super) fn names(source: &Source) -> impl Iterator<Item = Span> {
    let (text, outline) = (source.text(), source.outline());
    let strings = outline.nodes.iter().filter(|node| node.role == Role::String).map(|node| node.span);
    let mut prose: Vec<_> = strings.chain(outline.comments.iter().copied()).collect();
    prose.sort_by_key(|span| span.start);
    let (mut prose, mut prose_end) = (prose.into_iter().peekable(), 0);
    let mut known = outline.nodes.iter().filter(|node| node.kind == NodeKind::Name).peekable();
    identifiers(text).filter_map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let span = Span::from(start..start + word.len());
        while let Some(passed) = prose.next_if(|it| it.start <= span.start) {
            prose_end = passed.end.max(prose_end);
        }
        while known.next_if(|node| node.span.start < span.start).is_some() {}
        // A string can hold code, as in `"${binding.title}"`.
        (prose_end <= span.start || known.peek().is_some_and(|node| node.span == span)).then_some(span)
    })
}

/// The ways in which a file can reach a view without saying `R.id`.
struct Access<'a> {
    /// Variables whose type is a binding.
    holders: Vec<&'a str>,
    has_synthetics: bool,
    /// `with(binding)` and its like make a binding the receiver of bare names.
    opens_binding: bool,
}

fn is_binding_class(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.len() > "Binding".len() && name.ends_with("Binding")
}

impl<'a> Access<'a> {
    fn new(source: &'a Source, names: &[Span]) -> Self {
        let gap = |pair: &[Span]| source.text().get(pair[0].end as usize..pair[1].start as usize).map(str::trim);
        let holder = |pair: &[Span]| match (source.slice(pair[0]), gap(pair)?, source.slice(pair[1])) {
            (class, "", variable) | (variable, ":" | "=", class) if is_binding_class(class) => Some(variable),
            _ => None,
        };
        let mut access = Self {
            holders: names.windows(2).filter_map(holder).collect(),
            has_synthetics: false,
            opens_binding: false,
        };
        access.opens_binding = names.windows(2).any(|pair| match (source.slice(pair[0]), source.slice(pair[1])) {
            ("with", name) | (name, "apply" | "run") if access.is_binding(name) => true,
            (name, _) => is_binding_class(name) && gap(pair) == Some("."),
        }) && source.language().name == "Kotlin";
        access
    }

    fn is_binding(&self, name: &str) -> bool {
        self.holders.contains(&name) || name.ends_with("binding") || name.ends_with("Binding")
    }

    fn reaches_view(&self, receiver: Option<&str>) -> bool {
        match receiver {
            Some(name) => self.is_binding(name) || (self.has_synthetics && name.to_lowercase().ends_with("view")),
            None => self.has_synthetics || self.opens_binding,
        }
    }
}

impl Mentions {
    /// Reads a file.
    pub fn new(source: &Source) -> Self {
        let (outline, mut mentions) = (source.outline(), Vec::new());
        let mut add = |name, span, is_bound| mentions.push(Mention { name, span, is_bound });
        let is_imported = |span: &Span| outline.imports.iter().any(|import| import.contains(*span));
        let names: Vec<_> = names(source).filter(|span| !is_imported(span)).collect();
        let mut access = Access::new(source, &names);
        for &span in &outline.imports {
            let path = source.slice(span).split_once("kotlinx.android.synthetic.").map(|it| it.1);
            if let Some(layout) = path.and_then(|path| identifiers(path).nth(1)) {
                access.has_synthetics = true;
                add(Name::layout("layout", layout), span, false);
            }
        }

        // The names of the chain `a.b.c` that ends here, and whether it has gone through a binding.
        let (mut chain, mut is_in_binding) = (Vec::<Span>::new(), false);
        for span in names {
            let before = source.text()[..span.start as usize].trim_end();
            let receiver_end = before.strip_suffix('.').map(|it| it.trim_end_matches(['?', '!']).trim_end().len());
            if receiver_end.is_none() || chain.last().map(|last| last.end as usize) != receiver_end {
                (chain, is_in_binding) = (Vec::new(), false);
            }
            chain.push(span);
            let back = |n: usize| chain.len().checked_sub(n + 1).map(|idx| source.slice(chain[idx]));
            let (word, is_called) = (source.slice(span), source.text()[span.end as usize..].starts_with('('));
            if let (Some("R" | "R2"), Some(kind)) = (back(2), back(1)) {
                let whole = Span { start: chain[chain.len() - 3].start, end: span.end };
                Name::resource(back(3) == Some("android"), kind, word).into_iter().for_each(|it| add(it, whole, false));
            } else if word.starts_with(char::is_uppercase) {
                add(Name::Capital(word.to_owned()), span, false);
                if let Some(layout) = word.strip_suffix("Binding").filter(|it| !it.is_empty()) {
                    add(Name::layout("layout", layout), span, false);
                }
            } else if !is_called && receiver_end.is_some() == back(1).is_some() {
                // `binding.header.title` is a view of an included layout.
                is_in_binding |= back(1).is_some_and(|receiver| access.is_binding(receiver));
                if is_in_binding || access.reaches_view(back(1)) {
                    add(Name::id(word), span, true);
                }
            }
        }
        for node in outline.nodes.iter().filter(|it| it.role == Role::String) {
            let text = source.slice(node.span);
            if text.len() <= LONGEST_LITERAL && text.chars().filter(|c| c.is_alphabetic()).count() > 1 {
                add(Name::literal(&unescaped(text)), node.span, false);
            }
        }
        Self(mentions)
    }
}
