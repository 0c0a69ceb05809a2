//! A method with the models that it runs.

use faultlens_core::Diagnostic;
use faultlens_core::models::Model;
use faultlens_embed::Input;
use faultlens_screens::{self as screens, App, Method, Picture, Question, Ranking, Target, Vectors};

use crate::models::Models;

/// What `--method` takes.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Choice {
    /// Shared words. It needs no model
    Lexical,
    /// The sentence model, on the screens' texts
    Sentence,
    /// The image model, on screenshots and on components cut out of them
    Image,
    /// Words and the sentence model
    FusionText,
    /// Words, the sentence model, and the image model if it is on this machine
    Fusion,
}

pub struct Ranker<'a> {
    models: &'a Models,
    pub method: Method,
    wanted: screens::Models,
    vectors: Vectors,
}

impl<'a> Ranker<'a> {
    /// With no choice, it is the fusion of the models that are on this machine, or lexical if there is none.
    pub fn new(choice: Option<Choice>, models: &'a Models) -> Self {
        let [sentence, image] = [Model::MiniLm, Model::Siglip].map(|model| models.is_at_hand(model));
        let (method, sentence, image) = match choice {
            None if sentence || image => (Method::Fusion, sentence, image),
            None | Some(Choice::Lexical) => (Method::Lexical, false, false),
            Some(Choice::Sentence) => (Method::Sentence, true, false),
            Some(Choice::Image) => (Method::Image, false, true),
            Some(Choice::FusionText) => (Method::Fusion, true, false),
            Some(Choice::Fusion) => (Method::Fusion, true, image),
        };
        Self { models, method, wanted: screens::Models { sentence, image }, vectors: Vectors::default() }
    }

    /// Runs the models on what they have not seen. One that fails does not keep the other from running.
    pub fn encode(&mut self, app: &App, question: &Question, target: Target) -> anyhow::Result<()> {
        let needs = self.vectors.missing(app.needs(question, target, self.wanted));
        let embed = |model, inputs: Vec<Input<'_>>| {
            if inputs.is_empty() { Ok(Vec::new()) } else { self.models.embed(model, &inputs) }
        };
        let of_texts = embed(Model::MiniLm, texts(&needs.texts).collect());
        let of_image = embed(Model::Siglip, texts(&needs.captions).chain(needs.pictures.iter().map(picture)).collect());
        let of_texts = of_texts.map(|vectors| {
            needs.texts.into_iter().zip(vectors).for_each(|(text, vector)| self.vectors.add_text(text, vector));
        });
        let mut vectors = of_image?.into_iter();
        needs.captions.into_iter().zip(&mut vectors).for_each(|(text, vector)| self.vectors.add_caption(text, vector));
        needs.pictures.into_iter().zip(vectors).for_each(|(picture, vector)| self.vectors.add_picture(picture, vector));
        of_texts
    }

    pub fn rank(&self, app: &App, question: &Question, target: Target) -> Result<Ranking, Diagnostic> {
        app.rank(question, target, self.method, &self.vectors)
    }
}

fn texts(texts: &[String]) -> impl Iterator<Item = Input<'_>> {
    texts.iter().map(|text| Input::Text(text))
}

fn picture(picture: &Picture) -> Input<'_> {
    let crop = picture.crop.map(|it| [it.left, it.top, it.right, it.bottom].map(i32::unsigned_abs));
    Input::Picture { bytes: picture.screenshot.bytes(), crop }
}
