//! Writes a small repository of loose objects. The same calls always give the same ids.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use gix_object::Kind;

use crate::store::loose;
use crate::{FileMap, HASH, ObjectId, ReadAt, Repository, Result};

/// Noon on 1 January 2024, and a day.
const FIRST_TIME: i64 = 1_704_110_400;
const INTERVAL: i64 = 86_400;
const FILE_MODE: &str = "100644";
const LINK_MODE: &str = "120000";

/// Each path's mode and blob.
type Tree = BTreeMap<String, Leaf>;
type Leaf = (&'static str, ObjectId);

/// A repository under construction, with one branch, `main`.
#[derive(Default)]
pub struct Script {
    files: BTreeMap<String, Vec<u8>>,
    trees: BTreeMap<ObjectId, Tree>,
    /// What the next commit has besides its edits.
    staged: Tree,
    /// The day of the commits to come, from that of the first commit. Without it, each has a day of its own.
    pub day: Option<i64>,
}

impl Script {
    /// Gives the next commit a file that need not be text.
    pub fn stage_bytes(&mut self, path: &str, bytes: &[u8]) {
        let blob = self.object(Kind::Blob, bytes);
        self.staged.insert(path.to_owned(), (FILE_MODE, blob));
    }

    /// Gives the next commit a symbolic link.
    pub fn stage_link(&mut self, path: &str, target: &str) {
        let blob = self.object(Kind::Blob, target.as_bytes());
        self.staged.insert(path.to_owned(), (LINK_MODE, blob));
    }

    /// Commits `edits` to the first parent's files, and moves `main` there. An edit is
    /// a path with its new text, or with `None` to delete it.
    pub fn commit(&mut self, parents: &[ObjectId], message: &str, edits: &[(&str, Option<&str>)]) -> ObjectId {
        let mut tree = parents.first().and_then(|parent| self.trees.get(parent)).cloned().unwrap_or_default();
        for &(path, text) in edits {
            match text {
                Some(text) => tree.insert(path.to_owned(), (FILE_MODE, self.object(Kind::Blob, text.as_bytes()))),
                None => tree.remove(path),
            };
        }
        tree.append(&mut self.staged);
        let root = self.tree(&tree.iter().map(|(path, id)| (path.as_str(), *id)).collect::<Vec<_>>());
        let parents: String = parents.iter().map(|parent| format!("parent {parent}\n")).collect();
        let day = self.day.unwrap_or(self.trees.len() as i64);
        let signature = format!("Faultlens <> {} +0000", FIRST_TIME + INTERVAL * day);
        let text = format!("tree {root}\n{parents}author {signature}\ncommitter {signature}\n\n{message}\n");
        let id = self.object(Kind::Commit, text.as_bytes());
        self.trees.insert(id, tree);
        self.files.insert("HEAD".into(), "ref: refs/heads/main\n".into());
        self.files.insert("refs/heads/main".into(), format!("{id}\n").into());
        id
    }

    /// The files of the `.git` folder, by path.
    pub fn files(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.files
    }

    /// The repository so far, in memory.
    pub fn repository(&self) -> Result<Repository> {
        let files = self.files.iter().map(|(path, bytes)| (path.clone(), Rc::new(bytes.clone()) as Rc<dyn ReadAt>));
        Repository::open(files.collect::<FileMap>())
    }

    /// Writes the repository so far into `folder`, which is a `.git` folder or a bare repository afterwards.
    pub fn write_to(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        self.files.iter().try_for_each(|(path, bytes)| {
            let path = folder.as_ref().join(path);
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path, bytes)
        })
    }

    /// `files` are in the order of their paths, which is also Git's order of entries.
    fn tree(&mut self, files: &[(&str, Leaf)]) -> ObjectId {
        let mut bytes = Vec::new();
        for entry in files.chunk_by(|a, b| a.0.split('/').next() == b.0.split('/').next()) {
            let (mode, name, id) = match entry[0].0.split_once('/') {
                Some((name, _)) => {
                    let below = entry.iter().filter_map(|(path, id)| Some((path.split_once('/')?.1, *id)));
                    ("40000", name, self.tree(&below.collect::<Vec<_>>()))
                }
                None => (entry[0].1.0, entry[0].0, entry[0].1.1),
            };
            bytes.extend([format!("{mode} {name}\0").as_bytes(), id.as_slice()].concat());
        }
        self.object(Kind::Tree, &bytes)
    }

    fn object(&mut self, kind: Kind, bytes: &[u8]) -> ObjectId {
        let id = gix_object::compute_hash(HASH, kind, bytes).expect("a script holds no hash collision");
        self.files.entry(loose::path(id)).or_insert_with(|| {
            let mut zlib = gix_zlib::stream::deflate::Write::new(Vec::new(), gix_zlib::Compression::default());
            let whole = [&gix_object::encode::loose_header(kind, bytes.len() as u64)[..], bytes].concat();
            zlib.write_all(&whole).and_then(|()| zlib.flush()).expect("writing to memory cannot fail");
            zlib.into_inner()
        });
        id
    }
}
