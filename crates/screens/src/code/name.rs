//! The names by which screens, resources and code refer to each other.

/// What a name stands for. Each is spelled in one way, so that equal things have equal names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Name {
    /// A view's or a menu item's id.
    Id(String),
    /// A layout, a menu, a screen of preferences or a navigation graph, as `kind/name`.
    Layout(String),
    /// A resource that holds a text or a list of them.
    Text(String),
    /// A text as it is written out.
    Literal(String),
    /// A class or a constant.
    Capital(String),
    Function(String),
}

/// A binding makes `saveButton` of `save_button`, and `ActivityMainBinding` of `activity_main`.
fn folded(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '_' | '.')).flat_map(char::to_lowercase).collect()
}

impl Name {
    pub(super) fn id(name: &str) -> Self {
        Self::Id(folded(name))
    }

    pub(super) fn layout(kind: &str, name: &str) -> Self {
        Self::Layout(format!("{kind}/{}", folded(name)))
    }

    /// Themes write a button's text in capitals, and a resource's white space is not shown as it is written.
    pub(super) fn literal(text: &str) -> Self {
        Self::Literal(plain(text))
    }

    /// The resource that code calls `R.kind.name`, and markup `@kind/name`. The platform's ids stay apart from the app's.
    pub(super) fn resource(is_of_platform: bool, kind: &str, name: &str) -> Option<Self> {
        match (is_of_platform, kind) {
            (true, "id") => Some(Self::id(&format!("android:{name}"))),
            (true, _) => None,
            (_, "id") => Some(Self::id(name)),
            (_, "layout" | "menu" | "navigation" | "xml") => Some(Self::layout(kind, name)),
            (_, "array" | "plurals" | "string") => Some(Self::Text(name.replace('.', "_"))),
            _ => None,
        }
    }

    /// The id of a node of a dump. Compose and React Native write a test tag there, with no package.
    pub(super) fn of_node(node: &crate::Node) -> Option<Self> {
        match node.resource_id.split_once(":id/") {
            Some((package, name)) => Self::resource(package == "android", "id", name),
            None => (!node.resource_id.is_empty()).then(|| Self::id(node.id())),
        }
    }
}

/// A text in lower case, with single spaces and without quotation marks.
pub(super) fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace('"', "").replace('…', "...");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Undoes the backslashes of a string resource, or of a literal in Java or Kotlin.
pub(super) fn unescaped(text: &str) -> String {
    let (mut out, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        out.extend(match (c == '\\').then(|| chars.next()) {
            None => Some(c),
            Some(Some('n' | 't')) => Some(' '),
            Some(Some('u')) => {
                u32::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).ok().and_then(char::from_u32)
            }
            Some(escaped) => escaped,
        });
    }
    out
}

pub(super) fn is_in_identifier(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn identifiers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_in_identifier(c)).filter(|word| !word.is_empty())
}
