//! Tells from a command's words what runs the tests.

use std::ffi::OsString;
use std::path::Path;

use crate::hooked::Helper;

#[derive(Debug, PartialEq)]
pub(crate) enum Runner {
    Hooked(Vec<Helper>),
    /// The fields are places in the command.
    Go {
        test_at: usize,
    },
    Cargo {
        cargo_at: usize,
        test_at: usize,
    },
}

const JVM_BUILD_FILES: [&str; 5] = ["pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "build.xml"];

impl Runner {
    /// The first word that names a runner decides, so `uv run`, `env A=b` and the like may come before it.
    pub(crate) fn detect(command: &[OsString], root: &Path) -> Self {
        let names: Vec<_> = command.iter().map(|word| Path::new(word).file_stem().unwrap_or_default()).collect();
        let after = |at: usize, wanted: &[&str]| {
            (at + 1..command.len())
                .take_while(|&at| command[at] != "--")
                .find(|&at| wanted.iter().any(|it| command[at] == *it))
        };
        let named = names.iter().enumerate().find_map(|(at, name)| match name.to_str()? {
            "pytest" => Some(Self::Hooked(vec![Helper::Pytest])),
            "jest" | "vitest" => Some(Self::Hooked(vec![Helper::Node])),
            "mvn" | "mvnw" | "java" => Some(Self::Hooked(vec![Helper::Jvm])),
            "gradle" | "gradlew" => Some(Self::Hooked(vec![Helper::Gradle])),
            "go" => after(at, &["test"]).map(|test_at| Self::Go { test_at }),
            "cargo" => after(at, &["test", "t"]).map(|test_at| Self::Cargo { cargo_at: at, test_at }),
            _ => None,
        });
        // A script such as `npm test` or `make check` may start any of them. A helper that is not called does nothing.
        named.unwrap_or_else(|| {
            let is_jvm = JVM_BUILD_FILES.iter().any(|file| root.join(file).exists())
                && !["npm", "npx", "yarn", "pnpm"].iter().any(|it| names.contains(&it.as_ref()));
            Self::Hooked([Helper::Pytest, Helper::Node].into_iter().chain(is_jvm.then_some(Helper::Jvm)).collect())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrappers_and_arguments_do_not_mislead() {
        let hooked = |helpers: &[Helper]| Runner::Hooked(helpers.to_vec());
        for (command, runner) in [
            ("uv run python -m pytest -k go test", hooked(&[Helper::Pytest])),
            (".venv/bin/pytest tests/cargo test", hooked(&[Helper::Pytest])),
            ("npx vitest run java", hooked(&[Helper::Node])),
            ("./mvnw -q test", hooked(&[Helper::Jvm])),
            ("./gradlew.bat test", hooked(&[Helper::Gradle])),
            ("npm test", hooked(&[Helper::Pytest, Helper::Node])),
            ("env CGO_ENABLED=0 /opt/go/bin/go test ./jest", Runner::Go { test_at: 3 }),
            ("cargo +nightly --offline t -- test", Runner::Cargo { cargo_at: 0, test_at: 3 }),
            ("cargo run -- test", hooked(&[Helper::Pytest, Helper::Node])),
        ] {
            let words: Vec<_> = command.split(' ').map(OsString::from).collect();
            assert_eq!(Runner::detect(&words, Path::new("no-such-folder")), runner, "{command}");
        }
    }
}
