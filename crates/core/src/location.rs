//! Where a suspect is.

/// A file's position among its case's files. They are sorted by path, so ids compare as paths do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

impl FileId {
    /// The id as an index into the case's files.
    pub fn idx(self) -> usize {
        self.0 as usize
    }
}

/// One line of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The file.
    pub file: FileId,
    /// The line, counted from 1.
    pub line: u32,
}
