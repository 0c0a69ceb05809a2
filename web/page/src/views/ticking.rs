//! Where no file says which tests failed, the user does.

use faultlens_core::wording::number;
use faultlens_protocol::{Question, TestRow, Tests};
use leptos::prelude::*;

use super::locate::switch;
use crate::state::Workbench;

#[component]
pub fn TestTicker() -> impl IntoView {
    let workbench = Workbench::get();
    let filter = RwSignal::new(String::new());
    let tests =
        workbench.answer::<Tests>(move || workbench.summary.with(|_| Some(Question::TestsToTick(filter.get()))));
    let rows = move || tests.with(|tests| tests.as_ref().map(|tests| tests.rows.clone()).unwrap_or_default());
    let rest =
        move || match tests.with(|tests| tests.as_ref().map(|it| (it.total, it.total as usize - it.rows.len())))? {
            (0, _) => Some("No test has that in its name.".to_owned()),
            (_, 0) => None,
            (_, n_more) => Some(format!("{} more. Filter to find one.", number(n_more as u64))),
        };
    let row = move |TestRow { name, .. }| {
        let name = StoredValue::new(name);
        let has_failed = move || workbench.options.with(|options| options.failed_tests.contains(&*name.read_value()));
        let tick = move |_| {
            // The first tick makes the case rankable, and the list must stay for the second.
            workbench.is_reviewing.set(true);
            workbench.configure(|options| switch(&mut options.failed_tests, &name.read_value()));
        };
        view! { <li><label><input type="checkbox" prop:checked=has_failed on:change=tick /><code>{name.get_value()}</code></label></li> }
    };
    view! {
        <fieldset class="choice ticker">
            <legend>"Tick the tests that failed"</legend>
            <input type="search" placeholder="Filter" aria-label="Filter the tests to tick" bind:value=filter />
            <ul class="tests"><For each=rows key=|row| row.name.clone() children=row /></ul>
            {move || rest().map(|text| view! { <p class="absent">{text}</p> })}
        </fieldset>
    }
}
