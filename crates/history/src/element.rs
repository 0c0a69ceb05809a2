//! The things that can be tracked.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use faultlens_syntax::Span;

use crate::File;
use crate::declaration::Declaration;
use crate::read::{ROOT, Sort, TokenClass};

/// The characters of a block's head that its title shows.
const TITLE_LENGTH: usize = 60;

/// What an [`Element`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A method, a function or a constructor.
    Method,
    /// A local variable or a parameter.
    Variable,
    /// A statement that governs others, such as `if`, a loop, `try` or `catch`.
    Block,
    /// A field, a constant of an enum, or a variable at the top of a file.
    Field,
    /// A class, or any other declared type.
    Class,
}

impl Kind {
    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Method => "method",
            Self::Variable => "variable",
            Self::Block => "block",
            Self::Field => "field",
            Self::Class => "class",
        }
    }
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.to_ascii_lowercase().as_str() {
            "method" | "function" => Ok(Self::Method),
            "variable" | "parameter" => Ok(Self::Variable),
            "block" => Ok(Self::Block),
            "field" | "attribute" => Ok(Self::Field),
            "class" | "type" => Ok(Self::Class),
            _ => Err("the kinds are method, variable, block, field (or attribute) and class"),
        }
    }
}

/// Which part of a member an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    Block(usize),
    Variable(usize),
}

/// A method, variable, block, field or class in one version of a file.
#[derive(Clone, PartialEq)]
pub struct Element {
    pub(crate) host: Declaration,
    pub(crate) part: Part,
}

impl From<Declaration> for Element {
    fn from(host: Declaration) -> Self {
        Self { host, part: Part::Whole }
    }
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} at {}:{}", self.kind().name(), self.title(), self.path(), self.line())
    }
}

impl Element {
    /// What it is.
    pub fn kind(&self) -> Kind {
        match (self.part, self.host.sort()) {
            (Part::Block(_), _) => Kind::Block,
            (Part::Variable(_), _) => Kind::Variable,
            (Part::Whole, Sort::Function) => Kind::Method,
            (Part::Whole, Sort::Field | Sort::Constant) => Kind::Field,
            (Part::Whole, Sort::File | Sort::Class | Sort::Anonymous) => Kind::Class,
        }
    }

    /// Its name, or a block's keyword.
    pub fn name(&self) -> String {
        self.file().slice(self.name_span()).to_owned()
    }

    /// What tells it from others: `Cart.total(int)`, `sum in Cart.total(int)` or `if (sum > 0)`.
    pub fn title(&self) -> String {
        match self.part {
            Part::Whole if self.kind() == Kind::Method => {
                let unit = self.host.unit();
                let label = |it: &crate::read::Variable| match it.head.value_type.as_str() {
                    "" => self.file().slice(self.in_file(unit.tokens[it.name].span)).to_owned(),
                    value_type => value_type.to_owned(),
                };
                let parameters: Vec<_> = unit.parameters().iter().map(label).collect();
                format!("{}({})", self.host.qualified_name(), parameters.join(", "))
            }
            Part::Whole => self.host.qualified_name(),
            Part::Variable(_) if self.host.index == ROOT => self.name(),
            Part::Variable(_) => format!("{} in {}", self.name(), Self::from(self.host.clone()).title()),
            Part::Block(_) => {
                let head = self.file().slice(self.span()).lines().next().unwrap_or_default();
                let head = head.trim_end().trim_end_matches(['{', ':']).trim_end();
                match head.char_indices().nth(TITLE_LENGTH) {
                    Some((end, _)) => format!("{}…", &head[..end]),
                    None => head.to_owned(),
                }
            }
        }
    }

    /// The version of the file that it is in. That of an entry's element may know no other elements.
    pub fn file(&self) -> &File {
        &self.host.file
    }

    /// The path of its file.
    pub fn path(&self) -> &str {
        self.file().path()
    }

    /// The line of its name or keyword.
    pub fn line(&self) -> u32 {
        self.file().line_of(self.name_span().start)
    }

    /// Its first and last line, with the comment that documents it. Those of a class end where its body starts.
    pub fn lines(&self) -> RangeInclusive<u32> {
        let span = self.file().widen(self.span());
        self.file().line_of(span.start)..=self.file().line_of(span.end)
    }

    /// The text of [`Self::lines`].
    pub fn text(&self) -> &str {
        self.file().slice(self.file().widen(self.span()))
    }

    /// A variable or block in a method of an anonymous class, as a part of the function around that class.
    pub(crate) fn in_outer_function(&self) -> Option<Self> {
        let class = self.host.parent().filter(|it| it.sort() == Sort::Anonymous && self.part != Part::Whole)?;
        let host = class.parent().filter(|it| it.sort() == Sort::Function)?;
        let unit = host.unit();
        let parts = (0..unit.variables.len()).map(Part::Variable).chain((0..unit.statements.len()).map(Part::Block));
        let is_same =
            |it: &Self| it.kind() == self.kind() && it.span() == self.span() && it.name_span() == self.name_span();
        parts.map(|part| Self { host: host.clone(), part }).find(is_same)
    }

    pub(crate) fn span(&self) -> Span {
        let member = self.host.member();
        match self.part {
            Part::Whole if member.sort == Sort::Class => Span { start: member.doc_start, end: member.body_start },
            Part::Whole => Span { start: member.doc_start, ..member.span },
            Part::Block(at) => self.in_file(self.host.unit().statements[at].span),
            Part::Variable(at) => self.in_file(self.host.unit().variables[at].span),
        }
    }

    pub(crate) fn name_span(&self) -> Span {
        match self.part {
            Part::Whole => self.host.member().name,
            Part::Variable(at) => {
                let unit = self.host.unit();
                self.in_file(unit.tokens[unit.variables[at].name].span)
            }
            Part::Block(at) => {
                let unit = self.host.unit();
                let statement = &unit.statements[at];
                let keyword = unit.tokens[statement.tokens.clone()].iter().find(|it| it.class == TokenClass::Keyword);
                self.in_file(keyword.map_or(statement.span, |it| it.span))
            }
        }
    }

    fn in_file(&self, span: Span) -> Span {
        let Span { start, end } = self.host.member().span;
        Span { start: end.min(start + span.start), end: end.min(start + span.end) }
    }
}
