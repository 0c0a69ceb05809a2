//! One recorded bug, and the sessions of a simulated user with it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use faultlens_core::wording::clip;
use faultlens_core::{FileId, Location, Ranking};
use faultlens_evaluate::Finds;
use faultlens_inference::Session;
use faultlens_inference::simulated::User;
use faultlens_protocol::debugging::{Answer, Judgement};
use faultlens_trace::{Statement, StepId, Trace};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A session ends after this many statements, and a bug that is not found counts as this many.
pub const MOST_SHOWN: u32 = 10;

pub struct Bug {
    pub name: String,
    pub buggy: Arc<Trace>,
    pub fixed: Trace,
    truth: BTreeSet<(String, u32)>,
    /// File, line and score. It is empty for a bug without coverage.
    ochiai: Vec<(String, u32, f64)>,
}

/// How the user behaves.
#[derive(Clone, Copy)]
pub enum Manner {
    Exact,
    /// Turns one judgement in ten into its opposite, and passes over the faulty statement as often.
    Careless {
        seed: u64,
    },
    /// Judges nothing, and only knows the faulty statement when it is shown.
    Silent,
}

fn read_trace(path: &Path) -> anyhow::Result<Trace> {
    let file = File::open(path).with_context(|| path.display().to_string())?;
    Ok(faultlens_trace::read(BufReader::new(file)).map_err(|why| anyhow!("{}: {}", path.display(), why.message()))?.0)
}

/// The named columns of each row.
fn read_table<const N: usize>(path: &Path, names: [&str; N]) -> anyhow::Result<Vec<[String; N]>> {
    let mut reader = csv::Reader::from_path(path).with_context(|| path.display().to_string())?;
    let headers = reader.headers()?;
    let column = |name| headers.iter().position(|it| it == name).ok_or(anyhow!("{} has no {name}", path.display()));
    let columns = names.into_iter().map(column).collect::<anyhow::Result<Vec<_>>>()?;
    reader.records().map(|row| Ok(row.map(|row| std::array::from_fn(|idx| row[columns[idx]].to_owned()))?)).collect()
}

impl Bug {
    pub fn read(folder: &Path) -> anyhow::Result<Self> {
        let truth = read_table(&folder.join("truth.csv"), ["file", "line"])?.into_iter();
        let ochiai = Some(folder.join("ochiai.csv")).filter(|path| path.exists());
        let ochiai = ochiai.map(|path| read_table(&path, ["file", "line", "score"])).transpose()?.into_iter().flatten();
        Ok(Self {
            name: folder.file_name().unwrap_or_default().display().to_string(),
            buggy: Arc::new(read_trace(&folder.join("buggy.trace"))?),
            fixed: read_trace(&folder.join("fixed.trace"))?,
            truth: truth.map(|[file, line]| Ok((file, line.parse()?))).collect::<anyhow::Result<_>>()?,
            ochiai: ochiai
                .map(|[file, line, score]| Ok((file, line.parse()?, score.parse()?)))
                .collect::<anyhow::Result<_>>()?,
        })
    }

    pub fn is_faulty(&self, statement: &Statement) -> bool {
        let at = |line| (self.buggy.source(statement).path.clone(), line);
        self.truth.range(at(statement.line)..=at(statement.last_line)).next().is_some()
    }

    pub fn is_executed(&self) -> bool {
        self.buggy.executions.iter().any(|execution| self.is_faulty(&self.buggy[execution.statement]))
    }

    fn find_in<'a>(&self, rows: impl Iterator<Item = (&'a str, u32, f64)>) -> Finds {
        let rows: Vec<_> = rows.collect();
        let places = (0..).zip(&rows).map(|(idx, row)| (Location { file: FileId(idx), line: row.1 }, row.2));
        let is_faulty = |at: Location| self.truth.contains(&(rows[at.file.idx()].0.to_owned(), at.line));
        Finds::new(Ranking::from_scores(places).suspects(), is_faulty)
    }

    /// Where the fault stands with no question asked.
    pub fn by_trace(&self, session: &Session) -> Finds {
        self.find_in(session.lines().map(|(source, line, score)| (&*self.buggy[source].path, line, score)))
    }

    pub fn by_ochiai(&self) -> Option<Finds> {
        (!self.ochiai.is_empty()).then(|| self.find_in(self.ochiai.iter().map(|row| (&*row.0, row.1, row.2))))
    }

    /// Prints the exact user's session: each statement shown, its judgements, and the fault's rank after them.
    pub fn tell(&self, session: &mut Session, user: &User<'_>) {
        let trace = &self.buggy;
        session.restart();
        for _ in 0..MOST_SHOWN {
            let (Some(step), causes) = (session.question(), session.causes()) else { return };
            let (statement, source) = (trace.statement(step), trace.source(trace.statement(step)));
            let fault = (1..).zip(&causes).find(|it| self.is_faulty(&trace[it.1.statement]));
            let fault = fault
                .map_or("no suspect".to_owned(), |it| format!("{} of {}, {:.3}", it.0, causes.len(), it.1.probability));
            let code = source.text.lines().nth(statement.line as usize - 1).unwrap_or_default().trim();
            println!(
                "    [{fault}] {}:{} #{} {}",
                faultlens_core::paths::file_name(&source.path),
                statement.line,
                step.0,
                clip(code, 70)
            );
            if self.is_faulty(statement) {
                return;
            }
            let operands = session.operands(step).unwrap_or_default();
            let judgements: Vec<_> = operands.iter().map(|&it| user.judge(trace[step].execution, it)).collect();
            let said = operands.iter().zip(&judgements).map(|(it, judgement)| {
                format!(
                    "{}{}={} {judgement:?}",
                    if it.is_written { ">" } else { "" },
                    clip(trace.name(it.step), 16),
                    clip(&trace.value(it.step).text, 14)
                )
            });
            println!("        {}", Vec::from_iter(said).join("; "));
            session.answer(&Answer { step: step.0, judgements }).expect("it answers the question");
        }
    }

    /// How many statements are shown, the faulty one included, if it is found. `waits` gets the time from each answer
    /// to the next question.
    pub fn debug(
        &self,
        session: &mut Session,
        user: &User<'_>,
        manner: Manner,
        waits: &mut Vec<Duration>,
    ) -> Option<u32> {
        let mut random = match manner {
            Manner::Careless { seed } => Some(Xoshiro256PlusPlus::seed_from_u64(seed)),
            _ => None,
        };
        let mut errs = || random.as_mut().is_some_and(|random| random.random_ratio(1, 10));
        session.restart();
        let mut question = session.question();
        for n_shown in 1..=MOST_SHOWN {
            let step: StepId = question?;
            if self.is_faulty(self.buggy.statement(step)) && !errs() {
                return Some(n_shown);
            }
            let judge = |operand| match (manner, user.judge(self.buggy[step].execution, operand), errs()) {
                (Manner::Silent, ..) => Judgement::Unsure,
                (_, Judgement::Right, true) => Judgement::Wrong,
                (_, Judgement::Wrong, true) => Judgement::Right,
                (_, judgement, _) => judgement,
            };
            let answer = Answer { step: step.0, judgements: session.operands(step)?.into_iter().map(judge).collect() };
            let start = Instant::now();
            session.answer(&answer).expect("it answers the question");
            question = session.question();
            waits.push(start.elapsed());
        }
        None
    }
}
