//! Coverage as bits.

use std::sync::{Mutex, OnceLock, PoisonError};

use fixedbitset::{Block, FixedBitSet};
use foldhash::HashMap;

/// One bit for each test and program element.
#[derive(Debug)]
pub struct Matrix {
    rows: Vec<FixedBitSet>,
    n_columns: usize,
    /// What ran outside every test, where the tool records that.
    at_import: FixedBitSet,
    /// How many rows have each column set. With these, a change of verdicts visits only the rows that do not pass.
    column_totals: OnceLock<Vec<u32>>,
    /// The same for each set of columns that has been asked about.
    joint_totals: Mutex<HashMap<Vec<usize>, u32>>,
}

impl Matrix {
    /// A matrix with no rows yet.
    pub fn new(n_columns: usize) -> Self {
        let (column_totals, joint_totals) = Default::default();
        Self { rows: Vec::new(), n_columns, at_import: FixedBitSet::new(), column_totals, joint_totals }
    }

    /// Adds a row.
    ///
    /// # Panics
    /// If the row is not as wide as the matrix.
    pub fn push(&mut self, row: FixedBitSet) {
        assert_eq!(row.len(), self.n_columns, "every row has one bit a column");
        (self.column_totals, self.joint_totals) = Default::default();
        self.rows.push(row);
    }

    /// Records that an element ran outside every test, as a module's own lines do when it is imported.
    pub fn mark_at_import(&mut self, column: usize) {
        self.at_import.grow_and_insert(column);
    }

    /// The columns that ran outside every test.
    pub fn at_import(&self) -> &FixedBitSet {
        &self.at_import
    }

    /// The rows, in the order they were added.
    pub fn rows(&self) -> &[FixedBitSet] {
        &self.rows
    }

    /// The width.
    pub fn n_columns(&self) -> usize {
        self.n_columns
    }

    /// How many rows have any of these columns set.
    pub(crate) fn total(&self, columns: &[usize]) -> u32 {
        if let [column] = *columns {
            return self.column_totals.get_or_init(|| self.tally(&self.rows.iter().collect::<Vec<_>>()))[column];
        }
        let mut known = self.joint_totals.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(columns.to_vec()).or_insert_with(|| n_with_any(&self.rows, columns))
    }

    /// How many of these rows have each column set. Each byte of a word counts one column, for up to 255 rows at a time.
    pub(crate) fn tally(&self, rows: &[&FixedBitSet]) -> Vec<u32> {
        const LOW_BITS: Block = Block::MAX / 255;
        let n_blocks = self.n_columns.div_ceil(Block::BITS as usize);
        let mut totals = vec![0; n_blocks * Block::BITS as usize];
        for rows in rows.chunks(255) {
            let mut counters = vec![[0 as Block; 8]; n_blocks];
            for row in rows {
                for (counters, block) in counters.iter_mut().zip(row.as_slice()).filter(|it| *it.1 != 0) {
                    counters.iter_mut().enumerate().for_each(|(bit, counter)| *counter += block >> bit & LOW_BITS);
                }
            }
            for (totals, counters) in totals.chunks_mut(Block::BITS as usize).zip(counters) {
                for (column, total) in totals.iter_mut().enumerate() {
                    *total += u32::from(counters[column % 8].to_le_bytes()[column / 8]);
                }
            }
        }
        totals
    }
}

/// How many of the rows have any of the columns set.
pub(crate) fn n_with_any<'a>(rows: impl IntoIterator<Item = &'a FixedBitSet>, columns: &[usize]) -> u32 {
    rows.into_iter().filter(|row| columns.iter().any(|&column| row.contains(column))).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counters_carry_past_a_byte() {
        let mut matrix = Matrix::new(131);
        for idx in 0..700 {
            let mut row = FixedBitSet::with_capacity(131);
            row.extend((0..131).filter(|column| idx < 5 * column + 50));
            matrix.push(row);
        }
        assert!((0..131).all(|column| matrix.total(&[column]) as usize == 5 * column + 50));
    }
}
