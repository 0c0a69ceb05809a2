//! Reads one file after another: inflates it, and hands it to the reader for what it is.

use std::io::{self, Read};

use faultlens_core::wording::{count, megabytes, number};
use faultlens_core::{Diagnostic, limits};
use faultlens_formats::{HEAD_BYTES, read_text};
use faultlens_project::{Kind, Use, is_written_by_hand};
use faultlens_protocol::{InputName, Role};
use faultlens_screens::Hierarchy;
use faultlens_syntax::Language;
use flate2::read::MultiGzDecoder;

use super::capped::Capped;
use super::listing::Wanted;
use super::sources::Batch;
use super::{Content, Files, Gallery, SourceCache, Stop, TraceFile, data, report};
use crate::{Pace, export};

pub(super) const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// Up to so many bytes from the start.
pub(super) fn head_of(reader: &mut dyn Read, n_bytes: u64) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(n_bytes).read_to_end(&mut head).map(|_| head)
}

/// Refuses too much source before any of it is read.
pub(super) fn check_source(wanted: &[Wanted]) -> Result<(), Diagnostic> {
    let sources = wanted.iter().filter(|file| file.size <= limits::SOURCE_FILE_BYTES && file.as_source().is_some());
    let (n_files, n_bytes) = sources.fold((0, 0), |(n_files, n_bytes), file| (n_files + 1, n_bytes + file.size));
    check_tally("are", n_files, n_bytes)
}

fn check_tally(are: &str, n_files: usize, n_bytes: u64) -> Result<(), Diagnostic> {
    if n_files <= limits::SOURCE_FILES && n_bytes <= limits::SOURCE_BYTES {
        return Ok(());
    }
    let cause = format!(
        "There {are} {} with {}, and the limit is {} files and {}.",
        count(n_files, "source file"),
        megabytes(n_bytes),
        number(limits::SOURCE_FILES as u64),
        megabytes(limits::SOURCE_BYTES),
    );
    Err(Diagnostic::error(cause, "Use the folder of one module."))
}

/// Reads one folder, one archive, or the single files of a drop.
pub(super) struct Importer<'a> {
    pub(super) files: Files,
    pub(super) pace: &'a dyn Pace,
    /// How much of the limit on inflating the archive has used. Gzipped files inside it add to this.
    pub(super) n_inflated: u64,
    pub(super) gallery: Gallery,
    cache: &'a SourceCache,
    batch: Batch,
    /// Gzipped source and code without a grammar can only be counted as they are read.
    n_sources: usize,
    n_source_bytes: u64,
}

impl<'a> Importer<'a> {
    pub(super) fn new(cache: &'a SourceCache, pace: &'a dyn Pace) -> Self {
        let (files, gallery, batch) = Default::default();
        Self { files, pace, n_inflated: 0, gallery, cache, batch, n_sources: 0, n_source_bytes: 0 }
    }

    pub(super) fn finish(mut self) -> Files {
        self.batch.parse_into(&mut self.files, self.cache);
        self.refuse_blank_dumps();
        self.files
    }

    pub(super) async fn read(&mut self, file: &Wanted, reader: &mut dyn Read) -> Result<(), Stop> {
        let may_be_trace = file.as_source().is_none();
        let head = match head_of(reader, if may_be_trace { HEAD_BYTES } else { GZIP_MAGIC.len() } as u64) {
            Ok(head) => head,
            Err(error) => return self.refuse(file, None, error.into()),
        };
        let mut whole = head.as_slice().chain(reader);
        if faultlens_trace::is_trace(&head) {
            let reading = TraceFile::read(&mut whole, self.pace).await?;
            data::record(file.name.clone(), Some(Role::Outcomes), reading, &mut self.files);
            return Ok(());
        }
        if !head.starts_with(GZIP_MAGIC) {
            return self.read_plain(file, file.size, &mut whole).await;
        }
        let mut inflated = Capped::new(MultiGzDecoder::new(whole), limits::INFLATED_BYTES);
        inflated.n_read = self.n_inflated;
        self.read_plain(file, 0, &mut inflated).await?;
        self.n_inflated = inflated.n_read;
        Ok(())
    }

