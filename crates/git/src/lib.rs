//! Reads the history in a `.git` folder, on disk, in an archive or in a browser.
//!
//! - A [`Folder`] gives the files of a `.git` folder, each as a [`ReadAt`]. No file is read whole unless it is small.
//! - A [`Repository`] answers questions about commits and their files, and remembers what it has read.
//! - A [`Touch`] is a commit that changed a file. A [`PathWalk`] finds them, newest first.
//!
//! The gix crates parse objects and pack entries. Their own stores map whole files into memory, which a browser
//! cannot do, so finding an object is done here. Nothing is written, and neither `config` nor a hook is ever read.

#![warn(missing_docs)]

mod commit;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod error;
mod folder;
mod graph;
mod order;
mod references;
mod reftable;
mod repository;
mod revision;
#[cfg(feature = "script")]
mod script;
mod store;
mod trees;
mod walk;

pub use commit::Commit;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{Discovered, DiskFolder, open_file};
pub use error::{Error, Result};
pub use folder::{FileMap, Folder, ReadAt};
pub use gix_hash::ObjectId;
pub use repository::Repository;
#[cfg(feature = "script")]
pub use script::Script;
pub use trees::Change;
pub use walk::{Parent, PathWalk, Seek, Step, Touch};

/// An object's content, shared with the cache.
pub type Bytes = std::rc::Rc<Vec<u8>>;

const HASH: gix_hash::Kind = gix_hash::Kind::Sha1;
const ID_BYTES: usize = 20;
/// Bytes in one object, or in a file that is read whole.
const OBJECT_BYTES: u64 = 256_000_000;
