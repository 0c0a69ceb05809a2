//! From a component to the lines that declare it, find it, use it and answer it. The shares here are set by hand.

use std::collections::BTreeSet;

use faultlens_core::Location;
use faultlens_core::wording::clip;
use faultlens_syntax::Span;

use super::links::{Best, Lead, Links, among};
use super::markup::{Reference, Relation, Widget};
use super::mentions::names;
use super::name::Name;
use super::reach;
use super::ties::Scene;
use crate::{Hierarchy, Node};

/// What is left of a lead after each kind of step.
const BY_TEXT: f64 = 0.8;
const BY_PARENT: f64 = 0.5;
const TO_MARKUP: f64 = 0.6;
const TO_STRING: f64 = 0.3;
const TO_USE: f64 = 0.9;
const TO_CALLEE: f64 = 0.6;
/// Of a line that only finds the view. What is done with it matters more.
const TO_LOOKUP: f64 = 0.7;
/// Of a namesake in a file or a layout that is not on the screen.
const ELSEWHERE: f64 = 0.2;
/// A file with such a tie, or a layout with such a fit, is on the screen.
const PRESENT: f64 = 0.15;
const WEAKEST: f64 = 0.05;
const QUOTED_CHARS: usize = 60;

/// How much each of several namesakes counts, given how surely each is on the screen.
fn shares(presence: &[f64]) -> impl Iterator<Item = f64> {
    let (best, even) = (presence.iter().copied().fold(0.0, f64::max), among(presence.len()));
    presence.iter().map(move |own| if best < PRESENT { even } else { (own / best).max(ELSEWHERE * even) })
}

struct Walk<'a, 'b> {
    links: &'b Links<'a>,
    scene: &'b Scene,
    leads: Best<Location>,
}

impl<'a> Links<'a> {
    /// The lines that a component of a screen leads to, the surest first.
    pub fn leads(&self, hierarchy: &Hierarchy, component: &Node) -> Vec<Lead> {
        self.leads_in(&self.scene(hierarchy), hierarchy, component)
    }

    pub(super) fn leads_in(&self, scene: &Scene, hierarchy: &Hierarchy, component: &Node) -> Vec<Lead> {
        let mut walk = Walk { links: self, scene, leads: Best::new() };
        let is_known = |id: &Name| self.references(id, Relation::Id).next().is_some() || !self.mentions(id).is_empty();
        let mut nodes = [component].into_iter().chain(hierarchy.ancestors(component)).enumerate();
        if let Some((n_up, node, id)) =
            nodes.find_map(|(n_up, it)| Some((n_up, it, Name::of_node(it).filter(is_known)?)))
        {
            let (strength, how) = if n_up == 0 { (1.0, "has the id") } else { (BY_PARENT, "lies in") };
            walk.name(&id, Relation::Id, strength, &format!("The component {how} `{}`.", node.id()));
        } else if !component.resource_id.is_empty() && !component.resource_id.contains('/') {
            walk.code(&Name::literal(&component.resource_id), 1.0, "The component has a test tag.");
        }
        let names = self.shown_names(component);
        let n_resources = names.iter().filter(|name| matches!(name, Name::Text(_))).count();
        for name in &names {
            let way = match name {
                Name::Text(name) => format!("The component shows the string `{name}`."),
                _ => "The component shows a text that the source spells out.".to_owned(),
            };
            walk.name(name, Relation::Shows, BY_TEXT * libm::sqrt(among(n_resources)), &way);
        }
        let strings = self.texts_of(component);
        for &(idx, text) in &strings {
            let why = "The component shows this string.";
            walk.markup(idx, text.line, TO_STRING * among(strings.len()), why);
        }
        walk.leads.sorted()
    }
}

