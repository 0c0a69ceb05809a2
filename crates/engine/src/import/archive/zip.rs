//! A zip archive. Its table of contents tells what to read, and the rest is never inflated.

use faultlens_core::Progress;
use zip::ZipArchive;

use super::{admit, check_entries, damaged, name_of};
use crate::bundle::STAMP;
use crate::import::importer::Importer;
use crate::import::listing::Listing;
use crate::import::{Bytes, READING_SCREENSHOTS, Stop};

pub(super) async fn read(archive: &str, bytes: Box<dyn Bytes>, importer: &mut Importer<'_>) -> Result<(), Stop> {
    let mut zip = ZipArchive::new(bytes).map_err(damaged)?;
    // A bundle that was unpacked and zipped again may have its files in any order.
    if zip.index_for_name(STAMP).is_some() {
        return super::bundle::read(zip.into_inner(), importer).await;
    }
    let (contents, mut listing) = (zip.metadata(), Listing::default());
    check_entries(contents.len())?;
    for idx in 0..contents.len() {
        let entry = contents.entry(idx).map_err(damaged)?;
        if entry.is_file() {
            let name = name_of(archive, &entry.name().map_err(damaged)?)?;
            if listing.add(idx, name, entry.size()) {
                listing.read_gitignore(zip.by_index(idx).map_err(damaged)?).map_err(damaged)?;
            }
        }
    }
    let wanted = admit(listing, archive, importer)?;
    let total = wanted.len();
    for (n_done, file) in wanted.into_iter().enumerate() {
        importer.pace.tick(Progress::counted("Reading the archive", n_done, total)).await?;
        match zip.by_index(file.idx) {
            // The library stops an entry that is larger than it claims.
            Ok(mut entry) => importer.read(&file, &mut entry).await?,
            Err(error) => importer.files.refuse(file.name, None, damaged(error)),
        }
    }
    for (file, claim) in importer.choose_screenshots() {
        importer.pace.tick(Progress::open(READING_SCREENSHOTS, "")).await?;
        match zip.by_index(file.idx) {
            Ok(mut entry) => importer.read_screenshot(&file.name, claim, &mut entry),
            Err(error) => importer.files.refuse(file.name, None, damaged(error)),
        }
    }
    Ok(())
}
