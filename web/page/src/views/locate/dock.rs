//! Below the code: the report and the tests and, once the fault is known, the charts.

use leptos::prelude::*;

use super::measures::Measures;
use super::report::ReportPane;
use super::tests_pane::TestsPane;

#[component]
pub fn Dock() -> impl IntoView {
    let shows_tests = RwSignal::new(false);
    let tab = move |(is_tests, label): (bool, &'static str)| {
        view! { <button aria-pressed=move || (shows_tests.get() == is_tests).to_string() on:click=move |_| shows_tests.set(is_tests)>{label}</button> }
    };
    view! {
        <div class="dock">
            <section class="pane dock-pane" aria-label="Evidence">
                <div class="tabs">{[(false, "Report"), (true, "Tests")].map(tab)}</div>
                <Show when=move || shows_tests.get() fallback=ReportPane><TestsPane /></Show>
            </section>
            <Measures />
        </div>
    }
}
