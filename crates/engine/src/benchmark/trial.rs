//! Runs a plan on one case.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use faultlens_core::{Diagnostic, Evidence, Location, Ranking, Severity};
use faultlens_evaluate::{Candidate, CaseResult, Example, Faults, Outcome, Truth};
use faultlens_protocol::evaluation::Technique;
use faultlens_protocol::{Level, MethodState, Options};

use super::layout::Member;
use super::learned::FeatureTable;
use super::plan::{Plan, Step, Way, technique};
use crate::import::files_of;
use crate::rankers::RANKERS;
use crate::{Analysis, Cancelled, Case, Pace, SourceCache, import};

/// How many of a case's problems are kept.
const N_PROBLEMS: usize = 3;

/// All that is left of a case.
pub(super) struct Tried {
    pub(super) result: CaseResult,
    /// Its ranking files that the plan took without naming them.
    pub(super) found: Vec<Technique>,
    /// By the key of their table.
    pub(super) examples: BTreeMap<String, Example>,
}

/// A value, or a clause that says why the case has none.
type Attempt<T> = Result<Result<T, String>, Cancelled>;

struct Trial<'a> {
    analysis: Analysis,
    faults: Faults,
    /// How the id of a ranking file starts where the case has two of its name. It differs from case to case.
    prefix: String,
    pace: &'a dyn Pace,
}

pub(super) async fn run(member: Member, plan: &Plan, cache: &SourceCache, pace: &dyn Pace) -> Result<Tried, Cancelled> {
    let Member { name, project, inputs } = member;
    let prefix = format!("./{}/", inputs.first().map_or("", |input| &input.name.root));
    let files = import(inputs, cache, pace).await?;
    // A bundle's options say what its evidence is. The seeds are the benchmark's, and no verdict reaches a measure.
    let mut options = files.marks().map(|marks| marks.options.clone()).unwrap_or_default();
    options.screens.recipes = plan.ids().cloned().collect();
    let case = Case::assemble(&files, &Options { seed: Options::default().seed, ..options });
    let faults = Faults::new(&case.truth, |line, level| case.evidence.program.unit_of(line, level));
    let is_labelled = !files_of!(files, Truth).is_empty();
    let truth = is_labelled.then(|| Truth { faults: faults.counts(), size: case.evidence.size() });
    let mut trial = Trial { analysis: Analysis::new(case), faults, prefix, pace };

    let summary = trial.analysis.summary();
    let mut problems: Vec<_> = summary.problems().collect();
    problems.sort_by_key(|problem| Reverse(problem.severity));
    let is_broken = problems.first().is_some_and(|worst| worst.severity == Severity::Error)
        || (is_labelled && trial.analysis.case.truth.is_empty());
    let problems = problems.into_iter().take(N_PROBLEMS).map(Diagnostic::message).collect();

    let mut found = if plan.takes_files { trial.ranking_files() } else { vec![] };
    found.retain(|file| plan.steps.iter().all(|step| step.technique.id != file.id));
    let extra: Vec<_> = found.iter().map(|file| Step::of_ranker(file.clone(), false)).collect();
    let steps: Vec<_> = plan.steps.iter().chain(&extra).collect();
    let mut outcomes = BTreeMap::new();
    trial.score(&steps, &mut outcomes).await?;

    let mut examples = BTreeMap::new();
    for learned in plan.learned() {
        if examples.contains_key(&learned.table.key) {
            continue;
        }
        let unlabelled = || Err("it is fitted and judged on labelled cases alone".to_owned());
        match if is_labelled { trial.example(&learned.table, &project).await? } else { unlabelled() } {
            Ok(example) => drop(examples.insert(learned.table.key.clone(), example)),
            Err(obstacle) => drop(outcomes.insert(learned.technique.id.clone(), Outcome::NoResult(obstacle))),
        }
    }

    let seeded: Vec<_> = steps.into_iter().filter(|step| step.is_seeded && is_labelled).collect();
    for seed in 2..=plan.n_seeds {
        trial.reseed(seed.into());
        trial.score(&seeded, &mut outcomes).await?;
    }
    Ok(Tried { result: CaseResult { name, project, is_broken, problems, truth, outcomes }, found, examples })
}

