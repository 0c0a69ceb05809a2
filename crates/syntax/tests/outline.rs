//! What each language's query file finds.

use faultlens_syntax::{Definition, Language, NodeKind, Source, Span};

fn parse(path: &str, text: &str) -> Source {
    Source::parse(Language::of_path(path).expect("a known extension"), text.to_owned())
}

fn describe(source: &Source) -> String {
    let outline = source.outline();
    let lines = |span: Span| format!("{}-{}", source.lines_of(span).start(), source.lines_of(span).end());
    let definitions =
        |list: &[Definition]| list.iter().map(|it| format!("{} {}", source.slice(it.name), lines(it.span))).collect();
    let nodes = |kind| outline.nodes.iter().filter(move |node| node.kind == kind).map(|node| node.span);
    let rows: [(&str, Vec<String>); 5] = [
        ("types", definitions(&outline.types)),
        ("functions", definitions(&outline.functions)),
        ("statements", nodes(NodeKind::Statement).map(lines).collect()),
        ("names", nodes(NodeKind::Name).map(|span| source.slice(span).to_owned()).collect()),
        ("comments", outline.comments.iter().chain(&outline.docs).map(|&span| lines(span)).collect()),
    ];
    rows.map(|(label, items)| format!("{label}: {}", items.join(", "))).join("\n")
}

const JAVA: &str = "\
package shop;
/** A cart. */
class Cart {
  Cart() {}
  enum State { OPEN }
  int total(int rate) {
    if (rate > 0) // taxed
      return net *
        rate;
    return net;
  }
}";

#[test]
fn java() {
    let source = parse("Cart.java", JAVA);
    insta::assert_snapshot!(describe(&source), @r"
    types: Cart 3-12, State 5-5
    functions: Cart 4-4, total 6-11
    statements: 4-4, 6-11, 7-9, 8-9, 10-10
    names: shop, Cart, Cart, State, OPEN, total, rate, rate, net, rate, net
    comments: 2-2, 7-7
    ");
    assert_eq!(source.scope_at(9).as_deref(), Some("Cart.total"));
    assert_eq!(source.qualified_types().collect::<Vec<_>>(), ["shop.Cart"]);
    assert_eq!([2, 7, 13].map(|line| source.has_code(line)), [false, true, false]);
}

#[test]
fn python() {
    let text = "class Cart:\n    \"\"\"A cart.\"\"\"\n    def total(self):  # net\n        for item in self:\n            yield item\n\nx = 1\n";
    let source = parse("cart.py", text);
    insta::assert_snapshot!(describe(&source), @r"
    types: Cart 1-5
    functions: total 3-5
    statements: 3-5, 4-5, 5-5, 7-7
    names: Cart, total, self, item, self, item, x
    comments: 3-3, 2-2
    ");
    assert_eq!([5, 7].map(|line| source.scope_at(line)), [Some("Cart.total".to_owned()), None]);
}

#[test]
fn every_line_ending_gives_the_same_outline() {
    for ending in ["\r\n", "\r"] {
        assert_eq!(describe(&parse("Cart.java", &JAVA.replace('\n', ending))), describe(&parse("Cart.java", JAVA)));
    }
}

#[test]
fn a_syntax_error_costs_only_its_surroundings() {
    let source = parse("Cart.java", &JAVA.replace("Cart() {}", "Cart() { int = ; }"));
    assert!(source.outline().has_errors);
    assert!(describe(&source).contains("total 6-11"));
}

#[test]
fn highlights_name_the_classes() {
    let source = parse("a.py", "def f():\n    return 'é'  # c\n");
    let classes: Vec<_> = source.highlights().iter().map(|it| (source.slice(it.span), it.class)).collect();
    assert_eq!(
        classes,
        [("def", "keyword"), ("f", "function"), ("return", "keyword"), ("'é'", "string"), ("# c", "comment")]
    );
}

#[test]
fn a_long_run_of_python_comments_is_one_comment() {
    let run = "# note\n\n".repeat(200);
    let source = parse("a.py", &format!("def f():\n    x = 1\n{run}y = '''\n{run}# end'''\ndef g(): pass\n{run}"));
    let outline = describe(&source);
    assert!(outline.contains("statements: 1-2, 2-2, 403-804, 805-805, 805-805\n"), "{outline}");
    assert!(outline.ends_with("comments: 3-401, 806-1204"), "{outline}");
    assert_eq!([2, 3, 201, 403].map(|line| source.has_code(line)), [true, false, false, true]);
}
