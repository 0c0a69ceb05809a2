//! Joins files that were read one by one into the evidence about one bug.

mod advice;
mod app;
mod outcome_files;
mod program;
mod recordings;
mod report;
mod resolve;
mod review;
mod run;
mod sites;
mod test_code;
mod traced;
mod verdicts;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use faultlens_core::wording::{count, some_of};
use faultlens_core::{Diagnostic, Location, Ranking, paths};
use faultlens_formats::{Format, Site, TestResult};
use faultlens_protocol::{InputName, Options, Place, Role};
use faultlens_retrieval::Query;
use faultlens_screens::App;
use faultlens_screens::code::Suspicion;
use faultlens_spectrum::{Formula, Spectrum};

pub(crate) use self::program::Program;
pub(crate) use self::report::oversized_report;
pub(crate) use self::resolve::{Resolved, Resolver};
use self::review::Review;
use self::sites::Sites;
use self::traced::Traced;
pub(crate) use self::verdicts::is_verdict;
use crate::import::{Content, Files, Resource, files_of};

/// One bug: the evidence about it and, kept apart, the fault where it is known.
pub struct Case {
    pub(crate) title: String,
    pub(crate) evidence: Arc<CaseEvidence>,
    pub(crate) truth: BTreeSet<Location>,
    pub(crate) review: Review,
    pub(crate) report_file: Option<String>,
    /// The files that only another tool names, by a path that starts outside the project.
    pub(crate) absolute_paths: BTreeSet<String>,
}

/// All that a ranker may see.
pub(crate) struct CaseEvidence {
    pub(crate) options: Options,
    pub(crate) program: Program,
    pub(crate) tests: Vec<TestResult>,
    pub(crate) spectrum: Option<Spectrum>,
    /// Why a spectrum that exists ranks nothing.
    pub(crate) spectrum_obstacle: Option<&'static str>,
    pub(crate) rankings: Vec<ImportedRanking>,
    pub(crate) report: Option<Report>,
    pub(crate) traced: Option<Traced>,
    pub(crate) app: Arc<App>,
    /// The app's tables of strings that are too large to be source, by path.
    pub(crate) strings: Vec<(String, Arc<Resource>)>,
    pub(crate) suspicion: OnceLock<Suspicion>,
}

pub(crate) struct ImportedRanking {
    pub(crate) file: InputName,
    /// The formula that the file is named for. It then stands in for coverage.
    pub(crate) formula: Option<Formula>,
    pub(crate) ranking: Arc<Ranking>,
}

pub(crate) struct Report {
    pub(crate) text: String,
    pub(crate) query: Query,
}

type RankingFile<'a> = (&'a InputName, &'a Vec<(Site, f64)>);

impl Case {
    /// Never fails: whatever is missing or wrong is in the analysis's summary, and the rest can still be ranked.
    pub fn assemble(files: &Files, options: &Options) -> Self {
        let mut review = Review::new();
        flag_files(files, &mut review);
        let run = run::find(files, options, &mut review);
        let tests = match &run {
            Some(named) => named.run.tests.iter().map(|(test, _)| test.clone()).collect(),
            None => run::uncovered_tests(files, options, &mut review),
        };
        let has_matrix = run.is_some() || review.is_undecided(Role::Coverage);
        let ranking_files = ranking_files(files, has_matrix, options, &mut review);

        let (mut sources, trace) = (files.sources(), traced::choose(files, options, &mut review));
        let traced_paths = trace.map(|(name, file)| traced::join(name, file, &mut sources, &mut review));
        let app = app::find(files, options, &mut review);
        let strings = app::join(files, &app, &mut sources);
        let resolver = Resolver::new(sources.iter().map(|(path, parsed)| (path.as_str(), Some(&parsed.source))));
        let run = run.as_ref().map(|named| (named, Sites::of_run(&resolver, named, files)));
        let ranking_sites: Vec<_> =
            ranking_files.iter().map(|it| Sites::new(&resolver, it.1.iter().map(|row| &row.0))).collect();
        let inputs: Vec<_> = (run.iter().map(|(named, sites)| (&named.coverage_file, sites)))
            .chain(ranking_files.iter().map(|it| it.0).zip(&ranking_sites))
            .collect();
        let program =
            Program::new(&sources, inputs.iter().flat_map(|it| it.1.paths()), tests.iter(), options.include_test_code);
        program.describe(&mut review);
        let traced_sources = trace.iter().flat_map(|it| &it.1.trace.sources).filter(|it| paths::is_absolute(&it.path));
        let absolute_paths = (inputs.iter().flat_map(|it| it.1.absolute_paths()).map(str::to_owned))
            .chain(traced_sources.map(|source| paths::normalize(&source.path)))
            .collect();
        for (name, sites) in inputs {
            sites.mismatches(&program).into_iter().for_each(|problem| review.flag(Role::Coverage, name, problem));
        }

        let (spectrum, obstacle) =
            run.map(|(named, sites)| verdicts::spectrum(named, &sites, &program, options, &mut review)).unzip();
        let rankings = ranking_files.iter().zip(&ranking_sites).map(|(&(file, rows), sites)| {
            review.found(Role::Coverage, format!("{file}: a ranking of {}", count(rows.len(), "row")));
            let scores = sites.suspects(&program).zip(rows).filter_map(|(location, row)| Some((location?, row.1)));
            let ranking = Arc::new(Ranking::imported(scores));
            ImportedRanking { file: file.clone(), formula: Format::formula_of(file.file_name()), ranking }
        });
        let rankings = rankings.collect();
        let (report, report_file) = report::find(files, options, &mut review);
        let truth = truth(files, &program, options, &mut review);
        let spectrum_obstacle = obstacle.flatten();
        let traced = trace.zip(traced_paths).map(|((_, file), paths)| Traced::new(file, &paths, &program));
        let evidence = CaseEvidence {
            options: options.clone(),
            program,
            tests,
            spectrum,
            spectrum_obstacle,
            rankings,
            report,
            traced,
            app,
            strings,
            suspicion: OnceLock::new(),
        };
        app::flag_resources(&evidence, &mut review);
        Self { title: title(files), evidence: Arc::new(evidence), truth, review, report_file, absolute_paths }
    }
}

