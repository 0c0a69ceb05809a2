//! Builds the site, and the program with the site inside.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use faultlens_site::{Files, files_under};
use wasmparser::Parser;
use xshell::{Shell, cmd};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{grammars, layout, sections, tools};

const CASE_WORKER: &str = "faultlens-worker_bg.wasm";

/// Returns the path of the program.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    if let Err(error) = keep_copy(shell, &make(shell)?) {
        eprintln!("note: A program from `cargo install` will not find this site: {error:#}");
    }
    cmd!(shell, "cargo build --release --locked --package faultlens").run()?;
    Ok(target(shell).join("release/faultlens"))
}

/// Builds the site into dist/.
pub fn make(shell: &Shell) -> Result<Files> {
    tools::wasm_compilers(shell)?;
    tools::bundlers(shell)?;
    pack_examples(shell)?;
    cmd!(shell, "trunk build").run()?;
    let mut built = files_under(&shell.current_dir().join("target/site/built"))?;
    let worker = built.get_mut(Path::new(CASE_WORKER)).context("Trunk made no worker")?;
    let linked = shell.read_binary_file(target(shell).join(tools::WASM).join("release/faultlens-worker.wasm"))?;
    let grammars = grammars::split_off(worker, &linked)?;
    built.extend(grammars);
    for (path, bytes) in files_under(&shell.current_dir().join("target/site/parts"))? {
        built.insert(path, if Parser::is_core_wasm(&bytes) { sections::without_names(&bytes)? } else { bytes });
    }
    let site = layout::lay_out(built)?;
    write(shell, Path::new("dist"), &site)?;
    Ok(site)
}

/// Leaves the site where a program that has none inside looks for it.
pub fn keep_copy(shell: &Shell, site: &Files) -> Result<()> {
    let folder = faultlens_site::folder().context("there is no home folder")?;
    let mut copy = site.clone();
    copy.insert(faultlens_site::STAMP.into(), faultlens_site::fingerprint(&shell.current_dir())?.into());
    write(shell, &folder, &copy)?;
    eprintln!("The site is in dist/, and a copy for installed programs in {}.", folder.display());
    Ok(())
}

/// Cargo's target folder.
pub fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// An example is a zip of its folder, so it opens the way that a user's archive does.
fn pack_examples(shell: &Shell) -> Result<()> {
    for example in shell.read_dir("web/examples")?.iter().filter(|path| path.is_dir()) {
        let name = example.file_name().context("a folder has a name")?.to_string_lossy();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut files = files_under(example)?;
        if shell.path_exists(example.with_extension("history")) {
            let is_committed = |path: &Path| path.extension().is_some_and(|it| it == "py" || it == "toml");
            let committed = files.iter().filter(|file| is_committed(file.0)).map(|(path, bytes)| {
                (path.to_string_lossy().replace('\\', "/"), String::from_utf8_lossy(bytes).into_owned())
            });
            let git =
                crate::history::repository(&shell.read_file(example.with_extension("history"))?, committed.collect())?;
            files.extend(git.into_iter().map(|(path, bytes)| (format!(".git/{path}").into(), bytes)));
        }
        for (path, bytes) in files {
            zip.start_file(format!("{name}/{}", path.display()), SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        shell.write_file(format!("target/site/examples/{name}.zip"), zip.finish()?.into_inner())?;
    }
    Ok(())
}

/// Trunk writes every file anew, and the program would be linked again each time. So a folder changes only if it differs.
fn write(shell: &Shell, folder: &Path, files: &Files) -> Result<()> {
    if files_under(&shell.current_dir().join(folder)).ok().as_ref() != Some(files) {
        shell.remove_path(folder)?;
        for (path, bytes) in files {
            shell.write_file(folder.join(path), bytes)?;
        }
    }
    Ok(())
}
