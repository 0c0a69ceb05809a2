//! `cargo test`.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use serde::Deserialize;

use super::llvm::Llvm;
use super::stand_in::{self, Binary};
use super::{Launcher, Ran, Toolchain, run_tests, value_of, without_flags, words_of};
use crate::job::Job;
use crate::process::Ending;
use crate::record::{Lines, Outcome, Record};

/// Whether the counters live in their file, so that a test which aborts or hangs still has coverage.
pub(super) const HAS_LIVE_COUNTERS: bool = cfg!(target_os = "linux");

/// What `cargo metadata` says.
#[derive(Deserialize)]
struct Workspace {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

struct Cargo {
    llvm: Llvm,
    root: PathBuf,
    /// The names of the workspace's programs.
    programs: BTreeSet<String>,
}

pub(crate) fn run(job: &Job<'_>, cargo_at: usize, test_at: usize, record: &mut Record) -> anyhow::Result<Ending> {
    let words = words_of(job);
    let toolchain = words.get(cargo_at + 1).filter(|word| word.starts_with('+'));
    let ask = |program: &str, more: &[&str]| {
        let start = words[..cargo_at].iter().map(String::as_str).chain([program]).chain(toolchain.map(String::as_str));
        job.ask(&start.chain(more.iter().copied()).collect::<Vec<_>>())
    };
    let mut question = vec!["metadata", "--no-deps", "--format-version=1"];
    question.extend(value_of(&words, "--manifest-path").into_iter().flat_map(|path| ["--manifest-path", path]));
    let workspace: Workspace = serde_json::from_str(&ask(&words[cargo_at], &question)?)?;
    let about = ask("rustc", &["-vV"])?;
    let version =
        about.lines().find_map(|line| line.strip_prefix("LLVM version: ")).context("rustc does not use LLVM")?;
    let llvm = Llvm::find(Path::new(ask("rustc", &["--print", "target-libdir"])?.trim()), version)?;

    let mut command = job.command(&words[..=test_at])?;
    command.args(["--config", &format!("target.'cfg(all())'.runner='{}'", stand_in::NOTE)]).args(&words[test_at + 1..]);
    // A folder of its own keeps the user's builds as they are, and makes the next run quick.
    command.env("CARGO_TARGET_DIR", workspace.target_directory.join("faultlens"));
    command.env("RUSTC_WORKSPACE_WRAPPER", stand_in::RUSTC);
    // Stable Rust cannot measure documentation tests.
    command.env("RUSTDOC", stand_in::NOTHING);
    // Build scripts and macros have counters too.
    command.env("LLVM_PROFILE_FILE", job.folder("unused")?.join("%m.profraw"));
    stand_in::provide(job, &mut command)?;
    let ending = job.run("Building", command)?;

    let targets = workspace.packages.into_iter().flat_map(|package| package.targets);
    let programs = targets.filter(|target| target.kind == ["bin"]).map(|target| target.name).collect();
    run_tests(job, &Cargo { llvm, root: workspace.workspace_root, programs }, record)?;
    Ok(ending)
}

impl Toolchain for Cargo {
    fn list(&self, launcher: &Launcher<'_>, binary: &Binary) -> anyhow::Result<Option<Vec<String>>> {
        let filters = without_flags(&binary.arguments, &["--format"]);
        let mut command = binary.command();
        command.arg("--list").args(filters.iter().filter(|word| !["-q", "--quiet"].contains(&&***word)));
        let output = launcher.launch(&crate_of(binary), command, Duration::ZERO)?.output;
        // A target with `harness = false` may know nothing of `--list`.
        let is_list = output.lines().any(|line| line.ends_with(" benchmarks") || line.ends_with(" benchmark"));
        let names: Vec<_> = output.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect();
        Ok((is_list || !names.is_empty()).then_some(names))
    }

    fn run(&self, launcher: &Launcher<'_>, binary: &Binary, test: Option<&str>) -> anyhow::Result<Vec<Ran>> {
        let (mut command, counters) = (binary.command(), launcher.new_counters()?);
        let name = [crate_of(binary)].into_iter().chain(test.map(str::to_owned)).collect::<Vec<_>>().join("::");
        match test {
            Some(test) => {
                let kept =
                    binary.arguments.iter().filter(|word| ["--ignored", "--include-ignored"].contains(&&***word));
                command.args(["--exact", test, "--nocapture", "--quiet"]).args(kept)
            }
            None => command.args(&binary.arguments),
        };
        let profile = if HAS_LIVE_COUNTERS { "%m%c.profraw" } else { "%m.profraw" };
        command.env("LLVM_PROFILE_FILE", counters.join(profile));
        if env::var_os("RUST_BACKTRACE").is_none() {
            command.env("RUST_BACKTRACE", "1").env("RUST_LIB_BACKTRACE", "0");
        }
        let ending = launcher.launch(&name, command, Duration::ZERO)?;
        if !ending.is_success() {
            return Ok(vec![launcher.failure(name, &ending, message(&ending.output), counters)]);
        }
        let is_ignored = ending.output.lines().rev().take(3).any(|line| line.starts_with("test result: ok. 0 passed"));
        let outcome = if is_ignored { Outcome::Skip } else { Outcome::Pass };
        Ok(vec![Ran { name, outcome, message: String::new(), trouble: None, counters }])
    }

    fn lines(&self, binary: &Binary, counters: &Path) -> anyhow::Result<Lines> {
        let built = binary.path.ancestors().nth(2).unwrap_or(Path::new(""));
        let programs = self.programs.iter().map(|name| built.join(format!("{name}{}", env::consts::EXE_SUFFIX)));
        let mut lines =
            self.llvm.lines(counters, &binary.path, &programs.filter(|it| it.exists()).collect::<Vec<_>>())?;
        // Macros bring in lines of the standard library and of dependencies, and build scripts write code too.
        lines.retain(|file, _| Path::new(file).starts_with(&self.root) && !Path::new(file).starts_with(built));
        Ok(lines)
    }
}

/// The name in `deps/NAME-HASH`.
fn crate_of(binary: &Binary) -> String {
    let stem = binary.path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').map_or(&*stem, |(name, _)| name).to_owned()
}

/// A failing test's output without the runner's chatter.
fn message(output: &str) -> String {
    let is_chatter = |line: &str| {
        ["running 1 test", "failures:", "test result: ", "note: Some details are omitted"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    output.lines().filter(|line| !is_chatter(line)).collect::<Vec<_>>().join("\n")
}
