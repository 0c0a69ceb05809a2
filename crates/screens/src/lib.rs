//! Ranks an app's screens, and the components of one screen, by a description of a bug. It follows Saha and others,
//! "Toward the Automated Localization of Buggy Mobile App UIs from Bug Descriptions" (ISSTA 2024).
//!
//! - A *dump* is the file in which uiautomator or Appium saves a [`Hierarchy`] of [`Node`]s.
//! - A *component* is a visible leaf. It is known by its *position* among all the leaves, from 0.
//! - A [`Screen`] is a hierarchy, a [`Screenshot`] or both. An [`App`] has many, and merges those of one structure.
//! - A [`Question`] is the [`sentences`] of a report that say what was observed.
//! - A [`Method`] answers it with a [`Ranking`].
//!
//! The crate runs no model. [`App::needs`] says what to encode, and [`App::rank`] takes the [`Vectors`].
#![deny(missing_docs)]

mod app;
pub mod code;
mod dump;
mod hierarchy;
mod pairing;
mod phrases;
mod question;
mod rank;
mod screenshot;
mod sentences;
mod vectors;

pub use app::{App, Screen};
pub use hierarchy::{Bounds, Hierarchy, Node};
pub use pairing::pairing_name;
pub use question::{Combine, Method, Models, Question, Target};
pub use rank::{Entry, Ranking};
pub use screenshot::Screenshot;
pub use sentences::{Sentence, sentences};
pub use vectors::{Needs, Picture, Vectors};
