//! Finding the element, and walking the commits: merges, edits, large commits and broken code.

mod support;

use faultlens_history::{Element, Kind, Step, Tracker, Versions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use support::{Project, line_of};

const PATH: &str = "Cart.java";
const CART: &str = "/**
 * A cart.
 */
@Entity
class Cart {
    int width, height = 2;

    // Adds up.

    /** The price. */
    @Cached
    int total(int rate, int fee) {
        for (Item item : items) if (item.isFree()) {
            count++;
        } else if (rate > 0) {
            sum += item.price();
        }
        return sum + 1;
    }

    void clear() {
        items.clear();
    }

    enum Size { SMALL, LARGE(2) }
}
";

#[test]
fn an_element_is_named_by_line_kind_and_name() {
    let file = Versions::default().edited(PATH, CART).unwrap();
    let find = |marker, kind, name| file.find(line_of(CART, marker), kind, name).map(|it| it.title());
    for (marker, kind, name, title) in [
        ("A cart", None, None, "Cart"),
        ("@Entity", Some(Kind::Class), None, "Cart"),
        ("count++", Some(Kind::Class), None, "Cart"),
        ("Adds up", None, None, "Cart.total(int, int)"),
        ("The price", Some(Kind::Method), Some("total"), "Cart.total(int, int)"),
        ("count++", None, None, "Cart.total(int, int)"),
        ("width", None, None, "Cart.width"),
        ("width", Some(Kind::Field), Some("height"), "Cart.height"),
        ("int total", Some(Kind::Variable), None, "rate in Cart.total(int, int)"),
        ("@Cached", None, Some("fee"), "fee in Cart.total(int, int)"),
        ("sum +=", Some(Kind::Variable), Some("item"), "item in Cart.total(int, int)"),
        ("for (", Some(Kind::Block), Some("IF_STATEMENT"), "if (item.isFree())"),
        ("else if", Some(Kind::Block), None, "if (rate > 0)"),
        ("count++", Some(Kind::Block), None, "if (item.isFree())"),
        ("else if", Some(Kind::Block), Some("total"), "if (rate > 0)"),
        ("else if", None, Some("total"), "Cart.total(int, int)"),
        ("A cart", None, Some("clear"), "Cart.clear()"),
        ("enum", Some(Kind::Class), None, "Cart.Size"),
        ("enum", None, Some("Size.LARGE"), "Cart.Size.LARGE"),
    ] {
        assert_eq!(find(marker, kind, name).unwrap(), title, "{marker}");
    }
    let error = find("items.clear", Some(Kind::Block), None).unwrap_err().to_string();
    assert_eq!(error, "Cart.java has no block at line 22. It has: method clear, class Cart");
    assert_eq!(file.find(99, None, None).unwrap_err().to_string(), "Cart.java has no line 99: its last is 26");
    assert!(file.find(0, None, None).is_err());
}

#[test]
fn a_merge_and_the_branch_that_it_brings_are_both_told() {
    let mut project = Project::new(PATH, CART);
    project.replace(PATH, &[("sum + 1", "sum + 2")]);
    let main = CART.replace("items.clear()", "items.reset()");
    project.write_on(&[1], &[(PATH, Some(&main))]);
    project.write_on(&[3, 2], &[(PATH, Some(&main.replace("sum + 1", "sum + 2")))]);
    let entries = project.entries(PATH, "int total", Kind::Method, None);
    assert_eq!(project.describe(&entries), ["4: body change", "2: body change", "1: introduced"]);
    let flags: Vec<_> = entries.iter().map(|it| (it.repeats_branch, it.is_on_branch)).collect();
    assert_eq!(flags, [(true, false), (false, true), (false, false)]);
    assert_eq!(project.history(PATH, "void clear", Kind::Method), ["3: body change", "1: introduced"]);
}

#[test]
fn a_change_that_a_merge_threw_away_is_no_part_of_the_history() {
    let mut project = Project::new(PATH, CART);
    project.replace(PATH, &[("sum + 1", "sum + 2")]);
    project.write_on(&[1], &[(PATH, Some(&CART.replace("items.clear()", "items.reset()")))]);
    project.write_on(&[3, 2], &[(PATH, Some(&CART.replace("items.clear()", "items.drop()")))]);
    assert_eq!(project.history(PATH, "int total", Kind::Method), ["1: introduced"]);
}

#[test]
fn an_uncommitted_edit_is_the_newest_step_and_line_ends_are_no_edit() {
    let project = Project::new(PATH, CART);
    let history = |path: &str, text: &str| {
        let versions = Versions::default();
        let element = versions.edited(path, text).unwrap().find(line_of(CART, "int total"), None, None).unwrap();
        let tracker = Tracker::from_edit(&versions, project.commits[0], element);
        project.describe(&tracker.finish(&project.script.repository().unwrap()).unwrap())
    };
    assert_eq!(history(PATH, &CART.replace("total", "price")), ["edit: rename", "1: introduced"]);
    assert_eq!(history(PATH, &format!("\u{feff}{}", CART.replace('\n', "\r\n"))), ["1: introduced"]);
    assert_eq!(history("New.java", CART), ["edit: introduced"]);
}

#[test]
fn a_large_commit_is_searched_in_several_steps() {
    let others: Vec<_> = (0..200).map(|n| (format!("A{n}.java"), format!("class A{n} {{ int total; }}"))).collect();
    let mut project = Project::default();
    project.write(
        &others.iter().map(|(path, text)| (&**path, Some(&**text))).chain([(PATH, Some(CART))]).collect::<Vec<_>>(),
    );
    let renamed = CART.replace("Cart", "Basket");
    project.write(
        &others
            .iter()
            .map(|(path, _)| (&**path, None))
            .chain([(PATH, None), ("Basket.java", Some(&*renamed))])
            .collect::<Vec<_>>(),
    );
    let (repository, versions) = (project.script.repository().unwrap(), Versions::default());
    let element = versions.at(&repository, project.commits[1], "Basket.java").unwrap().find(12, None, None).unwrap();
    let mut tracker = Tracker::new(&versions, project.commits[1], element);
    let n_pauses = (0..).take_while(|_| matches!(tracker.step(&repository).unwrap(), Step::Working)).count();
    assert!(n_pauses > 5, "{n_pauses}");
    assert_eq!(project.history("Basket.java", "int total", Kind::Method), ["2: container change", "1: introduced"]);
}

#[test]
fn only_versions_in_which_the_element_changed_are_parsed() {
    let python = "def total():\n    return 1\n\ndef other():\n    pass\n\ndef clear():\n    return 100\n";
    for (path, text, line) in
        [(PATH, CART.replace("items.clear()", "drop(100)"), 12), ("cart.py", python.to_owned(), 1)]
    {
        let mut project = Project::new(path, &text);
        (100..130).for_each(|n| project.replace(path, &[(&n.to_string(), &(n + 1).to_string())]));
        let (repository, versions, head) =
            (project.script.repository().unwrap(), Versions::default(), project.commits[30]);
        let track = |element: Element| Tracker::new(&versions, head, element).finish(&repository).unwrap().len();
        assert_eq!(track(versions.at(&repository, head, path).unwrap().find(line, None, None).unwrap()), 1);
        assert!(versions.n_parsed_bytes() <= 2 * text.len(), "{path}");
    }
}

#[test]
fn a_method_that_changed_is_parsed_without_the_rest_of_its_file() {
    for (path, opening, method, closing) in [
        ("A.java", "class A {\n", "    int NAME() {\n        return 100;\n    }\n\n", "}\n"),
        ("a.py", "class A:\n", "    @cached\n    def NAME(self):\n        return 100\n\n", ""),
        ("a.rs", "impl A {\n", "    /// A number.\n    fn NAME() -> u8 {\n        100\n    }\n\n", "}\n"),
        ("a.go", "package a\n\n", "func NAME() int {\n\treturn 100\n}\n\n", ""),
    ] {
        let methods: String = (0..99).map(|n| method.replace("NAME", &format!("get{n}"))).collect();
        let text = [opening, &methods, closing].concat();
        let mut project = Project::new(path, &text);
        (100..120).for_each(|n| project.replace(path, &[(&n.to_string(), &(n + 1).to_string())]));
        let (repository, versions, head) =
            (project.script.repository().unwrap(), Versions::default(), project.commits[20]);
        let element = versions.at(&repository, head, path).unwrap().find(line_of(&text, "get50"), None, None).unwrap();
        let entries = Tracker::new(&versions, head, element.clone()).finish(&repository).unwrap();
        let expected = (2..=21).rev().map(|n| format!("{n}: body change")).chain(["1: introduced".to_owned()]);
        assert_eq!(project.describe(&entries), expected.collect::<Vec<_>>(), "{path}");
        assert!(entries.iter().all(|it| it.after.lines() == element.lines()), "{path}");
        assert!(versions.n_parsed_bytes() < 3 * text.len(), "{path}");
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nest = |open: &str, close: &str| {
        format!("class A {{\nvoid f() {{ {} g(1); {} }} }}", open.repeat(3000), close.repeat(3000))
    };
    for text in [nest("if (a) {", "}"), nest("if (a) b(); else ", ""), nest("new B() { void f() {", "}};")] {
        let mut project = Project::new(PATH, &text);
        project.replace(PATH, &[("g(1)", "g(2)")]);
        assert_eq!(project.history(PATH, "void f", Kind::Method), ["2: body change", "1: introduced"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Whatever is committed, each element of it has a history that ends where it was introduced.
    #[test]
    fn broken_code_has_a_history(
        extension in prop::sample::select(vec!["java", "py", "ts", "rs", "cpp", "kt", "cs", "go"]),
        edits in prop::collection::vec((0..CART.len(), 0..12_usize, "[(){}<>;,=@\"'/*é\\\\\n a]{0,3}"), 1..5),
        line in 1..24_u32,
    ) {
        let path = format!("Cart.{extension}");
        let mut project = Project::new(&path, CART);
        for (start, length, insert) in edits {
            let mut text = project.text(&path);
            text.replace_range(text.floor_char_boundary(start)..text.floor_char_boundary(start + length), &insert);
            project.write(&[(&path, Some(&text))]);
        }
        let (repository, versions) = (project.script.repository().unwrap(), Versions::default());
        let head = *project.commits.last().unwrap();
        for element in versions.at(&repository, head, &path).unwrap().elements_at(line) {
            let entries = Tracker::new(&versions, head, element).finish(&repository).unwrap();
            prop_assert!(entries.last().is_some_and(|it| it.before.is_none()));
            for element in entries.iter().flat_map(|it| it.before.iter().chain([&it.after])) {
                prop_assert!(element.file().text().contains(element.text()), "{element:?}");
            }
        }
    }
}

#[test]
fn a_commit_comes_after_its_children_whatever_the_clocks_say() {
    let text = |a: u8, b: u8| format!("class A {{\nvoid run() {{\nfirst({a});\nsecond({b});\n}}\n}}\n");
    for days in [[0; 5], [1, 2, 0, 0, 3]] {
        let mut project = Project::default();
        let commits: [(&[usize], _); 5] =
            [(&[], text(0, 0)), (&[1], text(1, 0)), (&[2], text(1, 1)), (&[3], text(1, 2)), (&[2, 4], text(2, 2))];
        for (day, (parents, text)) in days.into_iter().zip(commits) {
            project.script.day = Some(day);
            project.write_on(parents, &[("A.java", Some(&text))]);
        }
        let expected = ["5: body change", "4: body change", "3: body change", "2: body change", "1: introduced"];
        assert_eq!(project.history("A.java", "run", Kind::Method), expected);
    }
}

#[test]
fn branches_that_meet_again_are_walked_once() {
    let text = |a: usize, b: usize| format!("A = {a}\nB = {b}\nC = 0\n\ndef run():\n    return 1\n");
    let mut project = Project::new("a.py", &text(0, 0));
    for n in 0..12 {
        let base = 3 * n + 1;
        project.write_on(&[base], &[("a.py", Some(&text(n + 1, n)))]);
        project.write_on(&[base], &[("a.py", Some(&text(n, n + 1)))]);
        project.write_on(&[base + 1, base + 2], &[("a.py", Some(&text(n + 1, n + 1)))]);
    }
    let (repository, versions, head) = (project.script.repository().unwrap(), Versions::default(), project.commits[36]);
    let element = versions.at(&repository, head, "a.py").unwrap().find(5, None, None).unwrap();
    let mut tracker = Tracker::new(&versions, head, element);
    let n_steps = (0..).take_while(|_| !matches!(tracker.step(&repository).unwrap(), Step::Done)).count();
    assert!(n_steps < 4 * project.commits.len(), "{n_steps}");
}

#[test]
fn a_changed_signature_is_found_without_parsing_the_other_bodies() {
    for (path, opening, heading, statement, end, closing) in [
        ("a.py", "class A:\n", "    def NAME(self, p0):\n", "        work(1, 2, 3)\n", "\n", ""),
        ("a.js", "class A {\n", "  NAME(p0) {\n", "    work(1, 2, 3);\n", "  }\n\n", "}\n"),
        ("a.c", "", "int NAME(int p0)\n{\n", "    work(1, 2, 3);\n", "}\n\n", ""),
    ] {
        let method = |n| [&heading.replace("NAME", &format!("get{n}")), &statement.repeat(20), end].concat();
        let text = [opening, &(0..60).map(method).collect::<String>(), closing].concat();
        let mut project = Project::new(path, &text);
        let own = |n: usize| heading.replace("NAME", "get50").replace("p0", &format!("p{n}"));
        (0..5).for_each(|n| project.replace(path, &[(&own(n), &own(n + 1))]));
        let (repository, versions, head) =
            (project.script.repository().unwrap(), Versions::default(), project.commits[5]);
        let element = versions.at(&repository, head, path).unwrap().find(line_of(&text, "get50"), None, None).unwrap();
        let entries = Tracker::new(&versions, head, element).finish(&repository).unwrap();
        let expected = (2..=6).rev().map(|n| format!("{n}: parameter change")).chain(["1: introduced".to_owned()]);
        assert_eq!(project.describe(&entries), expected.collect::<Vec<_>>(), "{path}");
        assert!(versions.n_parsed_bytes() < text.len() / 2, "{path}");
    }
}
