//! The site that `serve` hands out: the one inside the program, or else the copy that `cargo xtask` left on this machine.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use faultlens_core::paths;
use rust_embed::Embed;

use crate::terminal::complain;

const PAGE: &str = "index.html";

#[derive(Embed)]
#[folder = "../../dist"]
#[allow_missing = true]
struct Inside;

/// Every file by its path. An address is only ever looked up here, so none can lead to the disk.
pub struct Site(BTreeMap<String, Cow<'static, [u8]>>);

impl Site {
    pub fn find() -> anyhow::Result<Self> {
        if Inside::get(PAGE).is_some() {
            return Ok(Self(
                Inside::iter().filter_map(|name| Some((name.to_string(), Inside::get(&name)?.data))).collect(),
            ));
        }
        let folder = faultlens_site::folder().filter(|folder| folder.join(PAGE).exists());
        let folder =
            folder.with_context(|| format!("this program was installed without the site. {}", how_to_build()))?;
        let site = Self::read(&folder).with_context(|| format!("the site in {} cannot be read", folder.display()))?;
        if site.0.get(faultlens_site::STAMP).is_none_or(|stamp| **stamp != *env!("FAULTLENS_SOURCES").as_bytes()) {
            complain(format_args!("note: The site on this machine is of another version. {}", how_to_build()));
        }
        Ok(site)
    }

    fn read(folder: &Path) -> anyhow::Result<Self> {
        let files = faultlens_site::files_under(folder)?.into_iter();
        Ok(Self(files.map(|(path, bytes)| (paths::normalize(&path.to_string_lossy()), bytes.into())).collect()))
    }

    /// The media type and the content of the file at a path from the site's root.
    pub fn file(&self, path: &str) -> Option<(&'static str, &[u8])> {
        let path = if path.is_empty() { PAGE } else { path };
        Some((mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream"), self.0.get(path)?))
    }
}

/// Cargo keeps the source that it installed from, until it next clears its cache.
fn how_to_build() -> String {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("xtask").join("Cargo.toml");
    let command = match shlex::try_quote(&manifest.to_string_lossy()) {
        Ok(quoted) if manifest.exists() => format!("cargo run --locked --manifest-path {quoted} -- site"),
        _ => "cargo xtask site  # in a clone of Faultlens".to_owned(),
    };
    format!("This builds it, and installs the tools that it needs: {command}")
}
