//! Some labelled cases, read at one level under one tie rule, and the figures that they give.

use faultlens_protocol::Level;
use faultlens_protocol::evaluation::{Comparison, Difference, Estimate, ExamRule, Point, Scores, Technique, Ties};

use crate::metric::{KS, Metric, Trial};
use crate::statistics::{self, Spread, mean};
use crate::{CaseResult, Finds, Results};

/// Averages over seeds that differ by less than this are equal.
const ROUNDING: f64 = 1e-12;

#[derive(Clone)]
pub(super) struct Sample<'a> {
    pub(super) results: &'a Results,
    pub(super) cases: Vec<&'a CaseResult>,
    pub(super) level: Level,
    pub(super) ties: Ties,
}

/// One method's trials, seed by seed and then case by case. A case with no result has an empty list.
pub(super) struct Trials<'a> {
    by_seed: Vec<Vec<Trial<'a>>>,
    ties: Ties,
}

impl<'a> Sample<'a> {
    pub(super) fn filtered(&self, keep: impl Fn(&CaseResult) -> bool) -> Self {
        Self { cases: self.cases.iter().copied().filter(|case| keep(case)).collect(), ..*self }
    }

    pub(super) fn trials(&self, method: &str) -> Trials<'a> {
        static NOTHING: Finds = Finds::EMPTY;
        let level_idx = self.level as usize;
        let trial = |case: &'a CaseResult, seed_idx: usize| {
            let truth = case.truth.unwrap_or_default();
            let run = case.runs(method).ok().and_then(|runs| runs.get(seed_idx));
            let finds = run.map_or(&NOTHING, |run| &run[level_idx]);
            Trial { finds, n_faults: truth.faults[level_idx], size: truth.size[level_idx] }
        };
        let of_seed = |seed_idx| self.cases.iter().map(|case| trial(case, seed_idx)).collect();
        Trials { by_seed: (0..self.results.n_seeds(method)).map(of_seed).collect(), ties: self.ties }
    }

    pub(super) fn scores(&self, technique: &Technique, exam: ExamRule) -> Scores {
        let trials = self.trials(&technique.id);
        let metrics = [Metric::main(), KS.map(Metric::Inspect).into()].concat();
        let cases: Vec<_> = (0..self.cases.len()).map(|idx| trials.of_case(idx, &metrics)).collect();
        let estimate = |(metric, interval): (&Metric, Option<(f64, f64)>)| {
            let spread = trials.spread(*metric)?;
            let (value, deviation, variation) = (spread.mean, spread.deviation, spread.variation());
            Some(Estimate { metric: metric.id(), value, interval: interval?, deviation, variation })
        };
        let exam_of = |Trial { finds, size, .. }| match exam {
            ExamRule::Paper => finds.exam_of_list(100, self.ties),
            ExamRule::Program => finds.exam_of_program(size, self.ties),
        };
        let exams: Vec<f64> = match exam {
            ExamRule::Paper => (1..=100).map(|step| f64::from(step) / 100.0).collect(),
            ExamRule::Program => (-100..=0).map(|step| libm::exp10(f64::from(step) / 20.0)).collect(),
        };
        Scores {
            technique: technique.clone(),
            n_seeds: trials.n_seeds() as u32,
            n_without_result: self.cases.iter().filter(|case| case.runs(&technique.id).is_err()).count() as u32,
            estimates: metrics.iter().zip(statistics::bootstrap(&cases, metrics.len())).filter_map(estimate).collect(),
            hit_curve: (1..=100).filter_map(|k| trials.point(k.into(), |it| it.finds.hit(k, self.ties))).collect(),
            exam_curve: (exams.into_iter())
                .filter_map(|x| trials.point(x, |it| exam_of(it).is_some_and(|exam| exam <= x).into()))
                .collect(),
        }
    }

    /// The paper's EXAM is left out, since the two methods would have it on different cases.
    pub(super) fn compare(&self, first: &str, second: &str) -> Comparison {
        let metrics: Vec<_> = Metric::main().into_iter().filter(|it| !matches!(it, Metric::ExamOfList(_))).collect();
        let trials = [first, second].map(|method| self.trials(method));
        let of_case = |idx| {
            let [first, second] = trials.each_ref().map(|trials| trials.of_case(idx, &metrics));
            let differences = first.iter().zip(second).map(|(first, second)| first.0 - second.0);
            differences.map(|it| (if it.abs() < ROUNDING { 0.0 } else { it }, 1.0)).collect()
        };
        let cases: Vec<Vec<_>> = (0..self.cases.len()).map(of_case).collect();
        let difference = |(idx, interval): (usize, Option<(f64, f64)>)| {
            let differences: Vec<f64> = cases.iter().map(|case| case[idx].0).collect();
            let gain = if metrics[idx].is_lower_better() { -1.0 } else { 1.0 };
            let n_towards = |sign: f64| differences.iter().filter(|&it| it * sign > 0.0).count() as u32;
            Some(Difference {
                metric: metrics[idx].id(),
                value: mean(differences.iter().copied())?,
                interval: interval?,
                n_better: n_towards(gain),
                n_worse: n_towards(-gain),
                p_value: statistics::p_value(&differences),
            })
        };
        let intervals = statistics::bootstrap(&cases, metrics.len()).into_iter().enumerate();
        Comparison { methods: (first.into(), second.into()), differences: intervals.filter_map(difference).collect() }
    }
}

impl<'a> Trials<'a> {
    pub(super) fn n_seeds(&self) -> usize {
        self.by_seed.len()
    }

    /// Each seed's mean over the cases that have a value.
    fn means(&self, value_of: impl Fn(Trial<'a>) -> Option<f64>) -> Vec<f64> {
        self.by_seed.iter().filter_map(|trials| mean(trials.iter().filter_map(|&trial| value_of(trial)))).collect()
    }

    pub(super) fn spread(&self, metric: Metric) -> Option<Spread> {
        Spread::of(&self.means(|trial| metric.of(trial, self.ties)))
    }

    fn point(&self, x: f64, share_of: impl Fn(Trial<'a>) -> f64) -> Option<Point> {
        let shares = self.means(|trial| Some(share_of(trial))).into_iter();
        let (low, high) = (shares.clone().reduce(f64::min)?, shares.clone().reduce(f64::max)?);
        Some(Point { x, mean: mean(shares)?, low, high })
    }

    /// For each metric, a case's sum and weight, averaged over the seeds.
    fn of_case(&self, case_idx: usize, metrics: &[Metric]) -> Vec<(f64, f64)> {
        let n_seeds = self.n_seeds() as f64;
        let averaged = |metric: &Metric| {
            let values = self.by_seed.iter().filter_map(|trials| metric.of(trials[case_idx], self.ties));
            let (sum, weight) = values.fold((0.0, 0.0), |(sum, weight), value| (sum + value, weight + 1.0));
            (sum / n_seeds, weight / n_seeds)
        };
        metrics.iter().map(averaged).collect()
    }
}
