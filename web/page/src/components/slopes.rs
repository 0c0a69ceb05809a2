//! The lines that join an item's places in two neighbouring columns.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Slope {
    pub item: u32,
    /// Its row on the left and on the right, from 0. `None` is the shelf below the last row.
    pub ends: [Option<usize>; 2],
}

/// `n_rows` counts the shelf, if there is one. The picture stretches to the box that it is given.
#[component]
pub fn Slopes(slopes: Vec<Slope>, n_rows: usize, lit: RwSignal<Option<u32>>) -> impl IntoView {
    let line = move |slope: &Slope| {
        let [left, right] = slope.ends.map(|row| row.unwrap_or(n_rows - 1) as f64 + 0.5);
        view! { <path d=format!("M0 {left}C0.4 {left} 0.6 {right} 1 {right}") class=slope.ends.contains(&None).then_some("shelved") /> }
    };
    let all = slopes.iter().map(line).collect_view();
    let lit_line = move || slopes.iter().find(|slope| Some(slope.item) == lit.get()).map(line);
    view! {
        <svg class="slopes" viewBox=format!("0 0 1 {n_rows}") preserveAspectRatio="none" aria-hidden="true" style=format!("--rows: {n_rows}")>
            <g>{all}</g>
            <g class="lit">{lit_line}</g>
        </svg>
    }
}
