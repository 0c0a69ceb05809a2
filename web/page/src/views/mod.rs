//! One module a view.

mod compare;
mod doors;
mod evaluate;
mod learn;
mod link_pages;
mod locate;
pub mod parts;
mod recent;
mod review;
mod screens;
mod start;
mod ticking;
mod trace;

pub use learn::lesson_link;
pub use link_pages::{bad_link, notice};
pub use locate::Locate;
pub use review::Review;
pub use screens::follow_screens;
pub use start::Start;
pub use trace::follow_traces;
