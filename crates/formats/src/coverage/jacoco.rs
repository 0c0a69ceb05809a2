//! JaCoCo's XML report. A line ran if any of its instructions did.

use std::io::Read;

use faultlens_core::Diagnostic;

use super::{Coverage, Recorder};
use crate::Reading;
use crate::xml::{self, Node};

const REMAKE: &str = "Write the report again with JaCoCo's `report --xml`.";

/// Reads the report.
pub fn read(file: impl Read) -> Reading<Coverage> {
    let mut recorder = Recorder::unnamed();
    let (mut package, mut unit, mut has_classes) = (String::new(), None, false);
    xml::walk(file, REMAKE, |node| {
        match (node, unit) {
            (Node::Start("package", element), _) => package = element.text("name"),
            (Node::Start("class", _), _) => has_classes = true,
            (Node::Start("sourcefile", element), _) => {
                unit = Some(recorder.file(&super::below(Some(&package), &element.text("name"))));
            }
            (Node::Start("line", line), Some(unit)) => {
                let has_run = line.get("ci").is_some() && line.number::<u64>("ci", REMAKE)? > 0;
                recorder.record(0, unit, line.number("nr", REMAKE)?, has_run)?;
            }
            (Node::End("sourcefile"), _) => unit = None,
            _ => {}
        }
        Ok(())
    })?;
    let coverage = recorder.finish();
    if has_classes && coverage.matrix.n_columns() == 0 {
        let cause = "The report has classes but no lines: they were compiled without line numbers.";
        return Err(Diagnostic::error(cause, "Compile them with `javac -g`, and record again."));
    }
    Ok((coverage, vec![]))
}
