//! Which layouts a screen shows, and which files build it. The shares here are set by hand.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::wording::count;
use faultlens_core::{FileId, Location};

use super::links::{Best, Lead, Links, among};
use super::markup::{Reference, Relation};
use super::name::{Name, identifiers};
use crate::Hierarchy;

/// What is left of a layout's fit for a class that it names, and for its own file.
const NAMED: f64 = 0.8;
const MARKUP: f64 = 0.5;
/// The most for a file that only has the screen's ids or texts, and for a class whose label is shown.
const ECHOED: f64 = 0.6;
/// What is left of a file's tie for a class that it uses.
const USED: f64 = 0.5;
/// A weaker tie is chance.
const WEAKEST: f64 = 0.05;

/// What one screen is made of.
pub(super) struct Scene {
    /// How surely each layout is on it, from 0 to 1.
    fits: BTreeMap<Name, f64>,
    pub(super) ties: Best<FileId>,
}

impl Scene {
    pub(super) fn fit(&self, layout: &Name) -> f64 {
        self.fits.get(layout).copied().unwrap_or_default()
    }
}

/// A manifest and a navigation graph speak of many screens, an element each.
fn is_map(kind: &str) -> bool {
    matches!(kind, "manifest" | "navigation")
}

fn raise(fits: &mut BTreeMap<Name, f64>, layout: &Name, fit: f64) {
    let best = fits.entry(layout.clone()).or_default();
    *best = best.max(fit);
}

/// Evidence that adds up towards 1.
fn saturated(mass: f64) -> f64 {
    1.0 - libm::exp(-2.0 * mass)
}

/// The activity's simple name, and that of any fragment or dialog that the dump gives with it.
pub(super) fn screen_classes(hierarchy: &Hierarchy) -> impl Iterator<Item = &str> {
    let is_part = |word: &&str| ["Fragment", "Dialog"].iter().any(|end| word.len() > end.len() && word.ends_with(end));
    let parts = identifiers(hierarchy.activity.as_deref().unwrap_or_default()).filter(is_part);
    hierarchy.activity_name().into_iter().chain(parts)
}

