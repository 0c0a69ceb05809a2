//! Reads a file that is not source, by what it holds.

use std::cell::Cell;
use std::io::{self, Read};

use faultlens_core::wording::megabytes;
use faultlens_core::{Diagnostic, Progress, limits};
use faultlens_formats::{
    Coverage, CoverageFormat, Format, HEAD_BYTES, LineReader, OutcomeFormat, Reading, Stream, TestCase, cobertura,
    coveragepy, failing_tests, gcov, go_profile, go_test, gzoltar, istanbul, jacoco, js_tests, junit, lcov,
    outcome_table, plain_matrix, ranking, read_text, tcm, truth, trx,
};
use faultlens_protocol::{InputName, Role};

use super::capped::Capped;
use super::importer::head_of;
use super::{Content, CoverageFile, Files, OutcomeFile};
use crate::{Cancelled, Pace};

/// Reads one file into `files`. `size` is how many bytes `reader` has, or 0 if that is not known.
pub(super) async fn read(
    name: InputName,
    size: u64,
    reader: &mut dyn Read,
    files: &mut Files,
    pace: &dyn Pace,
) -> Result<(), Cancelled> {
    if is_fixture(&name) {
        files.insert(name, Content::Unknown, vec![]);
        return Ok(());
    }
    let file_name = name.file_name().trim_end_matches(".gz");
    let head = head_of(reader, HEAD_BYTES as u64).map_err(Diagnostic::from);
    let detected = head.and_then(|head| Ok((Format::detect(file_name, &head)?, io::Cursor::new(head).chain(reader))));
    let (role, reading) = match detected {
        Err(error) => (None, Err(error)),
        Ok((Some(format), mut reader)) => {
            let data = DataFile { reader: &mut reader, size, pace };
            (Some(role_of(format)), data.read(format, files).await?)
        }
        Ok((None, _)) => (None, Ok((Content::Unknown, vec![]))),
    };
    record(name, role, reading, files);
    Ok(())
}

pub(super) fn record(name: InputName, role: Option<Role>, reading: Reading<Content>, files: &mut Files) {
    match reading {
        Ok((content, diagnostics)) => files.insert(name, content, diagnostics),
        // Projects keep damaged files and databases of all kinds as test data. They are not about this bug.
        Err(_) if is_test_data(&name) => files.insert(name, Content::Unknown, vec![]),
        Err(error) => files.refuse(name, role, error),
    }
}

/// Whether a file lies where projects keep the data of their tests, and no tool writes its results.
pub fn is_fixture(name: &InputName) -> bool {
    is_under(name, &["__fixtures__", "fixtures", "resources", "testdata"])
}

/// Whether a file may be data of the project's tests.
pub fn is_test_data(name: &InputName) -> bool {
    is_fixture(name) || (is_under(name, &["test", "tests"]) && !Format::is_well_known(name.file_name()))
}

fn is_under(name: &InputName, folders: &[&str]) -> bool {
    name.inner.split('/').any(|folder| folders.contains(&folder))
}

fn role_of(format: Format) -> Role {
    match format {
        Format::GzoltarTests | Format::Outcomes(_) | Format::FailingTests => Role::Outcomes,
        Format::Truth => Role::Truth,
        _ => Role::Coverage,
    }
}

fn map<T, U>(reading: Reading<T>, into: impl FnOnce(T) -> U) -> Reading<U> {
    reading.map(|(data, diagnostics)| (into(data), diagnostics))
}

/// A file whose format is known.
struct DataFile<'a> {
    reader: &'a mut dyn Read,
    size: u64,
    pace: &'a dyn Pace,
}

