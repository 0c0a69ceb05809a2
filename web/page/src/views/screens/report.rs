//! What to look for: the report's sentences, words of one's own, and the method.

use faultlens_protocol::screens::{Offer, SentenceRow};
use leptos::prelude::*;

use super::state::Viewer;
use crate::components::{ModelPicker, ReportEditor};

/// Ticks a sentence or takes its tick away. The report's stay in their order, and the user's own words come last.
fn switch(viewer: Viewer, text: &str) {
    let gallery = viewer.gallery.get();
    // The gallery may not have heard of the last tick yet.
    let chosen = viewer.query.get().sentences;
    let is_chosen = |row: &SentenceRow| chosen.as_ref().map_or(row.is_chosen, |it| it.contains(&row.text));
    let ticked = gallery.sentences.into_iter().filter(|row| is_chosen(row) != (row.text == text)).map(|row| row.text);
    viewer.ask_about(Some(ticked.chain(Some(gallery.own_words).filter(|it| !it.is_empty())).collect()));
}

fn sentences(viewer: Viewer) -> AnyView {
    let texts =
        Memo::new(move |_| viewer.gallery.read().sentences.iter().map(|it| (it.text.clone(), it.is_title)).collect());
    let row = move |(idx, (text, is_title)): (usize, (String, bool))| {
        let is_chosen = move || viewer.gallery.read().sentences.get(idx).is_some_and(|it| it.is_chosen);
        let label = text.clone();
        view! {
            <label class:heading=is_title>
                <input type="checkbox" prop:checked=is_chosen on:change=move |_| switch(viewer, &text) />
                <span>{label}</span>
            </label>
        }
    };
    let rows = move || texts.with(|it: &Vec<_>| it.iter().cloned().enumerate().map(row).collect_view());
    view! { <div class="sentences" role="group" aria-label="Sentences of the report">{rows}</div> }.into_any()
}

fn offers(
    name: &'static str,
    offers: Memo<Vec<Offer>>,
    choose: impl Fn(String) + Copy + Send + Sync + 'static,
) -> AnyView {
    let option = |it: Offer| view! { <option value=it.id prop:selected=it.is_chosen>{it.label}</option> };
    view! {
        <label class="screens-choice" hidden=move || offers.read().is_empty()>
            <span>{name}</span>
            <select on:change=move |event| choose(event_target_value(&event))>
                {move || offers.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

pub fn report(viewer: Viewer) -> AnyView {
    let Viewer { workbench, gallery, .. } = viewer;
    // Where the report is typed here, its box stays while the sentences appear below it.
    let is_typed = Memo::new(move |was: Option<&bool>| {
        let is_answered = !gallery.read().methods.is_empty();
        was == Some(&true) || is_answered && gallery.read().sentences.is_empty()
    });
    let own_words = Memo::new(move |_| gallery.read().own_words.clone());
    let say = move |event| {
        let words = event_target_value(&event).trim().to_owned();
        let ticked = gallery.get().sentences.into_iter().filter(|it| it.is_chosen).map(|it| it.text);
        let sentences: Vec<_> = if words.is_empty() { ticked.collect() } else { vec![words] };
        viewer.ask_about(Some(sentences).filter(|it| !it.is_empty()));
    };
    let combine = move |id| workbench.configure(|options| options.screens.combine = Some(id));
    view! {
        <section class="pane screens-report" aria-label="What went wrong">
            <div class="pane-head">
                <h2>"What went wrong"</h2>
                <button hidden=move || viewer.query.read().sentences.is_none() on:click=move |_| viewer.ask_about(None)>"Reset"</button>
            </div>
            <div class="scroller">
                <input
                    type="search"
                    class="own-words"
                    aria-label="In your own words"
                    placeholder="Say it in your own words…"
                    prop:value=move || own_words.get()
                    on:change=say
                />
                {move || is_typed.get().then(|| view! { <ReportEditor /> })}
                <p class="hint" hidden=move || gallery.read().sentences.is_empty()>"Or tick the sentences that say what the reporter saw."</p>
                {sentences(viewer)}
            </div>
            <div class="screens-method">
                {offers("Sentences", Memo::new(move |_| gallery.read().combines.clone()), combine)}
                {offers("Method", Memo::new(move |_| gallery.read().methods.clone()), move |id| viewer.mark(|it| it.method = Some(id)))}
                <ModelPicker />
            </div>
        </section>
    }
    .into_any()
}
