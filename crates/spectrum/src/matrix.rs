//! Coverage as bits.

use fixedbitset::FixedBitSet;

/// One bit for each test and program element.
#[derive(Debug)]
pub struct Matrix {
    rows: Vec<FixedBitSet>,
    /// How many rows have each column set. With these, a change of verdicts visits only the rows that do not pass.
    column_totals: Vec<u32>,
    /// What ran outside every test, where the tool records that.
    at_import: FixedBitSet,
}

impl Matrix {
    /// A matrix with no rows yet.
    pub fn new(n_columns: usize) -> Self {
        Self { rows: Vec::new(), column_totals: vec![0; n_columns], at_import: FixedBitSet::with_capacity(n_columns) }
    }

    /// Adds a row.
    ///
    /// # Panics
    /// If the row is not as wide as the matrix.
    pub fn push(&mut self, row: FixedBitSet) {
        assert_eq!(row.len(), self.n_columns(), "every row has one bit a column");
        for column in row.ones() {
            self.column_totals[column] += 1;
        }
        self.rows.push(row);
    }

    /// Records that an element ran outside every test, as a module's own lines do when it is imported.
    pub fn mark_at_import(&mut self, column: usize) {
        self.at_import.insert(column);
    }

    pub(crate) fn ran_at_import(&self, column: usize) -> bool {
        self.at_import.contains(column)
    }

    /// The rows, in the order they were added.
    pub fn rows(&self) -> &[FixedBitSet] {
        &self.rows
    }

    /// The width.
    pub fn n_columns(&self) -> usize {
        self.column_totals.len()
    }

    pub(crate) fn column_totals(&self) -> &[u32] {
        &self.column_totals
    }
}
