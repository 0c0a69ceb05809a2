//! Tells a folder that is given again from another of the same name. A browser does not say where a folder is.

use std::collections::BTreeSet;

use faultlens_core::paths;

/// The paths inside a folder.
pub(super) type Inside<'a> = BTreeSet<&'a str>;

/// Where a folder goes in a case.
pub(super) struct Arrival {
    pub(super) root: String,
    /// Whether it takes the place of all that has this root.
    pub(super) renews: bool,
}

/// `known` gives what the case has under a root. A namesake gets a number if it would replace any file.
pub(super) fn place<'a>(root: &str, inside: &Inside<'_>, known: impl Fn(&str) -> Inside<'a>) -> Arrival {
    let mut roots = [root.to_owned()].into_iter().chain((2..).map(|n| format!("{root} ({n})")));
    let arrival = roots.find_map(|root| {
        let older = known(&root);
        let renews = is_same(&older, inside);
        (renews || older.iter().all(|path| !inside.contains(path))).then_some(Arrival { root, renews })
    });
    arrival.expect("the names never end")
}

/// They share most of the smaller one's files, apart from those that any folder has.
fn is_same(older: &Inside<'_>, newer: &Inside<'_>) -> bool {
    let is_telling = |path: &&&str| !paths::file_name(path).starts_with(['.', '_']);
    let n_shared = older.iter().filter(is_telling).filter(|path| newer.contains(**path)).count();
    let n_least = older.iter().filter(is_telling).count().min(newer.iter().filter(is_telling).count());
    2 * n_shared > n_least || older.iter().eq(newer)
}
