//! What Java's tools call a line's class, and where they take its statement to start.

use faultlens_core::paths;
use faultlens_syntax::{Definition, NodeKind, Source, Span};

fn in_package(source: &Source, name: &str) -> String {
    source.outline().package.map_or_else(|| name.to_owned(), |package| format!("{}.{name}", source.slice(package)))
}

/// The class from which SimFix and TBar make the file's path. They cut it at a `$`, so a file that has one in its name
/// is beyond their reach. A second top-level class goes by its file's name too.
pub(super) fn file_class(path: &str, source: &Source) -> Option<String> {
    let class = in_package(source, paths::file_name(path).strip_suffix(".java")?);
    class.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.').then_some(class)
}

/// The binary name of the innermost named type around a line: `org.example.Outer$Inner`. The lines of an anonymous
/// class go by the named type around it, as they do in Arja.
pub(super) fn binary_name(source: &Source, line: u32) -> Option<String> {
    let line = source.trimmed_line(line)?;
    let is_around = |it: &&Definition| it.span.start <= line.start && line.start < it.span.end;
    let is_on_it = |it: &&Definition| line.contains(Span { end: it.span.start, ..it.span });
    let types = &source.outline().types;
    let class = types.iter().rfind(is_around).or_else(|| types.iter().find(is_on_it))?;
    Some(name_of(source, class.span))
}

/// Follows section 13.1 of the Java Language Specification. Compilers number the anonymous classes of a type, and its
/// local classes of one name, from 1 in source order.
fn name_of(source: &Source, class: Span) -> String {
    let outline = source.outline();
    let classes = || {
        let named = outline.types.iter().map(|it| (it.span, source.slice(it.name)));
        named.chain(outline.anonymous_types.iter().map(|&span| (span, "")))
    };
    let parent_of = |class: Span| {
        classes().map(|it| it.0).filter(|it| *it != class && it.contains(class)).max_by_key(|it| it.start)
    };
    let is_member = |(class, name): (Span, &str)| {
        !name.is_empty() && statements_around(source, class.start).next().is_none_or(|it| it != class)
    };
    let name = classes().find(|it| it.0 == class).map_or("", |it| it.1);
    let Some(parent) = parent_of(class) else { return in_package(source, name) };
    let is_namesake = |&other: &(Span, &str)| {
        other.1 == name && other.0.start <= class.start && !is_member(other) && parent_of(other.0) == Some(parent)
    };
    let number =
        if is_member((class, name)) { String::new() } else { classes().filter(is_namesake).count().to_string() };
    format!("{}${number}{name}", name_of(source, parent))
}

/// The statements that hold a byte, innermost first.
fn statements_around(source: &Source, offset: u32) -> impl Iterator<Item = Span> {
    let nodes = &source.outline().nodes;
    let started = nodes[..nodes.partition_point(|node| node.span.start <= offset)].iter().rev();
    started.filter(move |node| node.kind == NodeKind::Statement && offset < node.span.end).map(|node| node.span)
}

/// The statements that start on a line. A block is none here.
fn statements_on(source: &Source, line: u32) -> impl Iterator<Item = &str> {
    let (span, nodes) = (source.trimmed_line(line).unwrap_or_default(), &source.outline().nodes);
    let ahead = nodes[nodes.partition_point(|node| node.span.start < span.start)..].iter();
    let on_line = ahead.take_while(move |node| node.span.start < span.end);
    let statements = on_line.filter(|node| node.kind == NodeKind::Statement).map(|node| source.slice(node.span));
    statements.filter(|text| !text.starts_with('{'))
}

/// The first line of the statement that a line belongs to, so `} else {` leads to its `if`. A field and a method's
/// signature are in none.
pub(super) fn statement_line(source: &Source, line: u32) -> Option<u32> {
    let span = source.trimmed_line(line)?;
    if statements_on(source, line).next().is_some() {
        return Some(line);
    }
    let statement = statements_around(source, span.start).find(|it| !source.slice(*it).starts_with('{'))?;
    Some(source.line_of(statement.start))
}

/// Whether all that starts on a line is `this(…)` or `super(…)`.
pub(super) fn only_calls_constructor(source: &Source, line: u32) -> bool {
    statements_on(source, line).all(|text| matches!(text.split('(').next().map(str::trim_end), Some("this" | "super")))
}

#[cfg(test)]
mod tests {
    use faultlens_syntax::Language;

    use super::*;

    fn parse(text: &str) -> Source {
        Source::parse(Language::of_path("A.java").unwrap(), text.to_owned())
    }

    /// The names are those of the class files that javac 17 writes for this text.
    #[test]
    fn binary_names() {
        let source = parse(
            "package p;
            class A {
              static class In { enum Deep { X { class OfConstant {
                int a; } } } }
              void f() { class Local {
                int b; } }
              void g() { class Local {
                int c; }
                new Object() { class Member {
                  int d; }
                  int e; }; }
            }
            class Second {
              int h; }",
        );
        let names = [2, 4, 6, 8, 10, 11, 14].map(|line| binary_name(&source, line).unwrap());
        let expected = ["A", "A$In$Deep$1$OfConstant", "A$1Local", "A$2Local", "A$1$Member", "A", "Second"];
        assert_eq!(names, expected.map(|name| format!("p.{name}")));
        assert_eq!(binary_name(&source, 1), None);
    }

    #[test]
    fn a_call_of_a_constructor_is_told_from_one_of_a_method() {
        let source = parse("class A {\nA() { this (1); }\nA(int a) { super(); f(); }\nvoid f() { super.f(); }\n}");
        assert_eq!([2, 3, 4].map(|line| only_calls_constructor(&source, line)), [true, false, false]);
    }

    #[test]
    fn a_line_leads_to_the_start_of_its_statement() {
        let source = parse(
            "class A {
              int field = 1;
              int f(int a) {
                if (a > 0 &&
                    a < 9) {
                  a = g(a,
                        2);
                } else if (a == 0) {
                  a++;
                } else {
                  a--;
                }
                return a;
              }
            }",
        );
        let starts: Vec<_> = (1..=16).map(|line| statement_line(&source, line).unwrap_or(0)).collect();
        assert_eq!(starts, [0, 0, 0, 4, 4, 6, 6, 8, 9, 8, 11, 8, 13, 0, 0, 0]);
    }
}