    /// `size` is 0 for a file that is being inflated.
    async fn read_plain(&mut self, file: &Wanted, size: u64, reader: &mut dyn Read) -> Result<(), Stop> {
        let Some((name, language)) = file.as_source() else {
            let is_readme = self.gallery.wants_as_readme(&file.name);
            let head = match head_of(reader, if is_readme { limits::TEXT_FILE_BYTES } else { HEAD_BYTES as u64 }) {
                Ok(head) => head,
                Err(error) => return self.refuse(file, None, error.into()),
            };
            if export::is_own(&head) {
                self.files.insert(file.name.clone(), Content::Unknown, vec![]);
                return Ok(());
            }
            if is_readme {
                self.gallery.readme += &read_text(&head[..]).unwrap_or_default();
            }
            let mut whole = head.as_slice().chain(reader);
            let is_read = self.read_of_app(file, &head, &mut whole);
            return if is_read { Ok(()) } else { self.read_other(file, size, &mut whole).await };
        };
        match read_text(Capped::new(reader, limits::SOURCE_FILE_BYTES)) {
            Ok(text) => self.parse(name, language, text),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                let note = Diagnostic::note(format!("Skipped, as {error}."), "Split it if the fault may be there.");
                self.refuse(file, Some(Role::Source), note)
            }
            Err(error) => self.refuse(file, Some(Role::Source), error.into()),
        }
    }

    /// A file that is in no known format may be the report, or code without a grammar.
    async fn read_other(&mut self, file: &Wanted, size: u64, reader: &mut dyn Read) -> Result<(), Stop> {
        let (name, kind) = (&file.name, Kind::of(file.name.relative()));
        let code_limit = match (kind, file.usage) {
            (Kind::Code | Kind::Bare, Use::Any) => Some(limits::TEXT_FILE_BYTES),
            (Kind::Structured, Use::Any) if !name.inner.is_empty() => Some(limits::SETTINGS_FILE_BYTES),
            _ => None,
        };
        let may_be_report = report::may_be_report(name);
        let Some(limit) = may_be_report.then_some(limits::REPORT_FILE_BYTES).or(code_limit) else {
            return Ok(data::read(name.clone(), size, reader, &mut self.files, self.pace).await?);
        };
        let head = match head_of(reader, limit + 1) {
            Ok(head) => head,
            Err(error) => return self.refuse(file, None, error.into()),
        };
        let text = (head.len() as u64 <= limit).then(|| read_text(&head[..]).ok()).flatten();
        let may_be_report = may_be_report && !text.as_deref().is_some_and(|text| report::is_of_tool(name, text));
        // Jira's CSV has a name and a status for each row, as a table of outcomes does.
        if let Some(report) = text.as_deref().filter(|_| may_be_report).and_then(report::by_content) {
            return self.keep_report(file, report);
        }
        data::read(name.clone(), size, &mut head.as_slice().chain(reader), &mut self.files, self.pace).await?;
        if !self.files.is_unknown(name) {
            return Ok(());
        }
        if let Some(report) = may_be_report.then(|| report::by_name(name, text.as_deref())).flatten() {
            return self.keep_report(file, report);
        }
        let is_small = code_limit.is_some_and(|limit| head.len() as u64 <= limit) && !report::is_named_as_report(name);
        // Source enters every bundle, and a dump shows personal data.
        let text = text.filter(|text| !Hierarchy::is_in(text));
        match text.filter(|text| is_small && is_written_by_hand(text) && (kind != Kind::Bare || text.starts_with("#!")))
        {
            Some(text) => {
                self.files.forget(name);
                self.parse(file.without_gz(), Language::text(), text)
            }
            None => Ok(()),
        }
    }

    fn keep_report(&mut self, file: &Wanted, report: Result<String, Diagnostic>) -> Result<(), Stop> {
        match report {
            Ok(text) => self.files.insert(file.name.clone(), Content::Report(text), vec![]),
            Err(why) => self.files.refuse(file.name.clone(), Some(Role::Report), why),
        }
        Ok(())
    }

    pub(super) fn parse(&mut self, name: InputName, language: &'static Language, text: String) -> Result<(), Stop> {
        self.n_sources += 1;
        self.n_source_bytes += text.len() as u64;
        check_tally("are at least", self.n_sources, self.n_source_bytes)?;
        language.load().map_err(|error| {
            let cause = format!("The grammar for {} cannot be loaded from this site: {error}.", language.name);
            Diagnostic::error(cause, "Check the connection and give the files again, or reload the page.")
        })?;
        self.batch.push(name, language, text);
        if self.batch.is_full() {
            self.batch.parse_into(&mut self.files, self.cache);
        }
        Ok(())
    }

    /// One bad file does not stop the rest.
    fn refuse(&mut self, file: &Wanted, role: Option<Role>, why: Diagnostic) -> Result<(), Stop> {
        self.files.refuse(file.name.clone(), role, why);
        Ok(())
    }
}
