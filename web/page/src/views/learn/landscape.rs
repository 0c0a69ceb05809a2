//! Steps 2 and 3: all 120 orders, the tie for best, and two ways to narrow it.

use faultlens_core::wording::{count, decimal};
use faultlens_protocol::fusion::{Distance, Landscape, Sample, Task};
use faultlens_protocol::link::{Lesson, Order};
use leptos::prelude::*;
use leptos::slice;

use super::figure::{Chart, strip};
use super::sortable::Sortable;
use super::{WITNESSES, job_of, names, witness};
use crate::charts::histogram;
use crate::components::TaskStatus;
use crate::fuser::fuse;
use crate::shell::Shell;
use crate::views::compare::DistanceSwitch;

/// The orders in groups of equal cost, cheapest first.
fn ties(landscape: &Landscape) -> impl Iterator<Item = &[Sample]> {
    landscape.orders.chunk_by(|a, b| b.cost - a.cost < 1e-9)
}

fn best(landscape: &Landscape) -> &[Sample] {
    ties(landscape).next().unwrap_or_default()
}

fn is(landscape: &Landscape, sample: &Sample, order: &Order) -> bool {
    sample.order.iter().map(|&item| &landscape.items[item as usize]).eq(&names(order))
}

#[component]
fn Histogram(landscape: ReadSignal<Option<Landscape>>) -> impl IntoView {
    let lesson = Shell::get().lesson;
    let verdict = slice!(lesson.verdict).0;
    let bars = Memo::new(move |_| {
        landscape.read().iter().flat_map(ties).map(|tie| (tie[0].cost, tie.len())).collect::<Vec<_>>()
    });
    let yours = move || {
        let (landscape, verdict) = (landscape.get()?, verdict.get());
        ties(&landscape).find(|tie| tie.iter().any(|sample| is(&landscape, sample, &verdict))).map(|tie| tie[0].cost)
    };
    let rows = move || {
        let body = bars.get().into_iter().map(|(cost, n_orders)| vec![decimal(cost), n_orders.to_string()]);
        [vec!["Cost".to_owned(), "Orders".to_owned()]].into_iter().chain(body).collect()
    };
    view! { <Chart label="How many of the 120 orders have each cost" svg=Signal::derive(move || histogram(&bars.read(), yours())) rows=Signal::derive(rows) /> }
}

/// The cheapest orders, each with what `remark` says of it and whether it stands out.
fn optima(landscape: &Landscape, remark: impl Fn(usize, &Sample) -> (String, bool)) -> AnyView {
    let row = |(idx, sample)| {
        let (text, is_marked) = remark(idx, sample);
        view! { <li class:marked=is_marked>{strip(&landscape.items, &sample.order)}{text}</li> }
    };
    let title = format!("The cheapest: {}", count(best(landscape).len(), "order"));
    view! { <div><h3>{title}</h3><ul class="orders" tabindex="0">{best(landscape).iter().enumerate().map(row).collect_view()}</ul></div> }.into_any()
}

fn owners(lesson: &Lesson, n_witnesses: usize, landscape: &Landscape, sample: &Sample) -> (String, bool) {
    let orders = WITNESSES.iter().zip(&lesson.witnesses).take(n_witnesses).chain([(&"Yours", &lesson.verdict)]);
    let owners: Vec<_> = orders.filter(|(_, order)| is(landscape, sample, order)).map(|(name, _)| *name).collect();
    (owners.join(", "), !owners.is_empty())
}

#[component]
pub fn AllOrders() -> impl IntoView {
    let lesson = Shell::get().lesson;
    let (landscape, work) = fuse::<Landscape>(move || Some(Task::Survey(job_of(&lesson.read(), 2))));
    let finding = move || {
        landscape.read().as_ref().map(|it| match best(it) {
            [_] => {
                "Your witnesses agree, so one order is best. Make them differ in step 1, and there is a tie.".to_owned()
            }
            tie => format!(
                "{} orders tie for best, at cost {}, and both witnesses' own orders are among them.",
                tie.len(),
                decimal(tie[0].cost)
            ),
        })
    };
    view! {
        <p>"Five suspects have only 5 × 4 × 3 × 2 = 120 orders, so we can cost them all. One would expect a single winner, somewhere between the witnesses."</p>
        <figure>
            <div class="figure-controls"><DistanceSwitch distance=slice!(lesson.distance) /></div>
            <div class="pair">
                <Histogram landscape />
                {move || landscape.read().as_ref().map(|it| optima(it, |_, sample| owners(&lesson.read(), 2, it, sample)))}
            </div>
            <TaskStatus work />
        </figure>
        <p>
            <strong class="finding">{finding}</strong>
            " This always happens with two equal witnesses. Think of two towns on a road: wherever you stand between them, your two distances add up to the same. "
            "Ignoring one witness costs no more than the fairest compromise. So finding a cheapest order is not yet finding a good one."
        </p>
    }
}

#[component]
pub fn Narrowing() -> impl IntoView {
    let lesson = Shell::get().lesson;
    let (has_third, set_third) = slice!(lesson.has_third_witness);
    let (landscape, work) = fuse::<Landscape>(move || {
        let mut job = job_of(&lesson.read(), if has_third.get() { 3 } else { 2 });
        if !has_third.get() {
            job.problem.distance = Distance::Footrule;
        }
        Some(Task::Survey(job))
    });
    let way = move |(is_third, label): (bool, &'static str)| {
        view! { <button aria-pressed=move || (has_third.get() == is_third).to_string() on:click=move |_| set_third.set(is_third)>{label}</button> }
    };
    let by_witness = move || {
        view! {
            <div class="pair">
                <Histogram landscape />
                <div class="stack">
                    <Sortable name=WITNESSES[2] order=witness(lesson, 2) lit=RwSignal::new(None) />
                    {move || landscape.read().as_ref().map(|it| optima(it, |_, sample| owners(&lesson.read(), 3, it, sample)))}
                </div>
            </div>
        }
    };
    let by_criterion = move || {
        landscape.read().as_ref().map(|it| {
            optima(it, |idx, sample| {
                let is_chosen = sample.order == it.exact;
                (
                    format!(
                        "squares add up to {}{}",
                        decimal(it.squares[idx]),
                        if is_chosen { ": chosen" } else { "" }
                    ),
                    is_chosen,
                )
            })
        })
    };
    view! {
        <p>
            "There are two ways out. "<strong>"A third witness"</strong>" is a third town off the road: it changes every cost, and usually few orders tie for the least. "
            "Or keep two, and add "<strong>"a second criterion"</strong>": among the cheapest orders under the footrule, take the one whose moves have the least sum of squares. "
            "Squares punish one long move more than two short ones, so this favours the middle of the road."
        </p>
        <figure>
            <div class="figure-controls">
                <span class="segments" role="group" aria-label="How to break the tie">{[(true, "A third witness"), (false, "A second criterion")].map(way)}</span>
            </div>
            <Show when=move || has_third.get() fallback=move || by_criterion>{by_witness}</Show>
            <TaskStatus work />
        </figure>
        <p>"The exact method in Compare uses that second criterion. If a tie is still left, it always takes the same order."</p>
    }
}
