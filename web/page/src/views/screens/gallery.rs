//! The ranked screens, and what all ranked things here have in common.

use faultlens_protocol::screens::{Card, Merit};
use leptos::ev::PointerEvent;
use leptos::prelude::*;

use super::state::{Hold, N_COLUMNS, Viewer};
use crate::views::locate::heat;

pub fn rank(merit: &Merit) -> AnyView {
    let (class, text) = merit.rank.map_or(("cold", "–".to_owned()), |rank| (heat(rank), rank.to_string()));
    view! { <span class=format!("rank {class}")>{text}</span> }.into_any()
}

pub fn reasons(Merit { words, closest, notes, caveat, .. }: Merit) -> AnyView {
    let words = words.into_iter().map(|word| view! { <span class="shared-word">{word}</span>" " }).collect_view();
    view! { <span class="merit" title=caveat><span>{words}{closest.map(|it| format!("≈ {it}"))}</span><span class="hint">{notes.join(" · ")}</span></span> }.into_any()
}

/// A screen's image, or what stands in for it.
pub fn likeness(card: &Card, description: &'static str) -> AnyView {
    match card.likeness.clone() {
        Some(it) => view! { <img loading="lazy" decoding="async" src=it.address alt=description /> }.into_any(),
        None => {
            let labels = card.labels.iter().map(|label| view! { <span>{label.clone()}</span> }).collect_view();
            view! { <span class="labels">{labels}</span> }.into_any()
        }
    }
}

/// The style that gives a screen its shape.
pub fn shape(card: &Card) -> String {
    let [width, height] = card.likeness.as_ref().map_or([9, 17], |it| it.size);
    format!("--width: {width}; --height: {height}")
}

/// Keeps a model's order from a list while the mouse is over it.
pub fn held(viewer: Viewer, hold: Hold, list: AnyView) -> AnyView {
    let enter = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" && !hold.is_held.get() {
            hold.is_held.set(true);
        }
    };
    view! {
        <div class="screens-held" on:pointermove=enter on:pointerleave=move |_| hold.is_held.set(false)>
            {list}
            <button class="primary newer" hidden=move || !viewer.is_waiting(hold) on:click=move |_| hold.is_held.set(false)>"Show the model's order"</button>
        </div>
    }
    .into_any()
}

/// Moves the choice through the gallery. From a screen that is not near the view, it starts at the first that is.
pub fn step(viewer: Viewer, by: isize) {
    let (gallery, wanted) = (viewer.gallery.get(), viewer.wanted.get());
    let shown = viewer.read(|it| it.card_idx.checked_sub(gallery.offset)).map(|it| it as usize);
    let current = gallery.cards.iter().position(|it| Some(&it.id) == wanted.as_ref()).or(shown);
    let idx = current.filter(|&it| it < gallery.cards.len()).map_or(Some(0), |it| it.checked_add_signed(by));
    if let Some(card) = idx.and_then(|idx| gallery.cards.get(idx)) {
        viewer.choose_screen(card.id.clone());
    }
}

pub fn gallery(viewer: Viewer) -> AnyView {
    let Viewer { gallery, rows, .. } = viewer;
    let shown = Memo::new(move |_| viewer.read(|it| it.card_idx));
    Effect::new(move |_| {
        let (row, _) = (shown.get() / N_COLUMNS, viewer.pane.read());
        request_animation_frame(move || rows.reveal(row, 0));
    });
    let card = move |(idx, card): (u32, Card)| {
        let (name, is_unranked) = (card.id.clone(), card.merit.rank.is_none());
        let alike = (card.n_alike > 0).then(|| view! { <span class="alike">"+"{card.n_alike}" alike"</span> });
        let choose = move |_| {
            viewer.choose_screen(name.clone());
            viewer.pane.set("Screen");
        };
        view! {
            <div
                id=format!("screen-{idx}")
                class="screen-card"
                class:unranked=is_unranked
                role="option"
                title=card.id.clone()
                aria-selected=move || (shown.get() == idx).to_string()
                aria-posinset=idx + 1
                aria-setsize=move || gallery.read().total
                on:click=choose
            >
                <span class="fitted"><span class="phone" style=shape(&card)>{likeness(&card, "")}{alike}</span></span>
                <span class="screen-name">
                    {rank(&card.merit)}
                    <strong>{card.title}</strong>
                </span>
                {reasons(card.merit)}
            </div>
        }
    };
    let cards = move || gallery.with(|it| (it.offset..).zip(it.cards.clone()).collect::<Vec<_>>());
    let is_drawn = move |idx: &u32| gallery.with(|it| (it.offset..it.offset + it.cards.len() as u32).contains(idx));
    let list = view! {
        <div
            node_ref=rows.scroller
            class="scroller screen-list"
            tabindex="0"
            role="listbox"
            aria-label="Screens, likeliest first"
            aria-activedescendant=move || Some(shown.get()).filter(is_drawn).map(|idx| format!("screen-{idx}"))
            on:scroll=move |_| rows.measure()
        >
            <div style=move || gallery.with(|it| rows.extent(it.offset / N_COLUMNS, it.total.div_ceil(N_COLUMNS)))>
                <For each=cards key=Clone::clone children=card />
            </div>
        </div>
    };
    view! {
        <section class="pane screens-gallery" aria-label="Screens" data-ranked-by=move || gallery.read().ranked_by.join(" ")>
            <div class="pane-head"><h2>"Screens"</h2><span class="hint" role="status">{move || gallery.read().caption.clone()}</span></div>
            <div role="status">{move || gallery.read().advice.clone().map(|it| view! { <p class="banner">{it}</p> })}</div>
            {held(viewer, viewer.holds[0], list.into_any())}
        </section>
    }
    .into_any()
}
