//! The identifiers that a text spells out whole.

use foldhash::HashMap;

use crate::clues::identifiers;

/// What a plain word counts for. `parse` may well be English, where `parse()` and `parseAll` are code.
const PLAIN: f32 = 0.3;

#[derive(Default)]
pub(super) struct Mentions(HashMap<String, f32>);

impl Mentions {
    pub(super) fn new(text: &str) -> Self {
        let mut mentions = Self::default();
        for (at, word) in identifiers(text) {
            let is_code = word.chars().skip(1).any(|c| c.is_uppercase() || c == '_')
                || text[at + word.len()..].starts_with('(')
                || text[..at].ends_with(['.', '#', '`']);
            let weight = mentions.0.entry(word.to_owned()).or_insert(PLAIN);
            *weight = weight.max(f32::from(is_code));
        }
        mentions
    }

    /// 1 for a name that is written as code, less for a plain word, and 0 for one that is absent.
    pub(super) fn weight(&self, name: &str) -> f32 {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn has_as_code(&self, name: &str) -> bool {
        self.weight(name) > PLAIN
    }
}
