//! Parts that more than one view uses.

mod events;
mod help;
mod pickers;
mod problem;
mod report_editor;
mod top_bar;
mod windowed;

pub use events::{is_typing, on_key, on_window};
pub use pickers::Pickers;
pub use problem::Problem;
pub use report_editor::ReportEditor;
pub use top_bar::TopBar;
pub use windowed::Windowed;
