//! One reader for each kind of evidence.

mod coverage;
mod failures;
mod mentions;
mod quotes;
mod report;
mod screens;
mod sites;
mod stack;
mod statement;
mod tests_code;
mod traced;

use std::collections::BTreeSet;

use faultlens_core::{Detail, Evidence, FileId, Location};

use crate::clues::Clues;
use crate::field::Field;
use crate::frames::Traces;
use crate::pool::{Pool, Unit};
use crate::score::Table;

/// A run with more failures than this has one cause for most of them, and the first ones tell it.
const N_FAILURES_READ: usize = 30;
/// How much of a failure's message is read. A stack overflow prints megabytes.
const MESSAGE_BYTES: usize = 100_000;

/// Its methods are called once each, in this order, and then [`Witness::explain`] at will.
pub(crate) trait Witness {
    fn evidence(&self) -> Evidence;

    /// Names the files worth a look.
    fn name_files(&self, _clues: &Clues<'_>, _files: &mut BTreeSet<FileId>) {}

    /// Names the units, of all those files, whose lines are to be candidates.
    fn name_units(&mut self, _clues: &Clues<'_>, _pool: &Pool<'_>, _units: &mut BTreeSet<Unit>) {}

    /// Gives every candidate its signals.
    fn testify(&mut self, clues: &Clues<'_>, field: &Field<'_>, table: &mut Table);

    /// What it saw at a candidate, in sentences. It may be nothing beyond the labels of its signals.
    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>);
}

/// The witnesses that have something to read.
pub(crate) fn summon(clues: &Clues<'_>) -> Vec<Box<dyn Witness>> {
    let report = clues.report.map(|report| Traces::find(report.text)).unwrap_or_default();
    let messages = clues.failures.iter().take(N_FAILURES_READ).map(|it| it.message);
    let failures: Vec<_> =
        messages.map(|text| Traces::find(&text[..text.floor_char_boundary(MESSAGE_BYTES)])).collect();
    let sites = sites::Sites::new(clues);

    fn boxed(witness: Option<impl Witness + 'static>) -> Option<Box<dyn Witness>> {
        witness.map(|witness| Box::new(witness) as _)
    }
    let witnesses = [
        boxed(coverage::Nearby::new(clues)),
        boxed(report::Words::new(clues, &report)),
        boxed(failures::Failures::new(clues, &sites, &failures)),
        boxed(stack::Stacks::new(clues, &sites, &failures, &report)),
        boxed(quotes::Quotes::new(clues, &report.prose, &failures)),
        boxed(traced::Traced::new(clues)),
        boxed(screens::Leads::new(clues)),
        boxed(Some(statement::Kinds)),
    ];
    witnesses.into_iter().flatten().collect()
}

/// Up to three words or names, each in quotation marks.
fn quoted<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Option<String> {
    let mut seen = BTreeSet::new();
    let words = words.into_iter().map(|word| format!("“{}”", word.as_ref())).filter(|word| seen.insert(word.clone()));
    let words: Vec<_> = words.take(3).collect();
    (!words.is_empty()).then(|| words.join(", "))
}
