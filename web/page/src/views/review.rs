//! The import review: what was found for each role, what is wrong with it, and how to mend it.

use faultlens_core::Severity;
use faultlens_protocol::{Choice, InputRow, Role, Summary};
use leptos::prelude::*;

use super::ticking::TestTicker;
use crate::components::{Pickers, Problem, ReportEditor};
use crate::state::Workbench;

#[component]
pub fn Review(can_rank: Memo<bool>) -> impl IntoView {
    let workbench = Workbench::get();
    let others = move || {
        let diagnostics = workbench.read(|summary| summary.other_diagnostics.clone());
        diagnostics.into_iter().map(|diagnostic| view! { <Problem diagnostic /> }).collect_view()
    };
    view! {
        <main class="review">
            <div class="review-head">
                <h2>{move || if can_rank.get() { "Inputs" } else { "Nothing can be ranked yet" }}</h2>
                <Show when=move || can_rank.get()>
                    <button class="primary" on:click=move |_| workbench.is_reviewing.set(false)>"Show the suspects"</button>
                </Show>
            </div>
            <p class="lead">{move || workbench.read(Summary::obstacles)}" What you drop now is added to this case."</p>
            {others}
            <div class="roles">{Role::ALL.map(|role| view! { <RoleRow role /> })}</div>
            <Pickers folder_label="Add a folder" files_label="Add files" />
        </main>
    }
}

fn absence(role: Role) -> &'static str {
    match role {
        Role::Source => "None. Add the project's folder.",
        Role::Coverage => {
            "None in use. Add coverage that was recorded test by test, as one file or a folder, or a ranking such as ochiai.csv."
        }
        Role::Outcomes => {
            "None in use. Add JUnit XML, TRX, the JSON of go test, Jest or mocha, or a table of test and outcome."
        }
        Role::Report => "None.",
        Role::Screens => "None. For a mobile app, add uiautomator or Appium dumps and their screenshots.",
        Role::Truth => "None, and none is needed. A truth.csv turns on the charts.",
    }
}

#[component]
fn RoleRow(role: Role) -> impl IntoView {
    let workbench = Workbench::get();
    let row = Memo::new(move |_| workbench.read(|summary| summary.inputs.iter().find(|row| row.role == role).cloned()));
    let state = move || match row.get() {
        Some(row) if row.diagnostics.iter().any(|it| it.severity > Severity::Note) => "role troubled",
        Some(row) if !row.found.is_empty() => "role found",
        _ => "role",
    };
    let content = move |row: InputRow| {
        view! {
            {row.found.is_empty().then(|| view! { <p class="absent">{absence(role)}</p> })}
            {row.found.into_iter().map(|found| view! { <p>{found}</p> }).collect_view()}
            {row.diagnostics.into_iter().map(|diagnostic| view! { <Problem diagnostic /> }).collect_view()}
            {row.choices.into_iter().map(|choice| view! { <Chooser choice /> }).collect_view()}
        }
    };
    let takes_text = Memo::new(move |_| {
        role == Role::Report
            && (workbench.read(|summary| summary.report_file.is_none()) || workbench.options.read().report.is_some())
    });
    let takes_ticks = Memo::new(move |_| role == Role::Outcomes && workbench.read(|summary| summary.n_to_tick > 0));
    view! {
        <section class=state>
            <h3>{role.label()}</h3>
            <div>
                {move || row.get().map(content)}
                <Show when=move || takes_ticks.get()><TestTicker /></Show>
                // Typing can make the case rankable, and the view must not change under the caret.
                <Show when=move || takes_text.get()>
                    <div on:input=move |_| workbench.is_reviewing.set(true)><ReportEditor /></div>
                </Show>
            </div>
        </section>
    }
}

#[component]
fn Chooser(choice: Choice) -> impl IntoView {
    let workbench = Workbench::get();
    let option = |name: &String| {
        let (name, rivals) = (name.clone(), choice.candidates.clone());
        let (label, is_chosen) = (name.clone(), choice.chosen.as_ref() == Some(&name));
        let choose = move |_| {
            workbench.configure(|options| {
                options.chosen.retain(|chosen| !rivals.contains(chosen));
                options.chosen.insert(name.clone());
            });
        };
        view! { <label><input type="radio" name=choice.candidates[0].clone() checked=is_chosen on:change=choose />{label}</label> }
    };
    view! { <fieldset class="choice"><legend>"Which one is about this bug?"</legend>{choice.candidates.iter().map(option).collect_view()}</fieldset> }
}
