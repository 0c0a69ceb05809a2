//! Runners that load a helper of ours. The command runs as it was given, and the environment does the rest.

mod jacoco;
mod journal;
mod jvm;

use std::ffi::OsString;

use crate::job::{Job, PATH_SEPARATOR, extended};
use crate::process::Ending;
use crate::record::{Record, Trouble};
use journal::Journals;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Helper {
    Pytest,
    Node,
    Jvm,
    Gradle,
}

/// What the command needs so that a helper is loaded.
#[derive(Default)]
struct Additions {
    variables: Vec<(&'static str, OsString)>,
    arguments: Vec<OsString>,
}

/// The name and the text of each of these files under `helpers/`.
macro_rules! embed {
    ($folder:literal, $($name:literal),+) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/helpers/", $folder, "/", $name)))),+]
    };
}
pub(crate) use embed;

/// After so many crashes, more would tell little.
const MOST_RUNS: usize = 10;

pub(crate) fn run(job: &Job<'_>, helpers: &[Helper], record: &mut Record) -> anyhow::Result<Ending> {
    let mut additions = Additions::default();
    for helper in helpers {
        match helper {
            Helper::Pytest => add_pytest(job, &mut additions)?,
            Helper::Node => add_node(job, &mut additions)?,
            Helper::Jvm => jvm::add_to_every_jvm(job, &mut additions)?,
            Helper::Gradle => jvm::add_to_gradle(job, &mut additions)?,
        }
    }
    // A crash or a hang takes the rest of the tests with it. Where the helper can pass over those that are done, the
    // command is run again.
    let can_resume = helpers.iter().all(|helper| matches!(helper, Helper::Pytest | Helper::Node));
    let mut journals = Journals::new(job)?;
    let mut n_runs = 0;
    loop {
        let timeout = job.request.timeout.as_secs();
        let settings =
            serde_json::json!({"root": job.root.to_string_lossy(), "timeout": timeout, "done": journals.done()});
        job.write("settings.json", settings.to_string())?;
        let mut command = job.command(job.request.command)?;
        command.args(&additions.arguments).envs(additions.variables.clone());
        // The helpers take these for signs that they are inside a test.
        command.env_remove("PYTEST_CURRENT_TEST").env_remove("JEST_WORKER_ID").env_remove("VITEST");

        let ending = job.watch(command, |process| {
            journals.read(record)?;
            journals.show_progress(process);
            Ok(journals.has_hang())
        })?;
        n_runs += 1;
        let culprit = journals.close(&ending, record)?;
        if culprit.is_some() && can_resume && n_runs < MOST_RUNS {
            continue;
        }
        if let Some(place) = culprit.or_else(|| journals.shortfall()) {
            record.note(Trouble::NotReached, &place);
        }
        return Ok(ending);
    }
}

fn add_pytest(job: &Job<'_>, additions: &mut Additions) -> anyhow::Result<()> {
    job.write_all(&embed!("python", "faultlens_pytest.py", "faultlens_child.py"))?;
    additions.variables.extend([
        ("PYTHONPATH", extended("PYTHONPATH", PATH_SEPARATOR, job.path(""))),
        ("PYTEST_PLUGINS", extended("PYTEST_PLUGINS", ",", "faultlens_pytest")),
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        // The `sysmon` core, the default from Python 3.14, reports a line only the first time that it runs.
        ("COVERAGE_CORE", "ctrace".into()),
        // For `coverage run -m pytest`, which would otherwise replace the user's data file with an empty one.
        ("COVERAGE_FILE", job.path("unused.coverage").into()),
    ]);
    Ok(())
}

fn add_node(job: &Job<'_>, additions: &mut Additions) -> anyhow::Result<()> {
    let files = embed!(
        "node",
        "preload.cjs",
        "journal.cjs",
        "watchdog.cjs",
        "jest.cjs",
        "vitest-reporter.mjs",
        "vitest-setup.mjs"
    );
    job.write_all(&files)?;
    let preload = serde_json::to_string(&job.path("preload.cjs").to_string_lossy())?;
    additions.variables.push(("NODE_OPTIONS", extended("NODE_OPTIONS", " ", format!("--require {preload}"))));
    Ok(())
}
