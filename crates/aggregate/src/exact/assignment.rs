//! The rectangular assignment problem by shortest augmenting paths (Jonker and Volgenant; Crouse).
//!
//! The published solvers return only the assignment, and in one call. The second criterion needs the dual prices,
//! and a web worker needs to pause between rows.

use fearless_simd::{Level, Simd, dispatch, f64x4, prelude::*};

const LANES: usize = 4;
const FREE: u32 = u32::MAX;

/// Gives each row its own column at the least total cost. There are no more rows than columns.
///
/// The columns left over go to one more row, the spare, at no cost. That lets the search start from any prices.
pub(super) struct Assignment {
    /// A row at a time, the spare last, padded to whole vectors. An infinite cost forbids a pair.
    costs: Vec<f64>,
    n_rows: usize,
    n_columns: usize,
    width: usize,
    row_prices: Vec<f64>,
    /// In the end never positive, and 0 for a column that is left over.
    pub column_prices: Vec<f64>,
    /// The column of each row so far.
    pub columns: Vec<u32>,
    rows: Vec<u32>,
}

impl Assignment {
    /// `feasible` gives each row a column of its own at a finite cost.
    pub fn new(costs: &[f64], n_columns: usize, feasible: &[u32]) -> Self {
        let (n_rows, width) = (feasible.len(), n_columns.next_multiple_of(LANES));
        let mut padded = vec![f64::INFINITY; (n_rows + 1) * width];
        let spare = vec![0.0; n_columns];
        for (padded, row) in padded.chunks_exact_mut(width).zip(costs.chunks_exact(n_columns).chain([&spare[..]])) {
            padded[..n_columns].copy_from_slice(row);
        }
        let (column_prices, rows) = (vec![0.0; width], vec![FREE; width]);
        let (row_prices, columns) = (vec![0.0; n_rows + 1], Vec::new());
        let mut assignment = Self { costs: padded, n_rows, n_columns, width, row_prices, column_prices, columns, rows };
        // Each column left over may cost the spare a search, so a guess does not pay when there are many.
        if n_rows > 2 && n_columns <= 4 * n_rows {
            assignment.guess_prices(feasible);
        }
        assignment
    }

    /// Solves for every other row and column, and prices all columns by those rows. Neighbouring positions have
    /// similar costs, so the guess is usually close and shortens the searches. A poor one costs only time.
    fn guess_prices(&mut self, feasible: &[u32]) {
        let mut is_over = vec![true; self.n_columns];
        feasible.iter().for_each(|&column| is_over[column as usize] = false);
        let left_over = (0..self.n_columns).filter(|&column| is_over[column]).step_by(2);
        let kept: Vec<_> = feasible.iter().step_by(2).map(|&column| column as usize).chain(left_over).collect();
        let rows = self.costs.chunks_exact(self.width).take(self.n_rows).step_by(2);
        let costs: Vec<_> = rows.clone().flat_map(|row| kept.iter().map(|&column| row[column])).collect();
        let mut half = Self::new(&costs, kept.len(), &Vec::from_iter(0..rows.len() as u32));
        half.advance(usize::MAX);
        for (row, row_price) in rows.zip(half.row_prices) {
            for (price, cost) in self.column_prices.iter_mut().zip(row) {
                *price = if cost - row_price < *price { cost - row_price } else { *price };
            }
        }
    }

    /// Works until about `budget` cells have been read, and says whether the assignment is complete and optimal.
    pub fn advance(&mut self, budget: usize) -> bool {
        let mut n_read = 0;
        while n_read < budget {
            if self.columns.len() == self.n_rows && self.spare_takes_dearest() {
                return true;
            }
            n_read += self.width * dispatch!(Level::new(), simd => self.add_row(simd));
        }
        false
    }

    /// Shifts the prices so that the greatest is 0, gives the spare the free columns at that price, and says whether
    /// every column now has a row.
    fn spare_takes_dearest(&mut self) -> bool {
        let prices = &mut self.column_prices[..self.n_columns];
        let greatest = prices.iter().copied().fold(f64::MIN, f64::max);
        self.row_prices.iter_mut().for_each(|price| *price += greatest);
        let mut is_complete = true;
        for (price, row) in prices.iter_mut().zip(&mut self.rows) {
            *price -= greatest;
            if *row == FREE && *price == 0.0 {
                *row = self.n_rows as u32;
            }
            is_complete &= *row != FREE;
        }
        is_complete
    }

    /// How much dearer than the optimum any assignment with this pair is, at least.
    pub fn slack(&self, row: usize, column: usize) -> f64 {
        self.costs[row * self.width + column] - self.row_prices[row] - self.column_prices[column]
    }

    /// Dijkstra's search from the next row, or after them the spare, to a free column. Returns the number of rows read.
    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S) -> usize {
        let new_row = self.columns.len();
        self.row_prices[new_row] = 0.0;
        let mut frontier = Frontier::new(self);
        let mut settled = Vec::new();
        if new_row == self.n_rows {
            // A path through one of the spare's own columns would only lead back to it.
            for column in (0..self.n_columns).filter(|&column| self.rows[column] as usize == new_row) {
                frontier.settle(column);
                settled.push((column, -self.column_prices[column]));
            }
        } else {
            self.columns.push(FREE);
        }
        let n_held = settled.len();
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
            match self.columns.get_mut(row).map_or(FREE, |held| std::mem::replace(held, column as u32)) {
                FREE => return settled.len() - n_held + 1,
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

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// By duality such prices prove the assignment optimal, at sizes that enumeration cannot reach.
    #[test]
    fn the_prices_are_a_certificate() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for case in 0..120 {
            let n_rows = 1 + case;
            let n_columns = n_rows + n_rows * (case % 8) / 2;
            let mut cost = |cell: usize| match (cell / n_columns, cell % n_columns) {
                (row, column) if row != column && random.random_bool((case % 3) as f64 * 0.45) => f64::INFINITY,
                (row, column) => {
                    (row.abs_diff(column) * (case % 5)) as f64 / 7.0 - f64::from(random.random_range(0..9))
                }
            };
            let costs: Vec<_> = (0..n_rows * n_columns).map(&mut cost).collect();
            let mut assignment = Assignment::new(&costs, n_columns, &Vec::from_iter(0..n_rows as u32));
            while !assignment.advance(1000) {}

            for column in 0..n_columns {
                let holders: Vec<_> = (0..n_rows).filter(|&row| assignment.columns[row] as usize == column).collect();
                let price = assignment.column_prices[column];
                assert!(price <= 0.0 && (0..n_rows).all(|row| assignment.slack(row, column) > -1e-9));
                match holders[..] {
                    [] => assert!(price > -1e-9),
                    [row] => assert!(assignment.slack(row, column) < 1e-9),
                    _ => panic!("rows {holders:?} share column {column}"),
                }
            }
        }
    }
}
