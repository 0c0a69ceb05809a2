//! Step 4: how many orders there are.

use faultlens_core::wording::number;
use leptos::prelude::*;
use leptos::slice;

use crate::components::Field;
use crate::shell::Shell;

const ORDERS_PER_SECOND: f64 = 1e9;

/// A number from its logarithm: in full while that is short, and then as a power of ten.
fn magnitude(log10: f64) -> AnyView {
    if log10 < 13.0 {
        return number(10f64.powf(log10).round() as u64).into_any();
    }
    view! { {format!("{:.1} × 10", 10f64.powf(log10.fract()))}<sup>{log10 as u32}</sup> }.into_any()
}

fn duration(log10_orders: f64) -> AnyView {
    let units =
        [(31_557_600.0, " years"), (86_400.0, " days"), (3600.0, " hours"), (60.0, " minutes"), (1.0, " seconds")];
    let in_units = units.map(|(seconds, name): (f64, _)| (log10_orders - (ORDERS_PER_SECOND * seconds).log10(), name));
    match in_units.into_iter().find(|(log10, _)| *log10 >= 2f64.log10()) {
        Some((log10, name)) => view! { {magnitude(log10)}{name} }.into_any(),
        None => "a moment".into_any(),
    }
}

#[component]
pub fn Count() -> impl IntoView {
    let lesson = Shell::get().lesson;
    let (k, set_k) = slice!(lesson.k);
    let set_k = SignalSetter::map(move |k: u32| set_k.set(k.clamp(1, 100)));
    let row = move |(label, n_lists_worth): (&'static str, u32)| {
        let log10 = move || (0..k.get()).map(|placed| f64::from(n_lists_worth * k.get() - placed).log10()).sum::<f64>();
        view! { <tr><th scope="row">{label}</th><td>{move || magnitude(log10())}</td><td>{move || duration(log10())}</td></tr> }
    };
    view! {
        <p>"Real witnesses name more than five suspects. SBIR fuses two lists of 100 lines, and each place that is added multiplies the number of orders."</p>
        <figure>
            <div class="figure-controls"><Field label="Length of the lists, k" value=(k, set_k) slider=[1.0, 100.0, 1.0] /></div>
            <table class="counted" aria-live="polite">
                <thead><tr><th>"If the two lists"</th><th>"Orders"</th><th>"At a billion a second"</th></tr></thead>
                <tbody>{[("name the same items", 1), ("have none in common", 2)].map(row)}</tbody>
            </table>
        </figure>
        <p>
            "The universe is about 1.4 × 10"<sup>"10"</sup>" years old, so trying them all is out. The footrule happens to have a shortcut: each suspect's cost depends only on its own place, "
            "so matching suspects to places solves it exactly. For Kendall's tau no quick way is known. A method that works for any cost is to sample."
        </p>
    }
}
