//! Which repository has a file of the case, and under which path.
//!
//! A `.git` folder that came with the source covers the files beside it. One that came by itself, as a bare repository
//! or from further up, is fitted to the case by its paths.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use faultlens_core::{Diagnostic, paths};
use faultlens_git::{FileMap, Folder, ObjectId, ReadAt, Repository};
use faultlens_history::Versions;
use faultlens_project::{CASE_FOLDER, split_history_path};
use faultlens_protocol::InputName;
use faultlens_protocol::history::Ending;
use foldhash::HashMap;

use super::{Stop, unreadable};

/// How many of the case's files are looked for in a repository, to see whether it fits.
const N_SAMPLED: usize = 40;

pub(super) struct Opened {
    pub(super) repository: Repository,
    pub(super) head: ObjectId,
    pub(super) versions: Versions,
    /// The paths in `head`, by file name.
    paths: OnceCell<HashMap<String, Vec<String>>>,
}

pub(super) struct Checkout {
    opened: Result<Rc<Opened>, Diagnostic>,
    /// The folder that it lies in, from what was given; in an archive, from its top.
    top: String,
    archive: Option<String>,
    prefix: String,
}

impl Checkout {
    pub(super) fn new(folder: impl Folder + 'static, top: String, archive: Option<&str>, prefix: String) -> Self {
        let opened = Repository::open(folder).and_then(|repository| {
            let head = repository.resolve("HEAD")?;
            Ok(Rc::new(Opened { repository, head, versions: Versions::default(), paths: OnceCell::new() }))
        });
        Self { opened: opened.map_err(unreadable), top, archive: archive.map(str::to_owned), prefix }
    }

    pub(super) fn failed(archive: &str, why: Diagnostic) -> Self {
        let opened = Err(why.in_file(archive));
        Self { opened, top: String::new(), archive: Some(archive.to_owned()), prefix: String::new() }
    }

    /// The repositories that these files make up.
    pub(super) fn among(files: Vec<(String, Rc<dyn ReadAt>)>, archive: Option<&str>) -> Vec<Rc<Self>> {
        let mut folders: BTreeMap<&str, FileMap> = BTreeMap::new();
        for (path, file) in &files {
            if let Some((folder, inside)) = split_history_path(path) {
                folders.entry(folder).or_default().insert(inside.to_owned(), file.clone());
            }
        }
        let is_git = |folder: &str| paths::ends_with(folder, ".git/");
        folders.retain(|folder, files| {
            files.contains_key("HEAD") && (is_git(folder) || files.keys().any(|path| path.starts_with("objects/")))
        });
        let checkout = |(folder, files): (&str, FileMap)| {
            let folder = folder.trim_end_matches('/');
            let top = if paths::file_name(folder) == ".git" { paths::parent(folder) } else { folder };
            let prefix = (&files as &dyn Folder).text(CASE_FOLDER).ok().flatten().unwrap_or_default();
            Rc::new(Self::new(files, top.to_owned(), archive, prefix))
        };
        folders.into_iter().map(checkout).collect()
    }

    /// The path in the repository of a file that lies under `top`.
    fn covers(&self, name: &InputName) -> Option<String> {
        let below = |path: &str| Some(path.strip_prefix(&self.top)?.strip_prefix('/')?.to_owned());
        let path = match &self.archive {
            Some(archive) if self.top.is_empty() => (name.root == *archive).then(|| name.inner.clone()),
            // An archive with one folder in it stands for that folder.
            Some(_) => below(&name.to_string()).or_else(|| below(&name.inner)),
            None if self.top.is_empty() => Some(name.to_string()),
            None => below(&name.to_string()),
        };
        let path = path.or_else(|| (name.inner.is_empty() && name.root == self.top).then(|| name.root.clone()));
        path.map(|path| format!("{}{path}", self.prefix))
    }
}

impl Opened {
    /// The one folder under which at least half of these files lie.
    fn fit(&self, names: &[&InputName]) -> Result<Option<String>, Stop> {
        if self.paths.get().is_none() {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::default();
            for (path, _) in self.repository.files(self.head)? {
                by_name.entry(paths::file_name(&path).to_owned()).or_default().push(path);
            }
            self.paths.get_or_init(|| by_name);
        }
        let mut votes: BTreeMap<&str, (usize, bool)> = BTreeMap::new();
        for name in names {
            let namesakes = self.paths.get().and_then(|paths| paths.get(name.file_name())).into_iter().flatten();
            for path in namesakes.filter(|path| paths::ends_with(path, name.relative())) {
                let folder = &path[..path.len() - name.relative().len()];
                votes.entry(folder).or_insert((0, paths::ends_with(path, &name.to_string()))).0 += 1;
            }
        }
        let most = votes.values().max().filter(|most| 2 * most.0 >= names.len());
        let best: Vec<_> = votes.iter().filter(|(_, votes)| Some(*votes) == most).map(|it| it.0.to_string()).collect();
        Ok(<[String; 1]>::try_from(best).ok().map(|[folder]| folder))
    }
}

