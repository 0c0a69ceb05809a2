//! A whole case as one file. docs/bundles.md gives the format, and `import/archive/bundle.rs` reads it.
//!
//! A bundle holds files as they were *read*, not as they were given: coverage is packed bits, and nothing is left of
//! what the readers passed over. One that is to be shared also goes through `privacy`.

pub(crate) mod bits;
pub(crate) mod contents;
mod packer;

use std::borrow::Cow;
use std::io::{self, Seek, Write};
use std::sync::Arc;

use faultlens_core::wording::{as_cell, count, some_of};
use faultlens_core::{Diagnostic, Progress};
use faultlens_protocol::{InputName, Level, Marks, ScreenOptions, SuspectsQuestion, Window};
use faultlens_screens::Screenshot;
use faultlens_spectrum::Matrix;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use self::contents::{FORMAT, Stamp};
use self::packer::Packer;
use crate::export::csv_text;
use crate::import::{Content, File, Parsed, Resource};
use crate::privacy::machine::Machine;
use crate::privacy::secrets;
use crate::{Analysis, Cancelled, Files, Pace};

/// The first entry, by which a bundle is known.
pub(crate) const STAMP: &str = "faultlens-bundle.json";
pub(crate) const CONTENTS: &str = "case.json";
const RESULTS: &str = "results.csv";

/// How many rows of each ranking are written.
const N_RESULTS: u32 = 100;
/// Someone waits for it, so it is quick before it is small.
const DEFLATE_LEVEL: i64 = 3;
/// How many rows of a matrix are written or read between two reports of progress.
pub(crate) const ROWS_A_STEP: usize = 256;

/// Whether a file that starts so is a bundle, be it whole or not.
pub(crate) fn is_head(head: &[u8]) -> bool {
    const NAME_AT: usize = 30;
    head.starts_with(b"PK\x03\x04") && head.get(NAME_AT..).is_some_and(|name| name.starts_with(STAMP.as_bytes()))
}

/// What enters a shared bundle only when it is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Recorded runs, which hold the values that the program worked on.
    pub traces: bool,
    /// An app's dumps and screenshots, which hold whatever was on its screen.
    pub screens: bool,
}

enum Part {
    Text(String),
    Bytes(Arc<[u8]>),
    Picture(Screenshot),
    Source(InputName, Arc<Parsed>),
    Resource(InputName, Arc<Resource>),
    Bits(Arc<Matrix>),
}

impl Part {
    fn n_bytes(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::Source(_, parsed) => parsed.source.text().len() as u64,
            Self::Picture(picture) => picture.bytes().len() as u64,
            Self::Resource(_, resource) => resource.text.len() as u64,
            Self::Bits(matrix) => bits::n_bytes(matrix.rows().len(), matrix.n_columns()),
        }
    }
}

/// A case that is ready to be written. It shares the case's data, and borrows none.
pub struct Bundle {
    parts: Vec<(String, Part)>,
    is_shared: bool,
    /// The files in which a credential was masked.
    masked: Vec<String>,
    notes: Vec<Diagnostic>,
}

impl Bundle {
    /// For other people: what the analysis uses of the files, with the marks and the rankings that it has made.
    pub fn to_share(files: &Files, analysis: &Analysis, marks: &Marks, extras: Extras) -> Result<Self, Diagnostic> {
        let (case, summary) = (&analysis.case, analysis.summary());
        if let Some(choice) = summary.open_choices().next() {
            let cause = format!("Files compete, and a bundle holds one run: {}.", some_of(&choice.candidates));
            return Err(Diagnostic::error(cause, "Choose one first."));
        }
        let is_used = |name: &InputName, content: &Content| match content {
            Content::Source(_) => true,
            Content::Ranking(_) => case.evidence.rankings.iter().any(|ranking| ranking.file == *name),
            Content::Trace(_) if !extras.traces => false,
            Content::Dump(_) | Content::Screenshot(_) if !extras.screens => false,
            Content::Resource(_) => extras.screens && summary.has_screens(),
            _ => case.review.used.contains(name),
        };
        let used: Vec<_> = files.iter().filter(|(name, file)| is_used(name, &file.content)).collect();
        let left_out = (summary.has_trace() && !extras.traces).then(|| {
            let cause = "The traced run is left out, as it holds the program's values. Ranks differ without it.";
            Diagnostic::note(cause, "To take it in, tick it on the page, or pass `--with-trace`.")
        });
        let is_evidence = |file: &File| !matches!(file.content, Content::Source(_) | Content::Truth(_));
        let rests_on_trace =
            left_out.is_some() && marks.options.report.is_none() && !used.iter().any(|it| is_evidence(it.1));
        if used.is_empty() || rests_on_trace {
            let useless = || Diagnostic::error("Nothing in these files can be used.", "Give the project's folder.");
            return Err(left_out.map_or_else(useless, |note| Diagnostic::error(note.cause, note.remedy)));
        }
        let machine = Machine::new(files, &used, &marks.options);
        let mut packer = Packer::new(Some(&machine));
        used.iter().for_each(|(name, file)| packer.add(name, file));
        let chosen = summary.inputs.iter().flat_map(|row| &row.choices).filter_map(|choice| choice.chosen.as_deref());
        let mut marks = packer.marks(marks, chosen);
        marks.inquiries.retain(|it| extras.traces && Some(&it.trace) == summary.trace.as_ref());
        if !extras.screens {
            marks.screens = None;
            let recipes = std::mem::take(&mut marks.options.screens.recipes);
            marks.options.screens = ScreenOptions { recipes, ..Default::default() };
        }
        let mut bundle = packer.finish(files, Some(marks));
        bundle.parts.push((RESULTS.to_owned(), Part::Text(results(analysis, &machine))));
        bundle.notes.extend(left_out);
        bundle.notes.extend((summary.has_screens() && !extras.screens).then(|| {
            let cause = match case.evidence.has_dumps() {
                true => "The app's screens are left out, as they can show personal data. Ranks differ without them.",
                false => "Screenshots are left out, as they can show personal data.",
            };
            Diagnostic::note(cause, "To take them in, tick them on the page, or pass `--with-screens`.")
        }));
        Ok(bundle)
    }

