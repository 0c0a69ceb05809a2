//! Times this library beside RankAggreg, ranx and pyflagr, and prints Markdown tables.

mod growth;
mod positional;
mod rankaggreg;
mod support;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Cargo runs a benchmark in the crate's folder, so give absolute paths.
#[derive(Parser)]
struct Arguments {
    /// A CSV file with a list a row. Prints each method's objective on it. May be repeated.
    #[arg(long, value_name = "FILE")]
    lists: Vec<PathBuf>,
    /// An Rscript that has RankAggreg. Times it beside this library on the first file of lists.
    #[arg(long, value_name = "PROGRAM", requires = "lists")]
    rscript: Option<PathBuf>,
    /// A Python that has ranx and pyflagr. Times them beside the positional methods.
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// Leaves out the table of how each method grows.
    #[arg(long)]
    no_growth: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    // `cargo test --all-targets` runs this program too, without the flag.
    if !arguments.bench {
        return Ok(());
    }
    for (index, path) in arguments.lists.iter().enumerate() {
        let lists = support::read_lists(path)?;
        println!("\n## {}", path.display());
        rankaggreg::print_objectives(&lists)?;
        if let Some(rscript) = arguments.rscript.as_deref().filter(|_| index == 0) {
            rankaggreg::print_times(&lists, rscript)?;
        }
    }
    if let Some(python) = &arguments.python {
        positional::print_times(python)?;
    }
    if !arguments.no_growth {
        support::one_thread()?.install(growth::print)?;
    }
    Ok(())
}
