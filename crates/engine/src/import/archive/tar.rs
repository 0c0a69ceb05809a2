//! A tar archive. It has no table of contents, and a `.gitignore` may come after the files that it rules out, so it
//! is gone through twice: to list it, and to read what matters. Screenshots take a third pass.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use faultlens_core::wording::megabytes;
use faultlens_core::{Progress, limits};
use flate2::read::MultiGzDecoder;
use foldhash::HashMap;

use super::{admit, check_bytes, check_entries, damaged, name_of};
use crate::Pace;
use crate::import::capped::Capped;
use crate::import::importer::Importer;
use crate::import::listing::Listing;
use crate::import::{Bytes, READING_SCREENSHOTS, Stop};

/// The most that may lie between two entries. The library holds an entry's headers whole, however long they claim to be.
const HEADER_BYTES: u64 = 4_000_000;
/// How much is passed over between two ticks.
const STEP_BYTES: u64 = 4_000_000;

/// Gives no more than it has been granted.
struct Rationed<'a> {
    reader: Box<dyn Read + 'a>,
    n_granted: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let n_read = self.reader.read(buffer)?;
        let overdrawn =
            || io::Error::other(format!("a header is larger than the limit of {}", megabytes(HEADER_BYTES)));
        self.n_granted.set(self.n_granted.get().checked_sub(n_read as u64).ok_or_else(overdrawn)?);
        Ok(n_read)
    }
}

/// The index and path of each hard link, by the path of the entry that has its content.
type HardLinks = HashMap<String, Vec<(usize, String)>>;

/// Calls `visit` with the index, path, size and content of each regular file. Hard links come last, and take another pass.
pub(super) async fn walk(
    bytes: &mut dyn Bytes,
    is_gzipped: bool,
    progress: (&dyn Pace, &'static str),
    mut visit: impl AsyncFnMut(usize, &str, u64, &mut dyn Read) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (mut links, mut n_linked_bytes) = (pass(bytes, is_gzipped, progress, &mut visit).await?, 0u64);
    if links.is_empty() {
        return Ok(());
    }
    let mut visit_links = async |_, target: &str, size: u64, content: &mut dyn Read| {
        let Some(links) = links.remove(target) else { return Ok(()) };
        n_linked_bytes = size.saturating_mul(links.len() as u64).saturating_add(n_linked_bytes);
        check_bytes(n_linked_bytes)?;
        if let [(idx, path)] = &links[..] {
            return visit(*idx, path, size, content).await;
        }
        let mut held = Vec::new();
        Capped::new(content, limits::DATA_FILE_BYTES).read_to_end(&mut held).map_err(damaged)?;
        for (idx, path) in links {
            visit(idx, &path, size, &mut &held[..]).await?;
        }
        Ok(())
    };
    pass(bytes, is_gzipped, progress, &mut visit_links).await.map(drop)
}

async fn pass(
    bytes: &mut dyn Bytes,
    is_gzipped: bool,
    (pace, stage): (&dyn Pace, &'static str),
    visit: &mut impl AsyncFnMut(usize, &str, u64, &mut dyn Read) -> Result<(), Stop>,
) -> Result<HardLinks, Stop> {
    bytes.rewind().map_err(damaged)?;
    let reader: Box<dyn Read> = if is_gzipped { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    let n_granted = Cell::new(HEADER_BYTES);
    let mut archive = tar::Archive::new(Rationed { reader: Box::new(BufReader::new(reader)), n_granted: &n_granted });
    let (mut n_holes, mut links) = (0, HardLinks::default());
    for (idx, entry) in archive.entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        let (kind, size) = (entry.header().entry_type(), entry.size());
        // A sparse file is larger than its place in the archive.
        n_holes = size.saturating_mul(kind.is_gnu_sparse().into()).saturating_add(n_holes);
        let end = entry.raw_file_position().saturating_add(size).saturating_add(n_holes);
        check_entries(idx + 1).and(check_bytes(end))?;
        n_granted.set(size);
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if kind.is_file() || kind.is_gnu_sparse() {
            visit(idx, &path, size, &mut entry).await?;
        } else if let Some(target) = entry.link_name_bytes().filter(|_| kind.is_hard_link()) {
            let target = String::from_utf8_lossy(&target).into_owned();
            name_of("", &path).and(name_of("", &target))?;
            links.entry(target).or_default().push((idx, path));
        }
        loop {
            pace.tick(Progress::open(stage, megabytes(end))).await?;
            if io::copy(&mut (&mut entry).take(STEP_BYTES), &mut io::sink()).map_err(damaged)? < STEP_BYTES {
                break;
            }
        }
        if n_granted.replace(HEADER_BYTES) > 0 && !kind.is_gnu_sparse() {
            return Err(damaged("it is cut short").into());
        }
    }
    // The checksum of the gzipped stream is at its very end, and a whole tar has an empty block there.
    match io::copy(&mut archive.into_inner().take(HEADER_BYTES / 2), &mut io::sink()) {
        Ok(0) if !is_gzipped => Err(damaged("it is cut short").into()),
        copied => Ok(copied.map(|_| links).map_err(damaged)?),
    }
}

pub(super) async fn read(
    archive: &str,
    mut bytes: Box<dyn Bytes>,
    is_gzipped: bool,
    importer: &mut Importer<'_>,
) -> Result<(), Stop> {
    let (pace, mut listing) = (importer.pace, Listing::default());
    walk(&mut bytes, is_gzipped, (pace, "Listing the archive"), async |idx, path, size, content| {
        if listing.add(idx, name_of(archive, path)?, size) {
            listing.read_gitignore(content).map_err(damaged)?;
        }
        Ok(())
    })
    .await?;
    let mut wanted: HashMap<_, _> = admit(listing, archive, importer)?.into_iter().map(|it| (it.idx, it)).collect();
    walk(&mut bytes, is_gzipped, (pace, "Reading the archive"), async |idx, _, _, content| match wanted.remove(&idx) {
        Some(file) => importer.read(&file, content).await,
        None => Ok(()),
    })
    .await?;
    let mut screenshots: HashMap<_, _> = importer.choose_screenshots().into_iter().map(|it| (it.0.idx, it)).collect();
    if screenshots.is_empty() {
        return Ok(());
    }
    walk(&mut bytes, is_gzipped, (pace, READING_SCREENSHOTS), async |idx, _, _, content| {
        if let Some((file, claim)) = screenshots.remove(&idx) {
            importer.read_screenshot(&file.name, claim, content);
        }
        Ok(())
    })
    .await
}
