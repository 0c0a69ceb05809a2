//! What a link holds. It is all in the fragment, which no server sees: `VERSION.PAYLOAD`, the payload being JSON,
//! zlib-compressed for its size and its checksum, in URL-safe base64. A field that is missing takes its default.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use faultlens_core::limits;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::fusion::{CrossEntropySettings, Distance, Job};

const VERSION: u32 = 1;

/// A view with all that it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    /// Compare, with its lists.
    Compare(Job),
    /// The lesson; with the lists of its last step, if those are the reader's own.
    Learn(Lesson, Option<Job>),
}

/// The five items of the lesson.
pub const SUSPECTS: [&str; 5] = ["Api", "Buffer", "Cache", "Decoder", "Encoder"];

/// An order of [`SUSPECTS`], by index.
pub type Order = [u8; 5];

/// Every control of the lesson.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lesson {
    /// The step to open at, from 1.
    pub step: u8,
    /// The orders of the three witnesses.
    pub witnesses: [Order; 3],
    /// The reader's order.
    pub verdict: Order,
    /// The distance of the histograms and the searches.
    pub distance: Distance,
    /// Whether step 3 narrows the tie by the third witness, and not by the second criterion.
    pub has_third_witness: bool,
    /// The length of the lists whose orders step 4 counts.
    pub k: u32,
    /// The search of step 5.
    pub watched: CrossEntropySettings,
    /// How far step 5 has been played, in thirds of an iteration.
    pub beat: u32,
    /// The search of step 6.
    pub broken: CrossEntropySettings,
}

impl Default for Lesson {
    fn default() -> Self {
        let watched =
            CrossEntropySettings { samples: 24, rho: 0.2, weight: 0.4, max_iterations: 40, ..Default::default() };
        Self {
            step: 1,
            witnesses: [[0, 1, 2, 3, 4], [2, 0, 4, 1, 3], [2, 3, 1, 0, 4]],
            verdict: [3, 0, 1, 4, 2],
            distance: Distance::Footrule,
            has_third_witness: true,
            k: 100,
            watched,
            beat: 6,
            broken: CrossEntropySettings { samples: 3, max_iterations: 300, ..watched },
        }
    }
}

impl Link {
    /// The text after `#link=`.
    pub fn encode(&self) -> String {
        let json = serde_json::to_vec(self).expect("a link is plain data");
        format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 9)))
    }

    /// The inverse of [`Self::encode`], or a message for the user.
    pub fn decode(text: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str = "This link is cut short or damaged. Ask for it again, and copy all of it.";
        let (version, payload) = text.split_once('.').ok_or(DAMAGED)?;
        if version.parse::<u32>().map_err(|_| DAMAGED)? > VERSION {
            return Err("This link is from a newer Faultlens. Reload the page, or open it where it was made.");
        }
        let bytes = URL_SAFE_NO_PAD.decode(payload).map_err(|_| DAMAGED)?;
        let json =
            decompress_to_vec_zlib_with_limit(&bytes, limits::LINK_BYTES).map_err(|error| match error.status {
                TINFLStatus::HasMoreOutput => {
                    "This link holds more than the limit of 16 MB. Ask for the lists as files."
                }
                _ => DAMAGED,
            })?;
        serde_json::from_slice(&json).ok().filter(Self::is_sound).ok_or(DAMAGED)
    }

    fn is_sound(&self) -> bool {
        let Self::Learn(lesson, _) = self else { return true };
        let is_order = |order: &Order| (0..5).all(|item| order.contains(&item));
        lesson.witnesses.iter().chain([&lesson.verdict]).all(is_order) && (1..=100).contains(&lesson.k)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fusion::{ListText, Method};

    fn sample() -> Link {
        let job = Job {
            texts: vec![ListText { importances: vec![2.0], ..ListText::new("é", "a\nb") }],
            method: Method::Ga,
            ..Job::default()
        };
        Link::Learn(Lesson { step: 6, beat: 7, verdict: [4, 3, 2, 1, 0], ..Lesson::default() }, Some(job))
    }

    /// Links that people have sent must open for good, so this text never changes.
    #[test]
    fn a_version_1_link_opens() {
        assert_eq!(Link::decode(include_str!("../fixtures/link-v1.txt").trim()), Ok(sample()));
    }

    #[test]
    fn a_link_cut_anywhere_is_refused() {
        let text = sample().encode();
        assert_eq!(Link::decode(&text), Ok(sample()));
        for end in 0..text.len() {
            assert!(Link::decode(&text[..end]).unwrap_err().contains("cut short"));
        }
    }

    #[test]
    fn other_refusals_name_their_cause() {
        assert!(Link::decode("2.AAAA").unwrap_err().contains("newer"));
        let huge = Job { texts: vec![ListText::new("", "a".repeat(limits::LINK_BYTES))], ..Job::default() };
        assert!(Link::decode(&Link::Compare(huge).encode()).unwrap_err().contains("16 MB"));
        let unsound = Link::Learn(Lesson { verdict: [9, 0, 1, 2, 3], ..Lesson::default() }, None);
        assert!(Link::decode(&unsound.encode()).is_err());
    }
}
