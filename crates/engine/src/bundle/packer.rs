//! Turns files that have been read into the parts of a bundle.

use std::borrow::Cow;
use std::collections::BTreeSet;

use faultlens_core::Diagnostic;
use faultlens_formats::{Site, TestCase, TestResult};
use faultlens_protocol::{InputName, Marks, Options, Place, ScreenOptions, Verdicts};
use foldhash::HashMap;

use super::contents::{Contents, Held, Record, matrix_entry, screen_entry, source_entry, trace_entry};
use super::{Bundle, CONTENTS, Part};
use crate::Files;
use crate::import::{Content, File};
use crate::privacy::machine::Machine;
use crate::privacy::secrets;

pub(super) struct Packer<'a> {
    /// Set for a bundle that is shared. Otherwise all is taken as it is.
    machine: Option<&'a Machine>,
    bundle: Bundle,
    records: Vec<Record>,
    stretches: Vec<(String, Vec<u32>)>,
    stretch_idxs: HashMap<(&'a str, Cow<'a, [u32]>), usize>,
}

impl<'a> Packer<'a> {
    pub(super) fn new(machine: Option<&'a Machine>) -> Self {
        let is_shared = machine.is_some();
        let bundle = Bundle { parts: vec![], is_shared, masked: vec![], notes: vec![] };
        Self { machine, bundle, records: vec![], stretches: vec![], stretch_idxs: HashMap::default() }
    }

    pub(super) fn add(&mut self, name: &InputName, file: &'a File) {
        let bits = |matrix| (matrix_entry(self.records.len()), Part::Bits(matrix));
        self.bundle.parts.extend(match &file.content {
            Content::Source(parsed) => Some((source_entry(name), Part::Source(name.clone(), parsed.clone()))),
            Content::Coverage(file) => Some(bits(file.coverage.matrix.clone())),
            Content::GzoltarMatrix(rows) => Some(bits(rows.matrix.clone())),
            Content::Trace(file) => Some((trace_entry(self.records.len()), Part::Bytes(file.bytes.clone()))),
            Content::Dump(dump) => Some((screen_entry(self.records.len(), "xml"), Part::Text(dump.to_xml()))),
            Content::Screenshot(it) => Some((screen_entry(self.records.len(), "image"), Part::Picture(it.clone()))),
            Content::Resource(it) => Some((source_entry(name), Part::Resource(name.clone(), it.clone()))),
            _ => None,
        });
        let origin = name.relative();
        let content = match &file.content {
            Content::Source(_) => Held::Source,
            Content::Coverage(file) => Held::Coverage {
                format: file.format,
                tests: file.coverage.tests.iter().map(|test| self.text(origin, test)).collect(),
                outcomes: file.coverage.outcomes.clone(),
                lines: file.coverage.stretches.iter().map(|it| self.stretch(&it.unit, Cow::from(&*it.lines))).collect(),
                source_name: file.coverage.source_name.clone(),
            },
            Content::GzoltarMatrix(rows) => {
                Held::GzoltarMatrix { outcomes: rows.outcomes.clone(), n_columns: rows.matrix.n_columns() }
            }
            Content::GzoltarSpectra(sites) => Held::GzoltarSpectra { lines: self.lines(sites.iter()) },
            Content::GzoltarTests(tests) => Held::GzoltarTests(self.tests(origin, tests)),
            Content::FailingTests(tests) => Held::FailingTests(self.tests(origin, tests)),
            Content::Outcomes(file) => {
                let case = |case: &TestCase| {
                    let [class, name, message] =
                        [&case.class, &case.name, &case.message].map(|it| self.text(origin, it));
                    TestCase { class, name, outcome: case.outcome, message }
                };
                Held::Outcomes { format: file.format, cases: file.cases.iter().map(case).collect() }
            }
            Content::Ranking(rows) => Held::Ranking {
                lines: self.lines(rows.iter().map(|row| &row.0)),
                scores: rows.iter().map(|row| row.1).collect(),
            },
            Content::Report(text) => Held::Report(self.report(origin, text)),
            Content::Truth(sites) => Held::Truth { lines: self.lines(sites.iter()) },
            Content::Trace(_) => Held::Trace,
            Content::Dump(_) => Held::Dump,
            Content::Screenshot(_) => Held::Screenshot,
            Content::Resource(_) => Held::Resource,
            Content::Unusable(role) => Held::Unusable(*role),
            Content::OtherCoverage(_) | Content::Unknown => Held::Unknown,
        };
        let diagnostic = |it: &Diagnostic| Diagnostic { file: None, cause: self.text(origin, &it.cause), ..it.clone() };
        let diagnostics = file.diagnostics.iter().map(diagnostic).collect();
        self.records.push(Record { name: name.clone(), content, diagnostics });
    }

