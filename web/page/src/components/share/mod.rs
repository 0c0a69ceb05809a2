//! The Share panel: a link to the view that is on, and what its reader will see.

mod view_links;

use faultlens_protocol::Question;
use faultlens_protocol::share::{N_SHARED, Preview, ShareQuestion, Ticks};
use leptos::html::Dialog;
use leptos::prelude::*;

use super::SaveBundle;
use super::link_button::{copy, link_field, site};
use crate::shell::{Shell, View};
use crate::state::Workbench;
use crate::views::parts;

type Tick = (&'static str, &'static str, fn(&mut Ticks) -> &mut bool);

const TICKS: [Tick; 3] = [
    ("Code", "five lines a suspect, the names of their functions, and the folder's name", |it| &mut it.code),
    ("Report words", "those that match a suspect", |it| &mut it.words),
    ("Test names", "the failing tests, and a few that ran each suspect", |it| &mut it.tests),
];

#[component]
pub fn Share() -> impl IntoView {
    let (shell, workbench) = (Shell::get(), Workbench::get());
    let (dialog, is_open) = (NodeRef::<Dialog>::new(), RwSignal::new(false));
    let has_link = move || match shell.view.get() {
        View::Locate | View::Screens => workbench.linked.outlook.read().is_some(),
        view => matches!(view, View::Compare | View::Evaluate | View::Learn),
    };
    let open = move |_| {
        is_open.set(true);
        dialog.get_untracked().map(|dialog| dialog.show_modal());
    };
    // Back can change the view under the panel.
    Effect::new(move || shell.view.with(|_| _ = dialog.get_untracked().map(|dialog| dialog.close())));
    view! {
        <button hidden=move || !has_link() on:click=open>"Share"</button>
        <dialog node_ref=dialog class="help share" aria-labelledby="share-title" closedby="any" on:close=move |_: web_sys::Event| is_open.set(false)>
            <form method="dialog"><h2 id="share-title">"Share"</h2><button>"Close"</button></form>
            {move || is_open.get().then(parts::share)}
        </dialog>
    }
}

/// It is made anew each time, so that no tick outlives the link that it was meant for.
pub fn share_panel() -> AnyView {
    let (shell, workbench) = (Shell::get(), Workbench::get());
    let (ticks, n_rows) = (RwSignal::new(Ticks::default()), RwSignal::new(N_SHARED));
    let is_own_case = shell.view.get().is_of_case() && !workbench.is_shared();
    let of_view = view_links::preview(shell, workbench);
    let has_ticks = is_own_case && of_view.is_none();
    let preview = of_view.unwrap_or_else(|| {
        // While the worker is on a new link there is none, or Copy could take one with what was just unticked.
        let (preview, n_asked) = (RwSignal::new(None), StoredValue::new(0));
        Effect::new(move || {
            let Some(outlook) = workbench.linked.outlook.get() else { return };
            let question = ShareQuestion { site: site(), outlook, n_rows: n_rows.get(), ticks: ticks.get() };
            let number = n_asked.get_value() + 1;
            n_asked.set_value(number);
            preview.set(None);
            workbench.ask(Question::Share(question), move |answer| {
                if n_asked.try_get_value() == Some(number) {
                    preview.set(Some(answer.ok_or("There is no ranking to link to yet.")));
                }
            });
        });
        preview.into()
    });
    let outcome = RwSignal::new("");
    let address = move || preview.with(|it| Some(it.as_ref()?.as_ref().ok()?.address.clone()));
    let tick = move |(name, meaning, field): Tick| {
        let set = move |event| ticks.update(|ticks| *field(ticks) = event_target_checked(&event));
        view! { <label><input type="checkbox" on:change=set /><span><strong>{name}</strong>": "{meaning}</span></label> }
    };
    let choices = move || {
        view! {
            <fieldset>
                <legend>"A link has paths and numbers. Add what its readers may see:"</legend>
                {TICKS.map(tick)}
                <label>
                    "Suspects"
                    <select on:change=move |event| n_rows.set(event_target_value(&event).parse().unwrap_or(N_SHARED))>
                        {[N_SHARED, 50, 100].map(|n| view! { <option>{n}</option> })}
                    </select>
                </label>
            </fieldset>
        }
    };
    let made = move || match preview.get() {
        Some(Ok(preview)) => shown(preview, outcome),
        other => view! { <p role="status">{other.and_then(Result::err).unwrap_or("Making the link…")}</p> }.into_any(),
    };
    view! {
        {has_ticks.then(choices)}
        <p class="share-actions">
            <button class="primary" aria-disabled=move || address().is_none().to_string() on:click=move |_| _ = address().map(|it| copy(&it, outcome))>"Copy link"</button>
            <a href=address target="_blank" rel="noreferrer">"Open it as a reader"</a>
        </p>
        <div class="share-made">{made}</div>
        {is_own_case.then(SaveBundle)}
    }
    .into_any()
}

fn shown(Preview { address, contents, rows, cuts }: Preview, outcome: RwSignal<&'static str>) -> AnyView {
    outcome.set("");
    let is_local = matches!(window().location().hostname().as_deref(), Ok("127.0.0.1" | "localhost"));
    let note =
        if is_local { "This site is on your machine: a reader pastes the link into their own Faultlens." } else { "" };
    let has_no_rows = rows.is_empty();
    let item = |(name, text): (String, String)| view! { <dt>{name}</dt><dd>{text}</dd> };
    let row = |[rank, place, code]: [String; 3]| view! { <tr><td>{rank}</td><td>{place}</td><td><code>{code}</code></td></tr> };
    view! {
        {link_field(address, outcome, note)}
        <h3>"What a reader sees"</h3>
        <dl>{contents.into_iter().map(item).collect_view()}</dl>
        <p class="hint">{cuts}</p>
        <div class="share-rows" hidden=has_no_rows tabindex="0" role="group" aria-label="The shared suspects">
            <table><tbody>{rows.into_iter().map(row).collect_view()}</tbody></table>
        </div>
    }
    .into_any()
}
