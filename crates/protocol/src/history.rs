//! The conversation about a case's history: a timeline of one piece of code, or the commits to suspect.

use faultlens_core::{Diagnostic, Progress};
use serde::{Deserialize, Serialize};

use crate::{InputName, Place};

/// From the page to the worker that holds the case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// Files of `.git` folders, or an archive of them. The message carries one `Blob` for each name.
    Give(Vec<InputName>),
    /// Ends any other search and starts this one, whose [`News`] come with this number.
    Find(u32, Wanted),
    /// Ends the search.
    Cancel,
}

/// A search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// The commits that changed one piece of code, newest first.
    Timeline(Subject),
    /// The commits most likely to have introduced the bug, going by the method with this id.
    Commits(String),
    /// Nothing yet, but what the timeline of this line needs is read ahead. No archive is opened for it.
    Ahead(Place),
}

/// A piece of code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// The line of the case that it was reached from.
    pub place: Place,
    /// If it is not at that line: the commit that has it, and its line there, by its path in the repository.
    pub origin: Option<(String, Place)>,
    /// Which of the elements at the line. Without this it is the function.
    pub nth: Option<u32>,
}

impl From<Place> for Subject {
    fn from(place: Place) -> Self {
        Self { place, origin: None, nth: None }
    }
}

/// A way to another timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    /// What lies there.
    pub label: String,
    /// Whose timeline it is.
    pub subject: Subject,
}

/// What a search has found. [`News::End`] comes last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// It is under way.
    Progress(Progress),
    /// The elements at the line, and which of them is followed.
    Choices(Vec<Lead>, u32),
    /// The next commit.
    Row(Box<Row>),
    /// There is no more.
    End(Ending),
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// All was found. The sentence sums it up.
    Whole(String),
    /// A shallow clone lacks the rest.
    Cut(Diagnostic),
    /// No repository that was given has the file.
    NoRepository(Diagnostic),
    /// What was found so far stands.
    Failed(Diagnostic),
}

/// A commit, or the edits that are in none yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The commit's hash. Uncommitted edits have none.
    pub commit: Option<String>,
    /// The author's name.
    pub author: String,
    /// Like `2020-01-31`.
    pub date: String,
    /// The first line of the message.
    pub summary: String,
    /// The rest of it.
    pub body: String,
    /// Each kind of change, with any detail, such as the old name.
    pub changes: Vec<(String, String)>,
    /// Whether it only changed the layout, or merged what other rows show.
    pub is_minor: bool,
    /// What it did to the code.
    pub diff: Vec<DiffLine>,
    /// In a timeline, where code came from. Among ranked commits, the suspects that it touched.
    pub leads: Vec<Lead>,
    /// Among ranked commits, its score.
    pub score: Option<f64>,
}

/// A line of a diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    /// `+`, `-` or a space, or `…` for lines that are left out.
    pub sign: char,
    /// Its number in the file: the old one for a removed line.
    pub line: Option<u32>,
    /// Its text. The middle part is what differs from the line that it replaces, or is replaced by.
    pub parts: [String; 3],
}
