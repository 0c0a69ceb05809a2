//! Cobertura XML, which coverage.py, gcovr, Istanbul and Coverlet also write. A line may be listed under both its
//! method and its class, and a file under several classes.

use std::io::Read;

use super::{Coverage, Recorder};
use crate::Reading;
use crate::xml::{self, Node};

const REMAKE: &str = "Write the report again, and let the tool finish.";

/// Reads the report. Paths start at its `<source>`, if it has just one.
pub fn read(file: impl Read) -> Reading<Coverage> {
    let mut recorder = Recorder::unnamed();
    let (mut sources, mut source, mut unit) = (Vec::new(), None::<String>, None);
    xml::walk(file, REMAKE, |node| {
        match (node, unit) {
            (Node::Start("source", _), _) => source = Some(String::new()),
            (Node::Text(text), _) => source.iter_mut().for_each(|source| *source += text),
            (Node::End("source"), _) => sources.extend(source.take()),
            (Node::Start("class", class), _) => {
                let folder = sources.first().filter(|_| sources.len() == 1).map(|folder| folder.trim());
                unit = Some(recorder.file(&super::below(folder, &class.text("filename"))));
            }
            (Node::Start("line", line), Some(unit)) => {
                recorder.record(0, unit, line.number("number", REMAKE)?, line.number::<f64>("hits", REMAKE)? != 0.0)?;
            }
            (Node::End("class"), _) => unit = None,
            _ => {}
        }
        Ok(())
    })?;
    Ok((recorder.finish(), vec![]))
}
