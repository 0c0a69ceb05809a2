//! From the screens of an Android app to its code.
//!
//! - [`Markup`] and [`Mentions`] are what one XML resource and one Java or Kotlin file name. Each depends on its text alone.
//! - [`Links`] joins them. A file is *tied* to a screen that it builds, and a component *leads* to the lines that handle it.
//! - [`focus`] picks the screens and components to follow, and [`Links::follow`] makes one [`Suspicion`] of them.
//! - A [`Recipe`] ranks files as Saha et al. do (ISSTA 2024, section 4), by terms and not by links.

mod focus;
mod leads;
mod links;
mod markup;
mod mentions;
mod name;
mod reach;
mod recipe;
mod search;
mod ties;

pub use focus::{Focus, Suspicion, focus};
pub use links::{CodeFile, Lead, Links, ResourceFile};
pub use markup::Markup;
pub use mentions::Mentions;
pub use recipe::{Recipe, Retriever, Terms};
pub use search::Searched;
