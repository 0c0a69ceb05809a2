//! Finds the file, function and line of the case that a stack frame means.

use faultlens_core::{FileId, paths};
use foldhash::HashMap;

use crate::clues::{Clues, File};
use crate::frames::Frame;
use crate::pool::Unit;

/// A frame in the case's own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Site {
    pub(super) unit: Unit,
    /// Absent where the trace is of another version, and has the function at other lines.
    pub(super) line: Option<u32>,
}

pub(super) struct Sites<'a> {
    by_stem: HashMap<&'a str, Vec<(FileId, File<'a>)>>,
}

impl<'a> Sites<'a> {
    pub(super) fn new(clues: &Clues<'a>) -> Self {
        let mut by_stem: HashMap<_, Vec<_>> = HashMap::default();
        clues.files().for_each(|(id, file)| by_stem.entry(file.stem()).or_default().push((id, file)));
        Self { by_stem }
    }

    pub(super) fn with_stem(&self, stem: &str) -> &[(FileId, File<'a>)] {
        self.by_stem.get(stem).map_or(&[], Vec::as_slice)
    }

    /// The file with the longest common tail of its path. A trace from another machine can share only the file's name
    /// with the case, but so can a library's file. The frame's function must then be there too.
    pub(super) fn find(&self, frame: &Frame) -> Option<Site> {
        let files = self.with_stem(paths::file_name(&frame.path).split('.').next()?);
        let is_installed = frame.path.split('/').any(paths::is_foreign_folder);
        let fit = |&(id, file): &(FileId, File<'_>)| {
            let n_shared = file.path.rsplit('/').zip(frame.path.rsplit('/')).take_while(|(a, b)| a == b).count();
            let is_tail = paths::ends_with(&frame.path, file.path) || paths::ends_with(file.path, &frame.path);
            let (site, agrees) = (n_shared > 0).then(|| locate(id, file, frame))?;
            let fits = match (is_tail, n_shared) {
                (true, 1) => {
                    !is_installed
                        && (agrees || frame.function.is_none() || site.unit.function.is_some() || file.code.is_none())
                }
                (true, _) => true,
                (false, 1) => agrees && !is_installed,
                (false, _) => agrees || site.unit.function.is_some() && !is_installed,
            };
            fits.then_some(((n_shared, agrees), site))
        };
        let mut fits: Vec<_> = files.iter().filter_map(fit).collect();
        fits.sort_by_key(|it| it.0);
        let (best, site) = fits.pop()?;
        fits.last().is_none_or(|next| next.0 < best).then_some(site)
    }
}

/// The site, and whether the file has the frame's function at the frame's line.
fn locate(id: FileId, file: File<'_>, frame: &Frame) -> (Site, bool) {
    let line = frame.line.filter(|&line| file.code.is_none() || line <= file.n_lines());
    let function = line.and_then(|line| file.line(line).function);
    let site = |function, line| Site { unit: Unit { file: id, function }, line };
    let (Some(name), Some(source)) = (&frame.function, file.source()) else { return (site(function, line), false) };
    let namesakes = (0..).zip(file.functions()).filter(|it| file.slice(it.1.name) == name);
    let distances = namesakes.map(|(idx, it)| {
        let (lines, line) = (source.lines_of(it.span), frame.line.unwrap_or_default());
        (line.abs_diff(line.clamp(*lines.start(), *lines.end())), idx)
    });
    match distances.min() {
        Some((0, _)) => (site(function, line), true),
        Some((_, nearest)) => (site(Some(nearest), None), false),
        // The compiler or the runtime has named it, as they do an accessor or a callback.
        None => (site(function, line), false),
    }
}
