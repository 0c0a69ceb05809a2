//! Adds what was ticked. No other code puts the user's text, paths aside, into a link.

use std::collections::BTreeMap;

use faultlens_core::wording::clip;
use faultlens_core::{Detail, Evidence, Location};
use faultlens_protocol::Place;
use faultlens_protocol::share::Ticks;

use super::format::{Disclosed, Extract, Remarks};
use crate::Analysis;
use crate::privacy::machine::shorten;
use crate::privacy::secrets::mask;

/// How many lines are shared above a suspect, and below.
const N_AROUND: u32 = 2;
const N_FAILING_TESTS: usize = 20;
/// How many failing, and how many passing, tests are named for a suspect.
const N_TESTS_A_LINE: usize = 3;
const N_WORDS_A_LINE: usize = 6;
const TEXT_CHARS: usize = 200;

fn clipped(text: &str) -> String {
    clip(text, TEXT_CHARS)
}

fn test_name(name: &str) -> String {
    clipped(&shorten(&mask("", name)))
}

impl Analysis {
    /// `places` are those of the extract's rows.
    pub(super) fn disclose(&self, extract: &mut Extract, places: &[Place], ticks: Ticks) {
        if ticks == Ticks::default() {
            return;
        }
        let program = &self.case.evidence.program;
        let rows: Vec<_> = places.iter().filter_map(|place| program.location_of(place)).collect();
        let remarks = places.iter().zip(&rows).map(|(place, &row)| self.remarks(place, row, ticks)).collect();
        let mut disclosed = Disclosed { ticks, remarks, ..Disclosed::default() };
        if ticks.code {
            disclosed.title = clipped(&self.case.title);
            let (mut code, mut masked) = (BTreeMap::new(), BTreeMap::new());
            for ((row, place), &file_idx) in rows.iter().zip(places).zip(&extract.file_indices) {
                let Some(source) = program.file(row.file).source() else { continue };
                // A key spans lines, so the file is masked whole.
                let text = masked.entry(file_idx).or_insert_with(|| mask(&place.path, source.text()));
                let lines = (1..).zip(text.lines()).skip(row.line.saturating_sub(N_AROUND + 1) as usize);
                let around = lines.take_while(|(line, _)| *line <= row.line.saturating_add(N_AROUND));
                code.extend(around.map(|(line, text)| ((file_idx, line), clipped(text))));
            }
            disclosed.code = code.into_iter().map(|((file_idx, line), text)| (file_idx, line, text)).collect();
        }
        if ticks.tests {
            let failures = crate::rankers::blend::failures(&self.case.evidence);
            disclosed.failing_tests = failures.take(N_FAILING_TESTS).map(|test| test_name(test.name)).collect();
        }
        extract.disclosed = disclosed;
    }

    fn remarks(&self, place: &Place, row: Location, ticks: Ticks) -> Remarks {
        let mut remarks = Remarks::default();
        if ticks.code {
            remarks.scope = self.scope(row).as_deref().map(clipped);
        }
        if ticks.words {
            let reasons = self.reasons(place).into_iter().filter(|reason| reason.evidence == Evidence::Report);
            let words = reasons.flat_map(|reason| reason.details).flat_map(|detail| match detail {
                Detail::Words { words, .. } => words,
                _ => Vec::new(),
            });
            let percent = |share: f64| format!("{:.0}", 100.0 * share).parse().unwrap_or_default();
            remarks.words = words.take(N_WORDS_A_LINE).map(|it| (clipped(&it.word), percent(it.share))).collect();
        }
        if let Some(spectrum) = self.case.evidence.spectrum.as_ref().filter(|_| ticks.tests) {
            remarks.tests = [true, false].map(|has_failed| {
                let tests = spectrum.tests_running(row).filter(|test| test.has_failed == has_failed);
                tests.take(N_TESTS_A_LINE).map(|test| test_name(&test.name)).collect()
            });
        }
        remarks
    }
}
