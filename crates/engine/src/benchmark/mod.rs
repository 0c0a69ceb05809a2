//! Runs methods on many cases, and keeps nothing of them but where the known faults stood.
//!
//! 1. `sorting` tells the cases of a drop from its saved results and repairs, and `layout` finds each case's files.
//! 2. `plan` says what the settings name: a ranker's method, a `fusion` of several, or a `learned` technique.
//! 3. `trial` runs the plan on one case, whose files are then let go.
//! 4. `learned` cross-validates, on the features that the trials left.

mod fusion;
mod layout;
mod learned;
mod plan;
mod refit;
pub(crate) mod screens;
mod size;
mod sorting;
mod trial;

use faultlens_core::{Diagnostic, Progress, Repair, Severity};
use faultlens_evaluate::Results;
use faultlens_protocol::evaluation::{Evaluation, Question, Settings, Technique};
use futures::future::LocalBoxFuture;

use self::layout::Member;
use self::learned::Examples;
use self::plan::Plan;
use self::sorting::Sorted;
use crate::{Cancelled, Input, Pace, SourceCache, Unpaced};

/// The ranks of some methods on some cases, and a table of repairs.
#[derive(Clone, Default)]
pub struct Benchmark {
    results: Results,
    repairs: Vec<Repair>,
}

impl Benchmark {
    /// Adds a drop: folders and archives of cases, on which `settings` are run, saved results and a table of repairs.
    ///
    /// Returns what is wrong with the drop. With an error, nothing is added. What is wrong with one case is in its
    /// results, and stops nothing. When cancelled it keeps the cases that were done, without the learned techniques.
    pub async fn add(
        &mut self,
        inputs: Vec<Input>,
        settings: &Settings,
        cache: &SourceCache,
        pace: &dyn Pace,
    ) -> Result<Vec<Diagnostic>, Cancelled> {
        pace.tick(Progress::open("Finding the cases", "")).await?;
        let Sorted { cases, texts, mut problems } = Sorted::new(inputs, pace).await?;
        let (mut next, mut end) = (self.clone(), Ok(()));
        problems.extend(texts.iter().flat_map(|(name, text)| next.add_text(name, text)));
        let has_error = |problems: &[Diagnostic]| problems.iter().any(|it| it.severity == Severity::Error);
        if !cases.is_empty() && !has_error(&problems) {
            match Plan::new(settings) {
                Ok(plan) => {
                    let results;
                    (results, end) = run(cases, &plan, cache, pace).await;
                    problems.extend(plan.absent_files(&results));
                    problems.extend(next.results.merge(results).err());
                }
                Err(error) => problems.push(error),
            }
        }
        if !has_error(&problems) {
            *self = next;
        }
        end.map(|()| problems)
    }

    /// Merges saved results with these, or takes a table of repairs in place of the last. `name` is for messages.
    pub fn add_text(&mut self, name: &str, text: &str) -> Vec<Diagnostic> {
        let reading = if is_results(text) {
            Results::from_json(text).and_then(|results| self.results.merge(results)).map(|()| vec![])
        } else {
            faultlens_formats::repairs::read(text).map(|(repairs, doubts)| {
                self.repairs = repairs;
                doubts
            })
        };
        reading.unwrap_or_else(|error| vec![error]).into_iter().map(|it| it.in_file(name)).collect()
    }

    /// Whether a single file that [`Self::add`] has accepted is a table of repairs.
    pub fn is_repairs(bytes: &[u8]) -> bool {
        !bytes.starts_with(b"PK") && faultlens_formats::read_text(bytes).is_ok_and(|text| !is_results(&text))
    }

    /// Whether there is no case and no repair.
    pub fn is_empty(&self) -> bool {
        self.results.is_empty() && self.repairs.is_empty()
    }

    /// How many cases there are.
    pub fn n_cases(&self) -> usize {
        self.results.cases().len()
    }

    /// The ids of the methods in the results.
    pub fn method_ids(&self) -> impl Iterator<Item = String> {
        self.results.techniques().iter().map(|technique| technique.id.clone())
    }

    /// These results with another's table of repairs.
    pub fn with_repairs_of(&self, other: &Self) -> Self {
        Self { results: self.results.clone(), repairs: other.repairs.clone() }
    }

    /// Answers a question. Its methods may be sets, as in [`Settings::methods`].
    pub fn evaluate(&self, question: &Question) -> Evaluation {
        let question = Question { methods: plan::shown(&question.methods), ..question.clone() };
        faultlens_evaluate::evaluate(&self.results, &self.repairs, &question)
    }

    /// The text of a results file.
    pub fn to_json(&self) -> String {
        self.results.to_json()
    }

    /// The files of one case of a drop, ready for [`import`](crate::import).
    pub async fn inputs_of(inputs: Vec<Input>, case: &str) -> Option<Vec<Input>> {
        Some(Sorted::new(inputs, &Unpaced).await.ok()?.cases.into_iter().find(|it| it.name == case)?.inputs)
    }

    /// Whether cases can be run with these settings.
    pub fn check(settings: &Settings) -> Result<(), Diagnostic> {
        Plan::new(settings).map(drop)
    }

    /// Every method that needs no ranking file and is no fusion of the user's.
    pub fn techniques() -> Vec<Technique> {
        plan::techniques()
    }

    /// Whether a name in [`Settings::methods`] stands for several methods.
    pub fn is_set(name: &str) -> bool {
        plan::SETS.contains(&name)
    }
}

fn is_results(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The results of the cases that were done, and whether that is all of them.
async fn run(
    cases: Vec<Member>,
    plan: &Plan,
    cache: &SourceCache,
    pace: &dyn Pace,
) -> (Results, Result<(), Cancelled>) {
    let (total, mut results, mut found) = (cases.len(), Vec::new(), Vec::new());
    let work = async {
        let mut examples = Examples::default();
        for (idx, member) in cases.into_iter().enumerate() {
            let mut progress = Progress::counted("Evaluating cases", idx, total);
            progress.detail += &format!(": {}", member.name);
            let tried = trial::run(member, plan, cache, &Steady { pace, progress }).await?;
            cache.trim();
            found.extend(tried.found);
            tried.examples.into_iter().for_each(|(key, it)| examples.entry(key).or_default().push((idx, it)));
            results.push(tried.result);
        }
        for learned in plan.learned() {
            learned.cross_validate(&examples, &mut results, pace).await?;
        }
        Ok(())
    };
    let end = work.await;
    found.sort_by(|a, b| a.id.cmp(&b.id));
    found.dedup();
    let mut techniques = [plan.techniques_of(&results), found].concat();
    if end.is_err() {
        for learned in techniques.extract_if(.., |it| it.is_learned) {
            results.iter_mut().for_each(|case| drop(case.outcomes.remove(&learned.id)));
        }
    }
    (Results::new(techniques, results), end)
}

/// Reports the same progress at every step of one case.
struct Steady<'a> {
    pace: &'a dyn Pace,
    progress: Progress,
}

impl Pace for Steady<'_> {
    fn tick(&self, _: Progress) -> LocalBoxFuture<'_, Result<(), Cancelled>> {
        self.pace.tick(self.progress.clone())
    }
}
