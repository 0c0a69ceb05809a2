//! coverage.py's `.coverage` database and its JSON report, recorded with one *context* a test.

mod database;
mod report;

use std::collections::BTreeSet;

pub use database::read_database;
pub(crate) use report::is_json;
pub use report::read_json;

/// The command that records what this module reads.
pub const COMMAND: &str = "pytest --cov=PACKAGE --cov-context=test --junitxml=junit.xml";

/// The test of each context: a pytest node id, or the dotted name that `dynamic_context = test_function` gives.
/// The phases of a test have one name. The context that holds what ran at import has the empty one.
fn tests_of(contexts: &[&str]) -> Vec<String> {
    // A static context, such as `py311`, takes the empty one's place and comes before each test's name.
    let all: BTreeSet<&str> = contexts.iter().copied().collect();
    let prefixes: BTreeSet<&str> = contexts.iter().filter_map(|context| Some(context.split_once('|')?.0)).collect();
    let test_of = |&context: &&str| {
        if !context.contains('|') && (!context.contains(['.', ':']) || prefixes.contains(context)) {
            return String::new();
        }
        let context = context.split_once('|').filter(|it| all.contains(it.0)).map_or(context, |it| it.1);
        let test = ["|setup", "|run", "|teardown"].iter().find_map(|phase| context.strip_suffix(phase));
        test.unwrap_or(context).to_owned()
    };
    contexts.iter().map(test_of).collect()
}