    /// The marks in the bundle's terms, without what was taken back. `chosen` names the files that won over rivals.
    pub(super) fn marks<'c>(&mut self, marks: &Marks, chosen: impl Iterator<Item = &'c str>) -> Marks {
        const ORIGIN: &str = "the settings";
        let options = &marks.options;
        let mut tests = |names: &BTreeSet<String>| names.iter().map(|name| self.text(ORIGIN, name)).collect();
        let options = Options {
            ignored_tests: tests(&options.ignored_tests),
            failed_tests: tests(&options.failed_tests),
            report: options.report.as_ref().map(|text| self.report("the report", text)),
            chosen: chosen.map(str::to_owned).collect(),
            screens: self.screen_options(&options.screens),
            ..options.clone()
        };
        let place = |place: &Place| Place { path: self.path(&place.path), line: place.line };
        let Verdicts { ruled_out, faults } = Verdicts::standing(&marks.verdicts);
        let standing = marks.verdicts.iter().filter(|(place, _)| ruled_out.contains(place) || faults.contains(place));
        Marks {
            options,
            verdicts: standing.map(|(at, verdict)| (place(at), *verdict)).collect(),
            selection: marks.selection.as_ref().map(place),
            ..marks.clone()
        }
    }

    fn screen_options(&mut self, options: &ScreenOptions) -> ScreenOptions {
        let mut options = options.clone();
        let asked = options.by_model.iter_mut().map(|ranking| &mut ranking.sentences);
        for sentence in options.sentences.iter_mut().chain(asked).flatten() {
            *sentence = self.text("the report", sentence);
        }
        options
    }

    pub(super) fn finish(mut self, files: &Files, marks: Option<Marks>) -> Bundle {
        let base = files.bare_root.clone().flatten();
        let contents = Contents { marks, base, files: self.records, stretches: self.stretches };
        let json = serde_json::to_string(&contents).expect("the contents are plain data");
        self.bundle.parts.insert(0, (CONTENTS.to_owned(), Part::Text(json)));
        self.bundle
    }

    fn path(&self, path: &str) -> String {
        self.machine.map_or_else(|| path.to_owned(), |machine| machine.path(path))
    }

    /// A text that a tool or a person wrote, and that `origin` holds.
    fn text(&mut self, origin: &str, text: &str) -> String {
        let Some(machine) = self.machine else { return text.to_owned() };
        let masked = secrets::mask("", text);
        self.bundle.masked.extend(matches!(masked, Cow::Owned(_)).then(|| origin.to_owned()));
        machine.text(&masked)
    }

    fn report(&mut self, origin: &str, text: &str) -> String {
        if self.machine.is_some_and(|machine| machine.text(text) != text) {
            let cause = "Absolute paths in the report are shortened.";
            self.bundle.notes.push(Diagnostic::note(cause, "Scores by its words can differ a little for that."));
        }
        self.text(origin, text)
    }

    fn tests(&mut self, origin: &str, tests: &[TestResult]) -> Vec<TestResult> {
        let test = |test: &TestResult| {
            let [name, message] = [&test.name, &test.message].map(|it| self.text(origin, it));
            TestResult { name, outcome: test.outcome, message }
        };
        tests.iter().map(test).collect()
    }

    fn lines(&mut self, sites: impl Iterator<Item = &'a Site>) -> Vec<usize> {
        let sites: Vec<_> = sites.collect();
        let stretch = |same: &[&'a Site]| self.stretch(&same[0].unit, same.iter().map(|site| site.line).collect());
        sites.chunk_by(|a, b| a.unit == b.unit).map(stretch).collect()
    }

    fn stretch(&mut self, unit: &'a str, lines: Cow<'a, [u32]>) -> usize {
        let key = (unit, lines);
        if let Some(&idx) = self.stretch_idxs.get(&key) {
            return idx;
        }
        self.stretches.push((self.path(unit), key.1.to_vec()));
        self.stretch_idxs.insert(key, self.stretches.len() - 1);
        self.stretches.len() - 1
    }
}
