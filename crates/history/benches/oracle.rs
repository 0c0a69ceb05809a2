//! Scores the tracker on CodeTracker's oracle, and times it beside `git log -L`. docs/benchmarks.md has the command.

mod timing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Parser;
use faultlens_git::Repository;
use faultlens_history::{Element, Entry, Kind, Tracker, Versions};
use nix::sys::resource::UsageWho;
use serde_json::Value;
use timing::{N_RUNS, Time, measure, quantile, time_programs};

/// Each file of the oracle, with the keys of an element's line and name.
const FILES: [(&str, &str, &str); 5] = [
    ("method", "functionStartLine", "functionName"),
    ("variable", "variableStartLine", "variableName"),
    ("attribute", "attributeDeclarationLine", "attributeName"),
    ("block", "blockStartLine", "blockType"),
    ("class", "classDeclarationLine", "className"),
];

#[derive(Parser)]
struct Arguments {
    /// The folder with method.jsonl and the other kinds, one element a line
    oracle: PathBuf,
    /// The folder with a clone of each project, as NAME, OWNER+NAME or OWNER+NAME/repo
    clones: PathBuf,
    /// The `faultlens` program. With it, times are measured too
    #[arg(long)]
    program: Option<PathBuf>,
    /// Only these projects
    #[arg(long, value_delimiter = ',')]
    projects: Vec<String>,
    /// Only these kinds
    #[arg(long, value_delimiter = ',')]
    kinds: Vec<Kind>,
    /// List each wrong and each missed change
    #[arg(long)]
    mismatches: bool,
    #[arg(long, hide = true)]
    bench: bool,
}

struct Case {
    project: String,
    commit: String,
    path: String,
    line: u32,
    kind: Kind,
    name: String,
    /// Commits and kinds of change.
    expected: BTreeSet<(String, String)>,
}

/// Hits, wrong answers and misses.
#[derive(Clone, Copy, Default)]
struct Counts([usize; 3]);

impl Counts {
    fn add<T: Ord>(&mut self, found: &BTreeSet<T>, expected: &BTreeSet<T>) {
        let n_hits = found.intersection(expected).count();
        for (sum, n) in self.0.iter_mut().zip([n_hits, found.len() - n_hits, expected.len() - n_hits]) {
            *sum += n;
        }
    }

