//! Listeners on the whole window, which end with the component that made them.

use leptos::ev::{self, EventDescriptor};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub fn on_window<E: EventDescriptor<EventType: JsCast> + 'static>(event: E, handle: impl Fn(E::EventType) + 'static) {
    let listener = window_event_listener(event, handle);
    on_cleanup(move || listener.remove());
}

/// Whether an event belongs to a field that takes keys, or to an open dialog.
pub fn is_typing(event: &web_sys::Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    let fields = "textarea, dialog, input:not([type=checkbox], [type=radio], [type=file])";
    target.is_some_and(|element| matches!(element.closest(fields), Ok(Some(_))))
}

/// A single-key shortcut. `handle` returns whether the key was one of its own.
pub fn on_key(handle: impl Fn(&str) -> bool + 'static) {
    on_window(ev::keydown, move |event| {
        // Many keyboards make `[` and `]` with AltGr or Option, so Alt does not rule a key out.
        let is_command = event.meta_key() || (event.ctrl_key() && !event.alt_key());
        if !is_command && !is_typing(&event) && handle(&event.key()) {
            event.prevent_default();
        }
    });
}
