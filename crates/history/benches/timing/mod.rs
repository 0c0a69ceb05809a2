//! Times `faultlens history` beside `git log -L`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use faultlens_history::Element;
use nix::sys::resource::{UsageWho, getrusage};

pub const N_RUNS: usize = 3;

/// Seconds on the clock, and seconds of processor time.
pub type Time = [f64; 2];

pub fn measure(who: UsageWho, work: impl FnOnce() -> Result<()>) -> Result<Time> {
    let used = || getrusage(who).map(|it| it.user_time() + it.system_time());
    let (start, before) = (Instant::now(), used()?);
    work()?;
    let used = used()? - before;
    Ok([start.elapsed().as_secs_f64(), used.tv_sec() as f64 + used.tv_usec() as f64 / 1e6])
}

/// One run each of git and of the program, on a method as `commit` has it.
pub fn time_programs(program: &Path, clone: &Path, commit: &str, method: &Element) -> Result<[Time; 2]> {
    let run = |command: &mut Command| {
        measure(UsageWho::RUSAGE_CHILDREN, || {
            ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
            Ok(())
        })
    };
    let (path, line) = (method.path(), method.line().to_string());
    let range = format!("-L{line},{}:{path}", method.lines().end());
    let git = run(Command::new("git").arg("-C").arg(clone).args(["log", &range, commit]))?;
    let options = ["--commit", commit, "--file", path, "--line", &line, "--kind", "method", "--format", "json"];
    Ok([git, run(Command::new(program).arg("history").arg(clone).args(options))?])
}

pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
