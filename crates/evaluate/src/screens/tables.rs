//! The figures of many bugs. Intervals resample whole bugs, since the tasks of one are much alike.

use std::collections::BTreeSet;

use faultlens_core::wording::number;
use faultlens_protocol::evaluation::{Cell, Table, Ties};

use super::{Bug, Picking, Query, Task};
use crate::Finds;
use crate::metric::{Metric, Trial};
use crate::statistics::{N_RESAMPLES, bootstrap, mean, p_value};

/// The ids of the tables, in their order.
pub const TABLES: [&str; 8] = ["summary", "intervals", "pair", "quality", "difficulty", "bugs", "sentences", "cases"];

const METRICS: [Metric; 6] =
    [Metric::Mrr, Metric::Map, Metric::Hit(1), Metric::Hit(3), Metric::Hit(5), Metric::Hit(10)];

/// Every table that has rows. `methods` name each task's answers.
pub fn tables(bugs: &[Bug], methods: &[String], ties: Ties) -> Vec<Table> {
    let mut kinds: Vec<&str> = Vec::new();
    let (of_queries, of_reports): (Vec<_>, Vec<_>) =
        bugs.iter().flat_map(|bug| &bug.tasks).partition(|task| task.query.is_some());
    for task in of_queries.into_iter().chain(of_reports) {
        kinds.extend(Some(task.kind).filter(|kind| !kinds.contains(kind)));
    }
    let study = Study { bugs, methods, kinds, ties };
    let mut tables = vec![
        study.summary(),
        study.intervals(),
        study.pairs(),
        study.by("quality", "By query quality", |_, query| Some(query?.quality?.to_string())),
        study.by("difficulty", "By difficulty", |_, query| query?.difficulty.clone()),
        study.by("bugs", "By bug", |bug, query| query.map(|_| bug.name.clone())),
        sentences(bugs),
        study.cases(),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

struct Study<'a> {
    bugs: &'a [Bug],
    methods: &'a [String],
    kinds: Vec<&'a str>,
    ties: Ties,
}

/// One figure of each task, bug by bug. No bug's list is empty.
struct Values(Vec<Vec<f64>>);

impl Values {
    fn n_tasks(&self) -> u32 {
        self.0.iter().map(|bug| bug.len() as u32).sum()
    }

    fn mean(&self) -> Option<f64> {
        mean(self.0.iter().flatten().copied())
    }

    fn means(&self) -> Self {
        Self(self.0.iter().map(|bug| mean(bug.iter().copied()).into_iter().collect()).collect())
    }

    fn interval(&self, metric: Metric) -> Cell {
        interval(self.0.iter().map(|bug| (bug.iter().sum(), bug.len() as f64)), metric)
    }
}

/// One bug would give an interval of no width, which looks like certainty.
fn interval(sums_and_weights: impl Iterator<Item = (f64, f64)>, metric: Metric) -> Cell {
    let bugs: Vec<_> = sums_and_weights.map(|bug| vec![bug]).collect();
    bootstrap(&bugs, 1)[0].filter(|_| bugs.len() > 1).map_or(Cell::Empty, |it| metric.interval_cell(it))
}

fn measure(metric: Metric, task: &Task, finds: &Finds, ties: Ties) -> Option<f64> {
    metric.of(Trial { finds, n_faults: task.n_true, size: finds.n_listed() }, ties)
}

fn columns(leading: &[&str], trailing: &[&str]) -> Vec<String> {
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
    [names(leading), METRICS.map(Metric::label).into(), names(trailing)].concat()
}

impl Study<'_> {
    fn values(&self, kind: &str, value: impl Fn(&Bug, &Task) -> Option<f64>) -> Values {
        let of_bug = |bug: &Bug| -> Vec<f64> {
            bug.tasks.iter().filter(|task| task.kind == kind).filter_map(|task| value(bug, task)).collect()
        };
        Values(self.bugs.iter().map(of_bug).filter(|values| !values.is_empty()).collect())
    }

    fn score(&self, task: &Task, method_idx: usize, metric: Metric) -> Option<f64> {
        measure(metric, task, &task.answers[method_idx].as_ref()?.matched, self.ties)
    }

    fn scores(&self, kind: &str, method_idx: usize, metric: Metric) -> Values {
        self.values(kind, |_, task| self.score(task, method_idx, metric))
    }

    /// The methods that answered any task of a kind.
    fn methods_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        let methods = self.methods.iter().map(String::as_str).enumerate();
        methods.filter(move |&(idx, _)| self.scores(kind, idx, Metric::Mrr).n_tasks() > 0)
    }

    fn rules(&self) -> String {
        format!("Ties {}, and an item for which a method finds nothing is a miss.", self.ties.label())
    }

    fn summary(&self) -> Table {
        let note = format!(
            "{} hit@k is in per cent. Per bug, each bug weighs the same. As listed, the whole printed list counts.",
            self.rules(),
        );
        let columns = columns(&["Task", "Method", "Bugs", "Tasks"], &["MRR per bug", "MRR as listed"]);
        let mut table = Table::new("summary", "Summary", note, columns);
        for kind in &self.kinds {
            let mut push = |method: &str, values: [Values; 6], listed: Option<f64>| {
                let counts = [values[0].0.len() as u32, values[0].n_tasks()].map(Cell::from);
                let figures = METRICS.iter().zip(&values).map(|(metric, values)| metric.cell(values.mean()));
                let others = [values[0].means().mean(), listed].map(|it| Metric::Mrr.cell(it));
                table.push([(*kind).into(), method.into()].into_iter().chain(counts).chain(figures).chain(others));
            };
            for (idx, method) in self.methods_of(kind) {
                let listed = |task: &Task| Some(task.answers[idx].as_ref()?.listed.reciprocal_rank(Ties::List));
                let listed = self.values(kind, |_, task| listed(task)).mean();
                push(method, METRICS.map(|metric| self.scores(kind, idx, metric)), listed);
            }
            let chance = |metric| self.values(kind, |_, task| measure(metric, task, &task.chance, Ties::Expected));
            push("random order", METRICS.map(chance), None);
        }
        table
    }

    fn intervals(&self) -> Table {
        let note = format!("{} From {} resamples of the bugs.", self.rules(), number(N_RESAMPLES as u64));
        let mut table = Table::new("intervals", "95% intervals", note, columns(&["Task", "Method"], &["MRR per bug"]));
        for kind in self.kinds.iter().filter(|_| self.bugs.len() > 1) {
            for (idx, method) in self.methods_of(kind) {
                let intervals = METRICS.map(|metric| self.scores(kind, idx, metric).interval(metric));
                let per_bug = self.scores(kind, idx, Metric::Mrr).means().interval(Metric::Mrr);
                table.push([(*kind).into(), method.into()].into_iter().chain(intervals).chain([per_bug]));
            }
        }
        table
    }

    fn pairs(&self) -> Table {
        let first = self.methods.first().map_or("", String::as_str);
        let note = "On the tasks that both answer. Better and worse count bugs. p is from a two-sided paired \
                    randomization test over bugs.";
        let columns = ["Task", "Method", "Tasks", "Difference", "95% interval", "Better", "Worse", "p"];
        let mut table = Table::new("pair", &format!("MRR against {first}"), note.to_owned(), columns);
        for kind in &self.kinds {
            for (idx, method) in self.methods_of(kind).filter(|it| it.0 > 0) {
                let mrr = |task: &Task, idx| self.score(task, idx, Metric::Mrr);
                let gains = self.values(kind, |_, task| Some(mrr(task, idx)? - mrr(task, 0)?));
                let sums: Vec<f64> = gains.0.iter().map(|bug| bug.iter().sum()).collect();
                let n_of = |sign: f64| Cell::from(sums.iter().filter(|&sum| sign * sum > 1e-9).count() as u32);
                table.push([
                    (*kind).into(),
                    method.into(),
                    gains.n_tasks().into(),
                    Metric::Mrr.cell(gains.mean()),
                    gains.interval(Metric::Mrr),
                    n_of(1.0),
                    n_of(-1.0),
                    Cell::Number(p_value(&sums), 4),
                ]);
            }
        }
        table
    }

    fn by(&self, id: &str, title: &str, group_of: impl Fn(&Bug, Option<&Query>) -> Option<String>) -> Table {
        let group_of = |bug: &Bug, task: &Task| group_of(bug, task.query.as_ref());
        let groups = self.bugs.iter().flat_map(|bug| bug.tasks.iter().filter_map(|task| group_of(bug, task)));
        let groups: BTreeSet<(usize, String)> = groups.map(|group| (group.len(), group)).collect();
        let mut table = Table::new(id, title, self.rules(), columns(&["Task", "Group", "Method", "Tasks"], &[]));
        for (kind, (_, group)) in self.kinds.iter().flat_map(|kind| groups.iter().map(move |group| (kind, group))) {
            for (idx, method) in self.methods.iter().enumerate() {
                let is_in = |bug: &Bug, task: &Task| group_of(bug, task).as_ref() == Some(group);
                let values = METRICS.map(|metric| {
                    self.values(kind, |bug, task| is_in(bug, task).then(|| self.score(task, idx, metric))?)
                });
                if values[0].n_tasks() > 0 {
                    let names = [kind, group.as_str(), method.as_str()].map(Cell::from);
                    let figures = METRICS.iter().zip(&values).map(|(metric, values)| metric.cell(values.mean()));
                    table.push(names.into_iter().chain([values[0].n_tasks().into()]).chain(figures));
                }
            }
        }
        table
    }

    fn cases(&self) -> Table {
        let columns = ["Task", "Bug", "Query", "Screen", "Candidates"].into_iter();
        let columns = columns.chain(self.methods.iter().map(String::as_str));
        let mut table = Table::new("cases", "The rank of the first true item", self.rules(), columns);
        for (bug, task) in self.bugs.iter().flat_map(|bug| bug.tasks.iter().map(move |task| (bug, task))) {
            let ranks = task.answers.iter().map(|answer| match answer.as_ref().map(|it| it.matched.rank(self.ties)) {
                Some(Some(rank)) => Cell::Number(rank, 1),
                Some(None) => "miss".into(),
                None => Cell::Empty,
            });
            let query = task.query.as_ref().map_or(Cell::Empty, |query| query.idx.into());
            let screen = task.screen.clone().map_or(Cell::Empty, Cell::Text);
            let names = [task.kind.into(), bug.name.as_str().into(), query, screen, task.chance.n_listed().into()];
            table.push(names.into_iter().chain(ranks));
        }
        table
    }
}

fn sentences(bugs: &[Bug]) -> Table {
    let note = "The sentences that are picked out of each report, against its labelled queries.".to_owned();
    let columns = ["Figure", "Reports", "Right", "Of", "Share", "95% interval"];
    let mut table = Table::new("sentences", "Observed behaviour", note, columns);
    let pickings: Vec<Picking> = bugs.iter().filter_map(|bug| bug.picking).collect();
    let mut push = |name: &str, counts: fn(&Picking) -> (u32, u32)| {
        let (n_right, n_all) = pickings.iter().map(counts).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        if n_all > 0 {
            let share = Cell::Number(f64::from(n_right) / f64::from(n_all), 3);
            let interval = interval(pickings.iter().map(counts).map(|it| (it.0.into(), it.1.into())), Metric::Mrr);
            table.push([name.into(), (pickings.len() as u32).into(), n_right.into(), n_all.into(), share, interval]);
        }
    };
    push("precision", |it| (it.n_right, it.n_picked));
    push("recall", |it| (it.n_found, it.n_labelled));
    table
}
