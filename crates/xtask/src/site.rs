//! Builds the site, and the program with the site inside.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{grammars, tools};

const CASE_WORKER: &str = "faultlens-worker_bg.wasm";

/// Returns the path of the program.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    tools::wasm_compilers(shell)?;
    tools::bundlers(shell)?;
    pack_examples(shell)?;
    cmd!(shell, "trunk build").run()?;
    publish(shell)?;
    cmd!(shell, "cargo build --release --locked --package faultlens").run()?;
    Ok(target(shell).join("release/faultlens"))
}

/// Cargo's target folder.
pub fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Every file under a folder, by its path from there, sorted.
fn files_under(shell: &Shell, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (mut files, mut open) = (Vec::new(), shell.read_dir(folder)?);
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(shell.read_dir(&path)?);
        } else {
            files.push((
                path.strip_prefix(shell.current_dir().join(folder))?.to_owned(),
                shell.read_binary_file(&path)?,
            ));
        }
    }
    files.sort();
    Ok(files)
}

/// An example is a zip of its folder, so it opens the way that a user's archive does.
fn pack_examples(shell: &Shell) -> Result<()> {
    for example in shell.read_dir("web/examples")?.iter().filter(|path| path.is_dir()) {
        let name = example.file_name().context("a folder has a name")?.to_string_lossy();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files_under(shell, example)? {
            zip.start_file(format!("{name}/{}", path.display()), SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        shell.write_file(format!("target/site/examples/{name}.zip"), zip.finish()?.into_inner())?;
    }
    Ok(())
}

/// Trunk writes every file anew, and the program would be linked again each time. So dist/ changes only if it differs.
fn publish(shell: &Shell) -> Result<()> {
    let mut built = files_under(shell, Path::new("target/site/built"))?;
    let (_, worker) = built.iter_mut().find(|file| file.0 == Path::new(CASE_WORKER)).context("Trunk made no worker")?;
    let linked = shell.read_binary_file(target(shell).join(tools::WASM).join("release/faultlens-worker.wasm"))?;
    let grammars = grammars::split_off(worker, &linked)?;
    built.extend(grammars);
    built.sort();
    if files_under(shell, Path::new("dist")).ok().as_ref() != Some(&built) {
        shell.remove_path("dist")?;
        for (path, bytes) in built {
            shell.write_file(Path::new("dist").join(path), bytes)?;
        }
    }
    Ok(())
}
