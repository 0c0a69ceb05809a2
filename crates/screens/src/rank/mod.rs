//! From each method's scores to one explained ranking.

mod fusion;
mod lexical;
mod semantic;

use faultlens_core::{Diagnostic, Rank, WordShare};

use crate::phrases::{Component, Role};
use crate::{App, Method, Models, Needs, Question, Screen, Target, Vectors};

/// Screens or components, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// The method that was asked for.
    pub method: Method,
    /// The methods whose scores went into it.
    pub parts: Vec<Method>,
    /// One for each component, or for each structure of screen. Within a tie, controls come first.
    pub entries: Vec<Entry>,
}

impl Ranking {
    /// Every item. Merged screens follow the best of them.
    pub fn order(&self) -> Vec<usize> {
        self.entries.iter().flat_map(Entry::items).collect()
    }
}

/// A screen or a component, with the reasons for its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// A screen's index in the app, or a component's position. Of merged screens, the one that fits best.
    pub item: usize,
    /// The other screens of its structure, best first.
    pub alike: Vec<usize>,
    /// Its place among the entries, shared with those of the same score.
    pub rank: Rank,
    /// Higher is better. It is no probability, and each method has its own scale.
    pub score: f64,
    /// Whether the method found anything for it, such as a shared word. Those for which it did not come last.
    pub is_matched: bool,
    /// The words that it shares with the question, weightiest first.
    pub words: Vec<WordShare>,
    /// The position of a screen's component that fits best.
    pub best_component: Option<usize>,
    /// Where each of the ranking's parts puts it.
    pub ranks: Vec<(Method, Option<Rank>)>,
    /// Why the fusion counts a component for less than its ranks say, as a sentence.
    pub handicap: Option<&'static str>,
}

impl Entry {
    /// Its item, and those that are merged with it.
    pub fn items(&self) -> impl Iterator<Item = usize> {
        [self.item].into_iter().chain(self.alike.iter().copied())
    }
}

/// One method's score for each candidate, or `None` where it has nothing to go on.
type Scores = Vec<Option<f64>>;

/// The things that are ranked.
#[derive(Clone, Copy)]
enum Candidates<'a> {
    Screens(&'a App),
    Components(&'a Screen),
}

impl<'a> Candidates<'a> {
    fn components(self) -> &'a [Component] {
        match self {
            Self::Screens(_) => &[],
            Self::Components(screen) => &screen.wording.components,
        }
    }

    /// The candidates that make one entry.
    fn groups(self) -> Vec<Vec<usize>> {
        match self {
            Self::Screens(app) => app.groups.clone(),
            Self::Components(_) => (0..self.components().len()).map(|idx| vec![idx]).collect(),
        }
    }
}

impl App {
    /// What these models have to encode before they can rank. A model that has nothing to look at needs nothing.
    pub fn needs(&self, question: &Question, target: Target, models: Models) -> Needs {
        let needs = self.candidates(target).map(|it| semantic::needs(it, &question.queries(), models));
        Vectors::default().missing(needs.unwrap_or_default())
    }

    /// Ranks the screens, or one screen's components.
    ///
    /// The lexical method never fails, and nor does the fusion, which takes the models whose vectors are all there.
    /// A model alone fails if its vectors are not there, or if it has nothing to look at.
    pub fn rank(
        &self,
        question: &Question,
        target: Target,
        method: Method,
        vectors: &Vectors,
    ) -> Result<Ranking, Diagnostic> {
        let queries = question.queries();
        let Some(candidates) = self.candidates(target) else {
            return Ok(Ranking { method, parts: Vec::new(), entries: Vec::new() });
        };
        let parts = parts(candidates, &queries, method, vectors)?;
        let mut entries = arrange(candidates, &queries, &parts);
        let methods: Vec<Method> = parts.iter().map(|part| part.0).collect();
        let mut words = lexical::words(candidates, &queries);
        for entry in &mut entries {
            entry.words = std::mem::take(&mut words[entry.item]);
            match candidates {
                Candidates::Components(_) => entry.item = candidates.components()[entry.item].position,
                Candidates::Screens(_) => {
                    entry.best_component = best_component(&self.screens()[entry.item], &queries, &methods, vectors);
                }
            }
        }
        Ok(Ranking { method, parts: methods, entries })
    }

