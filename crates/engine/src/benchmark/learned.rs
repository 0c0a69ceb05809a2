//! Techniques that are fitted to some of the cases and judged on the others.
//!
//! A new one is an entry in [`built_in`]: a [`FeatureTable`] that turns a case into numbers, and a [`Learner`] that
//! turns some cases' numbers into a model. Each labelled case is judged by a model that has not seen it.

use std::collections::BTreeMap;

use faultlens_core::{Evidence, Location, Progress};
use faultlens_evaluate::{CaseResult, Example, Features, Learner, Outcome, RankSvm};
use faultlens_protocol::evaluation::Technique;
use rayon::prelude::*;

use super::plan::technique;
use crate::rankers::Context;
use crate::{Cancelled, Pace};

pub(super) const RANK_SVM: &str = "ranksvm";

/// Those that have a name of their own.
pub(super) fn built_in() -> Vec<Learned> {
    let rank_svm = rank_svm(RANK_SVM, "RankSVM", vec!["ochiai".to_owned(), "blues".to_owned()]);
    super::refit::all().chain([rank_svm]).collect()
}

pub(super) struct Learned {
    pub(super) technique: Technique,
    pub(super) table: FeatureTable,
    pub(super) learner: Box<dyn Learner>,
}

/// A case's candidate lines with a row of features each, or a clause that says why it has none.
pub(super) type Rows = Result<(Vec<Location>, Features), String>;

/// How a case becomes numbers. They stay in memory until the last case is done.
pub(super) struct FeatureTable {
    /// Techniques with one key share one table.
    pub(super) key: String,
    /// The methods that are run first. A case that lacks one has no table.
    pub(super) needs: Vec<String>,
    pub(super) make: Box<dyn Fn(Context<'_>) -> Rows>,
}

/// For each table's key, the cases that have it, with their places among the results.
pub(super) type Examples = BTreeMap<String, Vec<(usize, Example)>>;

/// RankSVM on the lines that any of `parts` lists. A feature is one part's score, scaled so that its best is 1.
pub(super) fn rank_svm(id: &str, label: &str, parts: Vec<String>) -> Learned {
    let (key, needs) = (parts.join("+"), parts.clone());
    let make = move |context: Context<'_>| {
        let (mut lines, mut row_of, mut values) = (Vec::new(), foldhash::HashMap::default(), Vec::new());
        for (column, part) in parts.iter().enumerate() {
            let suspects = context.ranked(part).ok_or_else(|| format!("{part} has no result"))?.lines.suspects();
            let (Some(best), Some(worst)) = (suspects.first(), suspects.last()) else { continue };
            let floor = worst.score.min(0.0);
            for entry in suspects {
                let row = *row_of.entry(entry.location).or_insert(lines.len());
                if row == lines.len() {
                    lines.push(entry.location);
                    values.resize(lines.len() * parts.len(), 0.0);
                }
                let scaled = if best.score > floor { (entry.score - floor) / (best.score - floor) } else { 1.0 };
                values[row * parts.len() + column] = scaled as f32;
            }
        }
        Ok((lines, Features::new(parts.len(), values)))
    };
    Learned {
        technique: Technique { is_learned: true, ..technique(id, label, Evidence::Fused) },
        table: FeatureTable { key, needs, make: Box::new(make) },
        learner: Box::new(RankSvm),
    }
}

impl Learned {
    /// Gives an outcome to each case that has this technique's table.
    pub(super) async fn cross_validate(
        &self,
        examples: &Examples,
        results: &mut [CaseResult],
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        let (places, examples): (Vec<usize>, Vec<&Example>) =
            examples.get(&self.table.key).into_iter().flatten().map(|(place, example)| (*place, example)).unzip();
        let learner = &*self.learner;
        let folds = learner.folds().divide(&examples);
        let judge = |fold: &Vec<usize>| -> Vec<(usize, Outcome)> {
            let others = (0..examples.len()).filter(|idx| fold.binary_search(idx).is_err());
            let training: Vec<_> = others.map(|idx| examples[idx]).collect();
            let model = (!training.is_empty()).then(|| learner.fit(&training));
            let outcome = |idx: usize| match &model {
                Some(model) => Outcome::Ranked(vec![examples[idx].judge(model)]),
                None => Outcome::NoResult("with it held out, no case is left to learn from".to_owned()),
            };
            fold.iter().map(|&idx| (places[idx], outcome(idx))).collect()
        };
        let n_at_once = rayon::current_num_threads();
        for (idx, some) in folds.chunks(n_at_once).enumerate() {
            let mut progress = Progress::counted("Cross-validating", idx * n_at_once, folds.len());
            progress.detail += &format!(": {}", self.technique.label);
            pace.tick(progress).await?;
            for (place, outcome) in some.par_iter().flat_map_iter(judge).collect::<Vec<_>>() {
                results[place].outcomes.insert(self.technique.id.clone(), outcome);
            }
        }
        Ok(())
    }
}
