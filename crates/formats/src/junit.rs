//! JUnit XML: the verdict of each test case. The suites' own totals are often wrong, and are not read.

use faultlens_core::{Diagnostic, limits};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::Outcome;

pub(crate) const REMAKE: &str = "Run the tests again, and let them finish writing the report.";

/// One `<testcase>`. A test that fails and then errors in its teardown has two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    /// The dotted module and class.
    pub class: String,
    /// The function, with its parameters.
    pub name: String,
    /// How it ended.
    pub outcome: Outcome,
    /// The text of its failure or error.
    pub message: String,
}

/// The name of a document's root element, if the text starts like XML.
pub(crate) fn root_element(head: &str) -> Option<String> {
    let mut reader = Reader::from_str(head.trim_start());
    head.trim_start().starts_with('<').then_some(())?;
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => return Some(element.local_name().as_ref().to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Reads every test case, in order. A file that is cut short is refused: the failures may be in the missing part.
pub fn read(text: &str) -> Result<Vec<TestCase>, Diagnostic> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let damaged = |cause: String, offset: u64| {
        let n_breaks = text.as_bytes().iter().take(offset as usize).filter(|&&byte| byte == b'\n').count();
        Diagnostic::error(cause, REMAKE).at_line(n_breaks as u64 + 1)
    };
    let (mut cases, mut open_case, mut depth) = (Vec::new(), None::<TestCase>, 0);
    loop {
        let malformed =
            |error, reader: &Reader<_>| damaged(format!("The XML is damaged: {error}."), reader.error_position());
        match reader.read_event().map_err(|error| malformed(error, &reader))? {
            Event::Start(element) => match (element.local_name().as_ref(), &mut open_case) {
                ("failure" | "error", Some(case)) => {
                    let body = reader.read_text(element.name()).map_err(|error| malformed(error, &reader))?;
                    let body = body.replace("<![CDATA[", "").replace("]]>", "");
                    case.outcome = Outcome::Failed;
                    case.message += &if body.trim().is_empty() { attribute(&element, "message") } else { plain(&body) };
                }
                _ if depth == limits::XML_DEPTH => {
                    let cause = format!("The XML is nested more than {} levels deep.", limits::XML_DEPTH);
                    return Err(damaged(cause, reader.buffer_position()));
                }
                (name, case) => {
                    depth += 1;
                    match (name, case) {
                        ("testcase", case) => {
                            let (class, name) = (attribute(&element, "classname"), attribute(&element, "name"));
                            *case = Some(TestCase { class, name, outcome: Outcome::Passed, message: String::new() });
                        }
                        ("skipped", Some(case)) if case.outcome == Outcome::Passed => case.outcome = Outcome::Skipped,
                        ("flakyFailure" | "flakyError", Some(case)) => case.outcome = case.outcome.max(Outcome::Flaky),
                        _ => {}
                    }
                }
            },
            Event::End(element) => {
                depth -= 1;
                if element.local_name().as_ref() == "testcase" {
                    cases.extend(open_case.take());
                }
            }
            Event::Eof if depth > 0 => return Err(damaged("The XML is cut short.".to_owned(), text.len() as u64)),
            Event::Eof => return Ok(cases),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    element.try_get_attribute(name).ok().flatten().map(|attribute| plain(&attribute.value)).unwrap_or_default()
}

/// Resolves entities and drops control characters. Runners write terminal colour codes, which XML forbids, and a
/// test must not be lost over that.
fn plain(raw: &str) -> String {
    let text = unescape(raw).unwrap_or(raw.into());
    text.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outcomes_come_from_the_elements() {
        let cases = read(
            "<testsuites><testsuite failures='0'>
              <testcase classname='t.A' name='ok[&lt;&amp;]'><system-out>error</system-out></testcase>
              <testcase name='bad'><failure message='short'>1 &lt; 2 &#27;[0m\u{8}</failure></testcase>
              <testcase name='bad'><error message='teardown'/></testcase>
              <testcase name='skip'><skipped/></testcase>
              <testcase name='flaky'><flakyFailure><stackTrace>x</stackTrace></flakyFailure></testcase>
            </testsuite></testsuites>",
        );
        let cases: Vec<_> =
            cases.unwrap().iter().map(|it| format!("{} {:?} {}", it.name, it.outcome, it.message)).collect();
        assert_eq!(
            cases,
            ["ok[<&] Passed ", "bad Failed 1 < 2 [0m", "bad Failed teardown", "skip Skipped ", "flaky Flaky "]
        );
    }

    #[test]
    fn a_file_cut_anywhere_is_refused() {
        let text = "<testsuite><testcase name='a'><failure>x</failure></testcase><testcase name='b'/></testsuite>";
        assert_eq!(read(text).unwrap().len(), 2);
        for end in 1..text.len() {
            assert!(read(&text[..end]).is_err(), "{}", &text[..end]);
        }
    }

    #[test]
    fn depth_is_limited() {
        assert!(read(&"<a>".repeat(300)).unwrap_err().cause.contains("256 levels"));
    }
}
