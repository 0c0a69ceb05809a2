//! Cuts a report into sentences, and picks those that say what was observed.

mod cues;
mod prose;

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use self::cues::{Section, Words};

/// No more are chosen by default. A report seldom has as many, and an encoder reads only so much.
const MOST_OBSERVED: usize = 6;

/// One sentence of a report's prose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// Its bytes in the report.
    pub span: Range<usize>,
    /// Its words, without markup and addresses.
    pub text: String,
    /// Whether it is in the first line.
    pub is_title: bool,
    /// Whether it seems to say what was observed. At least one sentence does.
    pub is_observed: bool,
}

/// The sentences of a report. Headings, code, logs and stack traces are none.
pub fn sentences(report: &str) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    let (mut section, mut n_in_section, mut n_observed) = (Section::Description, 0, 0);
    for (idx, mut passage) in prose::passages(report).into_iter().enumerate() {
        if let Some((next, n_bytes)) = cues::heading(&report[passage.clone()], idx == 0) {
            (section, n_in_section) = (next, 0);
            passage.start += n_bytes;
        }
        let is_title = idx == 0 && section == Section::Description;
        // A line break would end a sentence, as would an image's `!`. What replaces them is as long, so spans hold.
        let unwrapped = report[passage.clone()].replace(['\r', '\n'], " ").replace("![", "X[");
        for (at, sentence) in unwrapped.split_sentence_bound_indices() {
            let sentence = &report[passage.start + at..][..sentence.len()];
            let text = prose::plain(sentence);
            if !text.chars().any(char::is_alphabetic) {
                continue;
            }
            let start = passage.start + at + sentence.len() - sentence.trim_start().len();
            let is_observed = n_observed < MOST_OBSERVED && is_observed(&text, is_title, section, n_in_section);
            n_observed += usize::from(is_observed);
            n_in_section += usize::from(!is_title);
            sentences.push(Sentence { span: start..start + sentence.trim().len(), text, is_title, is_observed });
        }
    }
    if let (0, Some(first)) = (n_observed, sentences.first_mut()) {
        first.is_observed = true;
    }
    sentences
}

/// Whether a description is of a crash, and not of something that is shown wrongly.
pub(crate) fn speaks_of_crash(text: &str) -> bool {
    Words::new(text).has_crash()
}

fn is_observed(text: &str, is_title: bool, section: Section, n_before: usize) -> bool {
    let words = Words::new(text);
    let is_statement = !words.is_wish() && !words.is_aside() && !text.ends_with('?');
    let is_symptom = is_statement && words.has_symptom();
    match section {
        _ if is_title => !words.is_wish() || words.has_symptom(),
        Section::Observed => is_symptom || n_before == 0 && !words.is_aside(),
        Section::Description => is_symptom || is_statement && words.tells_a_consequence(),
        Section::Steps => is_symptom,
        Section::Expected => is_symptom && words.has_contrast(),
        Section::Other => false,
    }
}
