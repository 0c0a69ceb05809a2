//! Getting models on the command line, with a stand-in for the hub.
#![cfg(test)]

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use faultlens_core::models::Model;
use faultlens_models::{Cache, Folder, hub};
use tempfile::TempDir;
use tiny_http::{Response, Server};

const RANK: &str = "screens web/examples/sprout --method sentence --format json";

fn minilm() -> Folder {
    Cache::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")).download(&hub(), Model::MiniLm, |_| ()).unwrap()
}

/// An empty cache, and a mirror that has MiniLM alone.
struct Machine {
    cache: TempDir,
    mirror: String,
    n_requests: Arc<AtomicUsize>,
}

impl Machine {
    fn new() -> Self {
        let (server, folder, n_requests) =
            (Server::http("127.0.0.1:0").unwrap(), minilm(), Arc::<AtomicUsize>::default());
        let (mirror, count) = (format!("http://{}", server.server_addr()), n_requests.clone());
        thread::spawn(move || {
            for request in server.incoming_requests() {
                count.fetch_add(1, Ordering::SeqCst);
                _ = match Model::MiniLm.files().into_iter().find(|&it| Model::MiniLm.address("", it) == request.url()) {
                    Some(file) => {
                        request.respond(Response::from_file(fs::File::open(folder.path().join(file.name)).unwrap()))
                    }
                    None => request.respond(Response::empty(404)),
                };
            }
        });
        Self { cache: tempfile::tempdir().unwrap(), mirror, n_requests }
    }

    /// Standard output, or standard error where the exit code is 1.
    fn run(&self, words: &str, more: &[&Path]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).args(words.split(' ')).args(more);
        let output =
            command.env("FAULTLENS_CACHE", self.cache.path()).env("HF_ENDPOINT", &self.mirror).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(output.status.code(), Some(0 | 1)), "{error}");
        if output.status.success() { Ok(out) } else { Err(error) }
    }

    fn n_requests(&self) -> usize {
        self.n_requests.load(Ordering::SeqCst)
    }
}

#[test]
fn a_download_needs_consent_and_is_made_once() {
    let machine = Machine::new();
    let refusal = machine.run(RANK, &[]).unwrap_err();
    assert!(refusal.contains("92 MB") && refusal.contains("--download"), "{refusal}");
    assert_eq!(machine.run("models", &[]).unwrap().matches("not downloaded").count(), 2);
    assert_eq!(machine.n_requests(), 0);

    let ranking = machine.run(&format!("{RANK} --download"), &[]).unwrap();
    assert_eq!(machine.run("models --forget-vectors", &[]).unwrap().matches("not downloaded").count(), 1);
    assert_eq!(machine.run(RANK, &[]).unwrap(), ranking);
    assert_eq!(machine.n_requests(), 2);

    // The vectors alone answer the same question again.
    machine.run("models --remove minilm", &[]).unwrap();
    assert_eq!(machine.run(RANK, &[]).unwrap(), ranking);
    machine.run("models --forget-vectors", &[]).unwrap();
    assert_eq!(machine.run(RANK, &[]).unwrap_err(), refusal);
}

#[test]
fn a_folder_needs_no_download_and_no_cache() {
    let machine = Machine::new();
    fs::write(machine.cache.path().join("vectors"), "in the way").unwrap();
    assert!(machine.run(&format!("{RANK} --model-folder"), &[minilm().path()]).unwrap().contains("02-plant"));
    assert!(
        machine.run(&format!("{RANK} --model-folder docs"), &[]).unwrap_err().contains("docs has no model.safetensors")
    );
    assert_eq!(machine.n_requests(), 0);
}

#[test]
fn a_failed_download_names_its_address_and_cause() {
    let machine = Machine::new();
    let failure = machine.run("models --download siglip", &[]).unwrap_err();
    assert!(failure.contains(&format!("{}/google/siglip", machine.mirror)) && failure.contains("404"), "{failure}");
}
