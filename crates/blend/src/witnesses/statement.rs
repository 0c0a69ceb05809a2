//! What kind of line it is. Fixes go to long statements with conditions far more often than to a `throw` or a brace.

use faultlens_core::wording::count;
use faultlens_core::{Detail, Evidence, Location};
use faultlens_syntax::{Role, Source};

use super::Witness;
use crate::Signal;
use crate::clues::{Clues, File, identifiers};
use crate::field::{Field, Row};
use crate::score::Table;
use crate::shape::{Form, Usage};

/// From this many lines on, a file is not short at all.
const LONG_FILE: f32 = 10_000.0;

pub(super) struct Kinds;

/// How many of these a line has: logic, an ordering, a number.
fn n_conditions(text: &str) -> f32 {
    let has_any = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let has_number = identifiers(text).any(|it| it.1.starts_with(|c: char| c.is_ascii_digit()));
    [has_any(&["&&", "||", " and ", " or "]), has_any(&[" < ", " > ", "<=", ">="]), has_number]
        .map(f32::from)
        .iter()
        .sum()
}

/// People explain the code that they found hard. Every function has its documentation, so that tells nothing.
fn is_commented(file: File<'_>, line: u32) -> bool {
    let follows_docs = |source: &Source| {
        let docs = &source.outline().docs;
        docs.binary_search_by_key(&(line - 1), |&doc| *source.lines_of(doc).end()).is_ok()
    };
    file.line(line).form != Form::Signature && file.is_remark(line - 1) && !file.source().is_some_and(follows_docs)
}

impl Witness for Kinds {
    fn evidence(&self) -> Evidence {
        Evidence::Statement
    }

    fn testify(&mut self, _: &Clues<'_>, field: &Field<'_>, table: &mut Table) {
        let mut set = |signal, value: &dyn Fn(Row<'_>) -> f32| table.set(signal, |idx| value(field.rows[idx]));
        let logarithm = |n: usize| (libm::log1pf(n as f32) / 3.0).min(1.25);
        set(Signal::Size, &|row| logarithm(row.file.nodes(row.at.line).len()));
        set(Signal::Calls, &|row| {
            logarithm(row.names().filter(|it| it.1 == Usage::Call && row.line.form != Form::Signature).count())
        });
        set(Signal::Condition, &|row| n_conditions(row.text()) / 2.0);
        set(Signal::Return, &|row| f32::from(row.line.form == Form::Statement(Role::Return)));
        set(Signal::Throw, &|row| f32::from(row.file.line(row.line.head).form == Form::Statement(Role::Throw)));
        set(Signal::Signature, &|row| f32::from(row.line.form == Form::Signature));
        set(Signal::Commented, &|row| is_commented(row.file, row.at.line).into());
        table.set_by_member(field, Signal::Constructor, |_, member| member.is_constructor().into());
        // A file without a grammar is most often configuration, which is short and seldom at fault.
        table.set_by_member(field, Signal::ShortFile, |_, member| {
            let source = member.file.source().filter(|source| source.language().has_grammar());
            source.map_or(0.0, |source| (libm::logf(LONG_FILE / source.n_lines() as f32) / 5.0).clamp(0.0, 1.0))
        });
    }

    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>) {
        let file = clues.file(at.file);
        let kind = match file.line(at.line).form {
            Form::Inert => return Default::default(),
            Form::Bare => "only punctuation and keywords",
            Form::Signature => "the head of a function or type",
            Form::Continuation => "a later line of a statement",
            Form::Declaration => "a declaration or a clause",
            Form::Statement(Role::Branch) => "a branch",
            Form::Statement(Role::Loop) => "a loop",
            Form::Statement(Role::Return) => "a return",
            Form::Statement(Role::Throw) => "the raising of an error",
            Form::Statement(Role::Jump) => "a jump",
            Form::Statement(_) => "a statement",
        };
        let comment = if is_commented(file, at.line) { " under a comment" } else { "" };
        (vec![format!("It is {kind}{comment}, in a file of {}.", count(file.n_lines() as usize, "line"))], Vec::new())
    }
}
