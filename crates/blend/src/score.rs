//! The table of signals, and the scores that weights make of it.

use faultlens_core::Evidence;
use foldhash::HashMap;

use crate::field::Field;
use crate::pool::Member;
use crate::{Signal, Weights};

/// A row has its signals, and then a number that the lines of one function share. Outside functions that is 0.
pub const N_COLUMNS: usize = Signal::ALL.len() + 1;

/// What a line loses, times the logarithm of its place in its function. Each line of a function that turns out sound
/// is a little evidence against the others, so the list moves on to other functions sooner.
const REPEAT_PENALTY: f64 = 0.4;

pub(crate) struct Table(pub(crate) Vec<[f32; N_COLUMNS]>);

impl Table {
    pub(crate) fn new(field: &Field<'_>) -> Self {
        Self(field.each(|row| {
            let mut values = [0.0; N_COLUMNS];
            values[N_COLUMNS - 1] = row.line.function.map_or(0.0, |_| row.member as f32);
            values
        }))
    }

    pub(crate) fn set(&mut self, signal: Signal, value: impl Fn(usize) -> f32) {
        self.0.iter_mut().enumerate().for_each(|(idx, row)| row[signal as usize] = value(idx));
    }

    pub(crate) fn scale(&mut self, evidence: Evidence, factor: f32) {
        for signal in Signal::ALL.into_iter().filter(|signal| signal.evidence() == evidence) {
            self.0.iter_mut().for_each(|row| row[signal as usize] *= factor);
        }
    }

    /// Takes a value for each member of the pool, which all its lines get.
    pub(crate) fn set_by_member(
        &mut self,
        field: &Field<'_>,
        signal: Signal,
        value: impl Fn(usize, &Member<'_>) -> f32,
    ) {
        let mut slots = self.0.iter_mut();
        for rows in field.rows.chunk_by(|a, b| a.member == b.member) {
            let value = value(rows[0].member, field.member(rows[0]));
            slots.by_ref().take(rows.len()).for_each(|row| row[signal as usize] = value);
        }
    }
}

pub(crate) fn weighted_sum(row: &[f32], weights: &Weights) -> f64 {
    weights.iter().zip(row).map(|(weight, &value)| weight * f64::from(value)).sum()
}

pub(crate) fn function_of(row: &[f32]) -> Option<u32> {
    Some(row[N_COLUMNS - 1] as u32).filter(|&function| function > 0)
}

/// The points of each row of [`N_COLUMNS`] values.
pub fn score<'a>(rows: impl Iterator<Item = &'a [f32]>, weights: &Weights) -> Vec<f64> {
    let (mut points, functions): (Vec<_>, Vec<_>) =
        rows.map(|row| (weighted_sum(row, weights), function_of(row))).unzip();
    penalize_repeats(&mut points, &functions);
    points
}

/// Lines that tie stay tied. A line with infinite points counts as seen before all others of its function.
pub(crate) fn penalize_repeats(points: &mut [f64], functions: &[Option<u32>]) {
    let mut order: Vec<_> = (0..points.len()).filter_map(|idx| Some((points[idx], functions[idx]?, idx))).collect();
    order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let mut n_better: HashMap<u32, f64> = HashMap::default();
    for tie in order.chunk_by(|a, b| a.0 == b.0) {
        for (_, function, idx) in tie {
            points[*idx] -= REPEAT_PENALTY * libm::log1p(n_better.get(function).copied().unwrap_or_default());
        }
        tie.iter().for_each(|it| *n_better.entry(it.1).or_default() += 1.0);
    }
}
