//! What a link holds. It is all in the fragment, which no server sees. docs/sharing.md has the format.
//!
//! A *view link* is a [`Link`] as JSON, in which a missing field takes its default. A *result link* has ranks, which the
//! engine writes and reads. Both travel in one envelope, with a version and a checksum.

mod address;
mod dictionary;
mod envelope;
mod lesson;

use faultlens_core::limits;
use serde::{Deserialize, Serialize};

pub use self::address::{BUNDLE_FRAGMENT, BundleAddress, Reach};
pub use self::envelope::{Kind, Refusal, seal, unseal};
pub use self::lesson::{Lesson, Order, SUSPECTS};
use crate::fusion::Job;
use crate::screens::ScreenMarks;
use crate::share::Outlook;
use crate::study::Reading;
use crate::{Place, ScreenOptions};

/// What stands between the site's address and the text of a link.
pub const FRAGMENT: &str = "#link=";

/// Chat tools cut longer links.
pub const CHAT_CHARS: usize = 2000;

/// No file has more lines, as none has more bytes.
pub const LAST_LINE: u32 = limits::SOURCE_FILE_BYTES as u32;

/// More methods than this fit on no screen.
const MOST_METHODS: usize = 1000;
/// No example has more lines than this.
const MOST_VERDICTS: usize = 1000;
/// No example's report has more sentences than this.
const MOST_SENTENCES: usize = 50;

/// A view with all that it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    /// Compare, with its lists.
    Compare(Job),
    /// The lesson; with the lists of its last step, if those are the reader's own.
    Learn(Lesson, Option<Job>),
    /// Evaluate; with the text of a results file, unless it shows the site's own results.
    Evaluate(Reading, Option<String>),
    /// Locate or App screens, on one of the site's examples.
    Example(Example),
}

/// One of the site's examples, and all that was done to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Example {
    /// Its name.
    pub name: String,
    /// As in [`crate::Options`].
    pub seed: u64,
    /// As in [`crate::Options`].
    pub include_test_code: bool,
    /// As in [`crate::Options`].
    pub ignored_tests: Vec<String>,
    /// What is on screen.
    pub outlook: Outlook,
    /// What is settled about its screens, and what is chosen among them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screens: Option<(ScreenOptions, ScreenMarks)>,
    /// Whether it opens on App screens.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shows_screens: bool,
}

impl Link {
    /// The text after [`FRAGMENT`].
    pub fn encode(&self) -> String {
        seal(Kind::View, &serde_json::to_vec(self).expect("a link is plain data"))
    }

    /// The inverse of [`Self::encode`]. A whole result link gives `None`: that is for the engine to open.
    pub fn decode(text: &str) -> Result<Option<Self>, Refusal> {
        match unseal(text)? {
            (Kind::View, json) => {
                serde_json::from_slice(&json).ok().filter(Self::is_sound).map(Some).ok_or(Refusal::Damaged)
            }
            (Kind::Result, _) => Ok(None),
        }
    }

    /// Anyone can write a link, so it may hold what no control could have set.
    fn is_sound(&self) -> bool {
        match self {
            Self::Compare(_) => true,
            Self::Learn(lesson, _) => lesson.is_sound(),
            Self::Evaluate(Reading { question, page_idx, .. }, _) => {
                question.methods.len().max(question.having.len()) <= MOST_METHODS && *page_idx < LAST_LINE
            }
            Self::Example(Example { name, outlook, screens, .. }) => {
                let is_modest = |it: &ScreenOptions| {
                    it.recipes.is_empty() && it.sentences.iter().flatten().count() <= MOST_SENTENCES
                };
                let is_line = |place: &Place| (1..=LAST_LINE).contains(&place.line);
                // The name becomes part of an address.
                (!name.is_empty() && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-'))
                    && screens.iter().all(|it| is_modest(&it.0))
                    && outlook.ruled_out.len() + outlook.faults.len() <= MOST_VERDICTS
                    && outlook.selection.iter().chain(&outlook.ruled_out).chain(&outlook.faults).all(is_line)
            }
        }
    }
}