/// Some of the items, spread evenly.
fn sample<T>(items: Vec<T>) -> Vec<T> {
    let step = items.len().div_ceil(N_SAMPLED).max(1);
    items.into_iter().step_by(step).collect()
}

pub(super) struct Locator {
    checkouts: Vec<Rc<Checkout>>,
    /// The source files' names, by their paths in results.
    names: BTreeMap<String, InputName>,
    /// For each checkout, whether most of the files that it covers are in its last commit.
    is_home: RefCell<HashMap<usize, bool>>,
}

impl Locator {
    pub(super) fn new(checkouts: Vec<Rc<Checkout>>, names: BTreeMap<String, InputName>) -> Self {
        Self { checkouts, names, is_home: RefCell::default() }
    }

    pub(super) fn locate(&self, path: &str) -> Result<(Rc<Opened>, String), Stop> {
        let missing = |cause: String, remedy: &str| Stop::Ended(Ending::NoRepository(Diagnostic::note(cause, remedy)));
        let Some(name) = self.names.get(path) else {
            let why = Diagnostic::note(format!("The case has no source for {path}."), "Add the project's folder.");
            return Err(Stop::Ended(Ending::Failed(why)));
        };
        let Some((opened, inside)) = self.find(name)? else {
            return Err(match self.checkouts.is_empty() {
                true => missing("This case came without its `.git` folder.".into(), "Give the folder that holds it."),
                false => missing(
                    format!("No repository that was given has {path}."),
                    "Give the folder that holds its `.git`.",
                ),
            });
        };
        let inside = opened.repository.real_path(opened.head, &inside)?;
        match opened.repository.submodule_of(opened.head, &inside)? {
            Some(folder) => Err(missing(
                format!("{folder} is a submodule, which has a history of its own."),
                "Run `faultlens serve` on that folder.",
            )),
            None => Ok((opened, inside)),
        }
    }

    fn find(&self, name: &InputName) -> Result<Option<(Rc<Opened>, String)>, Stop> {
        let open = |checkout: &Checkout| checkout.opened.clone().map_err(|why| Stop::Ended(Ending::Failed(why)));
        let covering = self.checkouts.iter().enumerate().filter_map(|(idx, it)| Some((idx, it, it.covers(name)?)));
        let nearest = covering.max_by_key(|(_, checkout, _)| checkout.top.len());
        if let Some((idx, checkout, path)) = &nearest
            && self.is_home(*idx, &*open(checkout)?)?
        {
            return Ok(Some((open(checkout)?, path.clone())));
        }
        let is_sibling = |other: &&InputName| other.root == name.root;
        let siblings = sample(self.names.values().filter(is_sibling).collect());
        for opened in self.checkouts.iter().filter_map(|checkout| checkout.opened.as_ref().ok()) {
            if let Some(folder) = opened.fit(&siblings)? {
                return Ok(Some((opened.clone(), folder + name.relative())));
            }
        }
        match nearest {
            Some((_, checkout, path)) => Ok(Some((open(checkout)?, path))),
            // A repository that does not open may be the one.
            None => self.checkouts.iter().try_for_each(|checkout| open(checkout).map(drop)).map(|()| None),
        }
    }

    fn is_home(&self, idx: usize, opened: &Opened) -> Result<bool, Stop> {
        if let Some(&is_home) = self.is_home.borrow().get(&idx) {
            return Ok(is_home);
        }
        let paths = sample(self.names.values().filter_map(|name| self.checkouts[idx].covers(name)).collect());
        let mut n_found = 0;
        for path in &paths {
            let real = opened.repository.real_path(opened.head, path).unwrap_or_default();
            n_found += usize::from(opened.repository.file(opened.head, &real)?.is_some());
        }
        Ok(*self.is_home.borrow_mut().entry(idx).or_insert(2 * n_found >= paths.len()))
    }
}
