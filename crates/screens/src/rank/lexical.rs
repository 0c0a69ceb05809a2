//! Scores by shared words.

use faultlens_core::WordShare;
use faultlens_retrieval::{Bag, Classic, ClassicMatch, Query};

use super::{Candidates, Scores};

/// The stemmer cuts "adding" and "added" to "ad", which would miss one of the commonest buttons.
fn read(text: &str) -> Query {
    let is_of_add = |word: &str| ["adding", "added"].iter().any(|form| word.eq_ignore_ascii_case(form));
    let words = faultlens_retrieval::words(text).into_iter().map(|word| if is_of_add(word) { "add" } else { word });
    Query::new(&words.collect::<Vec<_>>().join(" "))
}

fn matches(candidates: Candidates<'_>, query: &Query) -> Vec<ClassicMatch> {
    let bags: Vec<&Bag> = match candidates {
        Candidates::Screens(app) => app.screens().iter().map(|screen| &screen.wording.terms).collect(),
        Candidates::Components(_) => candidates.components().iter().map(|component| &component.terms).collect(),
    };
    // Merged screens are one document, or a screen that was captured often would make its own words common.
    let groups = candidates.groups();
    let classic = Classic::new(query, groups.iter().map(|group| group.iter().map(|&idx| bags[idx])));
    bags.iter().map(|bag| classic.score(bag)).collect()
}

pub(super) fn scores(candidates: Candidates<'_>, queries: &[String]) -> Scores {
    let mut means = vec![0.0; candidates.groups().iter().map(Vec::len).sum()];
    for query in queries {
        for (mean, found) in means.iter_mut().zip(matches(candidates, &read(query))) {
            *mean += found.score / queries.len() as f64;
        }
    }
    means.into_iter().map(|mean| (mean > 0.0).then_some(mean)).collect()
}

/// The words that each candidate shares with any of the queries.
pub(super) fn words(candidates: Candidates<'_>, queries: &[String]) -> Vec<Vec<WordShare>> {
    let query = read(&queries.join(" "));
    matches(candidates, &query).iter().map(|found| query.shares(&found.parts)).collect()
}
