//! How well each method finds a known fault. No other view judges a ranking by the truth.

use faultlens_evaluate::Finds;
use faultlens_protocol::evaluation::Ties;
use faultlens_protocol::{Measure, Metrics, Place};

use crate::Analysis;

impl Analysis {
    /// Measures each ready method against the known faults and those that the user has marked.
    pub fn metrics(&self, marked: &[Place]) -> Metrics {
        let mut faults = self.case.truth.clone();
        faults.extend(marked.iter().filter_map(|place| self.case.evidence.program.location_of(place)));
        if faults.is_empty() {
            return Metrics::default();
        }
        let [n_lines, ..] = self.case.evidence.size();
        let measures = self.ready().into_iter().filter_map(|(method, _)| {
            // The ranking as shown would have a marked fault first.
            let finds = Finds::new(self.ranking(&method.id)?.suspects(), |location| faults.contains(&location));
            Some(Measure {
                method: method.id,
                label: method.label,
                evidence: method.evidence,
                position: finds.position(),
                range: finds.range(),
                exam: finds.exam_of_program(n_lines, Ties::List),
            })
        });
        Metrics { n_faults: faults.len() as u32, n_lines, measures: measures.collect() }
    }
}
