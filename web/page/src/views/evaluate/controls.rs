//! Evaluate's controls. They take boxed functions, so that the page's download holds the code of each once.

use std::sync::Arc;

use leptos::prelude::*;

use crate::gather;
use crate::study::Study;

/// Each value with its label.
pub type Options = Vec<(String, String)>;

type Read<T> = Arc<dyn Fn() -> T + Send + Sync>;

pub fn button(label: impl Into<String>, act: impl Fn() + 'static) -> AnyView {
    fn boxed(label: String, act: Box<dyn Fn()>) -> AnyView {
        view! { <button on:click=move |_| act()>{label}</button> }.into_any()
    }
    boxed(label.into(), Box::new(act))
}

/// One of several buttons, of which one is pressed.
pub fn switch(
    label: &'static str,
    is_on: impl Fn() -> bool + Send + Sync + 'static,
    act: impl Fn() + 'static,
) -> AnyView {
    fn boxed(label: &'static str, is_on: Read<bool>, act: Box<dyn Fn()>) -> AnyView {
        view! { <button aria-pressed=move || is_on().to_string() on:click=move |_| act()>{label}</button> }.into_any()
    }
    boxed(label, Arc::new(is_on), Box::new(act))
}

pub fn tick(label: String, is_on: impl Fn() -> bool + Send + Sync + 'static, flip: impl Fn() + 'static) -> AnyView {
    fn boxed(label: String, is_on: Read<bool>, flip: Box<dyn Fn()>) -> AnyView {
        view! { <label class="tick"><input type="checkbox" prop:checked=move || is_on() on:change=move |_| flip() />{label}</label> }
            .into_any()
    }
    boxed(label, Arc::new(is_on), Box::new(flip))
}

/// `state` gives the options and the chosen value.
pub fn menu(
    label: &'static str,
    state: impl Fn() -> (Options, String) + Send + Sync + 'static,
    choose: impl Fn(String) + 'static,
) -> AnyView {
    fn boxed(label: &'static str, state: Read<(Options, String)>, choose: Box<dyn Fn(String)>) -> AnyView {
        let options = move || {
            let (options, chosen) = state();
            let option = |(value, label): (String, String)| {
                let is_chosen = value == chosen;
                view! { <option value=value prop:selected=is_chosen>{label}</option> }
            };
            options.into_iter().map(option).collect_view()
        };
        view! {
            <label class="field">
                <span>{label}</span>
                <select aria-label=label on:change=move |event| choose(event_target_value(&event))>{options}</select>
            </label>
        }
        .into_any()
    }
    boxed(label, Arc::new(state), Box::new(choose))
}

pub fn group(legend: &'static str, members: impl Fn() -> Vec<AnyView> + Send + Sync + 'static) -> AnyView {
    fn boxed(legend: &'static str, members: Read<Vec<AnyView>>) -> AnyView {
        view! { <fieldset><legend>{legend}</legend>{move || members()}</fieldset> }.into_any()
    }
    boxed(legend, Arc::new(members))
}

pub fn picker(label: &'static str, is_folder: bool) -> AnyView {
    let study = Study::get();
    let add = move |event| study.add(gather::picked(&event));
    view! { <label class="button">{label}<input type="file" class="unseen" multiple prop:webkitdirectory=is_folder on:change=add /></label> }
        .into_any()
}

/// Adds a name to the end of a list, or takes it out.
pub fn flip(names: &mut Vec<String>, name: &str) {
    match names.iter().position(|it| it == name) {
        Some(idx) => _ = names.remove(idx),
        None => names.push(name.to_owned()),
    }
}
