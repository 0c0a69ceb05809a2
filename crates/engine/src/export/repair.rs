//! What the forms of the repair tools share: they take Java lines that score above zero, each once.

use faultlens_core::wording::{count, some_of};
use faultlens_core::{Diagnostic, Location};
use faultlens_syntax::Source;
use foldhash::HashSet;

use super::{Request, java};

/// A line as a tool names it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Target {
    /// A class or a path.
    pub(super) unit: String,
    pub(super) line: u32,
}

/// The best targets, and a note of the suspects among them that the tool cannot take.
pub(super) struct Targets {
    pub(super) rows: Vec<Target>,
    pub(super) notes: Vec<Diagnostic>,
}

impl Targets {
    /// `name` gets a suspect's path, source and line. `rule` says what the tool takes, as in "only statements".
    pub(super) fn new(
        request: &Request<'_>,
        rule: &str,
        name: impl Fn(&str, &Source, u32) -> Option<Target>,
    ) -> Result<Self, Diagnostic> {
        let (tool, program) = (request.question.form.about().label, request.program);
        let (mut rows, mut seen) = (Vec::new(), HashSet::default());
        let [mut foreign, mut missing, mut unfit] = [const { Vec::new() }; 3];
        for at in request.lines.suspects().iter().map(|entry| entry.location) {
            if rows.len() == request.question.n_rows as usize {
                break;
            }
            let file = program.file(at.file);
            match file.source().map(|source| name(&file.path, source, at.line)) {
                _ if !file.path.ends_with(".java") => foreign.push(at),
                None => missing.push(at),
                Some(None) => unfit.push(at),
                Some(Some(target)) => rows.extend(seen.insert(target.clone()).then_some(target)),
            }
        }
        let grade = if rows.is_empty() { Diagnostic::error } else { Diagnostic::note };
        let note = |(left_out, rule, remedy): (Vec<Location>, &str, &str)| {
            let place = |at: &Location| format!("{}:{}", program.file(at.file).path, at.line);
            let places: Vec<_> = left_out.iter().map(place).collect();
            let (n_lines, examples) = (count(places.len(), "ranked line"), some_of(&places));
            let cause = format!("{tool} takes {rule}, which leaves out {n_lines}: {examples}.");
            (!places.is_empty()).then(|| grade(cause, remedy.to_owned()))
        };
        let other_forms = "CSV, JSON and `stmt-susps.txt` hold any ranking.";
        let kinds = [
            (foreign, "only Java", other_forms),
            (missing, "names that come from the source", "Add the source of those files."),
            (unfit, rule, other_forms),
        ];
        let notes: Vec<_> = kinds.into_iter().filter_map(note).collect();
        if rows.is_empty() {
            let nothing = || Diagnostic::error("No line scores above zero.", "Export another method's ranking.");
            return Err(notes.into_iter().next().unwrap_or_else(nothing));
        }
        Ok(Self { rows, notes })
    }

    /// For the tools that make a path from the class. A line that is in no statement stays as it is, since they can
    /// change fields and signatures or else pass over them.
    pub(super) fn by_file_class(request: &Request<'_>) -> Result<Self, Diagnostic> {
        Self::new(request, "only files whose names are letters, digits and `_`", |path, source, line| {
            let line = java::statement_line(source, line).unwrap_or(line);
            Some(Target { unit: java::file_class(path, source)?, line })
        })
    }

    /// The rows with scores that fall evenly from 1 to just above 0.1. The tools sort by score, and Arja also drops
    /// what is below 0.1 and reads the rest as probabilities, so a method's own scale would not do.
    pub(super) fn scored(&self) -> impl Iterator<Item = (&Target, f64)> {
        let n_rows = self.rows.len() as f64;
        (0..).zip(&self.rows).map(move |(idx, row)| (row, (10.0 * n_rows - 9.0 * f64::from(idx)) / (10.0 * n_rows)))
    }
}
