//! A setting that is typed in, or set with a slider.

use std::fmt::Display;
use std::str::FromStr;

use leptos::prelude::*;

/// One field of a value that is held in a signal, as `slice!` gives it.
pub type Lens<T> = (Signal<T>, SignalSetter<T>);

/// `slider` is the least value, the greatest and the step. What does not parse is marked, and changes nothing.
#[component]
pub fn Field<T>(
    #[prop(into)] label: String,
    value: Lens<T>,
    #[prop(optional)] slider: Option<[f64; 3]>,
) -> impl IntoView
where
    T: FromStr + Display + Clone + Send + Sync + 'static,
{
    let (value, set) = value;
    field(
        label,
        Signal::derive(move || value.get().to_string()),
        Callback::new(move |text: String| text.trim().parse().map(|it| set.set(it)).is_ok()),
        slider,
    )
}

fn field(label: String, text: Signal<String>, set: Callback<String, bool>, slider: Option<[f64; 3]>) -> impl IntoView {
    let is_invalid = RwSignal::new(false);
    let take = move |event| is_invalid.set(!set.run(event_target_value(&event)));
    let slider = slider.map(|[min, max, step]| {
        view! { <input type="range" aria-label=format!("{label}, slider") min=min max=max step=step prop:value=text on:input=take /> }
    });
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <span class="field-inputs">
                {slider}
                <input aria-label=label inputmode="decimal" aria-invalid=move || is_invalid.get().to_string() prop:value=text on:change=take />
            </span>
            {move || is_invalid.get().then(|| view! { <span class="field-error" role="alert">"Not a number of this kind"</span> })}
        </label>
    }
}
