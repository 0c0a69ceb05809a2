//! A file's outline, put together from pieces that parse alone. Most are the same from version to version, and are
//! parsed only once.

use std::ops::Range;
use std::rc::Rc;

use faultlens_syntax::{Language, Span};
use foldhash::HashMap;

use super::cuts::cut;
use super::tree::{joined, place_in};
use super::{Member, Outline, ROOT, Sort, Tree, Unit};

/// Some members, between the lines that open and close their containers.
pub(crate) struct Piece {
    text: String,
    tree: Tree,
    outline: Outline,
}

/// Where in its file a member's piece lies.
#[derive(Clone)]
pub(crate) struct Home(Rc<[Range<usize>]>);

/// Gives the piece with some text.
type Parse<'a> = &'a dyn Fn(String) -> Rc<Piece>;

impl Piece {
    pub fn parse(language: &'static Language, text: String) -> Self {
        let tree = Tree::parse(language, &text);
        Self { outline: Outline::of_tree(&tree, &text), tree, text }
    }
}

impl Home {
    /// That of a class has only its first members.
    pub fn unit(&self, text: &str, member: &Member, parse: Parse) -> Unit {
        let piece = parse(joined(text, &self.0));
        let is_same = |it: &&Member| it.sort == member.sort && place_in(&self.0, it.name) == member.name;
        // An error in a body can hide its function from the parser. All of the piece then stands for the body.
        let member = piece.outline.members.iter().find(is_same).unwrap_or(&piece.outline.members[ROOT]);
        Unit::read(&piece.tree, &piece.text, member)
    }
}

/// The outline of a file, and the home of each member but the root.
pub(crate) fn assemble(language: &str, text: &str, parse: Parse) -> (Outline, Vec<Home>) {
    let (mut outline, mut homes, mut known) = (Outline::empty(text), Vec::new(), HashMap::default());
    for (ranges, hollow) in cut(language, text) {
        let hollow = hollow.and_then(|hollow| {
            let piece = parse(hollow.text);
            let has_body = |it: &Member| it.sort == Sort::Function && it.body_start as usize == hollow.body_start;
            piece.outline.members.last().is_some_and(has_body).then_some((piece, hollow.ranges))
        });
        let (piece, parsed) = hollow.unwrap_or_else(|| (parse(joined(text, &ranges)), ranges.clone()));
        let (home, place) = (Home(ranges.into()), |span| place_in(&parsed, span));
        outline.package = piece.outline.package.map(place).or(outline.package);
        let mut indexes = vec![ROOT];
        for member in &piece.outline.members[ROOT + 1..] {
            let (name, span) = (place(member.name), place(member.span));
            let index = *known.entry((name.start, member.sort)).or_insert_with(|| {
                let doc_start = place(Span { start: member.doc_start, ..member.span }).start;
                let body_start = place(Span { start: member.body_start, ..member.span }).start;
                let body_start = if member.body_start < member.span.end { body_start } else { span.end };
                let parent = indexes[member.parent];
                outline.members.push(Member { name, span, doc_start, body_start, parent, ..*member });
                homes.push(home.clone());
                homes.len()
            });
            let end = &mut outline.members[index].span.end;
            *end = span.end.max(*end);
            indexes.push(index);
        }
    }
    (outline, homes)
}
