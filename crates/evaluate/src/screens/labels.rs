//! `queries.json`: descriptions of one bug, each with the screens and components that show it.

use std::collections::BTreeSet;

use faultlens_core::Diagnostic;
use serde::Deserialize;

/// The labels of one bug.
#[derive(Clone, Debug, Deserialize)]
pub struct Labels {
    /// Its descriptions.
    pub queries: Vec<Query>,
}

/// One description.
#[derive(Clone, Debug, Deserialize)]
pub struct Query {
    /// Its position in the file, from 0.
    #[serde(skip)]
    pub idx: u32,
    /// What was observed.
    pub text: String,
    /// How much it says. The paper rates from 1 to 5.
    pub quality: Option<u32>,
    /// The paper's are `easy` and `hard`.
    pub difficulty: Option<String>,
    /// What it describes.
    pub truth: Vec<TrueScreen>,
}

/// A screen that shows the bug.
#[derive(Clone, Debug, Deserialize)]
pub struct TrueScreen {
    /// Its id.
    pub screen: String,
    /// The positions of the components that show it. With none, the screen sets no component task.
    #[serde(default)]
    pub components: BTreeSet<usize>,
}

impl Labels {
    /// The name of the file.
    pub const FILE: &str = "queries.json";

    /// Reads the file.
    pub fn read(json: &str) -> Result<Self, Diagnostic> {
        let mut labels: Self = serde_json::from_str(json).map_err(|error| {
            let form = r#"Write {"queries": [{"text": "…", "truth": [{"screen": "login", "components": [3]}]}]}."#;
            Diagnostic::error(format!("The labels cannot be read: {error}."), form)
        })?;
        labels.queries.iter_mut().zip(0..).for_each(|(query, idx)| query.idx = idx);
        Ok(labels)
    }
}
