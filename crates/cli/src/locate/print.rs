//! The three forms of `locate`'s result.

use std::io::{self, Write};

use faultlens_core::Evidence;
use faultlens_core::wording::{count, number};
use faultlens_engine::Analysis;
use faultlens_protocol::{Level, Method, Summary, Suspect, Suspects};
use serde_json::json;

use crate::terminal::{as_cell, printable};

pub struct Located<'a> {
    pub analysis: &'a Analysis,
    pub summary: &'a Summary,
    pub method: &'a Method,
    pub level: Level,
    pub seed: u64,
    pub suspects: Suspects,
}

impl Located<'_> {
    /// For people: each suspect with its code and its reasons.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Summary { title, n_failed, n_passed, .. } = self.summary;
        let seed =
            if self.method.evidence == Evidence::Fused { format!(" (seed {})", self.seed) } else { String::new() };
        let tests = match (n_failed, n_passed) {
            (0, 0) => String::new(),
            (_, 0) => format!(", {}", count(*n_failed as usize, "failing test")),
            _ => format!(", {n_failed} failing and {} passing tests", number((*n_passed).into())),
        };
        writeln!(out, "{}", printable(format_args!("{title}: ranked by {}{seed}{tests}", self.method.label)))?;

        let width = self.suspects.rows.iter().map(|row| row.rank.to_string().chars().count()).max().unwrap_or(0);
        for row in &self.suspects.rows {
            let scope = row.scope.as_ref().map(|scope| format!("  in {scope}")).unwrap_or_default();
            let fault = if row.is_fault { "  [known fault]" } else { "" };
            let heading =
                format!("{:>width$}  {}:{}{scope}{fault}", row.rank.to_string(), row.place.path, row.place.line);
            writeln!(out, "\n{}", printable(heading))?;
            let reasons = self.analysis.why(&row.place).into_iter().flat_map(|why| why.reasons);
            let reasons = reasons
                .filter(|it| it.evidence != Evidence::Fused)
                .map(|it| format!("{:<8} {}", it.evidence.label(), it.summary));
            let lines = row
                .code
                .iter()
                .map(|code| format!("| {code}"))
                .chain(reasons)
                .chain([format!("Ranks    {}", self.ranks(row))]);
            for line in lines {
                writeln!(out, "{:width$}  {}", "", printable(line))?;
            }
        }
        let n_more = self.suspects.total as usize - self.suspects.rows.len();
        if n_more > 0 {
            writeln!(out, "\n{} follow; `--top N` shows them.", count(n_more, "more row"))?;
        }
        Ok(())
    }

    fn ranks(&self, row: &Suspect) -> String {
        let shown = self.summary.ready_methods().filter(|method| method.is_headline || *method == self.method);
        let rank = |method: &Method| match row.standings.iter().find(|it| it.method == method.id) {
            Some(standing) => format!("{} {}", method.label, standing.rank),
            None => format!("{} none", method.label),
        };
        shown.map(rank).collect::<Vec<_>>().join(", ")
    }

    /// For scripts and spreadsheets. `rank` is the first place of a tie, and `tied` its size.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        let others: Vec<_> = self.summary.ready_methods().collect();
        let header = ["rank", "file", "line", "score", "tied", "scope"].map(str::to_owned);
        csv.write_record(
            header.into_iter().chain(others.iter().map(|method| as_cell(&format!("{}_rank", method.id)))),
        )?;
        for row in &self.suspects.rows {
            let cells = [
                row.rank.first.to_string(),
                as_cell(&row.place.path),
                row.place.line.to_string(),
                format!("{:?}", row.score),
                row.rank.n_tied().to_string(),
                as_cell(row.scope.as_deref().unwrap_or_default()),
            ];
            let rank = |method: &&Method| {
                row.standings.iter().find(|it| it.method == method.id).map(|it| it.rank.first.to_string())
            };
            csv.write_record(cells.into_iter().chain(others.iter().map(|method| rank(method).unwrap_or_default())))?;
        }
        out.write_all(&csv.into_inner().map_err(io::Error::other)?)
    }

    /// For programs: the rows with their reasons, the diagnostics and, where the fault is known, the measures.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let row = |row: &Suspect| {
            let ranks: serde_json::Map<_, _> =
                row.standings.iter().map(|it| (it.method.clone(), json!(it.rank))).collect();
            json!({
                "rank": row.rank.first,
                "file": row.place.path,
                "line": row.place.line,
                "score": row.score,
                "tied": row.rank.n_tied(),
                "scope": row.scope,
                "code": row.code,
                "ranks": ranks,
                "reasons": self.analysis.why(&row.place).map(|why| why.reasons),
            })
        };
        let result = json!({
            "method": self.method.id,
            "by": self.level,
            "seed": self.seed,
            "failing_tests": self.summary.n_failed,
            "passing_tests": self.summary.n_passed,
            "total": self.suspects.total,
            "suspects": self.suspects.rows.iter().map(row).collect::<Vec<_>>(),
            "diagnostics": self.summary.diagnostics().collect::<Vec<_>>(),
            "metrics": Some(self.analysis.metrics(&[])).filter(|metrics| metrics.n_faults > 0),
        });
        serde_json::to_writer_pretty(&mut *out, &result)?;
        writeln!(out)
    }
}
