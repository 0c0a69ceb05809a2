//! The answers of the App screens view. They rank from the vectors that are at hand, and say which are missing.

mod chores;
mod gallery;
mod stage;
mod trail;
mod wireframe;

use std::rc::Rc;
use std::sync::Arc;

use faultlens_core::models::Model;
use faultlens_protocol::screens::ScreenQuery;
use faultlens_screens::{App, Method, Models, Needs, Question, Ranking, Screen, Screenshot, Target, Vectors};

use crate::Analysis;

/// An image that the page is to show.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ScreenImage {
    /// The user's own.
    Screenshot(Screenshot),
    /// An SVG document.
    Wireframe(String),
}

/// Gives the address at which the page finds an image.
pub type Publish<'a> = &'a mut dyn FnMut(ScreenImage) -> String;

/// What the view keeps between questions. Vectors go by content, so they outlast a change of the case.
#[derive(Default)]
pub struct ScreenFinder {
    vectors: Vectors,
    /// The models that the vectors are of.
    models: Vec<Model>,
    /// How many batches have been handed out, and the last of them.
    n_batches: u32,
    awaited: Option<Needs>,
    /// Scrolling and choosing ask for the same order again and again.
    last: Option<(Request, Rc<Ranking>)>,
}

/// A [`ScreenQuery`], with all that it leaves open settled.
#[derive(Clone)]
struct Request {
    app: Arc<App>,
    question: Question,
    method: Method,
    /// The models that the method uses and that are loaded.
    models: Models,
}

impl Request {
    /// The size of a screen's image. A dump may cover only a part of the display, so wireframes share the largest size.
    fn frame(&self, screen: &Screen) -> Option<(u32, u32)> {
        let frames = self.app.screens().iter().filter(|it| it.screenshot.is_none()).filter_map(Screen::frame);
        match &screen.screenshot {
            Some(screenshot) => screen.frame().or(Some(screenshot.size())),
            None => frames.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))),
        }
    }

    /// Whether there is anything to rank by.
    fn has_words(&self) -> bool {
        !self.question.queries().is_empty()
    }
}

impl ScreenFinder {
    fn settle(&mut self, analysis: &Analysis, query: &ScreenQuery) -> Request {
        // A model that has been put away has no say in the fusion.
        for gone in std::mem::replace(&mut self.models, query.models.clone()) {
            match gone {
                _ if query.models.contains(&gone) => continue,
                Model::MiniLm => self.vectors = Vectors::default(),
                Model::Siglip => self.vectors.forget_image_model(),
            }
            (self.last, self.awaited) = (None, None);
        }
        let usual = if query.models.is_empty() { Method::Lexical } else { Method::Fusion };
        let method = query.method.as_ref().and_then(|id| id.parse().ok()).unwrap_or(usual);
        let question = analysis.case.evidence.question_of(&query.sentences, &query.combine);
        let models = Models {
            sentence: method.models().sentence && query.models.contains(&Model::MiniLm),
            image: method.models().image && query.models.contains(&Model::Siglip),
        };
        Request { app: analysis.case.evidence.app.clone(), question, method, models }
    }

    /// By the words, for as long as the method's vectors are not all there.
    fn rank(&self, request: &Request, target: Target) -> Ranking {
        let by = |method| request.app.rank(&request.question, target, method, &self.vectors);
        by(request.method).or_else(|_| by(Method::Lexical)).expect("words need no vector")
    }

    fn rank_screens(&mut self, request: &Request) -> Rc<Ranking> {
        let is_same = |it: &Request| {
            Arc::ptr_eq(&it.app, &request.app) && it.question == request.question && it.method == request.method
        };
        if let Some((_, ranking)) = self.last.as_ref().filter(|last| is_same(&last.0)) {
            return ranking.clone();
        }
        let ranking = Rc::new(self.rank(request, Target::Screens));
        self.last = Some((request.clone(), ranking.clone()));
        ranking
    }

    /// The screen of this name, or else the best.
    fn shown(&mut self, request: &Request, name: Option<&str>) -> Option<usize> {
        name.and_then(|name| request.app.find(name)).or_else(|| Some(self.rank_screens(request).entries.first()?.item))
    }
}

/// The methods behind an order.
fn parts(ranking: &Ranking) -> Vec<Method> {
    if ranking.parts.is_empty() { vec![ranking.method] } else { ranking.parts.clone() }
}
