//! Parts that the lesson's figures share.

use leptos::prelude::*;

/// An order as its items' initials. `items` names each index.
pub fn strip(items: &[String], order: &[u32]) -> impl IntoView + use<> {
    let names: Vec<_> = order.iter().map(|&item| items[item as usize].clone()).collect();
    view! { <span class="strip" role="img" aria-label=names.join(", ")>{names.iter().map(|name| glyph(name)).collect_view()}</span> }
}

/// A suspect's initial, in its colour.
pub fn glyph(name: &str) -> impl IntoView + use<> {
    let initial: String = name.chars().take(1).collect();
    view! { <span class=format!("glyph glyph-{initial}") aria-hidden="true">{initial.clone()}</span> }
}

/// A chart, and the table behind it: a header, then rows.
#[component]
pub fn Chart(
    label: &'static str,
    #[prop(into)] svg: Signal<String>,
    #[prop(into)] rows: Signal<Vec<Vec<String>>>,
) -> impl IntoView {
    let table = move || {
        let mut rows = rows.get().into_iter();
        let head = rows.next().into_iter().flatten().map(|cell| view! { <th>{cell}</th> }).collect_view();
        let body = rows
            .map(|row| view! { <tr>{row.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> })
            .collect_view();
        view! { <table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table> }
    };
    view! {
        <div class="chart">
            <div role="img" aria-label=label inner_html=svg></div>
            <details><summary>"As a table"</summary>{table}</details>
        </div>
    }
}
