//! Figure 9 of the SBIR paper (section III-E): what fault localization is worth to a repair tool.

use std::collections::BTreeSet;

use faultlens_core::Repair;
use faultlens_protocol::evaluation::{Cell, Row, Table};

const UNION: &str = "SBFL ∪ Blues";
const PERFECT: &str = "Perfect FL";
const UPPER_BOUND: &str = "Upper bound";

const PUBLISHED_ROWS: [&str; 6] = ["SBFL", "Blues", "SBIR", UNION, PERFECT, UPPER_BOUND];
const PUBLISHED: [(&str, [u32; 6]); 3] =
    [("Arja", [21, 15, 28, 25, 21, 36]), ("SequenceR", [10, 4, 12, 12, 24, 24]), ("SimFix", [30, 13, 30, 30, 21, 32])];

/// The user's tools, and then the paper's.
pub(super) fn figure(repairs: &[Repair]) -> Table {
    let note = "The defects that a tool patches correctly. The upper bound is those that it does under any technique, \
                perfect localization included, and the localization error is what a technique falls short of that. \
                Published rows are Motwani and Brun's, on 689 defects for Arja and SimFix and 129 for SequenceR.";
    let columns = ["Tool", "Source", "Technique", "Patched", "Localization error"];
    let mut table = Table::new("figure-9", "Figure 9: repair", note.to_owned(), columns);
    for tool in distinct(repairs.iter().map(|repair| &*repair.tool)) {
        let repairs: Vec<_> = repairs.iter().filter(|repair| repair.tool.eq_ignore_ascii_case(tool)).collect();
        table.rows.extend(rows(tool, &counts(&repairs), false));
    }
    for (tool, counts) in PUBLISHED {
        table.rows.extend(rows(
            tool,
            &PUBLISHED_ROWS.map(str::to_owned).into_iter().zip(counts).collect::<Vec<_>>(),
            true,
        ));
    }
    table
}

/// In the order that they first appear, whatever their letter case.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    names.filter(|name| seen.insert(name.to_ascii_lowercase())).collect()
}

/// Tools write one defect as `Lang-6`, `Lang_6` and `lang 6`.
fn defect_key(defect: &str) -> Vec<String> {
    defect.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
}

/// How many defects one tool patches under each technique, under their union, under perfect localization, and at all.
fn counts(repairs: &[&Repair]) -> Vec<(String, u32)> {
    let n_patched = |techniques: &[&str]| {
        let is_under = |repair: &&&Repair| techniques.iter().any(|it| it.eq_ignore_ascii_case(&repair.technique));
        let correct = repairs.iter().filter(is_under).filter(|repair| repair.is_correct);
        correct.map(|repair| defect_key(&repair.defect)).collect::<BTreeSet<_>>().len() as u32
    };
    let all = distinct(repairs.iter().map(|repair| &*repair.technique));
    let (perfect, real): (Vec<&str>, Vec<&str>) = all.iter().partition(|it| it.to_lowercase().starts_with("perfect"));
    // The paper's union is of the two that SBIR fuses. Without those, it is of all.
    let named = |names: &[&str]| real.iter().copied().find(|it| names.contains(&&*it.to_lowercase()));
    let united = named(&["sbfl", "ochiai"]).zip(named(&["blues"])).map_or(real.clone(), |(a, b)| vec![a, b]);

    let mut counts: Vec<_> = real.iter().map(|&technique| (technique.to_owned(), n_patched(&[technique]))).collect();
    counts.extend((united.len() > 1).then(|| (united.join(" ∪ "), n_patched(&united))));
    counts.extend((!perfect.is_empty()).then(|| (PERFECT.to_owned(), n_patched(&perfect))));
    counts.push((UPPER_BOUND.to_owned(), n_patched(&all)));
    counts
}

/// The last count is the upper bound.
fn rows(tool: &str, counts: &[(String, u32)], is_published: bool) -> Vec<Row> {
    let upper_bound = counts.last().map_or(0, |it| it.1);
    let row = |(name, n_patched): &(String, u32)| {
        let is_technique = !name.contains('∪') && name != PERFECT && name != UPPER_BOUND;
        let error = if is_technique { (upper_bound - n_patched).into() } else { Cell::Empty };
        let source = if is_published { "published" } else { "measured" };
        Row { cells: vec![tool.into(), source.into(), name.as_str().into(), (*n_patched).into(), error], is_published }
    };
    counts.iter().map(row).collect()
}
