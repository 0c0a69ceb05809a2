//! The code behind the chosen component.

use faultlens_core::paths;
use faultlens_protocol::screens::Passage;
use faultlens_protocol::{Place, Segment};
use leptos::prelude::*;

use super::state::Viewer;
use crate::components::{Pickers, coloured, prose};

pub fn trail(viewer: Viewer) -> AnyView {
    let line = move |(place, segments): (Place, Vec<Segment>)| {
        let (line, title) = (place.line, format!("{}:{}", place.path, place.line));
        view! {
            <button class="lead-line" title=title on:click=move |_| viewer.open(place.clone())>
                <span class="number">{line}</span>
                <code>{coloured(segments)}</code>
            </button>
        }
    };
    let passage = move |Passage { why, lines }: Passage| {
        let file = lines.first().map(|(place, _)| paths::file_name(&place.path).to_owned());
        view! {
            <li>
                <h3>{file}</h3>
                <p class="hint">{prose(&why)}</p>
                <div class="lead-lines">{lines.into_iter().map(line).collect_view()}</div>
            </li>
        }
    };
    let trail = Memo::new(move |_| viewer.trail.get().unwrap_or_default());
    let subject = move || {
        let row =
            viewer.read(|it| it.components.iter().find(|it| Some(it.position) == viewer.component.get()).cloned());
        row.map_or("this screen".to_owned(), |it| format!("“{}”", it.label))
    };
    let elsewhere = move || viewer.workbench.options.read().screens.screen.clone().filter(|_| !viewer.is_pinned());
    view! {
        <section class="pane screens-trail" aria-label="Code behind it">
            <div class="pane-head">
                <h2>"Code behind "{subject}</h2>
                <button aria-pressed=move || viewer.is_pinned().to_string() on:click=move |_| viewer.set_pinned(!viewer.is_pinned())>
                    "The bug shows here"
                </button>
            </div>
            {move || elsewhere().map(|name| view! {
                <div class="banner"><p>"Locate follows what you marked on "{name}"."</p><button on:click=move |_| viewer.set_pinned(false)>"Unmark"</button></div>
            })}
            <div class="scroller">
                {move || trail.get().advice.map(|it| view! { <p class="empty">{it}</p> })}
                <p class="screens-doors" hidden=move || !trail.read().lacks_source>
                    <Pickers folder_label="Add the source" files_label="Add an archive" />
                </p>
                <ul class="passages">{move || trail.get().passages.into_iter().map(passage).collect_view()}</ul>
            </div>
            <p class="hint screens-foot" hidden=move || trail.read().passages.is_empty()>"A line opens in Locate, and marks this as where the bug shows."</p>
        </section>
    }
    .into_any()
}
