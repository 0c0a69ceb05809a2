//! Ranks files by a [`Recipe`].

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::{FileId, paths};
use faultlens_retrieval::{Bag, Classic, Query, rvsm_scores};

use super::ties::screen_classes;
use super::{Focus, Recipe, Retriever, Terms};
use crate::{App, Hierarchy, Node};

/// A file of the collection.
#[derive(Clone, Copy)]
pub struct Searched<'a> {
    /// Its id in the case.
    pub file: FileId,
    /// Its path.
    pub path: &'a str,
    /// Its text.
    pub text: &'a str,
    /// The terms of that text.
    pub bag: &'a Bag,
}

/// The GS and SC terms of some screens.
struct Vocabulary<'a> {
    classes: BTreeSet<&'a str>,
    ids: BTreeSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    fn new(screens: &[&'a Hierarchy]) -> Self {
        let is_term =
            |term: &&str| term.len() > 1 && !["NO_ID", "BACK_MODAL", "null"].iter().any(|it| term.contains(it));
        Self {
            classes: screens.iter().flat_map(|screen| screen_classes(screen)).filter(is_term).collect(),
            ids: screens.iter().flat_map(|screen| &screen.nodes).map(Node::id).filter(is_term).collect(),
        }
    }

    fn classes(&self, terms: Terms) -> impl Iterator<Item = &'a str> {
        self.classes.iter().copied().filter(move |_| terms != Terms::Components)
    }

    fn ids(&self, terms: Terms) -> impl Iterator<Item = &'a str> {
        self.ids.iter().copied().filter(move |_| terms != Terms::Screen)
    }

    fn relates(&self, terms: Terms, file: &Searched<'_>) -> bool {
        let stem = paths::file_name(file.path).split('.').next();
        self.classes(terms).any(|class| stem == Some(class)) || self.ids(terms).any(|id| file.text.contains(id))
    }
}

impl Recipe {
    /// The files that match, with their scores. `windows` has the screens of each query that picks screens, and a
    /// file's score is its mean over them. For one query the best match scores 1, and a boosted file 1 more.
    pub fn search(
        &self,
        report: &str,
        files: &[Searched<'_>],
        app: &App,
        windows: &[Vec<Focus>],
    ) -> BTreeMap<FileId, f64> {
        let mut means = BTreeMap::new();
        for window in windows {
            let vocabulary = Vocabulary::new(&window.iter().filter_map(|it| it.hierarchy(app)).collect::<Vec<_>>());
            let mut text = if self.replaces_report { String::new() } else { report.to_owned() };
            for term in self.query.into_iter().flat_map(|it| vocabulary.classes(it).chain(vocabulary.ids(it))) {
                text.extend([" ", term]);
            }
            let query = Query::new(&text);
            let kept: Vec<_> =
                files.iter().filter(|file| self.filter.is_none_or(|it| vocabulary.relates(it, file))).collect();
            let bags: Vec<_> = kept.iter().map(|file| file.bag).collect();
            let scores = match self.retriever {
                Retriever::Lucene => {
                    let classic = Classic::new(&query, bags.iter().map(|&bag| [bag]));
                    bags.iter().map(|bag| classic.score(bag).score).collect()
                }
                Retriever::BugLocator => rvsm_scores(&query, &bags),
            };
            let best = scores.iter().copied().fold(0.0, f64::max);
            for (file, score) in kept.into_iter().zip(scores).filter(|it| it.1 > 0.0) {
                let boost = f64::from(self.boost.is_some_and(|it| vocabulary.relates(it, file)));
                *means.entry(file.file).or_default() += (score / best + boost) / windows.len() as f64;
            }
        }
        means
    }
}
