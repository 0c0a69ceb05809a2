//! What `coverage json` writes. It names tests only with `--show-contexts`.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use super::tests_of;
use crate::coverage::{Coverage, Recorder};
use crate::{Reading, json};

const REMAKE: &str = "Write it again with `coverage json --show-contexts`.";

pub(crate) fn is_json(head: &str) -> bool {
    json::has_key(head, "branch_coverage") || json::has_key(head, "executed_lines")
}

#[derive(Deserialize)]
struct File {
    executed_lines: Vec<u32>,
    #[serde(default)]
    missing_lines: Vec<u32>,
    #[serde(default)]
    contexts: BTreeMap<u32, Vec<String>>,
}

/// Reads the report.
pub fn read_json(file: impl Read) -> Reading<Coverage> {
    let mut recorder = Recorder::unnamed();
    json::for_each_entry(file, &["files"], REMAKE, |path, file: File| {
        let unit = recorder.file(&path);
        for line in file.executed_lines {
            recorder.record(0, unit, line, !file.contexts.contains_key(&line))?;
        }
        file.missing_lines.into_iter().try_for_each(|line| recorder.record(0, unit, line, false))?;
        for (line, contexts) in file.contexts {
            for context in contexts {
                let row = recorder.row(&context)?;
                recorder.record(row, unit, line, true)?;
            }
        }
        Ok(())
    })?;
    let by_context = recorder.finish();
    let tests = tests_of(&by_context.tests.iter().map(String::as_str).collect::<Vec<_>>());
    Ok((Coverage::combine([(&by_context, tests)])?, vec![]))
}
