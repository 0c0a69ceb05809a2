//! The flags that say how a case is ranked. They lie over the settings that a bundle brings.

use std::path::{Path, PathBuf};

use anyhow::bail;
use faultlens_core::paths;
use faultlens_core::wording::some_of;
use faultlens_engine::{Analysis, BLEND, BLEND_WITHOUT_SCREENS, Case, Files, Input, SourceCache, import};
use faultlens_protocol::{
    InputName, Level, Marks, Method, MethodState, Options, Place, Role, Summary, Verdict, Verdicts,
};
use faultlens_screens::code::Recipe;

use crate::disk::Listed;
use crate::output::Overlap;
use crate::terminal::{BadUsage, Spinner, Unit, complain};

#[derive(clap::Args)]
pub struct Settings {
    /// How to rank [default: blend]
    ///
    /// All the evidence there is: blend. One part of it: blend-tests, blend-report, blend-failures, blend-stack,
    /// blend-quotes, blend-code. Tests and report, as in the paper: sbir. Tests: ochiai, tarantula, dstar, op2, barinel, jaccard. Report: blues,
    /// blues-m1, blues-m25, blues-m50, blues-m100, blues-all, blues-wt, bluir. A traced run: trace. An app's screens: screens; blend-no-screens leaves them out.
    /// Whole files, as in the paper on screens: lucene, buglocator, lucene-screens, buglocator-screens, each with any of
    /// :filter= :boost= :expand= :replace= (gs, sc, both, none), :sentences= (join, first, average) and :top=N.
    /// Another tool's ranking: its file's name.
    #[arg(long)]
    method: Option<String>,
    /// The bug report: text, Markdown, a saved page, a GitHub or Jira export, or the address of a GitHub issue, which is
    /// then loaded; - reads standard input
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Rank lines, methods or files [default: line]
    #[arg(long = "by", value_enum)]
    unit: Option<Unit>,
    /// Seeds SBIR's search [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Of files that compete, such as the coverage of two runs, use this one; may be repeated
    #[arg(long = "use", value_name = "FILE")]
    chosen: Vec<String>,
    /// Do not count this test, such as a flaky one; may be repeated
    #[arg(long = "ignore-test", value_name = "NAME")]
    ignored_tests: Vec<String>,
    /// Where no file gives the outcomes: this test failed, and those not named passed; may be repeated
    #[arg(long = "failed", value_name = "NAME")]
    failed_tests: Vec<String>,
    /// This line is sound: the blend puts it last and ranks anew; may be repeated
    #[arg(long = "rule-out", value_name = "FILE:LINE", value_parser = parse_place)]
    ruled_out: Vec<Place>,
    /// This line is at fault: the blend puts it first and looks for more like it; may be repeated
    #[arg(long = "fault", value_name = "FILE:LINE", value_parser = parse_place)]
    faults: Vec<Place>,
    /// Let test code be a suspect
    #[arg(long)]
    include_test_code: bool,
    #[command(flatten)]
    screens: super::screens::Flags,
}

/// A case that has a ranking.
pub struct Ranked {
    pub files: Files,
    pub analysis: Analysis,
    /// The bundle's, if there is one, and the flags'.
    pub marks: Marks,
    pub method: Method,
}

fn parse_place(text: &str) -> Result<Place, &'static str> {
    let place = |(path, line): (&str, &str)| Some(Place { path: paths::normalize(path), line: line.parse().ok()? });
    text.rsplit_once(':').and_then(place).ok_or("write it as the list does, such as src/cart.py:12")
}

impl Settings {
    /// The flags' own options. It reads the report, which standard input gives only once.
    pub fn options(&self) -> anyhow::Result<Options> {
        if let Some(Err(why)) = self.method.as_ref().filter(|id| Recipe::is_meant(id)).map(|id| id.parse::<Recipe>()) {
            bail!(BadUsage(why.message()));
        }
        Ok(Options {
            report: self.report.as_deref().map(crate::report::read).transpose()?,
            seed: self.seed.unwrap_or(Options::default().seed),
            include_test_code: self.include_test_code,
            ignored_tests: self.ignored_tests.iter().cloned().collect(),
            failed_tests: self.failed_tests.iter().cloned().collect(),
            chosen: self.chosen.iter().cloned().collect(),
            screens: Default::default(),
        })
    }

    /// Reads and ranks the files, and prints what is wrong with them. `options` are [`Self::options`].
    /// `output` is where the result is to go.
    pub fn rank(&self, files: Vec<Listed>, options: &Options, output: Option<&Path>) -> anyhow::Result<Ranked> {
        let overlap = Overlap::find(output, &files, self.report.as_deref())?;
        let (files, analysis, marks) = futures::executor::block_on(self.analyse(files, options))?;
        overlap.check(&files)?;
        let summary = analysis.summary();
        summary.diagnostics().for_each(complain);
        let reports = summary.inputs.iter().filter(|row| row.role == Role::Report && marks.options.report.is_none());
        reports.flat_map(|row| &row.found).for_each(|it| complain(format_args!("note: The bug report is {it}.")));
        let rivals: Vec<_> = summary.inputs.iter().flat_map(|row| &row.choices).flat_map(|it| &it.candidates).collect();
        let is_rival = |path: &str| rivals.iter().any(|it| InputName::from_path(it).is_named(&paths::normalize(path)));
        if let Some(path) = self.chosen.iter().find(|path| !is_rival(path) && !files.has(path)) {
            bail!(BadUsage(format!("the case has no `{path}` to use. Write its path as the message about it does.")));
        }
        if let Some(name) = options.ignored_tests.iter().find(|name| !analysis.has_test(name)) {
            bail!(BadUsage(format!("there is no test `{name}`. `--format json` names the tests that ran each line.")));
        }
        if let Some(name) = options.failed_tests.iter().find(|name| summary.n_to_tick > 0 && !analysis.has_test(name)) {
            let names: Vec<_> = analysis.tests_to_tick("").rows.into_iter().take(3).map(|row| row.name).collect();
            bail!(BadUsage(format!(
                "the coverage has no test `{name}`. Its tests are named like {}.",
                some_of(&names)
            )));
        }
        self.screens.check(&analysis)?;
        let method = select_method(&summary, marks.method.as_deref())?.clone();
        let verdicts = Verdicts {
            ruled_out: self.ruled_out.iter().cloned().collect(),
            faults: self.faults.iter().cloned().collect(),
        };
        check(&verdicts, &analysis, &method)?;
        analysis.judge(&Verdicts::standing(&marks.verdicts));

        let lacks = summary.main_methods().filter_map(|method| match &method.state {
            MethodState::Blocked(lack) => Some(&**lack),
            _ => None,
        });
        let lacks = lacks.collect::<Vec<_>>().join(", and ");
        if marks.method.is_none() && !lacks.is_empty() {
            complain(format_args!("note: The ranking has less to go on, as {lacks}."));
        }
        Ok(Ranked { files, analysis, marks, method })
    }

