//! Saves the whole case as one file.

use faultlens_protocol::{Command, Summary};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::Problem;
use crate::state::Workbench;

#[component]
pub fn SaveBundle() -> impl IntoView {
    let workbench = Workbench::get();
    let (takes_trace, takes_screens) = (RwSignal::new(false), RwSignal::new(false));
    let save = move |_| {
        workbench.bundled.set(None);
        workbench.tell_marks();
        workbench.start(
            &Command::Bundle {
                marks: workbench.read_marks(),
                with_traces: takes_trace.get(),
                with_screens: takes_screens.get(),
            },
            &JsValue::UNDEFINED,
        );
    };
    let status = move || {
        let (text, problems) = match workbench.bundled.get()? {
            Ok(download) => (format!("Saved as {}.", download.name), download.notes),
            Err(refusal) => ("Nothing was saved.".to_owned(), vec![refusal]),
        };
        Some((text, problems.into_iter().map(|diagnostic| view! { <Problem diagnostic /> }).collect_view()))
    };
    view! {
        <div class="save-bundle">
            <button on:click=save>"Save bundle"</button>
            <p>"One file with the source code, coverage, report, settings and verdicts. It opens here and on the command line."</p>
            <label hidden=move || !workbench.read(Summary::has_trace)>
                <input type="checkbox" bind:checked=takes_trace />"With the traced run, and every value in it"
            </label>
            <label hidden=move || !workbench.read(Summary::has_screens)>
                <input type="checkbox" bind:checked=takes_screens />"With the app's screens, and all that they show"
            </label>
            <div role="status">{status}</div>
        </div>
    }
}
