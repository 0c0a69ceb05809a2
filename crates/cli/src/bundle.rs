//! `faultlens bundle`.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, anyhow};
use faultlens_core::wording::{number, some_of};
use faultlens_engine::{Bundle, Extras};
use faultlens_project::{Kind, may_lead_to_result};
use futures::executor::block_on;

use crate::disk::{self, Listed};
use crate::locate::{Ranked, Settings};
use crate::output::{self, Draft};
use crate::terminal::{Spinner, complain};

#[derive(clap::Args)]
pub struct Arguments {
    /// The case, as `locate` takes it
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The bundle to write
    #[arg(long, value_name = "FILE.faultlens")]
    output: PathBuf,
    /// Take in the traced run, with every value that it recorded
    #[arg(long)]
    with_trace: bool,
    /// Take in the app's hierarchy dumps and screenshots, with all that they show
    #[arg(long)]
    with_screens: bool,
    #[command(flatten)]
    settings: Settings,
}

/// The files and folders under a folder that Git ignores. There are none without Git or a repository.
fn ignored_by_git(folder: &Path) -> Option<Vec<PathBuf>> {
    let folder = folder.canonicalize().ok()?;
    let arguments = "-c core.fsmonitor=false ls-files -z --others --ignored --exclude-standard --directory";
    let names = Command::new("git").current_dir(&folder).args(arguments.split(' ')).output().ok()?.stdout;
    // A folder that is ignored as a whole was named on purpose.
    let names = String::from_utf8_lossy(&names);
    Some(names.split_terminator('\0').filter(|name| *name != "./").map(|name| folder.join(name)).collect())
}

/// A walk sees only the `.gitignore` files below it. What Git's other rules keep private stays out of a bundle too.
fn leave_out_ignored(listed: &mut Vec<Listed>, given: &[PathBuf]) {
    let ignored: HashSet<_> = given.iter().filter_map(|path| ignored_by_git(path)).flatten().collect();
    let is_private = |file: &mut Listed| {
        let may_be_source = matches!(Kind::of(&file.name.inner), Kind::Code | Kind::Structured | Kind::Bare);
        let is_found = !file.name.inner.is_empty() && !may_lead_to_result(&file.name.inner);
        may_be_source && is_found && file.path.ancestors().any(|path| ignored.contains(path))
    };
    let left_out: Vec<_> = listed.extract_if(.., is_private).map(|file| file.name.inner).collect();
    if !left_out.is_empty() {
        complain(format_args!(
            "note: Left out, as Git ignores them: {}. Name a file to take it in.",
            some_of(&left_out)
        ));
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (output, shown) = (&arguments.output, arguments.output.display());
    let draft = Draft::beside(output, output::Kind::Bundle)?;
    let (options, mut listed) = (arguments.settings.options()?, disk::list(&arguments.paths)?);
    leave_out_ignored(&mut listed, &arguments.paths);

    let Ranked { files, analysis, marks, .. } = arguments.settings.rank(listed, &options, None)?;
    let spinner = Spinner::new();
    block_on(analysis.run_quick(&spinner))?;
    let bundle = Bundle::to_share(
        &files,
        &analysis,
        &marks,
        Extras { traces: arguments.with_trace, screens: arguments.with_screens },
    )
    .map_err(|why| anyhow!(why.message()))?;
    let file = File::create_new(&draft.path).with_context(|| draft.unwritable())?;
    let written = block_on(bundle.write(BufWriter::new(file), &spinner))?;
    let notes = written.with_context(|| draft.unwritable())?;
    draft.finish()?;
    let n_bytes = output.metadata()?.len();
    drop(spinner);
    notes.iter().for_each(complain);
    complain(format_args!("Wrote {shown}, {} kB. It holds the case's source code.", number(n_bytes.div_ceil(1000))));
    Ok(())
}
