//! The page. It shows what the worker answers, and computes nothing about the case.

mod app;
mod charts;
mod components;
mod gather;
mod link;
mod state;
mod views;

fn main() {
    console_error_panic_hook::set_once();
    if let Some(shell) = leptos::prelude::document().get_element_by_id("shell") {
        shell.remove();
    }
    leptos::mount::mount_to_body(app::App);
}
