//! A case's part in links: opening the one that a link names, and knowing what a link to this one would hold.

use faultlens_protocol::link::{Example, Refusal};
use faultlens_protocol::share::{Outlook, Shared};
use faultlens_protocol::{Marks, Options, Question, Verdict, wire};
use leptos::prelude::*;

use crate::gather::{self, Gathered};
use crate::keeping::Opening;
use crate::shell::Shell;
use crate::state::Workbench;

/// What a link brings that then is a case like any other.
pub enum Arrival {
    Example(Example),
    Files(Gathered),
}

#[derive(Clone, Copy)]
pub struct Linked {
    shell: Shell,
    /// The example that the case is, until a file is added.
    pub example: RwSignal<Option<String>>,
    /// The method and the filter that a link asks for, until its selection has been brought into view.
    pub wanted: StoredValue<Option<(String, String)>>,
    /// What Locate shows.
    pub outlook: RwSignal<Option<Outlook>>,
}

impl Linked {
    pub fn new() -> Self {
        Self {
            shell: Shell::get(),
            example: RwSignal::default(),
            wanted: StoredValue::default(),
            outlook: RwSignal::default(),
        }
    }
}

impl Workbench {
    /// Set where a result link is shown in place of a case.
    pub fn shared(self) -> Option<Shared> {
        self.read(|summary| summary.shared.clone())
    }

    /// That does not change while Locate lives.
    pub fn is_shared(self) -> bool {
        untrack(|| self.read(|summary| summary.shared.is_some()))
    }

    pub fn open_example(self, name: &str) {
        self.add(gather::fetched(wire::site_file(&format!("examples/{name}.zip"))));
        self.linked.example.set(Some(name.to_owned()));
    }

    /// Shows the result link that the address holds. It is in the address, so it is not stored.
    pub fn receive(self) {
        let shell = self.linked.shell;
        let Some(text) = shell.received.get_value() else { return };
        self.keeping.lacks_files.set(false);
        self.ask(Question::Receive(text), move |opened: Option<Result<(), Refusal>>| {
            if let Some(Err(refusal)) = opened {
                shell.refuse(refusal);
            }
        });
    }

    /// Opens a new case. The one that was open stays among the recent ones.
    pub fn welcome(self, arrival: Arrival) {
        self.keep(Opening::New);
        match arrival {
            Arrival::Files(files) => self.add(async { files }),
            Arrival::Example(Example { name, seed, include_test_code, ignored_tests, outlook, screens, .. }) => {
                let (screens, looked_at) = screens.unzip();
                let screens = screens.unwrap_or_default();
                let ignored_tests = ignored_tests.into_iter().collect();
                self.show(outlook, Options { seed, include_test_code, ignored_tests, screens, ..Options::default() });
                self.marks.screens.set(looked_at);
                self.keeping.is_opening.set(true);
                self.open_example(&name);
            }
        }
    }

    /// Sets what Locate is to show.
    pub fn show(self, outlook: Outlook, options: Options) {
        self.linked.wanted.set_value(Some((outlook.method.clone(), outlook.filter)));
        let ruled_out = outlook.ruled_out.into_iter().map(|place| (place, Some(Verdict::RuledOut)));
        self.set_marks(Marks {
            options,
            verdicts: ruled_out.chain(outlook.faults.into_iter().map(|place| (place, Some(Verdict::Fault)))).collect(),
            method: Some(outlook.method),
            level: outlook.level,
            selection: outlook.selection,
            columns: outlook.switched_columns.into_iter().collect(),
            ..Marks::default()
        });
    }
}
