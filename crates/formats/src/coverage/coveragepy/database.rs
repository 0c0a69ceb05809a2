//! The SQLite database. Its schema is in coverage.py's manual, under "Coverage.py database schema".

use std::collections::BTreeMap;

use faultlens_core::Diagnostic;
use foldhash::HashMap;
use rusqlite::{Connection, MAIN_DB};

use super::{COMMAND, tests_of};
use crate::coverage::{Coverage, Recorder};

/// Reads a database in line or branch mode. Returns `None` for an SQLite file of some other program.
pub fn read_database(bytes: &[u8]) -> Result<Option<Coverage>, Diagnostic> {
    let Some(database) = open(bytes).map_err(damaged)? else { return Ok(None) };
    let mut recorder = Recorder::default();
    let contexts = names(&database, "SELECT context, id FROM context").map_err(damaged)?;
    let tests = tests_of(&contexts.keys().map(String::as_str).collect::<Vec<_>>());
    let rows = contexts.values().zip(&tests).map(|(&id, test)| Ok((id, recorder.row(test)?)));
    let row_of: HashMap<i64, usize> = rows.collect::<Result<_, Diagnostic>>()?;
    let files = names(&database, "SELECT path, id FROM file").map_err(damaged)?;
    let unit_of: HashMap<_, _> = files.iter().map(|(path, &id)| (id, recorder.file(path))).collect();

    let mut recorded = Ok(());
    let record = |file, context, line| {
        if let (Some(&unit), Some(&row), true) = (unit_of.get(&file), row_of.get(&context), recorded.is_ok()) {
            recorded = recorder.record(row, unit, line, true);
        }
    };
    for_each_line(&database, record).map_err(damaged)?;
    recorded.map(|()| Some(recorder.finish()))
}

fn damaged(error: rusqlite::Error) -> Diagnostic {
    Diagnostic::error(format!("The database is damaged: {error}."), format!("Record it again: `{COMMAND}`."))
}

fn open(bytes: &[u8]) -> rusqlite::Result<Option<Connection>> {
    // Byte 18 is 2 in a database with a write-ahead log. coverage.py makes none, and they do not open from memory.
    if bytes.get(18) == Some(&2) {
        return Ok(None);
    }
    let mut database = Connection::open_in_memory()?;
    database.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), true)?;
    // Only tables will do: a view by one of these names could run for ever.
    let sql =
        "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN ('file', 'context', 'line_bits', 'arc')";
    let n_tables: u32 = database.query_row(sql, [], |row| row.get(0))?;
    Ok((n_tables == 4).then_some(database))
}

fn names(database: &Connection, sql: &str) -> rusqlite::Result<BTreeMap<String, i64>> {
    database.prepare(sql)?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
}

/// Calls `visit` with the file, context and number of each line that ran, perhaps more than once.
fn for_each_line(database: &Connection, mut visit: impl FnMut(i64, i64, u32)) -> rusqlite::Result<()> {
    // Line 0 is an empty module's, and negative lines are a function's entry and exit.
    let mut visit = |file, context, line: i64| {
        if let Ok(line @ 1..) = u32::try_from(line) {
            visit(file, context, line);
        }
    };
    let mut lines = database.prepare("SELECT file_id, context_id, numbits FROM line_bits ORDER BY file_id")?;
    let mut rows = lines.query([])?;
    while let Some(row) = rows.next()? {
        let (file, context) = (row.get(0)?, row.get(1)?);
        for (at, &byte) in (0..).zip(row.get_ref(2)?.as_blob()?).filter(|(_, byte)| **byte != 0) {
            (0..8).filter(|bit| byte >> bit & 1 == 1).for_each(|bit| visit(file, context, at * 8 + bit));
        }
    }
    let mut arcs = database.prepare("SELECT file_id, context_id, fromno, tono FROM arc ORDER BY file_id")?;
    let mut rows = arcs.query([])?;
    while let Some(row) = rows.next()? {
        let (file, context) = (row.get(0)?, row.get(1)?);
        visit(file, context, row.get(2)?);
        visit(file, context, row.get(3)?);
    }
    Ok(())
}
