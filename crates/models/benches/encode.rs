//! The native side of `cargo xtask bench models`, which gives it a file of workloads and reads what it prints.

use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use faultlens_embed::Input;
use faultlens_models::Folder;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Workload {
    folder: PathBuf,
    texts: Vec<String>,
    images: Vec<PathBuf>,
}

fn cpu_ms() -> Result<f64> {
    let used = getrusage(UsageWho::RUSAGE_SELF)?;
    Ok((used.user_time() + used.system_time()).num_microseconds() as f64 / 1e3)
}

fn main() -> Result<()> {
    let path = env::args().nth(1).filter(|it| it != "--bench").context("run `cargo xtask bench models`")?;
    for workload in serde_json::from_slice::<Vec<Workload>>(&fs::read(path)?)? {
        let images: Vec<_> = workload.images.iter().map(fs::read).collect::<Result<_, _>>()?;
        let pictures = images.iter().map(|bytes| Input::Picture { bytes, crop: None });
        let inputs: Vec<_> = workload.texts.iter().map(|text| Input::Text(text)).chain(pictures).collect();

        let before_loading = cpu_ms()?;
        let mut encoder = Folder::given(&workload.folder)?.open()?;
        encoder.embed(&inputs[..1])?;
        let (start, before) = (Instant::now(), cpu_ms()?);
        let vectors: Vec<_> = encoder.embed(&inputs[1..])?.into_iter().collect::<Result<_, _>>()?;
        let (ms, cpu) = (1e3 * start.elapsed().as_secs_f64(), cpu_ms()? - before);
        println!("{}", json!({ "ms": ms, "cpuMs": cpu, "firstMs": before - before_loading, "vectors": vectors }));
    }
    Ok(())
}
