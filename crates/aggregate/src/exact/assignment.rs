//! The rectangular assignment problem by shortest augmenting paths (Jonker and Volgenant; Crouse).
//!
//! The published solvers return only the assignment, and in one call. The second criterion needs the dual prices,
//! and a web worker needs to pause between rows.

use fearless_simd::{Level, Simd, dispatch, f64x4, prelude::*};

const LANES: usize = 4;
const FREE: u32 = u32::MAX;

/// Gives each row its own column at the least total cost. There are no more rows than columns.
pub(super) struct Assignment {
    /// A row at a time, padded to whole vectors. An infinite cost forbids a pair.
    costs: Vec<f64>,
    width: usize,
    row_prices: Vec<f64>,
    /// Never positive, and 0 for a column that no row has.
    pub column_prices: Vec<f64>,
    /// The column of each row so far.
    pub columns: Vec<u32>,
    rows: Vec<u32>,
}

impl Assignment {
    /// Some complete assignment must have a finite cost.
    pub fn new(costs: &[f64], n_columns: usize) -> Self {
        let width = n_columns.next_multiple_of(LANES);
        let mut padded = vec![f64::INFINITY; costs.len() / n_columns * width];
        for (padded, row) in padded.chunks_exact_mut(width).zip(costs.chunks_exact(n_columns)) {
            padded[..n_columns].copy_from_slice(row);
        }
        let (column_prices, rows) = (vec![0.0; width], vec![FREE; width]);
        Self { costs: padded, width, row_prices: Vec::new(), column_prices, columns: Vec::new(), rows }
    }

    /// Assigns further rows until about `budget` cells have been read, and says whether all are assigned.
    pub fn advance(&mut self, budget: usize) -> bool {
        let (n_rows, mut n_read) = (self.costs.len() / self.width, 0);
        while self.columns.len() < n_rows && n_read < budget {
            n_read += self.width * dispatch!(Level::new(), simd => self.add_row(simd));
        }
        self.columns.len() == n_rows
    }

    /// How much dearer than the optimum any assignment with this pair is, at least.
    pub fn slack(&self, row: usize, column: usize) -> f64 {
        self.costs[row * self.width + column] - self.row_prices[row] - self.column_prices[column]
    }

    /// Dijkstra's search from a new row to a free column. It returns the number of rows that it read.
    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S) -> usize {
        let new_row = self.columns.len();
        self.columns.push(FREE);
        self.row_prices.push(0.0);
        let mut frontier = Frontier::new(self);
        let mut settled = Vec::new();
        let (mut row, mut distance) = (new_row, 0.0);
        let mut column = loop {
            let costs = &self.costs[row * self.width..][..self.width];
            let column;
            (column, distance) = frontier.relax(simd, costs, distance - self.row_prices[row], row as f64);
            if self.rows[column] == FREE {
                break column;
            }
            frontier.settle(column);
            settled.push((column, distance));
            row = self.rows[column] as usize;
        };

        self.row_prices[new_row] = distance;
        for &(column, reached_at) in &settled {
            self.row_prices[self.rows[column] as usize] += distance - reached_at;
            self.column_prices[column] -= distance - reached_at;
        }
        loop {
            let row = frontier.came_from[column] as usize;
            self.rows[column] = row as u32;
            match std::mem::replace(&mut self.columns[row], column as u32) {
                FREE => return settled.len() + 1,
                previous => column = previous as usize,
            }
        }
    }
}

/// The columns during one search. Infinities stand in for flags, so that one pass needs no branch.
struct Frontier {
    /// The shortest known path to each column, or infinity once it is settled.
    distances: Vec<f64>,
    /// The last row of that path.
    came_from: Vec<f64>,
    /// The negated price, or infinity once the column is settled.
    tolls: Vec<f64>,
    /// 0 for a free column, and infinity for any other.
    unless_free: Vec<f64>,
}

impl Frontier {
    fn new(assignment: &Assignment) -> Self {
        Self {
            distances: vec![f64::INFINITY; assignment.width],
            came_from: vec![0.0; assignment.width],
            tolls: assignment.column_prices.iter().map(|price| -price).collect(),
            unless_free: assignment.rows.iter().map(|&row| if row == FREE { 0.0 } else { f64::INFINITY }).collect(),
        }
    }

    fn settle(&mut self, column: usize) {
        self.distances[column] = f64::INFINITY;
        self.tolls[column] = f64::INFINITY;
    }

    /// Shortens paths through one row, and returns the nearest open column with its distance. A free column wins a
    /// tie, which ends the search early: the footrule is full of ties.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, costs: &[f64], offset: f64, row: f64) -> (usize, f64) {
        let mut nearest = f64x4::splat(simd, f64::INFINITY);
        let mut nearest_free = nearest;
        let paths = self.distances.chunks_exact_mut(LANES).zip(self.came_from.chunks_exact_mut(LANES));
        let columns = self.tolls.chunks_exact(LANES).zip(self.unless_free.chunks_exact(LANES));
        for (((distances, came_from), (tolls, unless_free)), costs) in paths.zip(columns).zip(costs.chunks_exact(LANES))
        {
            let known = f64x4::from_slice(simd, distances);
            let through_row = f64x4::from_slice(simd, costs) + f64x4::from_slice(simd, tolls) + offset;
            let is_shorter = through_row.simd_lt(known);
            is_shorter.select(f64x4::splat(simd, row), f64x4::from_slice(simd, came_from)).store_slice(came_from);
            let shortest = is_shorter.select(through_row, known);
            shortest.store_slice(distances);
            nearest = least(nearest, shortest);
            nearest_free = least(nearest_free, shortest + f64x4::from_slice(simd, unless_free));
        }

        let distance = nearest.reduce_min();
        let must_be_free = nearest_free.reduce_min() == distance;
        for (index, distances) in self.distances.chunks_exact(LANES).enumerate() {
            if f64x4::from_slice(simd, distances).simd_eq(distance).any_true() {
                for column in index * LANES..(index + 1) * LANES {
                    if self.distances[column] == distance && (!must_be_free || self.unless_free[column] == 0.0) {
                        return (column, self.distances[column]);
                    }
                }
            }
        }
        unreachable!("the least distance is that of some column")
    }
}

/// In wasm `min` takes many instructions to care for NaN, which cannot occur here.
#[inline(always)]
fn least<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> f64x4<S> {
    b.simd_lt(a).select(b, a)
}
