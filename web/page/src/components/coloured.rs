//! A line of code with its syntax colours.

use faultlens_protocol::Segment;
use leptos::prelude::*;

pub fn coloured(segments: Vec<Segment>) -> AnyView {
    let segment = |it: Segment| view! { <span class=it.class.map(|it| format!("syntax-{it}"))>{it.text}</span> };
    segments.into_iter().map(segment).collect_view().into_any()
}
