//! Step 1: an order of one's own, and its distance from two witnesses.

use faultlens_core::wording::decimal;
use faultlens_protocol::fusion::Task;
use leptos::prelude::*;
use leptos::slice;

use super::sortable::Sortable;
use super::{WITNESSES, job_of, names, witness};
use crate::components::{Slope, Slopes, TaskStatus};
use crate::fuser::fuse;
use crate::shell::Shell;

#[component]
pub fn Distances() -> impl IntoView {
    let lesson = Shell::get().lesson;
    let lit = RwSignal::new(None);
    let orders = [witness(lesson, 0), slice!(lesson.verdict), witness(lesson, 1)];
    let (distances, work) =
        fuse::<[Vec<f64>; 2]>(move || lesson.with(|it| Some(Task::Measure(job_of(it, 2), names(&it.verdict)))));
    let slopes = move |left: usize| {
        move || {
            let ends = |item| [left, left + 1].map(|column| orders[column].0.get().iter().position(|&it| it == item));
            view! { <Slopes slopes={(0..5).map(|item| Slope { item: item.into(), ends: ends(item) }).collect()} n_rows=5 lit /> }
        }
    };
    let row = move |(idx, label): (usize, &'static str)| {
        let cells = move || {
            let to = distances.get()?[idx].clone();
            Some([to[0], to[1], to[0].midpoint(to[1])].map(|distance| view! { <td>{decimal(distance)}</td> }))
        };
        view! { <tr><th scope="row">{label}</th>{cells}</tr> }
    };
    view! {
        <p>
            "Five modules could hold a bug. The tests rank them one way, and the report another. You must give one order. "
            "Drag the suspects in the middle, or focus one and press the arrow keys, and try to stay close to both."
        </p>
        <figure>
            <div class="witnesses">
                <Sortable name=WITNESSES[0] order=orders[0] lit />{slopes(0)}
                <Sortable name="Your order" order=orders[1] lit />{slopes(1)}
                <Sortable name=WITNESSES[1] order=orders[2] lit />
            </div>
            <table class="distances" aria-live="polite">
                <thead><tr><th>"Your distance"</th><th>"to Tests"</th><th>"to Report"</th><th>"Mean"</th></tr></thead>
                <tbody>{[(0, "Footrule"), (1, "Kendall")].map(row)}</tbody>
            </table>
            <TaskStatus work />
        </figure>
        <p>
            "Closeness needs a measure. "<strong>"Spearman's footrule"</strong>" adds up how many places each suspect has moved: the total climb and fall of the lines. "
            <strong>"Kendall's tau"</strong>" counts the pairs that are in opposite orders: the crossings. "
            "An order's mean distance to the witnesses is its "<strong>"cost"</strong>", and we want the cheapest."
        </p>
    }
}
