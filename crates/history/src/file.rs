//! Versions of source files, each read once and no further than is needed.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use faultlens_core::limits::SOURCE_FILE_BYTES;
use faultlens_git::{ObjectId, Repository};
use faultlens_syntax::{Language, Span};
use foldhash::HashMap;

use crate::declaration::Declaration;
use crate::read::{Home, Outline, Piece, ROOT, Tree, Unit, assemble, digest, skim};
use crate::{Error, Result, version_text};

/// The bytes that the cache may hold. Past this, all is forgotten.
const CACHE_BYTES: usize = 200_000_000;
/// About what a tree or a unit weighs, for each byte of its text.
const PARSED_WEIGHT: usize = 25;

/// The file versions of one repository that have been read. Clones share them.
#[derive(Clone, Default)]
pub struct Versions {
    contents: Rc<RefCell<Contents>>,
    shared: Rc<Shared>,
}

/// By their blob and the name of their language.
type Contents = HashMap<(ObjectId, &'static str), Rc<Content>>;

/// What all versions share.
#[derive(Default)]
struct Shared {
    /// By the digest of their text.
    units: RefCell<HashMap<u64, Rc<Unit>>>,
    pieces: RefCell<HashMap<u64, Rc<Piece>>>,
    n_held: Cell<usize>,
    n_parsed: Cell<usize>,
}

struct Content {
    blob: Option<ObjectId>,
    language: &'static Language,
    text: Rc<str>,
    /// Whether only some of its members were parsed.
    is_excerpt: bool,
    tree: OnceCell<Tree>,
    /// With each member's home, if it was put together from pieces.
    outline: OnceCell<(Outline, Vec<Home>)>,
    shared: Rc<Shared>,
}

/// One version of a source file.
#[derive(Clone)]
pub struct File {
    path: Rc<str>,
    content: Rc<Content>,
}

impl Versions {
    /// The file as a commit has it.
    pub fn at(&self, repository: &Repository, commit: ObjectId, path: &str) -> Result<File> {
        let missing = || Error::NoFile { commit: commit.to_string(), path: path.to_owned() };
        self.blob(repository, repository.file(commit, path)?.ok_or_else(missing)?, path)
    }

    /// A file that is in no commit, such as a working copy.
    pub fn edited(&self, path: &str, bytes: impl AsRef<[u8]>) -> Result<File> {
        Ok(File { path: path.into(), content: self.content(None, path, bytes.as_ref())? })
    }

    /// The bytes of source that have been parsed so far.
    pub fn n_parsed_bytes(&self) -> usize {
        self.shared.n_parsed.get()
    }

    pub(crate) fn blob(&self, repository: &Repository, blob: ObjectId, path: &str) -> Result<File> {
        let contents = &mut *self.contents.borrow_mut();
        if self.shared.n_held.get() > CACHE_BYTES {
            contents.clear();
            self.shared.units.borrow_mut().clear();
            self.shared.pieces.borrow_mut().clear();
            self.shared.n_held.set(0);
        }
        let key = (blob, language_of(path)?.name);
        let content = match contents.get(&key) {
            Some(content) => content.clone(),
            None => self.content(Some(blob), path, &repository.blob(blob)?)?,
        };
        contents.insert(key, content.clone());
        Ok(File { path: path.into(), content })
    }

    fn content(&self, blob: Option<ObjectId>, path: &str, bytes: &[u8]) -> Result<Rc<Content>> {
        let language = language_of(path)?;
        if bytes.len() as u64 > SOURCE_FILE_BYTES {
            return Err(Error::TooLarge(path.to_owned()));
        }
        language.load().map_err(|cause| Error::Grammar { language: language.name, cause })?;
        let text = version_text(bytes);
        self.shared.n_held.update(|it| it + text.len());
        let (text, shared) = (text.into(), self.shared.clone());
        Ok(Rc::new(Content {
            blob,
            language,
            text,
            is_excerpt: false,
            tree: OnceCell::new(),
            outline: OnceCell::new(),
            shared,
        }))
    }
}

fn language_of(path: &str) -> Result<&'static Language> {
    Language::of_path(path).ok_or_else(|| Error::NoGrammar(path.to_owned()))
}

impl Shared {
    fn piece(&self, language: &'static Language, text: String) -> Rc<Piece> {
        let key = digest((language.name, &text));
        let parse = || {
            self.count_parsed(text.len());
            Rc::new(Piece::parse(language, text))
        };
        self.pieces.borrow_mut().entry(key).or_insert_with(parse).clone()
    }

