//! Long work: its stage, and a way to stop it.

use faultlens_core::Progress;
use leptos::prelude::*;

use super::Problem;
use crate::fuser::Work;

#[component]
pub fn Working(
    progress: RwSignal<Option<Progress>>,
    cancel: impl Fn() + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let is_working = Memo::new(move |_| progress.with(Option::is_some));
    let stage = Memo::new(move |_| progress.get().map(|it| it.stage));
    let width = move || progress.get().and_then(|it| it.fraction).map(|fraction| format!("{:.0}%", 100.0 * fraction));
    view! {
        <span role="status" class="stage">{stage}</span>
        <Show when=move || is_working.get()>
            <span class="detail">{move || progress.get().map(|it| it.detail)}</span>
            <span class="meter" class:open=move || width().is_none()><span style:width=width></span></span>
            <button on:click=move |_| cancel()>"Cancel"</button>
        </Show>
    }
}

/// How an aggregation task is going, or why it failed.
#[component]
pub fn TaskStatus(work: Work) -> impl IntoView {
    view! {
        <div class="task-status" data-working=move || work.is_busy.get().to_string()>
            <Working progress=work.progress cancel=move || work.cancel() />
            <Show when=move || work.is_cancelled.get()>
                <span>"Cancelled. What is shown may be of other settings."</span>
                <button on:click=move |_| work.run_again()>"Run again"</button>
            </Show>
            {move || work.error.get().map(|diagnostic| view! { <div role="alert"><Problem diagnostic /></div> })}
        </div>
    }
}
