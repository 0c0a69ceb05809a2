//! An app's hierarchy dumps, screenshots and resources among the files.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use faultlens_core::wording::{count, megabytes, number};
use faultlens_core::{Diagnostic, Severity, limits, paths};
use faultlens_formats::read_text;
use faultlens_project::{Kind, Use, android_resource, is_screens_folder};
use faultlens_protocol::{InputName, Role};
use faultlens_screens::code::Markup;
use faultlens_screens::{Hierarchy, Screenshot};
use faultlens_syntax::Language;

use super::capped::Capped;
use super::importer::Importer;
use super::listing::Wanted;
use super::screenshots::{Claim, Surroundings, is_code};
use super::{Content, Parsed, files_of, is_test_data};

/// A picture with a shorter side is an icon or a badge.
const SHORTEST_SIDE: u32 = 200;

/// An Android resource that would not count as source, for its size or its name. Only screens have a use for it.
pub(crate) struct Resource {
    pub(crate) text: String,
    parsed: OnceLock<Arc<Parsed>>,
    markup: OnceLock<Markup>,
}

impl Resource {
    pub(super) fn new(text: String) -> Arc<Self> {
        Arc::new(Self { text, parsed: OnceLock::new(), markup: OnceLock::new() })
    }

    pub(crate) fn markup(&self) -> &Markup {
        self.markup.get_or_init(|| Markup::new(&self.text))
    }

    pub(crate) fn parsed(&self) -> &Arc<Parsed> {
        self.parsed.get_or_init(|| Arc::new(Parsed::new(Language::text(), self.text.clone())))
    }
}

/// The pictures of a folder or archive, which wait until its other files have been read.
#[derive(Default)]
pub(super) struct Gallery {
    pictures: Vec<Wanted>,
    has_code: bool,
    /// Empty files with a dump's extension.
    blanks: Vec<InputName>,
    pub(super) readme: String,
}

impl Gallery {
    /// Takes the pictures out of the list.
    pub(super) fn new(wanted: &mut Vec<Wanted>) -> Self {
        let pictures: Vec<_> = wanted.extract_if(.., |file| file.usage == Use::Picture).collect();
        let has_code = wanted.iter().any(|file| is_code(&file.name.inner));
        Self { pictures, has_code, ..Self::default() }
    }

    pub(super) fn wants_as_readme(&self, name: &InputName) -> bool {
        !self.pictures.is_empty() && !name.inner.contains('/') && name.inner.to_lowercase().starts_with("readme")
    }
}

fn too_many(pictures: &[(Wanted, Claim)], most: usize, most_bytes: u64) -> Option<String> {
    let n_bytes = pictures.iter().fold(0, |total: u64, it| total.saturating_add(it.0.size));
    (pictures.len() > most || n_bytes > most_bytes).then(|| {
        format!(
            "There are {} with {}, and the limit is {} and {}.",
            count(pictures.len(), "picture"),
            megabytes(n_bytes),
            number(most as u64),
            megabytes(most_bytes)
        )
    })
}

