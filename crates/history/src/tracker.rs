//! Carries an element from commit to parent, along every branch that has it.

use faultlens_git::{ObjectId, Repository, Seek, Touch};
use foldhash::HashSet;

use crate::declaration::Declaration;
use crate::element::Part;
use crate::matching::{Finding, Search, Stop, find_before};
use crate::read::digest;
use crate::{ChangeKind, Element, Entry, File, Hook, HookKind, Result, Versions, excerpt, version_text};

/// Commits that one step walks: a few milliseconds.
const STEP_COMMITS: usize = 300;

/// What one step of a [`Tracker`] came to.
#[derive(Debug)]
pub enum Step {
    /// The next commit that changed the element.
    Found(Box<Entry>),
    /// Nothing yet.
    Working,
    /// The history has ended.
    Done,
}

/// A line of history that is still to be followed.
struct Lead {
    commit: ObjectId,
    /// The element as the commit has it. Its file may be another version, which has the very same member.
    element: Element,
    /// The commit that gave the file its content, once it is found.
    touch: Option<Touch>,
    /// The chain of versions that it continues. There is one, until two methods turn out to have been merged. A lead
    /// has none once another has found its chain's next change, and it only fills in what a branch did.
    chain: Option<usize>,
}

/// Finds the history of one element, newest first and no commit before its child.
pub struct Tracker {
    versions: Versions,
    /// An uncommitted element, and the commit that it was edited from.
    edit: Option<(ObjectId, Element)>,
    leads: Vec<Lead>,
    /// The comparisons of the commit at hand with its parents, while they are paused.
    searches: Vec<Search>,
    /// The elements that were visited: the commit, a digest of the member, and the part of it.
    seen: HashSet<(ObjectId, u64, Part)>,
    n_chains: usize,
}

impl Tracker {
    /// Starts from an element as `commit` has it.
    pub fn new(versions: &Versions, commit: ObjectId, element: Element) -> Self {
        Self { leads: vec![Lead { commit, element, touch: None, chain: Some(0) }], ..Self::empty(versions) }
    }

    /// Starts from an element of a file that was edited since `head`.
    pub fn from_edit(versions: &Versions, head: ObjectId, element: Element) -> Self {
        Self { edit: Some((head, element)), ..Self::empty(versions) }
    }

    fn empty(versions: &Versions) -> Self {
        let (leads, searches) = (Vec::new(), Vec::new());
        Self { versions: versions.clone(), edit: None, leads, searches, seen: HashSet::default(), n_chains: 1 }
    }

