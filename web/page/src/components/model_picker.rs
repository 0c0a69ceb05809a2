//! The pretrained models: getting one, switching it on and off, and how its work goes.

use faultlens_core::models::Model;
use faultlens_core::wording::megabytes;
use js_sys::Array;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::Working;
use crate::encoder::Encoder;

fn offer(model: Model) -> AnyView {
    let encoder = Encoder::get();
    let is_busy = move || encoder.standing(model).n_tasks > 0;
    let pick = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let files = input.files().map(|files| Array::from(&files));
        input.set_value("");
        if let Some(files) = files.filter(|_| !untrack(is_busy)) {
            encoder.fetch(model, Some(files.into()));
        }
    };
    let download = move |_| _ = (!untrack(is_busy)).then(|| encoder.fetch(model, None));
    // Unlike a disabled control, these keep the keyboard's place.
    let is_barred = move || is_busy().to_string();
    view! {
        <button aria-disabled=is_barred on:click=download>"Download "{megabytes(model.n_bytes())}</button>
        <label class="button">
            "From a folder"
            <input type="file" class="unseen" aria-disabled=is_barred prop:webkitdirectory=true on:change=pick />
        </label>
    }
    .into_any()
}

fn controls(model: Model) -> AnyView {
    let encoder = Encoder::get();
    let switch =
        move |event| if event_target_checked(&event) { encoder.switch_on(model) } else { encoder.switch_off(model) };
    view! {
        <label><input type="checkbox" prop:checked=move || encoder.has(model) on:change=switch />" Use"</label>
        <button on:click=move |_| encoder.remove(model)>"Remove"</button>
    }
    .into_any()
}

fn row(model: Model) -> AnyView {
    let is_here = Memo::new(move |_| Encoder::get().standing(model).is_here);
    let purpose = match model {
        Model::MiniLm => " matches the report with the words on screen, by meaning.",
        Model::Siglip => {
            " matches the report with the screenshots. It takes a second or two for each, and over 1 GB of memory."
        }
    };
    let group = NodeRef::<leptos::html::Div>::new();
    let content = move || {
        // The control that has the focus is about to go.
        _ = group.get_untracked().filter(|it| it.matches(":focus-within") == Ok(true)).map(|it| it.focus());
        if is_here.get() { controls(model) } else { offer(model) }
    };
    view! {
        <div class="model" role="group" aria-label=model.name() tabindex="-1" node_ref=group>
            <p><strong title=model.repository()>{model.name()}</strong>{purpose}</p>
            {content}
        </div>
    }
    .into_any()
}

fn status(model: Model) -> AnyView {
    let encoder = Encoder::get();
    let standing = Memo::new(move |_| encoder.standing(model));
    let (error, warning) = (Memo::new(move |_| standing.get().error), Memo::new(move |_| standing.get().warning));
    view! {
        <div class="task-status" data-model=model.id() data-working=move || (standing.read().n_tasks > 0).to_string()>
            <Working progress=encoder.progress(model) cancel=move || encoder.switch_off(model) />
            {move || error.get().map(|text| view! { <p class="model-error" role="alert">{text}" The ranking goes on without it."</p> })}
            {move || warning.get().map(|text| view! { <p class="model-warning" role="status">{text}</p> })}
        </div>
    }
    .into_any()
}

#[component]
pub fn ModelPicker() -> impl IntoView {
    let in_use = || {
        let names: Vec<_> = Model::ALL.into_iter().filter(|&it| Encoder::get().has(it)).map(Model::name).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    };
    view! {
        <div class="models">
            <details>
                <summary>"Models: "{in_use}</summary>
                {Model::ALL.map(row)}
                <p class="hint">
                    "A download comes from huggingface.co, and stays in this browser for use offline. "
                    "Models run here: nothing of yours is sent."
                </p>
            </details>
            {Model::ALL.map(status)}
        </div>
    }
}
