//! A diagnostic: its file, its cause and its remedy.

use faultlens_core::Diagnostic;
use leptos::prelude::*;

/// Messages put commands and rows between backticks.
pub fn prose(text: &str) -> impl IntoView + use<> {
    let piece = |(idx, piece): (usize, &str)| match idx % 2 {
        0 => piece.to_owned().into_any(),
        _ => view! { <code>{piece.to_owned()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(piece).collect_view()
}

#[component]
pub fn Problem(diagnostic: Diagnostic) -> impl IntoView {
    let severity = diagnostic.severity.to_string();
    view! {
        <p class=format!("problem {severity}")>
            <span class="severity">{severity.clone()}</span>
            <span>
                {diagnostic.place().map(|place| view! { <strong>{place}": "</strong> })}
                {prose(&diagnostic.cause)}" "<span class="remedy">{prose(&diagnostic.remedy)}</span>
            </span>
        </p>
    }
}
