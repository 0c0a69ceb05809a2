//! A ranking as a file for another program. Each form is one file here, with one function.

mod arja;
mod csv;
mod html;
mod java;
mod json;
mod markdown;
mod own;
mod repair;
mod sarif;
mod sequencer;
mod simfix;
mod stmt_susps;
mod tbar;
mod text;

use std::io::{Cursor, Write};

use faultlens_core::wording::count;
use faultlens_core::{Diagnostic, Ranking};
use faultlens_protocol::export::{ExportQuestion, Form};
use faultlens_protocol::{Level, Method, Summary, Suspect, Suspects, SuspectsQuestion, Window};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub(crate) use self::csv::text as csv_text;
pub(crate) use self::own::is_own;
use crate::Analysis;
use crate::case::Program;

/// A ranking in one form.
#[derive(Debug)]
pub struct Export {
    /// The name and text of each file. Only Arja reads more than one.
    pub files: Vec<(&'static str, String)>,
    /// What the form could not hold.
    pub notes: Vec<Diagnostic>,
}

impl Export {
    fn of(name: &'static str, text: String) -> Self {
        Self { files: vec![(name, text)], notes: Vec::new() }
    }

    /// The name and bytes of its only file or, as a browser saves one file at a time, of a zip archive of them all.
    pub fn to_one_file(&self, form: Form) -> (String, Vec<u8>) {
        if let [(name, text)] = &self.files[..] {
            return ((*name).to_owned(), text.clone().into_bytes());
        }
        let pack = || -> zip::result::ZipResult<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, text) in &self.files {
                zip.start_file(*name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
                zip.write_all(text.as_bytes())?;
            }
            zip.finish()
        };
        (format!("{}.zip", form.about().id), pack().expect("writing to memory does not fail").into_inner())
    }
}

/// What a form is written from.
struct Request<'a> {
    analysis: &'a Analysis,
    question: &'a ExportQuestion,
    summary: &'a Summary,
    method: &'a Method,
    lines: &'a Ranking,
    program: &'a Program,
}

impl Request<'_> {
    /// The rows as the page lists them.
    fn suspects(&self) -> Suspects {
        self.first_suspects(self.question.n_rows)
    }

    fn first_suspects(&self, n_rows: u32) -> Suspects {
        let ExportQuestion { method, level, .. } = self.question.clone();
        let window = Window { offset: 0, length: n_rows };
        self.analysis.suspects(&SuspectsQuestion { method, level, filter: String::new(), window })
    }

    /// The rows that are worth a reader's time, which those without suspicion are not, and a note if the form's own
    /// limit cuts them short.
    fn leads(&self, n_most: u32) -> (Vec<Suspect>, Vec<Diagnostic>) {
        let mut rows = self.first_suspects(self.question.n_rows.min(n_most + 1)).rows;
        let least = self.lines.suspects().last().map_or(f64::INFINITY, |entry| entry.score);
        rows.retain(|row| row.score >= least);
        let note = (rows.len() > n_most as usize).then(|| self.cut_at(n_most as usize));
        rows.truncate(n_most as usize);
        (rows, Vec::from_iter(note))
    }

    fn cut_at(&self, n_rows: usize) -> Diagnostic {
        let cause =
            format!("{} has room for the first {} only.", self.question.form.about().label, count(n_rows, "row"));
        Diagnostic::note(cause, "CSV and JSON hold any number.")
    }
}

impl Analysis {
    /// Writes a method's ranking in a form, or says why that form cannot hold it.
    pub fn export(&self, question: &ExportQuestion) -> Result<Export, Diagnostic> {
        let about = question.form.about();
        if question.level != Level::Line && !about.has_levels {
            let cause = format!("{} takes lines, not methods or files.", about.label);
            return Err(Diagnostic::error(cause, "Export lines, or use CSV or JSON."));
        }
        let summary = &self.summary();
        let method = summary.methods.iter().find(|method| method.id == question.method);
        let Some((method, ranked)) = method.zip(self.shown(&question.method)) else {
            let cause = format!("There is no ranking by `{}` yet.", question.method);
            return Err(Diagnostic::error(cause, "Let the ranking finish."));
        };
        let write = match question.form {
            Form::Text => text::write,
            Form::Csv => csv::write,
            Form::Json => json::write,
            Form::Html => html::write,
            Form::Markdown => markdown::write,
            Form::Sarif => sarif::write,
            Form::StmtSusps => stmt_susps::write,
            Form::Arja => arja::write,
            Form::SimFix => simfix::write,
            Form::SequenceR => sequencer::write,
            Form::TBar => tbar::write,
        };
        write(&Request {
            analysis: self,
            question,
            summary,
            method,
            lines: &ranked.lines,
            program: &self.case.evidence.program,
        })
    }
}
