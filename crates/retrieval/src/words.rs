//! From text to words, and from words to terms.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use rust_stemmers::{Algorithm, Stemmer};

/// Shorter words say too little: `i`, `to`, `id`.
const SHORTEST_WORD: usize = 3;

/// A stem, known by its hash. Files can so be indexed apart, on any thread, with no shared dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Upper,
    Lower,
    Digit,
    Separator,
}

impl Kind {
    fn of(c: char) -> Self {
        match c {
            'a'..='z' => Self::Lower,
            'A'..='Z' => Self::Upper,
            '0'..='9' => Self::Digit,
            _ if c.is_ascii() => Self::Separator,
            _ if c.is_uppercase() => Self::Upper,
            _ if c.is_alphabetic() => Self::Lower,
            _ if c.is_numeric() => Self::Digit,
            _ => Self::Separator,
        }
    }
}

/// Calls `emit` with each word's bytes. Words end at punctuation, at camel-case humps (`HTMLParser` is two) and where
/// digits follow letters.
fn split(text: &str, mut emit: impl FnMut(Range<usize>)) {
    let (mut start, mut n_chars) = (0, 0);
    let (mut previous, mut previous_at) = (Kind::Separator, 0);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        let kind = Kind::of(c);
        // The end of the open word, and how many of the characters read so far open the next.
        let cut = match (previous, kind) {
            (Kind::Upper, Kind::Lower) if n_chars > 1 => Some((previous_at, 1)),
            (Kind::Upper, Kind::Upper | Kind::Lower) | (Kind::Lower | Kind::Digit, Kind::Lower) => None,
            (Kind::Digit, Kind::Digit) => None,
            _ => Some((at, 0)),
        };
        if let Some((end, n_carried)) = cut {
            if previous != Kind::Separator && n_chars - n_carried >= SHORTEST_WORD {
                emit(start..end);
            }
            (start, n_chars) = (end, n_carried);
        }
        n_chars += 1;
        (previous, previous_at) = (kind, at);
    }
}

/// The words of prose or of an identifier, as they are spelled.
pub fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    split(text, |range| words.push(&text[range]));
    words
}

thread_local! {
    /// Stemming costs far more than a look-up, and a program repeats a few thousand words.
    static TERMS: RefCell<HashMap<Box<str>, Option<Term>>> = RefCell::default();
}

fn term_of(word: &str) -> Option<Term> {
    let word = word.to_lowercase();
    (!stop_words::get(stop_words::Language::English).contains(&word.as_str())).then(|| {
        let mut hasher = DefaultHasher::new();
        Stemmer::create(Algorithm::English).stem(&word).hash(&mut hasher);
        Term(hasher.finish())
    })
}

/// Calls `emit` with each word of the text that is not a stop word: its bytes, and its term.
pub(crate) fn for_each_term(text: &str, mut emit: impl FnMut(Range<usize>, Term)) {
    TERMS.with_borrow_mut(|terms| {
        split(text, |range| {
            let word = &text[range.clone()];
            let known = terms.get(word).copied();
            if let Some(term) = known.unwrap_or_else(|| *terms.entry(word.into()).or_insert(term_of(word))) {
                emit(range, term);
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn identifiers_split_at_humps_and_punctuation() {
        assert_eq!(words("HTMLParser.getURL(max_depth)"), ["HTML", "Parser", "get", "URL", "max", "depth"]);
        assert_eq!(words("sha256sum 82e utf8 aBCd"), ["sha", "256sum", "82e", "utf"]);
        assert_eq!(words("größeÄnderung é à"), ["größe", "Änderung"]);
    }

    #[test]
    fn forms_of_a_word_share_a_term_and_stop_words_have_none() {
        assert_eq!(term_of("Parsing"), term_of("parses"));
        assert_ne!(term_of("parse"), term_of("pause"));
        assert_eq!(term_of("The"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_word_is_long_enough_and_splits_no_further(text in "[a-cA-C0-1_ .éÉ語]{0,40}") {
            for word in words(&text) {
                prop_assert!(word.chars().count() >= SHORTEST_WORD && word.chars().all(char::is_alphanumeric));
                prop_assert_eq!(words(word), [word]);
            }
        }
    }
}
