//! Takes the sender's machine out of paths: `/home/ada/shop/src/cart.py` becomes `…/src/cart.py`.
//!
//! Paths are joined to source by their longest common suffix. So a path keeps all that it shares with a source file,
//! and the folder above that gives way to a mark. Each such folder has its own mark, or two files could become one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use faultlens_core::paths;
use faultlens_formats::TestResult;
use faultlens_protocol::{InputName, Options};
use foldhash::HashMap;
use regex::Regex;

use super::pattern;
use crate::Files;
use crate::import::{Content, File};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Ends just behind the first separator of an absolute path.
static START: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[^\w.…~/\\-])(?<path>(?:file://)?(?:/?[A-Za-z]:)?[\\/])"));
/// The file of a stack frame, or one that a test is named after.
static FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?m)(?:^|[\s"'(\[=])(?:file://)?(?<path>(?:/?[A-Za-z]:)?[\\/][^\n"':()]*?\.\w+)(?::\d|", line|:line |::|$)"#,
    )
});
static HOME: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#"[^\\/\s"':()]+(?: [A-Z][^\\/\s"':()]*)*"#;
    pattern(&format!(r"^(?:file://)?(?:/?[A-Za-z]:)?[\\/]+(?:(?:home|Users)[\\/]+{name}|root\b|tmp/pytest-of-{name})"))
});

pub(crate) struct Machine {
    /// The parts of each folder that gives way, with its mark. The first that fits is taken.
    folders: Vec<(Vec<String>, String)>,
    /// Paths as results have them, where those change.
    renamed: HashMap<String, String>,
}

impl Machine {
    pub(crate) fn new(files: &Files, used: &[(&InputName, &File)], options: &Options) -> Self {
        let mut machine = Self { folders: vec![], renamed: HashMap::default() };
        let sources: Vec<_> = files.sources().into_keys().collect();
        let (units, mut texts) = named_in(used);
        texts.extend(options.report.as_deref());
        let units: Vec<_> = units.into_iter().filter(|unit| paths::is_rooted(unit)).collect();
        let framed = texts.into_iter().flat_map(|text| FILE.captures_iter(text)).filter_map(|it| it.name("path"));
        let absolute = units.iter().copied().chain(framed.map(|it| it.as_str())).map(paths::normalize).collect();
        let folders = folders_above(&absolute, sources.iter().map(String::as_str));
        let mark = |idx: usize| if idx == 0 { "…".to_owned() } else { format!("…{}", idx + 1) };
        let parts = |folder: &str| folder.split('/').map(str::to_owned).collect();
        machine.folders = folders.into_iter().enumerate().map(|(idx, folder)| (parts(folder), mark(idx))).collect();

        // A file without source is listed under its own path.
        let bare = units.iter().map(|unit| (paths::normalize(unit), paths::normalize(&machine.text(unit))));
        machine.renamed = bare.chain(sources.into_iter().map(|path| (path.clone(), path))).collect();
        machine
    }

    /// A path as results have it, or a path or class as a tool wrote it.
    pub(crate) fn path(&self, path: &str) -> String {
        self.renamed.get(path).cloned().unwrap_or_else(|| self.text(path))
    }

    /// Any text.
    pub(crate) fn text(&self, text: &str) -> String {
        let (mut short, mut end) = (String::new(), 0);
        let starts = text.contains(SEPARATORS).then(|| START.captures_iter(text)).into_iter().flatten();
        for start in starts.filter_map(|it| it.name("path")).map(|it| it.start()) {
            if let Some((length, mark)) = self.folder_at(&text[start..]).filter(|_| start >= end) {
                short.extend([&text[end..start], mark]);
                end = start + length;
            }
        }
        short + &text[end..]
    }

    /// The length and the mark of the folder that a text starts with.
    fn folder_at(&self, text: &str) -> Option<(usize, &str)> {
        let path = text.strip_prefix("file://").unwrap_or(text);
        let known = self.folders.iter().find_map(|(parts, mark)| {
            let rest = parts.iter().try_fold(path, |rest, part| {
                let rest = rest.trim_start_matches(SEPARATORS).strip_prefix(part)?;
                (!rest.starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c))).then_some(rest)
            })?;
            Some((text.len() - rest.len(), &**mark))
        });
        known.or_else(|| Some((HOME.find(text)?.end(), "~")))
    }
}

