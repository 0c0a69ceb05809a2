//! The candidates: every line of code in the units that any witness has named.

use std::collections::BTreeSet;

use faultlens_core::Location;
use faultlens_retrieval::Passage;
use foldhash::HashMap;

use crate::clues::{Clues, File};
use crate::pool::{Member, Pool, Unit};
use crate::shape::{Form, Line, Usage};

/// How many lines on each side are a line's surroundings.
pub(crate) const WINDOW_RADIUS: u32 = 3;
/// No value spreads over more lines than this.
const FARTHEST: u32 = 24;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) at: Location,
    pub(crate) file: File<'a>,
    pub(crate) line: Line,
    /// An index into the pool.
    pub(crate) member: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn text(self) -> &'a str {
        self.file.text(self.at.line)
    }

    pub(crate) fn names(self) -> impl Iterator<Item = (&'a str, Usage)> {
        self.file.names(self.at.line)
    }
}

/// Rows are sorted by location.
pub(crate) struct Field<'a> {
    pub(crate) pool: Pool<'a>,
    pub(crate) rows: Vec<Row<'a>>,
    pub(crate) lines: Vec<Passage<'a>>,
    pub(crate) windows: Vec<Passage<'a>>,
}

impl<'a> Field<'a> {
    /// A line that coverage lists is taken whatever the source has there, and even without source.
    pub(crate) fn new(clues: &Clues<'a>, pool: Pool<'a>, units: &BTreeSet<Unit>) -> Self {
        let listed = clues.coverage.iter().flat_map(|it| it.ranking.suspects()).map(|entry| entry.location);
        let mut locations: Vec<_> = listed.collect();
        for file in units.iter().map(|unit| unit.file).collect::<BTreeSet<_>>() {
            let has_code = |&line: &u32| clues.file(file).line(line).form != Form::Inert;
            locations.extend((1..=clues.file(file).n_lines()).filter(has_code).map(|line| Location { file, line }));
        }
        locations.sort_unstable();
        locations.dedup();

        let mut rows = Vec::new();
        for locations in locations.chunk_by(|a, b| a.file == b.file) {
            let (id, file) = (locations[0].file, clues.file(locations[0].file));
            let Some(first) = pool.idx_of(Unit { file: id, function: None }) else { continue };
            let is_named: Vec<_> = pool.members[first..=first + file.functions().len()]
                .iter()
                .map(|it| units.contains(&it.unit))
                .collect();
            for &at in locations {
                let line = file.line(at.line);
                let offset = line.function.map_or(0, |idx| idx as usize + 1);
                if is_named[offset] && (clues.is_ranked)(at) {
                    rows.push(Row { at, file, line, member: first + offset });
                }
            }
        }
        let passages = |radius| rows.iter().map(|row| row.file.around(row.at.line, radius)).collect();
        Self { pool, lines: passages(0), windows: passages(WINDOW_RADIUS), rows }
    }

    pub(crate) fn member(&self, row: Row<'_>) -> &Member<'a> {
        &self.pool.members[row.member]
    }

    pub(crate) fn idx_of(&self, at: Location) -> Option<usize> {
        self.rows.binary_search_by_key(&at, |row| row.at).ok()
    }

    pub(crate) fn each<T>(&self, value: impl FnMut(Row<'a>) -> T) -> Vec<T> {
        self.rows.iter().copied().map(value).collect()
    }

    /// For each row, the largest value among the rows of the same key.
    pub(crate) fn best_by<K: Eq + std::hash::Hash>(&self, values: &[f32], key: impl Fn(Row<'_>) -> K) -> Vec<f32> {
        let mut best: HashMap<K, f32> = HashMap::default();
        for (&row, &value) in self.rows.iter().zip(values).filter(|it| *it.1 > 0.0) {
            let best = best.entry(key(row)).or_default();
            *best = best.max(value);
        }
        self.each(|row| best.get(&key(row)).copied().unwrap_or_default())
    }

    /// Each value also reaches the other lines of its unit, with the share that their distance in lines leaves.
    pub(crate) fn spread(&self, values: &[f32], share: impl Fn(u32) -> f32) -> Vec<f32> {
        let shares: Vec<_> = (0..=FARTHEST).map(share).take_while(|&share| share > 0.0).collect();
        let mut spread = values.to_vec();
        for (idx, row) in self.rows.iter().enumerate() {
            let later = self.rows.iter().enumerate().skip(idx + 1).take_while(|it| it.1.member == row.member);
            let near = later.map_while(|(to, it)| Some((to, shares.get((it.at.line - row.at.line) as usize)?)));
            for (other, share) in near {
                spread[idx] = spread[idx].max(values[other] * share);
                spread[other] = spread[other].max(values[idx] * share);
            }
        }
        spread
    }

    /// For each row, how rare among the rows its rarest such identifier is, from 0 to 1.
    pub(crate) fn rarest(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<f32> {
        let (mut uses, mut n_uses) = (Vec::new(), HashMap::<&str, f32>::default());
        for (idx, row) in self.rows.iter().enumerate() {
            for (name, _) in row.names().filter(|it| is_wanted(it.0)) {
                uses.push((idx, name));
                *n_uses.entry(name).or_default() += 1.0;
            }
        }
        let mut values = vec![0.0f32; self.rows.len()];
        for (idx, name) in uses {
            values[idx] = values[idx].max(1.0 - libm::logf(n_uses[name]) / libm::logf(self.rows.len() as f32 + 1.0));
        }
        values
    }
}

/// A share that falls to 1/e over this many lines.
pub(crate) fn decay(n_lines: f32) -> impl Fn(u32) -> f32 {
    move |distance| libm::expf(-(distance as f32) / n_lines)
}
