//! Five suspects in an order that can be dragged, or changed with the arrow keys.

use faultlens_protocol::link::{Order, SUSPECTS};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

use super::figure::glyph;
use crate::components::Lens;

/// The elements never change their order, only their place on screen, so one keeps the focus and the pointer as it moves.
#[component]
pub fn Sortable(name: &'static str, order: Lens<Order>, lit: RwSignal<Option<u32>>) -> impl IntoView {
    let (order, set_order) = order;
    let list = NodeRef::<Div>::new();
    let suspect = move |item: u8| {
        let label = SUSPECTS[usize::from(item)];
        let place = move || order.get().iter().position(|&it| it == item).unwrap_or(0);
        let move_to = move |to: usize| {
            let (mut moved, from, to) = (order.get_untracked(), untrack(place), to.min(4));
            if from < to {
                moved[from..=to].rotate_left(1)
            } else {
                moved[to..=from].rotate_right(1)
            }
            set_order.set(moved);
        };
        let on_key = move |event: KeyboardEvent| {
            let to = match &*event.key() {
                "ArrowUp" | "ArrowLeft" => untrack(place).saturating_sub(1),
                "ArrowDown" | "ArrowRight" => untrack(place) + 1,
                "Home" => 0,
                "End" => 4,
                _ => return,
            };
            event.prevent_default();
            move_to(to);
        };
        let element = NodeRef::<Div>::new();
        let grab =
            move |event: PointerEvent| _ = element.get_untracked().map(|it| it.set_pointer_capture(event.pointer_id()));
        let drag = move |event: PointerEvent| {
            let is_held = element.get_untracked().is_some_and(|it| it.has_pointer_capture(event.pointer_id()));
            if let Some(bounds) = list.get_untracked().filter(|_| is_held).map(|list| list.get_bounding_client_rect()) {
                move_to((5.0 * (f64::from(event.client_y()) - bounds.top()) / bounds.height()) as usize);
            }
        };
        view! {
            <div
                node_ref=element
                role="slider"
                tabindex="0"
                aria-label=format!("{label} in {name}")
                aria-orientation="vertical"
                aria-valuemin="1"
                aria-valuemax="5"
                aria-valuenow=move || place() + 1
                class:lit=move || lit.get() == Some(item.into())
                style=move || format!("--place: {}", place())
                on:keydown=on_key
                on:pointerdown=grab
                on:pointermove=drag
                on:pointerenter=move |_| lit.set(Some(item.into()))
                on:pointerleave=move |_| lit.set(None)
                on:focus=move |_| lit.set(Some(item.into()))
                on:blur=move |_| lit.set(None)
            >
                {glyph(label)}{label}
            </div>
        }
    };
    view! { <div class="sortable"><strong>{name}</strong><div node_ref=list>{[0, 1, 2, 3, 4].map(suspect)}</div></div> }
}
