//! Building the site takes tools that `cargo install` cannot count on. So `cargo xtask` leaves a copy of the site in the
//! user's data folder, and a program that has none inside serves that.
#![deny(missing_docs)]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// The file of the copy that holds the [`fingerprint`] of what it was built from.
pub const STAMP: &str = ".sources";

/// Where the copy is kept, if the user has a home folder.
pub fn folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("faultlens/site"))
}

/// Files by their paths from a folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Every file under a folder.
pub fn files_under(folder: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder).unwrap_or(&path).to_owned(), fs::read(&path)?);
        }
    }
    Ok(files)
}

/// Equal for two checkouts that have the same code, wherever they lie.
pub fn fingerprint(checkout: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    for top in ["Cargo.lock", "crates", "web"] {
        for entry in WalkDir::new(checkout.join(top)).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|it| ["lock", "rs", "scm", "css", "js"].iter().any(|code| it == *code)) {
                hash.update(fs::read(path)?);
            }
        }
    }
    Ok(short(&hash.finalize()))
}

/// The start of a hash, in hexadecimal.
pub fn short(hash: &[u8]) -> String {
    hash.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fingerprint_with(path: &str, text: &str) -> String {
        let checkout = tempfile::tempdir().unwrap();
        for folder in ["crates", "web"] {
            fs::create_dir(checkout.path().join(folder)).unwrap();
        }
        for (path, text) in [("Cargo.lock", "version = 4"), ("crates/lib.rs", "fn a() {}"), (path, text)] {
            fs::write(checkout.path().join(path), text).unwrap();
        }
        fingerprint(checkout.path()).unwrap()
    }

    #[test]
    fn only_code_changes_the_fingerprint() {
        let plain = fingerprint_with("README.md", "");
        assert_eq!(fingerprint_with("web/.DS_Store", "junk"), plain);
        assert_ne!(fingerprint_with("crates/lib.rs", "fn b() {}"), plain);
    }
}
