//! Downloads from a stand-in for the hub.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::thread;

use faultlens_core::models::{Model, TOKENIZER};

use crate::support::tokenizer_file;

fn answer(status: u16, length: usize, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat()
}

/// Fetches MiniLM's tokenizer from a server that gives these answers in turn. Returns the failure and the requests.
fn fetch(folder: &Path, answers: Vec<Vec<u8>>) -> (Option<String>, Vec<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let hub = format!("http://{}/", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let serve = |answer: Vec<u8>| {
            let mut stream = listener.accept().unwrap().0;
            let lines = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let request = lines.collect::<Vec<_>>().join("\n");
            _ = stream.write_all(&answer);
            request
        };
        answers.into_iter().map(serve).collect()
    });
    let result = faultlens_models::download(&hub, Model::MiniLm, Model::MiniLm.files()[0], folder, |_| ());
    (result.err().map(|error| format!("{error:#}")), server.join().unwrap())
}

#[test]
fn a_broken_download_goes_on_where_it_stopped() {
    let (file, folder) = (tokenizer_file(Model::MiniLm), tempfile::tempdir().unwrap());
    let (failure, requests) = fetch(folder.path(), vec![answer(200, file.len(), &file[..1000]), answer(503, 0, b"")]);
    assert!(failure.unwrap().contains("503"));
    assert!(requests[0].contains(&format!("L6-v2/resolve/{}/tokenizer.json", Model::MiniLm.revision())));
    assert!(!folder.path().join(TOKENIZER).exists());

    let (failure, requests) = fetch(folder.path(), vec![answer(206, file.len() - 1000, &file[1000..])]);
    assert_eq!(failure, None);
    assert!(requests[0].contains("bytes=1000-"));
    assert_eq!(fs::read(folder.path().join(TOKENIZER)).unwrap(), file);
    assert_eq!(fetch(folder.path(), Vec::new()).0, None, "it is not fetched again");
}

#[test]
fn a_mirror_that_knows_no_ranges_starts_again() {
    let (file, folder) = (tokenizer_file(Model::MiniLm), tempfile::tempdir().unwrap());
    let answers = vec![answer(200, file.len(), &file[..1000]), answer(200, file.len(), &file)];
    assert_eq!(fetch(folder.path(), answers).0, None);
    assert_eq!(fs::read(folder.path().join(TOKENIZER)).unwrap(), file);
}

#[test]
fn another_file_is_not_kept() {
    let file = tokenizer_file(Model::MiniLm);
    let cases = [
        (b"Please sign in".to_vec(), "14 of 466,247"),
        (file.to_ascii_uppercase(), "SHA-256"),
        (file.repeat(2), "more than"),
    ];
    for (body, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        let failure = fetch(folder.path(), vec![answer(200, body.len(), &body)]).0.unwrap();
        assert!(failure.contains(cause), "{failure}");
        assert_eq!(
            fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().file_name()).collect::<Vec<_>>(),
            ["lock"]
        );
    }
}
