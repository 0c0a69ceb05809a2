//! Figures 4 to 8 of the SBIR paper (Motwani and Brun, ICSE 2023), with 5, 6 and 8 recomputed.
//!
//! The paper counts defects. Here they are rates, since the results at hand are seldom of the same defects.

use faultlens_protocol::Level;
use faultlens_protocol::evaluation::{Cell, Row, Table, Ties};

use super::sample::Sample;
use super::tables::{columns, spread_rows};
use crate::metric::ALL;
use crate::metric::Metric::{self, ExamOfList, Hit, Inspect};

/// The methods that recomputing the figures takes.
pub const PAPER_METHODS: [&str; 5] = ["sbir", "ochiai", "blues", "bluir", "ranksvm"];

struct Figure {
    number: u32,
    title: &'static str,
    n_defects: u32,
    metrics: &'static [Metric],
    ties: Ties,
    techniques: &'static [Published],
    /// The paper has these on all its defects, so only the cases that have them too can stand beside it.
    needs: &'static [&'static str],
}

struct Published {
    label: &'static str,
    /// The method that recomputes it.
    method: Option<&'static str>,
    /// Its values or, over 10 seeds, their means, deviations and coefficients of variation.
    rows: &'static [&'static [f64]],
}

const fn published(label: &'static str, method: Option<&'static str>, rows: &'static [&'static [f64]]) -> Published {
    Published { label, method, rows }
}

const WHOLE_LIST: &[Metric] = &[Hit(1), Hit(25), Hit(50), Hit(100), Hit(ALL), ExamOfList(ALL)];

const FIGURES: [Figure; 5] = [
    Figure {
        number: 4,
        title: "Blues and iFixR",
        n_defects: 171,
        metrics: WHOLE_LIST,
        ties: Ties::List,
        techniques: &[
            published("iFixR", None, &[&[26., 74., 95., 106., 135., 0.048]]),
            published("Blues", None, &[&[11., 79., 97., 108., 151., 0.034]]),
        ],
        needs: &[],
    },
    Figure {
        number: 5,
        title: "Blues and vanilla BLUiR",
        n_defects: 815,
        metrics: WHOLE_LIST,
        ties: Ties::List,
        techniques: &[
            published("BLUiR", Some("bluir"), &[&[26., 143., 192., 245., 611., 0.159]]),
            published("Blues", Some("blues"), &[&[27., 184., 241., 306., 611., 0.111]]),
        ],
        needs: &["blues", "bluir"],
    },
    Figure {
        number: 6,
        title: "SBIR, SBFL and Blues",
        n_defects: 815,
        metrics: &[Hit(1), Hit(25), Hit(50), Hit(100), ExamOfList(25), ExamOfList(50), ExamOfList(100)],
        ties: Ties::List,
        techniques: &[
            published("SBFL", Some("ochiai"), &[&[88., 408., 475., 549., 0.287, 0.240, 0.220]]),
            published("Blues", Some("blues"), &[&[27., 184., 241., 306., 0.332, 0.300, 0.270]]),
            published(
                "SBIR",
                Some("sbir"),
                &[
                    &[101., 419., 489., 557., 0.256, 0.215, 0.187],
                    &[7.60, 5.01, 5.40, 4.22, 0.006, 0.006, 0.005],
                    &[0.08, 0.01, 0.01, 0.01, 0.023, 0.026, 0.028],
                ],
            ),
        ],
        needs: &["ochiai", "blues", "sbir"],
    },
    Figure {
        number: 7,
        title: "SBIR and nine standalone techniques",
        n_defects: 334,
        metrics: &[Hit(1), Hit(25), Hit(50), Hit(100), ExamOfList(100)],
        ties: Ties::List,
        techniques: &[
            published("Ochiai", None, &[&[30., 168., 196., 221., 0.254]]),
            published("DStar", None, &[&[32., 169., 199., 222., 0.254]]),
            published("Metallaxis", None, &[&[40., 154., 175., 195., 0.238]]),
            published("MUSE", None, &[&[26., 96., 104., 118., 0.193]]),
            published("Slicing, union", None, &[&[21., 87., 100., 111., 0.462]]),
            published("Slicing, intersection", None, &[&[18., 71., 81., 91., 0.481]]),
            published("Slicing, frequency", None, &[&[21., 86., 100., 112., 0.458]]),
            published("Stack trace", None, &[&[16., 28., 28., 28., 0.663]]),
            published("Predicate switching", None, &[&[9., 24., 24., 24., 0.662]]),
            published(
                "SBIR",
                None,
                &[&[48., 177., 207., 231., 0.175], &[4.31, 4.16, 2.92, 2.32, 0.006], &[0.09, 0.02, 0.01, 0.01, 0.034]],
            ),
        ],
        needs: &[],
    },
    Figure {
        number: 8,
        title: "SBIR and RankSVM",
        n_defects: 815,
        metrics: &[Inspect(1), Inspect(25), Inspect(50), Inspect(100), ExamOfList(100)],
        ties: Ties::Expected,
        techniques: &[
            published("RankSVM", Some("ranksvm"), &[&[50., 270., 328., 396., 0.236]]),
            published(
                "SBIR",
                Some("sbir"),
                &[&[101., 419., 489., 556., 0.187], &[7.60, 5.01, 5.41, 4.22, 0.005], &[0.08, 0.01, 0.01, 0.01, 0.027]],
            ),
        ],
        needs: &["ranksvm", "sbir"],
    },
];

