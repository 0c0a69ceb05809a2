//! The floor of tests/bench: each file goes through the library that parses its kind, and nothing is made of it.
//! This is no part of the site.

use std::cell::RefCell;
use std::collections::HashSet;
use std::error::Error;
use std::ffi::OsStr;
use std::io::{Cursor, Read};
use std::path::Path;

use faultlens_syntax::Language;
use flate2::read::MultiGzDecoder;
use quick_xml::events::Event;
use wasm_bindgen::prelude::*;

type Count = Result<usize, Box<dyn Error>>;

thread_local! {
    static SEEN: RefCell<HashSet<Vec<u8>>> = RefCell::default();
}

/// Parses a file, unless it is source that was parsed before. Returns the number of its parts, so that the work is kept.
#[wasm_bindgen]
pub fn parse(path: &str, bytes: &[u8]) -> usize {
    parts(path, bytes).unwrap_or_else(|_| words(bytes))
}

/// Forgets which source was parsed.
#[wasm_bindgen]
pub fn forget() {
    SEEN.take();
}

fn parts(path: &str, bytes: &[u8]) -> Count {
    if let Some(language) = Language::of_path(path) {
        let is_new = SEEN.with_borrow_mut(|seen| seen.insert(bytes.to_vec()));
        let tree = is_new.then(|| language.parse(&String::from_utf8_lossy(bytes))).flatten();
        return Ok(tree.map_or(0, |tree| tree.root_node().descendant_count()));
    }
    match (Path::new(path).extension().and_then(OsStr::to_str).unwrap_or_default(), bytes) {
        (_, [0x1f, 0x8b, ..]) if path.ends_with(".tar.gz") => tar(MultiGzDecoder::new(bytes)),
        (_, [0x1f, 0x8b, ..]) => Ok(parse("", &whole(MultiGzDecoder::new(bytes))?)),
        (_, [b'P', b'K', 3, 4, ..]) => zip(bytes),
        _ if bytes.starts_with(b"SQLite format 3") => database(bytes),
        ("xml" | "trx", _) => xml(bytes),
        ("json" | "jsonl", _) => {
            let start = bytes.iter().position(|byte| b"{[".contains(byte)).unwrap_or_default();
            let values = serde_json::Deserializer::from_slice(&bytes[start..]).into_iter::<serde_json::Value>();
            Ok(values.map_while(Result::ok).count())
        }
        ("csv" | "tsv", _) => table(bytes, if path.ends_with("tsv") { b'\t' } else { b',' }),
        ("" | "gcov" | "info" | "out" | "tcm" | "txt", _) => Ok(words(bytes)),
        _ => Ok(bytes.len()),
    }
}

fn whole(mut reader: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}

/// Cuts text into words, and reads those that are numbers.
fn words(bytes: &[u8]) -> usize {
    let words = bytes.split(|byte| !byte.is_ascii_alphanumeric()).filter_map(|word| str::from_utf8(word).ok());
    words.map(|word| word.parse::<u16>().map_or(0, usize::from)).fold(0, usize::wrapping_add)
}

fn zip(bytes: &[u8]) -> Count {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    (0..archive.len()).try_fold(0, |n: usize, idx| {
        let entry = archive.by_index(idx)?;
        let name = entry.name()?.into_owned();
        Ok(n.wrapping_add(parse(&name, &whole(entry)?)))
    })
}

fn tar(reader: impl Read) -> Count {
    tar::Archive::new(reader).entries()?.try_fold(0, |n: usize, entry| {
        let entry = entry?;
        let name = entry.path()?.to_string_lossy().into_owned();
        Ok(n.wrapping_add(parse(&name, &whole(entry)?)))
    })
}

fn xml(bytes: &[u8]) -> Count {
    let (mut reader, mut n) = (quick_xml::Reader::from_reader(bytes), 0);
    loop {
        match reader.read_event()? {
            Event::Start(element) | Event::Empty(element) => n += element.attributes().count(),
            Event::Eof => return Ok(n),
            _ => {}
        }
    }
}

fn table(bytes: &[u8], delimiter: u8) -> Count {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(bytes);
    let (mut record, mut n) = (csv::StringRecord::new(), 0);
    while reader.read_record(&mut record)? {
        n += record.iter().filter(|cell| cell.parse::<f64>().is_ok()).count();
    }
    Ok(n)
}

fn database(bytes: &[u8]) -> Count {
    let mut database = rusqlite::Connection::open_in_memory()?;
    database.deserialize_read_exact(rusqlite::MAIN_DB, bytes, bytes.len(), true)?;
    ["line_bits", "arc"].into_iter().try_fold(0, |n, table| {
        Ok(n + database.prepare(&format!("SELECT * FROM {table}"))?.query_map((), |row| row.get::<_, u32>(1))?.count())
    })
}
