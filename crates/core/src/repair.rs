//! What came of giving a ranking to a program repair tool.

/// One tool's try at one defect, guided by one technique of fault localization.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The repair tool; empty where a table speaks of just one.
    pub tool: String,
    /// The technique.
    pub technique: String,
    /// The defect.
    pub defect: String,
    /// Whether the tool made a correct patch.
    pub is_correct: bool,
}
