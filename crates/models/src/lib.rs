//! Pretrained models on a disk: a [`Cache`] of downloads and vectors, and the [`Folder`] that holds one model.
#![deny(missing_docs)]

mod cache;
mod download;
mod folder;

pub use cache::Cache;
pub use download::{download, hub};
pub use folder::Folder;
