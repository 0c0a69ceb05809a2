//! The ways into a view that needs files of its own.

use leptos::prelude::*;

use super::start::open_example;
use crate::components::{Pickers, Problem};
use crate::shell::{Shell, View};
use crate::state::Workbench;

pub fn problems(workbench: Workbench) -> impl IntoView {
    move || {
        let problems: Vec<_> = workbench.read(|it| it.problems().take(3).cloned().collect());
        problems.into_iter().map(|diagnostic| view! { <div class="banner"><Problem diagnostic /></div> }).collect_view()
    }
}

/// The pickers, an example while no case is open, and what is wrong with the files so far.
pub fn doors(workbench: Workbench, files_label: &'static str, example: &'static str, method: &'static str) -> AnyView {
    view! {
        <p class="view-doors">
            <Pickers folder_label="Choose a folder" files_label />
            {move || workbench.summary.read().is_none().then(|| view! {
                <button on:click=move |_| open_example(workbench, example, method)>"Open an example"</button>
            })}
        </p>
        <p hidden=move || !workbench.read(|it| it.open_choices().next().is_some())>
            <a href=Shell::get().address_of(View::Locate)>"There is a choice to make among the inputs."</a>
        </p>
        {problems(workbench)}
    }
    .into_any()
}
