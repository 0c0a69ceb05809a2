//! Which vectors to make next. What is quick comes first, so that the order improves as early as it can.

use faultlens_core::models::Model;
use faultlens_protocol::ModelRanking;
use faultlens_protocol::encoding::{self, Item};
use faultlens_protocol::screens::{Chore, ScreenQuery};
use faultlens_screens::{Method, Models, Needs, Screenshot, Target};

use super::{Request, ScreenFinder, parts};
use crate::Analysis;

/// A picture takes seconds, and a new query waits for the batch in hand.
const N_BATCH_PICTURES: usize = 16;
/// Locate is told the components of this many screens, or of the best alone where they would have to be cropped.
const N_FOLLOWED: usize = 4;

const SENTENCE: Models = Models { sentence: true, image: false };

impl ScreenFinder {
    /// The next thing to do for this query and this screen, with the images that it names.
    pub fn chore(
        &mut self,
        analysis: &Analysis,
        query: &ScreenQuery,
        screen: Option<&str>,
    ) -> (Chore, Vec<Screenshot>) {
        let request = self.settle(analysis, query);
        if !request.has_words() || !(request.models.sentence || request.models.image) {
            return (Chore::Done(None), Vec::new());
        }
        let quick = request.models.sentence.then_some(SENTENCE);
        let missing = quick.into_iter().chain([request.models]).find_map(|it| self.missing(&request, it, screen));
        match missing {
            Some(needs) => self.hand_out(needs),
            None => (Chore::Done(self.for_locate(&request)), Vec::new()),
        }
    }

    /// Takes the vectors of a [`Chore::Encode`], in the order of its items.
    pub fn learn(&mut self, batch_id: u32, vectors: impl IntoIterator<Item = Vec<f32>>) {
        let Some(Needs { texts, captions, pictures }) = self.awaited.take_if(|_| batch_id == self.n_batches) else {
            return;
        };
        let mut vectors = vectors.into_iter();
        texts.into_iter().zip(&mut vectors).for_each(|(text, vector)| self.vectors.add_text(text, vector));
        captions.into_iter().zip(&mut vectors).for_each(|(text, vector)| self.vectors.add_caption(text, vector));
        pictures.into_iter().zip(vectors).for_each(|(picture, vector)| self.vectors.add_picture(picture, vector));
        self.last = None;
    }

    pub(super) fn lacks(&self, request: &Request, target: Target, models: Models) -> Option<Needs> {
        Some(self.vectors.missing(request.app.needs(&request.question, target, models))).filter(|it| !it.is_empty())
    }

    /// The screens come first, since their order says whose components are wanted.
    fn missing(&mut self, request: &Request, models: Models, screen: Option<&str>) -> Option<Needs> {
        self.lacks(request, Target::Screens, models).or_else(|| {
            let mut screens = self.shown(request, screen).into_iter().chain(self.followed(request));
            screens.find_map(|screen| self.lacks(request, Target::Components(screen), models))
        })
    }

    fn followed(&mut self, request: &Request) -> Vec<usize> {
        let n_followed = if request.models.image { 1 } else { N_FOLLOWED };
        self.rank_screens(request).entries.iter().take(n_followed).map(|entry| entry.item).collect()
    }

    fn hand_out(&mut self, mut needs: Needs) -> (Chore, Vec<Screenshot>) {
        let model = if needs.texts.is_empty() { Model::Siglip } else { Model::MiniLm };
        if model == Model::MiniLm {
            needs = Needs { texts: needs.texts, ..Needs::default() };
        }
        needs.pictures.truncate(N_BATCH_PICTURES);
        let mut items: Vec<_> = needs.texts.iter().chain(&needs.captions).cloned().map(Item::Text).collect();
        let mut images = Vec::new();
        for picture in &needs.pictures {
            // The crops of one screenshot follow each other.
            if images.last() != Some(&picture.screenshot) {
                images.push(picture.screenshot.clone());
            }
            let crop = picture.crop.map(|it| [it.left, it.top, it.right, it.bottom].map(|edge| edge.max(0) as u32));
            items.push(Item::Picture { image: images.len() as u32 - 1, crop });
        }
        self.n_batches += 1;
        self.awaited = Some(needs);
        (Chore::Encode(self.n_batches, encoding::Request { model, items }), images)
    }

    fn for_locate(&mut self, request: &Request) -> Option<ModelRanking> {
        let (ranking, followed) = (self.rank_screens(request), self.followed(request));
        let components = |screen| {
            let entries = self.rank(request, Target::Components(screen)).entries;
            entries.iter().filter(|it| it.is_matched).map(|it| it.item as u32).collect()
        };
        let screens = ranking.entries.iter().filter(|it| it.is_matched).map(|entry| {
            let name = request.app.screens()[entry.item].id.clone();
            (name, if followed.contains(&entry.item) { components(entry.item) } else { Vec::new() })
        });
        let sentences = request.question.sentences.clone();
        (parts(&ranking) != [Method::Lexical]).then(|| ModelRanking { sentences, screens: screens.collect() })
    }
}
