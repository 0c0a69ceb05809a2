//! `faultlens history`: the commits that changed a method, variable, block, field or class.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use faultlens_core::limits::SOURCE_FILE_BYTES;
use faultlens_core::wording::printable;
use faultlens_git::{Discovered, Repository};
use faultlens_history::{Element, Entry, Kind, Step, Tracker, Versions};
use serde_json::{Value, json};

use crate::output;
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Git repository, or a folder in one
    #[arg(default_value = ".")]
    repository: PathBuf,
    /// The commit to start from. Without it, the file is read as it is on disk, with its uncommitted edits
    #[arg(long, value_name = "REV")]
    commit: Option<String>,
    /// The file, from that folder or from the top of the repository
    #[arg(long, value_name = "PATH")]
    file: String,
    /// A line of the element, or of the comment above it
    #[arg(long, value_name = "N")]
    line: u32,
    /// method, variable, block, field (or attribute), class. Without it, the method, field or class at the line
    #[arg(long)]
    kind: Option<Kind>,
    /// Chooses among the elements at the line. A block's name is its keyword
    #[arg(long)]
    name: Option<String>,
    /// Where the element was extracted, go on with the method that it came from
    #[arg(long)]
    follow: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let found = Repository::discover(&arguments.repository)?;
    let (repository, versions) = (&found.repository, Versions::default());
    let (element, mut tracker) = start(arguments, &found, &versions)?;
    let mut out = output::open(arguments.output.as_deref())?;
    let (mut entries, is_text) = (Vec::<Entry>::new(), arguments.format == Format::Text);
    if is_text {
        writeln!(out, "{}\n", printable(format_args!("{} {}", element.kind().name(), place(&element))))?;
    }
    loop {
        match tracker.step(repository)? {
            Step::Working => {}
            Step::Found(entry) => {
                if is_text && !entry.is_formatting() {
                    write_entry(&mut out, repository, &entry)?;
                }
                let origin =
                    entry.hooks.first().filter(|_| arguments.follow && entry.before.is_none() && !entry.repeats_branch);
                if let Some(origin) = origin {
                    tracker = Tracker::new(&versions, origin.commit, origin.element.clone());
                }
                entries.push(*entry);
            }
            Step::Done => break,
        }
    }
    for commit in entries.iter().filter(|it| it.is_cut).filter_map(|it| it.commit) {
        let remedy = "`git fetch --unshallow` brings the rest";
        terminal::complain(format_args!("note: this shallow clone's history is cut at {commit}. {remedy}"));
    }
    match entries.iter().filter(|it| it.is_formatting()).count() {
        _ if !is_text => writeln!(out, "{:#}", to_json(repository, &element, &entries)?)?,
        0 => {}
        1 => writeln!(out, "\n1 more commit changed only its layout.")?,
        n => writeln!(out, "\n{n} more commits changed only its layout.")?,
    }
    out.flush()?;
    // Freeing the caches would take as long as a short history does.
    std::mem::forget((found, versions));
    Ok(())
}

fn start(arguments: &Arguments, found: &Discovered, versions: &Versions) -> anyhow::Result<(Element, Tracker)> {
    let repository = &found.repository;
    let commit = repository.resolve(arguments.commit.as_deref().unwrap_or("HEAD"))?;
    let work_tree = found.work_tree.as_ref().filter(|_| arguments.commit.is_none());
    let exists = |path: &String| match work_tree {
        Some(top) => top.join(path).is_file(),
        None => !matches!(repository.real_path(commit, path).and_then(|it| repository.file(commit, &it)), Ok(None)),
    };
    let [near, from_top] = [&found.prefix, ""].map(|prefix| in_repository(found, prefix, &arguments.file));
    let path = [&near, &from_top].into_iter().find(|it| exists(it)).unwrap_or(&near);
    // A committed link may since have been replaced by a file.
    let has_link = |top: &PathBuf| Path::new(path).ancestors().any(|it| top.join(it).is_symlink());
    let path = &if work_tree.is_none_or(has_link) { repository.real_path(commit, path)? } else { path.clone() };
    let file = match work_tree {
        Some(top) => {
            let mut bytes = Vec::new();
            File::open(top.join(path))
                .and_then(|file| file.take(SOURCE_FILE_BYTES + 1).read_to_end(&mut bytes))
                .with_context(|| format!("{path} cannot be read"))?;
            versions.edited(path, bytes)?
        }
        None => versions.at(repository, commit, path)?,
    };
    let element = file.find(arguments.line, arguments.kind, arguments.name.as_deref())?;
    let start = if work_tree.is_some() { Tracker::from_edit } else { Tracker::new };
    Ok((element.clone(), start(versions, commit, element)))
}

