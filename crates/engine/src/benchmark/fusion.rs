//! Any method of aggregation, applied to the top 100 of any rankings.

use std::sync::Arc;

use faultlens_aggregate::{Direction, Method, Problem, ProblemSettings, RankedList, Run, Settings, Step};
use faultlens_core::{Diagnostic, Progress, Ranking};

use crate::{Cancelled, Pace};

pub(super) struct Fusion {
    method: Method,
    /// The ids of the methods that go in.
    pub(super) parts: Vec<String>,
}

impl Fusion {
    pub(super) fn new(method: &str, parts: Vec<String>) -> Result<Self, Diagnostic> {
        let unknown = |_| {
            let remedy = format!("Use one of {}, ranksvm.", Method::ALL.map(Method::name).join(", "));
            Diagnostic::error(format!("There is no fusion `{method}`."), remedy)
        };
        Ok(Self { method: method.parse().map_err(unknown)?, parts })
    }

    pub(super) fn is_seeded(&self) -> bool {
        matches!(self.method, Method::Ce | Method::Ga)
    }

    /// The fused ranking, or why there is none.
    pub(super) async fn rank(
        &self,
        parts: &[Arc<Ranking>],
        seed: u64,
        pace: &dyn Pace,
    ) -> Result<Result<Ranking, String>, Cancelled> {
        let settings = ProblemSettings::default();
        let list = |part: &Arc<Ranking>| {
            let top = part.suspects().iter().take(settings.k);
            match self.method {
                // As in SBIR, a search sees each list in list order.
                Method::Ce | Method::Ga | Method::Brute | Method::Exact => {
                    RankedList::from_order(top.map(|it| it.location))
                }
                _ => RankedList::from_scores(top.map(|it| (it.location, it.score)), Direction::HigherIsBetter),
            }
        };
        let start = |problem| Ok((Run::new(&problem, self.method, &Settings::default().with_seed(seed))?, problem));
        let (mut run, problem) =
            match Problem::new(&parts.iter().map(list).collect::<Vec<_>>(), settings).and_then(start) {
                Ok(started) => started,
                Err(error) => return Ok(Err(format!("the lists cannot be fused: {error}"))),
            };
        let outcome = loop {
            match run.step() {
                Step::Working(_) => pace.tick(Progress::open("Fusing the rankings", "")).await?,
                Step::Done(outcome) => break outcome,
            }
        };
        let rows = problem.items_of(&outcome.order).into_iter().zip(outcome.ranks);
        Ok(Ok(Ranking::from_scores(rows.map(|(location, rank)| (location, f64::from(rank).recip())))))
    }
}
