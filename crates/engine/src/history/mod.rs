//! A case's history. It is kept apart from the case and read only when asked for, so it never delays a ranking.
//!
//! 1. `archive` and `checkout` find the repositories among what was given, and the one that has a file.
//! 2. `follow` walks one element, or a whole file, back through its commits.
//! 3. `timeline` words those steps, and `commits` weighs them by the suspects that they touched.

mod archive;
mod checkout;
mod commits;
mod comparison;
mod diff;
mod follow;
mod timeline;
mod whole_file;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;

use faultlens_core::Diagnostic;
use faultlens_git::{Folder, ReadAt};
use faultlens_protocol::InputName;
use faultlens_protocol::history::{Ending, News, Wanted};

use self::checkout::{Checkout, Locator};
use crate::{Analysis, Cancelled, Pace};

/// The repositories that came with a case, by the name of the folder or archive that they came in.
#[derive(Default)]
pub struct History(RefCell<BTreeMap<String, Given>>);

enum Given {
    /// A single file, which may be an archive with a repository in it.
    Unopened(Rc<dyn ReadAt>),
    Opened(Vec<Rc<Checkout>>),
}

/// Why a search ended early.
enum Stop {
    Cancelled,
    Ended(Ending),
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<faultlens_git::Error> for Stop {
    fn from(error: faultlens_git::Error) -> Self {
        Self::Ended(Ending::Failed(unreadable(error)))
    }
}

impl From<faultlens_history::Error> for Stop {
    fn from(error: faultlens_history::Error) -> Self {
        Self::Ended(Ending::Failed(unreadable(error)))
    }
}

/// These errors carry their own remedies.
fn unreadable(error: impl Display) -> Diagnostic {
    Diagnostic::error(format!("The history cannot be read: {}.", error.to_string().trim_end_matches('.')), "")
}

impl History {
    /// How many commits are ranked.
    pub const N_COMMITS: usize = 20;

    /// Takes note of single files and of those in `.git` folders, and passes over all others.
    pub fn give(&self, files: impl IntoIterator<Item = (InputName, Rc<dyn ReadAt>)>) {
        let mut folders: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (name, file) in files {
            if name.inner.is_empty() {
                self.0.borrow_mut().insert(name.root, Given::Unopened(file));
            } else {
                folders.entry(name.root.clone()).or_default().push((name.to_string(), file));
            }
        }
        let opened = folders.into_iter().map(|(root, files)| (root, Given::Opened(Checkout::among(files, None))));
        self.0.borrow_mut().extend(opened);
    }

    /// Adds the repository of the folder or single file called `root`. `prefix` is what its paths lack in the
    /// repository, like `services/cart/`.
    pub fn give_folder(&self, root: &str, folder: impl Folder + 'static, prefix: String) {
        let checkout = Checkout::new(folder, root.to_owned(), None, prefix);
        self.0.borrow_mut().insert(root.to_owned(), Given::Opened(vec![Rc::new(checkout)]));
    }

    /// Searches, and tells all that it finds. `names` are the [`Files::source_names`](crate::Files::source_names).
    pub async fn find(
        &self,
        wanted: &Wanted,
        analysis: &Analysis,
        names: BTreeMap<String, InputName>,
        pace: &dyn Pace,
        tell: &dyn Fn(News),
    ) -> Result<(), Cancelled> {
        let opens_archives = !matches!(wanted, Wanted::Ahead(_));
        let locator = Locator::new(self.checkouts(opens_archives, pace).await?, names);
        let ending = match wanted {
            Wanted::Timeline(subject) => timeline::tell(subject, analysis, &locator, pace, tell).await,
            Wanted::Commits(method) => commits::tell(method, analysis, &locator, pace, tell).await,
            Wanted::Ahead(place) => timeline::tell(&place.clone().into(), analysis, &locator, pace, &drop).await,
        };
        match ending {
            Ok(ending) | Err(Stop::Ended(ending)) => tell(News::End(ending)),
            Err(Stop::Cancelled) => return Err(Cancelled),
        }
        Ok(())
    }

    async fn checkouts(&self, opens_archives: bool, pace: &dyn Pace) -> Result<Vec<Rc<Checkout>>, Cancelled> {
        let (mut checkouts, roots) = (Vec::new(), Vec::from_iter(self.0.borrow().keys().cloned()));
        for root in roots {
            let unopened = || match &self.0.borrow()[&root] {
                Given::Unopened(file) => Some(file.clone()),
                Given::Opened(_) => None,
            };
            if let Some(file) = unopened().filter(|_| opens_archives) {
                let opened = archive::checkouts(&root, file.clone(), pace).await?;
                // The file may have been given anew meanwhile.
                if unopened().is_some_and(|now| Rc::ptr_eq(&now, &file)) {
                    self.0.borrow_mut().insert(root.clone(), Given::Opened(opened));
                }
            }
            if let Given::Opened(opened) = &self.0.borrow()[&root] {
                checkouts.extend(opened.iter().cloned());
            }
        }
        Ok(checkouts)
    }
}
