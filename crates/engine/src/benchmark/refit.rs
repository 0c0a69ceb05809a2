//! The blend with its weights fitted anew, each project left out of its own fitting: whole, and with less evidence.

use faultlens_blend::{Blend, Clues, Lesson, N_COLUMNS, Signal, Weights, fit, score};
use faultlens_core::Evidence;
use faultlens_evaluate::{Example, Features, Folds, Learner, Model};
use faultlens_protocol::evaluation::Technique;

use super::learned::{FeatureTable, Learned};
use super::plan::technique;
use crate::Analysis;
use crate::rankers::{Context, blend};

/// What the case is given: its coverage, its report, its failing tests.
#[derive(Clone, Copy, Debug)]
struct Given {
    coverage: bool,
    report: bool,
    failures: bool,
}

const ALL: Given = Given { coverage: true, report: true, failures: true };
const NONE: Given = Given { coverage: false, report: false, failures: false };

/// An id, a label, the inputs, and the kind of evidence whose signals get no weight.
const VARIANTS: [(&str, &str, Given, Option<Evidence>); 11] = [
    ("held-out", "Blend, held out", ALL, None),
    ("no-report-words", "Without the report's words", ALL, Some(Evidence::Report)),
    ("no-failure-words", "Without the failures' words", ALL, Some(Evidence::Failures)),
    ("no-stack", "Without stack traces", ALL, Some(Evidence::Stack)),
    ("no-quotes", "Without quotes", ALL, Some(Evidence::Quotes)),
    ("no-code", "Without the kind of line", ALL, Some(Evidence::Statement)),
    ("no-coverage", "Given no coverage", Given { coverage: false, ..ALL }, None),
    ("no-report", "Given no report", Given { report: false, ..ALL }, None),
    ("only-coverage", "Given only coverage", Given { coverage: true, ..NONE }, None),
    ("only-report", "Given only the report", Given { report: true, ..NONE }, None),
    ("only-failures", "Given only the failing tests", Given { failures: true, ..NONE }, None),
];

pub(super) fn ids() -> impl Iterator<Item = &'static str> {
    VARIANTS.into_iter().map(|variant| variant.0)
}

pub(super) fn all() -> impl Iterator<Item = Learned> {
    VARIANTS.into_iter().map(|(id, label, given, without)| Learned {
        technique: Technique { is_learned: true, ..technique(id, label, Evidence::Fused) },
        table: FeatureTable {
            key: format!("{given:?}"),
            needs: vec![blend::BLEND.to_owned()],
            make: Box::new(move |context| {
                let blend = weigh(context, given);
                if blend.rows().is_empty() {
                    return Err("that evidence points at no line".to_owned());
                }
                Ok((blend.locations().to_vec(), Features::new(N_COLUMNS, blend.rows().concat())))
            }),
        },
        learner: Box::new(Refit { without }),
    })
}

fn weigh(context: Context<'_>, given: Given) -> Blend {
    let coverage = blend::coverage_of(context).filter(|_| given.coverage);
    let clues = blend::clues(context.evidence, coverage.as_deref());
    let failures = if given.failures { clues.failures } else { Vec::new() };
    Blend::new(&Clues { report: clues.report.filter(|_| given.report), failures, ..clues })
}

struct Refit {
    without: Option<Evidence>,
}

impl Learner for Refit {
    fn folds(&self) -> Folds {
        Folds::ByProject
    }

    fn fit(&self, training: &[&Example]) -> Model {
        let lessons: Vec<_> =
            training.iter().map(|it| Lesson { rows: it.features.rows().collect(), is_faulty: &it.is_faulty }).collect();
        let weights: Weights = fit(&lessons, |signal: Signal| Some(signal.evidence()) != self.without);
        Box::new(move |features| score(features.rows(), &weights))
    }
}

impl Analysis {
    /// The blend's candidates, and which of them are known faults, for [`faultlens_blend::fit`]. The blend must have run.
    pub fn lesson(&self) -> (Vec<[f32; N_COLUMNS]>, Vec<bool>) {
        let blend = weigh(self.context(), ALL);
        (blend.rows().to_vec(), blend.locations().iter().map(|at| self.case.truth.contains(at)).collect())
    }
}
