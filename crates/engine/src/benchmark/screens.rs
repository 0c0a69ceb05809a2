//! Bugs whose screens and components are labelled. The caller runs the encoders, so it takes them one at a time.

use std::collections::BTreeSet;
use std::io::Read;

use faultlens_core::{Diagnostic, Rank, Severity, limits};
use faultlens_evaluate::Finds;
use faultlens_evaluate::screens::{Answer, Bug, Labels, Picking, Query, Row, Task};
use faultlens_formats::read_text;
use faultlens_protocol::Options;
use faultlens_screens::{App, Combine, Question, Ranking, Target};

use super::layout::Member;
use super::sorting::Sorted;
use crate::{Analysis, Cancelled, Case, Input, Pace, SourceCache, import};

/// A folder with `queries.json`, screens and perhaps a report, that has not been read.
pub struct ScreenCase(Member);

/// A bug whose labels fit its screens.
pub struct ScreenBug {
    name: String,
    analysis: Analysis,
    labels: Labels,
}

/// One question, with the items that answer it.
struct Exercise {
    kind: &'static str,
    query: Option<Query>,
    question: Question,
    target: Target,
    truth: BTreeSet<usize>,
}

impl ScreenCase {
    /// The cases in some folders and archives, and what is wrong with those.
    pub async fn find(inputs: Vec<Input>, pace: &dyn Pace) -> Result<(Vec<Self>, Vec<Diagnostic>), Cancelled> {
        let Sorted { cases, texts, mut problems } = Sorted::new(inputs, pace).await?;
        let stray = || Diagnostic::error("It is no folder or archive.", "Give a folder for each bug.");
        problems.extend(texts.iter().map(|(name, _)| stray().in_file(name)));
        Ok((cases.into_iter().map(Self).collect(), problems))
    }

    /// Reads it. A case with a file that cannot be read is refused, as it would be scored on too few screens.
    pub async fn read(self, pace: &dyn Pace) -> Result<Result<ScreenBug, Diagnostic>, Cancelled> {
        let Member { mut inputs, .. } = self.0;
        let name = inputs.first().map(|input| input.name.root.clone()).unwrap_or_default();
        let file = inputs.extract_if(.., |input| input.name.inner == Labels::FILE).next();
        let in_labels = |error: Diagnostic| error.in_file(format!("{name}/{}", Labels::FILE));
        let labels = match read_labels(file).await {
            Ok(labels) => labels,
            Err(error) => return Ok(Err(in_labels(error))),
        };
        let files = import(inputs, &SourceCache::default(), pace).await?;
        let analysis = Analysis::new(Case::assemble(&files, &Options::default()));
        if let Some(error) = analysis.summary().screen_diagnostics().find(|it| it.severity > Severity::Note) {
            return Ok(Err(error.clone()));
        }
        Ok(check(&labels, analysis.app()).map_err(in_labels).map(|()| ScreenBug { name, analysis, labels }))
    }
}

async fn read_labels(file: Option<Input>) -> Result<Labels, Diagnostic> {
    let file = file.ok_or_else(|| Diagnostic::error("The file is missing.", "Label the bug, or leave it out."))?;
    Labels::read(&read_text(file.open.await?.take(limits::RESULTS_BYTES))?)
}

/// A bug with no screens at all still measures the picking of sentences.
fn check(labels: &Labels, app: &App) -> Result<(), Diagnostic> {
    for truth in labels.queries.iter().flat_map(|query| &query.truth).filter(|_| !app.is_empty()) {
        let id = &truth.screen;
        let Some(screen) = app.find(id).map(|idx| &app.screens()[idx]) else {
            return Err(Diagnostic::error(format!("There is no screen `{id}`."), "Name it by its file's stem."));
        };
        let is_absent =
            |position: &&usize| screen.hierarchy.as_ref().is_some_and(|it| it.component(**position).is_none());
        if let Some(position) = truth.components.iter().find(is_absent) {
            let cause = format!("The screen `{id}` has no visible component {position}.");
            return Err(Diagnostic::error(cause, "Count its leaves from 0."));
        }
    }
    Ok(())
}

impl ScreenBug {
    /// Its folder's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets every task. `rank` gets no label, and gives each method's ranking, or `None` where it cannot make one.
    pub fn measure<E>(
        &self,
        mut rank: impl FnMut(&App, &Question, Target) -> Result<Vec<Option<Ranking>>, E>,
    ) -> Result<Bug, E> {
        let app = self.analysis.app();
        let picked = Some(self.analysis.question()).filter(|question| !question.sentences.is_empty());
        let mut tasks = Vec::new();
        for Exercise { kind, query, question, target, truth } in self.exercises(picked.as_ref()) {
            let (screen, candidates): (_, Vec<usize>) = match target {
                Target::Screens => (None, (0..app.screens().len()).collect()),
                Target::Components(idx) => {
                    let screen = &app.screens()[idx];
                    let components = screen.hierarchy.iter().flat_map(|hierarchy| hierarchy.components());
                    (Some(screen.id.clone()), components.map(|component| component.0).collect())
                }
            };
            let tie = Rank::after(0, candidates.len());
            let chance = Finds::of_rows(candidates.iter().map(|item| (tie, truth.contains(item))));
            let rankings = rank(app, &question, target)?;
            let answers = rankings.iter().map(|it| it.as_ref().map(|ranking| answer(ranking, &truth))).collect();
            tasks.push(Task { kind, query, screen, n_true: truth.len() as u32, chance, answers });
        }
        let picking = picked.map(|question| Picking::new(&question.sentences, &self.labels));
        Ok(Bug { name: self.name.clone(), tasks, picking })
    }

    fn exercises(&self, picked: Option<&Question>) -> Vec<Exercise> {
        let app = self.analysis.app();
        let (mut exercises, mut all_screens) = (Vec::new(), BTreeSet::new());
        for query in &self.labels.queries {
            let question = Question::new(&query.text);
            let mut set = |kind, target, truth| {
                exercises.push(Exercise {
                    kind,
                    query: Some(query.clone()),
                    question: question.clone(),
                    target,
                    truth,
                });
            };
            let screens: Vec<_> = query.truth.iter().filter_map(|it| Some((app.find(&it.screen)?, it))).collect();
            set("screen", Target::Screens, screens.iter().map(|it| it.0).collect());
            for (idx, truth) in screens {
                all_screens.insert(idx);
                if app.screens()[idx].hierarchy.is_some() {
                    set("component", Target::Components(idx), truth.components.clone());
                }
            }
        }
        for (kind, combine) in ["report, join", "report, first", "report, average"].into_iter().zip(Combine::ALL) {
            exercises.extend(picked.map(|picked| {
                let question = Question { combine, ..picked.clone() };
                Exercise { kind, query: None, question, target: Target::Screens, truth: all_screens.clone() }
            }));
        }
        exercises.retain(|exercise| !exercise.truth.is_empty());
        exercises
    }
}

/// Merged screens each take a place, as in the printed list, so merging cannot flatter a rank.
fn answer(ranking: &Ranking, truth: &BTreeSet<usize>) -> Answer {
    let mut rows = Vec::new();
    for entries in ranking.entries.chunk_by(|a, b| a.rank == b.rank) {
        let items: Vec<usize> = entries.iter().flat_map(|entry| entry.items()).collect();
        let (tie, is_matched) = (Rank::after(rows.len(), items.len()), entries[0].is_matched);
        rows.extend(items.iter().map(|item| Row { tie, is_matched, is_true: truth.contains(item) }));
    }
    Answer::new(&rows)
}
