//! gcov's annotated source, `count:line:code`, and its JSON. Either may hold several source files in a row.

use std::io::Read;

use faultlens_core::wording::clip;
use faultlens_core::{Diagnostic, paths};
use serde::Deserialize;

use super::recorder::Unit;
use super::{Coverage, Recorder};
use crate::text::filled_lines;
use crate::{LineReader, Reading, json};

const REMAKE: &str = "Run gcov again, and let it finish.";

/// The count, the line's number and the rest. Lines about functions, branches, calls and blocks have no such form.
fn fields(line: &str) -> Option<(&str, u32, &str)> {
    let mut fields = line.splitn(3, ':');
    Some((fields.next()?.trim(), fields.next()?.trim().parse().ok()?, fields.next()?))
}

fn source_of(line: &str) -> Option<&str> {
    fields(line).filter(|it| it.0 == "-" && it.1 == 0)?.2.strip_prefix("Source:").map(str::trim)
}

pub(crate) fn is_text(head: &str) -> bool {
    filled_lines(head).next().is_some_and(|(_, line)| source_of(line).is_some())
}

pub(crate) fn is_json(head: &str) -> bool {
    json::has_key(head, "gcc_version") || json::has_key(head, "unexecuted_block")
}

/// Reads a `.gcov` file.
pub struct Reader {
    recorder: Recorder,
    unit: Option<Unit>,
    source_name: Option<String>,
}

impl Default for Reader {
    fn default() -> Self {
        Self { recorder: Recorder::unnamed(), unit: None, source_name: None }
    }
}

impl LineReader for Reader {
    type Output = Coverage;

    fn read_line(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let line = String::from_utf8_lossy(line);
        if let Some(path) = source_of(&line) {
            let is_only = self.unit.replace(self.recorder.file(path)).is_none();
            self.source_name = is_only.then(|| paths::file_name(&paths::normalize(path)).to_owned());
        } else if let (Some((n_runs, number, _)), Some(unit)) = (fields(&line), self.unit) {
            // A count may be marked, as `5*` is, or rounded, as `1.2k` is.
            let has_run = match n_runs {
                "-" => return Ok(()),
                "#####" | "=====" => false,
                _ => {
                    n_runs
                        .trim_end_matches(['*', 'k', 'M', 'G', 'T', 'P', 'E'])
                        .parse::<f64>()
                        .map_err(|_| Diagnostic::error(format!("`{}` is not a count.", clip(n_runs, 80)), REMAKE))?
                        != 0.0
                }
            };
            self.recorder.record(0, unit, number, has_run)?;
        }
        Ok(())
    }

    fn finish(self) -> Reading<Coverage> {
        Ok((Coverage { source_name: self.source_name, ..self.recorder.finish() }, vec![]))
    }
}

#[derive(Deserialize)]
struct Document {
    files: Vec<File>,
    #[serde(default)]
    data_file: String,
    current_working_directory: Option<String>,
}

#[derive(Deserialize)]
struct File {
    file: String,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    line_number: u32,
    count: f64,
}

/// Reads what `gcov --json-format` writes.
pub fn read_json(file: impl Read) -> Reading<Coverage> {
    let (mut recorder, mut names) = (Recorder::unnamed(), Vec::new());
    json::for_each_document(file, REMAKE, |document: Document| {
        let name = paths::file_name(&document.data_file);
        names.push(name.rsplit_once('.').map_or(name, |it| it.0).to_owned());
        for File { file, lines } in document.files {
            let unit = recorder.file(&super::below(document.current_working_directory.as_deref(), &file));
            lines.iter().try_for_each(|line| recorder.record(0, unit, line.line_number, line.count != 0.0))?;
        }
        Ok(())
    })?;
    Ok((Coverage { source_name: names.pop().filter(|_| names.is_empty()), ..recorder.finish() }, vec![]))
}
