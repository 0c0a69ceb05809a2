//! Which screenshot goes with which dump, and what the pair is called.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Words that say which half of a capture a file is, and not which screen it shows.
const HALVES: [&str; 9] = ["dump", "hierarchy", "page", "screen", "screencap", "screenshot", "source", "ui", "window"];

fn stem(path: &str) -> &str {
    without_extension(path).rsplit('/').next().unwrap_or(path)
}

fn without_extension(path: &str) -> &str {
    let parts = path.rsplit_once('.').filter(|(start, end)| !end.contains('/') && !start.ends_with('/'));
    parts.map(|parts| parts.0).filter(|start| !start.is_empty()).unwrap_or(path)
}

/// The name by which a dump and an image can pair: `Login.xml`, `login-dump.xml` and `screen_login.png` have one,
/// and so have `dump1.xml` and `screen1.png`.
pub fn pairing_name(path: &str) -> String {
    let mut spaced = String::new();
    for c in stem(path).to_lowercase().chars() {
        if spaced.ends_with(|last: char| last.is_ascii_digit() != c.is_ascii_digit()) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let words = spaced.split(['-', '_', ' ', '.']).filter(|word| !word.is_empty() && !HALVES.contains(word));
    words.collect::<Vec<_>>().join("-")
}

/// For each dump, the index of its image. Equal stems pair first, and among those the files that lie closest.
pub(crate) fn pair(dumps: &[&str], images: &[&str]) -> Vec<Option<usize>> {
    let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    images.iter().enumerate().for_each(|(idx, path)| by_name.entry(pairing_name(path)).or_default().push(idx));
    let mut offers = Vec::new();
    for (dump_idx, dump) in dumps.iter().enumerate() {
        for &image_idx in by_name.get(&pairing_name(dump)).into_iter().flatten() {
            let image = images[image_idx];
            let n_leading = folders(dump).zip(folders(image)).take_while(|(a, b)| a == b).count();
            let n_shared = folders(dump).filter(|folder| folders(image).any(|other| other == *folder)).count();
            offers.push((Reverse((stem(dump) == stem(image), n_leading, n_shared)), dump_idx, image_idx));
        }
    }
    offers.sort_unstable();
    let (mut image_of, mut is_taken) = (vec![None; dumps.len()], vec![false; images.len()]);
    for (_, dump_idx, image_idx) in offers {
        if image_of[dump_idx].is_none() && !is_taken[image_idx] {
            (image_of[dump_idx], is_taken[image_idx]) = (Some(image_idx), true);
        }
    }
    image_of
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit_once('/').into_iter().flat_map(|(folder, _)| folder.split('/'))
}

/// Each file's stem. Where those clash, its path without the extension, and failing that its whole path.
pub(crate) fn ids(paths: &[&str]) -> Vec<String> {
    let mut ids: Vec<&str> = paths.iter().map(|path| stem(path)).collect();
    for longer in [without_extension, |path| path] as [fn(&str) -> &str; 2] {
        let mut n_uses: BTreeMap<&str, usize> = BTreeMap::new();
        ids.iter().for_each(|id| *n_uses.entry(id).or_default() += 1);
        ids.iter_mut().zip(paths).filter(|(id, _)| n_uses[**id] > 1).for_each(|(id, path)| *id = longer(path));
    }
    ids.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_pair_by_stem_across_folders_and_by_nearness_among_runs() {
        let dumps = ["a/1.xml", "b/1.xml", "screens/home.xml", "window_dump.xml", "3-ui-dump.xml", "alone.xml"];
        let images = ["b/1.png", "a/1.png", "home_screen.png", "shots/home.jpg", "screen.png", "Screen_3.PNG"];
        assert_eq!(pair(&dumps, &images), [Some(1), Some(0), Some(3), Some(4), Some(5), None]);
        assert_eq!(pair(&["dump1.xml", "dump12.xml"], &["screen12.jpg", "screen1.jpg"]), [Some(1), Some(0)]);
    }

    #[test]
    fn an_id_is_as_short_as_keeps_it_apart() {
        let paths = ["x/home.v2.xml", "a/1.xml", "b/1.xml", "c/2.png", "c/2.jpg", "v1.0/plain"];
        assert_eq!(ids(&paths), ["home.v2", "a/1", "b/1", "c/2.png", "c/2.jpg", "plain"]);
    }
}
