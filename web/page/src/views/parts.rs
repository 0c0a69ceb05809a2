//! Views that a first result does not need. The build cuts each into a file of its own, which loads when it is opened.
//!
//! A view stays out of the page's main file only for as long as nothing but its part names it.

use leptos::prelude::*;
use leptos::task::spawn_local;

/// What a part gives once it has loaded.
pub type Loaded = Result<fn() -> AnyView, leptos::wasm_split::SplitLoaderError>;

/// Declares a function that shows a view, and puts the view in the file of this name.
macro_rules! part {
    ($name:ident, $view:expr) => {
        pub fn $name() -> leptos::prelude::AnyView {
            #[leptos::wasm_split::wasm_split($name, wasm_split_path = leptos::wasm_split, fallible)]
            fn $name() -> $crate::views::parts::Loaded {
                Ok(|| leptos::prelude::IntoAny::into_any($view))
            }
            $crate::views::parts::show(|| Box::pin($name()))
        }
    };
}

part!(bundle, super::link_pages::bundle_offer());
part!(compare, super::compare::Compare());
part!(evaluate, super::evaluate::Evaluate());
part!(history, super::locate::HistoryPane());
part!(learn, super::learn::Learn());
part!(screens, super::screens::Screens());
part!(share, crate::components::share_panel());
part!(trace, super::trace::Trace());

pub fn show(load: fn() -> futures::future::LocalBoxFuture<'static, Loaded>) -> AnyView {
    let loaded = RwSignal::new(None::<Result<fn() -> AnyView, ()>>);
    let start = move || spawn_local(async move { _ = loaded.try_set(Some(load().await.map_err(drop))) });
    start();
    (move || match loaded.get() {
        None => ().into_any(),
        Some(Ok(view)) => untrack(view),
        Some(Err(())) => view! {
            <p class="banner error" role="alert">
                "This view cannot be loaded. Check the connection; if the site has been updated, reload the page. "
                <button on:click=move |_| start()>"Try again"</button>
            </p>
        }
        .into_any(),
    })
    .into_any()
}
