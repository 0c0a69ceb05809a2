//! The flags that say which of an app's screens lead to the code.

use anyhow::anyhow;
use faultlens_engine::Analysis;
use faultlens_protocol::{ModelRanking, ScreenOptions};
use faultlens_screens::{App, Combine, Question, Target};

use crate::models::{self, Models};
use crate::screens::find;
use crate::screens::ranker::{Choice, Ranker};
use crate::terminal::BadUsage;

/// A model ranks the components of this many screens, which is as many as are followed.
const N_SCREENS_OPENED: usize = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "App screens")]
#[group(id = "screen-flags")]
pub struct Flags {
    /// The bug is on this screen, named as `faultlens screens` lists it
    #[arg(long, value_name = "NAME")]
    screen: Option<String>,
    /// And in this component of it, by the number that `faultlens screens` lists
    #[arg(long, value_name = "N", requires = "screen")]
    component: Option<u32>,
    /// Rank the screens by this text, and not by the sentences that are picked from the report; may be repeated
    #[arg(long = "query", value_name = "TEXT", allow_hyphen_values = true)]
    sentences: Vec<String>,
    /// How several sentences rank the screens: join, first or average [default: join]
    #[arg(long, value_name = "HOW")]
    combine: Option<Combine>,
    /// How to rank the screens and their components [default: lexical]
    #[arg(long, value_enum, value_name = "METHOD")]
    screens_by: Option<Choice>,
    #[command(flatten)]
    models: models::Arguments,
}

impl Flags {
    /// Lays the flags over a bundle's choices.
    pub fn apply(&self, options: &mut ScreenOptions) {
        if self.screen.is_some() {
            (options.screen, options.component) = (self.screen.clone(), self.component);
        }
        if !self.sentences.is_empty() {
            options.sentences = Some(self.sentences.clone());
        }
        options.combine = self.combine.map(|it| it.id().to_owned()).or(options.combine.take());
    }

    /// Puts the screen's id for the name that was typed. An unknown one is left for [`Self::check`] alone to report.
    /// Returns whether that changes the options.
    pub fn settle(&self, app: &App, options: &mut ScreenOptions) -> bool {
        let Some(name) = &self.screen else { return false };
        options.screen = app.find(name).map(|idx| app.screens()[idx].id.clone());
        options.screen != self.screen
    }

    /// The answers of the method that is asked for: to the whole question, and to each sentence, as some recipes want.
    pub fn ask_models(&self, analysis: &Analysis, chosen: Option<&str>) -> anyhow::Result<Option<Vec<ModelRanking>>> {
        let (app, mut whole) = (analysis.app(), analysis.question());
        if self.screens_by.is_none_or(|it| it == Choice::Lexical) || app.is_empty() || whole.queries().is_empty() {
            return Ok(self.screens_by.map(|_| Vec::new()));
        }
        let singles: Vec<_> = whole.sentences.iter().map(|sentence| Question::new(sentence)).collect();
        if whole.combine == Combine::First {
            whole.sentences.truncate(1);
        }
        let models = Models::new(&self.models)?;
        let mut ranker = Ranker::new(self.screens_by, &models);
        let mut order = |question: &Question, target| {
            ranker.encode(app, question, target)?;
            let ranking = ranker.rank(app, question, target).map_err(|why| anyhow!(why.message()))?;
            anyhow::Ok(ranking.entries.into_iter().filter(|entry| entry.is_matched).map(|entry| entry.item))
        };
        let (chosen, mut answers) = (chosen.and_then(|name| app.find(name)), Vec::new());
        for question in [&whole].into_iter().chain(singles.iter().filter(|it| it.sentences != whole.sentences)) {
            let ranked: Vec<_> = match chosen {
                Some(idx) => vec![idx],
                None => order(question, Target::Screens)?.collect(),
            };
            let mut screens = Vec::new();
            for idx in ranked.into_iter().filter(|&idx| app.screens()[idx].hierarchy.is_some()) {
                let is_opened = answers.is_empty() && screens.len() < N_SCREENS_OPENED;
                let components = is_opened.then(|| order(question, Target::Components(idx))).transpose()?;
                screens.push((
                    app.screens()[idx].id.clone(),
                    components.into_iter().flatten().map(|it| it as u32).collect(),
                ));
            }
            answers.push(ModelRanking { sentences: question.sentences.clone(), screens });
        }
        Ok(Some(answers))
    }

    pub fn check(&self, analysis: &Analysis) -> Result<(), BadUsage> {
        let app = analysis.app();
        let is_set = self.screen.is_some() || self.combine.is_some() || self.screens_by.is_some();
        if app.is_empty() && (is_set || !self.sentences.is_empty()) {
            return Err(BadUsage("the case has no screens. Add the app's hierarchy dumps.".to_owned()));
        }
        let Some(name) = &self.screen else { return Ok(()) };
        let screen = &app.screens()[find(app, name)?];
        match (&screen.hierarchy, self.component) {
            (None, _) => Err(BadUsage(format!("`{name}` is only a screenshot. It takes a dump to lead to code."))),
            (Some(hierarchy), Some(position)) if hierarchy.component(position as usize).is_none() => {
                Err(BadUsage(format!("`{name}` has no component {position}. `faultlens screens` lists them.")))
            }
            _ => Ok(()),
        }
    }
}
