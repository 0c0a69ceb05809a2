//! Puts screens and components into the words that a report would use for them.

use faultlens_core::wording::clip;
use faultlens_retrieval::{Bag, words};
use foldhash::HashSet;

use crate::{Hierarchy, Node};

/// A container with more labels than this is no row, and its labels say nothing of one component.
const ROW_LABELS: usize = 3;
/// An encoder gets this much of a label. A long text is content, and would drown what the component is.
const LABEL_CHARS: usize = 120;
/// The sentence model reads 256 tokens, which is less than this.
const SCREEN_CHARS: usize = 2000;

/// What a component is to a user. Bugs show in controls and content, and seldom in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Control,
    Content,
    /// A title, a tab or a field's name. It has no id, so the app's code does not set it.
    Caption,
    /// A divider, a spacer or an empty layout.
    Filler,
}

/// Ends of class names, with what people call such a view. The first that fits counts.
const KINDS: [(&str, &str, Role); 24] = [
    ("EditText", "text field", Role::Control),
    ("AutoCompleteTextView", "text field", Role::Control),
    ("Field", "text field", Role::Control),
    ("CheckedTextView", "option", Role::Control),
    ("RadioButton", "radio button option", Role::Control),
    ("CheckBox", "checkbox", Role::Control),
    ("Switch", "switch", Role::Control),
    ("SwitchCompat", "switch", Role::Control),
    ("ToggleButton", "toggle button", Role::Control),
    ("ImageButton", "icon button", Role::Control),
    ("Button", "button", Role::Control),
    ("Spinner", "dropdown", Role::Control),
    ("SeekBar", "slider", Role::Control),
    ("Slider", "slider", Role::Control),
    ("RatingBar", "rating", Role::Control),
    ("Picker", "picker", Role::Control),
    ("ProgressBar", "loading progress bar", Role::Content),
    ("TextView", "text", Role::Content),
    ("StaticText", "text", Role::Content),
    ("ImageView", "image", Role::Content),
    ("Image", "image", Role::Content),
    ("RecyclerView", "list", Role::Content),
    ("ListView", "list", Role::Content),
    ("WebView", "web page", Role::Content),
];

/// What programmers shorten in ids.
const ABBREVIATIONS: [(&str, &str); 10] = [
    ("btn", "button"),
    ("desc", "description"),
    ("fab", "floating action button"),
    ("img", "image"),
    ("lbl", "label"),
    ("msg", "message"),
    ("nav", "navigation"),
    ("pref", "preference"),
    ("pwd", "password"),
    ("txt", "text"),
];

/// One component in words.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub position: usize,
    pub role: Role,
    /// For the sentence model.
    pub phrase: String,
    /// For the lexical ranker.
    pub terms: Bag,
}

/// One screen in words. It is empty for a screenshot alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    pub components: Vec<Component>,
    /// For the sentence model.
    pub text: String,
    /// For the lexical ranker.
    pub terms: Bag,
}

impl Wording {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let activity = spell_out(hierarchy.activity_name().unwrap_or_default().trim_end_matches("Activity"));
        let mut terms = Bag::new(&activity);
        let mut names = vec![activity];
        let rows = Rows::new(hierarchy);
        // Compose, Flutter and web pages give no text an id, and there the lack of one says nothing.
        let has_ids = hierarchy.components().any(|(_, node)| !node.id().is_empty());
        let mut components = Vec::new();
        for (position, node) in hierarchy.components() {
            let (kind, role) = kind_and_role(node);
            let is_caption = has_ids && role == Role::Content && kind == "text" && node.id().is_empty();
            let role = if is_caption { Role::Caption } else { role };
            let labels = distinct(node.labels());
            let id = spell_out(node.id());
            let own = format!("{} {id} {kind}", labels.join(" "));
            terms.add(&own);

            let context = if labels.is_empty() && role != Role::Filler { rows.context(node) } else { String::new() };
            let labels: Vec<_> = labels.iter().map(|label| clip(label, LABEL_CHARS)).collect();
            let name = if id.ends_with(kind) { id.clone() } else { format!("{id} {kind}") };
            let phrase = distinct(labels.iter().chain([&name, &context]).map(|part| part.trim())).join(", ");
            if role != Role::Filler {
                names.push(labels.into_iter().next().unwrap_or(id));
            }
            components.push(Component { position, role, phrase, terms: Bag::new(&format!("{own} {context}")) });
        }
        // Containers name the parts of a screen. A list repeats its rows, so each name counts once.
        let containers = hierarchy.nodes.iter().filter_map(|node| node.parent).map(|idx| &hierarchy.nodes[idx]);
        let containers = containers.filter(|node| node.is_visible);
        for name in distinct(containers.flat_map(|node| node.labels().chain([node.id()]))) {
            terms.add(&spell_out(name));
        }
        let text = clip(&distinct(names.iter().map(String::as_str)).join(", "), SCREEN_CHARS);
        Self { components, text, terms }
    }
}

fn kind_and_role(node: &Node) -> (&'static str, Role) {
    let known = KINDS.iter().find(|kind| node.kind().ends_with(kind.0));
    let (kind, role) = known.map_or(("", Role::Filler), |&(_, kind, role)| (kind, role));
    let is_labelled = node.labels().next().is_some();
    (
        kind,
        if node.is_interactive {
            Role::Control
        } else if is_labelled {
            role.min(Role::Content)
        } else {
            role
        },
    )
}

/// An identifier as words: `btnSave_all` is "button save all".
fn spell_out(id: &str) -> String {
    let words = words(id).into_iter().map(str::to_lowercase);
    let in_full = |word: String| ABBREVIATIONS.iter().find(|it| it.0 == word).map_or(word, |it| it.1.to_owned());
    words.map(in_full).collect::<Vec<_>>().join(" ")
}

/// Each text once, whatever its case, and none that is empty.
fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::default();
    texts.filter(|text| !text.is_empty() && seen.insert(text.to_lowercase())).collect()
}

/// The labels in each container, from which a switch or an icon with none of its own takes its meaning.
struct Rows<'a> {
    hierarchy: &'a Hierarchy,
    /// For each node, the first labels in it: one more than a row can have.
    labels: Vec<Vec<&'a str>>,
}

impl<'a> Rows<'a> {
    fn new(hierarchy: &'a Hierarchy) -> Self {
        let mut labels = vec![Vec::new(); hierarchy.nodes.len()];
        for (idx, node) in hierarchy.nodes.iter().enumerate().filter(|(_, node)| node.is_visible) {
            let Some(label) = node.labels().next() else { continue };
            for holder in hierarchy.ancestor_indices(node).chain([idx]) {
                if labels[holder].len() <= ROW_LABELS {
                    labels[holder].push(label);
                }
            }
        }
        Self { hierarchy, labels }
    }

    /// The first label of a node's row and, if it has no id, that of its nearest container with one.
    fn context(&self, node: &Node) -> String {
        let row = self.hierarchy.ancestor_indices(node).map(|idx| &self.labels[idx]).find(|it| !it.is_empty());
        let label = row.filter(|row| row.len() <= ROW_LABELS).map(|row| clip(row[0], LABEL_CHARS));
        let holder = self.hierarchy.ancestors(node).find(|it| !it.id().is_empty()).filter(|_| node.id().is_empty());
        label.into_iter().chain(holder.map(|it| spell_out(it.id()))).collect::<Vec<_>>().join(", ")
    }
}
