//! `faultlens serve`: the site, and one case for it to open.
//!
//! The case is the user's source code, and any page in the browser can send requests to a loopback port. So the case
//! has an address that cannot be guessed, and requests that name another host are refused.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use faultlens_engine::{is_archive, is_worth_opening};
use rust_embed::Embed;
use tiny_http::{Header, Request, Response, ResponseBox, Server};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::disk::{self, Listed};
use crate::terminal::complain;

const USUAL_PORT: u16 = 8737;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder or an archive to open
    path: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any free one [default: 8737 if it is free]
    #[arg(long)]
    port: Option<u16>,
}

#[derive(Embed)]
#[folder = "../../dist"]
#[allow_missing = true]
struct Site;

/// Lists a case's files as they are now.
type List<'a> = &'a (dyn Fn() -> anyhow::Result<Vec<Listed>> + Sync);

struct Case<'a> {
    list: List<'a>,
    token: String,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let list = || disk::list(arguments.path.as_slice());
    list()?;
    serve(arguments.path.is_some().then_some(&list), arguments.port, |address| {
        println!("{address}");
        complain("Open this address in a browser. Ctrl+C stops the server.");
    })
}

/// Serves a case, and asks the system's browser to show it.
pub fn open_in_browser(list: List<'_>) -> anyhow::Result<()> {
    serve(Some(list), None, |address| {
        complain(format_args!("The suspects are at {address}"));
        complain("Ctrl+C stops the server.");
        if open::that_detached(address).is_err() {
            complain("note: No browser could be started. Open the address in one.");
        }
    })
}

fn serve(list: Option<List<'_>>, port: Option<u16>, announce: impl FnOnce(&str)) -> anyhow::Result<()> {
    ensure!(
        Site::get("index.html").is_some(),
        "this program was built without the site. Build both with `cargo xtask build`."
    );
    let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    let case = list.map(|list| Case { list, token });
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port).with_context(|| format!("port {port} cannot be used; choose another with --port"))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    let port = listener.local_addr()?.port();
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    let fragment = case.as_ref().map(|case| format!("#open={}", case.token)).unwrap_or_default();
    announce(&format!("http://127.0.0.1:{port}/{fragment}"));

    std::thread::scope(|scope| {
        for request in server.incoming_requests() {
            let case = case.as_ref();
            scope.spawn(move || {
                let response = answer(&request, case).with_header(header("X-Content-Type-Options", "nosniff"));
                // A browser that has gone away needs no answer.
                _ = request.respond(response.with_header(header("Cache-Control", "no-store")));
            });
        }
    });
    Ok(())
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("headers are ASCII")
}

fn answer(request: &Request, case: Option<&Case<'_>>) -> ResponseBox {
    let refusal = |code: u16, text: &str| Response::from_string(text).with_status_code(code).boxed();
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    if !matches!(host.and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost")) {
        return refusal(403, "Faultlens answers only to 127.0.0.1 and localhost.");
    }
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    if let Some(case) = case.filter(|case| path.strip_prefix("case/") == Some(&case.token)) {
        return match pack(case.list) {
            Ok(file) => Response::from_file(file).with_header(header("Content-Type", "application/zip")).boxed(),
            Err(error) => refusal(500, &format!("{error:#}")),
        };
    }
    let wanted = if path.is_empty() { "index.html" } else { path };
    match Site::iter().find(|name| name == wanted).and_then(|name| Site::get(&name)) {
        Some(file) => {
            Response::from_data(file.data).with_header(header("Content-Type", file.metadata.mimetype())).boxed()
        }
        None => refusal(404, "There is nothing at this address."),
    }
}

/// The case as it is now, as one archive, so that reloading the page picks up a new test run.
fn pack(list: List<'_>) -> anyhow::Result<File> {
    let files = list()?;
    if let [Listed { name, path, .. }] = &files[..]
        && name.inner.is_empty()
        && is_archive(&mut File::open(path)?)?
    {
        return Ok(File::open(path)?);
    }
    let mut zip = ZipWriter::new(BufWriter::new(tempfile::tempfile()?));
    for file in files.iter().filter(|file| is_worth_opening(&file.name.inner)) {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut content = File::open(&file.path).with_context(|| format!("{} cannot be read", file.name))?;
        zip.start_file(file.name.to_string(), options.large_file(file.size > u64::from(u32::MAX)))?;
        io::copy(&mut content, &mut zip)?;
    }
    let mut file = zip.finish()?.into_inner()?;
    file.rewind()?;
    Ok(file)
}
