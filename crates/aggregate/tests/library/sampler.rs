//! Chi-squared tests that samples follow the restricted multinomial.

use std::collections::BTreeMap;

use faultlens_aggregate::{CrossEntropy, CrossEntropySettings, Problem};

const N_SAMPLES: u32 = 200_000;

/// Draws from a matrix that gives weight only to the `support`, which lies spread among `n_items`.
fn draw(n_items: u32, support: &[u32], rows: &[Vec<f64>]) -> BTreeMap<Vec<u32>, f64> {
    let singletons: Vec<_> = (0..n_items).map(|item| [item]).collect();
    let problem = Problem::from_orders(&singletons, rows.len()).unwrap();
    let mut matrix = vec![0.0; rows.len() * n_items as usize];
    for (full_row, row) in matrix.chunks_mut(n_items as usize).zip(rows) {
        support.iter().zip(row).for_each(|(&item, &weight)| full_row[item as usize] = weight);
    }
    let settings = CrossEntropySettings { samples: N_SAMPLES, ..CrossEntropySettings::default() };
    let search = CrossEntropy::new(&problem, settings).unwrap().with_start(matrix).unwrap();
    let mut counts = BTreeMap::new();
    for sample in search.preview(N_SAMPLES as usize) {
        let places = sample.order.iter().map(|item| support.iter().position(|other| other == item).unwrap() as u32);
        *counts.entry(places.collect()).or_default() += 1.0;
    }
    counts
}

/// Every ranking with its chance: at each position, an item's weight over that of all the items still free.
fn restricted_multinomial(rows: &[Vec<f64>]) -> Vec<(Vec<u32>, f64)> {
    rows.iter().fold(vec![(Vec::new(), 1.0)], |prefixes, row| {
        let mut longer = Vec::new();
        for (prefix, chance) in prefixes {
            let free: Vec<_> = (0..).zip(row).filter(|(item, _)| !prefix.contains(item)).collect();
            let total: f64 = free.iter().map(|(_, weight)| **weight).sum();
            longer
                .extend(free.iter().map(|&(item, weight)| ([&prefix[..], &[item]].concat(), chance * weight / total)));
        }
        longer
    })
}

/// How many standard deviations the statistic lies above its mean. Rare rankings are pooled.
fn deviation(counts: &BTreeMap<Vec<u32>, f64>, rows: &[Vec<f64>]) -> f64 {
    let (mut cells, mut rare) = (Vec::new(), (0.0, 0.0));
    for (order, chance) in restricted_multinomial(rows) {
        let cell = (counts.get(&order).copied().unwrap_or(0.0), chance * f64::from(N_SAMPLES));
        if cell.1 >= 10.0 { cells.push(cell) } else { rare = (rare.0 + cell.0, rare.1 + cell.1) }
    }
    cells.extend(Some(rare).filter(|rare| rare.1 > 0.0));
    assert_eq!(cells.iter().map(|cell| cell.0).sum::<f64>(), f64::from(N_SAMPLES), "a sample repeats an item");
    let statistic: f64 = cells.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected).sum();
    let freedom = cells.len() as f64 - 1.0;
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

fn check(rows: &[Vec<f64>]) {
    // The supports share and straddle lanes, vectors and tables.
    for (n_items, support) in
        [(6, [0, 1, 2, 3, 4, 5]), (256, [0, 7, 8, 128, 247, 255]), (601, [3, 11, 255, 256, 515, 600])]
    {
        let deviation = deviation(&draw(n_items, &support, rows), rows);
        assert!(deviation.abs() < 4.0, "{deviation} standard deviations with {n_items} items");
    }
}

fn uneven() -> Vec<Vec<f64>> {
    (0..4).map(|position| (0..6).map(|item| f64::from(1 + (item * 5 + position * 3) % 7)).collect()).collect()
}

#[test]
fn an_uneven_matrix_is_followed() {
    check(&uneven());
}

#[test]
fn whole_permutations_are_uniform() {
    check(&vec![vec![1.0; 6]; 6]);
}

#[test]
fn a_matrix_whose_favourites_are_always_taken_is_followed() {
    // From the third position on every plain draw is rejected, so the scan does all the work.
    check(&vec![vec![1e15, 2e15, 1.0, 2.0, 3.0, 4.0]; 5]);
}

#[test]
fn a_matrix_that_mixes_redraws_and_scans_is_followed() {
    check(&vec![vec![40.0, 12.0, 4.0, 2.0, 1.0, 1.0]; 4]);
}

#[test]
fn the_test_notices_one_weight_that_is_a_tenth_too_high() {
    let mut skewed = uneven();
    skewed[2][0] *= 1.1;
    assert!(deviation(&draw(6, &[0, 1, 2, 3, 4, 5], &skewed), &uneven()) > 4.0);
}
