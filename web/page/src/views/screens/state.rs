//! What the panes of App screens share. All that the user chooses is a mark of the case.

use faultlens_core::models::Model;
use faultlens_protocol::screens::{Gallery, ScreenMarks, ScreenQuery, ScreensQuestion, Stage, Trail};
use faultlens_protocol::{Place, Question, ScreenOptions, Window};
use leptos::prelude::*;

use crate::components::Windowed;
use crate::encoder::Encoder;
use crate::shell::{Shell, View};
use crate::state::Workbench;

/// The gallery is a list of rows of this height, with two cards in each.
const ROW_PX: u32 = 392;
pub const N_COLUMNS: u32 = 2;

/// A list whose rows must not move under the pointer.
#[derive(Clone, Copy, Default)]
pub struct Hold {
    pub is_held: RwSignal<bool>,
    /// How many batches of vectors it has been ranked with.
    n_batches: RwSignal<u32>,
    /// Whether a model has yet to change its order.
    is_provisional: RwSignal<bool>,
}

impl Hold {
    fn is_behind(self, n_batches: u32) -> bool {
        self.is_provisional.get() && self.n_batches.get() != n_batches
    }
}

#[derive(Clone, Copy)]
pub struct Viewer {
    pub workbench: Workbench,
    pub query: Memo<ScreenQuery>,
    /// The screen that the user has chosen.
    pub wanted: Memo<Option<String>>,
    pub rows: Windowed,
    pub gallery: Memo<Gallery>,
    pub stage: ReadSignal<Option<Stage>>,
    /// The component that the user has chosen, or else the best.
    pub component: Memo<Option<u32>>,
    pub hovered: RwSignal<Option<u32>>,
    pub trail: ReadSignal<Option<Trail>>,
    /// How many batches of vectors the worker has been given.
    pub n_batches: RwSignal<u32>,
    /// Of the screens, and of the components.
    pub holds: [Hold; 2],
    /// The pane that a phone shows.
    pub pane: RwSignal<&'static str>,
}

impl Viewer {
    pub fn new() -> Self {
        let (workbench, encoder) = (Workbench::get(), Encoder::get());
        let marks = move || workbench.marks.screens.get().unwrap_or_default();
        let query = Memo::new(move |_| {
            let ScreenOptions { sentences, combine, .. } = workbench.options.read().screens.clone();
            let models = Model::ALL.into_iter().filter(|&model| encoder.has(model)).collect();
            ScreenQuery { sentences, combine, method: marks().method, models }
        });
        let (wanted, n_batches, rows) = (Memo::new(move |_| marks().screen), RwSignal::new(0), Windowed::new(ROW_PX));
        let holds = [Hold::default(), Hold::default()];
        let ask = move |hold: Hold, question| {
            hold.n_batches.track();
            Some(Question::Screens(question))
        };
        let gallery = workbench.answer::<Gallery>(move || {
            let Window { offset, length } = rows.window.get();
            let window = Window { offset: offset * N_COLUMNS, length: length * N_COLUMNS };
            ask(holds[0], ScreensQuestion::Gallery(query.get(), window))
        });
        let stage = workbench.answer::<Stage>(move || ask(holds[1], ScreensQuestion::Stage(query.get(), wanted.get())));
        Effect::new(move |_| {
            holds[0].is_provisional.set(gallery.read().as_ref().is_some_and(|it| it.is_provisional));
            holds[1].is_provisional.set(stage.read().as_ref().is_some_and(|it| it.is_provisional));
        });
        for hold in holds {
            // A list is asked for again whenever the case changes or vectors come, unless that would move it.
            Effect::new(move |_| {
                let (n_latest, is_held) = (n_batches.get(), hold.is_held.get());
                workbench.summary.track();
                if !(is_held && untrack(|| hold.is_behind(n_latest))) {
                    hold.n_batches.set(n_latest);
                }
            });
        }
        let component = Memo::new(move |_| {
            let (stage, marks) = (stage.read(), marks());
            let Stage { card, components, .. } = stage.as_ref()?;
            let best = components.first().filter(|it| it.merit.rank.is_some()).map(|it| it.position);
            let is_there = |position: &u32| components.iter().any(|it| it.position == *position);
            marks.component.filter(|it| marks.screen.as_ref() == Some(&card.id) && is_there(it)).or(best)
        });
        let shown = Memo::new(move |_| Some(stage.read().as_ref()?.card.id.clone()));
        let trail = workbench.answer::<Trail>(move || {
            workbench.summary.track();
            Some(Question::Screens(ScreensQuestion::Trail(shown.get()?, component.get())))
        });
        let gallery = Memo::new(move |_| gallery.get().unwrap_or_default());
        let (hovered, pane) = (RwSignal::default(), RwSignal::new("Screens"));
        Self { workbench, query, wanted, rows, gallery, stage, component, hovered, trail, n_batches, holds, pane }
    }

    /// Reads the screen that is shown, if there is one.
    pub fn read<T: Default>(self, read: impl FnOnce(&Stage) -> T) -> T {
        self.stage.with(|it| it.as_ref().map(read).unwrap_or_default())
    }

    pub fn is_waiting(self, hold: Hold) -> bool {
        hold.is_held.get() && hold.is_behind(self.n_batches.get())
    }

    pub fn mark(self, change: impl FnOnce(&mut ScreenMarks)) {
        change(self.workbench.marks.screens.write().get_or_insert_default());
    }

    pub fn choose_screen(self, name: String) {
        self.mark(|it| (it.screen, it.component) = (Some(name), None));
    }

    pub fn choose_component(self, position: Option<u32>) {
        let screen = self.shown();
        self.mark(|it| (it.screen, it.component) = (screen, position));
    }

    fn shown(self) -> Option<String> {
        self.read(|it| Some(it.card.id.clone()))
    }

    /// Ranks by other sentences, or with `None` by those that are picked from the report. The best screen then shows.
    pub fn ask_about(self, sentences: Option<Vec<String>>) {
        self.workbench.configure(|options| options.screens.sentences = sentences);
        self.mark(|it| (it.screen, it.component) = (None, None));
        self.rows.reveal(0, 0);
    }

    /// Whether Locate has been told that the bug shows in what is chosen.
    pub fn is_pinned(self) -> bool {
        let pin = &self.workbench.options.read().screens;
        pin.screen.is_some() && pin.screen == self.shown() && pin.component == self.component.get()
    }

    pub fn set_pinned(self, is_pinned: bool) {
        let pin = if is_pinned { (self.shown(), self.component.get()) } else { (None, None) };
        is_pinned.then(|| self.choose_component(pin.1));
        self.workbench.configure(|options| (options.screens.screen, options.screens.component) = pin);
    }

    /// Shows a line in Locate, which then explains it by what is chosen here.
    pub fn open(self, place: Place) {
        (!self.is_pinned()).then(|| self.set_pinned(true));
        self.workbench.marks.has_selected.set(true);
        self.workbench.marks.selection.set(Some(place));
        self.workbench.is_reviewing.set(false);
        _ = window().location().set_hash(&Shell::get().address_of(View::Locate));
    }
}
