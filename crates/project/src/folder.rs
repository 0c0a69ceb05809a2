//! A walk down a project, one folder at a time.

use faultlens_core::paths;

use crate::android::{is_screens_folder, may_be_screenshot};
use crate::gitignore::Gitignores;
use crate::kind::lists;
use crate::results::{is_build_within_build, is_results_folder, may_be_result};
use crate::{GITIGNORE, Kind};

/// How many levels of ignored folders are listed in search of results, as those of `target/site/jacoco`.
const N_IGNORED_LEVELS: u8 = 2;

/// Ends of the names of build files, with the folders that those builds make beside them.
const BUILDS: [(&str, &str); 7] = [
    ("pom.xml", "target"),
    ("Cargo.toml", "target"),
    ("build.sbt", "target"),
    ("build.gradle", "build"),
    ("build.gradle.kts", "build"),
    (".csproj", "bin obj"),
    ("composer.json", "vendor"),
];
/// Build output wherever they are, except among source, where a package may have any name.
const USUAL_OUTPUT: &str = "target venv";
/// Words in the names of folders that are ignored for good reason. A rule such as `lib/` may hit source by accident.
const OUTPUT_WORDS: &str = "bin build cache debug deps dist egg eggs env gen generated obj out output release target \
    temp tmp vendor venv";
const SOURCE_ROOTS: &str = "include internal java kotlin lib pkg source src";

/// What a file is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// It is the project's own, and may be anything.
    Any,
    /// It is ignored, but may be a tool's result. It is never source.
    Result,
    /// It is a picture, and is read only if what lies around it shows it to be a screenshot.
    Picture,
    /// It is code in an ignored folder that is not known as a build's. It is not read, and the user is told so.
    Mention,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Own,
    /// So many levels into what is ignored.
    Ignored(u8),
    /// Ignored, and in or under a folder that is named for results.
    Results,
}

/// A folder of a project, with all that the folders above it say.
#[derive(Clone)]
pub struct Folder {
    name: String,
    /// From the top: empty, or ending in `/`.
    path: String,
    zone: Zone,
    is_among_source: bool,
    /// Nothing but its name says that it is build output.
    is_guessed_output: bool,
    /// A `.gitignore` hides it, and nothing else speaks against it.
    may_be_own: bool,
    gitignores: Gitignores,
    build_output: Vec<&'static str>,
}

impl Folder {
    /// The folder that the user gave.
    pub fn top(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            path: String::new(),
            zone: Zone::Own,
            is_among_source: lists(SOURCE_ROOTS, name),
            is_guessed_output: false,
            may_be_own: false,
            gitignores: Gitignores::default(),
            build_output: Vec::new(),
        }
    }

    /// Whether its `.gitignore` has any say.
    pub fn heeds_gitignore(&self) -> bool {
        self.zone == Zone::Own
    }

    /// Learns the names of its entries and the text of its `.gitignore`, before any entry is asked about.
    /// There is nothing to ask if it turns out to hold installed packages.
    pub fn open<'a>(mut self, names: impl IntoIterator<Item = &'a str>, gitignore: &str) -> Option<Self> {
        for name in names {
            let is_installed = lists("conda-meta pyvenv.cfg", name) || (self.name == "vendor" && name == "modules.txt");
            if is_installed && !self.path.is_empty() {
                return None;
            }
            if self.is_guessed_output && (lists("__init__.py mod.rs", name) || name.ends_with(".go")) {
                self.zone = Zone::Own;
            }
            self.build_output.extend(BUILDS.iter().filter(|build| name.ends_with(build.0)).map(|build| build.1));
        }
        self.gitignores.add(&self.path, gitignore);
        Some(self)
    }

    /// The folder of this name inside it, unless that is passed over.
    pub fn enter(&self, name: &str) -> Option<Self> {
        // setuptools leaves a copy of the package in build/lib.
        let is_copy = self.name == "build" && (name == "lib" || name.starts_with("lib."));
        if paths::is_foreign_folder(name) || is_copy {
            return None;
        }
        let path = format!("{}{name}", self.path);
        let is_ignored = (self.zone == Zone::Own).then(|| self.gitignores.ignore(&path, true));
        let zone = match self.zone {
            Zone::Own if !is_ignored.flatten().unwrap_or_else(|| self.is_output(name)) => Zone::Own,
            Zone::Ignored(_) | Zone::Results if is_build_within_build(name) => return None,
            _ if is_results_folder(name) || is_screens_folder(name) || self.holds_results() => Zone::Results,
            Zone::Ignored(N_IGNORED_LEVELS) => return None,
            Zone::Ignored(level) => Zone::Ignored(level + 1),
            _ => Zone::Ignored(1),
        };
        let is_output = || {
            name.starts_with('.') || name.to_lowercase().split(['.', '-', '_']).any(|word| lists(OUTPUT_WORDS, word))
        };
        let is_hidden = self.may_be_own || is_ignored == Some(Some(true));
        Some(Self {
            may_be_own: is_hidden && zone != Zone::Results && !is_output(),
            name: name.to_owned(),
            path: path + "/",
            zone,
            is_among_source: self.is_among_source || lists(SOURCE_ROOTS, &name.to_lowercase()),
            is_guessed_output: is_ignored == Some(None) && lists(USUAL_OUTPUT, name),
            gitignores: self.gitignores.clone(),
            build_output: Vec::new(),
        })
    }

    /// What the file of this name inside it is read for, unless it is passed over.
    pub fn take(&self, name: &str) -> Option<Use> {
        let is_ignored =
            || name != GITIGNORE && self.gitignores.ignore(&format!("{}{name}", self.path), false) == Some(true);
        if Kind::of(name) == Kind::Opaque {
            // Screens hold personal data, so a project is right to ignore them.
            (may_be_screenshot(&format!("{}/{name}", self.name)) && !matches!(self.zone, Zone::Ignored(_)))
                .then_some(Use::Picture)
        } else if self.zone == Zone::Own && !is_ignored() {
            Some(Use::Any)
        } else if self.may_be_own && Kind::of(name) == Kind::Code {
            Some(Use::Mention)
        } else {
            may_be_result(name, self.holds_results() || is_screens_folder(&self.name)).then_some(Use::Result)
        }
    }

    /// Whether a walk should pass the file on. That includes the archives that a folder of cases may hold.
    pub fn lists(&self, name: &str) -> bool {
        self.take(name).is_some() || (self.zone == Zone::Own && Kind::of(name) == Kind::Opaque)
    }

    fn is_output(&self, name: &str) -> bool {
        self.build_output.iter().any(|folders| lists(folders, name))
            || (lists(USUAL_OUTPUT, name) && !self.is_among_source)
    }

    /// The top is named for the project, which may be called anything.
    fn holds_results(&self) -> bool {
        self.zone == Zone::Results || (!self.path.is_empty() && is_results_folder(&self.name))
    }
}
