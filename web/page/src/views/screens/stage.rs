//! The chosen screen with its outlines, and the list of its components.

use faultlens_protocol::screens::{Card, ComponentRow};
use leptos::prelude::*;

use super::gallery::{held, likeness, rank, reasons, shape};
use super::state::Viewer;
use crate::components::reveal;

fn placed([x, y, w, h]: [u32; 4]) -> String {
    format!("--x: {x}; --y: {y}; --w: {w}; --h: {h}")
}

/// Moves the choice through the components.
pub fn step(viewer: Viewer, by: isize) {
    let next = viewer.read(|stage| {
        let current = stage.components.iter().position(|it| Some(it.position) == viewer.component.get());
        Some(stage.components.get(current.map_or(Some(0), |it| it.checked_add_signed(by))?)?.position)
    });
    next.inspect(|_| viewer.choose_component(next));
}

pub fn stage(viewer: Viewer) -> AnyView {
    let card = Memo::new(move |_| viewer.read(|it| Some(it.card.clone())));
    // Another order of the same screen must not load its image again.
    let face = Memo::new(move |_| card.get().map(|it| Card { merit: Default::default(), ..it }));
    let outline = move |row: ComponentRow| {
        let (position, area) = (Some(row.position), row.area?);
        Some(view! {
            <span
                class="outline"
                class:ranked=row.is_outlined
                class:chosen=move || viewer.component.get() == position
                class:hovered=move || viewer.hovered.get() == position
                style=placed(area)
                title=row.label
                on:click=move |_| viewer.choose_component(position)
            >
                {rank(&row.merit)}
            </span>
        })
    };
    let components = Memo::new(move |_| viewer.read(|it| it.components.clone()));
    let outlines = move || {
        // A small component lies over a large one, so that both can be clicked.
        let mut rows = components.get();
        rows.sort_by_key(|it| std::cmp::Reverse(it.area.map(|[.., w, h]| u64::from(w) * u64::from(h))));
        rows.into_iter().map(outline).collect_view()
    };
    let alike = Memo::new(move |_| viewer.read(|it| it.alike.clone()));
    let option = move |name: String| {
        let id = name.clone();
        view! { <option prop:selected=move || viewer.read(|it| it.card.id == id) value=name.clone()>{name.clone()}</option> }
    };
    view! {
        <section class="pane screens-stage" aria-label="Chosen screen">
            <div class="pane-head">
                {move || card.get().map(|it| view! { {rank(&it.merit)}<h2>{it.title}</h2> })}
                <select aria-label="Screens of this structure" hidden=move || alike.read().is_empty() on:change=move |event| viewer.choose_screen(event_target_value(&event))>
                    {move || alike.get().into_iter().map(option).collect_view()}
                </select>
            </div>
            <div class="fitted">
                <div class="phone" style=move || face.read().as_ref().map(shape)>
                    {move || face.read().as_ref().map(|it| likeness(it, "The chosen screen"))}
                    <div class="outlines" aria-hidden="true">{outlines}</div>
                </div>
            </div>
        </section>
    }
    .into_any()
}

pub fn components(viewer: Viewer) -> AnyView {
    let components = Memo::new(move |_| viewer.read(|it| it.components.clone()));
    Effect::new(move |_| {
        _ = (viewer.component.read(), components.read(), viewer.pane.read());
        reveal(".component[aria-selected=true]");
    });
    let row = move |row: ComponentRow| {
        let position = Some(row.position);
        view! {
            <div
                id=format!("component-{}", row.position)
                class="component"
                role="option"
                aria-selected=move || (viewer.component.get() == position).to_string()
                on:click=move |_| viewer.choose_component(position)
                on:pointerenter=move |_| viewer.hovered.set(position)
                on:pointerleave=move |_| viewer.hovered.set(None)
            >
                {rank(&row.merit)}
                {row.area.map(|area| view! { <span class="crop"><span style=placed(area)></span></span> })}
                <span class="component-name"><strong>{row.label}</strong><code>{row.kind}</code></span>
                {reasons(row.merit)}
            </div>
        }
    };
    let style = Memo::new(move |_| {
        viewer.read(|it| Some(format!("{}; --image: url({})", shape(&it.card), it.card.likeness.as_ref()?.address)))
    });
    let list = view! {
        <div
            class="scroller component-list"
            style=move || style.get()
            hidden=move || components.read().is_empty()
            tabindex="0"
            role="listbox"
            aria-label="Components, likeliest first"
            aria-activedescendant=move || viewer.component.get().map(|it| format!("component-{it}"))
        >
            {move || components.get().into_iter().map(row).collect_view()}
        </div>
    };
    view! {
        <section class="pane screens-components" aria-label="Components" data-ranked-by=move || viewer.read(|it| it.ranked_by.join(" "))>
            <div class="pane-head"><h2>"Components"</h2><span class="hint">{move || viewer.read(|it| it.caption.clone())}</span></div>
            {move || viewer.read(|it| it.advice.clone()).map(|it| view! { <p class="empty">{it}</p> })}
            {held(viewer, viewer.holds[1], list.into_any())}
        </section>
    }
    .into_any()
}
