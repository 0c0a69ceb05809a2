//! `go test`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use faultlens_formats::go_profile;

use super::go_output::{self, Verdicts};
use super::stand_in::{self, Binary};
use super::{Launcher, Ran, Toolchain, read_lines, run_tests, value_of, without_flags, words_of};
use crate::job::Job;
use crate::process::Ending;
use crate::record::{Lines, Outcome, Record, Trouble};

const PROFILE: &str = "profile.out";
/// Go's own timer comes first, since it saves the coverage and prints the stacks.
const GRACE: Duration = Duration::from_secs(5);
/// A failing test with more subtests than this stays one test.
const MOST_SUBTESTS: usize = 500;

struct Go<'a> {
    job: &'a Job<'a>,
    /// The command up to `test`.
    go: &'a [String],
    /// Each module's import path and folder, the longest path first.
    modules: Vec<(String, PathBuf)>,
}

pub(crate) fn run(job: &Job<'_>, test_at: usize, record: &mut Record) -> anyhow::Result<Ending> {
    let words = words_of(job);
    let (go, given) = (&words[..test_at], &words[test_at + 1..]);
    let ask = |more: &[&str]| job.ask(&go.iter().map(String::as_str).chain(more.iter().copied()).collect::<Vec<_>>());
    let listing = ask(&["list", "-m", "-f", "{{.Path}} {{.Dir}}"])?;
    let modules = listing.lines().filter_map(|line| line.split_once(' '));
    let mut modules: Vec<_> =
        modules.map(|(path, folder)| (path.to_owned(), dunce::canonicalize(folder).unwrap_or(folder.into()))).collect();
    modules.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
    let packages: Vec<_> = modules.iter().map(|(path, _)| format!("{path}/...")).collect();

    let mut command = job.command(&words[..=test_at])?;
    // `-C` has to be the first flag.
    command.args(value_of(given, "-C").map(|folder| format!("-C={folder}")));
    command.args(["-count=1", "-exec", stand_in::NOTE, "-coverpkg", &packages.join(",")]);
    if value_of(given, "-overlay").is_none() {
        let folders = ask(&["env", "GOROOT", "GOMODCACHE"])?;
        command.args(overlay(job, &folders)?.map(|file| format!("-overlay={}", file.display())));
    }
    let replaced = ["-C", "-count", "-exec", "-coverpkg", "-coverprofile", "--count", "--coverpkg", "--coverprofile"];
    command
        .args(without_flags(given, &replaced).iter().filter(|word| *word != "-json"))
        .env_remove("CARGO_MANIFEST_DIR");
    stand_in::provide(job, &mut command)?;

    let ending = job.run("Building", command)?;
    go_output::unbuilt(&ending.output).for_each(|package| record.note(Trouble::Unloaded, package));
    run_tests(job, &Go { job, go, modules }, record)?;
    Ok(ending)
}

/// A test that panics ends its process before Go writes the profile. For this one build, a copy of Go's `testing.go`
/// with one more call takes the place of the original. Go allows no such thing for a toolchain that it downloaded.
fn overlay(job: &Job<'_>, folders: &str) -> anyhow::Result<Option<PathBuf>> {
    const ON_PANIC: &str = "doPanic := func(err any) {";
    let [root, downloads] = folders.lines().map(Path::new).collect::<Vec<_>>()[..] else { return Ok(None) };
    let original = root.join("src/testing/testing.go");
    let text = fs::read_to_string(&original).unwrap_or_default();
    if root.starts_with(downloads) || !text.contains(ON_PANIC) || !text.contains("coverReport()") {
        return Ok(None);
    }
    let copy = job.write("testing.go.txt", text.replace(ON_PANIC, &format!("{ON_PANIC} coverReport();")))?;
    let overlay = serde_json::json!({"Replace": {original.to_string_lossy(): copy.to_string_lossy()}});
    job.write("overlay.json", overlay.to_string()).map(Some)
}