    /// For the browser's store: all the files as they are, rivals included, and no marks.
    pub fn to_store(files: &Files) -> Self {
        Self::whole(files, None)
    }

    /// For the user's own page: the same, with marks.
    pub fn to_show(files: &Files, marks: Marks) -> Self {
        Self::whole(files, Some(marks))
    }

    fn whole(files: &Files, marks: Option<Marks>) -> Self {
        let mut packer = Packer::new(None);
        files.iter().for_each(|(name, file)| packer.add(name, file));
        packer.finish(files, marks)
    }

    /// Its size before compression.
    pub fn n_bytes(&self) -> u64 {
        self.parts.iter().map(|(_, part)| part.n_bytes()).sum()
    }

    /// Writes it, and returns what the sender should know of it. The same case always gives the same bytes.
    pub async fn write(
        mut self,
        output: impl Write + Seek,
        pace: &dyn Pace,
    ) -> Result<io::Result<Vec<Diagnostic>>, Cancelled> {
        match self.write_parts(ZipWriter::new(output), pace).await {
            Ok(()) => {}
            Err(Halt::Cancelled) => return Err(Cancelled),
            Err(Halt::Failed(error)) => return Ok(Err(error)),
        }
        if !self.masked.is_empty() {
            self.masked.dedup();
            let (n_files, names) = (count(self.masked.len(), "file"), some_of(&self.masked));
            let cause = format!("What looks like a password or a key is masked in {n_files}: {names}.");
            self.notes.push(Diagnostic::note(cause, "Scores can differ a little for that."));
        }
        Ok(Ok(self.notes))
    }

    async fn write_parts(&mut self, mut zip: ZipWriter<impl Write + Seek>, pace: &dyn Pace) -> Result<(), Halt> {
        let plain = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let deflated = plain.compression_method(CompressionMethod::Deflated).compression_level(Some(DEFLATE_LEVEL));
        let (options, stage) =
            if self.is_shared { (deflated, "Packing the bundle") } else { (plain, "Storing the case") };
        let (total, mut n_done) = (self.n_bytes().max(1), 0);
        let progress = |n_done| Progress { fraction: Some(n_done as f64 / total as f64), ..Progress::open(stage, "") };

        let stamp = Stamp { format: FORMAT, writer: concat!("Faultlens ", env!("CARGO_PKG_VERSION")).to_owned() };
        zip.start_file(STAMP, plain).map_err(io::Error::from)?;
        serde_json::to_writer(&mut zip, &stamp).map_err(io::Error::from)?;
        let mut write_source = |zip: &mut dyn Write, name: &InputName, text: &str| {
            let text = if self.is_shared { secrets::mask(name.file_name(), text) } else { text.into() };
            self.masked.extend(matches!(text, Cow::Owned(_)).then(|| name.relative().to_owned()));
            zip.write_all(text.as_bytes())
        };
        for (entry, part) in &self.parts {
            pace.tick(progress(n_done)).await?;
            zip.start_file(entry, if matches!(part, Part::Picture(_)) { plain } else { options })
                .map_err(io::Error::from)?;
            match part {
                Part::Text(text) => zip.write_all(text.as_bytes())?,
                Part::Bytes(bytes) => zip.write_all(bytes)?,
                Part::Picture(picture) => zip.write_all(picture.bytes())?,
                Part::Source(name, parsed) => write_source(&mut zip, name, parsed.source.text())?,
                Part::Resource(name, resource) => write_source(&mut zip, name, &resource.text)?,
                Part::Bits(matrix) => {
                    let mut n_written = n_done;
                    for rows in matrix.rows().chunks(ROWS_A_STEP).chain([std::slice::from_ref(matrix.at_import())]) {
                        let bytes = bits::pack(rows, matrix.n_columns());
                        zip.write_all(&bytes)?;
                        n_written += bytes.len() as u64;
                        pace.tick(progress(n_written)).await?;
                    }
                }
            }
            n_done += part.n_bytes();
        }
        Ok(zip.finish().map_err(io::Error::from)?.flush()?)
    }
}

enum Halt {
    Cancelled,
    Failed(io::Error),
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// The head of each ranking, for readers without Faultlens and as a record of what the sender saw.
fn results(analysis: &Analysis, machine: &Machine) -> String {
    let mut records = vec![["method", "rank", "file", "line", "score", "tied"].map(str::to_owned).to_vec()];
    for (method, _) in analysis.ready() {
        let window = Window { offset: 0, length: N_RESULTS };
        let question = SuspectsQuestion { method: method.id, level: Level::Line, filter: String::new(), window };
        records.extend(analysis.suspects(&question).rows.into_iter().map(|row| {
            vec![
                as_cell(&question.method),
                row.rank.first.to_string(),
                as_cell(&machine.path(&row.place.path)),
                row.place.line.to_string(),
                format!("{:?}", row.score),
                row.rank.n_tied().to_string(),
            ]
        }));
    }
    csv_text(records.into_iter())
}