impl Links<'_> {
    /// The files that build a screen, the surest first, each at the line that shows it.
    pub fn ties(&self, hierarchy: &Hierarchy) -> Vec<Lead> {
        self.scene(hierarchy).ties.sorted()
    }

    pub(super) fn scene(&self, hierarchy: &Hierarchy) -> Scene {
        let names = |node| self.shown_names(node).into_iter().chain(Name::of_node(node));
        let seen: BTreeSet<_> = hierarchy.nodes.iter().flat_map(names).collect();
        let mut scene = Scene { fits: self.fits(&seen), ties: Best::new() };
        for class in screen_classes(hierarchy) {
            let why = || format!("The screen belongs to `{class}`.");
            let name = Name::Capital(class.to_owned());
            let aliases = self.references(&name, Relation::Class).filter(|it| it.1.tag == "activity-alias");
            for name in aliases.flat_map(|it| it.1.all(Relation::Class)).map(|it| &it.name).chain([&name]) {
                self.tie_class(&mut scene, name, 1.0, why);
            }
        }
        for idx in 0..self.resources.len() {
            self.tie_resource(&mut scene, idx, &seen);
        }
        self.tie_echoes(&mut scene, &seen);
        self.tie_used(&mut scene);
        scene.ties.0.retain(|_, tie| tie.strength >= WEAKEST);
        scene
    }

    /// A layout fits by how much of it is seen, where an id or a text counts for less the more layouts have it.
    /// `credit` says how far a name that is seen is this layout's own.
    fn own_fits(&self, credit: impl Fn(&Name, &Reference) -> f64) -> BTreeMap<Name, f64> {
        let mut fits = BTreeMap::new();
        for (resource, layout) in self.resources.iter().zip(&self.layouts).filter(|it| !is_map(it.0.kind)) {
            let mass = |credit: &dyn Fn(&Reference) -> f64| {
                let of_mark = |mark: &Reference| credit(mark) / self.n_layouts(&mark.name, mark.relation);
                resource.markup.widgets.iter().map(|it| it.marks().map(of_mark).fold(0.0, f64::max)).sum::<f64>()
            };
            let seen = mass(&|mark| credit(layout, mark));
            if seen > 0.0 {
                raise(&mut fits, layout, saturated(seen) * libm::sqrt(seen / mass(&|_| 1.0)));
            }
        }
        fits
    }

    /// A name that several layouts have is put down to the one that fits best. What includes a layout shares its fit.
    fn fits(&self, seen: &BTreeSet<Name>) -> BTreeMap<Name, f64> {
        let first = self.own_fits(|_, mark| f64::from(seen.contains(&mark.name)));
        let fit = |layout: &Name| first.get(layout).copied().unwrap_or_default();
        let second = self.own_fits(|layout, mark| {
            let rivals = || self.references(&mark.name, mark.relation).map(|it| fit(&self.layouts[it.0]));
            if seen.contains(&mark.name) { fit(layout) / rivals().fold(0.0, f64::max) } else { 0.0 }
        });
        let mut fits = second.clone();
        for (layout, fit) in &second {
            let share = fit / self.n_layouts(layout, Relation::Includes);
            self.with_includers([layout].into_iter()).into_iter().for_each(|it| raise(&mut fits, it, share));
        }
        fits
    }

    fn tie_class(&self, scene: &mut Scene, class: &Name, strength: f64, why: impl Fn() -> String) {
        let declared = self.types(class);
        for &(idx, definition) in declared {
            let at = self.at(idx, definition.name.start);
            scene.ties.offer(at.file, at, strength * among(declared.len()), &why);
        }
    }

    fn tie_resource(&self, scene: &mut Scene, idx: usize, seen: &BTreeSet<Name>) {
        let (resource, fit) = (self.resources[idx], scene.fit(&self.layouts[idx]));
        let label = format!("`{}/{}`", resource.kind, resource.name);
        if fit > 0.0 {
            let users = self.users(&self.layouts[idx]);
            for &(user, offset) in &users {
                let at = self.at(user, offset);
                let why = || format!("Its file uses {label}, which is on the screen.");
                scene.ties.offer(at.file, at, fit * among(users.len()), why);
            }
            if let Some((file, first)) = resource.file.zip(resource.markup.widgets.first()) {
                let why = || format!("The screen shows {label}.");
                scene.ties.offer(file, Location { file, line: first.line }, fit * MARKUP, why);
            }
        }
        let is_map = is_map(resource.kind);
        for widget in resource.markup.widgets.iter().filter(|it| it.tag != "application" && (is_map || fit > 0.0)) {
            let labels = widget.all(Relation::Shows).filter(|it| seen.contains(&it.name));
            let by_label = labels.map(|it| ECHOED * among(self.references(&it.name, Relation::Shows).count()));
            let by_preview = widget.all(Relation::Previews).map(|it| NAMED * scene.fit(&it.name));
            let own = by_label.chain(by_preview).fold(0.0, f64::max);
            for class in widget.all(Relation::Class) {
                let name = &class.spelling;
                if is_map {
                    let why =
                        || format!("`{}.xml` gives `{name}` a title or a layout that is on the screen.", resource.name);
                    self.tie_class(scene, &class.name, own, why);
                } else {
                    let share = among(self.n_layouts(&class.name, Relation::Class) as usize);
                    let why = || format!("The screen shows {label}, which names `{name}`.");
                    self.tie_class(scene, &class.name, fit * NAMED * share, why);
                }
            }
        }
    }

    /// This needs no layout, so it also finds screens that are built in code.
    fn tie_echoes(&self, scene: &mut Scene, seen: &BTreeSet<Name>) {
        let mut echoes: BTreeMap<usize, (u32, usize, f64)> = BTreeMap::new();
        for name in seen {
            let users = self.users(name);
            for &(idx, offset) in &users {
                let (first, n_names, mass) = echoes.entry(idx).or_insert((offset, 0, 0.0));
                (*first, *n_names, *mass) = (offset.min(*first), *n_names + 1, *mass + 1.0 / users.len() as f64);
            }
        }
        for (idx, (offset, n_names, mass)) in echoes {
            let why = || format!("Its file has {} of the screen, as an id or a text.", count(n_names, "name"));
            scene.ties.offer(self.code[idx].file, self.at(idx, offset), ECHOED * saturated(mass / 4.0), why);
        }
    }

    /// One step further lie a screen's presenter, view model, adapter and base class. What everyone uses says little.
    fn tie_used(&self, scene: &mut Scene) {
        let tied = self.code.iter().enumerate().map(|(idx, it)| (idx, scene.ties.strength(&it.file)));
        for (idx, strength) in tied.filter(|it| it.1 * USED >= WEAKEST).collect::<Vec<_>>() {
            let (source, mentions) = (self.code[idx].source, &self.code[idx].mentions.0);
            let user = source.outline().types.first().map_or("a file", |it| source.slice(it.name));
            for class in mentions.iter().map(|it| &it.name).collect::<BTreeSet<_>>() {
                let Name::Capital(name) = class else { continue };
                if self.types(class).iter().all(|it| it.0 != idx) && !self.types(class).is_empty() {
                    // The file that declares it is among them.
                    let share = among(self.users(class).len().saturating_sub(1));
                    let why = || format!("`{name}` is used by `{user}`, which builds the screen.");
                    self.tie_class(scene, class, strength * USED * share, why);
                }
            }
        }
    }
}
