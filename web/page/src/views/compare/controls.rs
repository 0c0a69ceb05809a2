//! The method, the objective, and the parameters that the method has.

use faultlens_protocol::fusion::{Distance, Job, Method, label};
use leptos::prelude::*;
use leptos::slice;

use crate::components::{Field, Lens};
use crate::shell::Shell;

/// Footrule or Kendall.
#[component]
pub fn DistanceSwitch(distance: Lens<Distance>) -> impl IntoView {
    let (current, set) = distance;
    let option = move |(distance, label): (Distance, &'static str)| {
        view! { <button aria-pressed=move || (current.get() == distance).to_string() on:click=move |_| set.set(distance)>{label}</button> }
    };
    view! {
        <span class="segments" role="group" aria-label="Distance">{[(Distance::Footrule, "Footrule"), (Distance::Kendall, "Kendall")].map(option)}</span>
    }
}

#[component]
pub fn Controls() -> impl IntoView {
    let job = Shell::get().job;
    let (method, set_method) = slice!(job.method);
    let distance = slice!(job.problem.distance);
    let (is_weighted, set_weighted) = slice!(job.problem.score_weighted);
    let option = move |it: Method| view! { <option value=it.name() prop:selected=move || method.get() == it>{label(it)}</option> };
    view! {
        <div class="controls">
            <label class="field">
                <span>"Method"</span>
                <select aria-label="Method" on:change=move |event| _ = event_target_value(&event).parse().map(|it| set_method.set(it))>
                    {Method::ALL.map(option)}
                </select>
            </label>
            <DistanceSwitch distance />
            <Field label="Top" value=slice!(job.problem.k) />
            {move || parameters(job, method.get(), distance.0.get())}
            <label class="tick">
                <input type="checkbox" prop:checked=is_weighted on:change=move |event| set_weighted.set(event_target_checked(&event)) />
                "Weigh by scores"
            </label>
        </div>
    }
}

fn parameters(job: RwSignal<Job>, method: Method, distance: Distance) -> impl IntoView {
    let whole = |label: &'static str, value: Lens<u32>| view! { <Field label value /> }.into_any();
    let real = |label: &'static str, value: Lens<f64>| view! { <Field label value /> }.into_any();
    let set_seed = SignalSetter::map(move |seed| job.update(|job| job.settings = job.settings.with_seed(seed)));
    let seed =
        || view! { <Field label="Seed" value=(slice!(job.settings.cross_entropy.seed).0, set_seed) /> }.into_any();
    let mut fields = match (method, distance) {
        (Method::Ce, _) => vec![
            seed(),
            whole("Samples", slice!(job.settings.cross_entropy.samples)),
            real("Elite ρ", slice!(job.settings.cross_entropy.rho)),
            real("Update w", slice!(job.settings.cross_entropy.weight)),
            whole("Equal minima", slice!(job.settings.cross_entropy.conv_in)),
            whole("Most iterations", slice!(job.settings.cross_entropy.max_iterations)),
        ],
        (Method::Ga, _) => vec![
            seed(),
            whole("Population", slice!(job.settings.genetic.population)),
            real("Crossover", slice!(job.settings.genetic.crossover)),
            real("Mutation", slice!(job.settings.genetic.mutation)),
            whole("Equal minima", slice!(job.settings.genetic.conv_in)),
            whole("Most generations", slice!(job.settings.genetic.max_iterations)),
        ],
        (Method::Exact, Distance::Kendall) => vec![seed(), whole("Rounds", slice!(job.settings.local_search.rounds))],
        (Method::Rrf, _) => vec![real("Constant", slice!(job.settings.rrf_constant))],
        (Method::Mc4, _) => vec![real("Teleport", slice!(job.settings.mc4_teleport))],
        _ => vec![],
    };
    fields.extend((distance == Distance::Kendall).then(|| real("Penalty p", slice!(job.problem.kendall_penalty))));
    fields
}
