//! Buttons that open the browser's file dialogs.

use leptos::prelude::*;

use crate::gather;
use crate::state::Workbench;

#[component]
pub fn Pickers(folder_label: &'static str, files_label: &'static str) -> impl IntoView {
    let workbench = Workbench::get();
    let add = move |event: leptos::ev::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        if let Some(files) = input.files() {
            workbench.add(std::future::ready(gather::picked(&files)));
        }
        // Picking the same file again, after it has changed, must count as a change.
        input.set_value("");
    };
    view! {
        <span class="pickers">
            <label class="button">{folder_label}<input type="file" class="unseen" prop:webkitdirectory=true on:change=add /></label>
            <label class="button">{files_label}<input type="file" class="unseen" multiple on:change=add /></label>
        </span>
    }
}
