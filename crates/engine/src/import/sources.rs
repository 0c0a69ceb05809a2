//! Parses and indexes source files, a batch at a time and each distinct text once.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use faultlens_blend::Shape;
use faultlens_protocol::InputName;
use faultlens_retrieval::{Bag, Document};
use faultlens_screens::code::{Markup, Mentions};
use faultlens_syntax::{Language, NodeKind, Source};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Content, Files};

/// How much text the cache keeps from one case to the next. What is derived from a text is several times its size.
const KEPT_BYTES: usize = 200_000_000;

/// All that is derived from a source file alone.
pub(crate) struct Parsed {
    pub(crate) source: Source,
    pub(crate) document: Document,
    pub(crate) shape: OnceLock<Shape>,
    statement_lines: OnceLock<Box<[u32]>>,
    has_code: OnceLock<Box<[bool]>>,
    bag: OnceLock<Bag>,
    markup: OnceLock<Markup>,
    mentions: OnceLock<Mentions>,
}

impl Parsed {
    pub(super) fn new(language: &'static Language, text: String) -> Self {
        let source = Source::parse(language, text);
        Self {
            document: Document::new(&source),
            source,
            shape: OnceLock::new(),
            statement_lines: OnceLock::new(),
            has_code: OnceLock::new(),
            bag: OnceLock::new(),
            markup: OnceLock::new(),
            mentions: OnceLock::new(),
        }
    }

    pub(crate) fn bag(&self) -> &Bag {
        self.bag.get_or_init(|| Bag::new(self.source.text()))
    }

    /// What it names, if it is an Android resource.
    pub(crate) fn markup(&self) -> &Markup {
        self.markup.get_or_init(|| Markup::new(self.source.text()))
    }

    /// What it names, if it is Java or Kotlin.
    pub(crate) fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| Mentions::new(&self.source))
    }

    /// [`Source::has_code`], remembered. Every change of options asks it of every covered line.
    pub(crate) fn has_code(&self, line: u32) -> bool {
        let each_line = || (0..=self.source.n_lines()).map(|line| line > 0 && self.source.has_code(line)).collect();
        self.has_code.get_or_init(each_line).get(line as usize) == Some(&true)
    }

    /// The lines that start a statement.
    pub(crate) fn statement_lines(&self) -> &[u32] {
        self.statement_lines.get_or_init(|| {
            let statements = self.source.outline().nodes.iter().filter(|node| node.kind == NodeKind::Statement);
            let mut lines: Vec<_> = statements.map(|node| self.source.line_of(node.span.start)).collect();
            lines.dedup();
            lines.into()
        })
    }
}

/// A text's hash and length.
type Key = (u64, usize);

/// Remembers parsed files by their content, across drops and cases.
#[derive(Default)]
pub struct SourceCache(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    /// Each file, with the round in which it was last asked for.
    files: HashMap<Key, (Arc<Parsed>, u64)>,
    round: u64,
    n_parsed: usize,
}

impl SourceCache {
    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many texts it has had to parse.
    pub fn n_parsed(&self) -> usize {
        self.shelf().n_parsed
    }

    /// Ends a round, such as one case of many, and forgets the files that have gone unused for longest.
    pub fn trim(&self) {
        self.shelf().trim(KEPT_BYTES);
    }

    fn parse(&self, language: &'static Language, text: String) -> Arc<Parsed> {
        let mut hasher = DefaultHasher::new();
        (language.name, &text).hash(&mut hasher);
        let key = (hasher.finish(), text.len());
        if let Some(parsed) = self.shelf().get(key) {
            return parsed;
        }
        let parsed = Arc::new(Parsed::new(language, text));
        let shelf = &mut *self.shelf();
        shelf.files.insert(key, (parsed.clone(), shelf.round));
        shelf.n_parsed += 1;
        parsed
    }
}

impl Shelf {
    fn get(&mut self, key: Key) -> Option<Arc<Parsed>> {
        let (parsed, last_round) = self.files.get_mut(&key)?;
        *last_round = self.round;
        Some(parsed.clone())
    }

    /// The files of the round that ends are kept whatever their size: the next case is likely to share most of them.
    fn trim(&mut self, kept_bytes: usize) {
        let mut n_bytes: usize = self.files.keys().map(|key| key.1).sum();
        if n_bytes > kept_bytes {
            let mut older: Vec<_> =
                self.files.iter().map(|(&key, file)| (file.1, key)).filter(|it| it.0 < self.round).collect();
            older.sort_unstable_by_key(|&it| Reverse(it));
            while let Some((_, key)) = older.pop().filter(|_| n_bytes > kept_bytes) {
                self.files.remove(&key);
                n_bytes -= key.1;
            }
        }
        self.round += 1;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_unused_text_is_forgotten_first() {
        let (cache, python) = (SourceCache::default(), Language::of_path("a.py").unwrap());
        let n_parsed_after = |texts: &[&str]| {
            texts.iter().for_each(|&text| drop(cache.parse(python, text.to_owned())));
            cache.shelf().trim(2);
            cache.n_parsed()
        };
        let rounds: [&[&str]; 8] = [&["a"], &["b"], &["a"], &["c"], &["a"], &["b"], &["x", "y", "z"], &["x", "y", "z"]];
        assert_eq!(rounds.map(n_parsed_after), [1, 2, 2, 3, 3, 4, 7, 7]);
    }
}
