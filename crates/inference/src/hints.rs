//! What the second pass believes of a statement before it hears of values: the constraints from the program's
//! structure, from the run and from names. Each adds to the logarithm of the statement's odds.

mod code;
mod names;
mod records;

use faultlens_core::paths;
use faultlens_trace::{Failure, StatementId, Trace};
use libm::log;

use self::code::{Code, n_tokens};
use self::names::Names;
use self::records::Record;
use crate::slice::Slice;

/// Times the logarithms of its tokens, and of its depth of nesting.
const SIZE: f64 = 0.8;
const NESTING: f64 = 0.9;
/// Past this many tokens a statement is mostly a table, and further ones count for less.
const LONGEST: f64 = 100.0;
const TABLE_SIZE: f64 = 0.6;
/// Times the logarithm of its function's statements in the slice, which share the function's suspicion.
const CROWD: f64 = -0.35;
const DECLARATION: f64 = -1.1;
const CONDITION: f64 = 0.3;
/// Its file lies beside the test's, as the tests' helpers do. Where all files do, it changes nothing.
const BESIDE_TEST: f64 = -2.0;

/// Times the logarithms of the steps from its last one to the failure, and of the calls between it and the test.
const DISTANCE: f64 = -0.25;
const DEPTH: f64 = 0.8;
/// It first ran just before the failure, and not at the start.
const LATE: f64 = 1.0;
const ONLY_LOADING: f64 = -1.1;
/// Times the logarithm of the share of its executions for which no assertion vouches.
const UNVOUCHED: f64 = 0.2;
/// It made what the failing statement got from a call, or the part of it that was not expected, and did not just hand it on.
const MAKER: f64 = 1.1;
/// It answers for a library's result too.
const CALLS_LIBRARY: f64 = 0.3;

/// Times how well the test's name matches all of its function's text, that function's name, and its own text.
const NAME_IN_FUNCTION: f64 = 1.25;
const NAME_OF_FUNCTION: f64 = 0.4;
const NAME_IN_STATEMENT: f64 = 0.4;
/// The same for the test's code and its function's text, and for the test's file or class and its file's name.
const TEST_IN_FUNCTION: f64 = 0.65;
const SUITE_OF_FILE: f64 = 1.1;
/// It has a word of the failure's message.
const MESSAGE_WORD: f64 = 0.4;

pub(crate) struct Hints<'a> {
    trace: &'a Trace,
    code: Code<'a>,
    names: Names,
    records: Vec<Record>,
    /// For each function, its statements in the slice.
    n_sliced: Vec<f64>,
    test_folder: &'a str,
}

impl<'a> Hints<'a> {
    pub(crate) fn new(trace: &'a Trace, slice: &Slice, failure: &Failure) -> Self {
        let (code, records) = (Code::new(trace), records::of(trace, slice));
        let mut n_sliced = vec![0.0; trace.functions.len()];
        for (statement, record) in trace.statements.iter().zip(&records) {
            n_sliced[statement.function.index()] += f64::from(record.is_sliced);
        }
        let test_folder = paths::parent(&trace.source(&trace[trace[slice.outermost(trace)].statement]).path);
        Self { trace, names: Names::new(trace, slice, failure, &code), code, records, n_sliced, test_folder }
    }

    /// A statement's lines that have code, each with its share of that code.
    pub(crate) fn shares(&self, id: StatementId) -> Vec<(u32, f64)> {
        let (first, sizes) = (self.trace[id].line, self.code.lines(id).iter().map(|line| n_tokens(line)));
        match sizes.clone().sum::<f64>() {
            0.0 => vec![(first, 1.0)],
            size => (first..).zip(sizes).filter(|it| it.1 > 0.0).map(|(line, n)| (line, n / size)).collect(),
        }
    }

    /// The logarithm of a statement's odds, but for a constant.
    pub(crate) fn prior(&self, id: StatementId) -> f64 {
        let (record, text, function) =
            (self.records[id.index()], self.code.lines(id).join("\n"), self.trace[id].function);
        let (size, path) = (n_tokens(&text).max(1.0), &self.trace.source(&self.trace[id]).path);
        let structure = SIZE * log(size.min(LONGEST))
            + TABLE_SIZE * log(size.max(LONGEST) / LONGEST)
            + NESTING * log(1.0 + self.code.indentation(id))
            + CROWD * log(1.0 + self.n_sliced[function.index()])
            + DECLARATION * f64::from(self.code.is_declaration(id))
            + CONDITION * f64::from(matches!(self.code.first_word(id), "if" | "elif"))
            + BESIDE_TEST * f64::from(paths::parent(path) == self.test_folder);
        let run = UNVOUCHED * log((record.n_doubted + 1.0) / (record.n_doubted + record.n_vouched + 1.0))
            + DISTANCE * log(1.0 + record.distance as f64)
            + DEPTH * log(1.0 + f64::from(record.depth))
            + LATE * record.lateness
            + ONLY_LOADING * f64::from(!record.is_after_loading)
            + MAKER * f64::from(record.is_maker)
            + CALLS_LIBRARY * f64::from(record.calls_library);
        let Names { test_name, suite, test_code, message } = &self.names;
        let names = NAME_IN_FUNCTION * test_name.functions[function.index()]
            + NAME_OF_FUNCTION * test_name.score(self.trace[function].name.rsplit('.').next().unwrap_or_default())
            + NAME_IN_STATEMENT * test_name.score(&text)
            + TEST_IN_FUNCTION * test_code.functions[function.index()]
            + SUITE_OF_FILE * suite.score(paths::file_name(path))
            + MESSAGE_WORD * f64::from(!message.matches(&text).is_empty());
        structure + run + names
    }
}
