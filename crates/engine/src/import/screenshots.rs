//! Tells screenshots from a project's other pictures. It goes by where they lie, once the dumps are known, so that no
//! other picture is opened.

use std::collections::{BTreeMap, BTreeSet};

use faultlens_core::paths;
use faultlens_project::{Kind, is_screens_folder};
use faultlens_screens::pairing_name;

/// What is known of the folder or archive that some pictures are in. All paths start inside it.
#[derive(Default)]
pub struct Surroundings<'a> {
    /// Its hierarchy dumps.
    pub dumps: Vec<&'a str>,
    /// Whether it has any code.
    pub has_code: bool,
    /// The text of the READMEs at its top.
    pub readme: &'a str,
}

/// Why a picture is taken for a screenshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A dump has its name.
    Paired,
    /// It is among dumps or their screenshots, or in a folder that has no code.
    Placed,
    /// Nothing but the name of its folder says so.
    Guessed,
}

/// Whether a file makes a project of its folder. A shell script does not, as captures often lie beside their own.
pub fn is_code(path: &str) -> bool {
    Kind::of(path) == Kind::Code && ![".bat", ".cmd", ".ps1", ".sh"].iter().any(|end| path.ends_with(end))
}

fn are_neighbours(a: &str, b: &str) -> bool {
    paths::parent(a) == paths::parent(b) || paths::parent(a) == b || a == paths::parent(b)
}

impl Surroundings<'_> {
    /// Each picture's claim to be a screenshot, if it has one.
    pub fn claims(&self, pictures: &[&str]) -> Vec<Option<Claim>> {
        let key = |path| (paths::parent(path), pairing_name(paths::file_name(path)));
        let keys: Vec<_> = pictures.iter().copied().map(key).collect();
        let (dumps, pictured): (BTreeSet<_>, BTreeSet<_>) =
            (self.dumps.iter().copied().map(key).collect(), keys.iter().collect());
        let dump_folders: BTreeSet<_> = dumps.iter().map(|dump| dump.0).collect();
        let mut lone_dumps: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (folder, name) in dumps.iter().filter(|dump| !pictured.contains(dump)) {
            lone_dumps.entry(name).or_default().push(folder);
        }
        let is_paired = |key: &(&str, String)| {
            dumps.contains(key)
                || lone_dumps
                    .get(&*key.1)
                    .is_some_and(|it| it.iter().any(|it| !self.has_code || are_neighbours(it, key.0)))
        };

        let mut folders: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        keys.iter().enumerate().for_each(|(idx, key)| folders.entry(key.0).or_default().push(idx));
        let mut claims = vec![None; pictures.len()];
        for (folder, idxs) in folders {
            let n_paired = idxs.iter().filter(|&&idx| is_paired(&keys[idx])).count();
            let is_shown = !folder.is_empty() && self.readme.contains(&format!("{folder}/"));
            let is_with_dumps = dump_folders.contains(folder) || (2 * n_paired > idxs.len() && !is_shown);
            let is_shared = is_shown || (folder.is_empty() && self.has_code);
            let unpaired = if is_shared {
                None
            } else if is_with_dumps || (!self.has_code && !folder.contains('/')) {
                Some(Claim::Placed)
            } else {
                folder.split('/').next().is_some_and(is_screens_folder).then_some(Claim::Guessed)
            };
            for idx in idxs {
                let is_paired = (is_with_dumps || unpaired.is_some() || !self.has_code) && is_paired(&keys[idx]);
                claims[idx] = is_paired.then_some(Claim::Paired).or(unpaired);
            }
        }
        claims
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A picture is marked `=` if it is paired, `+` if placed, `?` if guessed and `-` if it is no screenshot.
    fn check(has_code: bool, readme: &str, dumps: &str, marked: &str) {
        let pictures: Vec<_> = marked.split(' ').map(|it| &it[1..]).collect();
        let claims = Surroundings { dumps: dumps.split_whitespace().collect(), has_code, readme }.claims(&pictures);
        let mark = |claim: Option<Claim>| claim.map_or('-', |claim| ['=', '+', '?'][claim as usize]);
        let actual: Vec<_> = claims.into_iter().zip(pictures).map(|(it, path)| format!("{}{path}", mark(it))).collect();
        assert_eq!(actual.join(" "), marked);
    }

    #[test]
    fn a_project_keeps_its_own_pictures() {
        check(true, "![](screenshots/a.png)", "", "-logo.png -docs/cart.png -screenshots/a.png -screenshots/b.png");
        check(true, "", "", "?screens/a.png ?Screenshots/night/a.png -app/screens/a.png");
        check(true, "", "cart.xml", "=cart.png -logo.png");
    }

    #[test]
    fn dumps_bring_the_pictures_beside_them() {
        check(true, "", "bug/cart.xml", "=bug/cart.png +bug/other.jpg -docs/cart.png");
        check(true, "", "bug/xml/a.xml bug/xml/b.xml", "=bug/png/a.png =bug/png/b.png +bug/png/c.png -far/off/a.png");
        check(true, "![](docs/cart.png)", "screens/cart.xml", "-docs/cart.png");
        check(true, "", "screens/cart.xml", "-art/cart.png -art/logo.png");
    }

    #[test]
    fn a_folder_without_code_is_one_of_screenshots() {
        check(false, "", "", "+a.png +monday/b.png -report/assets/c.png");
        check(false, "", "dumps/pixel/a.xml", "=images/pixel/a.png -images/pixel/b.png");
    }
}
