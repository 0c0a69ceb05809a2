//! Scores by the likeness of embeddings.

use faultlens_core::Diagnostic;

use super::{Candidates, Scores};
use crate::phrases::{Component, Role};
use crate::vectors::cosine;
use crate::{Method, Models, Needs, Picture, Screen, Vectors};

/// Filler has no meaning to compare.
fn phrase(component: &Component) -> Option<&String> {
    Some(&component.phrase).filter(|phrase| component.role != Role::Filler && !phrase.is_empty())
}

fn phrases(screen: &Screen) -> impl Iterator<Item = &String> {
    screen.wording.components.iter().filter_map(phrase)
}

fn texts(candidates: Candidates<'_>) -> Vec<&String> {
    match candidates {
        Candidates::Components(screen) => phrases(screen).collect(),
        Candidates::Screens(app) => {
            let texts = app.screens().iter().flat_map(|screen| phrases(screen).chain([&screen.wording.text]));
            texts.filter(|text| !text.is_empty()).collect()
        }
    }
}

/// Each candidate's picture.
fn pictures(candidates: Candidates<'_>) -> Vec<Option<Picture>> {
    let picture = |screen: &Screen, crop| Some(Picture { screenshot: screen.screenshot.clone()?, crop });
    match candidates {
        Candidates::Screens(app) => app.screens().iter().map(|screen| picture(screen, None)).collect(),
        Candidates::Components(screen) => {
            let crop = |component: &Component| picture(screen, Some(screen.crop(component.position)?));
            candidates.components().iter().map(crop).collect()
        }
    }
}

pub(super) fn needs(candidates: Candidates<'_>, queries: &[String], models: Models) -> Needs {
    let mut needs = Needs::default();
    if models.sentence && !queries.is_empty() {
        needs.texts = texts(candidates).into_iter().cloned().collect();
        needs.texts.extend(needs.texts.first().map_or(&[][..], |_| queries).iter().cloned());
    }
    if models.image && !queries.is_empty() {
        needs.pictures = pictures(candidates).into_iter().flatten().collect();
        needs.captions = needs.pictures.first().map_or(Vec::new(), |_| queries.to_vec());
    }
    needs
}

/// The scores of the sentence model or the image model.
pub(super) fn scores(
    candidates: Candidates<'_>,
    queries: &[String],
    method: Method,
    vectors: &Vectors,
) -> Result<Scores, Diagnostic> {
    let needs = needs(candidates, queries, method.models());
    if queries.is_empty() {
        return Err(Diagnostic::error("There is no description to rank by.", "Say what was observed."));
    } else if needs.is_empty() {
        return Err(nothing_to_see(candidates, method));
    } else if !vectors.missing(needs).is_empty() {
        return Err(Diagnostic::error(format!("The {} model has not run.", method.id()), "Load it, or rank by words."));
    }
    let mean = |score: &dyn Fn(&String) -> Option<f64>| {
        queries.iter().map(score).sum::<Option<f64>>().map(|sum| sum / queries.len() as f64)
    };
    let of_texts = |query: &String, text: &String| cosine(vectors.texts.get(query), vectors.texts.get(text));
    // The whole text says what a screen is for, but blurs the one label that a report names.
    let of_screen = |query: &String, screen: &Screen| {
        let best = phrases(screen).filter_map(|phrase| of_texts(query, phrase)).reduce(f64::max);
        let whole = of_texts(query, &screen.wording.text).or(best)?;
        Some(f64::midpoint(whole, best.unwrap_or(whole)))
    };
    let of_picture = |query: &String, picture: &Option<Picture>| {
        cosine(vectors.captions.get(query), vectors.pictures.get(picture.as_ref()?))
    };
    Ok(match (method, candidates) {
        (Method::Image, _) => pictures(candidates).iter().map(|it| mean(&|query| of_picture(query, it))).collect(),
        (_, Candidates::Screens(app)) => app.screens().iter().map(|it| mean(&|query| of_screen(query, it))).collect(),
        _ => candidates.components().iter().map(|it| mean(&|query| of_texts(query, phrase(it)?))).collect(),
    })
}

fn nothing_to_see(candidates: Candidates<'_>, method: Method) -> Diagnostic {
    let (cause, remedy) = match (method, candidates) {
        (Method::Image, Candidates::Screens(_)) => ("No screen has a screenshot.", "Add them, or rank by words."),
        (Method::Image, _) => (
            "No component can be cut out of a screenshot.",
            "Give the screen a screenshot and a dump with bounds, or rank by words.",
        ),
        _ => ("There is no text to compare the description with.", "Add dumps, or rank with the image model."),
    };
    Diagnostic::error(cause, remedy)
}
