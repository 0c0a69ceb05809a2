//! The languages that Faultlens parses. Nothing outside this file and `queries/` tells them apart.

use std::sync::OnceLock;

use tree_sitter::{Parser, Tree};
use tree_sitter_highlight::HighlightConfiguration;
use tree_sitter_language::LanguageFn;

use crate::outline::OutlineQuery;

/// A grammar, its queries and the way its test runners name files.
pub struct Language {
    /// The name that people see.
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// File stems that test runners collect. A `*` stands for anything.
    test_stems: &'static [&'static str],
    /// File stems that hold tests only if those are methods of a class.
    suite_stems: &'static [&'static str],
    /// File stems that only test runners use.
    fixture_stems: &'static [&'static str],
    grammar: LanguageFn,
    outline_source: &'static str,
    highlight_source: &'static str,
    outline_query: OnceLock<OutlineQuery>,
}

static LANGUAGES: [Language; 2] = [
    Language {
        name: "Java",
        extensions: &["java"],
        test_stems: &["*Test", "*Tests", "*TestCase", "Test*"],
        suite_stems: &[],
        fixture_stems: &[],
        grammar: tree_sitter_java::LANGUAGE,
        outline_source: include_str!("../queries/java.scm"),
        highlight_source: tree_sitter_java::HIGHLIGHTS_QUERY,
        outline_query: OnceLock::new(),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        test_stems: &["test_*", "*_test"],
        suite_stems: &["tests"],
        fixture_stems: &["conftest"],
        grammar: tree_sitter_python::LANGUAGE,
        outline_source: include_str!("../queries/python.scm"),
        highlight_source: tree_sitter_python::HIGHLIGHTS_QUERY,
        outline_query: OnceLock::new(),
    },
];

impl Language {
    /// The language that a file's extension stands for.
    pub fn of_path(path: &str) -> Option<&'static Self> {
        let (_, extension) = path.rsplit_once('.')?;
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    /// Whether test runners would look for tests in a file of this stem.
    pub fn is_test_stem(&self, stem: &str) -> bool {
        self.test_stems
            .iter()
            .filter_map(|pattern| pattern.split_once('*'))
            .any(|(head, tail)| stem.starts_with(head) && stem.ends_with(tail))
    }

    /// Whether test runners would look for classes of tests, and only those, in a file of this stem.
    pub fn is_suite_stem(&self, stem: &str) -> bool {
        self.suite_stems.contains(&stem)
    }

    /// Whether a file of this stem serves tests, whatever it holds.
    pub fn is_fixture_stem(&self, stem: &str) -> bool {
        self.fixture_stems.contains(&stem)
    }

    /// The bare syntax tree.
    pub fn parse(&self, text: &str) -> Tree {
        let mut parser = Parser::new();
        parser.set_language(&self.grammar.into()).expect("the grammar was built for this tree-sitter");
        parser.parse(text, None).expect("a parser with a language and no time limit gives a tree")
    }

    pub(crate) fn outline_query(&self) -> &OutlineQuery {
        self.outline_query.get_or_init(|| OutlineQuery::new(&self.grammar.into(), self.outline_source))
    }

    pub(crate) fn compile_highlights(&self) -> HighlightConfiguration {
        HighlightConfiguration::new(self.grammar.into(), self.name, self.highlight_source, "", "")
            .expect("a grammar's own highlight query is valid")
    }
}
