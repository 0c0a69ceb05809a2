//! Which files of a project matter, told from their names so that the others need not be read.
//!
//! The page and the command line walk a project with a [`Folder`], and never list what it turns down. The engine puts
//! the same questions about whatever list it gets, with [`choose`], so an archive gives what its folder does.
#![deny(missing_docs)]

mod android;
mod folder;
mod git;
mod gitignore;
mod kind;
mod listing;
mod results;

pub use android::{android_resource, is_screens_folder, may_be_screenshot};
pub use folder::{Folder, Use};
pub use git::{CASE_FOLDER, GIT, is_history_file, is_history_folder, split_history_path};
pub use gitignore::GITIGNORE;
pub use kind::{Kind, is_written_by_hand};
pub use listing::choose;
pub use results::may_lead_to_result;
