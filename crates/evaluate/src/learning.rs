//! Techniques that are fitted to some cases and judged on the others.

use std::collections::BTreeMap;

use faultlens_core::{Location, Ranking};
use faultlens_protocol::Level;
use rand::seq::SliceRandom;

use crate::{ByLevel, Faults, Finds, statistics};

/// A case's candidate lines by their features: all that a [`Model`] sees of a case that it is judged on.
#[derive(Clone, Debug)]
pub struct Features {
    n_columns: usize,
    values: Vec<f32>,
}

impl Features {
    /// Takes the rows one after another.
    ///
    /// # Panics
    /// If the values do not fill whole rows.
    pub fn new(n_columns: usize, mut values: Vec<f32>) -> Self {
        assert!(n_columns > 0 && values.len().is_multiple_of(n_columns), "the values fill whole rows");
        values.shrink_to_fit();
        Self { n_columns, values }
    }

    /// The number of features.
    pub fn n_columns(&self) -> usize {
        self.n_columns
    }

    /// One row for each candidate.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.n_columns)
    }

    /// One candidate's row.
    pub fn row(&self, idx: usize) -> &[f32] {
        &self.values[idx * self.n_columns..][..self.n_columns]
    }
}

/// A line that a learned technique can rank.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The line.
    pub location: Location,
    /// The line that names its method.
    pub method_line: u32,
}

/// A labelled case, as it is kept once its files are gone.
#[derive(Clone, Debug)]
pub struct Example {
    /// Its project.
    pub project: String,
    /// Its candidates' features.
    pub features: Features,
    /// For each candidate, whether it is at fault. It may be that none is.
    pub is_faulty: Vec<bool>,
    candidates: Vec<Candidate>,
    faults: Faults,
}

impl Example {
    /// Candidates that get equal scores will stand in the order given.
    ///
    /// # Panics
    /// Unless there is one row of features for each candidate.
    pub fn new(project: String, candidates: Vec<Candidate>, features: Features, faults: Faults) -> Self {
        assert_eq!(candidates.len(), features.rows().len(), "each candidate has a row");
        let is_faulty = candidates.iter().map(|it| faults.has_line(it.location)).collect();
        Self { project, features, is_faulty, candidates, faults }
    }

    /// Where a model puts the faults.
    pub fn judge(&self, model: &Model) -> ByLevel<Finds> {
        let scores = self.candidates.iter().map(|it| it.location).zip(model(&self.features));
        let ranking = Ranking::from_scores(scores.filter(|it| it.1 != f64::NEG_INFINITY));
        let methods: BTreeMap<_, _> = self.candidates.iter().map(|it| (it.location, it.method_line)).collect();
        self.faults.find_in(&ranking, Ranking::entries, |line, _: Level| Location { line: methods[&line], ..line })
    }
}

/// Gives each candidate a finite score, higher for the more suspicious, or minus infinity to leave it out of the list.
pub type Model = Box<dyn Fn(&Features) -> Vec<f64>>;

/// A way to make a model from labelled cases. It must give the same model for the same cases.
pub trait Learner: Sync {
    /// Which cases are held out together.
    fn folds(&self) -> Folds;

    /// Fits a model to at least one case.
    fn fit(&self, training: &[&Example]) -> Model;
}

/// How cross-validation divides the cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folds {
    /// Into this many parts of like size, by a fixed shuffle.
    Random(usize),
    /// Project by project.
    ByProject,
}

impl Folds {
    /// The indices of each fold's cases, in order. No fold is empty.
    pub fn divide(self, examples: &[&Example]) -> Vec<Vec<usize>> {
        let mut indices: Vec<usize> = (0..examples.len()).collect();
        indices.shuffle(&mut statistics::stream());
        let mut folds: BTreeMap<(usize, &str), Vec<usize>> = BTreeMap::new();
        for (idx, place) in indices.into_iter().enumerate() {
            let key = match self {
                Self::Random(n_folds) => (place % n_folds, ""),
                Self::ByProject => (0, &*examples[idx].project),
            };
            folds.entry(key).or_default().push(idx);
        }
        folds.into_values().collect()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use faultlens_core::FileId;

    use super::*;

    /// A case of one file, whose lines are in methods two by two. The fault is given by its index.
    pub(crate) fn example(project: &str, rows: &[[f32; 2]], fault_idx: u32) -> Example {
        let line = |line| Location { file: FileId(0), line };
        let candidates = (0..rows.len() as u32).map(|idx| Candidate { location: line(idx), method_line: idx / 2 });
        let unit_of = |at: Location, level| line([at.line, at.line / 2, 0][level as usize]);
        let faults = Faults::new(&[line(fault_idx)].into(), unit_of);
        Example::new(project.to_owned(), candidates.collect(), Features::new(2, rows.concat()), faults)
    }

    #[test]
    fn every_case_is_held_out_once() {
        let examples: Vec<_> = (0..23).map(|idx| example(["a", "b"][idx / 20], &[[0.0; 2]], 0)).collect();
        let examples: Vec<_> = examples.iter().collect();
        assert_eq!(Folds::ByProject.divide(&examples), [(0..20).collect(), vec![20, 21, 22]]);
        let folds = Folds::Random(10).divide(&examples);
        assert_eq!(folds.iter().map(Vec::len).collect::<Vec<_>>(), [3, 3, 3, 2, 2, 2, 2, 2, 2, 2]);
        let mut held_out = folds.concat();
        held_out.sort_unstable();
        assert_eq!(held_out, (0..23).collect::<Vec<_>>());
        assert_eq!(Folds::Random(10).divide(&examples[..2]).len(), 2);
    }

    #[test]
    fn a_model_ranks_by_any_sign_and_can_leave_a_line_out() {
        let model: Model = Box::new(|_| vec![2.0, 0.0, -1.0, -3.0, f64::NEG_INFINITY]);
        let finds = example("a", &[[0.0; 2]; 5], 3).judge(&model);
        assert_eq!(finds.map(|it| (it.position(), it.n_listed())), [(Some(4), 4), (Some(2), 2), (Some(1), 1)]);
    }
}
