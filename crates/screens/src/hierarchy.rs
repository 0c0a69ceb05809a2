//! What is on a screen, as a tree.

use faultlens_core::wording::clip;
use serde::{Deserialize, Serialize};

/// A rectangle. The right and bottom edges lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the edges need no words")]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    /// Zero if the edges are the wrong way round.
    pub fn width(self) -> u32 {
        self.right.saturating_sub(self.left).max(0).unsigned_abs()
    }

    /// Zero if the edges are the wrong way round.
    pub fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top).max(0).unsigned_abs()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }
}

/// A view: a container or a leaf.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// The index of its container among the hierarchy's nodes.
    pub parent: Option<usize>,
    /// As in `android.widget.Button`.
    pub class: String,
    /// As in `org.example:id/save`. On iOS, the accessibility identifier.
    pub resource_id: String,
    /// What it shows.
    pub text: String,
    /// What a screen reader says of it.
    pub description: String,
    /// What an empty field shows.
    pub hint: String,
    /// Where it is, if the dump says.
    pub bounds: Option<Bounds>,
    /// Whether it is displayed and has an area.
    pub is_visible: bool,
    /// Whether the dump says that it can be clicked or checked.
    pub is_interactive: bool,
}

impl Node {
    /// The resource id without its package: `save`.
    pub fn id(&self) -> &str {
        after_last(&self.resource_id, &['/'])
    }

    /// The class without its package: `Button`.
    pub fn kind(&self) -> &str {
        let name = after_last(&self.class, &['.', '$']);
        name.strip_prefix("XCUIElementType").unwrap_or(name)
    }

    /// A few words by which to show it.
    pub fn label(&self) -> String {
        let name = self.labels().chain([self.id()]).find(|name| !name.is_empty()).unwrap_or(self.kind());
        clip(&name.split_whitespace().collect::<Vec<_>>().join(" "), 60)
    }

    /// What a user can read or hear of it.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        [&self.text, &self.description, &self.hint].into_iter().map(|it| it.trim()).filter(|it| !it.is_empty())
    }
}

fn after_last<'a>(name: &'a str, separators: &[char]) -> &'a str {
    name.rsplit(separators).next().unwrap_or(name)
}

/// The views of one screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hierarchy {
    /// The activity, if the root element has an `activity` attribute.
    pub activity: Option<String>,
    /// The package of the first node that names one.
    pub package: Option<String>,
    /// Every node, each container before what it holds.
    pub nodes: Vec<Node>,
    /// Indices into `nodes`.
    pub(crate) leaves: Vec<usize>,
}

impl Hierarchy {
    /// The visible leaves, each with its position among all leaves.
    pub fn components(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.leaves.iter().map(|&idx| &self.nodes[idx]).enumerate().filter(|(_, node)| node.is_visible)
    }

    /// The leaf at a position, if it is visible.
    pub fn component(&self, position: usize) -> Option<&Node> {
        self.leaves.get(position).map(|&idx| &self.nodes[idx]).filter(|node| node.is_visible)
    }

    /// The containers of a node, nearest first.
    pub fn ancestors<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        self.ancestor_indices(node).map(|idx| &self.nodes[idx])
    }

    pub(crate) fn ancestor_indices(&self, node: &Node) -> impl Iterator<Item = usize> {
        std::iter::successors(node.parent, |&idx| self.nodes[idx].parent)
    }

    /// The activity's class without its package, and without the window that crawlers add in brackets.
    pub fn activity_name(&self) -> Option<&str> {
        let class = self.activity.as_deref()?.split('(').next()?.trim();
        Some(after_last(class, &['.', '/'])).filter(|name| name.starts_with(char::is_uppercase))
    }

    /// From the display's corner to the far edges of the windows. Scrolled content can reach further.
    pub fn extent(&self) -> Option<Bounds> {
        let reach = |only_windows: bool| {
            let nodes = self.nodes.iter().filter(|node| node.parent.is_none() || !only_windows);
            let all = nodes.filter_map(|node| node.bounds).fold(Bounds::default(), |all, bounds| Bounds {
                right: all.right.max(bounds.right),
                bottom: all.bottom.max(bounds.bottom),
                ..all
            });
            (!all.is_empty()).then_some(all)
        };
        reach(true).or_else(|| reach(false))
    }

    /// iOS measures in points, and Android in pixels.
    pub(crate) fn is_in_points(&self) -> bool {
        self.nodes.first().is_some_and(|node| node.class.starts_with("XCUIElementType"))
    }

    /// What two captures of one screen share: the windows' places, and the nested classes and ids.
    pub(crate) fn structure(&self) -> Structure<'_> {
        let nodes = self
            .nodes
            .iter()
            .map(|node| (node.parent, &*node.class, &*node.resource_id, node.bounds.filter(|_| node.parent.is_none())));
        Structure(self.activity.as_deref(), nodes.collect())
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Structure<'a>(Option<&'a str>, Vec<Shape<'a>>);

type Shape<'a> = (Option<usize>, &'a str, &'a str, Option<Bounds>);