    async fn analyse(&self, files: Vec<Listed>, options: &Options) -> anyhow::Result<(Files, Analysis, Marks)> {
        let spinner = Spinner::new();
        let files = import(files.into_iter().map(Input::from).collect(), &SourceCache::default(), &spinner).await?;
        let mut marks = self.over(files.marks().cloned().unwrap_or_default(), options);
        let mut analysis = Analysis::new(Case::assemble(&files, &marks.options));
        if self.screens.settle(analysis.app(), &mut marks.options.screens) {
            analysis = Analysis::new(Case::assemble(&files, &marks.options));
        }
        if let Some(answers) = self.screens.ask_models(&analysis, marks.options.screens.screen.as_deref())? {
            marks.options.screens.by_model = answers;
            analysis = Analysis::new(Case::assemble(&files, &marks.options));
        }
        // As on the page, a bundle's method gives way if it cannot rank.
        let can_rank = |id: &String| analysis.methods().iter().any(|it| it.id == *id && it.obstacle().is_none());
        marks.method = self.method.clone().or(marks.method.filter(can_rank));
        match &marks.method {
            Some(method) => analysis.run(Some(method), &spinner).await?,
            None => analysis.run_quick(&spinner).await?,
        }
        Ok((files, analysis, marks))
    }

    fn over(&self, mut marks: Marks, flags: &Options) -> Marks {
        let options = &mut marks.options;
        options.report = flags.report.clone().or(options.report.take());
        options.seed = self.seed.unwrap_or(options.seed);
        options.include_test_code |= flags.include_test_code;
        options.ignored_tests.extend(flags.ignored_tests.clone());
        options.failed_tests.extend(flags.failed_tests.clone());
        if !flags.chosen.is_empty() {
            options.chosen.clone_from(&flags.chosen);
        }
        self.screens.apply(&mut options.screens);
        let is_on_request = |id: &String| Recipe::is_meant(id) || id == BLEND_WITHOUT_SCREENS;
        options.screens.recipes.extend(self.method.clone().filter(is_on_request));
        marks.level = self.unit.map_or(marks.level, Level::from);
        for (places, verdict) in [(&self.ruled_out, Verdict::RuledOut), (&self.faults, Verdict::Fault)] {
            marks.verdicts.extend(places.iter().map(|place| (place.clone(), Some(verdict))));
        }
        marks
    }
}

fn check(verdicts: &Verdicts, analysis: &Analysis, method: &Method) -> Result<(), BadUsage> {
    let mut places = verdicts.ruled_out.iter().chain(&verdicts.faults).peekable();
    if places.peek().is_some() && method.id != BLEND {
        return Err(BadUsage(format!("only `{BLEND}` heeds `--rule-out` and `--fault`, and this is `{}`.", method.id)));
    }
    if let Some(Place { path, line }) = places.find(|place| !analysis.has_line(place)) {
        return Err(BadUsage(format!("there is no line {path}:{line}. Write its path as the list does.")));
    }
    match verdicts.ruled_out.intersection(&verdicts.faults).next() {
        Some(Place { path, line }) => Err(BadUsage(format!("{path}:{line} cannot be both sound and at fault."))),
        None => Ok(()),
    }
}

/// The method that was asked for, or else the best that the input allows.
fn select_method<'a>(summary: &'a Summary, wanted: Option<&str>) -> anyhow::Result<&'a Method> {
    let ids = || summary.methods.iter().map(|method| &*method.id).collect::<Vec<_>>().join(", ");
    let method = match wanted {
        Some(id) => {
            let unknown = || BadUsage(format!("there is no method `{id}`. The methods are {}.", ids()));
            Some(summary.methods.iter().find(|method| method.id == id).ok_or_else(unknown)?)
        }
        // Passing over evidence that the user meant to give would be a worse result that looks like the best.
        None => summary.ready_methods().next().filter(|_| summary.open_choices().next().is_none()),
    };
    if let Some(method) = method.filter(|method| method.state == MethodState::Ready) {
        return Ok(method);
    }
    if let Some(choice) = summary.open_choices().next() {
        bail!("files compete. Run again with `--use FILE`, where FILE is one of: {}", choice.candidates.join(", "));
    }
    let obstacles = method.and_then(Method::obstacle).unwrap_or_else(|| summary.obstacles());
    bail!("{obstacles} See `faultlens locate --help` for the inputs.")
}
