//! The one entry point for working on Faultlens. Each task installs what it lacks, and says so.

mod checks;
mod grammars;
mod history;
mod layout;
mod package;
mod sections;
mod site;
mod tools;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "\
usage: cargo xtask TASK
  serve [PATH]    build, then serve the site, with PATH open
  build           build the site into dist/ and the program into target/release/
  site            build the site alone, for a program that `cargo install` made
  package         make the release archive
  test [ARG...]   run every test; ARGs go to Playwright, and skip the other tests
  lint            check formats, lints and types
  bench [ARG...]  measure in Chromium; see docs/benchmarks.md";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((task, rest)) = arguments.split_first() else { bail!(USAGE) };
    let caller = Shell::new()?;
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(".")));
    tools::put_on_path(&shell)?;
    match task.as_str() {
        "build" => site::build(&shell).map(drop),
        "site" => site::keep_copy(&shell, &site::make(&shell)?),
        "package" => package::make(&shell),
        "serve" => {
            let program = site::build(&shell)?;
            Ok(cmd!(caller, "{program} serve {rest...}").run()?)
        }
        "test" => checks::test(&shell, rest),
        "lint" => checks::lint(&shell),
        "bench" => checks::bench(&shell, rest),
        _ => bail!(USAGE),
    }
}
