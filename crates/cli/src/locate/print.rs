//! `locate`'s result for people. The engine writes the other forms.

use std::io::{self, Write};

use faultlens_core::Evidence;
use faultlens_core::wording::{count, number, printable};
use faultlens_engine::Analysis;
use faultlens_protocol::{Method, Summary, Suspect, Suspects};

pub struct Located<'a> {
    pub analysis: &'a Analysis,
    pub summary: &'a Summary,
    pub method: &'a Method,
    pub seed: u64,
    pub suspects: Suspects,
}

impl Located<'_> {
    /// Each suspect with its code and its reasons.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Summary { title, n_failed, n_passed, .. } = self.summary;
        let seed = if self.method.is_seeded { format!(" (seed {})", self.seed) } else { String::new() };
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
            let reasons = self.analysis.why(&row.place, &self.method.id).into_iter().flat_map(|why| why.reasons);
            let reasons = reasons.filter(|it| it.evidence != Evidence::Fused).map(|it| {
                let points = it.points().map(|points| format!(" ({points:+.1})")).unwrap_or_default();
                format!("{:<8} {}{points}", it.evidence.label(), it.summary)
            });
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
}
