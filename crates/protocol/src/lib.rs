//! What the page and its workers say to each other.
//!
//! The page sends [`Command`]s and hears [`Event`]s. The case stays in the worker: the page learns its outline from a
//! [`Summary`], and asks a [`Question`] for each thing on screen. The command line prints the same answers.
//! [`fusion`] is the conversation with the aggregation worker, [`study`] that about an [`evaluation`] of many cases, and
//! [`link`] what a link holds. [`share`] is about making and opening the link to a result.
#![deny(missing_docs)]

mod answers;
pub mod debugging;
pub mod encoding;
pub mod evaluation;
mod evaluation_table;
pub mod export;
pub mod fusion;
pub mod history;
pub mod inquiry;
pub mod issue;
pub mod link;
mod marks;
mod messages;
mod options;
mod screen_options;
pub mod screens;
pub mod share;
pub mod study;
mod summary;
#[cfg(feature = "wire")]
pub mod wire;

pub use answers::{
    Code, CodeLine, Execution, Marker, Measure, Metrics, Segment, Standing, Suspect, Suspects, TestRow, Tests, Why,
};
pub use marks::{Marks, Verdict};
pub use messages::{Command, Event, InputName, Level, Place, Question, SuspectsQuestion, Verdicts, Window};
pub use options::Options;
pub use screen_options::{ModelRanking, ScreenOptions};
pub use summary::{Choice, InputRow, Method, MethodState, Role, Summary};
