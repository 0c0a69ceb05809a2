//! How well each method finds a known fault. No other view judges a ranking by the truth.

use faultlens_core::Location;
use faultlens_evaluate::Hit;
use faultlens_protocol::{Measure, Metrics, Place};
use faultlens_syntax::NodeKind;
use foldhash::HashSet;

use crate::Analysis;

impl Analysis {
    /// Measures each ready method against the known faults and those that the user has marked.
    pub fn metrics(&self, marked: &[Place]) -> Metrics {
        let mut faults = self.case.truth.clone();
        faults.extend(marked.iter().filter_map(|place| self.case.evidence.program.location_of(place)));
        if faults.is_empty() {
            return Metrics::default();
        }
        let n_lines = self.n_candidate_lines();
        let measures = self.ready().into_iter().map(|(method, ranked)| {
            let hit = Hit::first(&ranked.lines, |location| faults.contains(&location));
            Measure {
                method: method.id,
                label: method.label,
                evidence: method.evidence,
                position: hit.map(|hit| hit.position),
                range: hit.map(|hit| hit.range),
                exam: hit.map(|hit| hit.exam(n_lines)),
            }
        });
        Metrics { n_faults: faults.len() as u32, n_lines, measures: measures.collect() }
    }

    /// The paper divides by each list's own length, which would flatter a long list and punish SBIR's 100 rows.
    /// One denominator for all makes the methods comparable.
    fn n_candidate_lines(&self) -> u32 {
        let mut lines: HashSet<Location> = HashSet::default();
        for (file, it) in self.case.evidence.program.files().filter(|(_, it)| it.is_ranked) {
            let Some(source) = it.source() else { continue };
            let statements = source.outline().nodes.iter().filter(|node| node.kind == NodeKind::Statement);
            let starts = statements.map(|node| Location { file, line: source.line_of(node.span.start) });
            lines.extend(starts.filter(|&location| self.case.evidence.program.is_ranked(location)));
        }
        for (_, ranked) in self.ready() {
            lines.extend(ranked.lines.entries().iter().map(|entry| entry.location));
        }
        lines.len() as u32
    }
}
