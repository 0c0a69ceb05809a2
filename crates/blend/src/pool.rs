//! The functions of the files that any witness has named, and how a text's words match them.

use std::collections::BTreeSet;

use faultlens_core::{FileId, Location};
use faultlens_retrieval::{Passage, PassageScores, Query, Terms, rank_files};
use faultlens_syntax::{Definition, Span};

use crate::clues::{Clues, File};

/// A function, or all of a file that is outside its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Unit {
    pub(crate) file: FileId,
    pub(crate) function: Option<u32>,
}

impl Unit {
    pub(crate) fn of(clues: &Clues<'_>, at: Location) -> Self {
        Self { file: at.file, function: clues.file(at.file).line(at.line).function }
    }
}

pub(crate) struct Member<'a> {
    pub(crate) unit: Unit,
    pub(crate) file: File<'a>,
    /// Empty outside functions.
    pub(crate) name: &'a str,
    /// The name of the innermost type around it, or else its file's stem.
    pub(crate) type_name: &'a str,
}

impl Member<'_> {
    pub(crate) fn is_constructor(&self) -> bool {
        self.name == self.type_name || matches!(self.name, "__init__" | "constructor")
    }

    /// The names that people know its place by.
    pub(crate) fn owners(&self) -> [&str; 2] {
        [self.file.stem(), self.type_name]
    }
}

/// Members are sorted by unit.
pub(crate) struct Pool<'a> {
    pub(crate) members: Vec<Member<'a>>,
    /// Each member's text, with the comment above it.
    pub(crate) bodies: Vec<Passage<'a>>,
    pub(crate) names: Vec<Passage<'a>>,
    /// The distinct names of the members' types and of all the program's files, sorted.
    owners: Vec<(&'a str, Terms)>,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(clues: &Clues<'a>, files: &BTreeSet<FileId>) -> Self {
        let mut pool = Self { members: Vec::new(), bodies: Vec::new(), names: Vec::new(), owners: Vec::new() };
        for (id, file) in files.iter().map(|&id| (id, clues.file(id))).filter(|it| it.1.is_ranked) {
            let unit = |function| Unit { file: id, function };
            pool.members.push(Member { unit: unit(None), file, name: "", type_name: file.stem() });
            pool.bodies.push(Passage::default());
            pool.names.push(Passage::default());
            let Some(source) = file.source() else { continue };
            let (mut types, mut open) = (source.outline().types.iter().peekable(), Vec::<&Definition>::new());
            for (idx, function) in (0..).zip(file.functions()) {
                open.extend(std::iter::from_fn(|| types.next_if(|it| it.span.start <= function.span.start)));
                while open.pop_if(|it| !it.span.contains(function.span)).is_some() {}
                let type_name = open.last().map_or(file.stem(), |it| file.slice(it.name));
                pool.members.push(Member { unit: unit(Some(idx)), file, name: file.slice(function.name), type_name });

                let comment =
                    (1..source.line_of(function.span.start)).rev().take_while(|&line| file.is_remark(line)).last();
                let start = comment.and_then(|line| source.line_span(line)).unwrap_or(function.span).start;
                pool.bodies.push(file.passage(Span { start, end: function.span.end }));
                pool.names.push(file.passage(function.name));
            }
        }
        let stems = clues.files.iter().filter(|file| file.is_ranked).map(|file| file.stem());
        let owners: BTreeSet<_> = stems.chain(pool.members.iter().map(|it| it.type_name)).collect();
        pool.owners = owners.into_iter().map(|name| (name, Terms::new(name))).collect();
        pool
    }

    pub(crate) fn idx_of(&self, unit: Unit) -> Option<usize> {
        self.members.binary_search_by_key(&unit, |member| member.unit).ok()
    }

    /// How well each member's type or file is named like the query, with 1 for the best.
    pub(crate) fn match_owners(&self, query: &Query) -> Vec<f32> {
        let passages: Vec<_> = self.owners.iter().map(|owner| owner.1.whole()).collect();
        let scores = scaled(PassageScores::new(query, &passages).words);
        let score = |name: &str| scores[self.owners.partition_point(|owner| owner.0 < name)];
        self.members.iter().map(|member| score(member.file.stem()).max(score(member.type_name))).collect()
    }

    /// The units of the `n` members that score best, and above zero.
    pub(crate) fn best(&self, n: usize, score: impl Fn(usize, &Member<'_>) -> f32) -> impl Iterator<Item = Unit> {
        let scores = self.members.iter().enumerate().map(|(idx, member)| (score(idx, member), member.unit));
        let mut scores: Vec<_> = scores.filter(|it| it.0 > 0.0).collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        scores.into_iter().take(n).map(|it| it.1)
    }
}

/// How the whole program's files match a text.
#[derive(Default)]
pub(crate) struct FileMatches {
    /// Those that match, the best first.
    pub(crate) order: Vec<FileId>,
    scores: Vec<f32>,
}

impl FileMatches {
    pub(crate) fn new(clues: &Clues<'_>, query: &Query) -> Self {
        let ranked = clues.files().filter(|(_, file)| file.is_ranked && query.n_words() > 0);
        let documents: Vec<_> = ranked.filter_map(|(id, file)| Some((id, file.code?.document))).collect();
        let matches = rank_files(query, &documents);
        let mut scores = vec![0.0; clues.files.len()];
        let mut n_better = 0;
        for tie in matches.chunk_by(|a, b| a.score == b.score) {
            let score = ((tie[0].score / matches[0].score) as f32 + fading(n_better)) / 2.0;
            tie.iter().for_each(|it| scores[it.file.idx()] = score);
            n_better += tie.len();
        }
        Self { order: matches.iter().map(|it| it.file).collect(), scores }
    }

    /// Half from its score and half from its rank, with 1 for the best.
    pub(crate) fn of(&self, file: FileId) -> f32 {
        self.scores[file.idx()]
    }

    pub(crate) fn best(&self, n: usize) -> impl Iterator<Item = FileId> {
        self.order.iter().copied().take(n)
    }
}

/// The weight of a place in a list, counted from 0: 1, 0.71, 0.58 and so on.
pub(crate) fn fading(idx: usize) -> f32 {
    1.0 / (idx as f32 + 1.0).sqrt()
}

/// The same values, with 1 for the largest.
pub(crate) fn scaled(mut values: Vec<f32>) -> Vec<f32> {
    let largest = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.iter_mut().for_each(|value| *value /= largest);
    values
}
