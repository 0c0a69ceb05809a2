//! Finds the source file that another tool's path or class name means.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::paths;
use faultlens_syntax::{Language, Source};
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

/// Where a name leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Resolved {
    /// To the file with this path.
    File(String),
    /// To no file. Its lines are ranked under this path, without code.
    Missing(String),
    /// To several files equally. It is treated as missing, since a guess could show the wrong code.
    Ambiguous(String, Vec<String>),
}

impl Resolved {
    pub(super) fn path(&self) -> &str {
        match self {
            Self::File(path) | Self::Missing(path) | Self::Ambiguous(path, _) => path,
        }
    }
}

/// The files of a case, by file name and by declared class.
#[derive(Default)]
pub(crate) struct Resolver<'a> {
    /// By [`folded`] name.
    by_name: HashMap<String, Vec<&'a str>>,
    by_class: HashMap<String, Vec<&'a str>>,
    packages: HashMap<&'a str, &'a str>,
    /// Each Go module's import path, and its folder.
    modules: Vec<(&'a str, &'a str)>,
}

/// How well a path fits a file: how many of their last parts agree, how many do in letter case too, then whether they are the same path.
type Fit = (usize, usize, bool);

/// Systems differ in letter case, and macOS may write an accent apart from its letter.
fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(files: impl IntoIterator<Item = (&'a str, Option<&'a Source>)>) -> Self {
        let mut resolver = Self::default();
        for (path, source) in files {
            resolver.by_name.entry(folded(paths::file_name(path))).or_default().push(path);
            resolver.packages.extend(source.and_then(|it| Some((path, it.slice(it.outline().package?)))));
            let lines =
                source.filter(|_| paths::file_name(path) == "go.mod").into_iter().flat_map(|it| it.text().lines());
            let modules = lines.filter_map(|line| line.strip_prefix("module ")?.split_whitespace().next());
            resolver.modules.extend(modules.map(|module| (module.trim_matches('"'), paths::parent(path))));
            for class in source.into_iter().flat_map(Source::qualified_types).collect::<BTreeSet<_>>() {
                resolver.by_class.entry(class).or_default().push(path);
            }
        }
        resolver
    }

    /// Resolves the names in one input. Where two of its paths lead to one file, only the better fit gets it:
    /// the other is a namesake, such as a library's `utils.py`.
    pub(crate) fn resolve<'u>(&self, units: impl IntoIterator<Item = &'u str>) -> BTreeMap<&'u str, Resolved> {
        self.resolve_near("", units)
    }

    /// The same for an input that lies at `place` among the source. Its tool ran in some folder above it, such as one
    /// package of many: the one from which most of its paths lead to a file, and of those the nearest.
    pub(super) fn resolve_near<'u>(
        &self,
        place: &str,
        units: impl IntoIterator<Item = &'u str>,
    ) -> BTreeMap<&'u str, Resolved> {
        let units: BTreeSet<&str> = units.into_iter().collect();
        let n_lost = |folder: &&str| units.iter().filter(|unit| self.below(folder, unit).is_none()).count();
        let base = place.contains('/').then(|| paths::ancestors(place).min_by_key(n_lost)).flatten();
        let joined = |unit: &str| self.below(base.filter(|it| !it.is_empty())?, unit);
        let found: Vec<_> =
            units.iter().map(|&it| (it, self.resolve_one(joined(it).as_deref().unwrap_or(it)))).collect();
        let mut best_fits: HashMap<&str, Fit> = HashMap::default();
        for (_, (resolved, fit)) in &found {
            if let Some(fit) = fit {
                let best = best_fits.entry(resolved.path()).or_default();
                *best = (*best).max(*fit);
            }
        }
        let settle = |unit: &str, resolved: &Resolved, fit: Option<Fit>| match fit {
            Some(fit) if (fit.0, fit.1) < (best_fits[resolved.path()].0, best_fits[resolved.path()].1) => {
                Resolved::Missing(paths::normalize(unit))
            }
            _ => resolved.clone(),
        };
        found.iter().map(|(unit, (resolved, fit))| (*unit, settle(unit, resolved, *fit))).collect()
    }

    /// The file that a relative path leads to from a folder.
    fn below(&self, folder: &str, unit: &str) -> Option<String> {
        let path = (!paths::is_rooted(unit)).then(|| paths::normalize(&format!("{folder}/{unit}")))?;
        self.namesakes(&path).any(|file| *file == path).then_some(path)
    }

    fn resolve_one(&self, unit: &str) -> (Resolved, Option<Fit>) {
        if unit.contains(['/', '\\']) || Language::of_path(unit).is_some() {
            return match self.by_suffix(paths::normalize(&self.in_module(unit).unwrap_or_else(|| unit.to_owned()))) {
                (Resolved::Missing(path), _) => (self.by_package(path), None),
                found => found,
            };
        }
        // A nested class lives in its outer class's file, and a top-level name may hold a `$` of its own.
        let ends = unit.rmatch_indices(['$', '.']).map(|(end, _)| end);
        let declared = [unit.len()].into_iter().chain(ends).find_map(|end| self.by_class.get(&unit[..end]));
        let name_start = unit.rfind('.').map_or(0, |dot| dot + 1);
        let outer_end = unit.match_indices('$').map(|(at, _)| at).find(|&at| at > name_start).unwrap_or(unit.len());
        let usual_path = format!("{}.java", unit[..outer_end].replace('.', "/"));
        match declared.map(Vec::as_slice) {
            Some([path]) => (Resolved::File((*path).to_owned()), None),
            Some(files) => (Resolved::Ambiguous(usual_path, files.iter().map(|&path| path.to_owned()).collect()), None),
            // A file with a syntax error may declare nothing. It must then have the class's whole package in its path.
            None => match self.by_suffix(usual_path.clone()).0 {
                resolved if paths::ends_with(resolved.path(), &usual_path) => (resolved, None),
                _ => (Resolved::Missing(usual_path), None),
            },
        }
    }

    fn namesakes(&self, path: &str) -> impl Iterator<Item = &&'a str> + use<'_, 'a> {
        self.by_name.get(&folded(paths::file_name(path))).into_iter().flatten()
    }

    /// Go names a file by its import path.
    fn in_module(&self, unit: &str) -> Option<String> {
        let inside = self
            .modules
            .iter()
            .filter_map(|(module, folder)| Some((unit.strip_prefix(module)?.strip_prefix('/')?, folder)));
        inside.min_by_key(|(rest, _)| rest.len()).map(|(rest, folder)| format!("{folder}/{rest}"))
    }

    /// JaCoCo makes a path of a file's package, and Kotlin's files need not lie in their package's folders.
    fn by_package(&self, path: String) -> Resolved {
        let package = paths::parent(&path).replace('/', ".");
        let namesakes = self.namesakes(&path);
        match namesakes.filter(|&file| self.packages.get(file) == Some(&&*package)).collect::<Vec<_>>()[..] {
            [file] => Resolved::File((*file).to_owned()),
            _ => Resolved::Missing(path),
        }
    }

    /// The longest unique suffix.
    fn by_suffix(&self, path: String) -> (Resolved, Option<Fit>) {
        let fit_of = |file: &str| {
            let are_alike = |a: &str, b: &str| a.eq_ignore_ascii_case(b) || !a.is_ascii() && folded(a) == folded(b);
            let n_alike = file.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a == b).count();
            Some((paths::n_joining(file, &path, are_alike)?, n_alike, file == path))
        };
        let namesakes = self.namesakes(&path);
        let fits: Vec<_> = namesakes.filter_map(|&file| Some((fit_of(file)?, file))).collect();
        let best = fits.iter().map(|it| it.0).max();
        let mut files: Vec<_> = fits.iter().filter(|it| Some(it.0) == best).map(|it| it.1.to_owned()).collect();
        match files.len() {
            0 => (Resolved::Missing(path), None),
            1 => (Resolved::File(files.remove(0)), best),
            _ => (Resolved::Ambiguous(path, files), None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(files: &[&str], units: &[&str]) -> Vec<Resolved> {
        let resolved = Resolver::new(files.iter().map(|&path| (path, None))).resolve(units.iter().copied());
        units.iter().map(|unit| resolved[unit].clone()).collect()
    }

    fn file(path: &str) -> Resolved {
        Resolved::File(path.to_owned())
    }

    #[test]
    fn the_longest_suffix_wins_across_systems() {
        let files = ["src/pkg/a.py", "src/other/a.py", "a.py"];
        let units = [r"C:\ci\src\pkg\a.py", "/venv/site-packages/other/a.py", "./a.py"];
        assert_eq!(resolve(&files, &units), files.map(file));
    }

    #[test]
    fn accents_fit_however_they_are_written() {
        let files = ["Me\u{301}tier/cre\u{300}me.py"];
        assert_eq!(resolve(&files, &["/ci/métier/crème.py"]), files.map(file));
    }

    #[test]
    fn a_namesake_is_not_joined() {
        assert_eq!(resolve(&["pkg/utils.py"], &["lib/utils.py"]), [Resolved::Missing("lib/utils.py".into())]);
        let resolved = resolve(&["src/pkg/a.py"], &["/ci/src/pkg/a.py", "/ci/vendor/pkg/a.py"]);
        assert_eq!(resolved, [file("src/pkg/a.py"), Resolved::Missing("ci/vendor/pkg/a.py".into())]);
        assert_eq!(resolve(&["b/util/Pair.java"], &["a.util.Pair"]), [Resolved::Missing("a/util/Pair.java".into())]);
    }

    #[test]
    fn relative_paths_start_at_the_package_that_holds_the_coverage() {
        let files = ["src/index.js", "src/cart.js", "packages/a/src/index.js", "packages/b/src/index.js"];
        let resolver = Resolver::new(files.map(|path| (path, None)));
        let index = |units: &[&'static str]| {
            resolver.resolve_near("packages/a/coverage/lcov.info", units.iter().copied())["src/index.js"].clone()
        };
        assert_eq!(index(&["src/index.js"]), file("packages/a/src/index.js"));
        assert_eq!(index(&["src/index.js", "src/cart.js"]), file("src/index.js"));
    }

    #[test]
    fn equal_fits_are_ambiguous() {
        let resolved = resolve(&["x/pkg/a.py", "y/pkg/a.py"], &["pkg/a.py"]);
        assert_eq!(resolved, [Resolved::Ambiguous("pkg/a.py".into(), vec!["x/pkg/a.py".into(), "y/pkg/a.py".into()])]);
    }

    #[test]
    fn classes_lead_to_the_file_that_declares_them() {
        let text = "package a.b; class $Odd$Name { class Inner {} } class Second {}";
        let source = Source::parse(Language::of_path("X.java").unwrap(), text.to_owned());
        let units = ["a.b.$Odd$Name$Inner", "a.b.Second$1Local", "a.b.Second.Nested"];
        let resolved = Resolver::new([("flat/X.java", Some(&source))]).resolve(units);
        assert_eq!(resolved.into_values().collect::<Vec<_>>(), units.map(|_| file("flat/X.java")));
    }
}