    /// Works for a few milliseconds, or for as long as one file takes to parse.
    pub fn step(&mut self, repository: &Repository) -> Result<Step> {
        match self.advance(repository) {
            Ok(Some(entry)) => Ok(Step::Found(Box::new(entry))),
            Ok(None) if self.leads.is_empty() => Ok(Step::Done),
            Ok(None) | Err(Stop::Paused) => Ok(Step::Working),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// The rest of the history at once.
    pub fn finish(mut self, repository: &Repository) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        loop {
            match self.step(repository)? {
                Step::Found(entry) => entries.push(*entry),
                Step::Working => {}
                Step::Done => return Ok(entries),
            }
        }
    }

    fn advance(&mut self, repository: &Repository) -> Result<Option<Entry>, Stop> {
        if let Some((head, element)) = self.edit.clone() {
            if self.searches.is_empty() {
                let blob = repository.file(head, element.path())?;
                self.searches.push(Search::new(&self.versions, (head, blob), None, element.file()));
            }
            let entry = self.compare(repository, None, element, Some(0))?;
            self.edit = None;
            return Ok(entry);
        }
        if let Some(at) = self.leads.iter().position(|it| it.touch.is_none()) {
            let lead = &mut self.leads[at];
            match repository.seek_touch(lead.commit, lead.element.path(), STEP_COMMITS)? {
                Seek::Found(touch) => lead.touch = Some(touch),
                Seek::Reached(further) => lead.commit = further,
                Seek::NoFile => drop(self.leads.remove(at)),
            }
            return Ok(None);
        }
        // Of the leads that have come to one commit, a chain goes first.
        self.leads.sort_by_key(|it| it.chain.is_none());
        let commits: Vec<_> = self.leads.iter().filter_map(|it| Some(it.touch.as_ref()?.commit)).collect();
        let Some(at) = repository.newest(&commits) else { return Ok(None) };
        let Lead { element, touch: Some(touch), chain, .. } = &self.leads[at] else { return Ok(None) };
        let key =
            (touch.commit, digest((&touch.path, element.host.qualified_name(), element.host.own_code())), element.part);
        let is_new = !self.seen.contains(&key);
        let entry = if is_new { self.visit(repository, &touch.clone(), element.clone(), *chain)? } else { None };
        self.seen.insert(key);
        self.leads.remove(at);
        Ok(entry)
    }

    fn visit(
        &mut self,
        repository: &Repository,
        touch: &Touch,
        mut element: Element,
        chain: Option<usize>,
    ) -> Result<Option<Entry>, Stop> {
        let read = |blob| self.versions.blob(repository, blob, &touch.path);
        let blobs: Option<Vec<_>> = touch.parents.iter().map(|it| it.blob).collect();
        let blobs = blobs.filter(|it| !it.is_empty() && !element.file().is_skimmed());
        // Most versions end here. Keeping their text would cost more than inflating it again does.
        let is_verbatim = |&blob: &ObjectId| {
            repository.blob(blob).is_ok_and(|it| excerpt::is_verbatim_in(&version_text(&it), &element.host))
        };
        if blobs.as_ref().is_some_and(|blobs| blobs.iter().all(is_verbatim)) {
            touch.parents.iter().for_each(|it| self.follow(it.commit, element.clone(), chain));
            return Ok(None);
        }
        let old_files = blobs.map(|it| it.into_iter().map(read).collect::<Result<Vec<_>>>()).transpose()?;
        let is_here = element.file().blob() == Some(touch.blob);
        let file = if is_here && !element.file().is_excerpt() { element.file().clone() } else { read(touch.blob)? };
        let find =
            |old: &File| excerpt::find_in(old, &element.host).filter(|it| !excerpt::has_lost_callee(it, file.text()));
        let olds: Option<Vec<_>> = old_files.and_then(|files| files.iter().map(find).collect());
        if !is_here || olds.is_none() && element.file().is_excerpt() {
            let cheap = olds.as_ref().and_then(|_| excerpt::find_in(&file, &element.host));
            // It can be missing only where that version's code is broken or commented out.
            let twin = cheap.filter(|it| it.code() == element.host.code()).or_else(|| twin_in(&file, &element.host));
            element.host = twin.unwrap_or(element.host);
        }
        if self.searches.is_empty() {
            for (at, parent) in touch.parents.iter().enumerate() {
                let mut search =
                    Search::new(&self.versions, (parent.commit, parent.blob), Some(touch.commit), element.file());
                olds.iter().for_each(|olds| search.know(&element.host, olds[at].clone()));
                self.searches.push(search);
            }
        }
        let mut entry = self.compare(repository, Some(touch.commit), element, chain)?;
        if let Some(entry) = entry.as_mut().filter(|_| touch.is_cut) {
            (entry.is_cut, entry.changes) = (true, Vec::new());
        }
        Ok(entry)
    }

    /// Looks for the element in each parent, follows it there, and words the difference from the first.
    fn compare(
        &mut self,
        repository: &Repository,
        commit: Option<ObjectId>,
        after: Element,
        chain: Option<usize>,
    ) -> Result<Option<Entry>, Stop> {
        let mut findings: Vec<(ObjectId, Finding)> = Vec::new();
        for search in &mut self.searches {
            findings.push((search.parent(), find_before(&mut search.resume(repository), &after)?));
        }
        self.searches.clear();
        let mut findings = findings.into_iter();
        let mut entry = Entry::new(commit, after, findings.next(), chain.is_none());
        let is_next_change = entry.changes.iter().any(|it| entry.is_standard(it));
        if is_next_change {
            self.leads.iter_mut().filter(|it| it.chain == chain).for_each(|it| it.chain = None);
        }
        if let (Some(before), Some(parent)) = (&entry.before, entry.parent) {
            self.follow(parent, before.clone(), chain);
        }
        for merged in entry.hooks.iter().filter(|it| it.kind == HookKind::MergedFrom) {
            self.follow(merged.commit, merged.element.clone(), chain.map(|_| self.n_chains));
            self.n_chains += 1;
        }
        for (parent, Finding { before, changes, .. }) in findings {
            let Some(before) = before else { continue };
            let kinds = || changes.iter().map(|it| it.kind).filter(|it| it.is_standard_for(before.kind()));
            let (is_same, is_in_place) = (kinds().all(|it| it == ChangeKind::Container), kinds().next().is_none());
            entry.repeats_branch |= is_same;
            entry.merged.push(before.clone());
            // What a branch did is of no interest if the merge threw it away.
            if is_same || !entry.changes.is_empty() {
                self.follow(parent, before, chain.filter(|_| is_in_place && !is_next_change));
            }
        }
        let has_same_text = |it: &Element| it.file().slice(it.span()) == entry.after.file().slice(entry.after.span());
        let is_untouched = entry.changes.is_empty() && entry.before.as_ref().is_some_and(has_same_text);
        Ok((!is_untouched).then_some(entry))
    }

    fn follow(&mut self, commit: ObjectId, element: Element, chain: Option<usize>) {
        self.leads.push(Lead { commit, element, touch: None, chain });
    }
}

/// A member in a version of its file that has the very same text for it.
fn twin_in(file: &File, member: &Declaration) -> Option<Declaration> {
    let is_twin = |it: &Declaration| {
        it.key() == member.key() && it.own_code() == member.own_code() && it.qualified_name() == member.qualified_name()
    };
    if member.parent().is_none() { Some(file.root()) } else { file.declarations().find(is_twin) }
}

impl Entry {
    fn new(commit: Option<ObjectId>, after: Element, finding: Option<(ObjectId, Finding)>, is_on_branch: bool) -> Self {
        let (parent, finding) = finding.unzip();
        let at_root = || Finding { changes: vec![ChangeKind::Introduced.into()], ..Finding::default() };
        let Finding { before, mut changes, hooks } = finding.unwrap_or_else(at_root);
        changes.sort_by_key(|it| it.kind);
        changes.dedup_by(|later, first| {
            let is_repeat = later.kind == first.kind;
            if is_repeat && !later.detail.is_empty() {
                first.detail = format!("{}; {}", first.detail, later.detail);
            }
            is_repeat
        });
        let hook = |(kind, method): (_, Declaration)| Some(Hook { kind, commit: parent?, element: method.into() });
        let hooks = hooks.into_iter().filter_map(hook).collect();
        Self {
            commit,
            parent,
            changes,
            before,
            merged: Vec::new(),
            after,
            hooks,
            is_cut: false,
            repeats_branch: false,
            is_on_branch,
        }
    }
}
