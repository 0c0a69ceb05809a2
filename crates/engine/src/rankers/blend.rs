//! The blend of all the evidence, and each of its parts as a method of its own.

use std::rc::Rc;
use std::sync::Arc;

use faultlens_blend::{Blend, Clues, Code, Coverage, Failure, File, Report, Screens, Verdicts};
use faultlens_core::{Evidence, Progress, Ranking};
use faultlens_formats::Outcome;
use faultlens_protocol::Method;
use faultlens_screens::code::Lead;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::screens::SCREENS;
use super::traced::TRACE;
use super::{Context, Finding, Ranked, Ranker, method, spectrum};
use crate::case::CaseEvidence;
use crate::{Cancelled, Pace};

/// The id of the default method.
pub const BLEND: &str = "blend";
/// The id of the blend as it would be without an app's screens. It is offered when it is among the options' recipes.
pub const BLEND_WITHOUT_SCREENS: &str = "blend-no-screens";

/// Each part's id, label and evidence, and why it can have nothing to say.
const PARTS: [(&str, &str, Evidence, &str); 6] = [
    ("blend-tests", "Blend: tests", Evidence::Tests, "the tests point at no line"),
    ("blend-report", "Blend: report", Evidence::Report, "no word of a bug report is in the code"),
    ("blend-failures", "Blend: failures", Evidence::Failures, "no failing test has a word of the code"),
    ("blend-stack", "Blend: stack", Evidence::Stack, "no stack trace has a line of the code"),
    ("blend-quotes", "Blend: quotes", Evidence::Quotes, "nothing of the code is quoted"),
    ("blend-code", "Blend: code", Evidence::Statement, "there is no source for the suspects"),
];

pub(super) struct Blended;

/// The ranking that speaks for the coverage, once the formulas have run.
pub(crate) fn coverage_of(context: Context<'_>) -> Option<Arc<Ranking>> {
    let formula = spectrum::leading_formula(context.evidence);
    let ranked = context.ranked(formula.id()).filter(|_| spectrum::obstacle(context.evidence, formula).is_none());
    ranked.map(|ranked| ranked.lines.clone())
}

pub(crate) fn failures(evidence: &CaseEvidence) -> impl Iterator<Item = Failure<'_>> {
    let failed = evidence.tests.iter().filter(|test| test.outcome == Outcome::Failed);
    let counted = failed.filter(|test| !evidence.options.ignored_tests.contains(&test.name));
    counted.map(|test| Failure { name: &test.name, message: &test.message })
}

pub(crate) fn clues<'a>(evidence: &'a CaseEvidence, coverage: Option<&'a Ranking>) -> Clues<'a> {
    let files = evidence.program.files().map(|(_, file)| File {
        path: &file.path,
        code: file.parsed.as_ref().map(|it| Code { source: &it.source, document: &it.document, shape: &it.shape }),
        is_test: file.is_test,
        is_ranked: file.is_ranked,
    });
    let at_import = || evidence.spectrum.iter().flat_map(|spectrum| spectrum.lines_at_import()).collect();
    Clues {
        files: files.collect(),
        is_ranked: Box::new(|location| evidence.program.is_ranked(location)),
        coverage: coverage.map(|ranking| Coverage { ranking, at_import: Box::new(at_import) }),
        report: evidence.report.as_ref().map(|report| Report { text: &report.text, query: &report.query }),
        failures: failures(evidence).collect(),
        traced: None,
        screens: None,
    }
}

fn screens_of(context: Context<'_>) -> Option<Screens> {
    let suspicion = context.ranked(SCREENS).map(|_| context.evidence.suspicion())?;
    let strengths = |leads: &[Lead]| leads.iter().map(|lead| (lead.location, lead.strength)).collect();
    Some(Screens { files: strengths(&suspicion.files), lines: strengths(&suspicion.lines) })
}

fn is_asked_without_screens(evidence: &CaseEvidence) -> bool {
    evidence.options.screens.recipes.iter().any(|id| id == BLEND_WITHOUT_SCREENS)
}

fn obstacle(context: Context<'_>) -> Option<&'static str> {
    let evidence = context.evidence;
    let has_text =
        evidence.report.as_ref().is_some_and(|it| !it.text.trim().is_empty()) || failures(evidence).count() > 0;
    if spectrum::obstacle(evidence, spectrum::leading_formula(evidence)).is_some()
        && !has_text
        && evidence.traced.is_none()
        && !evidence.is_about_screen()
    {
        Some("there is no bug report, failing test or per-test coverage")
    } else {
        lists_nothing(context, BLEND).then_some("nothing in the evidence points at a line of the source")
    }
}

fn lists_nothing(context: Context<'_>, method: &str) -> bool {
    context.ranked(method).is_some_and(|ranked| ranked.lines.entries().is_empty())
}

impl Ranker for Blended {
    fn methods(&self, context: Context<'_>) -> Vec<Method> {
        let obstacle = obstacle(context);
        let parts = PARTS.map(|(id, label, evidence, silence)| {
            method(id, label, evidence, false, obstacle.or(lists_nothing(context, id).then_some(silence)))
        });
        let without = is_asked_without_screens(context.evidence)
            .then(|| method(BLEND_WITHOUT_SCREENS, "Blend without screens", Evidence::Fused, false, obstacle));
        [method(BLEND, "Blend", Evidence::Fused, true, obstacle)].into_iter().chain(parts).chain(without).collect()
    }

    fn evidence(&self) -> Evidence {
        Evidence::Fused
    }

    fn uses(&self) -> &'static [Evidence] {
        &[Evidence::Tests, Evidence::Trace, Evidence::Screens]
    }

    fn rank<'a>(&self, context: Context<'a>, pace: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>> {
        async move {
            pace.tick(Progress::open("Weighing the evidence", "")).await?;
            let (evidence, coverage) = (context.evidence.clone(), coverage_of(context));
            let traced = context.ranked(TRACE).map(|ranked| &*ranked.lines);
            let given = |screens| Clues { traced, screens, ..clues(&evidence, coverage.as_deref()) };
            let blend = Blend::new(&given(screens_of(context)));
            let mut parts = PARTS.map(|(id, _, evidence, _)| Ranked::new(id, blend.rank_by(evidence))).to_vec();
            if is_asked_without_screens(&evidence) {
                let ranking = Blend::new(&given(None)).rank(&given(None), &Verdicts::default());
                parts.push(Ranked::new(BLEND_WITHOUT_SCREENS, ranking));
            }
            let weighed = Rc::new(Weighed { evidence, coverage, blend, parts });
            let finding = weighed.clone().finding(Verdicts::default());
            Ok(Finding { revise: Some(Box::new(move |verdicts| weighed.clone().finding(verdicts))), ..finding })
        }
        .boxed_local()
    }
}

/// All that no verdict changes.
struct Weighed {
    evidence: Arc<CaseEvidence>,
    coverage: Option<Arc<Ranking>>,
    blend: Blend,
    parts: Vec<Ranked>,
}

impl Weighed {
    fn clues(&self) -> Clues<'_> {
        clues(&self.evidence, self.coverage.as_deref())
    }

    fn finding(self: Rc<Self>, verdicts: Verdicts) -> Finding {
        let ranking = Arc::new(self.blend.rank(&self.clues(), &verdicts));
        let rankings = [Ranked::new(BLEND, ranking.clone())].into_iter().chain(self.parts.clone()).collect();
        let score = move |location| ranking.get(location).map(|entry| entry.score);
        Finding::new(rankings, move |location| self.blend.explain(&self.clues(), &verdicts, location, score(location)))
    }
}
