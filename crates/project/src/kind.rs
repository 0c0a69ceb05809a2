//! What a file's name says about it.
//!
//! No list could name every language, so these lists name what is not code. A log, a change list or a manual has more
//! of a bug report's words than the faulty line has, and would be ranked above it.

use faultlens_core::paths;

/// Extensions of files that no reader here can use.
const BINARY: &str = "7z a aar apk avif bin bmp bz2 class dll doc docx dylib ear eot exe gcda gcno gif icns ico jar \
    jks jpeg jpg lib mov mp3 mp4 node npy npz o obj ogg onnx otf p12 parquet pdb pdf pickle pkl png ppt pptx profdata \
    profraw psd pt pyc pyd rar rlib rmeta safetensors so tar tgz tif tiff ttf war wasm wav webm webp whl woff woff2 xls \
    xlsx xz zip zst";
/// Extensions of data, logs, generated files and credentials.
const DATA: &str = "arff asc bak cov coverage coverprofile crt csv dat db diff dump env err faultlens gcov geojson \
    golden har info ipynb jsonl key lcov lock lockfile log map ndjson orig out output patch pem po pot ppk rej resolved sarif \
    ser sln snap sqlite sum svg tcm tfstate tfvars tmp trace trx tsv uix";
const PROSE: &str = "adoc apt asciidoc bib markdown md mdx org pod rdoc rst rtf tex text txt";
/// Extensions of formats that hold settings as often as data.
const STRUCTURED: &str = "htm html json xml yaml yml";
/// Whole names, in lower case.
const CODE_NAMES: &str = "build cmakelists.txt containerfile dockerfile gemfile gnumakefile jenkinsfile justfile \
    makefile rakefile vagrantfile";
/// Parts of a name, between dots, dashes and underscores.
const NOT_CODE_WORDS: &str = "changelog changes credentials lock min secrets shrinkwrap";
const JAVADOC_NAMES: &str = "overview.html package.html";
const NOT_CODE_FOLDERS: &str = "data datasets doc doc-files docs i18n locale locales logs site translations";

/// What a file may be, going by its path alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing in it can be used: it is compiled, compressed, minified or a picture.
    Opaque,
    /// It may be a tool's result or a bug report, and is no code.
    Data,
    /// Settings or markup if it is small and part of a project, and otherwise data.
    Structured,
    /// It has no extension, and is code if it starts as a script does.
    Bare,
    /// Code in some language.
    Code,
}

pub(crate) fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The name in lower case and without `.gz`, and its extension.
pub(crate) fn name_and_extension(path: &str) -> (String, String) {
    let name = paths::file_name(path).to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    (name.to_owned(), name.rsplit_once('.').map_or("", |it| it.1).to_owned())
}

impl Kind {
    /// Judges a path inside a project. A language that has a grammar is known by its extension, whatever this says,
    /// unless the file is opaque.
    pub fn of(path: &str) -> Self {
        let (name, extension) = name_and_extension(path);
        // macOS leaves a `._` twin beside each file that it copies.
        if lists(BINARY, &extension) || name.starts_with("._") || name.ends_with(".min.js") {
            return Self::Opaque;
        }
        let is_aside = lists(JAVADOC_NAMES, &name)
            || paths::parent(path).split('/').any(|folder| folder.starts_with('.') || lists(NOT_CODE_FOLDERS, folder));
        // Rotated logs and the parts of a split file end in a number.
        let is_numbered = extension.starts_with(|c: char| c.is_ascii_digit());
        let says_otherwise = || name.split(['.', '-', '_']).any(|word| lists(NOT_CODE_WORDS, word));
        match &*extension {
            _ if name.starts_with('.') => Self::Data,
            _ if lists(CODE_NAMES, &name) => Self::Code,
            extension if is_numbered || lists(DATA, extension) || lists(PROSE, extension) => Self::Data,
            extension if lists(STRUCTURED, extension) && (is_aside || says_otherwise()) => Self::Data,
            extension if lists(STRUCTURED, extension) => Self::Structured,
            "css" | "ini" | "properties" | "toml" if is_aside || says_otherwise() => Self::Data,
            "" => Self::Bare,
            _ => Self::Code,
        }
    }
}

/// Whether a file holds lines that someone may have typed: it is neither binary nor packed into long lines.
pub fn is_written_by_hand(text: &str) -> bool {
    const LONGEST_MEAN_LINE: usize = 300;
    let n_strays = text.chars().filter(|&c| c == char::REPLACEMENT_CHARACTER).count();
    !text.contains('\0')
        && n_strays * 10 <= text.len() / 3 + 30
        && text.len() <= text.lines().count() * LONGEST_MEAN_LINE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_what_is_left() {
        let kinds = [
            (Kind::Code, "app/cart.rb lib/lock.ex db/schema.sql Makefile CMakeLists.txt a.rb.gz app/data/user.php"),
            (Kind::Structured, "config/app.yml pom.xml templates/cart.html"),
            (Kind::Bare, "bin/deploy LICENSE"),
            (Kind::Data, "README.md build.log build.log.1 Cargo.lock package-lock.json pnpm-lock.yaml go.sum .env"),
            (Kind::Data, "a.CSV docs/index.html data/users.json a/package.html secrets.yml site.min.css .coverage"),
            (Kind::Data, ".github/ISSUE_TEMPLATE/bug.yml Shop.sln"),
            (Kind::Opaque, "logo.PNG lib/a.jar jquery.min.js src/._a.py a.tar.gz"),
        ];
        for (kind, paths) in kinds {
            paths.split(' ').for_each(|path| assert_eq!(Kind::of(path), kind, "{path}"));
        }
    }

    #[test]
    fn binary_and_packed_text_is_told_apart() {
        assert!(is_written_by_hand("puts 'caf\u{fffd}'\n"));
        assert!(!is_written_by_hand("a\0b"));
        assert!(!is_written_by_hand(&"a;".repeat(200)));
        assert!(!is_written_by_hand(&"\u{fffd}a\n".repeat(50)));
    }
}
