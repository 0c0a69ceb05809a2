//! Istanbul's `coverage-final.json`, which nyc, c8, Jest and Vitest write. A line ran if a statement that starts on
//! it did.

use std::collections::BTreeMap;
use std::io::Read;

use faultlens_core::Diagnostic;
use foldhash::HashMap;
use serde::Deserialize;

use super::{Coverage, Recorder};
use crate::{Reading, json};

const REMAKE: &str = "Write the coverage again with the `json` reporter.";

pub(crate) fn is_istanbul(head: &str) -> bool {
    json::has_key(head, "statementMap") || (json::has_key(head, "path") && head.contains("\"s\":{\"1\":"))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    statement_map: Option<HashMap<String, Statement>>,
    #[serde(default)]
    s: HashMap<String, Option<f64>>,
    /// Some versions of Jest wrap the rest in this.
    data: Option<Box<File>>,
}

#[derive(Deserialize)]
struct Statement {
    start: Position,
}

#[derive(Deserialize)]
struct Position {
    line: Option<u32>,
}

/// Reads the file.
pub fn read(file: impl Read) -> Reading<Coverage> {
    let mut recorder = Recorder::unnamed();
    json::for_each_entry(file, &[], REMAKE, |path, mut file: File| {
        let File { statement_map, s: counts, .. } = file.data.take().map_or(file, |data| *data);
        let damaged = || Diagnostic::error(format!("The statements of {path} do not fit their counts."), REMAKE);
        let mut lines: BTreeMap<u32, bool> = BTreeMap::new();
        for (id, statement) in statement_map.ok_or_else(damaged)? {
            let has_run = counts.get(&id).ok_or_else(damaged)?.is_some_and(|n_runs| n_runs > 0.0);
            *lines.entry(statement.start.line.unwrap_or(0)).or_default() |= has_run;
        }
        let unit = recorder.file(&path);
        lines.into_iter().try_for_each(|(line, has_run)| recorder.record(0, unit, line, has_run))
    })?;
    Ok((recorder.finish(), vec![]))
}
