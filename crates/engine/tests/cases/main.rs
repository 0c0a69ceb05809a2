//! Whole cases, from bytes to rows and diagnostics.

mod coveragepy;
mod exports;
mod inputs;
mod rankings;
mod support;