impl Trial<'_> {
    /// The id by which a method is the same in every case.
    fn common_id(&self, id: &str) -> String {
        id.strip_prefix(&self.prefix).map_or_else(|| id.to_owned(), |inner| format!("./{inner}"))
    }

    fn ranking_files(&self) -> Vec<Technique> {
        let formulas = self.analysis.case.evidence.rankings.iter().filter_map(|file| file.formula);
        let others = self.analysis.methods().into_iter().filter(|method| method.evidence == Evidence::Imported);
        let others = others.map(|method| self.common_id(&method.id)).map(|id| technique(&id, &id, Evidence::Imported));
        formulas.map(|it| technique(it.id(), it.label(), Evidence::Tests)).chain(others).collect()
    }

    fn reseed(&mut self, seed: u64) {
        self.analysis.seed = seed;
        for (_, finding) in RANKERS.iter().zip(&mut self.analysis.findings).filter(|it| it.0.is_seeded()) {
            finding.take();
        }
    }

    /// Adds one run of each step to its outcome.
    async fn score(&self, steps: &[&Step], outcomes: &mut BTreeMap<String, Outcome>) -> Result<(), Cancelled> {
        let program = &self.analysis.case.evidence.program;
        for step in steps {
            let ranking = match &step.way {
                Way::Ranker => self.ranking(&step.technique.id).await?,
                Way::Fusion(fusion) => match self.rankings(&fusion.parts).await? {
                    Ok(parts) => fusion.rank(&parts, self.analysis.seed, self.pace).await?.map(Arc::new),
                    Err(obstacle) => Err(obstacle),
                },
                Way::Learned(_) => continue,
            };
            let finds = ranking.map(|it| self.faults.find_in(&it, Ranking::suspects, |at, to| program.unit_of(at, to)));
            match (outcomes.entry(step.technique.id.clone()).or_insert(Outcome::Ranked(vec![])), finds) {
                (Outcome::Ranked(runs), Ok(finds)) => runs.push(finds),
                (outcome, Err(obstacle)) => *outcome = Outcome::NoResult(obstacle),
                (Outcome::NoResult(_), Ok(_)) => {}
            }
        }
        Ok(())
    }

    async fn ranking(&self, id: &str) -> Attempt<Arc<Ranking>> {
        let method = || self.analysis.methods().into_iter().find(|method| self.common_id(&method.id) == id);
        let Some(offered) = method() else { return Ok(Err(format!("there is no ranking {id}"))) };
        if offered.state == MethodState::Pending {
            self.analysis.run(Some(&offered.id), self.pace).await?;
        }
        Ok(match (method().map(|it| it.state), self.analysis.context().ranked(&offered.id)) {
            (Some(MethodState::Blocked(obstacle)), _) => Err(obstacle),
            (_, Some(ranked)) => Ok(ranked.lines.clone()),
            (_, None) => Err("it made no list".to_owned()),
        })
    }

    async fn rankings(&self, ids: &[String]) -> Attempt<Vec<Arc<Ranking>>> {
        let mut rankings = Vec::new();
        for id in ids {
            match self.ranking(id).await? {
                Ok(ranking) => rankings.push(ranking),
                Err(obstacle) => return Ok(Err(obstacle)),
            }
        }
        Ok(Ok(rankings))
    }

    async fn example(&self, table: &FeatureTable, project: &str) -> Attempt<Example> {
        let program = &self.analysis.case.evidence.program;
        let candidate =
            |location: Location| Candidate { location, method_line: program.unit_of(location, Level::Method).line };
        let rows = self.rankings(&table.needs).await?.and_then(|_| (table.make)(self.analysis.context()));
        Ok(rows.map(|(lines, features)| {
            Example::new(project.to_owned(), lines.into_iter().map(candidate).collect(), features, self.faults.clone())
        }))
    }
}
