//! Which screens and components to follow, and what they say of the code together.

use faultlens_core::{FileId, Location};

use super::links::{Best, Lead, Links, among};
use crate::{App, Hierarchy, Method, Question, Target, Vectors};

/// How many components of a screen are followed.
const N_COMPONENTS: usize = 5;

/// A screen that may show the bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Focus {
    /// Its index among the app's screens.
    pub screen: usize,
    /// The positions of the components that may show it, best first.
    pub components: Vec<usize>,
}

/// What the screens say of the code.
#[derive(Debug, Default)]
pub struct Suspicion {
    /// One lead for each file that builds a screen, the surest first.
    pub files: Vec<Lead>,
    /// The lines that components lead to, the surest first.
    pub lines: Vec<Lead>,
}

fn by_words(app: &App, question: &Question, target: Target) -> impl Iterator<Item = usize> {
    let ranking = app.rank(question, target, Method::Lexical, &Vectors::default());
    ranking.into_iter().flat_map(|it| it.entries).filter(|entry| entry.is_matched).map(|entry| entry.item)
}

/// The first `n_screens` screens that have a dump: of the `given` ones, or else of those that share words with the
/// question. A screen that is given without components has them ranked by their words.
pub fn focus(app: &App, question: &Question, given: Option<Vec<Focus>>, n_screens: usize) -> Vec<Focus> {
    let bare = |screen| Focus { screen, components: Vec::new() };
    let mut foci = given.unwrap_or_else(|| match app.screens() {
        [_] => vec![bare(0)],
        _ => by_words(app, question, Target::Screens).map(bare).collect(),
    });
    foci.retain(|it| it.hierarchy(app).is_some());
    foci.truncate(n_screens);
    for Focus { screen, components } in &mut foci {
        if components.is_empty() {
            components.extend(by_words(app, question, Target::Components(*screen)));
        }
        components.truncate(N_COMPONENTS);
    }
    foci
}

impl Focus {
    pub(super) fn hierarchy<'a>(&self, app: &'a App) -> Option<&'a Hierarchy> {
        app.screens().get(self.screen)?.hierarchy.as_deref()
    }
}

impl Links<'_> {
    /// Follows screens that are given best first. The n-th screen, and the n-th component of each, count 1/√n.
    pub fn follow(&self, app: &App, foci: &[Focus]) -> Suspicion {
        let (mut files, mut lines) = (Best::<FileId>::new(), Best::<Location>::new());
        for (n_screens, focus) in (1..).zip(foci) {
            let Some(hierarchy) = focus.hierarchy(app) else { continue };
            let (scene, name) = (self.scene(hierarchy), &app.screens()[focus.screen].id);
            let why = |lead: &Lead| format!("From screen `{name}`: {}", lead.why);
            for (&file, tie) in &scene.ties.0 {
                files.offer(file, tie.location, tie.strength * among(n_screens), || why(tie));
            }
            // The rows of a list are one component to the code.
            let mut followed = Vec::new();
            for component in focus.components.iter().filter_map(|&position| hierarchy.component(position)) {
                let leads = self.leads_in(&scene, hierarchy, component);
                if !followed.contains(&leads) {
                    let weight = among(n_screens) * among(followed.len() + 1);
                    leads.iter().for_each(|it| lines.offer(it.location, it.location, it.strength * weight, || why(it)));
                    followed.push(leads);
                }
            }
        }
        Suspicion { files: files.sorted(), lines: lines.sorted() }
    }
}
