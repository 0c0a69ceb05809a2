//! Who names what, across the resources and the code of an app.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::{FileId, Location};
use faultlens_syntax::{Definition, Source};
use foldhash::HashMap;

use super::markup::{Markup, Reference, Relation, Text, Widget};
use super::mentions::{Mention, Mentions};
use super::name::{Name, plain};
use crate::Node;

/// A Java or Kotlin file.
#[derive(Clone, Copy)]
pub struct CodeFile<'a> {
    /// Its id in the case.
    pub file: FileId,
    /// Its text and outline.
    pub source: &'a Source,
    /// What it names.
    pub mentions: &'a Mentions,
}

/// An XML resource.
#[derive(Clone, Copy)]
pub struct ResourceFile<'a> {
    /// Its id in the case, if its lines can be suspects.
    pub file: Option<FileId>,
    /// `layout`, `menu`, `xml`, `navigation`, `values` or `manifest`.
    pub kind: &'a str,
    /// Its name without `.xml`.
    pub name: &'a str,
    /// What it names.
    pub markup: &'a Markup,
}

/// A line that a screen or a component points at.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    /// The line.
    pub location: Location,
    /// How sure the way there is, from 0 to 1.
    pub strength: f64,
    /// The way there, in sentences. They quote the project's files, and never what a screen shows.
    pub why: String,
}

/// The strongest lead for each key. Of equals, the first stays.
pub(super) struct Best<K>(pub(super) BTreeMap<K, Lead>);

impl<K: Ord> Best<K> {
    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(super) fn strength(&self, key: &K) -> f64 {
        self.0.get(key).map_or(0.0, |lead| lead.strength)
    }

    pub(super) fn offer(&mut self, key: K, location: Location, strength: f64, why: impl FnOnce() -> String) {
        if strength > self.strength(&key) {
            self.0.insert(key, Lead { location, strength, why: why() });
        }
    }

    pub(super) fn sorted(self) -> Vec<Lead> {
        let mut leads: Vec<_> = self.0.into_values().collect();
        leads.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        leads
    }
}

type Index<K, V> = HashMap<K, Vec<V>>;

fn get<'m, K: std::borrow::Borrow<Q> + Eq + std::hash::Hash, Q: Eq + std::hash::Hash + ?Sized, V>(
    index: &'m Index<K, V>,
    key: &Q,
) -> &'m [V] {
    index.get(key).map_or(&[], Vec::as_slice)
}

/// An app's files, indexed by the names in them. Numbers are indices into its lists, which give every order.
pub struct Links<'a> {
    pub(super) code: Vec<CodeFile<'a>>,
    pub(super) resources: Vec<ResourceFile<'a>>,
    /// The name by which each resource is referred to. `layout/` and `layout-land/` share theirs.
    pub(super) layouts: Vec<Name>,
    mentions: Index<&'a Name, (usize, &'a Mention)>,
    references: Index<&'a Name, (usize, &'a Widget, &'a Reference)>,
    types: Index<&'a str, (usize, &'a Definition)>,
    functions: Index<&'a str, (usize, &'a Definition)>,
    texts: Index<&'a str, (usize, &'a Text)>,
    patterns: Vec<(usize, &'a Text)>,
}

impl<'a> Links<'a> {
    /// Indexes the files.
    pub fn new(code: Vec<CodeFile<'a>>, resources: Vec<ResourceFile<'a>>) -> Self {
        let (mut mentions, mut types, mut functions) = (Index::default(), Index::default(), Index::default());
        for (idx, &CodeFile { source, mentions: Mentions(own), .. }) in code.iter().enumerate() {
            own.iter().for_each(|it| mentions.entry(&it.name).or_default().push((idx, it)));
            let outline = source.outline();
            for (definitions, index) in [(&outline.types, &mut types), (&outline.functions, &mut functions)] {
                definitions.iter().for_each(|it| index.entry(source.slice(it.name)).or_default().push((idx, it)));
            }
        }
        let (mut references, mut texts, mut patterns) = (Index::default(), Index::default(), Vec::new());
        for (idx, &ResourceFile { markup, .. }) in resources.iter().enumerate() {
            for widget in &markup.widgets {
                widget.references.iter().for_each(|it| references.entry(&it.name).or_default().push((idx, widget, it)));
            }
            for text in &markup.texts {
                match &text.pieces[..] {
                    [whole] => texts.entry(whole.as_str()).or_default().push((idx, text)),
                    _ => patterns.push((idx, text)),
                }
            }
        }
        let layouts = resources.iter().map(|it| Name::layout(it.kind, it.name)).collect();
        Self { code, resources, layouts, mentions, references, types, functions, texts, patterns }
    }

