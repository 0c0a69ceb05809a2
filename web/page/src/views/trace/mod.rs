//! Trace: from one failing run to its root cause, a question at a time.

mod panes;
mod question;
mod state;

use faultlens_protocol::debugging::Judgement;
use faultlens_protocol::inquiry::Inquiry;
use leptos::prelude::*;

use self::panes::{causes, code, values};
use self::question::question;
use self::state::Tracer;
use super::doors::{doors, problems};
use crate::components::{Problem, on_key};
use crate::shell::{Shell, View};
use crate::state::Workbench;

/// A trace that is new to the case opens this view, once there is nothing to choose first.
pub fn follow_traces(workbench: Workbench, must_choose: Memo<bool>) {
    let (shell, trace) = (Shell::get(), Memo::new(move |_| workbench.read(|it| it.trace.clone())));
    Effect::new(move |_| {
        let Some(trace) = trace.get().filter(|_| !must_choose.get()) else { return };
        let inquiries = workbench.marks.inquiries;
        if inquiries.read_untracked().iter().all(|it| it.trace != trace) {
            inquiries.write().push(Inquiry { trace, ..Inquiry::default() });
            shell.offer(View::Trace);
        }
    });
}

#[component]
pub fn Trace() -> impl IntoView {
    let (workbench, tracer) = (Workbench::get(), Tracer::new());
    let is_busy = Memo::new(move |_| workbench.progress.read().is_some());
    let state = Memo::new(move |_| {
        let screen = tracer.screen.read();
        tracer.inquiry.read().as_ref().map(|_| screen.as_ref().map(|it| it.as_ref().map(drop).map_err(Clone::clone)))
    });
    let is_open = Memo::new(move |_| state.get() == Some(Some(Ok(()))));
    let notice = move || {
        let content = match state.get() {
            Some(Some(Ok(()))) => return None,
            Some(Some(Err(diagnostic))) => view! { <div role="alert"><Problem diagnostic /></div> }.into_any(),
            _ if is_busy.get() => view! { <p class="lead" role="status">"Following the run…"</p> }.into_any(),
            Some(None) => view! { <p><button on:click=move |_| tracer.open()>"Open the trace"</button></p> }.into_any(),
            None => empty(workbench),
        };
        Some(view! { <main class="review"><h2>"Find the root cause of one failing run"</h2>{content}</main> })
    };
    view! { {notice} {move || is_open.get().then(|| session(tracer))} }
}

fn empty(workbench: Workbench) -> AnyView {
    view! {
        <p class="lead">"Record a failing Python test, and drop the file here. Faultlens follows each value back, and asks you about a few."</p>
        <div class="recipe"><pre tabindex="0">"faultlens trace --output run.trace -- python -m pytest tests/test_cart.py::test_total"</pre></div>
        {doors(workbench, "Choose a trace", "courier", "trace")}
    }
    .into_any()
}

fn session(tracer: Tracer) -> AnyView {
    on_key(move |key| {
        let is_ready = tracer.n_awaited.get_untracked() == 0;
        untrack(|| {
            let is_asking = is_ready && tracer.found().is_none();
            let judge = |judgement| tracer.current().filter(|_| is_asking).map(|it| tracer.judge(it, judgement));
            let step = |side: usize| tracer.read(|it| it.neighbours[side]).map(|it| tracer.picked.set(Some(it)));
            match key {
                "r" => judge(Judgement::Right),
                "w" => judge(Judgement::Wrong),
                "s" => judge(Judgement::Unsure),
                "n" => is_asking.then(|| tracer.go_on()),
                "f" => is_asking.then(|| tracer.set_found(true)),
                "u" => is_ready.then(|| tracer.undo()),
                "k" => step(0),
                "j" => step(1),
                "Escape" => tracer.picked.get().map(|_| tracer.pick(None)),
                _ => None,
            }
            .is_some()
        })
    });
    let failures = Memo::new(move |_| tracer.read(|it| it.failures.clone()));
    let chooser = move || {
        let (names, open) = (failures.get(), tracer.inquiry.read_untracked().as_ref()?.failure);
        let choose = move |event| _ = event_target_value(&event).parse().map(|it| tracer.choose_failure(it));
        let option =
            |(index, name): (u32, String)| view! { <option value=index selected=index == open>{name}</option> };
        (names.len() > 1).then(|| view! { <select aria-label="Failure" on:change=choose>{(0..).zip(names).map(option).collect_view()}</select> })
    };
    let tab = move |name: &'static str| {
        view! { <button aria-pressed=move || (tracer.pane.get() == name).to_string() on:click=move |_| tracer.pane.set(name)>{name}</button> }
    };
    view! {
        <main class="trace" data-pane=move || tracer.pane.get() aria-busy=move || (tracer.n_awaited.get() > 0).to_string()>
            <div class="trace-head">
                {problems(Workbench::get())}
                <div class="trace-failure">
                    {chooser}
                    <p tabindex="0">
                        <strong>{move || tracer.read(|it| it.session.failure.clone())}</strong>" "
                        <span class="hint">{move || tracer.read(|it| it.session.extent.clone())}</span>
                    </p>
                </div>
            </div>
            <div class="tabs pane-tabs">{["Question", "Causes", "Values"].map(tab)}</div>
            {causes(tracer)}
            <div class="pane trace-middle">{question(tracer)}{code(tracer)}</div>
            {values(tracer)}
        </main>
    }
    .into_any()
}
