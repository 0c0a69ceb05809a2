//! Whether a file is the one that was published.

use faultlens_core::models::{Model, ModelFile, TOKENIZER};
use faultlens_core::wording::number;
use sha2::{Digest, Sha256};

use crate::Error;

const POINTER: &[u8] = b"version https://git-lfs";

/// Follows a file as it is read or downloaded.
pub struct Check {
    model: Model,
    file: ModelFile,
    hash: Sha256,
    n_bytes: u64,
}

impl Check {
    /// Starts on one of a model's files.
    pub fn new(model: Model, file: ModelFile) -> Self {
        Self { model, file, hash: Sha256::new(), n_bytes: 0 }
    }

    fn foreign(&self, cause: impl Into<String>) -> Error {
        Error::Foreign { model: self.model, file: self.file.name, cause: cause.into() }
    }

    /// Takes the next bytes, and fails as soon as there are too many.
    pub fn update(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.n_bytes == 0 && bytes.starts_with(POINTER) {
            return Err(self.foreign("it only points to the file, which `git lfs pull` fetches"));
        }
        // Git for Windows checks the tokenizer out with other line ends.
        let is_text = self.file.name == TOKENIZER;
        let parts = if is_text { bytes.split(|&byte| byte == b'\r').collect() } else { vec![bytes] };
        for part in parts {
            self.hash.update(part);
            self.n_bytes += part.len() as u64;
        }
        if self.n_bytes > self.file.n_bytes {
            return Err(self.foreign(format!("it has more than {} bytes", number(self.file.n_bytes))));
        }
        Ok(())
    }

    /// Ends the file.
    pub fn finish(self) -> Result<(), Error> {
        if self.n_bytes < self.file.n_bytes {
            Err(self.foreign(format!("it has {} of {} bytes", number(self.n_bytes), number(self.file.n_bytes))))
        } else if hex::encode(self.hash.clone().finalize()) != self.file.sha256 {
            Err(self.foreign("its SHA-256 differs"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use faultlens_core::models::WEIGHTS;

    use super::*;

    /// Checks `parts` against a file that holds "a\n".
    fn verdict(name: &'static str, parts: &[&str]) -> String {
        let sha256 = "87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7";
        let mut check = Check::new(Model::MiniLm, ModelFile { name, n_bytes: 2, sha256 });
        let result = parts.iter().try_for_each(|part| check.update(part.as_bytes())).and_then(|()| check.finish());
        result.map_or_else(|error| error.to_string().split_once(": ").unwrap().1.to_owned(), |()| "good".to_owned())
    }

    #[test]
    fn only_the_published_bytes_pass() {
        assert_eq!(verdict(WEIGHTS, &["a", "\n"]), "good");
        assert_eq!(verdict(WEIGHTS, &["b\n"]), "its SHA-256 differs.");
        assert_eq!(verdict(WEIGHTS, &["a"]), "it has 1 of 2 bytes.");
        assert_eq!(verdict(WEIGHTS, &["a\r\n"]), "it has more than 2 bytes.");
        assert!(verdict(WEIGHTS, &["version https://git-lfs.github.com/spec/v1"]).contains("git lfs pull"));
    }

    #[test]
    fn a_tokenizer_may_have_the_line_ends_of_windows() {
        assert_eq!(verdict(TOKENIZER, &["a\r", "\n"]), "good");
    }
}
