//! The hit@k and EXAM curves, as plots and as the tables behind them.

use faultlens_protocol::evaluation::{Cell, Evaluation, ExamRule, Point, Scores, Table};
use faultlens_protocol::study::Plot;

pub(super) struct Curves<'a> {
    evaluation: &'a Evaluation,
    id: &'static str,
    title: String,
    axis: &'static str,
    of: fn(&Scores) -> &[Point],
    /// The first and the last are the ends of the axis, which is logarithmic unless it starts at 0.
    ticks: &'static [f64],
    is_share: bool,
}

pub(super) fn all(evaluation: &Evaluation, rule: ExamRule) -> [Curves<'_>; 2] {
    let hits = Curves {
        evaluation,
        id: "hit-curve",
        title: "hit@k".to_owned(),
        axis: "k, the suspects read",
        of: |scores| &scores.hit_curve,
        ticks: &[1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0],
        is_share: false,
    };
    let exam = Curves {
        evaluation,
        id: "exam-curve",
        title: format!("EXAM of {}", rule.label()),
        axis: "EXAM, the share read",
        of: |scores| &scores.exam_curve,
        ticks: match rule {
            ExamRule::Paper => &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0],
            ExamRule::Program => &[1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0],
        },
        is_share: true,
    };
    [hits, exam]
}

impl Curves<'_> {
    fn note(&self) -> String {
        let has_seeds = self.evaluation.scores.iter().any(|scores| scores.n_seeds > 1);
        format!("{}.{}", self.evaluation.conditions, if has_seeds { " A band spans the seeds." } else { "" })
    }

    pub(super) fn plot(&self) -> Plot {
        let (start, end) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let place = |x: f64| if start > 0.0 { (x / start).ln() / (end / start).ln() } else { x / end };
        let label = |x: f64| if self.is_share { format!("{}%", (x * 1e5).round() / 1e3) } else { x.to_string() };
        let curve = |scores| (self.of)(scores).iter().map(|it| [place(it.x), it.mean, it.low, it.high]).collect();
        Plot {
            id: self.id.to_owned(),
            title: self.title.clone(),
            note: self.note(),
            axis: self.axis.to_owned(),
            ticks: self.ticks.iter().map(|&x| (place(x), label(x))).collect(),
            curves: self.evaluation.scores.iter().map(curve).collect(),
        }
    }

    pub(super) fn table(&self) -> Table {
        let columns = ["Method", if self.is_share { "EXAM" } else { "k" }, "Found, %", "Worst seed", "Best seed"];
        let mut table = Table::new(self.id, &self.title, self.note(), columns);
        for scores in &self.evaluation.scores {
            for point in (self.of)(scores) {
                let x = Cell::Number(point.x, if self.is_share { 6 } else { 0 });
                let shares = [point.mean, point.low, point.high].map(|share| Cell::Number(100.0 * share, 1));
                table.push([scores.technique.label.as_str().into(), x].into_iter().chain(shares));
            }
        }
        table
    }
}
