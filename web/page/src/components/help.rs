//! The keys and the marks, explained.

use leptos::html::Dialog;
use leptos::prelude::*;

use super::on_key;

const KEYS: [(&[&str], &str); 11] = [
    (&["j", "k"], "Next and previous suspect, step or screen"),
    (&["Enter"], "Go to its code"),
    (&["[", "]"], "Previous and next file, or component"),
    (&["/"], "Filter the suspects, or describe a screen"),
    (&["x"], "Rule the line out"),
    (&["f"], "Mark it as the fault"),
    (&["r", "w", "s"], "In Trace: the value is right, wrong, or you are unsure"),
    (&["n"], "In Trace: the fault is not here, go on"),
    (&["u"], "Undo a mark or an answer"),
    (&["h"], "Open or close its history"),
    (&["?"], "This help"),
];

const MARKS: [(&str, &str); 3] = [
    ("run failing", "A failing test ran the line"),
    ("run passing", "Only passing tests ran it"),
    ("run never", "Recorded, but no test ran it"),
];

#[component]
pub fn Help() -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let open = move || dialog.get_untracked().is_some_and(|dialog| dialog.show_modal().is_ok());
    on_key(move |key| key == "?" && open());
    let key_row = |(keys, action): (&'static [&str], &'static str)| {
        view! { <dt>{keys.iter().map(|&key| view! { <kbd>{key}</kbd> }).collect_view()}</dt><dd>{action}</dd> }
    };
    view! {
        <button class="round" aria-label="Help" on:click=move |_| _ = open()>"?"</button>
        <dialog node_ref=dialog class="help" aria-labelledby="help-title" closedby="any">
            <form method="dialog">
                <h2 id="help-title">"Keys and marks"</h2>
                <dl>{KEYS.map(key_row)}</dl>
                <dl>
                    <dt><span class="rank heat-2">"3–9"</span></dt>
                    <dd>"Seven lines tie for these places. A stronger colour is a better rank."</dd>
                    {MARKS.map(|(class, meaning)| view! { <dt><span class=class></span></dt><dd>{meaning}</dd> })}
                    <dt><span class="word">"word"</span></dt>
                    <dd>"The report has this word too"</dd>
                </dl>
                <button class="primary">"Close"</button>
            </form>
        </dialog>
    }
}
