//! Visual Studio's test results, which `dotnet test --logger trx` writes.

use std::io::Read;

use foldhash::HashMap;

use super::{REMAKE, TestCase};
use crate::xml::{self, Node};
use crate::{Outcome, Reading};

/// One `<UnitTestResult>`.
struct Entry {
    test_id: String,
    name: String,
    outcome: Outcome,
    message: String,
    /// Whether it only sums up the results inside it, one for each row of data.
    has_inner: bool,
}

/// Reads every result. Its class is in the definitions, which may come before or after.
pub fn read(file: impl Read) -> Reading<Vec<TestCase>> {
    let (mut open, mut entries) = (Vec::<Entry>::new(), Vec::new());
    let (mut class_of, mut test_id, mut is_in_error) = (HashMap::default(), String::new(), false);
    xml::walk(file, REMAKE, |node| {
        match (node, open.last_mut()) {
            (Node::Start("UnitTestResult", element), outer) => {
                outer.into_iter().for_each(|outer| outer.has_inner = true);
                let outcome = match &*element.text("outcome") {
                    "Passed" | "PassedButRunAborted" | "Warning" | "Completed" => Outcome::Passed,
                    // The schema's default is an error.
                    "Failed" | "Error" | "Timeout" | "Aborted" | "" => Outcome::Failed,
                    _ => Outcome::Skipped,
                };
                let (test_id, name) = (element.text("testId"), element.text("testName"));
                open.push(Entry { test_id, name, outcome, message: String::new(), has_inner: false });
            }
            (Node::End("UnitTestResult"), _) => entries.extend(open.pop().filter(|entry| !entry.has_inner)),
            (Node::Start("Message" | "StackTrace", _), Some(_)) => is_in_error = true,
            (Node::Text(text), Some(entry)) if is_in_error => entry.message += text,
            (Node::End("Message" | "StackTrace"), Some(entry)) => {
                entry.message.push('\n');
                is_in_error = false;
            }
            (Node::Start("UnitTest", element), _) => test_id = element.text("id"),
            (Node::Start("TestMethod", element), _) => {
                drop(class_of.insert(test_id.clone(), element.text("className")))
            }
            _ => {}
        }
        Ok(())
    })?;
    let case = |entry: &Entry| {
        // The assembly may follow the class, and xUnit puts the class before the name too.
        let class = class_of.get(&entry.test_id).and_then(|class| class.split(',').next()).unwrap_or_default();
        let name = entry.name.strip_prefix(class).and_then(|name| name.strip_prefix('.')).unwrap_or(&entry.name);
        TestCase::new(class, name, entry.outcome, &entry.message)
    };
    Ok((entries.iter().map(case).collect(), vec![]))
}
