//! The page. It shows what the worker answers, and computes nothing about the case.

mod app;
mod case_worker;
mod charts;
mod components;
mod encoder;
mod fuser;
mod gather;
mod keeping;
mod linked;
mod marks;
mod repositories;
mod shell;
mod state;
mod store;
mod study;
mod views;

fn main() {
    console_error_panic_hook::set_once();
    if let Some(shell) = leptos::prelude::document().get_element_by_id("shell") {
        shell.remove();
    }
    leptos::mount::mount_to_body(app::App);
}
