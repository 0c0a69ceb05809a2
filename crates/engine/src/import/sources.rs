//! Parses and indexes source files, a batch at a time and each distinct text once.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use faultlens_protocol::InputName;
use faultlens_retrieval::Document;
use faultlens_syntax::{Language, Source};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Content, Files};

/// All that is derived from a source file alone.
pub(crate) struct Parsed {
    pub(crate) source: Source,
    pub(crate) document: Document,
}

/// Remembers parsed files by their content, across drops and cases.
#[derive(Default)]
pub struct SourceCache(Mutex<HashMap<(u64, usize), Arc<Parsed>>>);

impl SourceCache {
    fn entries(&self) -> MutexGuard<'_, HashMap<(u64, usize), Arc<Parsed>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn parse(&self, language: &'static Language, text: String) -> Arc<Parsed> {
        let mut hasher = DefaultHasher::new();
        (language.name, &text).hash(&mut hasher);
        let key = (hasher.finish(), text.len());
        if let Some(parsed) = self.entries().get(&key) {
            return parsed.clone();
        }
        let source = Source::parse(language, text);
        let parsed = Arc::new(Parsed { document: Document::new(&source), source });
        self.entries().insert(key, parsed.clone());
        parsed
    }
}

/// Texts that wait to be parsed together.
#[derive(Default)]
pub(super) struct Batch {
    texts: Vec<(InputName, &'static Language, String)>,
    n_bytes: usize,
}

impl Batch {
    pub(super) fn push(&mut self, name: InputName, language: &'static Language, text: String) {
        self.n_bytes += text.len();
        self.texts.push((name, language, text));
    }

    /// A lone thread, as in a worker, parses each file as it comes. More threads wait for enough to share out.
    pub(super) fn is_full(&self) -> bool {
        self.n_bytes >= (rayon::current_num_threads() - 1) * 4_000_000
    }

    pub(super) fn parse_into(&mut self, files: &mut Files, cache: &SourceCache) {
        let texts = std::mem::take(self).texts.into_par_iter().with_max_len(1);
        let parsed: Vec<_> = texts.map(|(name, language, text)| (name, cache.parse(language, text))).collect();
        for (name, parsed) in parsed {
            files.insert(name, Content::Source(parsed), Vec::new());
        }
    }
}
