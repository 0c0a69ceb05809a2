//! The file stage: BLUiR.

use faultlens_core::FileId;
use faultlens_syntax::{NodeKind, Source, Span};
use foldhash::HashMap;

use crate::Query;
use crate::okapi::{N_FIELDS, saturation, word_weight};
use crate::words::{Term, for_each_term};

/// The terms of one file, counted in each field.
#[derive(Debug, Default)]
pub struct Document {
    terms: Vec<(Term, [u32; N_FIELDS])>,
    lengths: [u32; N_FIELDS],
}

impl Document {
    /// Indexes a file.
    pub fn new(source: &Source) -> Self {
        let outline = source.outline();
        let mut counts: HashMap<Term, [u32; N_FIELDS]> = HashMap::default();
        let mut lengths = [0; N_FIELDS];
        let fields: [&mut dyn Iterator<Item = Span>; N_FIELDS] = [
            &mut outline.types.iter().map(|it| it.name),
            &mut outline.functions.iter().map(|it| it.name),
            &mut outline.nodes.iter().filter(|node| node.kind == NodeKind::Name).map(|node| node.span),
            &mut outline.comments.iter().chain(&outline.docs).copied(),
        ];
        for (field, spans) in fields.into_iter().enumerate() {
            for span in spans {
                for_each_term(source.slice(span), |_, term| {
                    counts.entry(term).or_default()[field] += 1;
                    lengths[field] += 1;
                });
            }
        }
        Self { terms: counts.into_iter().collect(), lengths }
    }

    /// The counts of the report's words, in the report's order, which fixes the order of summation.
    fn matches(&self, query: &Query) -> Vec<(u32, [u32; N_FIELDS])> {
        let mut matches: Vec<_> = self.terms.iter().filter_map(|&(term, n)| Some((query.word_idx(term)?, n))).collect();
        matches.sort_unstable();
        matches
    }
}

/// A file that shares words with the report.
#[derive(Clone, Debug)]
pub struct FileMatch {
    /// The file.
    pub file: FileId,
    /// Its similarity to the report.
    pub score: f64,
    /// What each of the report's words adds to the score.
    pub parts: Vec<(u32, f64)>,
}

/// The files that match the report, best first, and in the given order where they tie.
pub fn rank_files(query: &Query, documents: &[(FileId, &Document)]) -> Vec<FileMatch> {
    let matches: Vec<_> = documents.iter().map(|(_, document)| document.matches(query)).collect();
    let mut n_matching = vec![0; query.n_words()];
    for (word_idx, _) in matches.iter().flatten() {
        n_matching[*word_idx as usize] += 1;
    }
    let weights: Vec<f64> = (0..).zip(n_matching).map(|(idx, n)| word_weight(query, idx, n, documents.len())).collect();
    let mean_lengths: [f64; N_FIELDS] = std::array::from_fn(|field| {
        documents.iter().map(|(_, document)| f64::from(document.lengths[field])).sum::<f64>() / documents.len() as f64
    });

    let mut files = Vec::new();
    for (&(file, document), matches) in documents.iter().zip(matches).filter(|(_, matches)| !matches.is_empty()) {
        let part = |(word_idx, counts): (u32, [u32; N_FIELDS])| {
            let fields = (0..N_FIELDS).filter(|&field| counts[field] > 0);
            let strength: f64 = fields.map(|at| saturation(counts[at], document.lengths[at], mean_lengths[at])).sum();
            (word_idx, weights[word_idx as usize] * strength)
        };
        let parts: Vec<_> = matches.into_iter().map(part).collect();
        files.push(FileMatch { file, score: parts.iter().map(|part| part.1).sum(), parts });
    }
    files.sort_by(|a, b| b.score.total_cmp(&a.score));
    files
}
