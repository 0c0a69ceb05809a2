//! Reads a file that is not source, by what it holds.

use std::io::{self, BufReader, Read};

use faultlens_core::wording::count;
use faultlens_core::{Diagnostic, Progress, limits};
use faultlens_formats::{
    Format, HEAD_BYTES, Reading, coveragepy, decode, failing_tests, gzoltar, junit, ranking, read_text, truth,
};
use faultlens_protocol::{InputName, Role};
use flate2::read::MultiGzDecoder;

use super::capped::Capped;
use super::{Content, Files};
use crate::{Cancelled, Pace};

/// Reads one file into `files`. It may be gzipped.
pub(super) async fn read(
    name: InputName,
    reader: &mut dyn Read,
    files: &mut Files,
    pace: &dyn Pace,
) -> Result<(), Cancelled> {
    let file_name = name.file_name().trim_end_matches(".gz");
    let sniffed = sniff(reader).map_err(Diagnostic::from);
    let detected =
        sniffed.and_then(|(head, rest)| Ok((Format::detect(file_name, &head)?, io::Cursor::new(head).chain(rest))));
    let (role, reading) = match detected {
        Err(error) => (None, Err(error)),
        Ok((Some(Format::GzoltarMatrix), reader)) => (Some(Role::Coverage), read_matrix(reader, pace).await?),
        Ok((Some(format), reader)) => (Some(role_of(format)), read_whole(format, reader)),
        Ok((None, reader)) if is_report(&name) => (Some(Role::Report), read_report(reader)),
        Ok((None, _)) => (None, Ok((Content::Unknown, vec![]))),
    };
    match reading {
        Ok((content, diagnostics)) => files.insert(name, content, diagnostics),
        // Projects keep damaged files and databases of all kinds as test data. They are not about this bug.
        Err(_) if is_test_data(&name) => files.insert(name, Content::Unknown, vec![]),
        Err(error) => files.refuse(name, role, error),
    }
    Ok(())
}

fn is_test_data(name: &InputName) -> bool {
    let is_under = |folders: &[&str]| name.inner.split('/').any(|folder| folders.contains(&folder));
    is_under(&["fixtures", "resources", "testdata"])
        || (is_under(&["test", "tests"]) && !Format::is_well_known(name.file_name()))
}

/// The first bytes of a file and the rest, both inflated if it is gzipped.
fn sniff<'a>(reader: &'a mut dyn Read) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let head_of = |reader: &mut dyn Read| {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        reader.take(HEAD_BYTES as u64).read_to_end(&mut head).map(|_| head)
    };
    let head = head_of(reader)?;
    if !head.starts_with(&[0x1f, 0x8b]) {
        return Ok((head, Box::new(reader)));
    }
    let mut inflated = Capped::new(MultiGzDecoder::new(io::Cursor::new(head).chain(reader)), limits::INFLATED_BYTES);
    Ok((head_of(&mut inflated)?, Box::new(inflated)))
}

/// Any text could be a bug report, so a report is known by its name, and only at the top level.
fn is_report(name: &InputName) -> bool {
    let name = name.relative().trim_end_matches(".gz").to_lowercase();
    let (stem, extension) = name.split_once('.').unwrap_or((&name, "txt"));
    ["report", "issue", "bug-report", "bug_report"].contains(&stem)
        && ["md", "markdown", "rst", "txt"].contains(&extension)
}

fn read_report(reader: impl Read) -> Reading<Content> {
    match read_text(Capped::new(reader, limits::REPORT_BYTES)) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(crate::case::oversized_report()),
        text => Ok((Content::Report(text?), vec![])),
    }
}

fn role_of(format: Format) -> Role {
    match format {
        Format::GzoltarTests | Format::Junit | Format::FailingTests => Role::Outcomes,
        Format::Truth => Role::Truth,
        _ => Role::Coverage,
    }
}

async fn read_matrix(reader: impl Read, pace: &dyn Pace) -> Result<Reading<Content>, Cancelled> {
    let mut reader = BufReader::with_capacity(1 << 20, decode(reader));
    let mut matrix = gzoltar::MatrixReader::default();
    loop {
        match matrix.read_row(&mut reader) {
            Ok(true) => pace.tick(Progress::open("Reading coverage", count(matrix.n_rows(), "test"))).await?,
            Ok(false) => return Ok(Ok((Content::GzoltarMatrix(matrix.finish()), vec![]))),
            Err(error) => return Ok(Err(error)),
        }
    }
}

fn read_whole(format: Format, reader: impl Read) -> Reading<Content> {
    let mut reader = Capped::new(reader, limits::DATA_FILE_BYTES);
    let content = match format {
        Format::OtherCoverage(label) => Content::OtherCoverage(label),
        Format::Sqlite => {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes)?;
            coveragepy::read(&bytes)?.map_or(Content::Unknown, Content::CoveragePy)
        }
        Format::GzoltarMatrix => unreachable!("a matrix is streamed"),
        Format::GzoltarSpectra => Content::GzoltarSpectra(gzoltar::read_spectra(&read_text(reader)?)?),
        Format::GzoltarTests => Content::GzoltarTests(gzoltar::read_tests(&read_text(reader)?)?),
        Format::Junit => Content::Junit(junit::read(&read_text(reader)?)?),
        Format::FailingTests => Content::FailingTests(failing_tests::read(&read_text(reader)?)),
        Format::Ranking => {
            return ranking::read(&read_text(reader)?).map(|(rows, lost)| (Content::Ranking(rows), lost));
        }
        Format::Truth => return truth::read(&read_text(reader)?).map(|(rows, lost)| (Content::Truth(rows), lost)),
    };
    Ok((content, vec![]))
}
