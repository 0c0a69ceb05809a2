//! What the user, or a model, has settled about the app's screens. Locate follows it to the code.

use serde::{Deserialize, Serialize};

/// With nothing set, the report's own sentences rank the screens by their words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScreenOptions {
    /// The sentences that describe what went wrong, in place of those that are picked from the report.
    pub sentences: Option<Vec<String>>,
    /// How several sentences are used: `join`, which is the default, `first` or `average`.
    pub combine: Option<String>,
    /// The name of the screen that shows the bug. No other screen then counts.
    pub screen: Option<String>,
    /// The component that shows it, by its position among that screen's leaves. No other component then counts.
    pub component: Option<u32>,
    /// What a model made of some sentences. It takes the place of the lexical ranking of exactly those.
    pub by_model: Vec<ModelRanking>,
    /// File rankings to offer as methods beside the usual ones, such as `lucene:boost=gs`.
    pub recipes: Vec<String>,
}

/// A model's order of screens and components.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelRanking {
    /// The sentences that it was asked about together.
    pub sentences: Vec<String>,
    /// Screens by name, best first, each with its best components. Where none is given, their words rank them.
    pub screens: Vec<(String, Vec<u32>)>,
}

impl ScreenOptions {
    /// Whether nothing is set.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
