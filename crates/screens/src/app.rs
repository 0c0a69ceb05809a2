//! The captured screens of one app.

use std::sync::Arc;

use faultlens_core::paths::{ends_with, normalize};
use faultlens_core::wording::{count, number, some_of};
use faultlens_core::{Diagnostic, limits};
use foldhash::HashMap;

use crate::hierarchy::Structure;
use crate::phrases::Wording;
use crate::{Bounds, Hierarchy, Screenshot, pairing};

/// One capture: a hierarchy, a screenshot or both.
#[derive(Clone, Debug)]
pub struct Screen {
    /// The stem of its file, with the folders if another screen has that stem.
    pub id: String,
    /// What its dump holds.
    pub hierarchy: Option<Arc<Hierarchy>>,
    /// Its picture.
    pub screenshot: Option<Screenshot>,
    frame: Option<(u32, u32)>,
    pub(crate) wording: Wording,
}

impl Screen {
    /// A few words by which to know it: its activity and the first text on it.
    pub fn title(&self) -> String {
        let Some(hierarchy) = &self.hierarchy else { return self.id.clone() };
        let heading = hierarchy.components().find(|(_, node)| node.text.chars().any(char::is_alphabetic));
        match (hierarchy.activity_name(), heading.map(|(_, node)| node.label())) {
            (Some(activity), Some(heading)) => format!("{activity}: {heading}"),
            (activity, heading) => heading.unwrap_or_else(|| activity.unwrap_or(&self.id).to_owned()),
        }
    }

    /// The width and height of the display, in the units of the nodes' bounds. The screenshot covers just that.
    pub fn frame(&self) -> Option<(u32, u32)> {
        self.frame
    }

    /// Where a component is in the screenshot, in its pixels.
    pub fn crop(&self, position: usize) -> Option<Bounds> {
        let bounds = self.hierarchy.as_ref()?.component(position)?.bounds?;
        let (size, frame) = (self.screenshot.as_ref()?.size(), self.frame?);
        let scale = |edge: i32, size: u32, frame: u32| {
            (i64::from(edge) * i64::from(size) / i64::from(frame)).clamp(0, size.into()) as i32
        };
        let [left, right] = [bounds.left, bounds.right].map(|edge| scale(edge, size.0, frame.0));
        let [top, bottom] = [bounds.top, bounds.bottom].map(|edge| scale(edge, size.1, frame.1));
        Some(Bounds { left, top, right, bottom }).filter(|crop| !crop.is_empty())
    }
}

/// Screens in the order of their ids.
#[derive(Clone, Debug, Default)]
pub struct App {
    screens: Vec<Screen>,
    /// The screens of each structure.
    pub(crate) groups: Vec<Vec<usize>>,
}

impl App {
    /// Pairs dumps and screenshots by their paths, and merges the screens of one structure.
    pub fn new(
        mut dumps: Vec<(String, Arc<Hierarchy>)>,
        mut screenshots: Vec<(String, Screenshot)>,
    ) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        check_count(dumps.len().max(screenshots.len()))?;
        dumps.sort_by(|a, b| a.0.cmp(&b.0));
        screenshots.sort_by(|a, b| a.0.cmp(&b.0));
        let image_of = pairing::pair(&paths(&dumps), &paths(&screenshots));
        let paired = dumps
            .iter()
            .zip(&image_of)
            .map(|((path, hierarchy), image_idx)| (&**path, Some(hierarchy), image_idx.map(|idx| &screenshots[idx].1)));
        let unpaired = screenshots.iter().enumerate().filter(|(idx, _)| !image_of.contains(&Some(*idx)));
        let halves: Vec<_> = paired.chain(unpaired.map(|(_, (path, image))| (&**path, None, Some(image)))).collect();
        check_count(halves.len())?;

        let ids = pairing::ids(&halves.iter().map(|half| half.0).collect::<Vec<_>>());
        let screens = halves.iter().zip(ids).map(|(&(_, hierarchy, screenshot), id)| Screen {
            id,
            wording: hierarchy.map(|hierarchy| Wording::new(hierarchy)).unwrap_or_default(),
            hierarchy: hierarchy.cloned(),
            screenshot: screenshot.cloned(),
            frame: None,
        });
        let mut screens: Vec<_> = screens.collect();
        screens.sort_by(|a, b| a.id.cmp(&b.id));
        set_frames(&mut screens);

