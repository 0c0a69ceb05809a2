//! Reads the XML that uiautomator and Appium write, with what adb prints around it.

use std::io::Read;

use faultlens_core::wording::{clip, megabytes, number};
use faultlens_core::{Diagnostic, limits};
use faultlens_formats::read_text;
use faultlens_formats::xml::{self, Element};
use quick_xml::escape::escape;

use crate::{Bounds, Hierarchy, Node};

const REMAKE: &str = "Capture the screen again: `adb shell uiautomator dump`, then `adb pull /sdcard/window_dump.xml`.";

/// Elements that are no views. `uiautomator dump --windows` writes the first three.
const WRAPPERS: [&str; 5] = ["displays", "display", "window", "hierarchy", "AppiumAUT"];

/// How the lines start that adb and some devices are known to print before a dump.
const CHATTER: [&str; 4] =
    ["* daemon ", "adb server ", "WARNING: linker: ", "java.io.FileNotFoundException: /data/system/theme"];

/// uiautomator's last words, in its own spelling. They are all there is if the dump went to a file on the device.
const DUMPED: &str = "UI hierchary dumped to:";

/// What uiautomator prints instead of a dump.
const FAILURES: [&str; 2] = ["ERROR: could not get idle state", "ERROR: null root node returned"];

impl Hierarchy {
    /// Whether a file has the extension that the tools give a dump.
    pub fn is_named_as_dump(path: &str) -> bool {
        let path = path.to_lowercase();
        [".xml", ".uix"].iter().any(|extension| path.trim_end_matches(".gz").ends_with(extension))
    }

    /// Whether a file that starts with these bytes is a dump. Under a dump's name, any lines may come first, and what
    /// a failed attempt leaves counts too. Under another, that is a text which quotes a dump or an error.
    pub fn is_dump(path: &str, head: &[u8]) -> bool {
        let Ok(head) = read_text(head) else { return false };
        if Self::is_named_as_dump(path) {
            return Self::is_in(&head) || failure(after_chatter(&head)).is_some();
        }
        CHATTER.iter().chain(&["<", DUMPED]).any(|start| head.trim_start().starts_with(start)) && Self::is_in(&head)
    }

    /// Whether a text is a dump, but for any lines before it.
    pub fn is_in(text: &str) -> bool {
        let text = after_chatter(text);
        match xml::root_element(text).as_deref() {
            Some("hierarchy") => ["rotation=", "<node", "bounds="].iter().any(|mark| text.contains(mark)),
            Some("displays") => text.contains("<hierarchy"),
            root => matches!(root, Some("AppiumAUT" | "XCUIElementTypeApplication")),
        }
    }

    /// Reads a dump.
    pub fn read(file: impl Read) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        file.take(limits::SCREEN_DUMP_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limits::SCREEN_DUMP_BYTES {
            let cause = format!("The dump is larger than {}.", megabytes(limits::SCREEN_DUMP_BYTES));
            return Err(Diagnostic::error(cause, "Save one screen to a file."));
        }
        let text = read_text(&bytes[..])?;
        let document = after_chatter(&text);
        if let Some(failure) = failure(document) {
            return Err(failure);
        }
        if !Self::is_in(document) {
            return Err(Diagnostic::error("The file is not a dump from uiautomator or Appium.", REMAKE));
        }
        let n_skipped = text[..text.len() - document.len()].matches('\n').count() as u64;
        let hierarchy = parse(document).map_err(|it| Diagnostic { line: it.line.map(|n| n + n_skipped), ..it })?;
        match hierarchy.nodes.is_empty() {
            true => Err(Diagnostic::error("The dump holds no view.", format!("Unlock the device. {REMAKE}"))),
            false => Ok(hierarchy),
        }
    }

    /// A dump that reads as this hierarchy.
    pub fn to_xml(&self) -> String {
        let attribute = |name: &str, value: &str| format!(" {name}=\"{}\"", escape(value));
        let mut xml = "<hierarchy rotation=\"0\"".to_owned();
        xml.extend(self.activity.iter().map(|activity| attribute("activity", activity)));
        xml.extend(self.package.iter().map(|package| attribute("package", package)));
        xml.push('>');
        let mut open = Vec::new();
        for (idx, node) in self.nodes.iter().enumerate() {
            while open.last().copied() != node.parent && open.pop().is_some() {
                xml += "</node>";
            }
            open.push(idx);
            let bounds = node.bounds.map(|it| format!("[{},{}][{},{}]", it.left, it.top, it.right, it.bottom));
            let attributes = [
                ("class", &*node.class),
                ("resource-id", &node.resource_id),
                ("text", &node.text),
                ("content-desc", &node.description),
                ("hint", &node.hint),
                ("bounds", &bounds.unwrap_or_default()),
                ("displayed", if node.is_visible { "" } else { "false" }),
                ("clickable", if node.is_interactive { "true" } else { "" }),
            ];
            xml += "\n<node";
            xml.extend(attributes.iter().filter(|it| !it.1.is_empty()).map(|(name, value)| attribute(name, value)));
            xml.push('>');
        }
        xml + &"</node>".repeat(open.len()) + "</hierarchy>\n"
    }
}

