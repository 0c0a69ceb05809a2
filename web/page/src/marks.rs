//! What the user has marked in a case, as signals. They outlast Locate, which goes while a worker restarts.

use std::collections::BTreeSet;

use faultlens_protocol::inquiry::Inquiry;
use faultlens_protocol::screens::ScreenMarks;
use faultlens_protocol::{Level, Marks, Place, Verdict};
use leptos::prelude::*;

use crate::state::Workbench;

/// With the workbench's options and method, these are the fields of [`Marks`].
#[derive(Clone, Copy, Default)]
pub struct MarkSignals {
    pub verdicts: RwSignal<Vec<(Place, Option<Verdict>)>>,
    pub level: RwSignal<Level>,
    pub selection: RwSignal<Option<Place>>,
    /// Until the user selects a line, the top suspect is selected.
    pub has_selected: RwSignal<bool>,
    pub columns: RwSignal<BTreeSet<String>>,
    pub inquiries: RwSignal<Vec<Inquiry>>,
    pub screens: RwSignal<Option<ScreenMarks>>,
}

impl Workbench {
    pub fn read_marks(self) -> Marks {
        Marks {
            options: self.options.get(),
            verdicts: self.marks.verdicts.get(),
            method: self.wanted_method.get(),
            level: self.marks.level.get(),
            selection: self.marks.has_selected.get().then(|| self.marks.selection.get()).flatten(),
            columns: self.marks.columns.get(),
            inquiries: self.marks.inquiries.get(),
            screens: self.marks.screens.get(),
        }
    }

    pub fn set_marks(self, Marks { options, verdicts, method, level, selection, columns, inquiries, screens }: Marks) {
        self.linked.example.set(None);
        self.options.set(options);
        self.marks.verdicts.set(verdicts);
        self.wanted_method.set(method);
        self.marks.level.set(level);
        self.marks.has_selected.set(selection.is_some());
        self.marks.selection.set(selection);
        self.marks.columns.set(columns);
        self.marks.inquiries.set(inquiries);
        self.marks.screens.set(screens);
        self.tell_marks();
    }
}
