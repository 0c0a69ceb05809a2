//! Revisions as people write them: `HEAD~2`, `v1.0^2`, `3f2a9c1`.

use gix_hash::Prefix;
use gix_object::{Kind, TagRefIter};

use crate::{Error, HASH, ID_BYTES, ObjectId, Repository, Result, references};

/// How many tags may point to one another.
const TAG_HOPS: usize = 32;
/// The furthest that `~` goes back.
const GENERATIONS: usize = 10_000_000;

impl Repository {
    /// The commit that `revision` names: a branch, a tag or a hash of four digits or more, then any `~N` and `^N`.
    pub fn resolve(&self, revision: &str) -> Result<ObjectId> {
        if revision.contains("@{") {
            return Err(Error::LoggedRevision(revision.to_owned()));
        }
        let unknown = || Error::UnknownRevision(revision.to_owned());
        let (name, mut steps) = revision.split_at(revision.find(['~', '^']).unwrap_or(revision.len()));
        let name = if name == "@" { "HEAD" } else { name };
        let mut id = self.named(name)?.ok_or_else(|| if name == "HEAD" { Error::NoCommit } else { unknown() })?;
        while !steps.is_empty() {
            if let Some(rest) = steps.strip_prefix("^{}").or(steps.strip_prefix("^{commit}")) {
                steps = rest;
                continue;
            }
            let rest = steps.strip_prefix(['~', '^']).ok_or_else(unknown)?;
            let (digits, rest) =
                rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
            let number = if digits.is_empty() { Some(1) } else { digits.parse().ok().filter(|&n| n <= GENERATIONS) };
            let number = number.ok_or_else(unknown)?;
            let (n_steps, nth) = if steps.starts_with('~') { (number, 1) } else { (number.min(1), number) };
            for _ in 0..n_steps {
                id = *self.node(id)?.parents.get(nth - 1).ok_or_else(unknown)?;
            }
            steps = rest;
        }
        Ok(id)
    }

    fn named(&self, name: &str) -> Result<Option<ObjectId>> {
        if name.len() == 2 * ID_BYTES
            && let Ok(id) = ObjectId::from_hex(name.as_bytes())
        {
            return self.peel(id);
        }
        if let Some(id) = references::find(&*self.folder, name)? {
            return self.peel(id);
        }
        let Ok(prefix) = Prefix::from_hex(name) else { return Ok(None) };
        let ids = self.store.borrow_mut().starting_with(prefix)?;
        let commits: Vec<_> = ids.into_iter().filter_map(|id| self.peel(id).transpose()).collect::<Result<_>>()?;
        if commits.iter().any(|commit| *commit != commits[0]) {
            return Err(Error::AmbiguousRevision(name.to_owned()));
        }
        Ok(commits.first().copied())
    }

    /// The commit that an object is, or tags.
    fn peel(&self, mut id: ObjectId) -> Result<Option<ObjectId>> {
        for _ in 0..TAG_HOPS {
            let object = self.store.borrow_mut().find(id)?;
            if object.kind != Kind::Tag {
                return Ok((object.kind == Kind::Commit).then_some(id));
            }
            let target = TagRefIter::from_bytes(&object.bytes, HASH).target_id();
            id = target.map_err(|_| Error::damaged(id, "the tag names no object"))?;
        }
        Ok(None)
    }
}