    pub(super) fn at(&self, code_idx: usize, offset: u32) -> Location {
        Location { file: self.code[code_idx].file, line: self.code[code_idx].source.line_of(offset) }
    }

    /// Where code has a name.
    pub(super) fn mentions(&self, name: &Name) -> Vec<(usize, &'a Mention)> {
        let mut mentions = get(&self.mentions, name).to_vec();
        if mentions.iter().any(|it| it.1.is_bound) {
            let declaring = self.references(name, Relation::Id).map(|it| &self.layouts[it.0]);
            let users: BTreeSet<_> = self.with_includers(declaring).into_iter().flat_map(|it| self.users(it)).collect();
            mentions.retain(|(idx, mention)| !mention.is_bound || users.iter().any(|user| user.0 == *idx));
        }
        mentions
    }

    /// The files that have a name, each with the offset of its first use.
    pub(super) fn users(&self, name: &Name) -> Vec<(usize, u32)> {
        let mut users: Vec<_> = self.mentions(name).into_iter().map(|(idx, it)| (idx, it.span.start)).collect();
        users.dedup_by_key(|it| it.0);
        users
    }

    pub(super) fn with_includers<'s>(&'s self, layouts: impl Iterator<Item = &'s Name>) -> BTreeSet<&'s Name> {
        let (mut pending, mut all): (Vec<_>, _) = (layouts.collect(), BTreeSet::new());
        while let Some(layout) = pending.pop() {
            if all.insert(layout) {
                pending.extend(self.references(layout, Relation::Includes).map(|it| &self.layouts[it.0]));
            }
        }
        all
    }

    /// Where resources have a name.
    pub(super) fn references(
        &self,
        name: &Name,
        relation: Relation,
    ) -> impl Iterator<Item = (usize, &'a Widget, &'a Reference)> + use<'_, 'a> {
        get(&self.references, name).iter().copied().filter(move |it| it.2.relation == relation)
    }

    /// In how many layouts a name is, and at least 1.
    pub(super) fn n_layouts(&self, name: &Name, relation: Relation) -> f64 {
        self.references(name, relation).map(|it| &self.layouts[it.0]).collect::<BTreeSet<_>>().len().max(1) as f64
    }

    pub(super) fn types(&self, name: &Name) -> &[(usize, &'a Definition)] {
        if let Name::Capital(name) = name { get(&self.types, &**name) } else { &[] }
    }

    pub(super) fn functions(&self, name: &str) -> &[(usize, &'a Definition)] {
        get(&self.functions, name)
    }

    /// The string resources, in any language, that read as a node's text, description or hint does.
    pub(super) fn texts_of(&self, node: &Node) -> Vec<(usize, &'a Text)> {
        let matching = |shown: String| match get(&self.texts, &*shown) {
            [] => self.patterns.iter().copied().filter(|it| it.1.fits(&shown)).collect(),
            exact => exact.to_vec(),
        };
        shown_by(node).flat_map(matching).collect()
    }

    /// The names under which a project can have what a node shows.
    pub(super) fn shown_names(&self, node: &Node) -> BTreeSet<Name> {
        self.texts_of(node).into_iter().map(|it| it.1.name.clone()).chain(shown_by(node).map(Name::Literal)).collect()
    }

    /// The plain values of a string resource, as a preference's key has one.
    pub(super) fn values_of(&self, name: &Name) -> BTreeSet<Name> {
        let texts = self.resources.iter().flat_map(|it| &it.markup.texts).filter(|text| text.name == *name);
        texts.map(|text| Name::Literal(text.pieces.concat())).collect()
    }
}

fn shown_by(node: &Node) -> impl Iterator<Item = String> {
    let texts = [&node.text, &node.description, &node.hint].into_iter();
    texts.filter(|text| text.contains(char::is_alphabetic)).map(|text| plain(text))
}

/// What is left of a lead that so many others share.
pub(super) fn among(n: usize) -> f64 {
    1.0 / libm::sqrt(n.max(1) as f64)
}
