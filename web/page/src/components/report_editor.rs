//! The box that the bug report is typed or pasted into.

use std::time::Duration;

use leptos::html::Textarea;
use leptos::prelude::*;

use super::IssueLoader;
use crate::state::Workbench;

/// How long typing must pause before the case is ranked again.
const PAUSE: Duration = Duration::from_millis(350);

/// `file_text` is what the box starts with until something is typed.
#[component]
pub fn ReportEditor(#[prop(optional)] file_text: String, #[prop(optional)] has_focus: bool) -> impl IntoView {
    let workbench = Workbench::get();
    let area = NodeRef::<Textarea>::new();
    if has_focus {
        area.on_load(|area| request_animation_frame(move || _ = area.focus()));
    }
    let timer = StoredValue::new(None::<TimeoutHandle>);
    let on_input = move |event| {
        // The text is kept at once, so that a drop or a change of view in the pause cannot lose it.
        workbench.options.update(|options| options.report = Some(event_target_value(&event)));
        timer.get_value().inspect(|timer| timer.clear());
        let rank = move || _ = workbench.options.try_with_untracked(|_| ()).map(|()| workbench.configure(|_| ()));
        timer.set_value(set_timeout_with_handle(rank, PAUSE).ok());
    };
    view! {
        <textarea
            node_ref=area
            class="report-editor"
            aria-label="Bug report"
            placeholder="Paste the bug report: its title, what happened, any stack trace. Or a GitHub issue's address."
            spellcheck="false"
            prop:value=move || workbench.options.with(|options| options.report.clone()).unwrap_or_else(|| file_text.clone())
            on:input=on_input
        ></textarea>
        <IssueLoader />
    }
}
