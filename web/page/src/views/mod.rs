//! One module a view.

mod locate;
mod review;
mod start;

pub use locate::Locate;
pub use review::Review;
pub use start::Start;
