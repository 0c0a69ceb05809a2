//! Parts that more than one view uses.

mod coloured;
mod download;
mod events;
mod field;
mod help;
mod issue_loader;
mod link_button;
mod lists_editor;
mod model_picker;
mod pickers;
mod problem;
mod report_editor;
mod save_bundle;
mod share;
mod slopes;
mod top_bar;
mod windowed;
mod work_status;

pub use coloured::coloured;
pub use download::save;
pub use events::{is_typing, on_key, on_window};
pub use field::{Field, Lens};
pub use issue_loader::IssueLoader;
pub use link_button::LinkButton;
pub use lists_editor::ListsEditor;
pub use model_picker::ModelPicker;
pub use pickers::Pickers;
pub use problem::{Problem, prose};
pub use report_editor::ReportEditor;
pub use save_bundle::SaveBundle;
pub use share::share_panel;
pub use slopes::{Slope, Slopes};
pub use top_bar::TopBar;
pub use windowed::{Windowed, reveal};
pub use work_status::{TaskStatus, Working};