pub(super) fn all(sample: &Sample<'_>) -> Vec<Table> {
    FIGURES.iter().map(|figure| figure.table(sample)).collect()
}

impl Figure {
    fn table(&self, sample: &Sample<'_>) -> Table {
        let was_run = |method: &&str| sample.cases.iter().any(|case| case.runs(method).is_ok());
        let needs: Vec<_> = self.needs.iter().copied().filter(was_run).collect();
        let sample = sample.filtered(|case| needs.iter().all(|method| case.runs(method).is_ok()));
        let sample = Sample { level: Level::Line, ties: self.ties, ..sample };

        let (id, title) = (format!("figure-{}", self.number), format!("Figure {}: {}", self.number, self.title));
        let mut table = Table::new(&id, &title, self.note(), columns(&["Technique", "Source", "Cases"], self.metrics));
        for technique in self.techniques {
            let mut push = |rows: Vec<(&str, Vec<Cell>)>, source: &str, n_cases: u32| {
                for (statistic, cells) in rows {
                    let suffix = if statistic == "mean" { String::new() } else { format!(" {statistic}") };
                    let leading = [Cell::Text(format!("{}{suffix}", technique.label)), source.into(), n_cases.into()];
                    let cells = leading.into_iter().chain(cells).collect();
                    table.rows.push(Row { cells, is_published: source.starts_with("published") });
                }
            };
            let source = if technique.rows.len() > 1 { "published, 10 seeds" } else { "published" };
            push(self.as_rates(technique), source, self.n_defects);
            if let Some(method) = technique.method.filter(|method| needs.contains(method) && !sample.cases.is_empty()) {
                let trials = sample.trials(method);
                let source = match trials.n_seeds() {
                    1 => "measured".to_owned(),
                    n_seeds => format!("measured, {n_seeds} seeds"),
                };
                push(spread_rows(&trials, self.metrics), &source, sample.cases.len() as u32);
            }
        }
        table
    }

    fn as_rates(&self, technique: &Published) -> Vec<(&'static str, Vec<Cell>)> {
        let row = |(statistic, values): (&'static str, &&[f64])| {
            let cell = |(metric, &value): (&Metric, &f64)| match (statistic, metric.is_rate()) {
                ("cv", is_rate) => Cell::Number(value, if is_rate { 2 } else { 3 }),
                (_, true) => metric.cell(value / f64::from(self.n_defects)),
                (_, false) => metric.cell(value),
            };
            (statistic, self.metrics.iter().zip(*values).map(cell).collect())
        };
        ["mean", "stdev", "cv"].into_iter().zip(technique.rows).map(row).collect()
    }

    fn note(&self) -> String {
        let rules = format!(
            "Per cent of the cases; by line; ties {}. EXAM@k is of the list cut at k, over the cases found there.",
            self.ties.label(),
        );
        if self.needs.is_empty() {
            return format!("{rules} As published by Motwani and Brun.");
        }
        format!(
            "{rules} Published rows are Motwani and Brun's. Measured rows are on the scored cases for which each of \
             them has a result, so compare the techniques within a source."
        )
    }
}
