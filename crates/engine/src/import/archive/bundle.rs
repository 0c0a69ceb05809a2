//! Reads a bundle, which `crate::bundle` writes. Anyone can have made it, so every size and index is checked.

use std::fmt::Display;
use std::io::{BufReader, Read};
use std::sync::Arc;

use faultlens_core::wording::clip;
use faultlens_core::{Diagnostic, Progress, limits, paths};
use faultlens_formats::{Coverage, Site, Stretch, check_size, gzoltar};
use faultlens_protocol::InputName;
use faultlens_screens::{Hierarchy, Screenshot};
use faultlens_spectrum::Matrix;
use faultlens_syntax::Language;
use serde::de::DeserializeOwned;
use zip::ZipArchive;

use super::{check_bytes, check_entries};
use crate::Pace;
use crate::bundle::contents::{
    Contents, FORMAT, Held, Record, Stamp, matrix_entry, screen_entry, source_entry, trace_entry,
};
use crate::bundle::{CONTENTS, ROWS_A_STEP, STAMP, bits};
use crate::import::capped::Capped;
use crate::import::importer::Importer;
use crate::import::{Bytes, Content, CoverageFile, OutcomeFile, Resource, Stop, TraceFile};

const STAMP_BYTES: u64 = 10_000;
/// A source file within its limit can grow threefold as it is decoded.
const TEXT_BYTES: u64 = 3 * limits::SOURCE_FILE_BYTES;

fn damaged(cause: impl Display) -> Diagnostic {
    let cause = format!("The bundle is cut short or damaged: {}.", clip(cause.to_string().trim_end_matches('.'), 300));
    Diagnostic::error(cause, "Ask for it again, or make it again.")
}

fn ensure(is_sound: bool, cause: &str) -> Result<(), Diagnostic> {
    if is_sound { Ok(()) } else { Err(damaged(cause)) }
}

pub(super) async fn read(bytes: Box<dyn Bytes>, importer: &mut Importer<'_>) -> Result<(), Stop> {
    let zip = ZipArchive::new(BufReader::new(bytes)).map_err(|_| damaged("its table of contents cannot be read"))?;
    check_entries(zip.len())?;
    let mut reader = Reader { zip, stretches: Vec::new(), n_held: 0 };
    let Stamp { format, writer } = reader.json(STAMP, STAMP_BYTES)?;
    if format > FORMAT {
        let cause = format!(
            "The bundle is from a newer Faultlens: {} wrote it in format {format}, and this one reads up to {FORMAT}.",
            clip(&writer, 40)
        );
        return Err(Diagnostic::error(cause, "Update Faultlens, or reload the page.").into());
    }
    let Contents { marks, base, files, stretches } = reader.json(CONTENTS, limits::DATA_FILE_BYTES)?;
    ensure(!files.is_empty(), "it lists no file")?;
    check_entries(files.len())?;
    for (unit, lines) in stretches {
        ensure(!unit.is_empty() && !lines.is_empty() && !lines.contains(&0), "a line has no name or number")?;
        reader.stretches.push(Arc::new(Stretch { unit: unit.into(), lines: lines.into() }));
    }

    let (total, mut has_source) = (files.len(), false);
    for (idx, Record { name, content, diagnostics }) in files.into_iter().enumerate() {
        let progress = Progress::counted("Reading the bundle", idx, total);
        importer.pace.tick(progress.clone()).await?;
        let is_plain = |path: &str| path.len() <= limits::PATH_BYTES && paths::normalize(path) == path;
        ensure(is_plain(&name.root) && is_plain(&name.inner), "a file's name is no plain path")?;
        let content = match content {
            Held::Source => {
                let text = reader.text(&name)?;
                let language = Language::of_path(name.file_name()).unwrap_or(Language::text());
                has_source = true;
                importer.parse(name, language, text)?;
                continue;
            }
            Held::Coverage { format, tests, outcomes, lines, source_name } => {
                let fits = !tests.is_empty() && (outcomes.is_empty() || outcomes.len() == tests.len());
                ensure(fits, "its tests and outcomes do not pair up")?;
                let (stretches, n_columns) = reader.stretches(&lines)?;
                let matrix = reader.matrix(idx, (tests.len(), n_columns), importer.pace, &progress).await?;
                Content::Coverage(CoverageFile::new(
                    format,
                    Coverage { matrix, stretches, tests, outcomes, source_name },
                ))
            }
            Held::GzoltarMatrix { outcomes, n_columns } => {
                let matrix = reader.matrix(idx, (outcomes.len(), n_columns), importer.pace, &progress).await?;
                Content::GzoltarMatrix(gzoltar::Rows { matrix, outcomes })
            }
            Held::GzoltarSpectra { lines } => Content::GzoltarSpectra(reader.sites(&lines)?.into()),
            Held::GzoltarTests(tests) => Content::GzoltarTests(tests),
            Held::Outcomes { format, cases } => Content::Outcomes(OutcomeFile { format, cases }),
            Held::FailingTests(tests) => Content::FailingTests(tests),
            Held::Ranking { lines, scores } => {
                let sites = reader.sites(&lines)?;
                ensure(scores.len() == sites.len(), "a ranking lacks a score")?;
                Content::Ranking(sites.into_iter().zip(scores).collect())
            }
            Held::Report(text) => Content::Report(text),
            Held::Truth { lines } => Content::Truth(reader.sites(&lines)?),
            Held::Trace => {
                let bytes = reader.whole(&trace_entry(idx), limits::DATA_FILE_BYTES)?;
                TraceFile::read(&bytes[..], importer.pace).await?.map_err(|why| damaged(why.cause))?.0
            }
            Held::Dump => {
                let bytes = reader.whole(&screen_entry(idx, "xml"), limits::DATA_FILE_BYTES)?;
                Content::Dump(Arc::new(Hierarchy::read(&bytes[..]).map_err(|why| damaged(why.cause))?))
            }
            Held::Screenshot => {
                let bytes = reader.whole(&screen_entry(idx, "image"), limits::SCREENSHOT_BYTES)?;
                Content::Screenshot(Screenshot::read(bytes).map_err(|why| damaged(why.cause))?)
            }
            Held::Resource => Content::Resource(Resource::new(reader.text(&name)?)),
            Held::Unusable(role) => Content::Unusable(role),
            Held::Unknown => Content::Unknown,
        };
        importer.files.insert(name, content, diagnostics);
    }
    importer.files.bare_root = has_source.then_some(base);
    importer.files.bundled = Some(marks);
    Ok(())
}

