//! The commits that changed a file, as `git log -- PATH` chooses them.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::graph::FilterKey;
use crate::trees::Part;
use crate::{Error, ObjectId, Repository, Result};

/// Commits in one step of a [`PathWalk`]: a few milliseconds.
const STEP_COMMITS: usize = 500;
/// Links that are remembered. Past this, those of other paths are forgotten.
const LINKS: usize = 2_000_000;

/// A commit whose file differs from that of every parent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touch {
    /// The commit.
    pub commit: ObjectId,
    /// The file.
    pub path: String,
    /// Its content in this commit.
    pub blob: ObjectId,
    /// What each parent has at the same path.
    pub parents: Vec<Parent>,
    /// Whether a shallow clone ends here. The file may then be older than this commit.
    pub is_cut: bool,
}

/// A parent of a [`Touch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parent {
    /// The parent.
    pub commit: ObjectId,
    /// Its content of the file. It has none if the file was added or renamed.
    pub blob: Option<ObjectId>,
}

/// How far a search for the last change came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seek {
    /// The last change.
    Found(Touch),
    /// The commit has no such file.
    NoFile,
    /// The file is still the same in this commit. The search goes on from there.
    Reached(ObjectId),
}

#[derive(Clone)]
enum Link {
    Same(ObjectId),
    Touched(Rc<Touch>),
}

/// For each path, where each commit that was walked leads.
#[derive(Default)]
pub struct Trails {
    by_path: HashMap<String, HashMap<ObjectId, Link>>,
    n_links: usize,
}

impl Repository {
    /// The commit, at or before `commit`, that gave the file its content. A merge that took the file from a parent
    /// leads to the first such parent.
    pub fn last_touch(&self, mut commit: ObjectId, path: &str) -> Result<Option<Touch>> {
        loop {
            match self.seek_touch(commit, path, usize::MAX)? {
                Seek::Found(touch) => return Ok(Some(touch)),
                Seek::NoFile => return Ok(None),
                Seek::Reached(further) => commit = further,
            }
        }
    }

    /// [`Self::last_touch`], stopping after `n_commits` that were never walked for this path.
    pub fn seek_touch(&self, mut commit: ObjectId, path: &str, n_commits: usize) -> Result<Seek> {
        let parts = self.parts(path);
        let Some(blob) = self.descend(self.node(commit)?.tree, &parts)? else { return Ok(Seek::NoFile) };
        let Trails { by_path, n_links } = &mut *self.trails.borrow_mut();
        if *n_links > LINKS {
            by_path.retain(|other, _| other == path);
            *n_links = 0;
        }
        let links = by_path.entry(path.to_owned()).or_default();
        let (key, mut n_new, mut n_hops) = (FilterKey::new(path), 0, 0);
        while n_hops <= links.len() {
            let link = match links.get(&commit) {
                Some(link) => link.clone(),
                None if n_new >= n_commits.max(1) => return Ok(Seek::Reached(commit)),
                None => {
                    let link = self.link(commit, blob, path, &parts, key)?;
                    links.insert(commit, link.clone());
                    (n_new, *n_links) = (n_new + 1, *n_links + 1);
                    link
                }
            };
            match link {
                Link::Same(parent) => commit = parent,
                Link::Touched(touch) => return Ok(Seek::Found(Touch::clone(&touch))),
            }
            n_hops += 1;
        }
        Err(Error::damaged(commit, "the commit is its own ancestor"))
    }

    fn link(&self, commit: ObjectId, blob: ObjectId, path: &str, parts: &[Part], key: FilterKey) -> Result<Link> {
        let node = self.node(commit)?;
        if let (Some(position), Some(&first)) = (node.position, node.parents.first())
            && self.graph().is_untouched(position, key)
        {
            return Ok(Link::Same(first));
        }
        let mut parents = Vec::new();
        for &parent in &node.parents {
            match self.descend(self.node(parent)?.tree, parts)? {
                Some(other) if other == blob => return Ok(Link::Same(parent)),
                other => parents.push(Parent { commit: parent, blob: other }),
            }
        }
        let path = path.to_owned();
        Ok(Link::Touched(Rc::new(Touch { commit, path, blob, parents, is_cut: node.is_cut })))
    }
}

/// What one step of a [`PathWalk`] came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The next change.
    Touch(Touch),
    /// Nothing yet.
    Working,
    /// Every line of history that was asked for has ended.
    Done,
}

/// Changes to a file, newest first, each once and none before its child. The caller says which parents to follow, and under which path.
#[derive(Default)]
pub struct PathWalk {
    seeking: Vec<(ObjectId, String)>,
    waiting: Vec<Touch>,
    seen: HashSet<(ObjectId, String)>,
}

impl PathWalk {
    /// Starts at `commit`, which may itself be the first change.
    pub fn new(commit: ObjectId, path: &str) -> Self {
        let mut walk = Self::default();
        walk.push(commit, path);
        walk
    }

    /// Adds a line of history, such as a parent that has the file under its old name.
    pub fn push(&mut self, commit: ObjectId, path: &str) {
        self.seeking.push((commit, path.to_owned()));
    }

    /// Goes on into every parent that has the file.
    pub fn follow(&mut self, touch: &Touch) {
        for parent in touch.parents.iter().rev().filter(|parent| parent.blob.is_some()) {
            self.push(parent.commit, &touch.path);
        }
    }

    /// Works for a few milliseconds. After an error, the walk can go on without the line of history that failed.
    pub fn step(&mut self, repository: &Repository) -> Result<Step> {
        while let Some((commit, path)) = self.seeking.pop() {
            match repository.seek_touch(commit, &path, STEP_COMMITS)? {
                Seek::Reached(further) => {
                    self.seeking.push((further, path));
                    return Ok(Step::Working);
                }
                Seek::Found(touch) if self.seen.insert((touch.commit, path)) => self.waiting.push(touch),
                Seek::Found(_) | Seek::NoFile => {}
            }
        }
        let commits: Vec<_> = self.waiting.iter().map(|touch| touch.commit).collect();
        Ok(repository.newest(&commits).map_or(Step::Done, |at| Step::Touch(self.waiting.remove(at))))
    }
}
