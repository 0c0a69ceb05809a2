//! What the App screens view asks and shows.

use faultlens_core::Rank;
use faultlens_core::models::Model;
use serde::{Deserialize, Serialize};

use crate::encoding::Request;
use crate::{ModelRanking, Place, Segment, Window};

/// What the user is looking at. What they have settled, which Locate follows, is in [`crate::ScreenOptions`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScreenMarks {
    /// The id of the method that was picked. Without one it is the fusion, or the words while no model is loaded.
    pub method: Option<String>,
    /// The screen that was chosen, by name. Without one it is the best.
    pub screen: Option<String>,
    /// The component of it that was chosen, by its position. Without one it is the best.
    pub component: Option<u32>,
}

/// What to rank by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreenQuery {
    /// As in [`crate::ScreenOptions`]. They are given again, so that no answer waits for the code to be ranked anew.
    pub sentences: Option<Vec<String>>,
    /// As in [`crate::ScreenOptions`].
    pub combine: Option<String>,
    /// As in [`ScreenMarks`].
    pub method: Option<String>,
    /// The models that are loaded.
    pub models: Vec<Model>,
}

/// Something that the view wants. A screen is given as in [`ScreenMarks`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScreensQuestion {
    /// Answered by a [`Gallery`].
    Gallery(ScreenQuery, Window),
    /// Answered by a [`Stage`], if the case has a screen.
    Stage(ScreenQuery, Option<String>),
    /// Answered by the [`Trail`] from a screen, or from one of its components.
    Trail(String, Option<u32>),
    /// Answered by a [`Chore`], with the images that it names.
    Chore(ScreenQuery, Option<String>),
}

/// One of several ways to do something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Its name on the command line.
    pub id: String,
    /// Its name on the page.
    pub label: String,
    /// Whether it is the one in use.
    pub is_chosen: bool,
}

/// One sentence of the report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentenceRow {
    /// Its text.
    pub text: String,
    /// Whether it is the report's title.
    pub is_title: bool,
    /// Whether the screens are ranked by it.
    pub is_chosen: bool,
}

/// Where a screen or a component stands, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Merit {
    /// `None` where the method found nothing for it.
    pub rank: Option<Rank>,
    /// The words that it shares with the sentences, weightiest first.
    pub words: Vec<String>,
    /// For a screen that shares none, what its closest component says.
    pub closest: Option<String>,
    /// What else there is to say, in short phrases.
    pub notes: Vec<String>,
    /// Why the fusion counts it for less than its ranks.
    pub caveat: Option<String>,
}

/// A screenshot, or a wireframe in its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Likeness {
    /// Where the page finds the image.
    pub address: String,
    /// Its width and height, in the units of [`ComponentRow::area`].
    pub size: [u32; 2],
}

/// One screen among the ranked ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Card {
    /// Its name.
    pub id: String,
    /// What to call it.
    pub title: String,
    /// `None` where it has neither a screenshot nor bounds.
    pub likeness: Option<Likeness>,
    /// What its first components say, where it has no likeness.
    pub labels: Vec<String>,
    /// How many more screens have its structure.
    pub n_alike: u32,
    /// Its rank and reasons.
    pub merit: Merit,
}

/// The request as it is understood, and a stretch of the ranked screens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gallery {
    /// The report.
    pub sentences: Vec<SentenceRow>,
    /// What is asked about that the report does not say.
    pub own_words: String,
    /// The methods.
    pub methods: Vec<Offer>,
    /// The ways to use several sentences; empty while there is only one.
    pub combines: Vec<Offer>,
    /// The ids of the methods behind this order, which are fewer than were asked for until the models have done.
    pub ranked_by: Vec<String>,
    /// The same for people, with the number of screens.
    pub caption: String,
    /// Whether a model has yet to have its say.
    pub is_provisional: bool,
    /// What stands in the way of a better order.
    pub advice: Option<String>,
    /// The length of the whole list.
    pub total: u32,
    /// The index of the first card.
    pub offset: u32,
    /// The cards.
    pub cards: Vec<Card>,
}

/// One component of the screen that is shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ComponentRow {
    /// Its position among the screen's leaves.
    pub position: u32,
    /// What to call it.
    pub label: String,
    /// Its class and resource id.
    pub kind: String,
    /// Its left edge, top edge, width and height, inside the screen.
    pub area: Option<[u32; 4]>,
    /// Whether it is outlined without being chosen.
    pub is_outlined: bool,
    /// Its rank and reasons.
    pub merit: Merit,
}

/// One screen with its ranked components.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// The screen.
    pub card: Card,
    /// The index in the gallery of the card that stands for it.
    pub card_idx: u32,
    /// Every screen of its structure, itself among them; empty if it is the only one.
    pub alike: Vec<String>,
    /// As in [`Gallery`], for the components.
    pub ranked_by: Vec<String>,
    /// The same for people, with the number of components.
    pub caption: String,
    /// Whether a model has yet to have its say.
    pub is_provisional: bool,
    /// What the screen lacks.
    pub advice: Option<String>,
    /// The components, best first.
    pub components: Vec<ComponentRow>,
}

/// Lines of one file that a component leads to for one reason, with those next to them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// Why it leads there.
    pub why: String,
    /// Each line, without the indentation that they share.
    pub lines: Vec<(Place, Vec<Segment>)>,
}

/// The code behind a screen or a component.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    /// The best passages.
    pub passages: Vec<Passage>,
    /// Whether the case has neither Java nor Kotlin.
    pub lacks_source: bool,
    /// Why there is none.
    pub advice: Option<String>,
}

/// What the page has to do next so that the models have their say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chore {
    /// Have the encoder make these vectors, and hand them back by [`crate::Command::Vectors`] with this number.
    Encode(u32, Request),
    /// Nothing is missing. If a model has ranked, this is for [`crate::ScreenOptions::by_model`].
    Done(Option<ModelRanking>),
}