impl DataFile<'_> {
    async fn read(self, format: Format, files: &mut Files) -> Result<Reading<Content>, Cancelled> {
        Ok(match format {
            Format::Coverage(format) => map(self.read_coverage(format).await?, |coverage| {
                coverage.map_or(Content::Unknown, |mut coverage| {
                    coverage.share_lines(&mut files.shared_lines);
                    Content::Coverage(CoverageFile::new(format, coverage))
                })
            }),
            Format::Outcomes(format) => {
                map(self.read_outcomes(format).await?, |cases| Content::Outcomes(OutcomeFile { format, cases }))
            }
            Format::GzoltarMatrix => {
                let reader = gzoltar::MatrixReader::new(self.size);
                map(self.stream(reader, "Reading coverage").await?, Content::GzoltarMatrix)
            }
            Format::GzoltarSpectra => self.text(|it| Ok((Content::GzoltarSpectra(gzoltar::read_spectra(it)?), vec![]))),
            Format::GzoltarTests => self.text(|it| Ok((Content::GzoltarTests(gzoltar::read_tests(it)?), vec![]))),
            Format::FailingTests => self.text(|it| Ok((Content::FailingTests(failing_tests::read(it)), vec![]))),
            Format::Ranking => map(self.text(ranking::read), Content::Ranking),
            Format::Truth => map(self.text(truth::read), Content::Truth),
            Format::OtherCoverage(other) => Ok((Content::OtherCoverage(other), vec![])),
        })
    }

    /// `None` for the database of some other program.
    async fn read_coverage(self, format: CoverageFormat) -> Result<Reading<Option<Coverage>>, Cancelled> {
        const STAGE: &str = "Reading coverage";
        let reading = match format {
            CoverageFormat::CoveragePy => {
                return Ok(self.whole(|file| {
                    let mut bytes = Vec::new();
                    file.read_to_end(&mut bytes)?;
                    Ok((coveragepy::read_database(&bytes)?, vec![]))
                }));
            }
            CoverageFormat::CoveragePyJson => self.whole(|file| coveragepy::read_json(file)),
            CoverageFormat::Istanbul => self.whole(|file| istanbul::read(file)),
            CoverageFormat::Jacoco => self.whole(|file| jacoco::read(file)),
            CoverageFormat::Cobertura => self.whole(|file| cobertura::read(file)),
            CoverageFormat::GcovJson => self.whole(|file| gcov::read_json(file)),
            CoverageFormat::Gcov => self.stream(gcov::Reader::default(), STAGE).await?,
            CoverageFormat::GoProfile => self.stream(go_profile::Reader::default(), STAGE).await?,
            CoverageFormat::Lcov => self.stream(lcov::Reader::default(), STAGE).await?,
            CoverageFormat::Tcm => self.stream(tcm::Reader::default(), STAGE).await?,
            CoverageFormat::Matrix(shape) => self.stream(plain_matrix::Reader::new(shape), STAGE).await?,
        };
        Ok(map(reading, Some))
    }

    async fn read_outcomes(self, format: OutcomeFormat) -> Result<Reading<Vec<TestCase>>, Cancelled> {
        Ok(match format {
            OutcomeFormat::GoTest => self.stream(go_test::Reader::default(), "Reading outcomes").await?,
            OutcomeFormat::Jest => self.whole(|file| js_tests::read_jest(file)),
            OutcomeFormat::Mocha => self.whole(|file| js_tests::read_mocha(file)),
            OutcomeFormat::Trx => self.whole(|file| trx::read(file)),
            OutcomeFormat::Junit => self.whole(|file| junit::read(file)),
            OutcomeFormat::Table => self.text(outcome_table::read),
        })
    }

    /// Reads in one step, which nothing can stop, and so only up to a limit.
    fn whole<T>(self, read: impl FnOnce(&mut dyn Read) -> Reading<T>) -> Reading<T> {
        if self.size > limits::DATA_FILE_BYTES {
            let cause =
                format!("It is too large: the limit for this format is {}.", megabytes(limits::DATA_FILE_BYTES));
            return Err(Diagnostic::error(
                cause,
                "Record fewer tests or packages, or write LCOV, which has no such limit.",
            ));
        }
        read(&mut Capped::new(self.reader, limits::DATA_FILE_BYTES))
    }

    fn text<T>(self, read: impl FnOnce(&str) -> Reading<T>) -> Reading<T> {
        self.whole(|file| read(&read_text(file)?))
    }

    async fn stream<L: LineReader>(self, reader: L, stage: &str) -> Result<Reading<L::Output>, Cancelled> {
        let n_read = Cell::new(0);
        let mut stream = Stream::new(reader, Counted(self.reader, &n_read));
        loop {
            match stream.step() {
                // The stage of a small file would only flicker.
                Ok(true) if n_read.get() < QUIET_BYTES => {}
                Ok(true) => self.pace.tick(progress(stage, n_read.get(), self.size)).await?,
                Ok(false) => return Ok(stream.finish()),
                Err(error) => return Ok(Err(error)),
            }
        }
    }
}

/// How much of a file is read before its own progress is shown.
const QUIET_BYTES: u64 = 4_000_000;

fn progress(stage: &str, n_read: u64, size: u64) -> Progress {
    if n_read > size {
        return Progress::open(stage, megabytes(n_read));
    }
    let detail = format!("{} of {}", megabytes(n_read), megabytes(size));
    Progress { fraction: Some(n_read as f64 / size as f64), ..Progress::open(stage, detail) }
}

struct Counted<'a>(&'a mut dyn Read, &'a Cell<u64>);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&n_read| self.1.set(self.1.get() + n_read as u64))
    }
}
