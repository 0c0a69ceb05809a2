//! Paths inside a case. They are text with `/` between the parts, and never touch a file system.

/// Folders that hold other people's code or a tool's cache, settings or pages. They are not entered.
const FOREIGN_FOLDERS: &[&str] = &[
    ".git",
    ".gradle",
    ".hg",
    ".idea",
    ".mypy_cache",
    ".next",
    ".nox",
    ".nuxt",
    ".nyc_output",
    ".pytest_cache",
    ".ruff_cache",
    ".svn",
    ".tox",
    ".venv",
    ".vs",
    ".vscode",
    ".yarn",
    "__MACOSX",
    "__pycache__",
    "bower_components",
    "htmlcov",
    "lcov-report",
    "node_modules",
    "site-packages",
];

/// Whether a folder of this name, met inside a project, is passed over.
pub fn is_foreign_folder(name: &str) -> bool {
    FOREIGN_FOLDERS.contains(&name)
}

/// The path with `/` as its only separator, and without empty, `.` or `..` parts.
pub fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether another tool's path starts at a root, a drive or a home, and so means the same in any folder.
pub fn is_rooted(path: &str) -> bool {
    path.split_once(['/', '\\']).is_some_and(|(top, _)| matches!(top, "" | "~") || top.ends_with(':'))
}

/// Whether it starts outside the project: it is rooted, or starts at a folder above.
pub fn is_absolute(path: &str) -> bool {
    is_rooted(path) || path.split_once(['/', '\\']).is_some_and(|(top, _)| top == "..")
}

/// The last part.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// All but the last part; empty at the top level.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether the last parts of `path` are all the parts of `tail`.
pub fn ends_with(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with('/'))
}

/// How many of their last parts two paths share, if that is enough to make them one file. A file name alone is enough
/// only where one of them has no more to say.
pub fn n_joining(a: &str, b: &str, are_alike: impl Fn(&str, &str) -> bool) -> Option<usize> {
    let pairs = || a.rsplit('/').zip(b.rsplit('/'));
    let n_shared = pairs().take_while(|(a, b)| are_alike(a, b)).count();
    (n_shared > 1 || n_shared == pairs().count()).then_some(n_shared)
}

/// The path, then each folder above it, and last the empty path.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

/// The name without its ending, if that is an archive's. Only its content tells whether a file is one.
pub fn archive_stem(name: &str) -> Option<&str> {
    [".zip", ".tar", ".tar.gz", ".tgz", ".faultlens"].iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalizing_cannot_climb_out() {
        assert_eq!(normalize(r"C:\work\.\a\..\b.py"), "C:/work/b.py");
        assert_eq!(normalize("../../etc//passwd"), "etc/passwd");
    }

    #[test]
    fn an_archives_ending_may_be_in_capitals() {
        assert_eq!(["a.tar.gz", "a.ZIP", "éé.py", "gz"].map(archive_stem), [Some("a"), Some("a"), None, None]);
    }

    #[test]
    fn suffixes_are_whole_parts() {
        assert!(ends_with("src/Lexer.java", "Lexer.java"));
        assert!(!ends_with("src/CsvLexer.java", "Lexer.java"));
    }
}