    fn count_parsed(&self, n_bytes: usize) {
        self.n_parsed.update(|it| it.saturating_add(n_bytes));
        self.n_held.update(|it| it + PARSED_WEIGHT * n_bytes);
    }
}

impl File {
    /// Its path from the top of the repository.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its text, with LF for every line end.
    pub fn text(&self) -> &str {
        &self.content.text
    }

    pub(crate) fn blob(&self) -> Option<ObjectId> {
        self.content.blob
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        let has_same_blob =
            self.blob().is_some() && self.blob() == other.blob() && !self.is_excerpt() && !other.is_excerpt();
        self.path == other.path && (has_same_blob || Rc::ptr_eq(&self.content, &other.content))
    }

    pub(crate) fn is_excerpt(&self) -> bool {
        self.content.is_excerpt
    }

    /// The same version with only the members in some ranges, if those parse without an error. A version that has its outline stays whole.
    pub(crate) fn excerpt(&self, ranges: &[Range<usize>]) -> Option<Self> {
        if self.content.outline.get().is_some() {
            return Some(self.clone());
        }
        let Content { blob, language, ref text, ref shared, .. } = *self.content;
        shared.count_parsed(ranges.iter().map(Range::len).sum());
        let tree = Some(Tree::parse_ranges(language, text, ranges)).filter(|it| !it.has_errors)?.into();
        let (text, shared) = (text.clone(), shared.clone());
        let content = Content { blob, language, text, is_excerpt: true, tree, outline: OnceCell::new(), shared };
        Some(Self { path: self.path.clone(), content: content.into() })
    }

    /// Whether its members are found without a parser, and parsed one by one.
    pub(crate) fn is_skimmed(&self) -> bool {
        self.content.language.name == "Java"
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        self.text().get(span.range()).unwrap_or_default()
    }

    pub(crate) fn line_of(&self, offset: u32) -> u32 {
        memchr::memchr_iter(b'\n', &self.text().as_bytes()[..offset as usize]).count() as u32 + 1
    }

    /// The whole lines that a span touches, without the last line break.
    pub(crate) fn widen(&self, span: Span) -> Span {
        let (bytes, last) = (self.text().as_bytes(), span.end.saturating_sub(1).max(span.start) as usize);
        let start = memchr::memrchr(b'\n', &bytes[..span.start as usize]).map_or(0, |it| it + 1);
        Span::from(start..memchr::memchr(b'\n', &bytes[last..]).map_or(bytes.len(), |it| last + it))
    }

    pub(crate) fn root(&self) -> Declaration {
        Declaration { file: self.clone(), index: ROOT }
    }

    /// Every member, at any depth.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = Declaration> {
        (ROOT + 1..self.outline().members.len()).map(|index| Declaration { file: self.clone(), index })
    }

    /// The declaration of its package, without white space.
    pub(crate) fn package(&self) -> Option<String> {
        self.outline().package.map(|span| self.slice(span).split_whitespace().collect())
    }

    pub(crate) fn outline(&self) -> &Outline {
        &self.outline_with_homes().0
    }

    fn outline_with_homes(&self) -> &(Outline, Vec<Home>) {
        let Content { language, text, shared, .. } = &*self.content;
        self.content.outline.get_or_init(|| match self.is_excerpt() {
            true => (Outline::of_tree(self.tree(), text), Vec::new()),
            false if self.is_skimmed() => (skim(text), Vec::new()),
            false => assemble(language.name, text, &|text| shared.piece(language, text)),
        })
    }

    fn tree(&self) -> &Tree {
        self.content.tree.get_or_init(|| {
            self.content.shared.count_parsed(self.text().len());
            Tree::parse(self.content.language, self.text())
        })
    }

    pub(crate) fn unit(&self, declaration: &Declaration) -> Rc<Unit> {
        let (Content { language, shared, text, .. }, member) = (&*self.content, declaration.member());
        let code = declaration.own_code();
        let key = digest((language.name, member.sort, declaration.name(), code));
        let read = || {
            if self.is_skimmed() {
                shared.count_parsed(code.len());
                Rc::new(Unit::parse_alone(language, text, member))
            } else {
                shared.n_held.update(|it| it + PARSED_WEIGHT * code.len());
                let home = declaration.index.checked_sub(1).and_then(|it| self.outline_with_homes().1.get(it));
                Rc::new(match home {
                    Some(home) => home.unit(text, member, &|text| shared.piece(language, text)),
                    None => Unit::read(self.tree(), text, member),
                })
            }
        };
        shared.units.borrow_mut().entry(key).or_insert_with(read).clone()
    }
}
