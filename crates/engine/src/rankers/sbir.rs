//! SBIR as the paper defines it (section II-C2): the top 100 of Ochiai and of Blues, fused by cross-entropy search
//! under the footrule.

use std::sync::Arc;

use faultlens_aggregate::{CrossEntropy, CrossEntropySettings, Problem};
use faultlens_core::{Evidence, Location, Progress, Ranking, Reason};
use faultlens_protocol::Method;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::{Context, Finding, Ranked, Ranker, method, report, spectrum};
use crate::{Cancelled, Pace};

const SBIR: &str = "sbir";

/// The length of the fused list, and of each list that goes in.
const K: usize = 100;

pub(super) struct Sbir;

impl Ranker for Sbir {
    fn methods(&self, context: Context<'_>) -> Vec<Method> {
        let tests = spectrum::obstacle(context.evidence, spectrum::leading_formula(context.evidence));
        let is_empty = |it: &Ranked| it.lines.suspects().is_empty();
        let no_suspects = context.ranked(spectrum::leading_formula(context.evidence).id()).is_some_and(is_empty);
        let obstacle = tests.or(no_suspects.then_some("the tests point at no line")).or(report::obstacle(context));
        vec![method(SBIR, "SBIR", Evidence::Fused, true, obstacle)]
    }

    fn evidence(&self) -> Evidence {
        Evidence::Fused
    }

    fn uses(&self) -> &'static [Evidence] {
        &[Evidence::Tests, Evidence::Imported, Evidence::Report]
    }

    fn is_seeded(&self) -> bool {
        true
    }

    fn rank<'a>(&self, context: Context<'a>, pace: &'a dyn Pace) -> LocalBoxFuture<'a, Result<Finding, Cancelled>> {
        async move {
            let formula = spectrum::leading_formula(context.evidence);
            let lines = |id| context.ranked(id).expect("SBIR runs after its inputs").lines.clone();
            let inputs = [(formula.label(), lines(formula.id())), ("Blues", lines(report::BLUES))];
            let orders =
                inputs.each_ref().map(|(_, it)| it.suspects().iter().take(K).map(|it| it.location).collect::<Vec<_>>());
            let problem = Problem::from_orders(&orders, K).expect("a ranking with suspects is a list without repeats");
            let seed = context.seed;
            let settings = CrossEntropySettings { seed, ..CrossEntropySettings::default() };
            let mut search = CrossEntropy::new(&problem, settings).expect("the paper's settings are valid");
            let last = loop {
                let iteration = search.step();
                let detail = format!("iteration {}, distance {}", iteration.number, iteration.best);
                pace.tick(Progress::open("Fusing the rankings", detail)).await?;
                if iteration.done {
                    break iteration;
                }
            };
            let order = problem.items_of(search.best());
            let k = order.len();
            let fused =
                Arc::new(Ranking::from_order(order.into_iter().zip((0..k).map(|idx| (k - idx) as f64 / k as f64))));
            let rankings = vec![Ranked::new(SBIR, fused.clone())];
            let run = format!("seed {seed}, {} iterations", last.number);
            Ok(Finding::new(rankings, move |location| vec![explain(&fused, &inputs, &run, location)]))
        }
        .boxed_local()
    }
}

fn explain(fused: &Ranking, inputs: &[(&str, Arc<Ranking>); 2], run: &str, location: Location) -> Reason {
    let [tests, report] = inputs.each_ref().map(|(label, ranking)| {
        match ranking.position(location).filter(|&idx| idx < K.min(ranking.suspects().len())) {
            Some(idx) => format!("row {} of {label}", idx + 1),
            None => format!("outside the top {K} of {label}"),
        }
    });
    let verdict =
        fused.get(location).map_or_else(|| "leaves it out".to_owned(), |entry| format!("ranks it {}", entry.rank));
    Reason {
        evidence: Evidence::Fused,
        summary: format!("It is {tests} and {report}. SBIR {verdict} ({run})."),
        details: vec![],
    }
}
