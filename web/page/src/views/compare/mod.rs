//! Rankings side by side, with their fusion among them.

mod controls;
mod lineup;

use faultlens_core::wording::{count, decimal, inert};
use faultlens_protocol::fusion::{Comparison, Job, Task};
use faultlens_protocol::link::Link;
use leptos::prelude::*;

use self::controls::Controls;
pub use self::controls::DistanceSwitch;
use self::lineup::{Lineup, table};
use crate::components::{LinkButton, ListsEditor, Problem, TaskStatus};
use crate::fuser::fuse;
use crate::shell::Shell;

/// How many seeds the whiskers span.
const N_SEEDS: u32 = 5;

/// The job without the boxes that are still empty, unless all are.
pub fn filled(job: &Job) -> Option<Job> {
    let mut job = job.clone();
    job.texts.retain(|list| !list.is_blank());
    (!job.texts.is_empty()).then_some(job)
}

#[component]
pub fn Compare() -> impl IntoView {
    let shell = Shell::get();
    let n_workers = window().navigator().hardware_concurrency() as u32;
    let (comparison, work) = fuse::<Comparison>(move || {
        Some(Task::Compare { job: filled(&shell.job.read())?, n_seeds: N_SEEDS, n_workers })
    });
    let shows_table = RwSignal::new(false);
    let verdict = move || {
        comparison.read().as_ref().map(|it| {
            let search = match (it.iterations, it.has_converged) {
                (1, _) => String::new(),
                (n, true) => format!(" It took {}.", count(n as usize, "iteration")),
                (n, false) => format!(" It stopped at its limit of {}.", count(n as usize, "iteration")),
            };
            let whiskers = if it.whiskers.is_empty() { String::new() } else { format!(" Whiskers span {N_SEEDS} seeds.") };
            view! { "The mean distance to the lists is "<strong>{decimal(it.objective)}</strong>{it.verdict()}"."{search}{whiskers} }
        })
    };
    let csv = move || {
        comparison
            .read()
            .as_ref()
            .map(|it| format!("data:text/csv;charset=utf-8,{}", js_sys::encode_uri_component(&it.to_csv(inert))))
    };
    let notes = move || {
        comparison
            .read()
            .iter()
            .flat_map(|it| it.notes.clone())
            .map(|diagnostic| view! { <Problem diagnostic /> })
            .collect_view()
    };
    let has_result = Memo::new(move |_| comparison.read().is_some());
    // After a failure the last result stays, dimmed, since its weights may be what has to change.
    let is_stale = Memo::new(move |_| work.error.read().is_some());
    view! {
        <main class="compare">
            <aside aria-label="Lists"><h2>"Lists"</h2><ListsEditor /></aside>
            <section class="fusion" aria-label="Fusion">
                <Controls />
                <div class="outcome-line" hidden=move || is_stale.get()>
                    <p class="verdict">{verdict}</p>
                    <Show when=move || has_result.get()>
                        <button on:click=move |_| shows_table.update(|is_on| *is_on = !*is_on)>{move || if shows_table.get() { "Slopes" } else { "Table" }}</button>
                        <a class="button" download="fused.csv" href=csv>"Save CSV"</a>
                        <LinkButton label="Copy link" link=move || Link::Compare(shell.job.get()) />
                    </Show>
                </div>
                <TaskStatus work />
                <div class="notes" hidden=move || is_stale.get()>{notes}</div>
                <div class="lineup-scroller" class:stale=move || is_stale.get() tabindex="0" role="group" aria-label="The rankings">
                    <Show when=move || has_result.get() fallback=|| view! { <p class="empty">"The fused ranking will stand here, among your lists."</p> }>
                        <Show when=move || shows_table.get() fallback=move || view! { <Lineup comparison /> }>
                            {move || comparison.read().as_ref().map(table)}
                        </Show>
                    </Show>
                </div>
            </section>
        </main>
    }
}
