//! Whole cases, from bytes to rows and diagnostics.

mod benchmark;
mod blend;
mod containers;
mod coveragepy;
mod exports;
mod inputs;
mod languages;
mod rankings;
mod support;
mod traces;
