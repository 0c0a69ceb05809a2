//! `faultlens locate`.

mod link;
mod screens;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use faultlens_engine::Export;
use faultlens_protocol::Options;
use faultlens_protocol::export::{ExportQuestion, Form};

pub use self::settings::{Ranked, Settings};
use crate::terminal::{BadUsage, complain, parse_top};
use crate::{disk, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders, zip and tar archives, a bundle, and single files: source, coverage, test outcomes, rankings, report.md, truth.csv
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    ranking: Ranking,
}

/// How to rank a case, and what to print.
#[derive(clap::Args)]
pub struct Ranking {
    #[command(flatten)]
    settings: Settings,
    /// How many rows to print [default: 10 as text, markdown or sarif, 20 as link, 25 as html, otherwise all]
    #[arg(long, value_name = "N|all", value_parser = parse_top)]
    top: Option<u32>,
    /// The form of the result
    #[arg(long, value_enum, default_value = "text")]
    format: Output,
    /// Write the result to this file; for arja, into this folder
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    link: link::Arguments,
}

/// Any form that the engine exports.
#[derive(Clone, Copy)]
pub struct Format(pub Form);

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Format>> = LazyLock::new(|| Form::ALL.map(Format).into());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let about = self.0.about();
        Some(PossibleValue::new(about.id).help(about.summary))
    }
}

/// Such a form, or a link.
#[derive(Clone, Copy)]
enum Output {
    Export(Format),
    Link,
}

impl ValueEnum for Output {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Output>> =
            LazyLock::new(|| Form::ALL.map(Format).map(Output::Export).into_iter().chain([Output::Link]).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Export(format) => format.to_possible_value(),
            Self::Link => Some(PossibleValue::new("link").help("The top 20 as an address that opens in the workbench")),
        }
    }
}

impl Ranking {
    pub fn options(&self) -> anyhow::Result<Options> {
        self.link.check(matches!(self.format, Output::Link), self.top)?;
        self.settings.options()
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let options = arguments.ranking.options()?;
    let is_here = |path: &PathBuf| path.canonicalize().ok() == Path::new(".").canonicalize().ok();
    if matches!(arguments.ranking.format, Output::Export(Format(Form::Sarif))) && !arguments.paths.iter().any(is_here) {
        complain("note: Paths start at the folder that you give. Code scanning needs it to be the repository's root.");
    }
    rank(disk::list(&arguments.paths)?, &options, &arguments.ranking).map(drop)
}

/// Prints the ranking of these files.
pub fn rank(files: Vec<disk::Listed>, options: &Options, arguments: &Ranking) -> anyhow::Result<Ranked> {
    let ranked = arguments.settings.rank(files, options, arguments.output.as_deref())?;
    let (analysis, method) = (&ranked.analysis, ranked.method.id.clone());
    let export = match arguments.format {
        Output::Export(Format(form)) => {
            let n_rows = arguments.top.unwrap_or(form.about().n_rows);
            let export = analysis.export(&ExportQuestion { form, method, level: ranked.marks.level, n_rows });
            export.map_err(|refusal| anyhow!(refusal.message()))?
        }
        Output::Link => {
            let link = link::make(analysis, method, ranked.marks.clone(), arguments)?;
            Export { files: vec![("link.txt", link + "\n")], notes: Vec::new() }
        }
    };
    save(&export, arguments.output.as_deref()).map(|()| ranked)
}

/// One file goes to `output` or to standard output, and several into the folder `output`.
pub fn save(export: &Export, output: Option<&Path>) -> anyhow::Result<()> {
    match (&export.files[..], output) {
        ([(_, text)], _) => output::write(output, text)?,
        (files, Some(folder)) => {
            fs::create_dir_all(folder).with_context(|| format!("the folder {} cannot be made", folder.display()))?;
            files.iter().try_for_each(|(name, text)| output::write(Some(&folder.join(name)), text))?;
        }
        (_, None) => bail!(BadUsage("this form is several files. Name a folder for them with `--output`.".to_owned())),
    }
    export.notes.iter().for_each(complain);
    Ok(())
}
