//! The two directions of the conversation.

use std::collections::BTreeSet;
use std::fmt;

use faultlens_core::{Diagnostic, Progress, paths};
use serde::{Deserialize, Serialize};

use crate::export::{Download, ExportQuestion};
use crate::inquiry::Inquiry;
use crate::screens::ScreensQuestion;
use crate::share::ShareQuestion;
use crate::{Marks, Options, Summary, study};

/// Names a file that the user gave.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InputName {
    /// The folder, archive or single file that was dropped or named.
    pub root: String,
    /// The path inside it; empty for a single file.
    pub inner: String,
}

impl InputName {
    /// Whether a normalized path names it: from inside its folder, or with that and any above.
    pub fn is_named(&self, path: &str) -> bool {
        path == self.inner || paths::ends_with(path, &paths::normalize(&self.to_string()))
    }

    /// Takes a path whose first part is what was dropped.
    pub fn from_path(path: &str) -> Self {
        let path = paths::normalize(path);
        let (root, inner) = path.split_once('/').unwrap_or((&path, ""));
        Self { root: root.to_owned(), inner: inner.to_owned() }
    }

    /// The path inside the folder or archive, or a single file's own name.
    pub fn relative(&self) -> &str {
        if self.inner.is_empty() { &self.root } else { &self.inner }
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        paths::file_name(self.relative())
    }
}

impl fmt::Display for InputName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.inner.is_empty() { f.write_str(&self.root) } else { write!(f, "{}/{}", self.root, self.inner) }
    }
}

/// A line by its path. Unlike a file's id, this stays true when more files are added.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The file's path in the case.
    pub path: String,
    /// The line, counted from 1.
    pub line: u32,
}

/// What the user has found out. The blend ranks anew by it, but no measure of a method is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdicts {
    /// Lines that are sound.
    pub ruled_out: BTreeSet<Place>,
    /// Lines that are at fault.
    pub faults: BTreeSet<Place>,
}

/// How large a suspect is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// One line.
    #[default]
    Line,
    /// A function, or all of a file that is outside its functions.
    Method,
    /// A file.
    File,
}

impl Level {
    /// What one suspect is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Method => "method",
            Self::File => "file",
        }
    }
}

/// A stretch of a long list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// How many rows to pass over.
    pub offset: u32,
    /// The most rows to give.
    pub length: u32,
}

impl Window {
    /// The rows of a list that fall inside.
    pub fn of<I: Iterator>(self, rows: I) -> impl Iterator<Item = I::Item> {
        rows.skip(self.offset as usize).take(self.length as usize)
    }
}

/// Which suspects to list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuspectsQuestion {
    /// The id of the method whose order to follow.
    pub method: String,
    /// Lines, methods or files.
    pub level: Level,
    /// Keeps the rows whose path, scope or code has this text, in any letter case.
    pub filter: String,
    /// Which of those rows.
    pub window: Window,
}

/// Something that the page wants to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Answered by [`crate::Suspects`].
    Suspects(SuspectsQuestion),
    /// Answered by [`crate::Code`], if the case has the file.
    Code {
        /// The file.
        path: String,
        /// The id of the method that annotates it.
        method: String,
        /// Which lines.
        window: Window,
    },
    /// Answered by [`crate::Why`], if the case has the file.
    Why {
        /// The line.
        place: Place,
        /// The id of the method whose reasons are wanted.
        method: String,
    },
    /// The report in [`crate::Segment`]s.
    Report,
    /// The [`crate::Tests`] whose names have this text.
    Tests(String),
    /// The same, of the tests whose outcomes only the user can give. They are in the order of the coverage.
    TestsToTick(String),
    /// Answered by [`crate::Metrics`], counting these lines as faults beside the known ones.
    Metrics(Vec<Place>),
    /// Answered by a [`crate::export::Download`], or by the diagnostic that says why there is none.
    Export(ExportQuestion),
    /// Answered by a [`crate::share::Preview`], once there is a ranking.
    Share(ShareQuestion),
    /// Has the worker show this result link in place of a case. Answered by `Result<(), Refusal>`.
    Receive(String),
    /// Answered by a [`crate::inquiry::TraceScreen`] at this step, or by the diagnostic that says why there is none.
    /// There is no answer before [`Command::Inquire`] has opened the failure.
    Trace(Inquiry, Option<u32>),
    /// From the App screens view.
    Screens(ScreensQuestion),
}

/// From the page to the worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// Adds files to the case. The message carries one `Blob` for each name.
    Add(Vec<InputName>),
    /// As [`Command::Add`], for files that the case has had before. The marks in a bundle among them are out of date.
    Reopen(Vec<InputName>),
    /// Asks for an [`Event::Bundled`], once the rankings are made.
    Bundle {
        /// What it is to hold beside the files.
        marks: Marks,
        /// Whether recorded runs go in.
        with_traces: bool,
        /// Whether an app's dumps and screenshots go in.
        with_screens: bool,
    },
    /// Opens this failure of the case's trace, and then sends the summary again.
    Inquire(u32),
    /// Ranks again under other options.
    Configure(Options),
    /// Replaces the verdicts.
    Judge(Verdicts),
    /// Stops the work in hand. Files from earlier drops and finished rankings stay.
    Cancel,
    /// Goes on with the rankings that were cancelled.
    Resume,
    /// Asks for an [`Event::Answer`].
    Ask(Question),
    /// About the case's history. Like a question, it is no work on the case.
    History(crate::history::Command),
    /// Carries a `Float32Array` for each item of this [`crate::screens::Chore`]. It is no work on the case either.
    Vectors(u32),
    /// For a worker that holds Evaluate's results, and no case.
    Study(study::Command),
}

/// From the worker to the page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// Work is under way.
    Progress(Progress),
    /// The case has changed, or a ranking has been finished.
    Summary(Summary),
    /// A bundle has taken the place of the case, and these came with it.
    Opened(Marks),
    /// This many drops have been read and ranked. The message carries them as one `Blob`, unless that is too large.
    Packed(u32),
    /// A bundle to save, or why there is none.
    Bundled(Result<Download, Diagnostic>),
    /// The work of this many commands, questions aside, is done or cancelled. More may be on their way.
    Idle(u32),
    /// The message carries an answer. Every question gets one, in the order of asking.
    Answer,
    /// From the search of the history that has this number.
    History(u32, crate::history::News),
    /// From a worker that holds Evaluate's results.
    Study(study::Event),
}