    fn candidates(&self, target: Target) -> Option<Candidates<'_>> {
        match target {
            Target::Screens => Some(Candidates::Screens(self)),
            Target::Components(idx) => self.screens().get(idx).map(Candidates::Components),
        }
    }
}

fn scores(
    candidates: Candidates<'_>,
    queries: &[String],
    part: Method,
    vectors: &Vectors,
) -> Result<Scores, Diagnostic> {
    match part {
        Method::Sentence | Method::Image => semantic::scores(candidates, queries, part, vectors),
        Method::Lexical | Method::Fusion => Ok(lexical::scores(candidates, queries)),
    }
}

fn parts(
    candidates: Candidates<'_>,
    queries: &[String],
    method: Method,
    vectors: &Vectors,
) -> Result<Vec<(Method, Scores)>, Diagnostic> {
    let part = |part: Method| scores(candidates, queries, part, vectors).map(|scores| (part, scores));
    match method {
        Method::Fusion => Ok([Method::Lexical, Method::Sentence, Method::Image].into_iter().flat_map(part).collect()),
        _ => Ok(vec![part(method)?]),
    }
}

/// Crops are left out, as they are encoded only for the screen that is looked into.
fn best_component(screen: &Screen, queries: &[String], methods: &[Method], vectors: &Vectors) -> Option<usize> {
    let candidates = Candidates::Components(screen);
    let of_text = methods.iter().filter(|&&method| method != Method::Image);
    let parts = of_text.filter_map(|&method| Some((method, scores(candidates, queries, method, vectors).ok()?)));
    let best =
        arrange(candidates, queries, &parts.collect::<Vec<_>>()).into_iter().next().filter(|it| it.is_matched)?;
    Some(candidates.components()[best.item].position)
}

/// Entries whose items are indices among the candidates.
fn arrange(candidates: Candidates<'_>, queries: &[String], parts: &[(Method, Scores)]) -> Vec<Entry> {
    let (scores, priors) = match parts {
        [] => return Vec::new(),
        [(_, scores)] => (scores.clone(), Vec::new()),
        _ => {
            let priors = fusion::priors(candidates, queries);
            (fusion::fuse(candidates, parts, &priors), priors)
        }
    };
    let mut groups = candidates.groups();
    let role = |idx: usize| candidates.components().get(idx).map_or(Role::Content, |component| component.role);
    let best_first = |&a: &usize, &b: &usize| key(scores[b]).total_cmp(&key(scores[a])).then(role(a).cmp(&role(b)));
    groups.iter_mut().for_each(|group| group.sort_by(best_first));
    groups.sort_by(|a, b| best_first(&a[0], &b[0]));
    let part_ranks: Vec<_> = parts.iter().map(|(method, scores)| (*method, ranks(&groups, scores))).collect();
    let entries = groups.iter().zip(ranks(&groups, &scores)).enumerate().map(|(idx, (group, (rank, is_matched)))| {
        let ranks = part_ranks.iter().map(|(method, ranks)| (*method, ranks[idx].1.then_some(ranks[idx].0)));
        Entry {
            item: group[0],
            alike: group[1..].to_vec(),
            rank,
            score: scores[group[0]].unwrap_or(0.0),
            is_matched,
            words: Vec::new(),
            best_component: None,
            ranks: ranks.collect(),
            handicap: priors.get(group[0]).and_then(|prior| prior.1),
        }
    });
    entries.collect()
}

fn key(score: Option<f64>) -> f64 {
    score.unwrap_or(f64::NEG_INFINITY)
}

/// Each group's rank by the score of its best, and whether any of it has a score.
fn ranks(groups: &[Vec<usize>], scores: &Scores) -> Vec<(Rank, bool)> {
    let best = |group: &Vec<usize>| group.iter().map(|&idx| key(scores[idx])).fold(f64::NEG_INFINITY, f64::max);
    let mut sorted: Vec<f64> = groups.iter().map(best).collect();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let rank = |score: f64| {
        let n_better = sorted.partition_point(|&other| other > score);
        (Rank::after(n_better, sorted.partition_point(|&other| other >= score) - n_better), score.is_finite())
    };
    groups.iter().map(best).map(rank).collect()
}
