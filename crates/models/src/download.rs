//! Fetches a model's file. It grows under another name, so an interrupted download goes on where it stopped.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use faultlens_core::models::{HUB, Model, ModelFile};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::folder::verify;

/// The longest that one request may take. If it brought anything, the next asks for the rest.
const PATIENCE: Duration = Duration::from_secs(120);

/// The hub, or the mirror that `HF_ENDPOINT` names.
pub fn hub() -> String {
    std::env::var("HF_ENDPOINT").ok().filter(|it| !it.is_empty()).unwrap_or_else(|| HUB.to_owned())
}

/// It trusts what the system trusts, since a company's mirror or proxy has a certificate of the company's own.
fn agent() -> Agent {
    #[expect(deprecated, reason = "the other provider takes minutes to build, and files are checked by their hash")]
    let provider = rustls::crypto::ring::default_provider();
    _ = provider.install_default();
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    Agent::config_builder().tls_config(tls).user_agent("faultlens").timeout_global(Some(PATIENCE)).build().into()
}

/// Puts a file into `folder`, whole and checked, unless it is there. `report` hears how many bytes have come.
pub fn download(hub: &str, model: Model, file: ModelFile, folder: &Path, mut report: impl FnMut(u64)) -> Result<()> {
    let (path, part_path) = (folder.join(file.name), folder.join(format!("{}.part", file.name)));
    let unwritable = || format!("{} cannot be written", folder.display());
    fs::create_dir_all(folder).with_context(unwritable)?;
    // Another process may be fetching the same model.
    let lock = File::create(folder.join("lock")).with_context(unwritable)?;
    lock.lock()?;
    if path.metadata().is_ok_and(|it| it.len() == file.n_bytes) {
        return Ok(());
    }
    let mut part =
        File::options().create(true).truncate(false).write(true).open(&part_path).with_context(unwritable)?;
    let (agent, address) = (agent(), model.address(hub, file));
    while let n_before = part.metadata()?.len()
        && n_before < file.n_bytes
    {
        match extend(&agent, &address, &mut part, file.n_bytes, &mut report) {
            Ok(()) => break,
            Err(_) if part.metadata()?.len() > n_before => {}
            Err(error) => return Err(error.context(format!("{address} cannot be downloaded"))),
        }
    }
    part.sync_all()?;
    drop(part);
    if let Err(error) = verify(model, file, &part_path) {
        fs::remove_file(part_path)?;
        return Err(error.context(format!("{address} gave another file")));
    }
    Ok(fs::rename(part_path, path)?)
}

/// Asks for what `part` lacks, and takes at most one byte too many.
fn extend(agent: &Agent, address: &str, part: &mut File, n_bytes: u64, report: &mut impl FnMut(u64)) -> Result<()> {
    let mut n_done = part.seek(std::io::SeekFrom::End(0))?;
    let request = agent.get(address);
    let answer = if n_done == 0 { request } else { request.header("Range", format!("bytes={n_done}-")) }.call()?;
    if answer.status() != 206 {
        part.set_len(0)?;
        part.rewind()?;
        n_done = 0;
    }
    let mut body = answer.into_body().into_reader().take(n_bytes - n_done + 1);
    let mut buffer = vec![0; 1 << 16];
    while let n_read @ 1.. = body.read(&mut buffer)? {
        part.write_all(&buffer[..n_read])?;
        n_done += n_read as u64;
        report(n_done);
    }
    Ok(())
}
