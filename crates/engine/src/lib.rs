//! From files to ranked, explained lines. The page's worker and the command line are thin callers of this crate.
//!
//! 1. [`import`] reads [`Input`]s into [`Files`], each by its content.
//! 2. [`Case::assemble`] joins the files under some options. It is quick, so a changed option starts again here.
//! 3. [`Analysis`] runs the rankers one at a time, and answers questions about what they found.
//! 4. [`Benchmark`] does all that for many cases, and measures the rankings against their known faults.
//! 5. [`Bundle`] writes a case as one file, which [`import`] reads like any other.
//!
//! Long work is `async` for one reason: it reports to a [`Pace`] between short steps, where a worker can hear its
//! messages. Nothing here waits for anything, so any executor will do.
//!
//! ```
//! use faultlens_engine::{Analysis, Case, Input, SourceCache, Unpaced, import};
//! use faultlens_engine::protocol::Options;
//!
//! let inputs = vec![
//!     Input::from_bytes("shop/cart.py", "def total(cart):\n    return cart.net - cart.discount * 2\n"),
//!     Input::from_bytes("shop/report.md", "The discount is taken off twice."),
//! ];
//! futures::executor::block_on(async {
//!     let files = import(inputs, &SourceCache::default(), &Unpaced).await?;
//!     let analysis = Analysis::new(Case::assemble(&files, &Options::default()));
//!     analysis.run(None, &Unpaced).await?;
//!     let blues = analysis.ranking("blues").expect("there is a report and source");
//!     assert!(blues.suspects().iter().any(|entry| entry.location.line == 2));
//!     Ok::<(), faultlens_engine::Cancelled>(())
//! })
//! .expect("nothing cancels");
//! ```
#![deny(missing_docs)]

mod analysis;
mod app;
mod benchmark;
mod board;
mod bundle;
mod case;
mod debugger;
mod export;
mod history;
mod import;
mod pace;
mod privacy;
mod rankers;
mod share;
mod views;

pub use analysis::Analysis;
pub use app::Lead;
pub use benchmark::Benchmark;
pub use benchmark::screens::{ScreenBug, ScreenCase};
pub use board::{screen, table_behind};
pub use bundle::{Bundle, Extras};
pub use case::Case;
pub use debugger::Debugger;
pub use export::Export;
/// The vocabulary of answers: locations, rankings, reasons and diagnostics.
pub use faultlens_core as vocabulary;
pub use faultlens_git::ReadAt;
/// Options, questions and answers.
pub use faultlens_protocol as protocol;
pub use history::History;
pub use import::{Bytes, Files, Input, SourceCache, import, is_archive, is_fixture, is_worth_opening, read_report};
pub use import::{Claim, Surroundings, is_code, is_test_data, seek_target};
pub use pace::{Cancelled, Pace, Unpaced};
pub use rankers::blend::{BLEND, BLEND_WITHOUT_SCREENS};
pub use rankers::screens::SCREENS;
pub use rankers::traced::TRACE;
pub use share::Received;
pub use views::inquiry::OpenFailure;
pub use views::screens::{ScreenFinder, ScreenImage};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/libraries.md")]
struct Manual;
