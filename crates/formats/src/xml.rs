//! Walks an XML document as it streams by. No DTD or entity is ever fetched or expanded.

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::str::FromStr;

use faultlens_core::{Diagnostic, limits};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::text::decode_lossy;

/// One step through a document. Names are without their prefixes.
pub enum Node<'a> {
    /// An element opens.
    Start(&'a str, Element<'a>),
    /// A piece of text. One element's text may come in several.
    Text(&'a str),
    /// An element closes.
    End(&'a str),
}

/// A start tag.
pub struct Element<'a>(&'a BytesStart<'a>, u64);

impl Element<'_> {
    /// An attribute, if it is there.
    pub fn get(&self, name: &str) -> Option<String> {
        self.0.try_get_attribute(name).ok().flatten().map(|attribute| resolve(&attribute.value).into_owned())
    }

    /// The line on which it starts.
    pub fn line(&self) -> u64 {
        self.1
    }

    /// Each attribute's name with its prefix, its value, and its line.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, String, u64)> {
        let (tag, mut line, mut counted): (&str, _, _) = (self.0, self.1, 0);
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes.map_while(Result::ok).map(move |attribute| {
            let name = attribute.key.into_inner();
            let at = name.as_ptr().addr() - tag.as_ptr().addr();
            line += tag[std::mem::replace(&mut counted, at)..at].matches('\n').count() as u64;
            (name, resolve(&attribute.value).into_owned(), line)
        })
    }

    /// An attribute, or nothing.
    pub fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    /// An attribute that must be there and be a number.
    pub(crate) fn number<T: FromStr>(&self, name: &str, remedy: &str) -> Result<T, Diagnostic> {
        let value = self.0.try_get_attribute(name).ok().flatten().and_then(|it| it.value.trim().parse().ok());
        value.ok_or_else(|| Diagnostic::error(format!("The attribute `{name}` is missing or not a number."), remedy))
    }
}

fn resolve(raw: &str) -> Cow<'_, str> {
    unescape(raw).unwrap_or_else(|_| resolve_singly(raw).into())
}

/// Leaves only the bad references as they are. Android writes an emoji as references to its two UTF-16 surrogates.
fn resolve_singly(raw: &str) -> String {
    let mut units = Vec::new();
    for piece in raw.split_inclusive(';') {
        let (plain, reference) = piece.split_at(piece.rfind('&').unwrap_or(piece.len()));
        units.extend(plain.encode_utf16());
        let digits = reference.strip_prefix("&#").and_then(|it| it.strip_suffix(';')).unwrap_or_default();
        match digits.strip_prefix('x').map_or_else(|| digits.parse(), |hex| u16::from_str_radix(hex, 16)) {
            Ok(surrogate @ 0xd800..=0xdfff) => units.push(surrogate),
            _ => units.extend(unescape(reference).unwrap_or(reference.into()).encode_utf16()),
        }
    }
    String::from_utf16_lossy(&units)
}

/// The name of a document's root element, if the text starts like XML.
pub fn root_element(head: &str) -> Option<String> {
    let mut reader = Reader::from_str(head.trim_start());
    head.trim_start().starts_with('<').then_some(())?;
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => return Some(element.local_name().as_ref().to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Shows `visit` every node. A file that is cut short is refused: what matters may be in the missing part.
pub fn walk(
    file: impl Read,
    remedy: &str,
    mut visit: impl FnMut(Node<'_>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut reader = Reader::from_reader(BufReader::new(decode_lossy(file)));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let damaged = |cause: String| Diagnostic::error(cause, remedy);
    let (mut buffer, mut depth, mut line) = (Vec::new(), 0, 1);
    loop {
        let step = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(_)) if depth == limits::XML_DEPTH => {
                Err(damaged(format!("The XML is nested more than {} levels deep.", limits::XML_DEPTH)))
            }
            Ok(Event::Start(element)) => {
                depth += 1;
                visit(Node::Start(element.local_name().as_ref(), Element(&element, line)))
            }
            Ok(Event::End(element)) => {
                depth -= 1;
                visit(Node::End(element.local_name().as_ref()))
            }
            Ok(Event::Text(text)) => visit(Node::Text(&text)),
            Ok(Event::CData(text)) => visit(Node::Text(&text)),
            Ok(Event::GeneralRef(name)) => visit(Node::Text(&resolve(&format!("&{};", &*name)))),
            Ok(Event::Eof) if depth > 0 => Err(damaged("The XML is cut short.".to_owned())),
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => Ok(()),
            Err(quick_xml::Error::Io(error)) => return Err(std::io::Error::other(error).into()),
            Err(error) => Err(damaged(format!("The XML is damaged: {error}."))),
        };
        step.map_err(|error| error.at_line(line))?;
        line += memchr::memchr_iter(b'\n', &buffer).count() as u64;
        buffer.clear();
    }
}
