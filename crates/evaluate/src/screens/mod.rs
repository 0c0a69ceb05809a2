//! Measures rankings of app screens and of their components, as Saha and others do (ISSTA 2024, section 3.4).

mod labels;
mod tables;

use faultlens_core::Rank;

pub use self::labels::{Labels, Query, TrueScreen};
pub use self::tables::{TABLES, tables};
use crate::Finds;

/// What was measured on one bug.
#[derive(Clone, Debug, Default)]
pub struct Bug {
    /// Its folder's name.
    pub name: String,
    /// Every task that it sets.
    pub tasks: Vec<Task>,
    /// How well its report's sentences were picked, if it has a report.
    pub picking: Option<Picking>,
}

/// One thing to find: a query's screens, or its components on one of them.
#[derive(Clone, Debug)]
pub struct Task {
    /// Tasks of one kind are averaged together.
    pub kind: &'static str,
    /// The labelled query, unless the task starts from the whole report.
    pub query: Option<Query>,
    /// The screen whose components are ranked.
    pub screen: Option<String>,
    /// How many items are true.
    pub n_true: u32,
    /// Where they stand if every candidate ties with every other.
    pub chance: Finds,
    /// One for each method, or `None` where it has nothing to look at.
    pub answers: Vec<Option<Answer>>,
}

/// Where one ranking has the true items.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Among the items for which the method found something. The others are misses, as in the paper.
    matched: Finds,
    /// In the whole list.
    listed: Finds,
}

/// One row of a ranking.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The places of its tie.
    pub tie: Rank,
    /// Whether the method found anything for it. Such rows come first.
    pub is_matched: bool,
    /// Whether it is labelled as buggy.
    pub is_true: bool,
}

impl Answer {
    /// Looks through a ranking.
    pub fn new(rows: &[Row]) -> Self {
        let of = |row: &Row| (row.tie, row.is_true);
        let matched = rows.iter().take_while(|row| row.is_matched);
        Self { matched: Finds::of_rows(matched.map(of)), listed: Finds::of_rows(rows.iter().map(of)) }
    }
}

/// The sentences that were picked out of a report, against its labelled queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picking {
    n_picked: u32,
    n_right: u32,
    n_labelled: u32,
    n_found: u32,
}

impl Picking {
    /// People cut sentences and copy them in their own way. So two are the same if three fifths of the longer one's
    /// words are in the other.
    pub fn new(picked: &[String], labels: &Labels) -> Self {
        let words = |text: &String| -> Vec<String> {
            text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
        };
        let picked: Vec<_> = picked.iter().map(words).collect();
        let labelled: Vec<_> = labels.queries.iter().map(|query| words(&query.text)).collect();
        let are_same = |a: &Vec<String>, b: &Vec<String>| {
            let (longer, other) = if a.len() >= b.len() { (a, b) } else { (b, a) };
            5 * longer.iter().filter(|word| other.contains(word)).count() >= 3 * longer.len()
        };
        let n_among = |these: &[Vec<String>], those: &[Vec<String>]| {
            these.iter().filter(|a| those.iter().any(|b| are_same(a, b))).count() as u32
        };
        Self {
            n_picked: picked.len() as u32,
            n_right: n_among(&picked, &labelled),
            n_labelled: labelled.len() as u32,
            n_found: n_among(&labelled, &picked),
        }
    }
}
