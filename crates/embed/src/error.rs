//! What can go wrong.

use faultlens_core::models::Model;

/// A model that cannot be used. Each message is a sentence.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file is not the published one.
    #[error("{file} is not that of {}: {cause}.", model.repository())]
    Foreign {
        /// The model that was wanted.
        model: Model,
        /// The file's name.
        file: &'static str,
        /// How it differs.
        cause: String,
    },
    /// The weights cannot be read, or do not fit the model.
    #[error("The model's weights cannot be read: {0}.")]
    Weights(String),
    /// The tokenizer cannot be read, or does not fit the weights.
    #[error("The model's tokenizer cannot be used: {0}.")]
    Tokenizer(String),
    /// A picture was given to a model for texts.
    #[error("{} takes no pictures.", .0.name())]
    TextOnly(Model),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Weights(error.to_string())
    }
}

/// A picture that has no vector. The others still get theirs.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("A picture is left out, because {0}.")]
pub struct BadPicture(pub(crate) String);
