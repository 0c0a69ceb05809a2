//! Pretrained encoders, which turn a text or a picture into a vector of length 1.
//!
//! - A *tower* is a transformer with its own way in and out. MiniLM is one, and SigLIP has one for texts and one for
//!   pictures. An [`Encoder`] reads a tower's weights when it is first needed, a tensor at a time.
//! - A *window* is as many tokens as a tower takes. A longer text is the mean of several.
//! - A [`Key`] names an [`Input`]'s vector by content, and a [`Job`] works out those that a cache lacks, in short steps.
//! - A [`Check`] tells whether a file is the published one.
#![deny(missing_docs)]

mod check;
mod encoder;
mod error;
mod job;
mod layers;
mod minilm;
mod picture;
mod siglip;
mod tokens;
mod transformer;
mod weights;

pub use check::Check;
pub use encoder::{Encoder, Input};
pub use error::{BadPicture, Error};
pub use job::{Job, Key};
pub use picture::pixels;
pub use tokens::Tokenizer;
pub use weights::Source;
