//! What is asked, of what, and by which method.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The paper's three ways to use several sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Combine {
    /// They are one query.
    #[default]
    Join,
    /// The first is the query.
    First,
    /// Each is a query, and an item's scores are averaged.
    Average,
}

impl Combine {
    /// Every way.
    pub const ALL: [Self; 3] = [Self::Join, Self::First, Self::Average];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Join => "join",
            Self::First => "first",
            Self::Average => "average",
        }
    }

    /// Its name on the page.
    pub fn label(self) -> &'static str {
        match self {
            Self::Join => "Joined",
            Self::First => "The first alone",
            Self::Average => "Each alone, averaged",
        }
    }
}

/// A way to rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Shared words, by Lucene's classic TF-IDF.
    #[default]
    Lexical,
    /// The likeness of sentence embeddings.
    Sentence,
    /// The likeness of the text's embedding and a picture's.
    Image,
    /// All of them that can be had.
    Fusion,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 4] = [Self::Lexical, Self::Sentence, Self::Image, Self::Fusion];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Lexical => "lexical",
            Self::Sentence => "sentence",
            Self::Image => "image",
            Self::Fusion => "fusion",
        }
    }

    /// Its name on the page.
    pub fn label(self) -> &'static str {
        match self {
            Self::Lexical => "Words",
            Self::Sentence => "Meaning",
            Self::Image => "Picture",
            Self::Fusion => "Fusion",
        }
    }

    /// The models that it can use.
    pub fn models(self) -> Models {
        Models {
            sentence: matches!(self, Self::Sentence | Self::Fusion),
            image: matches!(self, Self::Image | Self::Fusion),
        }
    }
}

fn by_id<T: Copy>(all: &[T], id: fn(T) -> &'static str, name: &str) -> Result<T, String> {
    let known = || all.iter().map(|&it| id(it)).collect::<Vec<_>>().join(", ");
    all.iter().copied().find(|&it| id(it) == name).ok_or_else(|| format!("`{name}` is not one of {}", known()))
}

impl FromStr for Combine {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        by_id(&Self::ALL, Self::id, name)
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        by_id(&Self::ALL, Self::id, name)
    }
}

/// A choice of encoders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Models {
    /// The one that compares texts.
    pub sentence: bool,
    /// The one that compares a text with pictures.
    pub image: bool,
}

/// What is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The app's screens.
    Screens,
    /// The components of the screen with this index.
    Components(usize),
}

/// A description of what was observed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    /// Its sentences, in the report's order.
    pub sentences: Vec<String>,
    /// How they are used.
    pub combine: Combine,
}

impl Question {
    /// A text as it stands.
    pub fn new(text: &str) -> Self {
        Self { sentences: vec![text.to_owned()], combine: Combine::default() }
    }

    /// The sentences of a report that seem to say what was observed.
    pub fn of_report(report: &str) -> Self {
        let observed = crate::sentences(report).into_iter().filter(|sentence| sentence.is_observed);
        Self { sentences: observed.map(|sentence| sentence.text).collect(), combine: Combine::default() }
    }

    /// The texts that are searched for. There is none if every sentence is blank.
    pub fn queries(&self) -> Vec<String> {
        let filled = self.sentences.iter().map(|sentence| sentence.trim()).filter(|sentence| !sentence.is_empty());
        let mut sentences: Vec<String> = filled.map(str::to_owned).collect();
        match self.combine {
            Combine::Join if sentences.len() > 1 => sentences = vec![sentences.join(" ")],
            Combine::First => sentences.truncate(1),
            Combine::Join | Combine::Average => {}
        }
        sentences
    }
}
