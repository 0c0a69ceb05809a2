//! The languages that Faultlens parses. Nothing outside this file and `queries/` tells them apart.

use std::sync::OnceLock;

use crate::comments::join_long_runs;
use crate::language::{Language, TestNames};

const C: &str = include_str!("../queries/c.scm");
const CPP: &str = include_str!("../queries/cpp.scm");
const ECMASCRIPT: &str = include_str!("../queries/ecmascript.scm");
const JSX: &str = include_str!("../queries/jsx.scm");
const TYPESCRIPT: &str = include_str!("../queries/typescript.scm");

const NO_TESTS: TestNames =
    TestNames { stems: &[], suite_stems: &[], fixture_stems: &[], fixture_folders: &[], follow_functions: false };
const JVM_TESTS: TestNames =
    TestNames { stems: &["*Test", "*Tests", "*TestCase", "Test*"], follow_functions: true, ..NO_TESTS };
const C_TESTS: TestNames = TestNames {
    stems: &["test", "tests", "test_*", "test-*", "*_test", "*-test", "*_tests", "*Test", "*Tests"],
    fixture_stems: &["*_unittest"],
    ..NO_TESTS
};
const ECMASCRIPT_TESTS: TestNames = TestNames {
    fixture_stems: &[
        "*.test",
        "*.spec",
        "*.test-d",
        "*.cy",
        "*.e2e",
        "*.e2e-spec",
        "setupTests",
        "jest.setup",
        "vitest.setup",
    ],
    fixture_folders: &["__tests__", "__mocks__", "__fixtures__"],
    ..NO_TESTS
};

const fn cpp(name: &'static str, extensions: &'static [&'static str]) -> Language {
    Language {
        name,
        extensions,
        tests: C_TESTS,
        grammar: Some(tree_sitter_cpp::LANGUAGE),
        queries: &[C, CPP],
        highlights: &[tree_sitter_c::HIGHLIGHT_QUERY, tree_sitter_cpp::HIGHLIGHT_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    }
}

pub(crate) static LANGUAGES: [Language; 12] = [
    Language {
        name: "Java",
        extensions: &["java"],
        tests: JVM_TESTS,
        grammar: Some(tree_sitter_java::LANGUAGE),
        queries: &[include_str!("../queries/java.scm")],
        highlights: &[tree_sitter_java::HIGHLIGHTS_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        tests: TestNames {
            stems: &["test_*", "*_test"],
            suite_stems: &["tests"],
            fixture_stems: &["conftest"],
            follow_functions: true,
            ..NO_TESTS
        },
        grammar: Some(tree_sitter_python::LANGUAGE),
        queries: &[include_str!("../queries/python.scm")],
        highlights: &[tree_sitter_python::HIGHLIGHTS_QUERY],
        prepare: Some(join_long_runs),
        compiled: OnceLock::new(),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "jsx", "mjs", "cjs"],
        tests: ECMASCRIPT_TESTS,
        grammar: Some(tree_sitter_javascript::LANGUAGE),
        queries: &[ECMASCRIPT, include_str!("../queries/javascript.scm"), JSX],
        highlights: &[tree_sitter_javascript::HIGHLIGHT_QUERY, tree_sitter_javascript::JSX_HIGHLIGHT_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "TypeScript",
        extensions: &["ts", "mts", "cts"],
        tests: ECMASCRIPT_TESTS,
        grammar: Some(tree_sitter_typescript::LANGUAGE_TYPESCRIPT),
        queries: &[ECMASCRIPT, TYPESCRIPT],
        highlights: &[tree_sitter_javascript::HIGHLIGHT_QUERY, tree_sitter_typescript::HIGHLIGHTS_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "TSX",
        extensions: &["tsx"],
        tests: ECMASCRIPT_TESTS,
        grammar: Some(tree_sitter_typescript::LANGUAGE_TSX),
        queries: &[ECMASCRIPT, TYPESCRIPT, JSX],
        highlights: &[
            tree_sitter_javascript::HIGHLIGHT_QUERY,
            tree_sitter_javascript::JSX_HIGHLIGHT_QUERY,
            tree_sitter_typescript::HIGHLIGHTS_QUERY,
        ],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "C",
        extensions: &["c"],
        tests: C_TESTS,
        grammar: Some(tree_sitter_c::LANGUAGE),
        queries: &[C],
        highlights: &[tree_sitter_c::HIGHLIGHT_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    },
    cpp("C++", &["cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "h++", "inl", "ipp", "tcc", "tpp"]),
    // A header may be in either language, and the grammar of C++ reads both.
    cpp("C or C++ headers", &["h"]),
    Language {
        name: "Go",
        extensions: &["go"],
        tests: TestNames {
            fixture_stems: &["*_test"],
            fixture_folders: &["testdata", "testutil*", "testhelper*"],
            ..NO_TESTS
        },
        grammar: Some(tree_sitter_go::LANGUAGE),
        queries: &[include_str!("../queries/go.scm")],
        highlights: &[tree_sitter_go::HIGHLIGHTS_QUERY, include_str!("../queries/go-highlights.scm")],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tests: TestNames { stems: &["test", "tests", "*_test", "*_tests"], fixture_folders: &["benches"], ..NO_TESTS },
        grammar: Some(tree_sitter_rust::LANGUAGE),
        queries: &[include_str!("../queries/rust.scm")],
        highlights: &[tree_sitter_rust::HIGHLIGHTS_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "Kotlin",
        extensions: &["kt", "kts"],
        tests: JVM_TESTS,
        grammar: Some(tree_sitter_kotlin_ng::LANGUAGE),
        queries: &[include_str!("../queries/kotlin.scm")],
        highlights: &[include_str!("../queries/kotlin-highlights.scm")],
        prepare: None,
        compiled: OnceLock::new(),
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        tests: TestNames { stems: &["*Test", "*Tests"], follow_functions: true, ..NO_TESTS },
        grammar: Some(tree_sitter_c_sharp::LANGUAGE),
        queries: &[include_str!("../queries/c-sharp.scm")],
        highlights: &[tree_sitter_c_sharp::HIGHLIGHTS_QUERY],
        prepare: None,
        compiled: OnceLock::new(),
    },
];

pub(crate) static TEXT: Language = Language {
    name: "Other text",
    extensions: &[],
    // As Ruby, Elixir, Dart, PHP, Scala and Swift name their tests.
    tests: TestNames {
        fixture_stems: &["*_test", "*_spec", "*Test", "*Tests"],
        fixture_folders: &["__tests__", "fixtures", "testdata"],
        ..NO_TESTS
    },
    grammar: None,
    queries: &[],
    highlights: &[],
    prepare: None,
    compiled: OnceLock::new(),
};
