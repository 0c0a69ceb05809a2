//! Whole cases, from bytes to rows and diagnostics.

mod benchmark;
mod blend;
mod bundles;
mod containers;
mod coveragepy;
mod exports;
mod for_people;
mod formats;
mod history;
mod inputs;
mod languages;
mod misread;
mod notes_app;
mod rankings;
mod reports;
mod screen_files;
mod screens_to_code;
mod screens_view;
mod sharing;
mod strays;
mod support;
mod traces;
mod writers;
