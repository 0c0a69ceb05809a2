//! What an XML resource names: a layout, a menu, preferences, a navigation graph, strings or the manifest.

use faultlens_core::Diagnostic;
use faultlens_formats::xml::{self, Element, Node};

use super::name::{Name, identifiers, is_in_identifier, plain, unescaped};

/// Attributes whose value a user sees or hears.
const SHOWN: &str = "contentDescription dialogTitle entries helperText hint label queryHint subtitle summary \
    summaryOff summaryOn text textOff textOn title titleCondensed tooltipText";
const CLASSES: &str = "actionProviderClass actionViewClass class context fragment name targetActivity type";

/// What an attribute does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Id,
    Shows,
    /// Code finds a preference by its key.
    Key,
    /// `onClick`, or a member in an expression of data binding.
    Calls,
    Class,
    Includes,
    /// The layout that a navigation graph gives for a destination.
    Previews,
}

#[derive(Debug)]
pub(super) struct Reference {
    pub(super) relation: Relation,
    pub(super) name: Name,
    /// As the file has it.
    pub(super) spelling: String,
    pub(super) line: u32,
}

/// An element that names something.
#[derive(Debug)]
pub(super) struct Widget {
    pub(super) tag: String,
    pub(super) line: u32,
    pub(super) references: Vec<Reference>,
}

impl Widget {
    pub(super) fn all(&self, relation: Relation) -> impl Iterator<Item = &Reference> {
        self.references.iter().filter(move |it| it.relation == relation)
    }

    /// What it is known by on a screen.
    pub(super) fn marks(&self) -> impl Iterator<Item = &Reference> {
        self.all(Relation::Id).chain(self.all(Relation::Shows))
    }
}

/// A string, or an item of a list or of plurals.
#[derive(Debug)]
pub(super) struct Text {
    pub(super) name: Name,
    pub(super) line: u32,
    /// What lies around its placeholders, such as `%1$s`. Most have one piece.
    pub(super) pieces: Vec<String>,
}

impl Text {
    /// Whether a plain text is this one with its placeholders filled. A pattern of few letters would fit anything.
    pub(super) fn fits(&self, shown: &str) -> bool {
        let [first, between @ .., last] = &self.pieces[..] else { return false };
        let rest = shown.strip_prefix(&**first).and_then(|rest| rest.strip_suffix(&**last));
        rest.and_then(|rest| between.iter().try_fold(rest, |rest, piece| Some(rest.split_once(&**piece)?.1))).is_some()
            && self.pieces.iter().flat_map(|piece| piece.chars()).filter(|c| c.is_alphabetic()).count() >= 4
    }
}

/// The names in one XML file.
#[derive(Debug, Default)]
pub struct Markup {
    pub(super) widgets: Vec<Widget>,
    pub(super) texts: Vec<Text>,
    /// Why the file could not be read to its end. What came before that place is kept.
    pub damage: Option<Diagnostic>,
}

impl Markup {
    /// Reads a file.
    pub fn new(text: &str) -> Self {
        let mut markup = Self::default();
        let (mut is_values, mut list, mut open) = (None, None, None::<(Name, u32, String)>);
        let read = xml::walk(text.as_bytes(), "Mend it, so that the screens lead to all of it.", |node| {
            match node {
                Node::Start(tag, element) => {
                    let (line, name) =
                        (element.line() as u32, || Name::resource(false, "string", &element.get("name")?));
                    match (*is_values.get_or_insert(tag == "resources"), tag) {
                        (false, _) => markup.widgets.extend(widget(tag, &element)),
                        (true, "array" | "plurals" | "string-array") => list = name(),
                        (true, "item") => open = list.clone().map(|name| (name, line, String::new())),
                        (true, "string") => open = name().map(|name| (name, line, String::new())),
                        _ => {}
                    }
                }
                Node::Text(text) => open.iter_mut().for_each(|open| open.2 += text),
                Node::End("item" | "string") => {
                    markup.texts.extend(open.take().map(|(name, line, text)| Text {
                        name,
                        line,
                        pieces: pieces(&text),
                    }));
                }
                Node::End("array" | "plurals" | "string-array") => list = None,
                Node::End(_) => {}
            }
            Ok(())
        });
        Self { damage: read.err(), ..markup }
    }
}

