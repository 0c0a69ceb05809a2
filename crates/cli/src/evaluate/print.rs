//! Chooses an evaluation's tables and writes them.

use anyhow::ensure;
use faultlens_core::wording::{count, number, printable_json};
use faultlens_protocol::evaluation::{Evaluation, Table};

use crate::terminal::{BadUsage, complain};

/// What `--table` takes.
pub(super) const TABLES: [&str; 20] = [
    "summary",
    "intervals",
    "einspect",
    "seeds",
    "pair",
    "projects",
    "gaps",
    "cases",
    "quality",
    "difficulty",
    "bugs",
    "sentences",
    "figure-4",
    "figure-5",
    "figure-6",
    "figure-7",
    "figure-8",
    "figure-9",
    "figures",
    "all",
];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
    Latex,
}

impl Format {
    pub(super) fn check(self, wanted: &[String]) -> Result<(), BadUsage> {
        let are_several = wanted.len() > 1 || wanted.iter().any(|name| name == "figures" || name == "all");
        if self == Self::Csv && are_several {
            return Err(BadUsage("a CSV file holds one table. Name just one with `--table`.".to_owned()));
        }
        Ok(())
    }

    pub(super) fn write(self, evaluation: &Evaluation, wanted: &[String]) -> anyhow::Result<String> {
        if self == Self::Json && wanted.is_empty() {
            return Ok(printable_json(&serde_json::to_string(evaluation)?) + "\n");
        }
        self.write_tables(&self.choose(evaluation, wanted)?)
    }

    pub(super) fn write_tables(self, tables: &[Table]) -> anyhow::Result<String> {
        Ok(match self {
            Self::Json => printable_json(&serde_json::to_string(tables)?) + "\n",
            Self::Text => tables.iter().map(Table::to_text).collect::<Vec<_>>().join("\n"),
            Self::Csv => tables.iter().map(Table::to_csv).collect(),
            Self::Latex => tables.iter().map(Table::to_latex).collect::<Vec<_>>().join("\n"),
        })
    }

    fn choose(self, evaluation: &Evaluation, wanted: &[String]) -> anyhow::Result<Vec<Table>> {
        let mut all = [&evaluation.tables[..], &evaluation.figures, &[evaluation.case_table()]].concat();
        all.retain(|table| !table.rows.is_empty());
        if wanted.is_empty() {
            all.retain(|table| match &*table.id {
                "summary" | "intervals" | "seeds" | "pair" | "gaps" => true,
                "figure-9" => table.rows.iter().any(|row| !row.is_published),
                "cases" => evaluation.counts.scored == 0,
                _ => false,
            });
            all.truncate(if self == Self::Text { usize::MAX } else { 1 });
            return Ok(all);
        }
        let mut tables = Vec::new();
        for name in wanted {
            let is_meant = |id: &str| name == id || name == "all" || (name == "figures" && id.starts_with("figure-"));
            let n_before = tables.len();
            tables.extend(all.iter().filter(|table| is_meant(&table.id)).cloned());
            if tables.len() == n_before {
                complain(format_args!("note: The table `{name}` has no rows for these cases and methods."));
            }
        }
        ensure!(!tables.is_empty(), "there is nothing to print.");
        Ok(tables)
    }
}

/// How many cases are behind the figures, and how many are not.
pub(super) fn census(Evaluation { counts, cases, .. }: &Evaluation) -> String {
    let others = [(counts.unlabelled, "with no known fault"), (counts.left_out, "left out by --having")];
    let kinds = [(counts.scored, "scored")].into_iter().chain(others.into_iter().filter(|it| it.0 > 0));
    let kinds: Vec<_> = kinds.map(|(n, kind)| format!("{} {kind}", number(n.into()))).collect();
    let broken = match counts.broken {
        0 => String::new(),
        n => format!(" The table `gaps` lists {}.", count(n as usize, "broken case")),
    };
    format!("{}: {}.{broken}", count(cases.len(), "case"), kinds.join(", "))
}
