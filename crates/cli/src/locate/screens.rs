//! The flags that say which of an app's screens lead to the code.

use faultlens_core::wording::some_of;
use faultlens_engine::Analysis;
use faultlens_protocol::ScreenOptions;
use faultlens_screens::Combine;

use crate::terminal::BadUsage;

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
    /// Rank the screens by this sentence, and not by those picked from the report; may be repeated
    #[arg(long = "sentence", value_name = "TEXT")]
    sentences: Vec<String>,
    /// How several sentences rank the screens: join, first or average [default: join]
    #[arg(long, value_name = "WAY")]
    combine: Option<Combine>,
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

    pub fn check(&self, analysis: &Analysis) -> Result<(), BadUsage> {
        let app = analysis.app();
        if app.is_empty() && (self.screen.is_some() || self.combine.is_some() || !self.sentences.is_empty()) {
            return Err(BadUsage("the case has no screens. Add the app's hierarchy dumps.".to_owned()));
        }
        let Some(name) = &self.screen else { return Ok(()) };
        let Some(screen) = app.find(name).map(|idx| &app.screens()[idx]) else {
            let names: Vec<_> = app.screens().iter().map(|screen| &screen.id).collect();
            return Err(BadUsage(format!("there is no screen `{name}`. The screens are {}.", some_of(&names))));
        };
        match (&screen.hierarchy, self.component) {
            (None, _) => Err(BadUsage(format!("`{name}` is only a screenshot. It takes a dump to lead to code."))),
            (Some(hierarchy), Some(position)) if hierarchy.component(position as usize).is_none() => {
                Err(BadUsage(format!("`{name}` has no component {position}. `faultlens screens` lists them.")))
            }
            _ => Ok(()),
        }
    }
}