/// A path as it was typed, as Git spells it from the top of the repository.
fn in_repository(found: &Discovered, prefix: &str, typed: &str) -> String {
    let inside = |top: &PathBuf| {
        let whole = Path::new(typed).canonicalize().unwrap_or_else(|_| typed.into());
        Some(whole.strip_prefix(top).ok()?.to_string_lossy().into_owned())
    };
    let absolute = found.work_tree.as_ref().filter(|_| Path::new(typed).is_absolute()).and_then(inside);
    let path = absolute.unwrap_or_else(|| format!("{prefix}{typed}"));
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")) {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn place(element: &Element) -> String {
    format!("{} at {}:{}", element.title(), element.path(), element.line())
}

fn write_entry(out: &mut impl Write, repository: &Repository, entry: &Entry) -> anyhow::Result<()> {
    let heading = match entry.commit.map(|id| repository.commit(id)).transpose()? {
        Some(it) => format!("{:.10}  {}  {}  {}", it.id.to_string(), it.date(), it.author, it.summary()),
        None => "Not committed".to_owned(),
    };
    writeln!(out, "{}", printable(heading))?;
    let changes = entry.changes.iter().map(|change| match change.detail.as_str() {
        "" => change.kind.name().to_owned(),
        detail => format!("{}: {detail}", change.kind.name()),
    });
    let hooks = entry.hooks.iter().map(|hook| format!("{} {}", hook.kind.name(), place(&hook.element)));
    let cut = entry.is_cut.then(|| "the clone's history is cut here".to_owned());
    let repeat = entry.repeats_branch.then(|| "as it was made on the merged branch".to_owned());
    for line in changes.chain(hooks).chain(cut).chain(repeat) {
        writeln!(out, "    {}", printable(line))?;
    }
    Ok(out.flush()?)
}

fn element_json(element: &Element) -> Value {
    let (kind, lines) = (element.kind().name(), element.lines());
    json!({
        "kind": kind, "name": element.name(), "title": element.title(), "file": element.path(),
        "line": element.line(), "first_line": lines.start(), "last_line": lines.end(),
    })
}

/// `changes` keeps to CodeTracker's vocabulary, and `other_changes` has the rest.
fn to_json(repository: &Repository, element: &Element, entries: &[Entry]) -> anyhow::Result<Value> {
    let (mut changes, mut others, mut hooks, mut cuts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for entry in entries {
        let commit = entry.commit.map(|id| repository.commit(id)).transpose()?;
        let (id, line) = (entry.commit.map(|id| id.to_string()), entry.after.line());
        let row = |kind: &str, detail: &str| {
            json!({
                "commit": id, "type": kind, "detail": detail, "file": entry.after.path(), "line": line,
                "date": commit.as_ref().map(|it| it.date()), "author": commit.as_ref().map(|it| &it.author),
                "summary": commit.as_ref().map(|it| it.summary()),
            })
        };
        for change in &entry.changes {
            let list = if entry.is_standard(change) { &mut changes } else { &mut others };
            list.push(row(change.kind.name(), &change.detail));
        }
        others.extend(entry.is_formatting().then(|| row("formatting", "")));
        hooks.extend(entry.hooks.iter().map(|hook| {
            let (parent, element) = (hook.commit.to_string(), element_json(&hook.element));
            json!({ "commit": id, "type": hook.kind.name(), "parent": parent, "element": element })
        }));
        cuts.extend(entry.is_cut.then_some(id));
    }
    let element = element_json(element);
    Ok(json!({ "element": element, "changes": changes, "other_changes": others, "hooks": hooks, "cut_at": cuts }))
}
