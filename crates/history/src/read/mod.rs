//! Partial models of source files: an outline of a file's members, and a [`Unit`] for each member that is asked about.
//!
//! No query is compiled here, since that alone takes longer than most histories do. `roles` says what the grammars'
//! nodes mean.

mod cuts;
mod head;
mod lines;
mod outline;
mod pieces;
mod roles;
mod skim;
mod statements;
mod tree;
mod unit;

use std::hash::{BuildHasher, Hash};

pub(crate) use head::Head;
pub(crate) use outline::{Member, Outline, ROOT, Sort};
pub(crate) use pieces::{Home, Piece, assemble};
pub(crate) use roles::Shape;
pub(crate) use skim::skim;
pub(crate) use statements::{Statement, Variable};
pub(crate) use tree::{Token, TokenClass, Tree};
pub(crate) use unit::Unit;

/// Stands for a value in comparisons. No result depends on the order of digests.
pub(crate) fn digest(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Whether a byte can be part of a name.
pub(crate) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

#[cfg(test)]
mod tests {
    use faultlens_syntax::Language;

    use super::*;

    /// The members that the parser finds in the whole text, those in its pieces, and the number of pieces.
    fn members_both_ways(path: &str, text: &str) -> ([Vec<Member>; 2], usize) {
        let language = Language::of_path(path).unwrap();
        let (joined, _) = assemble(language.name, text, &|text| Piece::parse(language, text).into());
        let n_pieces = cuts::cut(language.name, text).len();
        let list = |outline: Outline| outline.members.into_iter().map(|it| Member { node: 0, ..it }).collect();
        ([Outline::of_tree(&Tree::parse(language, text), text), joined].map(list), n_pieces)
    }

    #[test]
    fn pieces_have_the_members_of_the_whole_file() {
        let python = "@tag\n\nclass A(\n  B,\n):\n  '''It's\n\n  def no(): (\n  '''\n\n  # One.\n  def one(s):\n    a = 1\n\n\
                      # b = 2\n    def inner(): pass\n\n  size = 2\n\nif a:\n  b = '('\n\nelse:\n  b = 2\n";
        let script = "export class A {\n  one() { return x.split(/['{]/); }\n\n  /** Two. */\n  two = () => `}\n\n  no() {`;\n}\n\n\
                      const b = 1;\n";
        let rust = "mod a {\n    impl<'a> A<'a> {\n        fn one(&'a self) { f('}', \"\n\n}\") }\n\n        #[inline]\n\n        \
                    fn two() {}\n    }\n}\n";
        let c = "#if A\nint one() { return 1; }\n\nint two;\n#endif\nint x;\n\n/* }\n\n*/\nint three()\n\n{\n}\n";
        let nested = "function a() {\n  const b = (x) => x;\n}\n\nfunction c() {\n  return {\n    d() {},\n  };\n}\n\n\
                      const e = {\n  f: 1,\n};\n\nfunction g() {\n  all.map((x) => x);\n}\n";
        let unclosed = "int one() {\n\nint two;\n";
        for (path, text, n_expected) in [
            ("a.py", python, 4),
            ("a.js", script, 3),
            ("a.js", nested, 4),
            ("a.rs", rust, 2),
            ("a.c", c, 2),
            ("a.c", unclosed, 1),
        ] {
            let ([whole, joined], n_pieces) = members_both_ways(path, text);
            assert_eq!((joined, n_pieces), (whole, n_expected), "{text}");
        }
    }

    #[test]
    fn skimming_finds_the_members_that_the_parser_does() {
        let text = r#"package a.b; import static c.D.*;
            @Note(value = {"}", "\"{"}, kind = A.class) public final class A<T extends Map<K, V>> {
                static { init('{', '\''); }
                Map<K, List<V>> first = new HashMap<K, List<V>>(), second[], third = { 1, 2 };
                String text = """
                    } class Not {""";
                boolean less = a < b, more = c > d; // int not;
                /* void not() {} */ <U> A(@Tag(1) U u) throws E { class Local { int inner; } }
                abstract int[] sizes();
                Runnable task = () -> { if (x) { run(); } };
                @interface Note { int kind() default 1; }
                record Pair(int left, int right) { Pair { check(); } }
                enum Size { SMALL, @Old LARGE(2); int bytes; }
            }
            interface B { void last(); }"#;
        let list = |outline: Outline| {
            let members = outline.members.iter().skip(1).filter(|it| it.sort != Sort::Anonymous);
            members.map(|it| (&text[it.name.range()], &text[it.span.range()], it.parent)).collect::<Vec<_>>()
        };
        let parsed = list(Outline::of_tree(&Tree::parse(Language::of_path("A.java").unwrap(), text), text));
        assert_eq!(parsed.len(), 23);
        assert_eq!(list(skim(text)), parsed);
    }
}
