//! App screens: from what the report describes to a screen, a component and the code behind it.

mod gallery;
mod models;
mod report;
mod stage;
mod state;
mod trail;

use faultlens_protocol::Summary;
use faultlens_protocol::screens::ScreenMarks;
use leptos::prelude::*;

use self::state::{N_COLUMNS, Viewer};
use super::doors::{doors, problems};
use crate::components::on_key;
use crate::shell::{Shell, View};
use crate::state::Workbench;

const CAPTURE: &str = include_str!("../../../../recipes/screens.txt");

/// Screens that are new to the case open this view, unless failing tests have more to say.
pub fn follow_screens(workbench: Workbench, must_choose: Memo<bool>) {
    let (shell, has_screens) = (Shell::get(), Memo::new(move |_| workbench.read(Summary::has_screens)));
    Effect::new(move |_| {
        if has_screens.get() && !must_choose.get() && workbench.marks.screens.read_untracked().is_none() {
            workbench.marks.screens.set(Some(ScreenMarks::default()));
            untrack(|| workbench.read(|it| it.n_failed == 0 && !it.has_trace()).then(|| shell.offer(View::Screens)));
        }
    });
}

#[component]
pub fn Screens() -> impl IntoView {
    let workbench = Workbench::get();
    let has_screens = Memo::new(move |_| workbench.read(Summary::has_screens));
    move || if has_screens.get() { untrack(open) } else { untrack(|| empty(workbench)) }
}

fn empty(workbench: Workbench) -> AnyView {
    let is_busy = move || workbench.progress.read().is_some();
    view! {
        <main class="review">
            <h2>"From a bug report to the screen, the component and the code"</h2>
            <p class="lead" role="status" hidden=move || !is_busy()>"Reading the files…"</p>
            <p class="lead">"Capture the screens of an Android app, and drop them here with the report and the source. Run this on each screen, with a new name each time."</p>
            <div class="recipe"><pre tabindex="0">{CAPTURE.trim_end()}</pre></div>
            <p class="hint">"Appium's page source will do as a dump, and either file works alone."</p>
            {doors(workbench, "Choose files", "sprout", "screens")}
        </main>
    }
    .into_any()
}

fn obey(viewer: Viewer, key: &str) -> bool {
    let has_focus = |selector| document().active_element().is_some_and(|it| it.matches(selector) == Ok(true));
    let (is_on_screens, is_on_components) = (has_focus(".screen-list"), has_focus(".component-list"));
    match key {
        _ if has_focus("select") => return false,
        "j" => gallery::step(viewer, 1),
        "k" => gallery::step(viewer, -1),
        "ArrowRight" if is_on_screens => gallery::step(viewer, 1),
        "ArrowLeft" if is_on_screens => gallery::step(viewer, -1),
        "ArrowDown" if is_on_screens => gallery::step(viewer, N_COLUMNS as isize),
        "ArrowUp" if is_on_screens => gallery::step(viewer, -(N_COLUMNS as isize)),
        "Enter" if is_on_screens => {
            viewer.pane.set("Screen");
            focus(".component-list");
        }
        "]" => stage::step(viewer, 1),
        "[" => stage::step(viewer, -1),
        "ArrowDown" if is_on_components => stage::step(viewer, 1),
        "ArrowUp" if is_on_components => stage::step(viewer, -1),
        "Enter" if is_on_components || has_focus("body") => {
            viewer.pane.set("Code");
            focus(".lead-line");
        }
        "f" => viewer.set_pinned(!viewer.is_pinned()),
        "/" => {
            viewer.pane.set("Report");
            focus(".own-words");
        }
        _ => return false,
    }
    true
}

/// Waits for its pane to show.
fn focus(selector: &'static str) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(selector) {
            _ = wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(element).focus();
        }
    });
}

fn open() -> AnyView {
    let viewer = Viewer::new();
    let is_encoding = models::run_models(viewer);
    on_key(move |key| untrack(|| obey(viewer, key)));
    let tab = move |name: &'static str| {
        view! { <button aria-pressed=move || (viewer.pane.get() == name).to_string() on:click=move |_| viewer.pane.set(name)>{name}</button> }
    };
    view! {
        <main class="screens" data-pane=move || viewer.pane.get() data-encoding=move || is_encoding.get().to_string()>
            <div class="screens-head">{problems(viewer.workbench)}</div>
            <div class="tabs pane-tabs">{["Report", "Screens", "Screen", "Code"].map(tab)}</div>
            {report::report(viewer)}
            {gallery::gallery(viewer)}
            {stage::stage(viewer)}
            {stage::components(viewer)}
            {trail::trail(viewer)}
        </main>
    }
    .into_any()
}