/// The text from the first line that opens a document, or else from uiautomator's message.
fn after_chatter(text: &str) -> &str {
    let text = text.trim_start();
    if text.starts_with('<') {
        return text;
    }
    let line_with = |starts: &[&str]| {
        let mut rests = [text].into_iter().chain(text.match_indices('\n').map(|(at, _)| &text[at + 1..]));
        rests.find(|rest| starts.iter().any(|start| rest.starts_with(start)))
    };
    let document = line_with(&["<?xml", "<hierarchy", "<displays", "<AppiumAUT"]);
    document.or_else(|| line_with(&FAILURES)).or_else(|| line_with(&[DUMPED])).unwrap_or(text)
}

fn failure(text: &str) -> Option<Diagnostic> {
    let line = clip(text.lines().next()?.trim(), 100);
    if let Some(path) = line.strip_prefix(DUMPED) {
        let cause = format!("The file holds uiautomator's message, and not the dump, which went to{path}.");
        return Some(Diagnostic::error(cause, REMAKE));
    }
    FAILURES.iter().any(|start| line.starts_with(start)).then(|| {
        let remedy = "Turn the device's animations off, wait until the screen is still, and capture it again.";
        Diagnostic::error(format!("uiautomator made no dump, and said “{line}”"), remedy)
    })
}

fn parse(document: &str) -> Result<Hierarchy, Diagnostic> {
    let mut hierarchy = Hierarchy::default();
    // For each open element, the innermost view that it is or lies in.
    let mut open: Vec<Option<usize>> = Vec::new();
    xml::walk(document.as_bytes(), REMAKE, |step| {
        match step {
            xml::Node::Start(..) if open.is_empty() && !hierarchy.nodes.is_empty() => {
                return Err(Diagnostic::error("The file holds more than one dump.", "Save one screen to a file."));
            }
            xml::Node::Start(..) if hierarchy.nodes.len() == limits::SCREEN_NODES => {
                let cause = format!("The dump has more than {} views.", number(limits::SCREEN_NODES as u64));
                return Err(Diagnostic::error(cause, "Capture it with `uiautomator dump --compressed`."));
            }
            xml::Node::Start(name, element) => {
                let parent = open.last().copied().flatten();
                hierarchy.package = hierarchy.package.take().or_else(|| filled(&element, "package"));
                if WRAPPERS.contains(&name) {
                    hierarchy.activity = hierarchy.activity.take().or_else(|| filled(&element, "activity"));
                    open.push(parent);
                } else {
                    // A node is a leaf until its first child comes, which is the very next node.
                    hierarchy.leaves.pop_if(|leaf| Some(*leaf) == parent);
                    hierarchy.leaves.push(hierarchy.nodes.len());
                    open.push(Some(hierarchy.nodes.len()));
                    hierarchy.nodes.push(Node { parent, ..node(name, &element)? });
                }
            }
            xml::Node::End(_) => drop(open.pop()),
            xml::Node::Text(_) => {}
        }
        Ok(())
    })?;
    Ok(hierarchy)
}

fn filled(element: &Element<'_>, name: &str) -> Option<String> {
    element.get(name).filter(|value| !value.is_empty())
}

fn node(name: &str, element: &Element<'_>) -> Result<Node, Diagnostic> {
    let first = |names: &[&str]| names.iter().find_map(|name| filled(element, name)).unwrap_or_default();
    let any_is = |names: &[&str], value: &str| names.iter().any(|name| element.text(name).eq_ignore_ascii_case(value));
    let bounds = bounds(element)?;
    let description = first(&["content-desc", "label"]);
    Ok(Node {
        parent: None,
        class: filled(element, "class").unwrap_or_else(|| name.to_owned()),
        // iOS repeats the label as the name where a view has no identifier.
        resource_id: filled(element, "resource-id")
            .or_else(|| filled(element, "name").filter(|name| *name != description))
            .unwrap_or_default(),
        text: first(&["text", "value"]),
        description,
        hint: first(&["hint", "placeholderValue"]),
        bounds,
        is_visible: !any_is(&["displayed", "visible", "visible-to-user"], "false")
            && !bounds.is_some_and(Bounds::is_empty),
        is_interactive: any_is(&["clickable", "long-clickable", "checkable"], "true"),
    })
}

fn bounds(element: &Element<'_>) -> Result<Option<Bounds>, Diagnostic> {
    if let Some(text) = filled(element, "bounds") {
        let edges = text.split(['[', ']', ',', ' ']).filter(|edge| !edge.is_empty()).map(str::parse);
        return match edges.collect::<Result<Vec<i32>, _>>().as_deref() {
            Ok(&[left, top, right, bottom]) => Ok(Some(Bounds { left, top, right, bottom })),
            _ => {
                let cause = format!("The bounds `{}` are not of the form [left,top][right,bottom].", clip(&text, 40));
                Err(Diagnostic::error(cause, REMAKE))
            }
        };
    }
    let place = ["x", "y", "width", "height"].map(|name| element.text(name).parse::<f64>().ok());
    let [Some(x), Some(y), Some(width), Some(height)] = place else { return Ok(None) };
    Ok(Some(Bounds { left: x as i32, top: y as i32, right: (x + width) as i32, bottom: (y + height) as i32 }))
}