impl Importer<'_> {
    /// Those of the gallery that are screenshots, in the order of their listing.
    pub(super) fn choose_screenshots(&mut self) -> Vec<(Wanted, Claim)> {
        let pictures = std::mem::take(&mut self.gallery.pictures);
        let dumps = files_of!(self.files, Dump).into_iter().map(|(name, _)| &*name.inner).collect();
        let paths: Vec<_> = pictures.iter().map(|file| &*file.name.inner).collect();
        let claims =
            Surroundings { dumps, has_code: self.gallery.has_code, readme: &self.gallery.readme }.claims(&paths);
        self.files.n_passed_captures += claims.iter().filter(|claim| claim.is_none()).count();
        let claimed = pictures.into_iter().zip(claims).filter_map(|(file, claim)| Some((file, claim?)));
        let (mut guessed, mut chosen): (Vec<_>, Vec<_>) = claimed.partition(|it| it.1 == Claim::Guessed);

        if let Some(cause) = too_many(&guessed, limits::GUESSED_SCREENSHOTS, limits::GUESSED_SCREENSHOTS_BYTES) {
            let remedy = "They are passed over. If they show the bug, give their folder by itself.";
            self.files.refuse(guessed[0].0.name.clone(), None, Diagnostic::note(cause, remedy));
            guessed.clear();
        }
        chosen.append(&mut guessed);
        if let Some(cause) = too_many(&chosen, limits::SCREENS, limits::SCREENSHOTS_BYTES) {
            let why = Diagnostic::error(cause, "None is read as a screenshot. Keep those that bear on the bug.");
            self.files.refuse(chosen[0].0.name.clone(), Some(Role::Screens), why);
            chosen.clear();
        }
        chosen.sort_by_key(|it| it.0.idx);
        chosen
    }

    pub(super) fn read_screenshot(&mut self, name: &InputName, claim: Claim, reader: &mut dyn Read) {
        let mut bytes = Vec::new();
        let read = Capped::new(reader, limits::SCREENSHOT_BYTES).read_to_end(&mut bytes);
        // A watch's screen is square too, but not in the sizes of icons.
        let is_icon = |(width, height): (u32, u32)| {
            width.min(height) < SHORTEST_SIDE
                || (width == height && (width.is_power_of_two() || claim == Claim::Guessed))
        };
        let is_meant = claim == Claim::Paired || (claim == Claim::Placed && Screenshot::is_image(&bytes));
        match read.map_err(Diagnostic::from).and_then(|_| Screenshot::read(bytes)) {
            Ok(picture) if claim == Claim::Paired || name.inner.is_empty() || !is_icon(picture.size()) => {
                self.files.insert(name.clone(), Content::Screenshot(picture), vec![]);
            }
            Err(why) if is_meant => {
                let severity = if self.is_attachment(name) { Severity::Note } else { why.severity };
                self.files.refuse(name.clone(), Some(Role::Screens), Diagnostic { severity, ..why });
            }
            _ => self.files.n_passed_captures += 1,
        }
    }

    /// Whether nothing says that a picture was given as a screen.
    fn is_attachment(&self, name: &InputName) -> bool {
        !name.inner.is_empty()
            && !name.to_string().split('/').any(is_screens_folder)
            && files_of!(self.files, Dump).is_empty()
    }

    /// Names the empty files that lie among dumps. The top of a project is no folder of captures.
    pub(super) fn refuse_blank_dumps(&mut self) {
        let mut blanks = std::mem::take(&mut self.gallery.blanks);
        let folders: BTreeSet<_> =
            files_of!(self.files, Dump).into_iter().map(|it| paths::parent(&it.0.inner)).collect();
        blanks.retain(|name| {
            folders.contains(paths::parent(&name.inner)) && (name.inner.contains('/') || !self.gallery.has_code)
        });
        for name in blanks {
            let why = Diagnostic::error("The dump is empty.", "Capture the screen again.");
            self.files.refuse(name, Some(Role::Screens), why);
        }
    }

    /// Reads the file if it is a dump, a picture that was given alone, or a [`Resource`]. Returns whether it is.
    pub(super) fn read_of_app(&mut self, file: &Wanted, head: &[u8], whole: &mut dyn Read) -> bool {
        let name = &file.name;
        if head.trim_ascii().is_empty() && !name.inner.is_empty() && Hierarchy::is_named_as_dump(&name.inner) {
            self.gallery.blanks.push(name.clone());
        }
        let is_dump = Hierarchy::is_dump(name.file_name(), head);
        if is_dump && self.gallery.has_code && is_test_data(name) {
            self.files.insert(name.clone(), Content::Unknown, vec![]);
            self.files.n_passed_captures += 1;
        } else if is_dump {
            match Hierarchy::read(whole) {
                Ok(dump) => self.files.insert(name.clone(), Content::Dump(Arc::new(dump)), vec![]),
                Err(why) => self.files.refuse(name.clone(), Some(Role::Screens), why),
            }
        } else if name.inner.is_empty() && Screenshot::is_image(head) {
            self.read_screenshot(name, Claim::Placed, whole);
        } else if file.usage == Use::Any
            && android_resource(&name.to_string()).is_some()
            && (file.size > limits::SETTINGS_FILE_BYTES || Kind::of(name.relative()) != Kind::Structured)
        {
            match read_text(Capped::new(whole, limits::SOURCE_FILE_BYTES)) {
                Ok(text) => self.files.insert(name.clone(), Content::Resource(Resource::new(text)), vec![]),
                Err(_) => self.files.insert(name.clone(), Content::Unknown, vec![]),
            }
        } else {
            return false;
        }
        true
    }
}
