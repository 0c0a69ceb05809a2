//! The same small program in each language, with what the query files make of each line.

use std::fmt::Write;
use std::fs;

use faultlens_syntax::{Language, NodeKind, Role, Source};

const EXTENSIONS: [&str; 9] = ["c", "cpp", "cs", "go", "js", "kt", "rs", "ts", "tsx"];

fn sample(extension: &str) -> String {
    fs::read_to_string(format!("tests/samples/cart.{extension}")).expect("there is a sample")
}

fn parse(extension: &str, text: &str) -> Source {
    Source::parse(Language::of_path(&format!("a.{extension}")).expect("a known extension"), text.to_owned())
}

/// Each line's scope, and what starts on it.
fn annotate(source: &Source) -> String {
    let outline = source.outline();
    let mut table = String::new();
    for line in 1..=source.n_lines() {
        let starts_here = |start| source.line_of(start) == line;
        let nodes = outline.nodes.iter().filter(|node| starts_here(node.span.start));
        let told = nodes.filter(|node| node.kind == NodeKind::Statement || node.role == Role::String);
        let mut marks: Vec<_> = told.map(|node| format!("{:?}", node.role).to_lowercase()).collect();
        for (label, spans) in [("import", &outline.imports), ("comment", &outline.comments)] {
            marks.extend(spans.iter().filter(|span| starts_here(span.start)).map(|_| label.to_owned()));
        }
        marks.extend(source.is_test_item(line).then(|| "test".to_owned()));
        let (scope, text) = (source.scope_at(line), source.line_span(line).map(|span| source.slice(span)));
        let row = format!("{:18} {:30} {}", scope.unwrap_or_default(), marks.join(" "), text.unwrap_or_default());
        writeln!(table, "{}", row.trim_end()).expect("a string takes any text");
    }
    table
}

#[test]
fn scopes_and_roles() {
    for extension in EXTENSIONS {
        let source = parse(extension, &sample(extension));
        assert!(!source.outline().has_errors && !source.outline().declares_tests, "{extension}");
        insta::assert_snapshot!(extension, annotate(&source));
    }
}

#[test]
fn every_language_has_colours() {
    for extension in EXTENSIONS {
        let source = parse(extension, &sample(extension));
        let class_of = |word: &str| {
            let at = source.text().find(word).expect("the sample has the word") as u32;
            source.highlights().iter().find(|it| it.span.start <= at && at < it.span.end).map(|it| it.class)
        };
        assert_eq!(["return", "A cart", "\""].map(class_of), ["keyword", "comment", "string"].map(Some), "{extension}");
        for class in ["function", "type"].into_iter().filter(|&class| (extension, class) != ("js", "type")) {
            assert!(source.highlights().iter().any(|it| it.class == class), "{extension} has no {class}");
        }
    }
}

#[test]
fn a_stray_byte_in_a_comment_or_a_string_changes_nothing() {
    for extension in EXTENSIONS {
        let with = |stray: &str| {
            let text =
                sample(extension).replace("A cart", &format!("A c{stray}rt")).replace("no ", &format!("n{stray} "));
            let source = parse(extension, &text);
            (source.outline().has_errors, annotate(&source).replace(stray, "~"))
        };
        assert_eq!(with("\u{fffd}"), with("~"), "{extension}");
    }
}

#[test]
fn frameworks_declare_tests() {
    for (extension, text, function) in [
        ("js", "describe('cart', () => {\n it('is empty', () => {}) })", "is empty"),
        ("ts", "test.each([1])('adds %i', (n: number) => {})\nfunction help() {}", "help"),
        ("cpp", "TEST_F(CartTest,\n IsEmpty) { EXPECT_EQ(1, 2); }", "IsEmpty"),
        ("cpp", "TEST_CASE(\"empty\") { }\nvoid help() {}", "help"),
        ("c", "\nint main(void) { RUN_TEST(test_empty); }", "main"),
        ("kt", "class CartTest {\n @Test fun `is empty`() {}\n}", "CartTest.`is empty`"),
        ("kt", "\nclass CartTest : StringSpec({ })\n", "CartTest"),
        ("cs", "class CartTests {\n [Xunit.Fact] public void IsEmpty() {} }", "CartTests.IsEmpty"),
        ("rs", "#![cfg(test)]\nfn help() {}", "help"),
    ] {
        let source = parse(extension, text);
        assert!(source.outline().declares_tests, "{text}");
        assert_eq!(source.scope_at(2).as_deref(), Some(function));
    }
    let look_alike = "function check(s) { test('a', () => s); }\n/a/.test('a', () => 1);";
    assert!(!parse("js", look_alike).outline().declares_tests);
}

#[test]
fn classes_are_found_by_their_full_names() {
    let types = |extension| parse(extension, &sample(extension)).qualified_types().collect::<Vec<_>>();
    assert_eq!([types("kt"), types("cs")], [["org.shop.Cart"], ["Org.Shop.Cart"]]);
}

#[test]
fn other_text_is_lines_and_words() {
    let source = Source::parse(Language::text(), "def net_price(é)\r\n\r\n  é * 0.8\r\n}".to_owned());
    let nodes: Vec<_> = source.outline().nodes.iter().map(|node| source.slice(node.span)).collect();
    assert_eq!(nodes, ["def net_price(é)", "def", "net_price", "é", "é * 0.8", "é"]);
    assert_eq!(source.highlights(), []);
}
