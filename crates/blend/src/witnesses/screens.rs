//! The files that build an app's screens, and the lines that their components lead to.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::{Detail, Evidence, FileId, Location};

use super::Witness;
use crate::Signal;
use crate::clues::{Clues, Screens};
use crate::field::Field;
use crate::pool::{Pool, Unit};
use crate::score::Table;

/// So many files and lines are worth a look.
const N_FILES_NAMED: usize = 20;
const N_LINES_NAMED: usize = 300;
/// All the functions of this many files are candidates.
const N_WHOLE_FILES: usize = 5;

pub(super) struct Leads(Screens);

impl Leads {
    pub(super) fn new(clues: &Clues<'_>) -> Option<Self> {
        clues.screens.clone().map(Self)
    }

    fn named(&self) -> impl Iterator<Item = Location> {
        self.0.files.iter().take(N_FILES_NAMED).chain(self.0.lines.iter().take(N_LINES_NAMED)).map(|it| it.0)
    }
}

impl Witness for Leads {
    fn evidence(&self) -> Evidence {
        Evidence::Screens
    }

    fn name_files(&self, _: &Clues<'_>, files: &mut BTreeSet<FileId>) {
        files.extend(self.named().map(|at| at.file));
    }

    fn name_units(&mut self, clues: &Clues<'_>, pool: &Pool<'_>, units: &mut BTreeSet<Unit>) {
        units.extend(self.named().map(|at| Unit::of(clues, at)));
        let is_whole = |unit: &Unit| self.0.files.iter().take(N_WHOLE_FILES).any(|it| it.0.file == unit.file);
        units.extend(pool.members.iter().map(|member| member.unit).filter(is_whole));
    }

    fn testify(&mut self, _: &Clues<'_>, field: &Field<'_>, table: &mut Table) {
        let ties: BTreeMap<_, _> = self.0.files.iter().map(|&(at, strength)| (at.file, strength as f32)).collect();
        let leads: BTreeMap<_, _> = self.0.lines.iter().copied().collect();
        let lines = field.each(|row| leads.get(&row.at).copied().unwrap_or_default() as f32);
        let functions = field.best_by(&lines, |row| row.member);
        table.set_by_member(field, Signal::ScreenFile, |_, it| ties.get(&it.unit.file).copied().unwrap_or_default());
        table.set(Signal::ComponentFunction, |idx| field.rows[idx].line.function.map_or(0.0, |_| functions[idx]));
        table.set(Signal::ComponentLine, |idx| lines[idx]);
    }

    /// The screens' own ranker has the sentences.
    fn explain(&self, _: &Clues<'_>, _: Location) -> (Vec<String>, Vec<Detail>) {
        Default::default()
    }
}
