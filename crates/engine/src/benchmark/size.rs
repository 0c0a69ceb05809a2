//! What EXAM divides by.

use std::collections::BTreeSet;

use faultlens_core::{Location, Ranking};
use faultlens_evaluate::ByLevel;
use faultlens_spectrum::Formula;

use crate::case::CaseEvidence;

impl CaseEvidence {
    /// The lines that start a statement, the functions and the files that can be suspects. A file without source is
    /// one function, of the lines that coverage or a ranking file names. No method changes it, so methods compare.
    pub(crate) fn size(&self) -> ByLevel<u32> {
        let (mut size, mut lacks_source) = ([0; 3], false);
        for (id, file) in self.program.files().filter(|(_, file)| file.is_ranked) {
            let lines = file.parsed.as_ref().map_or(&[][..], |parsed| parsed.statement_lines()).iter();
            size[0] += lines.filter(|&&line| self.program.is_ranked(Location { file: id, line })).count() as u32;
            size[1] += file.source().map_or(1, |source| source.outline().functions.len() as u32);
            size[2] += 1;
            lacks_source |= file.parsed.is_none();
        }
        if lacks_source {
            let covered = self.spectrum.as_ref().map(|spectrum| spectrum.rank(Formula::Ochiai));
            let rankings = self.rankings.iter().map(|it| &*it.ranking).chain(&covered);
            let named = rankings.flat_map(Ranking::entries).map(|entry| entry.location);
            let bare: BTreeSet<Location> = named.filter(|at| self.program.file(at.file).parsed.is_none()).collect();
            size[0] += bare.len() as u32;
        }
        size
    }
}
