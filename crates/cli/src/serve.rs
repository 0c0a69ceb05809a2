//! `faultlens serve`: the site, and one case for it to open.
//!
//! The case is the user's source code, and any page in the browser can send requests to a loopback port. So the case
//! has an address that cannot be guessed, and requests that name another host or come from another site are refused.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use faultlens_engine::{Surroundings, is_archive, is_code, is_worth_opening};
use faultlens_project::{Kind, may_be_screenshot};
use tiny_http::{Header, Request, Response, ResponseBox, Server};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::disk::{self, Listed};
use crate::site::Site;
use crate::terminal::complain;

pub const USUAL_PORT: u16 = 8737;

/// No other site may frame the page, or load anything here as its own script or image.
const GUARDS: [(&str, &str); 4] = [
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder or an archive to open
    path: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any free one [default: 8737 if it is free]
    #[arg(long)]
    port: Option<u16>,
}

/// Lists a case's files as they are now.
type List<'a> = &'a (dyn Fn() -> anyhow::Result<Vec<Listed>> + Sync);

struct Case<'a> {
    list: List<'a>,
    /// What is served in place of the files.
    bundle: Option<&'a [u8]>,
    token: String,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let list = || disk::list(arguments.path.as_slice());
    list()?;
    serve(arguments.path.is_some().then_some(&list), None, arguments.port, |address| {
        println!("{address}");
        complain("Open this address in a browser. Ctrl+C stops the server.");
    })
}

/// Serves a case, and asks the system's browser to show it.
pub fn open_in_browser(list: List<'_>, bundle: &[u8]) -> anyhow::Result<()> {
    serve(Some(list), Some(bundle), None, |address| {
        complain(format_args!("The suspects are at {address}"));
        complain("Ctrl+C stops the server.");
        if open::that_detached(address).is_err() {
            complain("note: No browser could be started. Open the address in one.");
        }
    })
}

fn serve(
    list: Option<List<'_>>,
    bundle: Option<&[u8]>,
    port: Option<u16>,
    announce: impl FnOnce(&str),
) -> anyhow::Result<()> {
    let site = &Site::find()?;
    let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    let case = list.map(|list| Case { list, bundle, token });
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
                let mut response = answer(&request, site, case);
                GUARDS.iter().for_each(|(name, value)| response.add_header(header(name, value)));
                // A browser that has gone away needs no answer.
                _ = request.respond(response);
            });
        }
    });
    Ok(())
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("headers are ASCII")
}

fn answer(request: &Request, site: &Site, case: Option<&Case<'_>>) -> ResponseBox {
    let refusal = |code: u16, text: &str| Response::from_string(text).with_status_code(code).boxed();
    let said = |name| request.headers().iter().find(|header| header.field.equiv(name)).map(|it| it.value.as_str());
    if !matches!(said("Host").and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost")) {
        return refusal(403, "Faultlens answers only to 127.0.0.1 and localhost.");
    }
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let (part, token) = path.split_once('/').unwrap_or_default();
    if let Some(case) = case.filter(|case| matches!(part, "case" | "history") && token == case.token) {
        if matches!(said("Sec-Fetch-Site"), Some("cross-site" | "same-site")) {
            return refusal(403, "The case is for the Faultlens page alone.");
        }
        if let Some(bundle) = case.bundle.filter(|_| part == "case") {
            return Response::from_data(bundle).with_header(header("Content-Type", "application/zip")).boxed();
        }
        let history = || crate::repositories::pack(&(case.list)()?);
        return match if part == "case" { pack(case.list) } else { history() } {
            Ok(file) => Response::from_file(file).with_header(header("Content-Type", "application/zip")).boxed(),
            Err(error) => refusal(500, &format!("{error:#}")),
        };
    }
    match site.file(path) {
        Some((kind, bytes)) => Response::from_data(bytes).with_header(header("Content-Type", kind)).boxed(),
        None => refusal(404, "There is nothing at this address."),
    }
}

/// The pictures that may be screenshots. A project's others stay behind.
fn screenshots(files: &[Listed]) -> impl Iterator<Item = &Listed> {
    let is_dump =
        |file: &&Listed| matches!(Kind::of(&file.name.inner), Kind::Structured | Kind::Data) && file.is_dump();
    let pictures: Vec<_> = files.iter().filter(|file| may_be_screenshot(&file.name.inner)).collect();
    let dumps = files.iter().filter(|_| !pictures.is_empty()).filter(is_dump).map(|it| &*it.name.inner).collect();
    let has_code = files.iter().any(|file| is_code(&file.name.inner));
    let paths: Vec<_> = pictures.iter().map(|file| &*file.name.inner).collect();
    let claims = Surroundings { dumps, has_code, readme: "" }.claims(&paths);
    pictures.into_iter().zip(claims).filter_map(|(file, claim)| claim.map(|_| file))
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
    for file in files.iter().filter(|file| is_worth_opening(&file.name.inner)).chain(screenshots(&files)) {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut content = File::open(&file.path).with_context(|| format!("{} cannot be read", file.name))?;
        zip.start_file(file.name.to_string(), options.large_file(file.size > u64::from(u32::MAX)))?;
        io::copy(&mut content, &mut zip)?;
    }
    let mut file = zip.finish()?.into_inner()?;
    file.rewind()?;
    Ok(file)
}
