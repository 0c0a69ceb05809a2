//! What is worth finding among ignored files: the results of test and coverage tools, and dumps of screens.

use faultlens_core::paths;

use crate::Kind;
use crate::kind::{lists, name_and_extension};

/// Parts of the names of folders such as `coverage`, `surefire-reports` and `TestResults`.
const FOLDER_SIGNS: &str = "cov faultlens gzoltar jacoco junit nextest per-test report result sfl";
const FILE_SIGNS: &str = "barinel cobertura cov dstar issue jaccard jacoco junit matrix ochiai op2 outcome ranking \
    report result spectra tarantula test truth";
const DUMP_SIGNS: &str = "dump hierarchy";
const EXTENSIONS: &str = "info out tcm trx uix";
/// Where builds put copies of a project's own test data.
const COPIES: &str = "classes resources test-classes";

fn has_sign(name: &str, signs: &str) -> bool {
    let name = name.to_lowercase();
    signs.split(' ').any(|sign| name.contains(sign))
}

pub(crate) fn is_results_folder(name: &str) -> bool {
    has_sign(name, FOLDER_SIGNS)
}

/// `llvm-cov-target` and its like are whole builds, whatever else their names say.
pub(crate) fn is_build_within_build(name: &str) -> bool {
    lists(COPIES, name) || name.ends_with("target")
}

/// `folder_says_so` is whether the file lies in a folder of results.
pub(crate) fn may_be_result(name: &str, folder_says_so: bool) -> bool {
    let (_, extension) = name_and_extension(name);
    let is_dump = extension == "xml" && has_sign(name, DUMP_SIGNS);
    matches!(Kind::of(name), Kind::Data | Kind::Structured | Kind::Bare)
        && (has_sign(name, FILE_SIGNS)
            || is_dump
            || lists(EXTENSIONS, &extension)
            || (folder_says_so && extension != "html"))
}

/// Whether a path inside a project is worth reading even if it is ignored.
pub fn may_lead_to_result(path: &str) -> bool {
    may_be_result(paths::file_name(path), paths::parent(path).split('/').any(is_results_folder))
}
