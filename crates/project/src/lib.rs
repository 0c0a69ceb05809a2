//! Which files of a project matter, told from their names so that the others need not be read.
#![deny(missing_docs)]

mod kind;

pub use kind::{Kind, is_written_by_hand};
