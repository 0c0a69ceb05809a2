//! Step 6: bad settings, under many seeds, on the five suspects or on the reader's own lists.

use faultlens_core::Evidence;
use faultlens_core::wording::decimal;
use faultlens_protocol::fusion::{CrossEntropySettings, Task, Trials};
use leptos::prelude::*;
use leptos::slice;

use super::figure::Chart;
use super::job_of;
use crate::charts::{Curve, cost_chart};
use crate::components::{Field, ListsEditor, TaskStatus};
use crate::fuser::fuse;
use crate::shell::Shell;
use crate::views::compare::filled;

const N_SEEDS: u32 = 10;
const N_ITEMS_SHOWN: usize = 10;

/// A name, the samples, the elite's share and the update.
const PRESETS: [(&str, u32, f64, f64); 4] = [
    ("Too few samples", 3, 0.2, 0.4),
    ("Too fast an update", 12, 0.1, 1.0),
    ("Enough", 200, 0.1, 0.25),
    ("The paper's", 10_000, 0.01, 0.25),
];

#[component]
pub fn BreakIt() -> impl IntoView {
    let Shell { lesson, job, teaches_with_lists, .. } = Shell::get();
    let (settings, set_settings) = slice!(lesson.broken);
    let (trials, work) = fuse::<Trials>(move || {
        let mut job = if teaches_with_lists.get() { filled(&job.read())? } else { job_of(&lesson.read(), 3) };
        job.settings.cross_entropy = settings.get();
        Some(Task::Repeat(job, N_SEEDS))
    });
    let preset = move |(label, samples, rho, weight)| {
        let applied = move || CrossEntropySettings { samples, rho, weight, ..settings.get() };
        view! { <button aria-pressed=move || (applied() == settings.get()).to_string() on:click=move |_| set_settings.set(untrack(applied))>{label}</button> }
    };
    let source = move |(is_own, label): (bool, &'static str)| {
        view! { <button aria-pressed=move || (teaches_with_lists.get() == is_own).to_string() on:click=move |_| teaches_with_lists.set(is_own)>{label}</button> }
    };
    let svg = move || {
        let trials = trials.get().unwrap_or_default();
        let curve = |(idx, run): (usize, &Vec<_>)| Curve { costs: costs(run), hue: Evidence::Fused, is_faint: idx > 0 };
        cost_chart(&trials.runs.iter().enumerate().map(curve).collect::<Vec<_>>(), trials.floor, None)
    };
    let rows = move || {
        let runs = trials.get().unwrap_or_default().runs.into_iter().filter_map(|run| run.last().copied());
        let body = (1u32..)
            .zip(runs)
            .map(|(number, last)| vec![number.to_string(), last.number.to_string(), decimal(last.best)]);
        [["Run", "Iterations", "Final cost"].map(str::to_owned).into()].into_iter().chain(body).collect()
    };
    let ranking = move || {
        trials
            .get()
            .into_iter()
            .flat_map(|it| it.ranking)
            .take(N_ITEMS_SHOWN)
            .map(|item| view! { <li>{item}</li> })
            .collect_view()
    };
    view! {
        <p>
            "The search can be fooled. With too few samples the elite is mostly luck. With too fast an update the table believes that luck at once, "
            "and a suspect whose chance at a place has fallen to zero is never tried there again. Each line below is the best cost of one run, under ten seeds."
        </p>
        <figure>
            <div class="figure-controls">{PRESETS.map(preset)}</div>
            <div class="figure-controls">
                <Field label="Samples" value=slice!(lesson.broken.samples) slider=[1.0, 200.0, 1.0] />
                <Field label="Update w" value=slice!(lesson.broken.weight) slider=[0.05, 1.0, 0.05] />
                <Field label="Elite ρ" value=slice!(lesson.broken.rho) />
                <Field label="First seed" value=slice!(lesson.broken.seed) />
            </div>
            <p class="caption" aria-live="polite">{move || trials.read().as_ref().map(finding)}</p>
            <div class="pair">
                <Chart label="The best cost of ten runs, against the optimum" svg=Signal::derive(svg) rows=Signal::derive(rows) />
                <div><h3>"The first run's result"</h3><ol class="result">{ranking}</ol></div>
            </div>
            <TaskStatus work />
            <div class="figure-controls">
                "Run it on"
                <span class="segments" role="group" aria-label="Run it on">{[(false, "The five suspects"), (true, "My lists or bug")].map(source)}</span>
            </div>
            <Show when=move || teaches_with_lists.get()><ListsEditor /></Show>
        </figure>
        <p>
            "On two long lists even the paper's settings stop short of the optimum, each seed somewhere else: that is SBIR. Run it on your own lists or on the bug that you have open, then take them to "
            <a href="#compare">"Compare"</a>", which has the exact method and ten others."
        </p>
    }
}

fn costs(run: &[faultlens_protocol::fusion::Iteration]) -> Vec<f64> {
    run.iter().map(|iteration| iteration.best).collect()
}

fn finding(trials: &Trials) -> String {
    let ends: Vec<f64> = trials.runs.iter().filter_map(|run| Some(run.last()?.best)).collect();
    let mean = format!("Their mean final cost is {}.", decimal(ends.iter().sum::<f64>() / ends.len() as f64));
    match trials.floor.filter(|floor| floor.is_reached) {
        Some(floor) => format!(
            "{} of {} runs end at the optimum. {mean}",
            ends.iter().filter(|&&end| floor.is_met_by(end)).count(),
            ends.len()
        ),
        None => format!("The optimum is not known for these {} runs. {mean}", ends.len()),
    }
}
