//! Makes a link to what is on screen, shows it, and copies it.

use faultlens_core::wording::number;
use faultlens_protocol::link::Link;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Chat tools cut longer links.
const CHAT_CHARS: usize = 2000;

#[component]
pub fn LinkButton(label: &'static str, link: impl Fn() -> Link + Send + Sync + 'static) -> impl IntoView {
    let (made, is_copied) = (RwSignal::new(None::<(String, bool)>), RwSignal::new(false));
    // An address on screen is of the moment when it was made, so it goes when anything changes.
    let link = Signal::derive(link);
    let is_shown = Memo::new(move |_| made.read().is_some());
    Effect::new(move |last: Option<Option<Link>>| {
        let now = is_shown.get().then(|| link.get());
        if last.flatten().zip(now.as_ref()).is_some_and(|(last, now)| last != *now) {
            made.set(None);
        }
        now
    });
    let make = move |_| {
        let link = link.get_untracked();
        let page = window().location().href().unwrap_or_default();
        let address = format!("{}#link={}", page.split('#').next().unwrap_or_default(), link.encode());
        made.set(Some((address.clone(), !matches!(link, Link::Learn(_, None)))));
        is_copied.set(false);
        // The clipboard exists only on a secure origin, and can refuse. The address is on screen either way.
        if window().is_secure_context() {
            let copying = JsFuture::from(window().navigator().clipboard().write_text(&address));
            leptos::task::spawn_local(async move { _ = is_copied.try_set(copying.await.is_ok()) });
        }
    };
    let select_all = |event: leptos::ev::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    let shown = move |(address, has_lists): (String, bool)| {
        let length = (address.len() > CHAT_CHARS)
            .then(|| format!(" At {} characters, chat tools may cut it.", number(address.len() as u64)));
        view! {
            <span class="link-made" role="status">
                <input readonly aria-label="Link" value=address on:focus=select_all />
                <span>{move || is_copied.get().then_some("Copied. ")}{has_lists.then_some("It holds the whole text of your lists.")}{length}</span>
            </span>
        }
    };
    view! { <button on:click=make>{label}</button>{move || made.get().map(shown)} }
}