impl Go<'_> {
    /// The import path of a binary's package.
    fn package(&self, binary: &Binary) -> String {
        let within = self.modules.iter().filter_map(|(path, top)| Some((binary.folder.strip_prefix(top).ok()?, path)));
        match within.min_by_key(|(below, _)| below.as_os_str().len()) {
            Some((below, module)) => {
                below.iter().fold(module.clone(), |path, part| format!("{path}/{}", part.display()))
            }
            None => binary.folder.display().to_string(),
        }
    }

    /// Runs what `pattern` selects, under the name `test`.
    fn run_one(
        &self,
        launcher: &Launcher<'_>,
        binary: &Binary,
        test: &str,
        pattern: &str,
    ) -> anyhow::Result<(Ran, Verdicts)> {
        let (name, counters) = (format!("{}::{test}", self.package(binary)), launcher.new_counters()?);
        let mut command = binary.command();
        // Go stops reading flags at the first word that is none, so ours go first.
        command.args(["-test.v", &format!("-test.run={pattern}")]);
        command.arg(format!("-test.timeout={}s", launcher.job.request.timeout.as_secs()));
        command.arg(format!("-test.coverprofile={}", counters.join(PROFILE).display()));
        command.args(arguments(binary)).env("GOCOVERDIR", &counters);
        let ending = launcher.launch(&name, command, GRACE)?;

        let verdicts = go_output::verdicts(&ending.output);
        if ending.is_success() {
            let outcome = verdicts.get(test).copied().unwrap_or(Outcome::Skip);
            return Ok((Ran { name, outcome, message: String::new(), trouble: None, counters }, verdicts));
        }
        let mut ran = launcher.failure(name, &ending, go_output::message(&ending.output), counters);
        if ending.output.contains("panic: test timed out after") {
            ran.trouble = Some(Trouble::TimedOut);
        } else if !ran.counters.join(PROFILE).exists() {
            ran.trouble.get_or_insert(Trouble::Crashed);
        }
        Ok((ran, verdicts))
    }
}

impl Toolchain for Go<'_> {
    fn list(&self, launcher: &Launcher<'_>, binary: &Binary) -> anyhow::Result<Option<Vec<String>>> {
        let mut command = binary.command();
        command.arg(format!("-test.list={}", user_pattern(binary).0)).args(arguments(binary));
        let ending = launcher.launch(&self.package(binary), command, Duration::ZERO)?;
        Ok(ending.is_success().then(|| go_output::listed(&ending.output)))
    }

    /// The rows of a table-driven test pass and fail on their own, and that is the best evidence there is. So the
    /// subtests of a failing test are run again one by one, and stand for it if they end as they did together.
    fn run(&self, launcher: &Launcher<'_>, binary: &Binary, test: Option<&str>) -> anyhow::Result<Vec<Ran>> {
        let pattern = test.map(go_output::pattern).unwrap_or_default() + user_pattern(binary).1;
        let (whole, verdicts) = self.run_one(launcher, binary, test.unwrap_or("TestMain"), &pattern)?;
        let parents: BTreeSet<_> =
            verdicts.keys().flat_map(|it| it.match_indices('/').map(|(at, _)| &it[..at])).collect();
        let leaves: Vec<_> =
            verdicts.iter().filter(|(name, _)| name.contains('/') && !parents.contains(&***name)).collect();
        if whole.trouble.is_some() || leaves.len() > MOST_SUBTESTS || !leaves.iter().any(|it| *it.1 == Outcome::Fail) {
            return Ok(vec![whole]);
        }
        let mut parts = Vec::new();
        for (name, &outcome) in leaves {
            let (part, _) = self.run_one(launcher, binary, name, &go_output::pattern(name))?;
            if part.outcome != outcome {
                return Ok(vec![whole]);
            }
            parts.push(part);
        }
        Ok(parts)
    }

    fn lines(&self, _: &Binary, counters: &Path) -> anyhow::Result<Lines> {
        let path = counters.join(PROFILE);
        // `os.Exit` and `log.Fatal` leave the raw counters, and no profile.
        if !path.exists() && fs::read_dir(counters)?.next().is_some() {
            let files = [format!("-i={}", counters.display()), format!("-o={}", path.display())];
            self.job.ask(&[self.go, &["tool", "covdata", "textfmt"].map(String::from), &files].concat())?;
        }
        let Ok(profile) = File::open(path) else { return Ok(Lines::new()) };
        let on_disk = |file: String| {
            let found =
                self.modules.iter().find_map(|(path, top)| Some(top.join(file.strip_prefix(path)?.strip_prefix('/')?)));
            found.map_or(file, |path| path.display().to_string())
        };
        Ok(read_lines(go_profile::Reader::default(), profile)?
            .into_iter()
            .map(|(file, lines)| (on_disk(file), lines))
            .collect())
    }
}

/// The user's `-run`: the part for tests, and the part for subtests with its slash.
fn user_pattern(binary: &Binary) -> (&str, &str) {
    let pattern = value_of(&binary.arguments, "-test.run").unwrap_or_default();
    let (tests, subtests) = pattern.split_at(pattern.find('/').unwrap_or(pattern.len()));
    (if tests.is_empty() { "." } else { tests }, subtests)
}

/// What Go passes to the binary, without the flags that we set and those that start more than tests.
fn arguments(binary: &Binary) -> Vec<String> {
    let ours = [
        "-test.v",
        "-test.run",
        "-test.timeout",
        "-test.coverprofile",
        "-test.gocoverdir",
        "-test.bench",
        "-test.fuzz",
    ];
    without_flags(&binary.arguments, &ours)
}
