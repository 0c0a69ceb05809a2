//! What can go wrong, in words for the user.

use std::io;

use crate::ObjectId;

/// The result of reading a repository.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a repository could not answer.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("{0} is not in a Git repository")]
    NoRepository(String),
    #[error("the repository has no commit yet")]
    NoCommit,
    #[error("the repository has no commit, branch or tag called {0}")]
    UnknownRevision(String),
    #[error("{0} needs Git's reflog or settings, which are not read. Give the hash that `git rev-parse` prints for it")]
    LoggedRevision(String),
    #[error("{0} is a symbolic link that leads to no file of the repository, so the code has no history here")]
    Link(String),
    #[error("several commits start with {0}: give more digits")]
    AmbiguousRevision(String),
    #[error("object {id} is missing from the repository: {cause}")]
    Missing { id: ObjectId, cause: String },
    #[error("object {id} is damaged: {cause}. `git fsck` lists all damage")]
    Damaged { id: ObjectId, cause: String },
    #[error("object {id} is too large to read: {cause}")]
    TooLarge { id: ObjectId, cause: String },
    #[error("the repository's file {path} cannot be read: {cause}")]
    File { path: String, cause: String },
    #[error("the repository {0}")]
    Unsupported(&'static str),
}

impl Error {
    pub(crate) fn damaged(id: ObjectId, cause: impl ToString) -> Self {
        Self::Damaged { id, cause: cause.to_string() }
    }

    pub(crate) fn file(path: &str, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    /// A failure to read object `id` from the file at `path`.
    pub(crate) fn reading(id: ObjectId, path: &str, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidData => Self::damaged(id, format!("{error} in {path}")),
            io::ErrorKind::UnexpectedEof => Self::damaged(id, format!("{path} is cut short")),
            io::ErrorKind::FileTooLarge => Self::TooLarge { id, cause: error.to_string() },
            _ => Self::file(path, error),
        }
    }
}

pub(crate) fn invalid(cause: &'static str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

/// A size that was read from a file, once it is known to be safe to allocate.
pub(crate) fn allocatable(size: u64) -> io::Result<usize> {
    if size > crate::OBJECT_BYTES {
        let cause = format!("it states {size} bytes, and the limit is {} MB", crate::OBJECT_BYTES / 1_000_000);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(size as usize)
}
