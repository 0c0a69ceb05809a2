//! The SQLite database. Its schema is in coverage.py's manual, under "Coverage.py database schema".

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use faultlens_core::Diagnostic;
use faultlens_spectrum::Matrix;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use rusqlite::{Connection, MAIN_DB};

use super::COMMAND;
use crate::Site;
use crate::gzoltar::check_cells;

/// Which lines ran in which test.
#[derive(Debug)]
pub struct Coverage {
    pub(super) matrix: Arc<Matrix>,
    pub(super) columns: Arc<[Site]>,
    /// The test of each row: a pytest node id, or the dotted name that `dynamic_context = test_function` gives.
    pub(super) tests: Vec<String>,
}

/// Reads a database in line or branch mode. Returns `None` for an SQLite file of some other program.
pub fn read(bytes: &[u8]) -> Result<Option<Coverage>, Diagnostic> {
    let damaged = |error: rusqlite::Error| {
        Diagnostic::error(format!("The database is damaged: {error}."), format!("Record it again: `{COMMAND}`."))
    };
    let Some(database) = open(bytes).map_err(damaged)? else { return Ok(None) };
    let (tests, row_of) = tests(&database).map_err(damaged)?;
    if tests.is_empty() {
        let cause = "The coverage has no per-test data: it says which lines ran, but not in which test.";
        return Err(Diagnostic::error(cause, format!("Record it with test contexts: `{COMMAND}`.")));
    }

    // One pass finds the columns and a second fills the rows, so that only bits are ever held.
    let mut recorded: HashMap<i64, BTreeSet<u32>> = HashMap::default();
    for_each_line(&database, |file, _, line| _ = recorded.entry(file).or_default().insert(line)).map_err(damaged)?;
    let (mut columns, mut column_of) = (Vec::new(), HashMap::default());
    for (path, file) in names(&database, "SELECT path, id FROM file").map_err(damaged)? {
        let unit: Arc<str> = path.into();
        for line in recorded.remove(&file).unwrap_or_default() {
            column_of.insert((file, line), columns.len());
            columns.push(Site { unit: unit.clone(), line });
        }
    }
    check_cells(tests.len(), columns.len())?;
    let mut rows = vec![FixedBitSet::with_capacity(columns.len()); tests.len()];
    let mut matrix = Matrix::new(columns.len());
    let fill = |file, context, line| match (row_of.get(&context), column_of.get(&(file, line))) {
        (Some(&row), Some(&column)) => rows[row].insert(column),
        (None, Some(&column)) => matrix.mark_at_import(column),
        (_, None) => {}
    };
    for_each_line(&database, fill).map_err(damaged)?;
    rows.into_iter().for_each(|row| matrix.push(row));
    Ok(Some(Coverage { matrix: Arc::new(matrix), columns: columns.into(), tests }))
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

/// The tests, sorted, and the row of each context. The phases of a test share a row. The empty context, which holds
/// what ran at import, is no test.
fn tests(database: &Connection) -> rusqlite::Result<(Vec<String>, HashMap<i64, usize>)> {
    let mut contexts_of: BTreeMap<String, Vec<i64>> = BTreeMap::new();
    let contexts = names(database, "SELECT context, id FROM context")?;
    // A static context, such as `py311`, takes the empty one's place and comes before each test's name.
    let prefixes: BTreeSet<&str> = contexts.keys().filter_map(|context| Some(context.split_once('|')?.0)).collect();
    let is_static = |context: &str| !context.contains(['.', ':']) || prefixes.contains(context);
    for (context, &id) in contexts.iter().filter(|(context, _)| context.contains('|') || !is_static(context)) {
        let context = context.split_once('|').filter(|it| contexts.contains_key(it.0)).map_or(&**context, |it| it.1);
        let test = ["|setup", "|run", "|teardown"].iter().find_map(|phase| context.strip_suffix(phase));
        contexts_of.entry(test.unwrap_or(context).to_owned()).or_default().push(id);
    }
    let row_of = contexts_of.values().enumerate().flat_map(|(row, ids)| ids.iter().map(move |&id| (id, row))).collect();
    Ok((contexts_of.into_keys().collect(), row_of))
}

/// Calls `visit` with the file, context and number of each line that ran, perhaps more than once.
fn for_each_line(database: &Connection, mut visit: impl FnMut(i64, i64, u32)) -> rusqlite::Result<()> {
    // Line 0 is an empty module's, and negative lines are a function's entry and exit.
    let mut visit = |file, context, line: i64| {
        if let Ok(line @ 1..) = u32::try_from(line) {
            visit(file, context, line);
        }
    };
    let mut lines = database.prepare("SELECT file_id, context_id, numbits FROM line_bits")?;
    let mut rows = lines.query([])?;
    while let Some(row) = rows.next()? {
        let (file, context) = (row.get(0)?, row.get(1)?);
        for (at, &byte) in (0..).zip(row.get_ref(2)?.as_blob()?).filter(|(_, byte)| **byte != 0) {
            (0..8).filter(|bit| byte >> bit & 1 == 1).for_each(|bit| visit(file, context, at * 8 + bit));
        }
    }
    let mut arcs = database.prepare("SELECT file_id, context_id, fromno, tono FROM arc")?;
    let mut rows = arcs.query([])?;
    while let Some(row) = rows.next()? {
        let (file, context) = (row.get(0)?, row.get(1)?);
        visit(file, context, row.get(2)?);
        visit(file, context, row.get(3)?);
    }
    Ok(())
}
