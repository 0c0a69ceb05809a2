//! LLVM's tools, which turn a Rust program's counters into lines.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::ensure;
use faultlens_formats::lcov;

use super::read_lines;
use crate::job::missing;
use crate::record::Lines;

pub(super) struct Llvm {
    profdata: PathBuf,
    cov: PathBuf,
}

impl Llvm {
    /// The tools have to be of the compiler's own version of LLVM: rustup's, or a distribution's with its number.
    pub(super) fn find(library_folder: &Path, version: &str) -> anyhow::Result<Self> {
        let major = version.split('.').next().unwrap_or_default();
        let find = |variable: &str, name: &str| {
            let candidates = [library_folder.with_file_name("bin").join(name), format!("{name}-{major}").into()];
            match env::var_os(variable) {
                Some(chosen) => which::which(chosen).ok(),
                None => candidates.into_iter().find_map(|path| which::which(path).ok()),
            }
        };
        match (find("LLVM_PROFDATA", "llvm-profdata"), find("LLVM_COV", "llvm-cov")) {
            (Some(profdata), Some(cov)) => Ok(Self { profdata, cov }),
            _ => Err(missing("llvm-cov", "rustup component add llvm-tools")),
        }
    }

    /// `others` are the programs that the test may have started.
    pub(super) fn lines(&self, counters: &Path, binary: &Path, others: &[PathBuf]) -> anyhow::Result<Lines> {
        let profiles: Vec<_> = fs::read_dir(counters)?.flatten().map(|entry| entry.path()).collect();
        if profiles.is_empty() {
            return Ok(Lines::new());
        }
        let merged = counters.join("merged");
        output_of(Command::new(&self.profdata).args(["merge", "-sparse", "-j=1", "-o"]).arg(&merged).args(&profiles))?;

        let mut export = Command::new(&self.cov);
        export.args([
            "export",
            "-format=lcov",
            "-skip-functions",
            "-skip-branches",
            "-num-threads=1",
            "-instr-profile",
        ]);
        export.arg(merged).arg(binary);
        // Each program writes a profile of its own, so with just one the test started none.
        for other in others.iter().filter(|_| profiles.len() > 1) {
            export.arg("-object").arg(other);
        }
        read_lines(lcov::Reader::default(), &output_of(&mut export)?[..])
    }
}

fn output_of(command: &mut Command) -> anyhow::Result<Vec<u8>> {
    let output = command.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", complaint.lines().last().unwrap_or("LLVM's tools failed"));
    Ok(output.stdout)
}
