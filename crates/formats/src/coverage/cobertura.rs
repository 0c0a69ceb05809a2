//! Cobertura XML, which coverage.py, gcovr, Istanbul and Coverlet also write. A file may be listed under
//! several classes. A class's lines are repeated under its methods, where Istanbul has each function's head instead, so
//! those count only in a class that has none of its own.

use std::io::Read;

use super::{Coverage, Recorder};
use crate::Reading;
use crate::xml::{self, Node};

const REMAKE: &str = "Write the report again, and let the tool finish.";

/// Reads the report. Paths start at its `<source>`, if it has just one.
pub fn read(file: impl Read) -> Reading<Coverage> {
    let mut recorder = Recorder::unnamed();
    let (mut sources, mut source, mut unit) = (Vec::new(), None::<String>, None);
    let (mut is_in_method, mut own_lines, mut method_lines) = (false, Vec::new(), Vec::new());
    xml::walk(file, REMAKE, |node| {
        match (node, unit) {
            (Node::Start("source", _), _) => source = Some(String::new()),
            (Node::Text(text), _) => source.iter_mut().for_each(|source| *source += text),
            (Node::End("source"), _) => sources.extend(source.take()),
            (Node::Start("class", class), _) => {
                let folder = sources.first().filter(|_| sources.len() == 1).map(|folder| folder.trim());
                unit = Some(recorder.file(&super::below(folder, &class.text("filename"))));
            }
            (Node::Start("method", _), _) => is_in_method = true,
            (Node::End("method"), _) => is_in_method = false,
            (Node::Start("line", line), Some(_)) => {
                let lines = if is_in_method { &mut method_lines } else { &mut own_lines };
                lines.push((line.number("number", REMAKE)?, line.number::<f64>("hits", REMAKE)? != 0.0));
            }
            (Node::End("class"), Some(class)) => {
                let lines = if own_lines.is_empty() { &method_lines } else { &own_lines };
                lines.iter().try_for_each(|&(line, has_run)| recorder.record(0, class, line, has_run))?;
                (unit, own_lines, method_lines) = (None, Vec::new(), Vec::new());
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok((recorder.finish(), vec![]))
}