        let strays: Vec<&str> = halves[dumps.len()..].iter().map(|half| half.0).collect();
        let note = (!strays.is_empty() && image_of.contains(&None)).then(|| {
            let cause = format!("No dump has the name of {}: {}.", count(strays.len(), "screenshot"), some_of(&strays));
            Diagnostic::note(cause, "Give a screen's two files one name, as in `login.xml` and `login.png`.")
        });
        Ok((Self { groups: merge(&screens), screens }, note.into_iter().collect()))
    }

    /// Every screen, merged or not.
    pub fn screens(&self) -> &[Screen] {
        &self.screens
    }

    /// The index of the screen that a name stands for: its id, or an end of that which no other has. The file's
    /// extension may follow.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = |id: &str| self.screens.binary_search_by(|screen| screen.id.as_str().cmp(id)).ok();
        let by_end = |end: &str| {
            let mut fitting = (0..self.screens.len()).filter(|&idx| ends_with(&self.screens[idx].id, end));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        exact(name).or_else(|| {
            let name = normalize(name);
            let is_extension = |end: &str| ["jpeg", "jpg", "png", "txt", "uix", "xml"].contains(&&*end.to_lowercase());
            let stem = name.rsplit_once('.').filter(|it| is_extension(it.1)).map(|it| it.0);
            [&*name].into_iter().chain(stem).find_map(|it| exact(it).or_else(|| by_end(it)))
        })
    }

    /// Whether there is no screen.
    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }
}

fn paths<T>(files: &[(String, T)]) -> Vec<&str> {
    files.iter().map(|file| &*file.0).collect()
}

fn check_count(n_screens: usize) -> Result<(), Diagnostic> {
    if n_screens <= limits::SCREENS {
        return Ok(());
    }
    let cause =
        format!("There are {}, and the limit is {}.", count(n_screens, "screen"), number(limits::SCREENS as u64));
    Err(Diagnostic::error(cause, "Give the captures of one app, or of a part of it."))
}

/// A dump does not say how large the display is: a dialog's covers the dialog alone, and most leave out the navigation
/// bar. So bounds are taken for the screenshot's pixels, unless some dump with such a screenshot reaches beyond it.
fn set_frames(screens: &mut [Screen]) {
    let extent = |screen: &Screen| screen.hierarchy.as_ref()?.extent().map(|it| (it.width(), it.height()));
    let size = |screen: &Screen| screen.screenshot.as_ref().map(Screenshot::size);
    let mut reaches: HashMap<(u32, u32), f64> = HashMap::default();
    for (size, extent) in screens.iter().filter_map(|screen| size(screen).zip(extent(screen))) {
        let reach = (f64::from(extent.0) / f64::from(size.0)).max(f64::from(extent.1) / f64::from(size.1));
        reaches.entry(size).and_modify(|most| *most = most.max(reach)).or_insert(reach);
    }
    for screen in screens {
        let is_in_points = screen.hierarchy.as_ref().is_some_and(|hierarchy| hierarchy.is_in_points());
        screen.frame = match size(screen) {
            Some(size) if !is_in_points => {
                let scale = reaches.get(&size).map_or(1.0, |reach| reach.max(1.0));
                Some(((f64::from(size.0) * scale).round() as u32, (f64::from(size.1) * scale).round() as u32))
            }
            size => extent(screen).or(size),
        };
    }
}

fn merge(screens: &[Screen]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of: HashMap<(Option<Structure<'_>>, Option<&Screenshot>), usize> = HashMap::default();
    for (idx, screen) in screens.iter().enumerate() {
        let structure = screen.hierarchy.as_ref().map(|hierarchy| hierarchy.structure());
        let picture = screen.screenshot.as_ref().filter(|_| structure.is_none());
        let group_idx = *group_of.entry((structure, picture)).or_insert(groups.len());
        groups.resize(groups.len().max(group_idx + 1), Vec::new());
        groups[group_idx].push(idx);
    }
    groups
}
