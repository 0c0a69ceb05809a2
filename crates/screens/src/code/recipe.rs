//! The paper's ways to use screens in a search for files, each with a name such as `lucene:filter=sc:boost=gs`.

use std::str::FromStr;

use faultlens_core::Diagnostic;
use faultlens_core::wording::clip;

use crate::Combine;

/// How files are scored against a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retriever {
    /// Lucene's classic TF-IDF.
    Lucene,
    /// BugLocator's revised vector space model.
    BugLocator,
}

/// The terms that are taken from screens, and so the files that count as related to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// GS: the names of activities and fragments. A related file has such a name.
    Screen,
    /// SC: the ids of all nodes. A related file has one in its text.
    Components,
    /// GS and SC.
    Both,
}

/// One configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The scoring.
    pub retriever: Retriever,
    /// Only related files are searched.
    pub filter: Option<Terms>,
    /// Related files come first.
    pub boost: Option<Terms>,
    /// These terms are added to the query.
    pub query: Option<Terms>,
    /// They take the report's place in it.
    pub replaces_report: bool,
    /// How several sentences pick screens.
    pub combine: Combine,
    /// How many of the best screens are used.
    pub n_screens: usize,
}

impl Recipe {
    /// The retrievers alone, and each with the paper's best setting.
    pub const USUAL: [&str; 4] = ["lucene", "lucene-screens", "buglocator", "buglocator-screens"];

    /// Whether a name is meant as a recipe's, be it right or not.
    pub fn is_meant(name: &str) -> bool {
        name.split(':').next().is_some_and(|base| Self::USUAL.contains(&base))
    }

    /// Whether the screens make any difference to it.
    pub fn uses_screens(&self) -> bool {
        self.filter.or(self.boost).or(self.query).is_some()
    }

    fn base(name: &str) -> Option<Self> {
        let plain = |retriever, n_screens| Self {
            retriever,
            filter: None,
            boost: None,
            query: None,
            replaces_report: false,
            combine: Combine::Join,
            n_screens,
        };
        let (lucene, bug_locator) = (plain(Retriever::Lucene, 4), plain(Retriever::BugLocator, 3));
        let (filter, boost) = (Some(Terms::Components), Some(Terms::Screen));
        match name {
            "lucene" => Some(lucene),
            "lucene-screens" => Some(Self { filter, boost, query: boost, ..lucene }),
            "buglocator" => Some(bug_locator),
            "buglocator-screens" => Some(Self { filter, boost, query: filter, combine: Combine::First, ..bug_locator }),
            _ => None,
        }
    }

    fn with(self, setting: &str) -> Option<Self> {
        let (key, value) = setting.split_once('=')?;
        let terms = match value {
            "gs" => Some(Some(Terms::Screen)),
            "sc" => Some(Some(Terms::Components)),
            "both" => Some(Some(Terms::Both)),
            "none" => Some(None),
            _ => None,
        };
        Some(match key {
            "filter" => Self { filter: terms?, ..self },
            "boost" => Self { boost: terms?, ..self },
            "expand" | "replace" => {
                Self { query: terms?, replaces_report: key == "replace" && terms?.is_some(), ..self }
            }
            "sentences" => Self { combine: value.parse().ok()?, ..self },
            "top" => Self { n_screens: value.parse().ok().filter(|&n| n > 0)?, ..self },
            _ => return None,
        })
    }
}

impl FromStr for Recipe {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let unknown = |part: &str| {
            let remedy = "After `lucene` or `buglocator`, write `:filter=`, `:boost=`, `:expand=` or `:replace=` with gs, \
                sc, both or none; `:sentences=` with join, first or average; or `:top=` with a number of screens.";
            Diagnostic::error(
                format!("The method `{}` has `{}`, which is no setting.", clip(name, 200), clip(part, 40)),
                remedy,
            )
        };
        let mut parts = name.split(':');
        let base = parts.next().unwrap_or_default();
        parts.try_fold(Self::base(base).ok_or_else(|| unknown(base))?, |it, part| {
            it.with(part).ok_or_else(|| unknown(part))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_lie_over_a_base() {
        let parse = |name: &str| name.parse::<Recipe>().map_err(|why| why.cause);
        assert_eq!(parse("lucene-screens"), parse("lucene:filter=sc:boost=gs:expand=gs:top=4:sentences=join"));
        assert_eq!(parse("buglocator-screens"), parse("buglocator:filter=sc:boost=gs:expand=sc:top=3:sentences=first"));
        assert_eq!(parse("lucene-screens:filter=none:boost=none:replace=none"), parse("lucene"));
        for wrong in ["boost", "boost=egc", "top=0", "lift=gs", "sentences=all"] {
            assert!(parse(&format!("lucene:{wrong}")).unwrap_err().contains(&format!("has `{wrong}`")));
        }
    }
}