impl<'a> Walk<'a, '_> {
    fn offer(&mut self, at: Location, strength: f64, why: impl FnOnce() -> String) {
        if strength >= WEAKEST {
            self.leads.offer(at, at, strength, why);
        }
    }

    fn markup(&mut self, resource_idx: usize, line: u32, strength: f64, why: &str) {
        if let Some(file) = self.links.resources[resource_idx].file {
            self.offer(Location { file, line }, strength, || why.to_owned());
        }
    }

    /// An id or a text, in resources and in code. `way` is the sentences that led to it.
    fn name(&mut self, name: &Name, relation: Relation, strength: f64, way: &str) {
        // The app's own name is in many a title bar.
        let widgets: Vec<_> = self.links.references(name, relation).filter(|it| it.1.tag != "application").collect();
        let fits: Vec<_> = widgets.iter().map(|it| self.scene.fit(&self.links.layouts[it.0])).collect();
        for (&(idx, widget, reference), share) in widgets.iter().zip(shares(&fits)) {
            self.widget(idx, widget, reference, strength * share, way);
        }
        self.code(name, strength, way);
    }

    fn widget(&mut self, idx: usize, widget: &Widget, by: &Reference, strength: f64, way: &str) {
        let (links, resource) = (self.links, self.links.resources[idx]);
        let place = format!("the `{}` in `{}/{}`", widget.tag, resource.kind, resource.name);
        self.markup(idx, by.line, strength * TO_MARKUP, &format!("{way} This is {place}."));
        for Reference { relation, name, spelling, .. } in &widget.references {
            let via = |what: &str| format!("{way} It is {place}, {what} `{}`.", clip(spelling, QUOTED_CHARS));
            match relation {
                // A dump has no id for the items of a menu or of preferences.
                Relation::Id if by.relation != Relation::Id => self.code(name, strength, &via("whose id is")),
                Relation::Key => {
                    let names = links.values_of(name).into_iter().chain([name.clone()]);
                    names.for_each(|name| self.code(&name, strength, &via("whose key is")));
                }
                Relation::Calls => self.handler(idx, spelling, strength, &via("which is bound to")),
                Relation::Class => {
                    for &(code_idx, class) in links.types(name) {
                        let why = || via("which names");
                        self.offer(links.at(code_idx, class.name.start), strength * TO_CALLEE, why);
                    }
                }
                _ => {}
            }
        }
    }

    /// `onClick` names a method of the activity, and data binding a member of a class that the layout names.
    fn handler(&mut self, resource_idx: usize, member: &str, strength: f64, way: &str) {
        let (links, widgets) = (self.links, &self.links.resources[resource_idx].markup.widgets);
        let classes = widgets.iter().flat_map(|it| it.all(Relation::Class));
        let named: BTreeSet<_> = classes.flat_map(|it| links.types(&it.name)).map(|it| it.0).collect();
        let getter: String = "get"
            .chars()
            .chain(member.chars().take(1).flat_map(char::to_uppercase))
            .chain(member.chars().skip(1))
            .collect();
        let getters = links.functions(&getter).iter().filter(|it| named.contains(&it.0));
        let functions: Vec<_> = links.functions(member).iter().chain(getters).collect();
        let tie = |idx| if named.contains(&idx) { 1.0 } else { self.scene.ties.strength(&links.code[idx].file) };
        let ties: Vec<_> = functions.iter().map(|it| tie(it.0)).collect();
        for (&&(idx, function), share) in functions.iter().zip(shares(&ties)) {
            let lines = reach::lines_with_code(links.code[idx].source, links.code[idx].source.lines_of(function.span));
            self.answer(idx, lines, strength * share, &format!("{way} This line is in it."));
        }
        for &idx in named.iter().filter(|_| functions.is_empty()) {
            let source = links.code[idx].source;
            for span in names(source).filter(|it| source.slice(*it) == member) {
                self.offer(links.at(idx, span.start), strength * TO_USE, || format!("{way} This line has it."));
            }
        }
    }

    fn code(&mut self, name: &Name, strength: f64, way: &str) {
        let (links, mentions) = (self.links, self.links.mentions(name));
        let files: Vec<_> = mentions.chunk_by(|a, b| a.0 == b.0).collect();
        let mut ties: Vec<_> = files.iter().map(|it| self.scene.ties.strength(&links.code[it[0].0].file)).collect();
        let layouts: BTreeSet<_> = links.references(name, Relation::Id).map(|it| &links.layouts[it.0]).collect();
        let (shown, others): (Vec<_>, Vec<_>) = layouts.into_iter().partition(|it| self.scene.fit(it) >= PRESENT);
        // Where each file has the id from another layout, the code of the one that is shown does not mention it.
        let strangers: BTreeSet<_> = others.into_iter().flat_map(|it| links.users(it)).map(|it| it.0).collect();
        if !shown.is_empty() && files.iter().all(|it| strangers.contains(&it[0].0)) {
            ties.push(PRESENT);
        }
        for (mentions, share) in files.into_iter().zip(shares(&ties)).filter(|it| strength * it.1 >= WEAKEST) {
            mentions.iter().for_each(|&(idx, mention)| self.mention(idx, mention.span, strength * share, way));
        }
    }

    fn mention(&mut self, idx: usize, span: Span, strength: f64, way: &str) {
        let (links, source, at) = (self.links, self.links.code[idx].source, self.links.at(idx, span.start));
        let written = format!("`{}`", clip(source.slice(span), QUOTED_CHARS));
        if let Some(function) = reach::annotated(source, span) {
            let why = format!("{way} This method is annotated with {written}.");
            return self.answer(idx, reach::lines_with_code(source, source.lines_of(function)), strength, &why);
        }
        let Some((variable, uses)) = reach::variable(source, span) else {
            return self.usage(idx, at.line, strength, way, &written);
        };
        self.offer(at, strength * TO_LOOKUP, || format!("{way} This line puts {written} in `{variable}`."));
        let way = format!("{way} The code keeps it in `{variable}`.");
        let (written, strength) = (format!("`{variable}`"), strength * TO_USE);
        for line in uses {
            // Outside functions, a field is only declared.
            let share = if source.function_at(line).is_some() || source.outline().has_errors { 1.0 } else { TO_LOOKUP };
            self.usage(idx, line, strength * share, &way, &written);
        }
        let is_constant = variable.contains('_') && !variable.contains(char::is_lowercase);
        let others = if is_constant { links.mentions(&Name::Capital(variable.to_owned())) } else { Vec::new() };
        for (other, mention) in others.into_iter().filter(|it| it.0 != idx) {
            self.usage(other, links.at(other, mention.span.start).line, strength * TO_USE, &way, &written);
        }
    }

    /// A line that has the component under some name, and the block under it.
    fn usage(&mut self, idx: usize, line: u32, strength: f64, way: &str, written: &str) {
        let block = reach::block(self.links.code[idx].source, line);
        self.answer(idx, [line].into_iter(), strength * TO_USE, &format!("{way} This line uses {written}."));
        self.answer(idx, block.into_iter(), strength, &format!("{way} This line runs for {written}, of line {line}."));
    }

    /// Lines that run for the component, and the app's own functions that they call.
    fn answer(&mut self, idx: usize, lines: impl Iterator<Item = u32>, strength: f64, why: &str) {
        let (links, own) = (self.links, self.links.code[idx]);
        let is_at_hand = |other: usize| {
            let (source, uses) =
                (links.code[other].source, |name: &Name| own.mentions.0.iter().any(|it| it.name == *name));
            source.outline().types.iter().any(|it| uses(&Name::Capital(source.slice(it.name).to_owned())))
        };
        for line in lines {
            self.offer(Location { file: own.file, line }, strength, || why.to_owned());
            for name in reach::calls(own.source, line).filter(|_| strength * TO_CALLEE >= WEAKEST) {
                let all = links.functions(name);
                // A listener's method is declared on this line, and not called.
                if all.iter().any(|it| it.0 == idx && own.source.line_of(it.1.name.start) == line) {
                    continue;
                }
                let is_own = all.iter().any(|it| it.0 == idx);
                let callees: Vec<_> =
                    all.iter().filter(|it| if is_own { it.0 == idx } else { is_at_hand(it.0) }).collect();
                for &&(other, function) in &callees {
                    let (file, source) = (links.code[other].file, links.code[other].source);
                    let (way, _) = why.rsplit_once(" This ").unwrap_or((why, ""));
                    for line in reach::lines_with_code(source, source.lines_of(function.span)) {
                        let why = || format!("{way} The code that handles it calls `{name}`, which has this line.");
                        self.offer(Location { file, line }, strength * TO_CALLEE * among(callees.len()), why);
                    }
                }
            }
        }
    }
}
