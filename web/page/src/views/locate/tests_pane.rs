//! The tests, failing ones first. Unticking one ranks again without it.

use faultlens_core::wording::number;
use faultlens_protocol::{Question, TestRow, Tests};
use leptos::prelude::*;

use super::toolbar::switch;
use crate::state::Workbench;

#[component]
pub fn TestsPane() -> impl IntoView {
    let workbench = Workbench::get();
    let filter = RwSignal::new(String::new());
    let tests = workbench.answer::<Tests>(move || workbench.summary.with(|_| Some(Question::Tests(filter.get()))));
    let list = move |tests: Tests| {
        let note = match tests.total as usize - tests.rows.len() {
            _ if tests.total == 0 => Some("No tests.".to_owned()),
            0 => None,
            n_more => Some(format!("{} more. Filter to find one.", number(n_more as u64))),
        };
        view! {
            <ul class="tests">{tests.rows.into_iter().map(|test| view! { <Test test /> }).collect_view()}</ul>
            {note.map(|note| view! { <p class="empty">{note}</p> })}
        }
    };
    view! {
        <div class="dock-actions"><input type="search" placeholder="Filter" aria-label="Filter the tests" bind:value=filter /></div>
        <div class="dock-body">{move || tests.get().map(list)}</div>
    }
}

#[component]
fn Test(test: TestRow) -> impl IntoView {
    let workbench = Workbench::get();
    let TestRow { name, outcome, message, can_be_ignored } = test;
    let name = StoredValue::new(name);
    let is_counted = move || {
        can_be_ignored && !workbench.options.with(|options| options.ignored_tests.contains(&*name.read_value()))
    };
    let switch = move |_| workbench.configure(|options| switch(&mut options.ignored_tests, &name.read_value()));
    view! {
        <li>
            <label>
                <input type="checkbox" disabled=!can_be_ignored prop:checked=is_counted on:change=switch />
                <span class=format!("outcome {outcome}")>{outcome.clone()}</span>
                <code>{name.get_value()}</code>
            </label>
            {(!message.is_empty()).then(|| view! { <details><summary>"Failure"</summary><pre tabindex="0">{message}</pre></details> })}
        </li>
    }
}