struct Reader {
    zip: ZipArchive<BufReader<Box<dyn Bytes>>>,
    stretches: Vec<Arc<Stretch>>,
    /// How many bytes it has come to. A few indices can stand for many lines, so those count too.
    n_held: u64,
}

impl Reader {
    fn hold(&mut self, n_bytes: u64) -> Result<(), Diagnostic> {
        self.n_held += n_bytes;
        check_bytes(self.n_held)
    }

    /// Reading an entry to its end checks its checksum.
    fn whole(&mut self, entry: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        let file = self.zip.by_name(entry).map_err(|error| damaged(format!("{entry}: {error}")))?;
        Capped::new(file, limit).read_to_end(&mut bytes).map_err(|error| damaged(format!("{entry}: {error}")))?;
        self.hold(bytes.len() as u64).map(|()| bytes)
    }

    fn text(&mut self, name: &InputName) -> Result<String, Diagnostic> {
        String::from_utf8(self.whole(&source_entry(name), TEXT_BYTES)?).map_err(damaged)
    }

    fn json<T: DeserializeOwned>(&mut self, entry: &str, limit: u64) -> Result<T, Diagnostic> {
        serde_json::from_slice(&self.whole(entry, limit)?).map_err(|error| damaged(format!("{entry}: {error}")))
    }

    /// The stretches, and how many lines they have.
    fn stretches(&self, idxs: &[usize]) -> Result<(Vec<Arc<Stretch>>, usize), Diagnostic> {
        let stretches: Vec<_> = idxs.iter().map_while(|&idx| self.stretches.get(idx).cloned()).collect();
        ensure(stretches.len() == idxs.len(), "it refers to lines that it does not have")?;
        let n_lines = stretches.iter().map(|it| it.lines.len() as u64).sum();
        check_size(0, n_lines).map(|()| (stretches, n_lines as usize))
    }

    fn sites(&mut self, idxs: &[usize]) -> Result<Vec<Site>, Diagnostic> {
        let (stretches, n_lines) = self.stretches(idxs)?;
        self.hold(n_lines as u64 * size_of::<Site>() as u64)?;
        let sites = stretches.iter().flat_map(|it| it.lines.iter().map(|&line| Site { unit: it.unit.clone(), line }));
        Ok(sites.collect())
    }

    async fn matrix(
        &mut self,
        file_idx: usize,
        (n_tests, n_columns): (usize, usize),
        pace: &dyn Pace,
        progress: &Progress,
    ) -> Result<Arc<Matrix>, Stop> {
        check_size(n_tests as u64, n_columns as u64)?;
        self.hold(bits::n_bytes(n_tests, n_columns))?;
        let entry = matrix_entry(file_idx);
        let failed = |error: &dyn Display| damaged(format!("{entry}: {error}"));
        let mut file = self.zip.by_name(&entry).map_err(|error| failed(&error))?;
        let (mut matrix, mut bytes) = (Matrix::new(n_columns), vec![0; bits::row_bytes(n_columns)]);
        for idx in 0..=n_tests {
            if (idx + 1) % ROWS_A_STEP == 0 {
                pace.tick(progress.clone()).await?;
            }
            file.read_exact(&mut bytes).map_err(|error| failed(&error))?;
            let row = bits::unpack(&bytes, n_columns).ok_or_else(|| failed(&"a row is too wide"))?;
            if idx < n_tests {
                matrix.push(row);
            } else {
                row.ones().for_each(|column| matrix.mark_at_import(column));
            }
        }
        match file.read(&mut [0]).map_err(|error| failed(&error))? {
            0 => Ok(Arc::new(matrix)),
            _ => Err(failed(&"it has more rows than there are tests").into()),
        }
    }
}
