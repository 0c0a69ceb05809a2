//! The pictures and resources of an app, as far as their paths tell.

use faultlens_core::paths;

use crate::kind::{lists, name_and_extension};

/// The kinds of Android resource that say what is on a screen.
const DESCRIPTIONS: &str = "layout menu navigation values xml";
/// Folders whose pictures are parts of an app.
const ARTWORK: &str = "drawable mipmap";

/// `values-de` holds `values`.
fn kind_of(folder: &str) -> &str {
    folder.split('-').next().unwrap_or_default()
}

/// The kind and name of the Android resource at a path: `layout` and `cart` for `res/layout-land/cart.xml`.
/// A manifest's kind is `manifest`.
pub fn android_resource(path: &str) -> Option<(&str, &str)> {
    let name = paths::file_name(path).strip_suffix(".xml")?;
    if name == "AndroidManifest" {
        return Some(("manifest", name));
    }
    let mut folders = paths::parent(path).rsplit('/');
    let kind = kind_of(folders.next()?);
    let is_root = |folder: &str| kind_of(folder) == "res";
    (lists(DESCRIPTIONS, kind) && folders.any(is_root)).then_some((kind, name))
}

/// Whether a folder is named as one of captured screens is.
pub fn is_screens_folder(name: &str) -> bool {
    lists("captures screens screenshots", &name.to_lowercase())
}

/// Whether the file at a path is a PNG or JPEG, and no artwork.
pub fn may_be_screenshot(path: &str) -> bool {
    let (name, folder) = (paths::file_name(path), paths::file_name(paths::parent(path)));
    let is_artwork = lists(ARTWORK, kind_of(folder)) || folder.ends_with("iconset") || folder.ends_with(".imageset");
    lists("jpeg jpg png", &name_and_extension(name).1) && !name.starts_with("._") && !is_artwork
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resources_lie_under_res() {
        assert_eq!(android_resource("app/src/main/res/layout-land/cart.xml"), Some(("layout", "cart")));
        assert_eq!(android_resource("res/shop/values-de/strings.xml"), Some(("values", "strings")));
        assert_eq!(android_resource("app/AndroidManifest.xml"), Some(("manifest", "AndroidManifest")));
        for path in ["res/drawable/cart.xml", "view/layout/cart.xml", "res/layout/cart.png", "cart.xml"] {
            assert_eq!(android_resource(path), None, "{path}");
        }
    }
}
