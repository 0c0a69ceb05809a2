//! All that a user can set.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::ScreenOptions;

/// The same files with the same options give the same rankings, on the page and on the command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The text of the bug report. It takes the place of any report among the files.
    pub report: Option<String>,
    /// Seeds the cross-entropy search.
    pub seed: u64,
    /// Whether test code can be a suspect.
    pub include_test_code: bool,
    /// Tests, by name, that do not count.
    pub ignored_tests: BTreeSet<String>,
    /// Tests, by name, that failed, where no file says which did. The others then passed.
    pub failed_tests: BTreeSet<String>,
    /// Files, by name, that win where several compete.
    pub chosen: BTreeSet<String>,
    /// What is settled about the app's screens.
    #[serde(skip_serializing_if = "ScreenOptions::is_default")]
    pub screens: ScreenOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            report: None,
            seed: 1,
            include_test_code: false,
            ignored_tests: BTreeSet::new(),
            failed_tests: BTreeSet::new(),
            chosen: BTreeSet::new(),
            screens: ScreenOptions::default(),
        }
    }
}
