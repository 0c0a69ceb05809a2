//! Lays the built files out as a site whose updates cannot mix old and new.
//!
//! All but three files go into a folder that is named for their content. `index.html` names that folder, and so does the
//! service worker, with the hash of each file that it is to keep.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use faultlens_site::Files;
use sha2::{Digest, Sha256};

const PAGE: &str = "index.html";
const LOGO: &str = "logo.svg";
const SERVICE_WORKER: &str = "offline.js";

fn fill(template: Vec<u8>, gap: &str, text: &str) -> Result<Vec<u8>> {
    let template = String::from_utf8(template)?;
    ensure!(template.contains(gap), "a file of the site has lost its {gap}");
    Ok(template.replace(gap, text).into_bytes())
}

pub fn lay_out(mut built: Files) -> Result<Files> {
    let all = built.iter().fold(Sha256::new(), |hash, (path, bytes)| {
        hash.chain_update(path.as_os_str().as_encoded_bytes()).chain_update(bytes)
    });
    let folder = format!("build-{}", faultlens_site::short(&all.finalize()));
    let mut take = |name: &str| built.remove(&PathBuf::from(name)).with_context(|| format!("Trunk made no {name}"));
    let (page, logo, service_worker) = (fill(take(PAGE)?, "{FOLDER}", &folder)?, take(LOGO)?, take(SERVICE_WORKER)?);

    // The page's copy in the folder is the one that opens with no network.
    built.insert(PAGE.into(), page.clone());
    let mut site: Files = built.into_iter().map(|(path, bytes)| (PathBuf::from(&folder).join(path), bytes)).collect();
    site.insert(LOGO.into(), logo);
    let integrity = |bytes| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let hashes: BTreeMap<_, _> = site.iter().map(|(path, bytes)| (path, integrity(bytes))).collect();
    let build = serde_json::json!({ "folder": folder, "hashes": hashes }).to_string();
    site.insert(SERVICE_WORKER.into(), fill(service_worker, "\"{BUILD}\"", &serde_json::to_string(&build)?)?);
    site.insert(PAGE.into(), page);
    Ok(site)
}
