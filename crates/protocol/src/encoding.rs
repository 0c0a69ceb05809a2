//! The conversation with the encoder worker, which keeps the pretrained models and runs them.
//!
//! The worker does its [`Task`]s in order, and ends each with one [`Reply::Done`]. The page cancels by ending it.

use faultlens_core::Progress;
use faultlens_core::models::Model;
use serde::{Deserialize, Serialize};

/// The browser's cache of vectors. They derive from the user's screens, so they go when anything is forgotten.
pub const VECTORS_CACHE: &str = "faultlens-vectors-1";

/// The browser's cache that holds a model's files, each under its address on the hub.
pub fn model_cache(model: Model) -> String {
    format!("faultlens-model-1-{}", model.id())
}

/// A thing to turn into a vector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    /// A text of any length.
    Text(String),
    /// An image, or a part of it.
    Picture {
        /// The position of its PNG or JPEG file in the message's load.
        image: u32,
        /// Left, top, right and bottom, in the image's pixels.
        crop: Option<[u32; 4]>,
    },
}

/// The vectors that are wanted of one model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The model to ask.
    pub model: Model,
    /// Pictures are for [`Model::Siglip`] alone.
    pub items: Vec<Item>,
}

/// What the page asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Fetches a model from the hub, and keeps it. The user has agreed to its size.
    Download(Model),
    /// Keeps a copy of a model. The load is an array of the `File`s of a folder.
    Import(Model),
    /// The load is an array of images, each a `Blob` or a `Uint8Array`. That of the reply has a `Float32Array` for each
    /// item, which is empty if its picture cannot be read.
    Embed(Request),
}

/// What the worker says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// How far the task has come.
    Progress(Progress),
    /// Something to tell the user, after which the task goes on.
    Warning(String),
    /// The task is over, and failed if there is a message.
    Done(Option<String>),
}