fn pieces(text: &str) -> Vec<String> {
    let text = plain(&unescaped(text));
    let (mut pieces, mut piece, mut rest) = (Vec::new(), String::new(), &*text);
    while let Some((before, after)) = rest.split_once('%') {
        piece += before;
        match after.trim_start_matches(|c: char| c.is_ascii_digit() || "$.,".contains(c)).strip_prefix(['s', 'd', 'f'])
        {
            Some(after) => {
                pieces.push(std::mem::take(&mut piece));
                rest = after;
            }
            None => {
                piece.push('%');
                rest = after.strip_prefix('%').unwrap_or(after);
            }
        }
    }
    pieces.push(piece + rest);
    pieces
}

/// `@+id/save` or `@android:id/list`.
fn resource(value: &str) -> Option<Name> {
    let (kind, name) = value.strip_prefix('@')?.trim_start_matches('+').split_once('/')?;
    let platform_kind = kind.strip_prefix("android:");
    Name::resource(platform_kind.is_some(), platform_kind.unwrap_or(kind), name)
}

fn class(path: &str) -> Option<(Name, &str)> {
    let name = identifiers(path).next_back().filter(|name| name.starts_with(char::is_uppercase))?;
    Some((Name::Capital(name.to_owned()), name))
}

fn widget(tag: &str, element: &Element<'_>) -> Option<Widget> {
    let (mut references, line) = (Vec::new(), element.line() as u32);
    let mut add = |relation, line, found: Option<(Name, &str)>| {
        references.extend(found.map(|(name, it)| Reference { relation, name, spelling: it.to_owned(), line }));
    };
    add(Relation::Class, line, class(tag).filter(|_| tag.contains('.')));
    for (key, value, line) in element.attributes() {
        let ((prefix, key), value, line) = (key.split_once(':').unwrap_or(("", key)), value.trim(), line as u32);
        let is = |keys: &str| keys.split(' ').any(|listed| listed == key);
        let named = resource(value).map(|name| (name, value));
        let written =
            || (!value.is_empty() && !value.starts_with(['@', '?'])).then(|| (Name::literal(&unescaped(value)), value));
        match named {
            _ if value.starts_with("@{") || value.starts_with("@={") => {
                for (at, _) in value.match_indices(['.', ':', '@']) {
                    let rest = &value[at + 1..];
                    let word = rest.split(|c| !is_in_identifier(c) && c != '/').next().unwrap_or_default();
                    let whole = &value[at..=at + word.len()];
                    let is_member = !whole.starts_with('@') && word.starts_with(char::is_lowercase);
                    add(Relation::Calls, line, is_member.then(|| (Name::Function(word.to_owned()), word)));
                    add(
                        Relation::Shows,
                        line,
                        resource(whole).filter(|it| matches!(it, Name::Text(_))).zip(Some(whole)),
                    );
                }
            }
            _ if is(CLASSES) => add(Relation::Class, line, class(value)),
            Some((Name::Layout(_), _)) if prefix != "tools" => add(Relation::Includes, line, named),
            Some((Name::Layout(_), _)) if key == "layout" => add(Relation::Previews, line, named),
            _ if prefix == "tools" => {}
            _ if key == "id" => add(Relation::Id, line, named),
            _ if key == "key" => add(Relation::Key, line, named.or_else(written)),
            _ if key == "onClick" => add(Relation::Calls, line, Some((Name::Function(value.to_owned()), value))),
            _ if is(SHOWN) => add(Relation::Shows, line, named.or_else(written)),
            _ => {}
        }
    }
    let tag = tag.rsplit('.').next().unwrap_or(tag).to_owned();
    (!references.is_empty()).then_some(Widget { tag, line, references })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_read_as_they_are_shown() {
        let markup = Markup::new(
            r#"<resources><string name="a">"Don\'t  <b>Save</b>\u2026"</string><color name="b">#fff</color>
            <plurals name="c"><item>%1$d of <xliff:g>%2$s</xliff:g> notes, 5%%</item></plurals>
            <style name="d"><item name="e">f</item></style><string name="g">%s: %s</string></resources>"#,
        );
        let [save, notes, pair] = &markup.texts[..] else { panic!("{markup:?}") };
        assert_eq!((&save.pieces[..], notes.line), (&["don't save...".to_owned()][..], 2));
        assert!(notes.fits("3 of many notes, 5%") && !notes.fits("3 notes, 5%") && !pair.fits("a: b"));
    }

    #[test]
    fn a_file_that_is_cut_short_keeps_its_start() {
        let markup = Markup::new("<Row>\n<Button\n android:id='@+id/save'/>\n<Text");
        assert_eq!((markup.widgets[0].line, markup.widgets[0].references[0].line), (2, 3));
        assert!(markup.damage.is_some());
    }
}
