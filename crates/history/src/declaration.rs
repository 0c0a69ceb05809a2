//! A class, a function or a field in one version of a file.

use std::iter::successors;
use std::rc::Rc;

use faultlens_syntax::Span;

use crate::File;
use crate::read::{Member, ROOT, Sort, Unit, is_word};

#[derive(Clone)]
pub(crate) struct Declaration {
    pub file: File,
    pub index: usize,
}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.file.is(&other.file)
    }
}

impl Declaration {
    pub fn member(&self) -> &Member {
        &self.file.outline().members[self.index]
    }

    pub fn sort(&self) -> Sort {
        self.member().sort
    }

    pub fn name(&self) -> &str {
        self.file.slice(self.member().name)
    }

    /// The name by which it is paired. A constructor keeps it when its class is renamed.
    pub fn key(&self) -> (Sort, &str) {
        (self.sort(), if self.is_constructor() { "<new>" } else { self.name() })
    }

    pub fn is_constructor(&self) -> bool {
        let container = &self.file.outline().members[self.member().parent];
        self.sort() == Sort::Function && container.sort == Sort::Class && self.file.slice(container.name) == self.name()
    }

    pub fn has_body(&self) -> bool {
        self.member().body_start < self.member().span.end
    }

    pub fn code(&self) -> &str {
        self.file.slice(self.member().span)
    }

    /// Its code before its body.
    pub fn heading(&self) -> &str {
        self.file.slice(Span { end: self.member().body_start, ..self.member().span })
    }

    /// Its code, but for a class without its members.
    pub fn own_code(&self) -> &str {
        if self.sort() == Sort::Class { self.heading() } else { self.code() }
    }

    /// The comment above it.
    pub fn doc(&self) -> &str {
        self.file.slice(Span { start: self.member().doc_start, end: self.member().span.start })
    }

    pub fn unit(&self) -> Rc<Unit> {
        self.file.unit(self)
    }

    pub fn parent(&self) -> Option<Self> {
        (self.index != ROOT).then(|| Self { file: self.file.clone(), index: self.member().parent })
    }

    pub fn children(&self) -> impl Iterator<Item = Self> {
        self.file.outline().children(self.index).map(|index| Self { file: self.file.clone(), index })
    }

    /// The names of the members around it and its own, joined by dots.
    pub fn qualified_name(&self) -> String {
        let chain: Vec<_> = successors(Some(self.clone()), Self::parent).filter(|it| it.index != ROOT).collect();
        chain.iter().rev().map(Self::name).collect::<Vec<_>>().join(".")
    }

    /// The qualified name of what it lies in, which is empty at the top of a file.
    pub fn container_name(&self) -> String {
        self.parent().map(|it| it.qualified_name()).unwrap_or_default()
    }

    /// The types of its parameters and of its result.
    pub fn signature(&self) -> Vec<String> {
        let unit = self.unit();
        unit.parameters().iter().map(|it| &it.head).chain([&unit.head]).map(|it| it.value_type.clone()).collect()
    }
}

/// Whether a text has a name as a whole word. It is a quick test before anything is parsed.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    let is_word_at = |at: usize| text.as_bytes().get(at).is_some_and(|&it| is_word(it));
    let is_whole = |at: usize| !is_word_at(at.wrapping_sub(1)) && !is_word_at(at + word.len());
    // Most texts lack it, and `contains` sees that without building a searcher.
    !word.is_empty() && text.contains(word) && memchr::memmem::find_iter(text.as_bytes(), word).any(is_whole)
}
