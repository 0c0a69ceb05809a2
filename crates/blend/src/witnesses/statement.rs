//! What kind of line it is. Fixes go to long statements with conditions far more often than to a `throw` or a brace.

use faultlens_core::{Detail, Evidence, Location};
use faultlens_syntax::Role;

use super::Witness;
use crate::Signal;
use crate::clues::{Clues, identifiers};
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
        set(Signal::Null, &|row| {
            identifiers(row.text()).any(|it| matches!(it.1, "null" | "None" | "nil" | "NULL" | "nullptr")).into()
        });
        table.set_by_member(field, Signal::Constructor, |_, member| member.is_constructor().into());
        table.set_by_member(field, Signal::ShortFile, |_, member| match member.file.n_lines() {
            0 => 0.0,
            n_lines => (libm::logf(LONG_FILE / n_lines as f32) / 5.0).clamp(0.0, 1.0),
        });
    }

    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>) {
        let sentence = match clues.file(at.file).line(at.line).form {
            Form::Inert => return Default::default(),
            Form::Bare => "It has only punctuation and keywords.",
            Form::Signature => "It is the head of a function or type.",
            Form::Continuation => "It continues a statement.",
            Form::Declaration => "It is a declaration.",
            Form::Statement(Role::Branch) => "It is a branch.",
            Form::Statement(Role::Loop) => "It is a loop.",
            Form::Statement(Role::Return) => "It returns.",
            Form::Statement(Role::Throw) => "It raises an error.",
            Form::Statement(Role::Jump) => "It jumps.",
            Form::Statement(_) => "It is a plain statement.",
        };
        (vec![sentence.to_owned()], Vec::new())
    }
}
