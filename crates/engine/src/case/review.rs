//! Keeps the account of a case's inputs while it is put together.

use std::collections::BTreeSet;

use faultlens_core::wording::some_of;
use faultlens_core::{Diagnostic, Severity, paths};
use faultlens_protocol::{Choice, InputName, InputRow, Options, Role};

/// What was found for each role, and what is wrong.
pub(crate) struct Review {
    pub(crate) rows: Vec<InputRow>,
    pub(crate) other_diagnostics: Vec<Diagnostic>,
    /// The tests of coverage whose outcomes no file gives. The user says which of them failed.
    pub(crate) tests_to_tick: Vec<String>,
    /// The files of coverage, outcomes, report and truth that the case draws on.
    pub(crate) used: BTreeSet<InputName>,
}

impl Review {
    pub(super) fn new() -> Self {
        let row = |role| InputRow { role, found: vec![], diagnostics: vec![], choices: vec![] };
        Self {
            rows: Role::ALL.map(row).into(),
            other_diagnostics: vec![],
            tests_to_tick: vec![],
            used: BTreeSet::new(),
        }
    }

    fn row(&mut self, role: Role) -> &mut InputRow {
        &mut self.rows[role as usize]
    }

    pub(super) fn found(&mut self, role: Role, description: String) {
        self.row(role).found.push(description);
    }

    pub(super) fn uses<'a>(&mut self, names: impl IntoIterator<Item = &'a InputName>) {
        self.used.extend(names.into_iter().cloned());
    }

    pub(super) fn has_error(&self, role: Role) -> bool {
        self.rows[role as usize].diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub(super) fn is_undecided(&self, role: Role) -> bool {
        self.rows[role as usize].choices.iter().any(|choice| choice.chosen.is_none())
    }

    /// Records a problem with a file, in its place by severity.
    pub(super) fn flag(&mut self, role: impl Into<Option<Role>>, name: impl ToString, diagnostic: Diagnostic) {
        let list = match role.into() {
            Some(role) => &mut self.row(role).diagnostics,
            None => &mut self.other_diagnostics,
        };
        let at = list.partition_point(|other| other.severity >= diagnostic.severity);
        list.insert(at, diagnostic.in_file(name.to_string()));
    }

    /// Whether the options name this file or folder.
    pub(super) fn is_chosen(name: &InputName, options: &Options) -> bool {
        options.chosen.iter().any(|path| name.is_named(&paths::normalize(path)))
    }

    /// The one file for a role. Of several, it is the one that the options name; otherwise the user is asked.
    pub(super) fn choose<'a, T>(
        &mut self,
        role: Role,
        mut candidates: Vec<(&'a InputName, T)>,
        options: &Options,
    ) -> Option<(&'a InputName, T)> {
        if candidates.len() < 2 {
            return candidates.pop().inspect(|it| self.uses([it.0]));
        }
        let names: Vec<String> = candidates.iter().map(|(name, _)| name.to_string()).collect();
        let chosen =
            match (0..names.len()).filter(|&idx| Self::is_chosen(candidates[idx].0, options)).collect::<Vec<_>>()[..] {
                [idx] => Some(idx),
                _ => None,
            };
        if chosen.is_none() {
            let cause =
                format!("It competes with {}. They may be from different runs, so none is used.", some_of(&names[1..]));
            self.flag(role, &names[0], Diagnostic::error(cause, "Choose one."));
        }
        self.row(role).choices.push(Choice { chosen: chosen.map(|idx| names[idx].clone()), candidates: names });
        chosen.map(|idx| candidates.swap_remove(idx)).inspect(|it| self.uses([it.0]))
    }
}
