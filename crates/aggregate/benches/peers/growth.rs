//! How each method's time grows with k, the lists and the items.

use anyhow::Result;
use faultlens_aggregate::{Distance, Error, Method, Problem, ProblemSettings, RankedList, Run, Settings};

use crate::support::{print_header, random_lists, readable, seconds_each};

/// `k`, the number of lists, and the number of items that they are drawn from.
const SHAPES: [(usize, usize, usize); 7] =
    [(10, 3, 10), (100, 3, 100), (1000, 3, 1000), (100, 30, 100), (100, 300, 100), (100, 30, 1000), (1000, 3, 4000)];

pub fn print() -> Result<()> {
    let headings = SHAPES.map(|(k, n_lists, n_items)| format!("{k}, {n_lists}, {n_items}"));
    println!("\n## Growth with k, lists and items, on one thread");
    print_header(&[&["k, lists, items"], &headings.each_ref().map(String::as_str)[..]].concat());
    for method in Method::ALL {
        let minimises = matches!(method, Method::Ce | Method::Ga | Method::Brute | Method::Exact);
        for &distance in &[Distance::Footrule, Distance::Kendall][..1 + usize::from(minimises)] {
            let cells = SHAPES.iter().map(|&shape| cell(method, distance, shape)).collect::<Result<Vec<_>>>()?;
            let label = if minimises { format!("{method}, {distance:?}") } else { method.to_string() };
            println!("| {label} | {} |", cells.join(" | "));
        }
    }
    Ok(())
}

/// The time of a whole method, or for a stochastic search the mean of its first iterations.
fn cell(method: Method, distance: Distance, (k, n_lists, n_items): (usize, usize, usize)) -> Result<String> {
    let lists: Vec<_> = random_lists(n_lists, n_items, k).into_iter().map(RankedList::from_order).collect();
    let problem = Problem::new(&lists, ProblemSettings { k, distance, ..ProblemSettings::default() })?;
    let mut settings = Settings::default();
    settings.cross_entropy.max_iterations = 5;
    if let Err(Error::TooLarge { .. }) = Run::new(&problem, method, &settings) {
        return Ok("refused".to_owned());
    }
    settings.genetic.max_iterations = 200;
    Ok(readable(seconds_each(|| Ok(problem.solve(method, &settings)?.last.map_or(1, |last| last.number)))?))
}
