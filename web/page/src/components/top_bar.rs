//! The bar above every view: the case, the work in hand, and what can be done to the case.

use faultlens_core::wording::{count, number};
use faultlens_protocol::Summary;
use leptos::prelude::*;

use super::help::Help;
use super::share::Share;
use super::{Pickers, Working};
use crate::shell::{Shell, View};
use crate::state::Workbench;

#[component]
pub fn TopBar(close: Callback<()>) -> impl IntoView {
    let workbench = Workbench::get();
    let tests = move || {
        workbench.read(|summary| match (summary.n_failed, summary.n_passed) {
            (0, 0) => String::new(),
            (n_failed, 0) => count(n_failed as usize, "failing test"),
            (n_failed, n_passed) => {
                format!("{} failing / {} passing", number(n_failed.into()), number(n_passed.into()))
            }
        })
    };
    let n_problems = move || workbench.read(|summary| summary.problems().count());
    let shell = Shell::get();
    let has_case = move || workbench.summary.with(Option::is_some) && shell.view.get() == View::Locate;
    let tab = move |(view, label): (View, &'static str)| {
        view! { <a href=shell.address_of(view) aria-current=move || (shell.view.get() == view).then_some("page")>{label}</a> }
    };
    view! {
        <header class="top-bar">
            <span class="brand"><img src="logo.svg" alt="" width="22" height="22" /><span>"Faultlens"</span></span>
            <nav class="views" aria-label="Views">
                {[(View::Locate, "Locate"), (View::Trace, "Trace"), (View::Screens, "Screens"), (View::Compare, "Compare"), (View::Evaluate, "Evaluate"), (View::Learn, "Learn")].map(tab)}
            </nav>
            <Show when=has_case>
                <h1 class="case-title">{move || workbench.read(|summary| summary.title.clone())}</h1>
                <span class="case-tests">{tests}</span>
            </Show>
            <Status />
            <Show when=has_case>
                <button
                    hidden=workbench.is_shared()
                    aria-pressed=move || workbench.is_reviewing.get().to_string()
                    on:click=move |_| workbench.is_reviewing.update(|is_on| *is_on = !*is_on)
                >
                    "Inputs"
                    {move || (n_problems() > 0).then(|| view! { <span class="badge">{n_problems()}</span> })}
                </button>
                <Pickers folder_label="Add folder" files_label="Add files" />
                <button on:click=move |_| close.run(())>"New case"</button>
            </Show>
            <Share />
            <Help />
        </header>
    }
}

/// Names the stage of long work on the case, and stops or resumes it.
#[component]
fn Status() -> impl IntoView {
    let workbench = Workbench::get();
    view! {
        <span class="status">
            <Working progress=workbench.progress cancel=move || workbench.cancel() />
            <Show when=move || workbench.progress.with(Option::is_none) && workbench.read(Summary::has_pending)>
                <span class="stage">"Cancelled"</span>
                <button on:click=move |_| workbench.resume()>"Resume"</button>
            </Show>
        </span>
    }
}
