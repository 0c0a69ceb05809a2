//! Reads JSON as it streams by.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::marker::PhantomData;

use faultlens_core::Diagnostic;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::de::IoRead;

use crate::text::decode_lossy;

/// The text from its opening brace. `npm test > file` puts lines that start with `>` before it.
pub(crate) fn start(head: &str) -> Option<&str> {
    let is_banner = |line: &&str| line.trim().is_empty() || line.starts_with('>');
    let n_skipped = head.split_inclusive('\n').take_while(is_banner).map(str::len).sum();
    Some(head[n_skipped..].trim_start()).filter(|text| text.starts_with('{'))
}

/// Whether the text has this key.
pub(crate) fn has_key(head: &str, key: &str) -> bool {
    let key = format!("\"{key}\"");
    head.match_indices(&key).any(|(at, _)| head[at + key.len()..].trim_start().starts_with(':'))
}

fn open(file: impl Read) -> Result<Deserializer<IoRead<impl Read>>, Diagnostic> {
    let mut file = BufReader::new(decode_lossy(file));
    while let [b'>' | b'\r' | b'\n', ..] = file.fill_buf()? {
        match file.fill_buf()?[0] {
            b'>' => drop(file.skip_until(b'\n')?),
            _ => file.consume(1),
        }
    }
    Ok(Deserializer::from_reader(file))
}

pub(crate) fn damaged(error: serde_json::Error, remedy: &str) -> Diagnostic {
    match error.classify() {
        serde_json::error::Category::Io => std::io::Error::from(error).into(),
        serde_json::error::Category::Eof => Diagnostic::error("The JSON is cut short.", remedy),
        _ => Diagnostic::error(format!("The JSON is damaged: {error}."), remedy),
    }
}

/// Calls `visit` with each document of a file that may hold several in a row.
pub(crate) fn for_each_document<T: DeserializeOwned>(
    file: impl Read,
    remedy: &str,
    mut visit: impl FnMut(T) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    open(file)?.into_iter().try_for_each(|document| visit(document.map_err(|error| damaged(error, remedy))?))
}

/// Calls `visit` with each entry of the object that the keys of `path` lead to. One entry is held at a time.
pub(crate) fn for_each_entry<T: DeserializeOwned>(
    file: impl Read,
    path: &[&str],
    remedy: &str,
    mut visit: impl FnMut(String, T) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let (mut document, mut refusal) = (open(file)?, None);
    let mut visit = |key, value| visit(key, value).map_err(|error| refusal = Some(error));
    let read = Entries { path, visit: &mut visit, value: PhantomData }.deserialize(&mut document);
    read.and_then(|()| document.end()).map_err(|error| refusal.unwrap_or_else(|| damaged(error, remedy)))
}

struct Entries<'a, T, F> {
    path: &'a [&'a str],
    visit: &'a mut F,
    value: PhantomData<T>,
}

impl<'de, T: DeserializeOwned, F: FnMut(String, T) -> Result<(), ()>> DeserializeSeed<'de> for Entries<'_, T, F> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, T: DeserializeOwned, F: FnMut(String, T) -> Result<(), ()>> Visitor<'de> for Entries<'_, T, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match self.path {
                [] => (self.visit)(key, map.next_value()?).map_err(|()| de::Error::custom("refused"))?,
                [next, path @ ..] if *next == key => {
                    map.next_value_seed(Entries { path, visit: &mut *self.visit, value: PhantomData })?;
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}
