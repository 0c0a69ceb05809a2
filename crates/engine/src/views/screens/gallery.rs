//! The report's sentences and the ranked screens.

use faultlens_core::wording::{clip, count};
use faultlens_protocol::Window;
use faultlens_protocol::screens::{Card, Gallery, Likeness, Merit, Offer, ScreenQuery, SentenceRow};
use faultlens_screens::{Combine, Entry, Method, Ranking, Target, sentences};

use super::wireframe::wireframe;
use super::{Publish, Request, ScreenFinder, ScreenImage, parts};
use crate::Analysis;

/// Past so many, only the sentences that are chosen are listed.
const N_SENTENCES: usize = 100;
const N_WORDS: usize = 5;
const N_LABELS: usize = 9;
pub(super) const LABEL_CHARS: usize = 80;

impl ScreenFinder {
    /// The request as it is understood, and the screens inside `window`.
    pub fn gallery(&mut self, analysis: &Analysis, query: &ScreenQuery, window: Window, publish: Publish) -> Gallery {
        let request = self.settle(analysis, query);
        let ranking = self.rank_screens(&request);
        let Request { question, method, .. } = &request;
        let rows = sentences(analysis.report_text().unwrap_or_default()).into_iter().map(|it| SentenceRow {
            is_chosen: question.sentences.contains(&it.text),
            is_title: it.is_title,
            text: it.text,
        });
        let rows: Vec<_> =
            (0..).zip(rows).filter(|(idx, row)| *idx < N_SENTENCES || row.is_chosen).map(|it| it.1).collect();
        let own = question.sentences.iter().filter(|text| rows.iter().all(|row| row.text != **text));
        let offer = |id: &str, label: &str, is_chosen| Offer { id: id.to_owned(), label: label.to_owned(), is_chosen };
        let combines = Combine::ALL.iter().filter(|_| question.sentences.len() > 1);
        let cards = window.of(ranking.entries.iter()).map(|it| card(&request, it.item, &ranking, it, publish));
        Gallery {
            own_words: own.cloned().collect::<Vec<_>>().join(" "),
            methods: Method::ALL.iter().map(|it| offer(it.id(), it.label(), it == method)).collect(),
            combines: combines.map(|it| offer(it.id(), it.label(), *it == question.combine)).collect(),
            ranked_by: ids(&ranking),
            caption: self.caption(&request, &ranking, Target::Screens),
            is_provisional: self.lacks(&request, Target::Screens, request.models).is_some(),
            advice: advice(&request, &ranking, rows.is_empty()).map(str::to_owned),
            total: ranking.entries.len() as u32,
            offset: window.offset,
            cards: cards.collect(),
            sentences: rows,
        }
    }

    /// Such as "8 screens, by words".
    pub(super) fn caption(&self, request: &Request, ranking: &Ranking, target: Target) -> String {
        let things = count(ranking.entries.len(), if target == Target::Screens { "screen" } else { "component" });
        if !request.has_words() || ranking.entries.is_empty() {
            return things;
        }
        let by = match parts(ranking).into_iter().map(ground).collect::<Vec<_>>().as_slice() {
            [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            one => one.concat(),
        };
        match self.lacks(request, target, request.models).map(|needs| needs.pictures.len()) {
            None => format!("{things}, by {by}"),
            Some(0) => format!("{things}, by {by} so far"),
            Some(n_pictures) => format!("{things}, by {by} so far; {} to go", count(n_pictures, "picture")),
        }
    }
}

fn ground(method: Method) -> String {
    method.label().to_lowercase()
}

pub(super) fn ids(ranking: &Ranking) -> Vec<String> {
    parts(ranking).iter().map(|it| it.id().to_owned()).collect()
}

fn advice(request: &Request, ranking: &Ranking, lacks_report: bool) -> Option<&'static str> {
    let (screens, models) = (request.app.screens(), request.models);
    let has_dumps = screens.iter().any(|it| it.hierarchy.is_some());
    let has_screenshots = screens.iter().any(|it| it.screenshot.is_some());
    Some(match request.method {
        _ if !request.has_words() && lacks_report => {
            "Give the bug report, or say what went wrong, to rank these screens."
        }
        _ if !request.has_words() => "Tick a sentence, or say what went wrong, to rank these screens.",
        _ if !has_dumps && !models.image => {
            "Screenshots have no words to match. Rank them with the image model, or add each one's XML dump."
        }
        Method::Image if !has_screenshots => {
            "The image model needs screenshots. Add one for each dump, under its name."
        }
        Method::Sentence if !models.sentence => "The sentence model is not loaded, so the words rank for now.",
        Method::Image if !models.image => "The image model is not loaded, so the words rank for now.",
        Method::Fusion if !models.sentence && !models.image => "No model is loaded, so the words rank alone.",
        Method::Lexical if ranking.entries.iter().all(|it| !it.is_matched) => {
            "No screen has any of these words. Try other words, or a model, which goes by their meaning."
        }
        _ => return None,
    })
}

pub(super) fn merit(ranking: &Ranking, entry: &Entry) -> Merit {
    if !entry.is_matched {
        return Merit::default();
    }
    let mut notes: Vec<_> = match parts(ranking).as_slice() {
        [Method::Lexical] => Vec::new(),
        [_] => vec![format!("similarity {:.2}", entry.score)],
        _ => entry.ranks.iter().filter_map(|&(method, rank)| Some(format!("{} #{}", ground(method), rank?))).collect(),
    };
    notes.extend(entry.handicap.map(|_| "counts less".to_owned()));
    let words = entry.words.iter().take(N_WORDS).map(|it| clip(&it.word, LABEL_CHARS)).collect();
    Merit { rank: Some(entry.rank), words, closest: None, notes, caveat: entry.handicap.map(str::to_owned) }
}

/// The screen is the entry's own, or one of its structure.
pub(super) fn card(request: &Request, screen_idx: usize, ranking: &Ranking, entry: &Entry, publish: Publish) -> Card {
    let screen = &request.app.screens()[screen_idx];
    let likeness = request.frame(screen).and_then(|frame| {
        let image = screen.screenshot.clone().map(ScreenImage::Screenshot);
        let image = image.or_else(|| wireframe(screen, frame).map(ScreenImage::Wireframe))?;
        Some(Likeness { address: publish(image), size: frame.into() })
    });
    let components = screen.hierarchy.iter().filter(|_| likeness.is_none()).flat_map(|it| it.components());
    let closest = entry.best_component.filter(|_| entry.words.is_empty());
    let closest = closest.and_then(|position| screen.hierarchy.as_ref()?.component(position));
    Card {
        id: screen.id.clone(),
        title: clip(&screen.title(), LABEL_CHARS),
        labels: components.take(N_LABELS).map(|(_, node)| node.label()).collect(),
        likeness,
        n_alike: entry.alike.len() as u32,
        merit: Merit { closest: closest.map(|node| node.label()), ..merit(ranking, entry) },
    }
}
