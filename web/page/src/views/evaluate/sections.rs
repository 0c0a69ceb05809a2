//! The section on screen: its own controls, then its charts and tables.

use faultlens_protocol::study::{CASES_A_PAGE, Section};
use leptos::prelude::*;

use super::controls::{menu, picker};
use super::grid::grid;
use super::plots::plots;
use super::rules::methods;
use crate::study::Study;

pub fn section() -> AnyView {
    let study = Study::get();
    let section = Memo::new(move |_| study.screen.read().section);
    let above = move || {
        match section.get() {
        Section::Overview => plots(),
        Section::Statistics => pair(),
        Section::Cases => finder(),
        Section::Paper => view! {
            <p class="lead">"Figures 4 to 9 of the SBIR paper. "<em class="published">"Published rows"</em>" stand beside those measured here."</p>
        }
        .into_any(),
        Section::Projects => ().into_any(),
    }
    };
    view! {
        <div class="section">
            {above}
            {move || study.screen.read().grids.iter().cloned().map(grid).collect_view()}
            <p class="empty">{move || if study.screen.read().techniques.is_empty() { String::new() } else { study.screen.read().excuse.clone() }}</p>
            {move || (section.get() == Section::Paper).then(repairs)}
        </div>
    }
    .into_any()
}

/// The two methods of the paired test.
fn pair() -> AnyView {
    let study = Study::get();
    let pair = move || -> [String; 2] {
        let pair = study.reading.read().question.pair.clone().or_else(|| study.screen.read().pair.clone());
        pair.unwrap_or_default().into()
    };
    let side = move |(idx, label): (usize, &'static str)| {
        let choose = move |id| {
            let mut pair = untrack(pair);
            pair[idx] = id;
            study.read(|reading| reading.question.pair = Some(pair.into()));
        };
        menu(label, move || (methods(study, ""), pair()[idx].clone()), choose)
    };
    view! { <div class="actions" hidden=move || study.screen.read().pair.is_none()>{[(0, "Test"), (1, "Against")].map(side)}</div> }
        .into_any()
}

/// Filters the list of cases, and turns its pages.
fn finder() -> AnyView {
    let study = Study::get();
    let page_idx = move || study.reading.read().page_idx;
    let n_listed = move || study.screen.read().n_listed;
    let turn = move |label: &'static str, step: i32| {
        let next = move || page_idx().checked_add_signed(step).filter(|idx| idx * CASES_A_PAGE < n_listed());
        // A button that is really disabled would drop the keyboard's focus on the last page.
        let go = move |_| _ = next().map(|idx| study.read(|reading| reading.page_idx = idx));
        view! { <button aria-disabled=move || next().is_none().to_string() on:click=go>{label}</button> }
    };
    let extent = move || {
        let (start, n_listed) = (page_idx() * CASES_A_PAGE, n_listed());
        format!("{}–{} of {n_listed}", n_listed.min(start + 1), n_listed.min(start + CASES_A_PAGE))
    };
    let filter = move |event| study.read(|reading| reading.filter = event_target_value(&event));
    view! {
        <div class="actions finder">
            <input type="search" placeholder="Filter" aria-label="Filter the cases" prop:value=move || study.reading.read().filter.clone() on:input=filter />
            <span role="status">{extent}</span>
            {turn("Previous", -1)}
            {turn("Next", 1)}
        </div>
    }
    .into_any()
}

fn repairs() -> AnyView {
    view! {
        <section class="intake">
            <h2>"Figure 9 for your own repair tool"</h2>
            <p class="hint">"Drop or paste a table of the defects that it patched correctly under each technique."</p>
            <pre tabindex="0">"tool,defect,SBFL,Blues,SBIR,perfect\nMyTool,Lang-6,1,0,1,1\nMyTool,Math-70,0,0,1,1"</pre>
            {picker("Choose a table of repairs", false)}
        </section>
    }
    .into_any()
}
