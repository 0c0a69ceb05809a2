//! What a user has typed, set and marked in a case. A bundle holds it, and so does the browser's store.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::inquiry::Inquiry;
use crate::screens::ScreenMarks;
use crate::{Level, Options, Place, Verdicts};

/// What the user has found out about one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It is sound.
    RuledOut,
    /// It is at fault.
    Fault,
}

/// All of a case that is not in its files. It is a stored format: a field that is missing takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// The options, with the report if it was typed.
    pub options: Options,
    /// Every verdict given or taken back, oldest first, so that each can be undone.
    pub verdicts: Vec<(Place, Option<Verdict>)>,
    /// The id of the method that was picked.
    pub method: Option<String>,
    /// Lines, methods or files.
    pub level: Level,
    /// The line that was selected.
    pub selection: Option<Place>,
    /// Methods whose place among the columns was switched.
    pub columns: BTreeSet<String>,
    /// The answers about traced runs. The last is the one that is open.
    pub inquiries: Vec<Inquiry>,
    /// What App screens shows; `None` until the case has screens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screens: Option<ScreenMarks>,
}

impl Verdicts {
    /// Those of [`Marks::verdicts`] that stand: each line's last.
    pub fn standing(given: &[(Place, Option<Verdict>)]) -> Self {
        let mut standing = Self::default();
        for (place, verdict) in given {
            for (kind, places) in [(Verdict::RuledOut, &mut standing.ruled_out), (Verdict::Fault, &mut standing.faults)]
            {
                _ = if *verdict == Some(kind) { places.insert(place.clone()) } else { places.remove(place) };
            }
        }
        standing
    }
}