/// The name of what was given that holds the most files.
fn title(files: &Files) -> String {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    files.iter().for_each(|(name, _)| *sizes.entry(&name.root).or_default() += 1);
    let root = sizes.into_iter().rev().max_by_key(|it| it.1).map_or("", |it| it.0);
    faultlens_core::paths::archive_stem(root).unwrap_or(root).to_owned()
}

/// Passes on what the readers said, and names what was given and of no use.
fn flag_files(files: &Files, review: &mut Review) {
    let mut is_used: BTreeMap<&str, bool> = BTreeMap::new();
    for (name, file) in files.iter() {
        *is_used.entry(&name.root).or_default() |= !matches!(file.content, Content::Unknown);
        file.diagnostics.iter().for_each(|diagnostic| review.flag(file.role(), name, diagnostic.clone()));
    }
    let grade = if is_used.values().any(|&is_used| is_used) { Diagnostic::data_lost } else { Diagnostic::error };
    for (root, _) in is_used.iter().filter(|(_, is_used)| !**is_used) {
        let cause = "Nothing in it was recognised as source, coverage, test outcomes or a ranking.";
        let remedy = "Give the project's folder with its coverage. A bug report must be named `report.md` or be given as the report.";
        review.flag(None, root, grade(cause, remedy));
    }
}

/// A matrix supersedes the rankings that are named for a formula. Without one, two files for one formula compete.
fn ranking_files<'a>(
    files: &'a Files,
    has_matrix: bool,
    options: &Options,
    review: &mut Review,
) -> Vec<RankingFile<'a>> {
    let all = files_of!(files, Ranking);
    let named_for =
        |formula| all.iter().filter(|it| Format::formula_of(it.0.file_name()) == formula).copied().collect::<Vec<_>>();
    let formulas = Formula::ALL.into_iter().filter(|_| !has_matrix);
    formulas
        .filter_map(|formula| review.choose(Role::Coverage, named_for(Some(formula)), options))
        .chain(named_for(None))
        .collect()
}

fn truth(files: &Files, program: &Program, options: &Options, review: &mut Review) -> BTreeSet<Location> {
    let Some((name, sites)) = review.choose(Role::Truth, files_of!(files, Truth), options) else {
        return BTreeSet::new();
    };
    let sites = Sites::new(&Resolver::new(program.files().map(|(_, file)| (file.path.as_str(), file.source()))), sites);
    let unmatched = sites.unmatched();
    if !unmatched.is_empty() {
        let cause = format!("These fit no one file of the case, and are left out: {}.", some_of(&unmatched));
        review.flag(Role::Truth, name, Diagnostic::data_lost(cause, "Write each path as the list of suspects does."));
    }
    let truth: BTreeSet<_> = sites.locations(program).flatten().collect();
    let is_past_end = |at: &&Location| program.file(at.file).source().is_some_and(|source| at.line > source.n_lines());
    if let Some(Place { path, line }) = truth.iter().find(is_past_end).map(|&at| program.place_of(at)) {
        let cause = format!("{path} has no line {line}, so no method can find it.");
        review.flag(
            Role::Truth,
            name,
            Diagnostic::data_lost(cause, "Number the lines as in this version of the source."),
        );
    }
    review.found(Role::Truth, format!("{name}: {}", count(truth.len(), "line")));
    truth
}