/// Shortens the paths of a text that stands alone, such as a test's name.
pub(crate) fn shorten(text: &str) -> String {
    let options = Options { report: Some(text.to_owned()), ..Options::default() };
    Machine::new(&Files::default(), &[], &options).text(text)
}

/// The paths and classes that files have lines of, and their texts.
fn named_in<'a>(files: &[(&InputName, &'a File)]) -> (BTreeSet<&'a str>, Vec<&'a str>) {
    let (mut units, mut texts) = (BTreeSet::<&str>::new(), Vec::<&str>::new());
    for (_, file) in files {
        match &file.content {
            Content::Coverage(file) => {
                units.extend(file.coverage.stretches.iter().map(|it| &*it.unit));
                texts.extend(file.coverage.tests.iter().map(String::as_str));
            }
            Content::GzoltarSpectra(sites) => units.extend(sites.iter().map(|site| &*site.unit)),
            Content::Truth(sites) => units.extend(sites.iter().map(|site| &*site.unit)),
            Content::Ranking(rows) => units.extend(rows.iter().map(|row| &*row.0.unit)),
            Content::GzoltarTests(tests) | Content::FailingTests(tests) => {
                texts.extend(tests.iter().flat_map(|TestResult { name, message, .. }| [&**name, message]));
            }
            Content::Outcomes(file) => {
                texts.extend(file.cases.iter().flat_map(|it| [&*it.class, &it.name, &it.message]))
            }
            Content::Report(text) => texts.push(text),
            _ => {}
        }
    }
    (units, texts)
}

/// The folders that the project was in, outermost first, and then those above the paths that have no source.
fn folders_above<'a, 's>(absolute: &'a BTreeSet<String>, sources: impl Iterator<Item = &'s str>) -> Vec<&'a str> {
    let mut by_name: HashMap<String, Vec<&str>> = HashMap::default();
    sources.for_each(|path| by_name.entry(paths::file_name(path).to_lowercase()).or_default().push(path));
    let above_source = |path: &'a str| {
        let n_shared = |source: &&str| paths::n_joining(source, path, str::eq_ignore_ascii_case);
        let n_shared = by_name.get(&paths::file_name(path).to_lowercase())?.iter().filter_map(n_shared).max()?;
        Some((0..n_shared).fold(path, |path, _| paths::parent(path)))
    };
    let (mut projects, mut strangers) = (BTreeSet::new(), Vec::new());
    for path in absolute {
        match above_source(path) {
            Some(folder) => drop(projects.insert(folder)),
            None => strangers.push(&**path),
        }
    }
    let is_inside = |path: &str, folder: &str| path.strip_prefix(folder).is_some_and(|it| it.starts_with('/'));
    strangers.retain(|path| !projects.iter().any(|folder| is_inside(path, folder)));

    // An installed library is known by its folder's name. Other paths keep the last folder that they have in common,
    // by which source that is added later is joined, unless that lies high enough to be a person's name.
    const N_TOP_PARTS: usize = 3;
    let (mut others, mut common) = (BTreeSet::new(), BTreeMap::<&str, &str>::new());
    for path in strangers {
        let ends = || path.match_indices('/').map(|it| it.0);
        match ends().find(|&end| paths::is_foreign_folder(paths::file_name(&path[..end]))) {
            Some(end) => drop(others.insert(paths::parent(&path[..end]))),
            None => {
                let top = &path[..ends().take(N_TOP_PARTS).last().unwrap_or(0)];
                let folder = common.entry(top).or_insert(paths::parent(path));
                while folder.len() > top.len() && !is_inside(path, folder) {
                    *folder = paths::parent(folder);
                }
            }
        }
    }
    others.extend(common.into_iter().map(|(top, folder)| if folder == top { top } else { paths::parent(folder) }));
    projects.into_iter().chain(others.into_iter().rev()).filter(|folder| !folder.is_empty()).collect()
}
