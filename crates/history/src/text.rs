//! A version's bytes as text in which every difference shows.

use std::borrow::Cow;
use std::collections::VecDeque;

use encoding_rs::UTF_8;
use foldhash::HashMap;

/// Lines end in LF. A byte that is not UTF-8 is spelled out, like `\xe9`, since no repository says what it stands for.
pub fn version_text(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(match UTF_8.decode(bytes) {
        (_, encoding, true) if encoding == UTF_8 => {
            let chunks = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).utf8_chunks();
            chunks.map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii())).collect()
        }
        (text, ..) => text,
    })
}

/// A case's text has U+FFFD for each such byte. This gives its unedited lines as [`version_text`] has them.
pub fn respelled(text: &str, committed: &[u8]) -> String {
    let (blurred, spelled) = (with_plain_line_ends(UTF_8.decode(committed).0), version_text(committed));
    let mut spellings: HashMap<&str, VecDeque<&str>> = HashMap::default();
    for (blurred, spelled) in blurred.lines().zip(spelled.lines()).filter(|it| it.0.contains('\u{fffd}')) {
        spellings.entry(blurred.trim()).or_default().push_back(spelled.trim());
    }
    let respell = |line: &str| match spellings.get_mut(line.trim()).and_then(VecDeque::pop_front) {
        Some(spelled) => line.replacen(line.trim(), spelled, 1),
        None => line.to_owned(),
    };
    with_plain_line_ends(text.into()).split_inclusive('\n').map(respell).collect()
}

fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}
