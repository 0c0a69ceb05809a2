//! What `--report` names: a file, standard input, or an issue's address.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use faultlens_core::{Diagnostic, limits};
use faultlens_engine::read_report;
use faultlens_protocol::issue::{Issue, IssueAddress};

const TIMEOUT: Duration = Duration::from_secs(20);

/// The report's text.
pub fn read(path: &Path) -> anyhow::Result<String> {
    let given = path.to_string_lossy();
    let read = match IssueAddress::parse(&given).filter(|_| !path.exists()) {
        Some(address) => load(&address),
        None if given == "-" => read_report("", &mut io::stdin()),
        None if given.contains("://") => {
            bail!("{given} is not the address of a GitHub issue. Save the page, and name the file.")
        }
        None => {
            let mut file = File::open(path).with_context(|| format!("the report {given} cannot be read"))?;
            read_report(&path.file_name().unwrap_or_default().to_string_lossy(), &mut file)
        }
    };
    read.map_err(|error| anyhow!(error.in_file(given).message()))
}

/// The request carries no credentials.
fn load(address: &IssueAddress) -> Result<String, Diagnostic> {
    #[expect(deprecated, reason = "the other provider takes minutes to build, and the request holds no secret")]
    let provider = rustls::crypto::ring::default_provider();
    _ = provider.install_default();
    let request = ureq::get(&address.url).header("Accept", "application/vnd.github+json");
    let request = request.header("User-Agent", "faultlens").config().timeout_global(Some(TIMEOUT)).build();
    let body = request
        .call()
        .and_then(|answer| answer.into_body().with_config().limit(limits::REPORT_FILE_BYTES).read_to_vec());
    match body {
        Ok(body) => {
            serde_json::from_slice(&body).map(|issue: Issue| issue.text()).map_err(|_| address.failure(Some(200)))
        }
        Err(ureq::Error::StatusCode(status)) => Err(address.failure(Some(status))),
        Err(error) => {
            let failure = address.failure(None);
            Err(Diagnostic { cause: format!("{} ({error}).", failure.cause.trim_end_matches('.')), ..failure })
        }
    }
}
