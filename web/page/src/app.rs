//! The frame around the views: the top bar, drops and pastes, and which view is on.

use faultlens_protocol::MethodState;
use leptos::ev;
use leptos::prelude::*;

use crate::components::{TopBar, is_typing, on_window};
use crate::gather;
use crate::state::Workbench;
use crate::views::{Locate, Review, Start};

#[component]
pub fn App() -> impl IntoView {
    let n_cases = RwSignal::new(0);
    let close = Callback::new(move |()| {
        _ = window().location().set_hash("");
        n_cases.update(|n| *n += 1);
    });
    move || {
        n_cases.track();
        view! { <OpenCase close /> }
    }
}

#[component]
fn OpenCase(close: Callback<()>) -> impl IntoView {
    let workbench = Workbench::provide();
    open_served_case(workbench);
    let is_dragging = accept_drops(workbench);

    let has_case = Memo::new(move |_| workbench.summary.with(Option::is_some));
    let can_rank = Memo::new(move |_| {
        workbench.read(|it| it.methods.iter().any(|it| !matches!(it.state, MethodState::Blocked(_))))
    });
    let must_choose = Memo::new(move |_| workbench.read(|summary| summary.open_choices().next().is_some()));
    Effect::new(move || workbench.is_reviewing.set(must_choose.get()));
    let shows_review = Memo::new(move |_| has_case.get() && (workbench.is_reviewing.get() || !can_rank.get()));

    view! {
        <div class="app" data-busy=move || workbench.progress.with(Option::is_some).to_string()>
            <TopBar close />
            {move || workbench.failure.get().map(|cause| view! { <p class="banner error" role="alert">{cause}</p> })}
            <Show when=move || has_case.get() fallback=Start>
                <Show when=move || shows_review.get()>
                    <Review can_rank />
                </Show>
                // Locate stays alive behind the review, so that the selection and the verdicts do too.
                <Locate is_hidden=shows_review />
            </Show>
            <Show when=move || is_dragging.get()>
                <div class="drop-veil">{move || if has_case.get() { "Drop to add to this case" } else { "Drop to open" }}</div>
            </Show>
        </div>
    }
}

/// `faultlens serve PATH` prints an address that ends in `#open=TOKEN`.
fn open_served_case(workbench: Workbench) {
    let fragment = window().location().hash().unwrap_or_default();
    if let Some(token) = fragment.strip_prefix("#open=").filter(|token| token.chars().all(|c| c.is_ascii_hexdigit())) {
        workbench.add(gather::fetched(format!("case/{token}")));
    }
}

/// Files can be dropped or pasted anywhere. Returns whether some are being dragged over the window.
fn accept_drops(workbench: Workbench) -> RwSignal<bool> {
    let is_dragging = RwSignal::new(false);
    let with_files =
        |transfer: Option<web_sys::DataTransfer>| transfer.filter(|it| it.types().includes(&"Files".into(), 0));
    on_window(ev::dragover, move |event| {
        if with_files(event.data_transfer()).is_some() {
            event.prevent_default();
            is_dragging.maybe_update(|was| !std::mem::replace(was, true));
        }
    });
    on_window(ev::dragleave, move |event| {
        if event.related_target().is_none() {
            is_dragging.set(false);
        }
    });
    on_window(ev::drop, move |event| {
        is_dragging.set(false);
        if let Some(transfer) = with_files(event.data_transfer()) {
            event.prevent_default();
            workbench.add(gather::dropped(&transfer));
        }
    });
    on_window(ev::paste, move |event| {
        if is_typing(&event) {
            return;
        }
        if let Some(transfer) = with_files(event.clipboard_data()) {
            return workbench.add(gather::dropped(&transfer));
        }
        // Text becomes the report, but a stray paste never replaces one.
        let has_report =
            workbench.options.with(|it| it.report.is_some()) || workbench.read(|it| it.report_file.is_some());
        let text = event.clipboard_data().and_then(|transfer| transfer.get_data("text/plain").ok());
        if let Some(text) = text.filter(|text| !has_report && !text.trim().is_empty()) {
            workbench.configure(|options| options.report = Some(text));
        }
    });
    is_dragging
}
