//! Which files make up which case, and what each case and its project are called. It goes by paths alone.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::paths;
use faultlens_formats::Format;
use faultlens_protocol::InputName;

use crate::{Input, is_worth_opening};

/// A case that has not been read.
pub(super) struct Member {
    pub(super) name: String,
    pub(super) project: String,
    /// Named as if the case had been dropped by itself.
    pub(super) inputs: Vec<Input>,
}

/// The files of each case, by the path of its folder or archive.
pub(super) type Folders = BTreeMap<String, Vec<Input>>;

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') || paths::is_foreign_folder(part))
}

/// How many folders down the cases are: as far as the highest `truth.csv`, or else the highest evidence or archive.
fn depth_of_cases(inputs: &[Input]) -> Option<usize> {
    let highest = |is_sign: fn(&str, &str) -> bool| {
        let signs = inputs.iter().map(|it| &*it.name.inner).filter(|path| is_sign(paths::file_name(path), path));
        signs.filter(|path| !is_hidden(paths::parent(path))).map(|path| path.matches('/').count()).min()
    };
    let is_evidence = |name: &str, path: &str| {
        let is_ranking = name.ends_with(".csv") && Format::formula_of(name).is_some();
        let is_known =
            ["report.md", "failing-tests.txt", "queries.json"].contains(&name) || Format::is_well_known(name);
        (is_known || is_ranking) && is_worth_opening(path)
    };
    highest(|name, _| name.eq_ignore_ascii_case("truth.csv"))
        .or_else(|| highest(is_evidence))
        .or_else(|| Some(highest(|name, _| paths::archive_stem(name).is_some())? + 1))
}

/// Divides the files of one folder or archive. Those that lie above the cases belong to none.
pub(super) fn divide(inputs: Vec<Input>) -> Folders {
    let mut folders = Folders::new();
    let Some(depth) = depth_of_cases(&inputs) else { return folders };
    for input in inputs {
        let InputName { root, inner } = &input.name;
        let (folder, inner) = match depth.checked_sub(1).map(|n_above| inner.match_indices('/').nth(n_above)) {
            None => ("", &**inner),
            Some(Some((at, _))) => (&inner[..at], &inner[at + 1..]),
            Some(None) if inner.matches('/').count() + 1 == depth && paths::archive_stem(inner).is_some() => {
                (&**inner, "")
            }
            Some(None) => continue,
        };
        if !is_hidden(folder) {
            let path = if folder.is_empty() { root.clone() } else { format!("{root}/{folder}") };
            let name = InputName { root: paths::file_name(&path).to_owned(), inner: inner.to_owned() };
            folders.entry(path).or_default().push(Input { name, ..input });
        }
    }
    folders
}

/// `Lang-1` and `Lang_1_buggy` are of Lang, and `more-itertools-9245cd0` is of more-itertools.
fn project_in(name: &str) -> &str {
    let cuts = || name.rmatch_indices(['-', '_', ' ']).map(|it| it.0);
    let before_number = cuts().find(|&at| name[at..].contains(|c: char| c.is_ascii_digit()));
    match before_number.or_else(|| cuts().next()) {
        Some(at) => &name[..at],
        None => name.trim_end_matches(|c: char| c.is_ascii_digit()),
    }
}

/// A case's name and project. A name such as `12` says too little, and takes in the folder above it.
fn short_name(path: &str) -> (String, String) {
    let [own, above] =
        [path, paths::parent(path)].map(paths::file_name).map(|it| paths::archive_stem(it).unwrap_or(it));
    let project = project_in(own);
    match (project.starts_with(char::is_alphabetic), above) {
        (true, _) => (own.to_owned(), project.to_owned()),
        (false, "") => (own.to_owned(), own.to_owned()),
        (false, _) => (format!("{above}/{own}"), above.to_owned()),
    }
}

/// Names the cases and puts them in order. Where two would share a name, all go by their whole paths.
pub(super) fn name(folders: Vec<(String, Vec<Input>)>) -> Vec<Member> {
    let are_distinct = folders.iter().map(|it| short_name(&it.0).0).collect::<BTreeSet<_>>().len() == folders.len();
    let member = |(path, inputs): (String, _)| {
        let (name, project) = short_name(&path);
        match paths::file_name(paths::parent(&path)).to_owned() {
            _ if are_distinct => Member { name, project, inputs },
            above if above.is_empty() => Member { name: path, project, inputs },
            above => Member { name: path, project: above, inputs },
        }
    };
    let mut members: Vec<_> = folders.into_iter().map(member).collect();
    members.sort_by_cached_key(|it| (it.project.clone(), it.name.len(), it.name.clone()));
    members
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `name (project): files`.
    fn cases(paths: &str) -> Vec<String> {
        let folders = divide(paths.split(' ').map(|path| Input::from_bytes(path, "")).collect());
        let describe = |it: Member| {
            let files: Vec<_> = it.inputs.iter().map(|input| input.name.to_string()).collect();
            format!("{} ({}): {}", it.name, it.project, files.join(" "))
        };
        name(folders.into_iter().collect()).into_iter().map(describe).collect()
    }

    #[test]
    fn cases_lie_as_deep_as_the_highest_truth() {
        let paths =
            "all/report.md all/.store/a.py all/Io-10/truth.csv all/Io-10/t/truth.csv all/Io-9/a.py all/Io-2.zip";
        let expected = ["Io-2 (Io): Io-2.zip", "Io-9 (Io): Io-9/a.py", "Io-10 (Io): Io-10/truth.csv Io-10/t/truth.csv"];
        assert_eq!(cases(paths), expected);
        assert_eq!(cases("all/Io/1/truth.csv all/Net/1/a.py"), ["Io/1 (Io): 1/truth.csv", "Net/1 (Net): 1/a.py"]);
        assert_eq!(cases("Io_3_buggy/truth.csv"), ["Io_3_buggy (Io): Io_3_buggy/truth.csv"]);
    }

    #[test]
    fn evidence_or_archives_mark_cases_without_truth() {
        assert_eq!(cases("all/a-b-c1f/report.md"), ["a-b-c1f (a-b): a-b-c1f/report.md"]);
        assert_eq!(cases("all/Io/7.zip"), ["Io/7 (Io): 7.zip"]);
        assert!(cases("all/src/a.py").is_empty());
    }

    #[test]
    fn namesakes_stay_apart() {
        let expected = ["all/Io/bug-1 (Io): bug-1/truth.csv", "all/Net/bug-1 (Net): bug-1/truth.csv"];
        assert_eq!(cases("all/Io/bug-1/truth.csv all/Net/bug-1/truth.csv"), expected);
    }
}
