//! The user's lists, as text that they can paste, drop and change.

use faultlens_core::wording::{clip, megabytes};
use faultlens_protocol::fusion::{Direction, Layout, ListText};
use leptos::prelude::*;

use crate::gather;
use crate::shell::Shell;
use crate::state::Workbench;

/// A longer text would make the browser's text box crawl, so only its start is shown.
const EDITABLE_BYTES: usize = 200_000;

const READINGS: [(&str, Layout, Option<Direction>); 6] = [
    ("Layout: detect", Layout::Auto, None),
    ("Scores: higher is better", Layout::Auto, Some(Direction::HigherIsBetter)),
    ("Scores: lower is better", Layout::Auto, Some(Direction::LowerIsBetter)),
    ("Lines: an item a line", Layout::Lines, None),
    ("Rows: a list a row", Layout::Rows, None),
    ("Columns: a list a column", Layout::Columns, None),
];

#[component]
pub fn ListsEditor() -> impl IntoView {
    let (shell, workbench) = (Shell::get(), Workbench::get());
    let n_texts = Memo::new(move |_| shell.job.read().texts.len());
    let add_list = move |_| {
        shell.has_own_lists.set(true);
        shell.job.update(|job| job.texts.push(ListText::new(format!("List {}", job.texts.len() + 1), "")));
    };
    let add_files = move |event| shell.add_files(gather::picked(&event), workbench);
    let clear = move |_| shell.add_lists(["List 1", "List 2"].map(|name| ListText::new(name, "")).into());
    view! {
        <div class="lists-editor">
            <div class="buttons">
                <Show when=move || !shell.has_own_lists.get()><button class="primary" on:click=clear>"Use my own lists"</button></Show>
                <Show when=move || shell.set_aside.read().is_some()><button on:click=move |_| shell.swap_lists(shell.set_aside.get_untracked())>"Back to the earlier lists"</button></Show>
                <button on:click=add_list>"Add a list"</button>
                <label class="button">"Add files"<input type="file" class="unseen" multiple on:change=add_files /></label>
                <Show when=move || shell.has_own_lists.get() && workbench.read(|it| it.ready_methods().next().is_some())>
                    <button on:click=move |_| shell.swap_lists(None)>"Use the open bug"</button>
                </Show>
            </div>
            <p class="hint">"Paste or drop lists: one item a line, best first, or a table of item and score."</p>
            <div class="cards"><For each=move || 0..n_texts.get() key=|idx| *idx children=|idx| view! { <Card idx /> } /></div>
        </div>
    }
}

#[component]
fn Card(idx: usize) -> impl IntoView {
    let shell = Shell::get();
    let list = Memo::new(move |_| shell.job.read().texts.get(idx).cloned().unwrap_or_default());
    let change = move |change: &dyn Fn(&mut ListText)| {
        shell.has_own_lists.set(true);
        shell.job.update(|job| _ = job.texts.get_mut(idx).map(change));
    };
    let remove = move |_| {
        shell.has_own_lists.set(true);
        shell.job.update(|job| _ = job.texts.remove(idx));
    };
    let read_as = move |event| {
        if let Some(&(_, layout, direction)) = READINGS.iter().find(|it| it.0 == event_target_value(&event)) {
            change(&|list| (list.layout, list.direction) = (layout, direction));
        }
    };
    let reading = move |(label, layout, direction)| {
        view! { <option prop:selected=move || list.with(|list| (list.layout, list.direction) == (layout, direction))>{label}</option> }
    };
    let is_long = move || list.read().text.len() > EDITABLE_BYTES;
    let text = move || {
        list.with(|it| {
            if is_long() {
                format!("{}\n({} in all)", clip(&it.text, 2000), megabytes(it.text.len() as u64))
            } else {
                it.text.to_string()
            }
        })
    };
    let named = move |what: &'static str| move || format!("{what} {}", list.read().name);
    view! {
        <div class="card">
            <input
                aria-label=format!("Name of list {}", idx + 1)
                prop:value=move || list.read().name.clone()
                on:change=move |event| change(&|list| list.name = event_target_value(&event))
            />
            <button aria-label=named("Remove") on:click=remove>"×"</button>
            <textarea
                aria-label=named("Items of")
                spellcheck="false"
                wrap="off"
                readonly=is_long
                prop:value=text
                on:input=move |event| change(&|list| list.text = event_target_value(&event).into())
            ></textarea>
            <select aria-label=named("How to read") on:change=read_as>{READINGS.map(reading)}</select>
        </div>
    }
}