    fn cell(self) -> String {
        let [hits, wrong, missed] = self.0.map(|it| it as f64);
        format!("{:.2} / {:.2}", 100.0 * hits / (hits + wrong), 100.0 * hits / (hits + missed))
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut by_project: BTreeMap<String, Vec<Case>> = BTreeMap::new();
    for case in read_cases(&arguments.oracle)? {
        if (arguments.projects.is_empty() || arguments.projects.contains(&case.project))
            && (arguments.kinds.is_empty() || arguments.kinds.contains(&case.kind))
        {
            by_project.entry(case.project.clone()).or_default().push(case);
        }
    }
    let mut scores: BTreeMap<&str, (usize, Counts, Counts)> = BTreeMap::new();
    let mut times = Vec::new();
    for (project, cases) in &by_project {
        let clone = find_clone(&arguments.clones, project)?;
        let (repository, versions) = (Repository::discover(&clone)?.repository, Versions::default());
        for case in cases {
            let entries = track(&repository, &versions, case).unwrap_or_else(|error| {
                eprintln!("{project} {}:{}: {error}", case.path, case.line);
                Vec::new()
            });
            let found = standard_changes(&entries);
            let commits = |changes: &BTreeSet<(String, String)>| changes.iter().map(|it| it.0.clone()).collect();
            let (n_cases, by_commit, by_change) = scores.entry(case.kind.name()).or_default();
            *n_cases += 1;
            by_commit.add(&commits(&found), &commits(&case.expected));
            by_change.add(&found, &case.expected);
            if arguments.mismatches {
                list_mismatches(case, &entries, &found);
            }
            if let Some(program) = arguments.program.as_ref().filter(|_| case.kind == Kind::Method) {
                times.push(time(program, &clone, case)?);
            }
        }
    }
    println!("| Kind | Elements | Commit level, precision / recall | Change level |\n|---|---|---|---|");
    for (kind, (n_cases, by_commit, by_change)) in scores {
        println!("| {kind} | {n_cases} | {} | {} |", by_commit.cell(), by_change.cell());
    }
    if !times.is_empty() {
        print_times(&times);
    }
    Ok(())
}

fn read_cases(oracle: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (kind, line_key, name_key) in FILES {
        let path = oracle.join(format!("{kind}.jsonl"));
        for line in std::fs::read_to_string(&path).with_context(|| path.display().to_string())?.lines() {
            let row: Value = serde_json::from_str(line)?;
            let text = |of: &Value, key: &str| of[key].as_str().map(str::to_owned).context(format!("no {key}"));
            let changes = row["expectedChanges"].as_array().context("no expectedChanges")?;
            let url = text(&row, "repositoryWebURL")?;
            cases.push(Case {
                project: url.trim_end_matches(".git").rsplit('/').next().unwrap_or_default().to_owned(),
                commit: text(&row, "startCommitId")?,
                path: text(&row, "filePath")?,
                line: row[line_key].as_u64().context("no line")? as u32,
                kind: kind.parse().map_err(anyhow::Error::msg)?,
                name: text(&row, name_key)?,
                expected: changes
                    .iter()
                    .map(|it| Ok((text(it, "commitId")?, text(it, "changeType")?)))
                    .collect::<Result<_>>()?,
            });
        }
    }
    Ok(cases)
}

fn find_clone(clones: &Path, project: &str) -> Result<PathBuf> {
    for entry in clones.read_dir()? {
        let path = entry?.path();
        if path.file_name().is_some_and(|it| it.to_string_lossy().rsplit('+').next() == Some(project)) {
            return Ok(if path.join("repo").is_dir() { path.join("repo") } else { path });
        }
    }
    bail!("{} has no clone of {project}", clones.display())
}

fn element(repository: &Repository, versions: &Versions, case: &Case) -> Result<Element> {
    let file = versions.at(repository, repository.resolve(&case.commit)?, &case.path)?;
    Ok(file.find(case.line, Some(case.kind), Some(&case.name))?)
}

fn track(repository: &Repository, versions: &Versions, case: &Case) -> Result<Vec<Entry>> {
    let element = element(repository, versions, case)?;
    Ok(Tracker::new(versions, repository.resolve(&case.commit)?, element).finish(repository)?)
}

fn standard_changes(entries: &[Entry]) -> BTreeSet<(String, String)> {
    let changes = entries.iter().flat_map(|entry| entry.changes.iter().map(move |it| (entry, it)));
    let standard = changes.filter(|(entry, it)| entry.is_standard(it));
    standard.filter_map(|(entry, it)| Some((entry.commit?.to_string(), it.kind.name().to_owned()))).collect()
}

fn list_mismatches(case: &Case, entries: &[Entry], found: &BTreeSet<(String, String)>) {
    for change @ (commit, kind) in found.symmetric_difference(&case.expected) {
        let verdict = if found.contains(change) { "wrong" } else { "missed" };
        let entry = entries.iter().find(|it| it.commit.map(|it| it.to_string()).as_ref() == Some(commit));
        let places = entry.map(|it| format!("{:?}\t{:?}", it.before, it.after)).unwrap_or_default();
        let Case { project, path, line, name, .. } = case;
        println!("{verdict}\t{}\t{project}\t{path}:{line}\t{name}\t{commit}\t{kind}\t{places}", case.kind.name());
    }
}

/// The times of git, of a new process, and of the method after another one of its file. Each is the best of its runs.
fn time(program: &Path, clone: &Path, case: &Case) -> Result<[Time; 3]> {
    let mut best = [[f64::INFINITY; 2]; 3];
    for _ in 0..N_RUNS {
        let (repository, versions) = (Repository::discover(clone)?.repository, Versions::default());
        let (method, start) = (element(&repository, &versions, case)?, repository.resolve(&case.commit)?);
        let [git, cold] = time_programs(program, clone, &case.commit, &method)?;
        let lines = (1..=method.file().text().lines().count() as u32).filter(|it| !method.lines().contains(it));
        let first = lines.into_iter().find_map(|it| method.file().find(it, Some(Kind::Method), None).ok());
        Tracker::new(&versions, start, first.unwrap_or(method)).finish(&repository)?;
        let second = measure(UsageWho::RUSAGE_SELF, || track(&repository, &versions, case).map(drop))?;
        for (best, time) in best.iter_mut().zip([git, cold, second]) {
            *best = [best[0].min(time[0]), best[1].min(time[1])];
        }
    }
    Ok(best)
}

fn print_times(times: &[[Time; 3]]) {
    let quantile = |what: usize, clock: usize, share| 1000.0 * quantile(times.iter().map(|it| it[what][clock]), share);
    println!("\n| {} methods | Median | Of git's | Median processor time | Of git's | Slowest |", times.len());
    println!("|---|---|---|---|---|---|");
    for (what, name) in ["`git log -L`", "`faultlens history`", "A second method of the file"].iter().enumerate() {
        let [wall, used] = [0, 1].map(|clock| {
            let median = quantile(what, clock, 0.5);
            format!("{median:.0} ms | {:.2}", median / quantile(0, clock, 0.5))
        });
        println!("| {name} | {wall} | {used} | {:.0} ms |", quantile(what, 1, 1.0));
    }
}
