//! How well each method finds the known fault: two charts, and the table behind them.

use faultlens_core::wording::{count, number};
use faultlens_protocol::{Measure, Metrics, Question};
use leptos::prelude::*;

use super::state::Locator;
use crate::charts::{exam_chart, hit_chart, percent};
use crate::state::Workbench;

const KS: [u32; 5] = [1, 5, 10, 25, 100];

#[component]
pub fn Measures() -> impl IntoView {
    let (workbench, locator) = (Workbench::get(), Locator::get());
    let metrics = workbench.answer::<Metrics>(move || {
        locator.method.with(|_| Some(Question::Metrics(Vec::from_iter(locator.verdicts().faults))))
    });
    let metrics = Memo::new(move |_| metrics.get().unwrap_or_default());
    let charted = Memo::new(move |_| {
        let is_charted = |measure: &Measure| {
            let is_column =
                workbench.read(|it| it.methods.iter().any(|it| it.id == measure.method && locator.is_column(it)));
            is_column || locator.method_id().as_ref() == Some(&measure.method)
        };
        metrics.get().measures.into_iter().filter(is_charted).collect::<Vec<_>>()
    });
    let shows_table = RwSignal::new(false);
    let rule = move || {
        metrics.with(|it| {
            format!(
                "One bug, {}. Ties in list order. EXAM is of {} lines.",
                count(it.n_faults as usize, "faulty line"),
                number(it.n_lines.into())
            )
        })
    };
    let charts = move || {
        view! {
            <div class="charts">
                <figure>
                    <figcaption><strong>"hit@k"</strong>" is the fault in the top k?"</figcaption>
                    <div role="img" aria-label="hit@k of each method; the table has the figures" inner_html=move || charted.with(|it| hit_chart(it))></div>
                </figure>
                <figure>
                    <figcaption><strong>"EXAM"</strong>" share of the code read to reach it"</figcaption>
                    <div role="img" aria-label="EXAM of each method; the table has the figures" inner_html=move || charted.with(|it| exam_chart(it))></div>
                </figure>
            </div>
        }
    };
    view! {
        <Show when=move || metrics.with(|it| it.n_faults > 0)>
            <section class="pane dock-pane measures" aria-label="Charts">
                <p class="rule">{rule}</p>
                <div class="dock-actions">
                    <button on:click=move |_| shows_table.update(|is_on| *is_on = !*is_on)>{move || if shows_table.get() { "Charts" } else { "Table" }}</button>
                </div>
                <div class="dock-body" tabindex="0">
                    <Show when=move || shows_table.get() fallback=charts>{move || table(metrics.get().measures)}</Show>
                </div>
            </section>
        </Show>
    }
}

fn table(measures: Vec<Measure>) -> impl IntoView {
    let row = |measure: Measure| {
        let hit =
            |k| view! { <td>{if measure.position.is_some_and(|position| position <= k) { "1" } else { "0" }}</td> };
        view! {
            <tr>
                <th scope="row">{measure.label.clone()}</th>
                <td>{measure.position.map_or_else(|| "miss".to_owned(), |position| position.to_string())}</td>
                <td>{measure.range.map(|range| range.to_string())}</td>
                {KS.map(hit)}
                <td>{measure.exam.map(percent)}</td>
            </tr>
        }
    };
    view! {
        <table>
            <thead><tr><th>"Method"</th><th>"First hit"</th><th>"Best–worst"</th>{KS.map(|k| view! { <th>"@"{k}</th> })}<th>"EXAM"</th></tr></thead>
            <tbody>{measures.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
}
