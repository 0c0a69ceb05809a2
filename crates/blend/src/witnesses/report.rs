//! The report's words against the code, from the file down to the line. Its title counts apart, and its stack traces
//! are left to their own witness.

use std::collections::BTreeSet;

use faultlens_core::wording::number;
use faultlens_core::{Detail, Evidence, FileId, Location};
use faultlens_retrieval::{PassageScores, Query};

use super::mentions::Mentions;
use super::{Witness, quoted};
use crate::Signal;
use crate::clues::Clues;
use crate::field::{Field, WINDOW_RADIUS, decay};
use crate::frames::Traces;
use crate::pool::{FileMatches, Member, Pool, Unit, scaled};
use crate::score::Table;

const N_WORDS_NAMED: usize = 12;
/// Beside a stack trace, a text with fewer words than this is the error's message and no description. Its best match
/// would outweigh the trace, so it counts in proportion.
const N_WORDS_TRUSTED: f32 = 25.0;

pub(super) struct Words {
    whole: Text,
    title: Text,
    windows: PassageScores,
    trust: f32,
}

struct Text {
    query: Query,
    mentions: Mentions,
    files: FileMatches,
    /// Scores by the pool's members.
    bodies: Vec<f32>,
    names: Vec<f32>,
    owners: Vec<f32>,
}

impl Text {
    fn new(clues: &Clues<'_>, text: &str) -> Self {
        let query = Query::new(text);
        let (files, mentions) = (FileMatches::new(clues, &query), Mentions::new(text));
        Self { query, mentions, files, bodies: Vec::new(), names: Vec::new(), owners: Vec::new() }
    }

    fn names_owner(&self, member: &Member<'_>) -> f32 {
        member.owners().map(|name| self.mentions.weight(name)).into_iter().fold(0.0, f32::max)
    }
}

impl Words {
    pub(super) fn new(clues: &Clues<'_>, Traces { stacks, prose }: &Traces) -> Option<Self> {
        let title = prose.lines().find(|line| line.contains(char::is_alphanumeric))?;
        let whole = Text::new(clues, prose);
        let trust = if stacks.is_empty() { 1.0 } else { (whole.query.n_words() as f32 / N_WORDS_TRUSTED).min(1.0) };
        Some(Self { whole, title: Text::new(clues, title), windows: PassageScores::default(), trust })
    }

    /// How surely the report names a function: beside its class, or in the title.
    fn names_function(&self, member: &Member<'_>) -> f32 {
        let n_ways = f32::from(self.whole.names_owner(member) > 0.0) + f32::from(self.title.mentions.has(member.name));
        if member.is_constructor() { 0.0 } else { self.whole.mentions.weight(member.name) * n_ways }
    }
}

impl Witness for Words {
    fn evidence(&self) -> Evidence {
        Evidence::Report
    }

    fn name_files(&self, clues: &Clues<'_>, files: &mut BTreeSet<FileId>) {
        files.extend(self.whole.files.best(40).chain(self.title.files.best(10)));
        files.extend(clues.files().filter(|it| self.whole.mentions.has(it.1.stem())).map(|it| it.0).take(100));
    }

    fn name_units(&mut self, _: &Clues<'_>, pool: &Pool<'_>, units: &mut BTreeSet<Unit>) {
        for (text, n_units) in [(&mut self.whole, 120), (&mut self.title, 40)] {
            text.bodies = scaled(PassageScores::new(&text.query, &pool.bodies).words);
            text.names = scaled(PassageScores::new(&text.query, &pool.names).words);
            text.owners = pool.match_owners(&text.query);
            units.extend(pool.best(n_units, |idx, member| {
                text.bodies[idx] + text.files.of(member.unit.file) + 0.4 * (text.names[idx] + text.owners[idx])
            }));
        }
        units.extend(pool.best(60, |_, member| self.names_function(member)));
        units.extend(self.whole.files.best(3).map(|file| Unit { file, function: None }));
    }

    fn testify(&mut self, _: &Clues<'_>, field: &Field<'_>, table: &mut Table) {
        let (whole, title) = (&self.whole, &self.title);
        table.set_by_member(field, Signal::ReportFile, |_, it| {
            (whole.files.of(it.unit.file) + title.files.of(it.unit.file)) / 2.0
        });
        table.set_by_member(field, Signal::ReportType, |idx, it| {
            (title.owners[idx] + whole.names_owner(it) + f32::from(title.names_owner(it) > 0.0)) / 3.0
        });
        table.set_by_member(field, Signal::ReportFunction, |idx, _| (whole.bodies[idx] + title.bodies[idx]) / 2.0);
        table.set_by_member(field, Signal::ReportName, |idx, it| (title.names[idx] + self.names_function(it)) / 3.0);

        let [lines, title_lines] = [whole, title].map(|text| PassageScores::new(&text.query, &field.lines));
        let [windows, title_windows] = [whole, title].map(|text| PassageScores::new(&text.query, &field.windows));
        let mix = |a: &[f32], b: &[f32], share_of_a: f32| -> Vec<f32> {
            let pairs = scaled(a.to_vec()).into_iter().zip(scaled(b.to_vec()));
            pairs.map(|(a, b)| a * share_of_a + b * (1.0 - share_of_a)).collect()
        };
        let window = mix(&windows.words, &title_windows.words, 2.0 / 3.0);
        let (wider, line) = (field.spread(&window, decay(8.0)), mix(&lines.words, &title_lines.words, 0.5));
        let identifiers = field.rarest(|name| whole.mentions.has_as_code(name));
        table.set(Signal::ReportWindow, |idx| (window[idx] + wider[idx]) / 2.0);
        table.set(Signal::ReportLine, |idx| line[idx]);
        table.set(Signal::ReportIdentifier, |idx| identifiers[idx]);
        table.scale(Evidence::Report, self.trust);
        self.windows = windows;
    }

    fn explain(&self, clues: &Clues<'_>, at: Location) -> (Vec<String>, Vec<Detail>) {
        let (file, Text { query, mentions, files, .. }) = (clues.file(at.file), &self.whole);
        let mut words = query.shares(&self.windows.parts(query, file.around(at.line, WINDOW_RADIUS)));
        words.truncate(N_WORDS_NAMED);
        for word in &mut words {
            let in_report = clues.report.and_then(|report| report.query.matches(&word.word).pop());
            word.word_idx = in_report.map_or(u32::MAX, |it| it.1);
        }
        let places = [file.function_name(file.line(at.line).function), Some(file.stem())];
        let sentences = [
            quoted(words.iter().map(|it| &it.word)).map(|words| format!("The lines around it have {words}.")),
            quoted(places.into_iter().flatten().filter(|name| mentions.has_as_code(name)))
                .map(|names| format!("The report names {names}.")),
            files.order.iter().position(|&it| it == at.file).map(|idx| {
                format!("Its file is match {} of {}.", number(idx as u64 + 1), number(files.order.len() as u64))
            }),
        ];
        let words = (!words.is_empty()).then(|| Detail::Words { title: "Around this line".to_owned(), words });
        (sentences.into_iter().flatten().collect(), Vec::from_iter(words))
    }
}
