//! The frame around the views: the top bar, drops and pastes, and which view is on.

use faultlens_protocol::MethodState;
use faultlens_protocol::fusion::ListText;
use leptos::ev;
use leptos::prelude::*;

use crate::components::{TopBar, is_typing, on_window};
use crate::gather;
use crate::keeping::Opening;
use crate::linked::Arrival;
use crate::shell::{Shell, View};
use crate::state::Workbench;
use crate::store::{Kind, Store, keep_lists};
use crate::study::Study;
use crate::views::{Locate, Review, Start, bad_link, follow_screens, follow_traces, notice, parts};

const UNSTORED: &str = "You can go on, but a reload may lose your work: save a bundle, or the results, to keep it.";

#[component]
pub fn App() -> impl IntoView {
    Shell::provide();
    let store = Store::provide();
    let shell = Shell::get();
    keep_lists(store, shell);
    let n_cases = RwSignal::new(0);
    let close = Callback::new(move |()| {
        shell.received.set_value(None);
        _ = window().location().set_hash("");
        store.slot(Kind::Case).leave();
        n_cases.update(|n| *n += 1);
    });
    let study = Study::provide();
    Effect::new(move |_| _ = study.opened.read().is_some().then(|| close.run(())));
    move || {
        n_cases.track();
        shell.turnover.track();
        view! { <OpenCase close /> }
    }
}

#[component]
fn OpenCase(close: Callback<()>) -> impl IntoView {
    let workbench = Workbench::provide();
    let (shell, store) = (Shell::get(), Store::get());
    let opened = Study::get().opened.write_untracked().take().map(|files| Arrival::Files(Ok(files)));
    match shell.take_arrival().or(opened) {
        Some(arrival) => workbench.welcome(arrival),
        None if shell.received.read_value().is_some() => workbench.receive(),
        None => workbench.keep(Opening::Last),
    }
    shell.follow_case(workbench);
    let is_dragging = accept_drops(shell, workbench);
    let is_locating = Memo::new(move |_| shell.view.get() == View::Locate);
    Effect::new(move |_| _ = is_locating.get().then(|| workbench.warm_up()));

    let has_case = Memo::new(move |_| workbench.summary.with(Option::is_some));
    let can_rank = Memo::new(move |_| {
        workbench.read(|it| it.methods.iter().any(|it| !matches!(it.state, MethodState::Blocked(_))))
    });
    let must_choose = Memo::new(move |_| workbench.read(|it| it.open_choices().next().is_some() || it.n_to_tick > 0));
    Effect::new(move || workbench.is_reviewing.set(must_choose.get()));
    follow_traces(workbench, must_choose);
    follow_screens(workbench, must_choose);
    // Once there have been ranks, it was the user who took them away, and the way back is in Locate.
    let has_ranked = Memo::new(move |has_ranked| has_ranked == Some(&true) || can_rank.get());
    let shows_review = Memo::new(move |_| has_case.get() && (workbench.is_reviewing.get() || !has_ranked.get()));
    let is_hidden = Memo::new(move |_| shows_review.get() || !is_locating.get());
    let is_opening = Memo::new(move |_| workbench.keeping.is_opening.get());
    let dismissed = RwSignal::new(None);
    let trouble = Memo::new(move |_| store.trouble.get().filter(|cause| dismissed.get() != Some(*cause)));
    let drop_hint = move || match (shell.view.get(), has_case.get()) {
        (View::Locate, true) if workbench.is_shared() => "Drop the source to read the code",
        (View::Bundle | View::BadLink(_), _) => "Drop to open",
        (view, true) if view.is_of_case() => "Drop to add to this case",
        (view, false) if view.is_of_case() => "Drop to open",
        (View::Evaluate, _) => "Drop cases, saved results or a table of repairs",
        _ => "Drop to add lists",
    };

    view! {
        <div class="app" data-busy=move || workbench.progress.with(Option::is_some).to_string() data-storing=move || (store.n_writing.get() > 0).to_string()>
            <TopBar close />
            {move || workbench.failure.get().map(|cause| banner("banner error", cause, Box::new(move || workbench.failure.set(None))))}
            {move || trouble.get().map(|cause| banner("banner", format!("{cause} {UNSTORED}"), Box::new(move || dismissed.set(Some(cause)))))}
            {move || match shell.view.get() {
                View::Locate if !has_case.get() && shell.received.read_value().is_some() => {
                    notice("A shared result", "status", if workbench.failure.read().is_none() { "Opening it…" } else { "Reload the page to try again." })
                }
                View::Locate if !has_case.get() && is_opening.get() => view! { <main class="review"><p class="lead">"Opening the case…"</p></main> }.into_any(),
                View::Locate if !has_case.get() => Start.into_any(),
                View::Locate if shows_review.get() => view! { <Review can_rank /> }.into_any(),
                View::Locate => ().into_any(),
                View::Trace => parts::trace(),
                View::Screens => parts::screens(),
                View::Compare => parts::compare(),
                View::Evaluate => parts::evaluate(),
                View::Learn => parts::learn(),
                View::Bundle => parts::bundle(),
                View::BadLink(refusal) => bad_link(refusal.message()),
            }}
            // Locate stays alive behind the other views, so that the selection and the verdicts do too.
            <Show when=move || has_case.get()><Locate is_hidden can_rank /></Show>
            <Show when=move || is_dragging.get()>
                <div class="drop-veil">{drop_hint}</div>
            </Show>
        </div>
    }
}

fn banner(class: &'static str, text: String, dismiss: Box<dyn Fn()>) -> impl IntoView {
    view! { <div class=class role="alert"><p>{text}</p><button on:click=move |_| dismiss()>"Dismiss"</button></div> }
}

/// Files can be dropped or pasted anywhere. Returns whether some are being dragged over the window.
fn accept_drops(shell: Shell, workbench: Workbench) -> RwSignal<bool> {
    let is_locating = move || shell.view.get_untracked().is_of_case();
    let (study, is_evaluating) = (Study::get(), move || shell.view.get_untracked() == View::Evaluate);
    let add = move |transfer: web_sys::DataTransfer| match gather::dropped(&transfer, workbench.failure) {
        files if matches!(shell.view.get_untracked(), View::Bundle | View::BadLink(_)) => {
            leptos::task::spawn_local(async move { shell.arrive(Arrival::Files(files.await)) });
        }
        files if is_locating() => {
            workbench.repositories.note_drop(&transfer);
            workbench.add(files);
        }
        files if is_evaluating() => study.add(files),
        files => shell.add_files(files, workbench),
    };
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
            add(transfer);
        }
    });
    on_window(ev::paste, move |event| {
        if is_typing(&event) {
            return;
        }
        if let Some(transfer) = with_files(event.clipboard_data()) {
            return add(transfer);
        }
        // Text becomes a list or the report, but a stray paste never replaces one.
        let has_report =
            workbench.options.with(|it| it.report.is_some()) || workbench.read(|it| it.report_file.is_some());
        let text = event.clipboard_data().and_then(|transfer| transfer.get_data("text/plain").ok());
        match text.filter(|text| !text.trim().is_empty()) {
            Some(text) if Shell::follow_pasted(&text) => {}
            Some(text) if is_evaluating() => study.paste(&text),
            Some(text) if !is_locating() => shell.add_lists(vec![ListText::new("Pasted", text)]),
            Some(text) if !has_report => workbench.configure(|options| options.report = Some(text)),
            _ => {}
        }
    });
    is_dragging
}
