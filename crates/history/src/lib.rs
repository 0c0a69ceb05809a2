//! When did this code change, and how? Follows a method, variable, block, field or class back through commits, across
//! renames, moves and extractions, as CodeTracker does (Jodavi and Tsantalis, FSE 2022).
//!
//! - [`Versions`] opens a [`File`] as a commit has it, and keeps what was read for the next question.
//! - An [`Element`] is something in a file that can be tracked.
//! - A [`Tracker`] finds the element's history in short steps, one [`Entry`] for each commit, newest first.
//! - A [`Hook`] leads to other code that the element was made from, which can be tracked in turn.
//!
//! docs/history.md describes the method.
#![deny(missing_docs)]

mod change;
mod compare;
mod declaration;
mod element;
mod error;
mod excerpt;
mod file;
mod lookup;
mod matching;
mod read;
mod text;
mod tracker;

pub use change::{Change, ChangeKind, Entry, Hook, HookKind};
pub use element::{Element, Kind};
pub use error::{Error, Result};
pub use file::{File, Versions};
pub use text::{respelled, version_text};
pub use tracker::{Step, Tracker};
