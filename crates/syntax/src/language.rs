//! What a language is, and how a file's name leads to one.

use std::borrow::Cow;
use std::io;
use std::sync::OnceLock;

use tree_sitter::{Parser, Tree};
use tree_sitter_language::LanguageFn;

use crate::languages::{LANGUAGES, TEXT};
use crate::query::OutlineQuery;
use crate::{Outline, plain};

static LOADER: OnceLock<fn(usize) -> io::Result<()>> = OnceLock::new();

/// For a program whose grammars' tables were cut out after linking. `load` is called with the address of a grammar
/// before each use of it, and must put them back if it has not yet.
pub fn load_grammars_with(load: fn(usize) -> io::Result<()>) {
    LOADER.get_or_init(|| load);
}

/// A grammar, its queries and the way its test runners name files.
pub struct Language {
    /// The name that people see.
    pub name: &'static str,
    pub(crate) extensions: &'static [&'static str],
    pub(crate) tests: TestNames,
    pub(crate) grammar: Option<LanguageFn>,
    /// The parts of the query that gives the outline.
    pub(crate) queries: &'static [&'static str],
    /// The parts of the query that gives the colours.
    pub(crate) highlights: &'static [&'static str],
    /// Steers a text around a slow spot of the grammar. Every byte keeps its place.
    pub(crate) prepare: Option<fn(&str) -> Cow<'_, str>>,
    pub(crate) compiled: OnceLock<OutlineQuery>,
}

/// How an ecosystem names its test code. A stem is a file's name without the last extension, and a `*` stands for
/// anything.
#[derive(Clone, Copy)]
pub(crate) struct TestNames {
    /// Stems that test runners collect, and that product code may have too.
    pub(crate) stems: &'static [&'static str],
    /// Stems that hold tests only if those are methods of a class.
    pub(crate) suite_stems: &'static [&'static str],
    /// Stems that only test code has.
    pub(crate) fixture_stems: &'static [&'static str],
    /// Folders that hold only test code.
    pub(crate) fixture_folders: &'static [&'static str],
    /// Whether a runner reports a test as its file's stem and its function's name.
    pub(crate) follow_functions: bool,
}

fn fits(patterns: &[&str], name: &str) -> bool {
    patterns.iter().any(|pattern| match pattern.split_once('*') {
        Some((head, tail)) => name.starts_with(head) && name.ends_with(tail),
        None => name == *pattern,
    })
}

impl Language {
    /// The language with a grammar that a file's extension stands for.
    pub fn of_path(path: &str) -> Option<&'static Self> {
        let (_, extension) = path.rsplit_once('.')?;
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    /// Stands for every language that has no grammar here.
    pub fn text() -> &'static Self {
        &TEXT
    }

    /// Whether files are parsed, and not just cut into lines and words.
    pub fn has_grammar(&self) -> bool {
        self.grammar.is_some()
    }

    /// Makes the grammar ready. It can fail only where [`load_grammars_with`] has been called.
    pub fn load(&self) -> io::Result<()> {
        let Some((grammar, load)) = self.grammar.zip(LOADER.get()) else { return Ok(()) };
        load(tree_sitter::Language::from(grammar).into_raw().addr())
    }

    /// Whether test runners would look for tests in a file of this stem.
    pub fn is_test_stem(&self, stem: &str) -> bool {
        fits(self.tests.stems, stem)
    }

    /// Whether test runners would look for classes of tests, and only those, in a file of this stem.
    pub fn is_suite_stem(&self, stem: &str) -> bool {
        fits(self.tests.suite_stems, stem)
    }

    /// Whether a file of this stem serves tests, whatever it holds.
    pub fn is_fixture_stem(&self, stem: &str) -> bool {
        fits(self.tests.fixture_stems, stem)
    }

    /// Whether a file under a folder of this name serves tests, whatever it holds.
    pub fn is_fixture_folder(&self, name: &str) -> bool {
        fits(self.tests.fixture_folders, name)
    }

    /// Whether a test's name is made of its file's stem and its function's name, and is not a free title.
    pub fn names_tests_by_function(&self) -> bool {
        self.tests.follow_functions
    }

    /// The bare syntax tree, if the language has a grammar.
    pub fn parse(&self, text: &str) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&self.grammar()?).expect("the grammar was built for this tree-sitter");
        parser.parse(&*self.prepared(text), None)
    }

    pub(crate) fn prepared<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.prepare.map_or(text.into(), |prepare| prepare(text))
    }

    pub(crate) fn grammar(&self) -> Option<tree_sitter::Language> {
        self.load().expect("a grammar that may fail to load is loaded before it is used");
        self.grammar.map(Into::into)
    }

    pub(crate) fn outline(&self, text: &str) -> Outline {
        let Some(tree) = self.parse(text) else { return plain::outline(text) };
        let query = self.compiled.get_or_init(|| OutlineQuery::new(&tree.language(), &self.queries.concat()));
        query.outline(&tree, text)
    }
}
