//! Reads what the user gave. Each file is judged alone here; `case` joins them.

mod app;
mod archive;
mod capped;
mod data;
mod files;
mod importer;
mod input;
mod listing;
mod recorded;
mod renewal;
mod report;
mod screenshots;
mod sources;
mod traced;

use std::collections::BTreeMap;

use faultlens_core::{Diagnostic, Progress, paths};
use faultlens_project::{Kind, Use};
use faultlens_protocol::InputName;
use futures::{StreamExt, stream};

use self::app::Gallery;
pub(crate) use self::app::Resource;
use self::archive::Archive;
pub(crate) use self::archive::history_files;
pub use self::archive::is_archive;
pub(crate) use self::archive::{check_bytes, is_bundle, unpack};
pub use self::data::{is_fixture, is_test_data};
pub use self::files::Files;
pub(crate) use self::files::{Content, File, files_of};
use self::importer::{Importer, check_source};
pub use self::input::{Bytes, Input, seek_target};
use self::listing::{Listing, Wanted};
pub(crate) use self::recorded::{CoverageFile, OutcomeFile};
pub use self::report::read_report;
pub use self::screenshots::{Claim, Surroundings, is_code};
pub(crate) use self::sources::Parsed;
pub use self::sources::SourceCache;
pub(crate) use self::traced::TraceFile;
use crate::{Cancelled, Pace};

/// How many inputs are opened ahead of their turn.
const N_OPENED_AHEAD: usize = 64;

const READING_SCREENSHOTS: &str = "Reading screenshots";

/// Why the reading of a folder or an archive ended early.
enum Stop {
    Cancelled,
    /// None of it is kept, since ranks from a part would look like ranks from the whole.
    Refused(Diagnostic),
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<Diagnostic> for Stop {
    fn from(why: Diagnostic) -> Self {
        Self::Refused(why)
    }
}

/// Whether a file at this path inside a folder could matter, whatever lies beside it.
pub fn is_worth_opening(inner_path: &str) -> bool {
    Kind::of(inner_path) != Kind::Opaque && !paths::parent(inner_path).split('/').any(paths::is_foreign_folder)
}

/// Reads a drop. An archive is opened if it was given by itself, and not if it lies in a folder.
/// What is given beside a bundle is added to its case, as a later drop would be.
pub async fn import(inputs: Vec<Input>, cache: &SourceCache, pace: &dyn Pace) -> Result<Files, Cancelled> {
    let (singles, inside): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| input.name.inner.is_empty());
    let mut folders: BTreeMap<String, Vec<Input>> = BTreeMap::new();
    inside.into_iter().for_each(|input| folders.entry(input.name.root.clone()).or_default().push(input));

    let (mut files, mut bundled) = (Files::default(), None);
    for (root, inputs) in folders {
        let mut importer = Importer::new(cache, pace);
        let read = read_folder(&root, inputs, &mut importer).await;
        keep(&mut files, root, read.map(|()| importer.finish()))?;
    }
    let (total, mut loose) = (singles.len(), Importer::new(cache, pace));
    let opening = singles.into_iter().map(|input| async move { (input.name, input.size, input.open.await) });
    let mut opened = stream::iter(opening).buffered(N_OPENED_AHEAD).enumerate();
    while let Some((idx, (name, size, bytes))) = opened.next().await {
        pace.tick(Progress::counted("Reading files", idx, total)).await?;
        let root = name.root.clone();
        let read = match bytes.and_then(|mut bytes| Ok((Archive::of(&mut bytes)?, bytes))) {
            Ok((Some(Archive::Bundle { .. }), _)) if bundled.is_some() => {
                let remedy = "Open one at a time, or evaluate them.";
                Err(Diagnostic::error("It is left out: a bundle is a whole case, and this is the second.", remedy)
                    .into())
            }
            Ok((Some(archive), bytes)) => {
                let mut importer = Importer::new(cache, pace);
                match archive.read(&root, bytes, &mut importer).await.map(|()| importer.finish()) {
                    Ok(read) if read.is_bundle() => {
                        bundled = Some(read);
                        continue;
                    }
                    read => read,
                }
            }
            Ok((None, mut bytes)) => {
                loose.n_inflated = 0;
                loose.read(&Wanted { idx, name, size, usage: Use::Any }, &mut bytes).await.map(|()| Files::default())
            }
            Err(error) => Err(Stop::Refused(error.into())),
        };
        keep(&mut files, root, read)?;
    }
    files.append(loose.finish());
    files.settle_paths();
    let Some(mut bundled) = bundled else { return Ok(files) };
    bundled.merge(files);
    Ok(bundled)
}

fn keep(files: &mut Files, root: String, read: Result<Files, Stop>) -> Result<(), Cancelled> {
    match read {
        Ok(read) => files.append(read),
        Err(Stop::Refused(why)) => files.refuse(InputName { root, inner: String::new() }, None, why),
        Err(Stop::Cancelled) => return Err(Cancelled),
    }
    Ok(())
}

async fn read_folder(root: &str, inputs: Vec<Input>, importer: &mut Importer<'_>) -> Result<(), Stop> {
    // A folder in which nothing is worth opening is still something that the user gave.
    importer.files.insert(InputName { root: root.to_owned(), inner: String::new() }, Content::Unknown, vec![]);
    let (mut listing, mut unopened) = (Listing::default(), Vec::new());
    for (idx, Input { name, size, open }) in inputs.into_iter().enumerate() {
        if !listing.add(idx, name.clone(), size) {
            unopened.push(Some(open));
            continue;
        }
        unopened.push(None);
        if let Err(error) = open.await.and_then(|bytes| listing.read_gitignore(bytes)) {
            importer.files.refuse(name, None, error.into());
        }
    }
    let mut wanted = listing.choose(&mut importer.files);
    importer.gallery = Gallery::new(&mut wanted);
    check_source(&wanted)?;
    let total = wanted.len();
    let opening =
        wanted.into_iter().filter_map(|file| unopened[file.idx].take().map(|open| async { (file, open.await) }));
    let mut opened = stream::iter(opening).buffered(N_OPENED_AHEAD).enumerate();
    while let Some((n_done, (file, bytes))) = opened.next().await {
        importer.pace.tick(Progress::counted("Reading files", n_done, total)).await?;
        // Gzipped files share the limit on inflating only inside an archive.
        importer.n_inflated = 0;
        match bytes {
            Ok(mut bytes) => importer.read(&file, &mut bytes).await?,
            Err(error) => importer.files.refuse(file.name, None, error.into()),
        }
    }
    drop(opened);
    for (file, claim) in importer.choose_screenshots() {
        importer.pace.tick(Progress::open(READING_SCREENSHOTS, "")).await?;
        let Some(open) = unopened[file.idx].take() else { continue };
        match open.await {
            Ok(mut bytes) => importer.read_screenshot(&file.name, claim, &mut bytes),
            Err(error) => importer.files.refuse(file.name, None, error.into()),
        }
    }
    Ok(())
}
